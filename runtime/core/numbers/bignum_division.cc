// Dividing Bignums, and their greatest common divisor.
#include <numeric>
#include <utility>

#include "runtime/core/numbers/bignum_digits.h"

namespace kiln {
namespace {

using namespace bignum_detail;

// Subtracts `factor` times the `count` digits of `divisor` from one more of `rest`, and tells
// whether that borrowed.
bool SubtractMultiple(mp_digit* rest, const mp_digit* divisor, int count, mp_digit factor) {
  int64_t carry = 0;
#pragma GCC unroll 4
  for (int i = 0; i < count; ++i) {
    const auto [low, high] = MultiplyTwoDigits(divisor[i], factor);
    const int64_t difference = static_cast<int64_t>(rest[i] - low) + carry;
    rest[i] = difference & MP_MASK;
    carry = (difference >> MP_DIGIT_BIT) - static_cast<int64_t>(high);
  }
  carry += static_cast<int64_t>(rest[count]);
  rest[count] = carry & MP_MASK;
  return carry < 0;
}

// Knuth's algorithm D, for a divisor of two digits or more. LibTomMath's division makes five
// temporary numbers, and three passes over them for each digit of the quotient.
BignumDivision DivideByDigits(const mp_int* dividend, const mp_int* divisor) {
  const int count = divisor->used;
  const int shift = __builtin_clzll(divisor->dp[count - 1]) - (64 - MP_DIGIT_BIT);
  const int length = dividend->used + 1;
  auto* rest = static_cast<mp_digit*>(AllocatePointerFree((length + count) * sizeof(mp_digit)));
  mp_digit* scaled = rest + length;
  const auto shifted = [shift](const mp_int* number, int index) -> mp_digit {
    const mp_digit high = index < number->used ? number->dp[index] << shift : 0;
    return (high | (index > 0 ? number->dp[index - 1] >> (MP_DIGIT_BIT - shift) : 0)) & MP_MASK;
  };
  for (int i = 0; i < length; ++i) rest[i] = shifted(dividend, i);
  for (int i = 0; i < count; ++i) scaled[i] = shifted(divisor, i);

  // Each digit of the quotient takes the place of the leading digit that it cancels.
  for (mp_digit* window = rest + length - count; window-- != rest;) {
    const __uint128_t leading = __uint128_t{window[count]} << MP_DIGIT_BIT | window[count - 1];
    mp_digit guess = std::min<__uint128_t>(leading / scaled[count - 1], MP_MASK);
    // The guess is at most two too large. Adding the divisor back carries once the rest is
    // positive.
    for (bool is_negative = SubtractMultiple(window, scaled, count, guess); is_negative; --guess) {
      mp_digit carry = 0;
      for (int i = 0; i <= count; ++i) {
        carry += window[i] + (i < count ? scaled[i] : 0);
        window[i] = carry & MP_MASK;
        carry >>= MP_DIGIT_BIT;
      }
      is_negative = carry == 0;
    }
    window[count] = guess;
  }
  for (int i = 0; i < count; ++i) {
    const mp_digit high = i + 1 < count ? rest[i + 1] << (MP_DIGIT_BIT - shift) : 0;
    rest[i] = (high | rest[i] >> shift) & MP_MASK;
  }
  const mp_sign sign = dividend->sign == divisor->sign ? MP_ZPOS : MP_NEG;
  return {FromDigits(rest + count, length - count, sign), FromDigits(rest, count, dividend->sign)};
}

// One pass, for a divisor that is not zero. It keeps the quotient's digits unless that is null.
KILN_INLINE int64_t DivideByLong(const mp_int* dividend, int64_t divisor, mp_digit* quotient) {
  const uint64_t magnitude = Magnitude(divisor);
  uint64_t remainder = 0;
  for (int i = dividend->used; i-- > 0;) {
    const __uint128_t leading = __uint128_t{remainder} << MP_DIGIT_BIT | dividend->dp[i];
    const auto digit = static_cast<mp_digit>(leading / magnitude);
    remainder = static_cast<uint64_t>(leading) - digit * magnitude;
    if (quotient != nullptr) quotient[i] = digit;
  }
  return static_cast<int64_t>(remainder) * (dividend->sign == MP_NEG ? -1 : 1);
}

[[gnu::noinline]] BignumDivision DivideDigits(Bignum dividend, Bignum divisor) {
  const Operand top(dividend);
  const Operand bottom(divisor);
  if (!divisor.FitsLong()) {
    return mp_cmp_mag(top, bottom) == MP_LT ? BignumDivision{0, dividend}
                                            : DivideByDigits(top, bottom);
  }
  Bignum::Digits& quotient = NewDigits(top->used, top->sign == bottom->sign ? MP_ZPOS : MP_NEG);
  const int64_t remainder = DivideByLong(top, divisor.LowBits(), quotient.data());
  return {Trimmed(quotient), remainder};
}

// Lehmer's method: as many steps of Euclid's algorithm as the leading bits decide, and at least
// one. `a` is not below `b`, which does not fit a long.
void ReduceByLeadingBits(Bignum& a, Bignum& b) {
  const int64_t dropped = a.BitLength() - MP_DIGIT_BIT;
  int64_t x = (a >> dropped).LowBits();
  int64_t y = (b >> dropped).LowBits();
  // The numbers are now xa * a + xb * b and ya * a + yb * b.
  int64_t xa = 1, xb = 0, ya = 0, yb = 1;
  while (y + ya != 0 && y + yb != 0) {
    const int64_t quotient = (x + xa) / (y + ya);
    if (quotient != (x + xb) / (y + yb)) break;
    xa = std::exchange(ya, xa - quotient * ya);
    xb = std::exchange(yb, xb - quotient * yb);
    x = std::exchange(y, x - quotient * y);
  }
  if (xb == 0) {
    a = std::exchange(b, a % b);
    return;
  }
  // Of each pair of factors, one is negative.
  const auto combined = [a, b](int64_t of_a, int64_t of_b) {
    return (a * AbsLong(of_a) - b * AbsLong(of_b)).Abs();
  };
  a = combined(xa, xb);
  b = combined(ya, yb);
}

}  // namespace

BignumDivision DivideBignums(Bignum dividend, Bignum divisor) {
  if (divisor.IsZero()) ThrowDivideByZero();
  if (divisor.FitsLong() && Magnitude(divisor.LowBits()) == 1) {
    return {divisor.Sign() < 0 ? -dividend : dividend, 0};
  }
  if (BothFitLongs(dividend, divisor)) {
    return {dividend.LowBits() / divisor.LowBits(), dividend.LowBits() % divisor.LowBits()};
  }
  return DivideDigits(dividend, divisor);
}

Bignum operator%(Bignum a, Bignum b) {
  if (a.FitsLong() || !b.FitsLong() || b.IsZero()) return DivideBignums(a, b).remainder;
  return DivideByLong(Operand(a), b.LowBits(), nullptr);
}

Bignum GreatestCommonDivisor(Bignum a, Bignum b) {
  if (!BothFitLongs(a, b)) {
    a = a.Abs();
    b = b.Abs();
    if (a < b) std::swap(a, b);
    while (!b.FitsLong()) ReduceByLeadingBits(a, b);
    if (b.IsZero()) return a;
    a = a % b;
  }
  // The binary method takes a step for each bit by which one number is longer; a division takes
  // one.
  const uint64_t least = std::min(Magnitude(a.LowBits()), Magnitude(b.LowBits()));
  const uint64_t most = std::max(Magnitude(a.LowBits()), Magnitude(b.LowBits()));
  if (least == 1) return 1;
  const uint64_t divisor = least == 0 ? most : std::gcd(least, most % least);
  return Bignum(static_cast<int64_t>(divisor)).Abs();
}

}  // namespace kiln
