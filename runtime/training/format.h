// A profile is a text file. docs/profiles.md describes its lines.
#pragma once

#include <cstdint>
#include <string_view>

namespace kiln::training {

inline constexpr std::string_view kHeading = "kiln-profile";
inline constexpr uint64_t kVersion = 1;
inline constexpr std::string_view kFunctionLine = "function";
inline constexpr std::string_view kCountsLine = "counts";
inline constexpr std::string_view kTargetLine = "target";
inline constexpr std::string_view kSourceLine = "line";
inline constexpr std::string_view kEndLine = "end";

// 64-bit FNV-1a, which can be fed piece by piece in a signal handler.
struct Checksum {
  uint64_t value = 0xCBF2'9CE4'8422'2325;

  void Add(std::string_view text) {
    for (const char byte : text) value = (value ^ static_cast<uint8_t>(byte)) * 0x100'0000'01B3;
  }
};

}  // namespace kiln::training
