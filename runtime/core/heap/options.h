// The collector's variables in docs/runtime-settings.md.
#pragma once

#include <cstddef>

namespace kiln::heap {

inline constexpr size_t kKilobyte = 1024;
inline constexpr size_t kMegabyte = kKilobyte * kKilobyte;

constexpr size_t Minus(size_t bytes, size_t fewer) { return bytes > fewer ? bytes - fewer : 0; }

struct Options {
  size_t max_heap_bytes;  // 0 leaves it to the machine
  size_t min_interval_bytes;
  bool prefers_short_pauses;
  bool is_stressed;
  bool logs;
};

// Set by StartRuntime.
inline constinit Options options{};

}  // namespace kiln::heap
