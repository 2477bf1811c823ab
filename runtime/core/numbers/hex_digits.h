// The hexadecimal digits of a word, all at once.
#pragma once

#include <bit>

#include "runtime/core/text/blocks.h"

namespace kiln {

// All sixteen, from the most significant on.
KILN_INLINE Lanes<uint8_t> HexDigits(uint64_t bits, bool is_upper_case = false) {
  const auto bytes = __builtin_convertvector(
      __builtin_bit_cast(Lanes<uint8_t, 8>, __builtin_bswap64(bits)), Lanes<uint16_t>);
  const auto values = __builtin_bit_cast(Lanes<uint8_t>, bytes >> 4 | (bytes & 0xF) << 8);
  const uint8_t to_letters = (is_upper_case ? 'A' : 'a') - '0' - 10;
  return values + '0' + (__builtin_bit_cast(Lanes<uint8_t>, values > 9) & to_letters);
}

// Writes a whole block, which begins with the digits without leading zeros, and returns their
// count.
KILN_INLINE size_t WriteHex(uint64_t bits, bool is_upper_case, void* out) {
  const size_t count = (std::bit_width(bits | 1) + 3) / 4;
  StoreBlock(HexDigits(bits << (64 - 4 * count), is_upper_case), out);
  return count;
}

}  // namespace kiln
