// Converting runs of text between Latin-1 and UTF-16. Most runs are short, and a loop over them
// spends its time on mispredicted exits. So these take blocks of units, the last of which overlaps
// the one before.
#pragma once

#include <cstring>

#include "runtime/core/text/blocks.h"

namespace kiln {
namespace width_detail {

// Returns the high bytes of the units that it read, or-ed together in some way.
template <size_t N, typename From, typename To>
KILN_INLINE uint64_t ConvertBlock(const From* from, To* to) {
  Lanes<From, N> units;
  std::memcpy(&units, from, sizeof units);
  const auto converted = __builtin_convertvector(units, Lanes<To, N>);
  std::memcpy(to, &converted, sizeof converted);
  uint64_t words[2] = {};
  if constexpr (sizeof(From) > sizeof(To)) std::memcpy(words, &units, sizeof units);
  return (words[0] | words[1]) & 0xFF00'FF00'FF00'FF00;
}

template <typename From, typename To>
KILN_INLINE uint64_t Convert(const From* from, size_t count, To* to) {
  if (count >= 8) {
    uint64_t lost = ConvertBlock<8>(from + count - 8, to + count - 8);
#pragma GCC unroll 1
    for (size_t i = 0; i + 8 < count; i += 8) lost |= ConvertBlock<8>(from + i, to + i);
    return lost;
  }
  if (count >= 4) {
    return ConvertBlock<4>(from, to) | ConvertBlock<4>(from + count - 4, to + count - 4);
  }
  if (count == 0) return 0;
  const size_t places[] = {0, count / 2, count - 1};
  uint64_t lost = 0;
  for (const size_t i : places) {
    lost |= from[i] >> 8;
    to[i] = static_cast<To>(from[i]);
  }
  return lost;
}

}  // namespace width_detail

KILN_INLINE void Widen(const uint8_t* from, size_t count, char16_t* to) {
  width_detail::Convert(from, count, reinterpret_cast<uint16_t*>(to));
}

// Keeps the low byte of each unit, and returns whether that was all of them.
KILN_INLINE bool Narrow(const char16_t* from, size_t count, uint8_t* to) {
  return width_detail::Convert(reinterpret_cast<const uint16_t*>(from), count, to) == 0;
}

}  // namespace kiln
