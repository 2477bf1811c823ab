// The decimal digits of longs, doubles and floats, written in place.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace kiln {

// Those that fit 64 bits. All but the last fit a long.
inline constexpr auto kPowersOfTen = [] {
  std::array<uint64_t, 20> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

// Zero has one.
constexpr int CountDigits(uint64_t number) {
  // 1233 / 4096 is the logarithm of 2.
  const int estimate = static_cast<int>(std::bit_width(number | 1)) * 1233 >> 12;
  return estimate + ((number | 1) >= kPowersOfTen[estimate] ? 1 : 0);
}

// The number digits * 10^exponent. The digits do not end in a zero, unless they are zero.
struct ShortDecimal {
  uint64_t digits;
  int exponent;
};
// The digits that Double.toString gives to a finite number that is not negative.
ShortDecimal ShortestDecimal(double magnitude);
// Whether it writes a number without an exponent, given the power of ten of its leading digit.
constexpr bool PrintsWithoutExponent(int leading) { return leading >= -3 && leading < 7; }

constexpr uint64_t MagnitudeOf(int64_t number) {
  return number < 0 ? -static_cast<uint64_t>(number) : number;
}
// Of its text.
constexpr size_t LongLength(int64_t number) {
  return CountDigits(MagnitudeOf(number)) + (number < 0 ? 1 : 0);
}
// Writes that text so that it ends at `end`, and returns its start. It may write to the eight bytes
// before that too.
uint8_t* PrependLong(int64_t number, uint8_t* end);

// Each writes what its class's toString gives, and returns the end of that. It may write to any of
// the kNumberRoom bytes at `out`.
inline constexpr size_t kNumberRoom = 32;
char* WriteLong(int64_t number, char* out);
char* WriteDouble(double number, char* out);
char* WriteFloat(float number, char* out);

}  // namespace kiln
