// Finding and laying out decimal digits.
#include "runtime/core/numbers/digits.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <optional>
#include <string_view>

#include "runtime/core/numbers/shortest_decimal.h"
#include "runtime/core/value.h"

namespace kiln {
namespace {

constexpr int kWordDigits = sizeof(uint64_t);
constexpr uint64_t kWordLimit = kPowersOfTen[kWordDigits];

constexpr uint64_t kZeros = 0x3030'3030'3030'3030;

// The eight digits of a number below kWordLimit, from the lowest byte up. Each step halves all the
// groups of digits at once, and divides by multiplying.
KILN_INLINE uint64_t SpreadDigits(uint64_t number) {
  const uint64_t fours = number / 10'000 | number % 10'000 << 32;
  const uint64_t hundreds = fours * 10'486 >> 20 & 0x7F'0000'007F;
  const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const uint64_t tens = twos * 103 >> 10 & 0x000F'000F'000F'000F;
  return tens | (twos - 10 * tens) << 8;
}

// Writes the last `count` of those.
KILN_INLINE char* WriteWord(uint64_t number, int count, char* out) {
  const uint64_t text = (SpreadDigits(number) | kZeros) >> 8 * (kWordDigits - count);
  std::memcpy(out, &text, sizeof text);
  return out + count;
}

// `number` has at most `count` digits, and gets zeros in front to fill them.
char* WriteDigits(uint64_t number, int count, char* out) {
  if (count > 2 * kWordDigits) {
    out = WriteWord(number / (kWordLimit * kWordLimit), count - 2 * kWordDigits, out);
    number %= kWordLimit * kWordLimit;
    count = 2 * kWordDigits;
  }
  if (count > kWordDigits) {
    out = WriteWord(number / kWordLimit, count - kWordDigits, out);
    number %= kWordLimit;
    count = kWordDigits;
  }
  return WriteWord(number, count, out);
}

// Drops up to 15 zeros.
KILN_INLINE ShortDecimal WithoutZeros(ShortDecimal number) {
#pragma GCC unroll 4
  for (int zeros = 8; zeros > 0; zeros /= 2) {
    if (number.digits % kPowersOfTen[zeros] == 0) {
      number = {number.digits / kPowersOfTen[zeros], number.exponent + zeros};
    }
  }
  return number;
}

// Those that fit a long.
constexpr auto kPowersOfFive = [] {
  std::array<uint64_t, 28> powers{1};
  for (size_t i = 1; i < powers.size(); ++i) powers[i] = 5 * powers[i - 1];
  return powers;
}();

// For the doubles from about 1e-11 to 9e15, which 128 bits can scale exactly. They are scaled by
// the power of ten that makes the gap between neighbours at least 1 and less than 10. So the
// numbers that round to this double include an integer, and at most one multiple of ten, which is
// the shortest if it is there. The result has 16 or 17 digits, and may end in zeros.
KILN_INLINE std::optional<ShortDecimal> ShortestByScaling(double magnitude) {
  constexpr int kFractionBits = 52;
  constexpr uint64_t kImplicitBit = uint64_t{1} << kFractionBits;
  const auto bits = __builtin_bit_cast(uint64_t, magnitude);
  const int halvings = 1023 + kFractionBits - static_cast<int>(bits >> kFractionBits);
  const int power = (halvings * 1233 + 4095) >> 12;  // 1233 / 4096 is the logarithm of 2
  if (halvings < 0 || power >= std::ssize(kPowersOfFive)) return std::nullopt;
  // These have `point` bits of fraction. The ends of the interval are odd, and so are no integers.
  const int point = (halvings - power + 1) & 63;  // The mask only spares tests in the shifts.
  const uint64_t half_gap = kPowersOfFive[power];
  const __uint128_t scaled = __uint128_t{2 * (bits % kImplicitBit + kImplicitBit)} * half_gap;
  // The neighbour below a power of two is nearer.
  const bool is_power_of_two = bits % kImplicitBit == 0;
  const uint64_t reach_below = is_power_of_two ? half_gap / 2 : half_gap;
  const uint64_t tens = static_cast<uint64_t>((scaled + half_gap) >> point) / 10;
  const bool has_ten = __uint128_t{10 * tens} << point >= scaled - reach_below;
  if (is_power_of_two && !has_ten) return std::nullopt;
  // The nearest integer, and of two the even one.
  const uint64_t is_odd = static_cast<uint64_t>(scaled >> point) & 1;
  const uint64_t below_half = (uint64_t{1} << (point - 1)) - 1;
  const auto nearest = static_cast<uint64_t>((scaled + below_half + is_odd) >> point);
  // A branch would be a toss of a coin.
  return ShortDecimal{nearest ^ ((nearest ^ 10 * tens) & -uint64_t{has_ten}), -power};
}

template <typename Real>
[[gnu::noinline]] ShortDecimal ShortestOfAny(Real magnitude) {
  return magnitude == 0 ? ShortDecimal{0, 0} : WithoutZeros(FindShortestDecimal(magnitude));
}

char* WriteText(std::string_view text, char* out) {
  return std::copy(text.begin(), text.end(), out);
}

// `number` has the digits of `magnitude`.
char* LayOut(double magnitude, ShortDecimal number, char* out) {
  const int count = CountDigits(number.digits);
  const int leading = count - 1 + number.exponent;
  if (!PrintsWithoutExponent(leading)) {
    char* end = WriteDigits(number.digits, count, out + 1);
    out[0] = out[1];
    out[1] = '.';
    end = WriteText(count == 1 ? "0E" : "E", end);
    return std::to_chars(end, end + sizeof "-324", leading).ptr;
  }
  if (leading < 0) {
    WriteText("0.00", out);
    return WriteDigits(number.digits, count, out + 1 - leading);
  }
  const auto whole = static_cast<int64_t>(magnitude);
  out = WriteText(".", WriteWord(whole, leading + 1, out));
  if (number.exponent >= 0) return WriteText("0", out);
  return WriteDigits(number.digits - whole * kPowersOfTen[-number.exponent], -number.exponent, out);
}

// The same for what ShortestByScaling gives, if it prints without an exponent. It writes all the
// digits and then counts the zeros at their end, so that no branch depends on their number.
KILN_INLINE char* LayOutScaled(double magnitude, ShortDecimal number, char* out) {
  constexpr int kDigits = 2 * kWordDigits + 1;
  const int missing = number.digits < kPowersOfTen[kDigits - 1] ? 1 : 0;
  const int decimals = missing - number.exponent;
  const int leading = kDigits - 1 - decimals;
  // This moves the whole part up, and leaves a zero where the point goes.
  const uint64_t digits = number.digits * kPowersOfTen[missing] +
                          9 * static_cast<int64_t>(magnitude) * kPowersOfTen[decimals];
  const uint64_t top = digits / (kWordLimit * kWordLimit);
  const uint64_t middle = SpreadDigits(digits / kWordLimit - top * kWordLimit);
  const uint64_t low = SpreadDigits(digits % kWordLimit);
  WriteText("0000", out);
  char* next = out + std::max(-leading, 0);
  *next++ = static_cast<char>('0' + top / 10);
  *next++ = static_cast<char>('0' + top % 10);
  const uint64_t words[] = {middle | kZeros, low | kZeros};
  std::memcpy(next, words, sizeof words);
  char* point = out + std::max(leading + 1, 1);
  *point = '.';
  const int zeros = (low != 0 ? std::countl_zero(low) : 64 + std::countl_zero(middle)) / 8;
  return std::max(next + sizeof words - zeros, point + 2);
}

template <typename Real>
[[gnu::noinline]] char* WriteReal(Real number, ShortDecimal (*shortest)(Real), char* out) {
  if (std::isnan(number)) return WriteText("NaN", out);
  *out = '-';
  out += std::signbit(number) ? 1 : 0;
  return std::isinf(number) ? WriteText("Infinity", out)
                            : LayOut(std::abs(number), shortest(std::abs(number)), out);
}

}  // namespace

ShortDecimal ShortestDecimal(double magnitude) {
  const std::optional<ShortDecimal> found = ShortestByScaling(magnitude);
  if (!found) return ShortestOfAny(magnitude);
  return found->digits % 10 != 0 ? *found : WithoutZeros({found->digits / 10, found->exponent + 1});
}

char* WriteLong(int64_t number, char* out) {
  if (number >= 0 && number < 100) {
    const int count = number < 10 ? 1 : 2;
    out[0] = static_cast<char>('0' + number / 10);
    out[count - 1] = static_cast<char>('0' + number % 10);
    return out + count;
  }
  const uint64_t magnitude = MagnitudeOf(number);
  *out = '-';
  return WriteDigits(magnitude, CountDigits(magnitude), out + (number < 0 ? 1 : 0));
}

uint8_t* PrependLong(int64_t number, uint8_t* end) {
  uint64_t magnitude = MagnitudeOf(number);
  uint8_t* start = end - CountDigits(magnitude);
  const auto prepend_word = [&end](uint64_t digits) {
    const uint64_t text = SpreadDigits(digits) | kZeros;
    std::memcpy(end -= kWordDigits, &text, sizeof text);
  };
  for (; magnitude >= kWordLimit; magnitude /= kWordLimit) prepend_word(magnitude % kWordLimit);
  prepend_word(magnitude);
  start[-1] = '-';
  return start - (number < 0 ? 1 : 0);
}

char* WriteDouble(double number, char* out) {
  if (const double magnitude = std::abs(number); magnitude >= 1e-3 && magnitude < 1e7) {
    if (const std::optional<ShortDecimal> found = ShortestByScaling(magnitude)) {
      *out = '-';
      return LayOutScaled(magnitude, *found, out + (number < 0 ? 1 : 0));
    }
  }
  return WriteReal(number, ShortestDecimal, out);
}
char* WriteFloat(float number, char* out) { return WriteReal(number, ShortestOfAny<float>, out); }

}  // namespace kiln
