// Memory for the string that RapidJSON is reading.
#pragma once

#include <rapidjson/allocators.h>

#include <cstdint>

#include "runtime/core/collector.h"
#include "runtime/core/throwable.h"

namespace kiln {

// RapidJSON writes through a failed allocation, and counts a string's units in 32 bits. So this
// throws, as soon as the text is too long for a String or for the heap.
struct JsonStringAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* text, size_t old_bytes, size_t new_bytes) {
    const auto units = static_cast<int64_t>(old_bytes / sizeof(char16_t));
    if (units > INT32_MAX || (units >= kShortString && units > CurrentHeapUsage().limit_bytes))
      ThrowOutOfMemory();
    void* larger = CrtAllocator::Realloc(text, old_bytes, new_bytes);
    if (larger == nullptr) ThrowOutOfMemory();
    return larger;
  }

  static constexpr int64_t kShortString = 1 << 20;
};

}  // namespace kiln
