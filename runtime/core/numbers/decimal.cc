// Decimal arithmetic: each operation finds the exact digits, or enough of them, and rounds once.
#include "runtime/core/numbers/decimal.h"

#include <cmath>
#include <cstdlib>
#include <limits>

#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/digits.h"

namespace kiln {
namespace {

// Any number of this many digits fits a long, and so does this power of ten.
constexpr int64_t kLongDigits = std::numeric_limits<int64_t>::digits10;

KILN_INLINE Bignum PowerOfTen(int64_t exponent) {
  return exponent <= kLongDigits ? static_cast<int64_t>(kPowersOfTen[exponent])
                                 : Bignum(10).Power(exponent);
}

uint64_t MagnitudeOfLong(Bignum number) { return AbsLong(number.LowBits()); }

KILN_INLINE Bignum TimesPowerOfTen(Bignum number, int64_t exponent) {
  return exponent <= 0 || number.IsZero() ? number : number * PowerOfTen(exponent);
}

// `half` compares the discarded part, which is not zero, with one half.
bool RoundsAwayFromZero(Rounding rounding, int sign, int half, bool is_odd) {
  switch (rounding) {
    case Rounding::kUp: return true;
    case Rounding::kDown: return false;
    case Rounding::kCeiling: return sign > 0;
    case Rounding::kFloor: return sign < 0;
    case Rounding::kHalfUp: return half >= 0;
    case Rounding::kHalfDown: return half > 0;
    case Rounding::kHalfEven: return half > 0 || (half == 0 && is_odd);
    case Rounding::kUnnecessary: break;
  }
  ThrowNew(kArithmeticExceptionType, "Rounding necessary");
}

// Rounds the quotient of two magnitudes, which must then fit a long, and gives it `sign`.
int64_t RoundQuotient(uint64_t quotient, uint64_t remainder, uint64_t divisor, int sign,
                      Rounding rounding) {
  const int half = (2 * remainder > divisor) - (2 * remainder < divisor);
  const bool is_raised =
      remainder != 0 && RoundsAwayFromZero(rounding, sign, half, quotient % 2 != 0);
  return sign * static_cast<int64_t>(quotient + (is_raised ? 1 : 0));
}

Bignum DivideRounding(Bignum dividend, Bignum divisor, Rounding rounding) {
  if (BothFitLongs(dividend, divisor) && MagnitudeOfLong(divisor) > 1) {
    const uint64_t top = MagnitudeOfLong(dividend);
    const uint64_t bottom = MagnitudeOfLong(divisor);
    return RoundQuotient(top / bottom, top % bottom, bottom, dividend.Sign() * divisor.Sign(),
                         rounding);
  }
  const auto [quotient, remainder] = DivideBignums(dividend, divisor);
  if (remainder.IsZero()) return quotient;
  const int sign = dividend.Sign() * divisor.Sign();
  const int half = CompareBignums(remainder.Abs() * 2, divisor.Abs());
  return RoundsAwayFromZero(rounding, sign, half, quotient.IsOdd()) ? quotient + sign : quotient;
}

// Rounds a result that was cut off after more digits than `precision` keeps. A last digit of 1
// stands for whatever was cut off.
Decimal RoundInexact(const Decimal& leading, Precision precision) {
  return Decimal{leading.unscaled * 10 + leading.Sign(), leading.scale + 1}.Rounded(precision);
}

// Divides in 128 bits, where the digits of both numbers and of the quotient fit longs. Neither
// number is zero.
std::optional<Decimal> DivideShortDecimals(const Decimal& a, const Decimal& b,
                                           Precision precision) {
  if (!BothFitLongs(a.unscaled, b.unscaled) || precision.digits == 0 ||
      precision.digits > kLongDigits) {
    return std::nullopt;
  }
  const uint64_t top = MagnitudeOfLong(a.unscaled);
  const uint64_t bottom = MagnitudeOfLong(b.unscaled);
  int64_t extra = precision.digits + CountDigits(bottom) - CountDigits(top);
  if (extra < 1) return std::nullopt;
  const auto widened = [top](int64_t zeros) {
    return __uint128_t{top} * kPowersOfTen[zeros / 2] * kPowersOfTen[zeros - zeros / 2];
  };
  if (widened(extra) >= __uint128_t{bottom} * kPowersOfTen[precision.digits]) --extra;
  const auto quotient = static_cast<uint64_t>(widened(extra) / bottom);
  const uint64_t remainder = static_cast<uint64_t>(widened(extra)) - quotient * bottom;
  const int64_t preferred_scale = a.scale - b.scale;
  const Decimal result{
      RoundQuotient(quotient, remainder, bottom, a.Sign() * b.Sign(), precision.rounding),
      preferred_scale + extra};
  if (remainder == 0) return result.Stripped(preferred_scale);
  // Rounding 999 up gains a digit.
  return quotient + 1 < kPowersOfTen[precision.digits] ? result : result.Rounded(precision);
}

// Takes only digits that fit a long, with a sign and a point.
std::optional<Decimal> ParseShortDecimal(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative) text.remove_prefix(1);
  if (text.size() > kLongDigits || text.empty() || text == ".") return std::nullopt;
  int64_t digits = 0;
  int64_t scale = -1;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] >= '0' && text[i] <= '9') {
      digits = 10 * digits + (text[i] - '0');
    } else if (text[i] == '.' && scale < 0) {
      scale = static_cast<int64_t>(text.size() - 1 - i);
    } else {
      return std::nullopt;
    }
  }
  return Decimal{is_negative ? -digits : digits, MaxLong(scale, 0)};
}

void CheckDivisor(const Decimal& dividend, const Decimal& divisor) {
  if (divisor.Sign() != 0) return;
  ThrowNew(kArithmeticExceptionType, "Division %s", dividend.Sign() == 0 ? "undefined" : "by zero");
}

void CheckFinite(double number) {
  if (!std::isfinite(number)) ThrowNew(kNumberFormatExceptionType, "Infinite or NaN");
}

std::string ExponentText(int64_t exponent) {
  if (exponent == 0) return "";
  return (exponent > 0 ? "E+" : "E") + std::to_string(exponent);
}

// The text that strtod reads. It has no decimal point, so the locale plays no part.
std::string CText(const Decimal& number) {
  return number.unscaled.ToText() + ExponentText(-number.scale);
}

bool PrintsPlainly(const Decimal& number) { return number.scale >= 0 && number.Exponent() >= -6; }

std::string WithExponent(const Decimal& number, int64_t exponent) {
  return Decimal{number.unscaled, number.scale + exponent}.ToPlainText() + ExponentText(exponent);
}

}  // namespace

std::optional<Decimal> Decimal::Parse(std::string_view text) {
  if (const std::optional<Decimal> number = ParseShortDecimal(text)) return number;
  Bignum scale = 0;
  if (const size_t mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const std::optional<Bignum> exponent = Bignum::Parse(text.substr(mark + 1));
    if (!exponent) return std::nullopt;
    scale = -*exponent;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const size_t point = text.find('.'); point != std::string_view::npos) {
    if (text.find_first_of("+-", point) != std::string_view::npos) return std::nullopt;
    digits.erase(point, 1);
    scale = scale + static_cast<int64_t>(digits.size() - point);
  }
  const std::optional<Bignum> unscaled = Bignum::Parse(digits);
  if (!unscaled || scale.BitLength() > 31) return std::nullopt;
  return Decimal{*unscaled, scale.LowBits()};
}

Decimal Decimal::Exactly(double number) {
  CheckFinite(number);
  if (number == 0) return {};
  int exponent = 0;
  const auto mantissa = static_cast<int64_t>(std::ldexp(std::frexp(number, &exponent), 53));
  const int zeros = __builtin_ctzll(mantissa);
  const Bignum odd = mantissa >> zeros;
  exponent += zeros - 53;
  if (exponent >= 0) return {odd << exponent, 0};
  return {odd * Bignum(5).Power(-exponent), -exponent};
}

Decimal Decimal::AsPrinted(double number) {
  CheckFinite(number);
  const auto [magnitude, exponent] = ShortestDecimal(std::abs(number));
  const int64_t digits = static_cast<int64_t>(magnitude) * (number < 0 ? -1 : 1);
  // The text has at least one digit after its point.
  const int leading = CountDigits(magnitude) - 1 + exponent;
  const int64_t scale = MaxLong(-exponent, PrintsWithoutExponent(leading) ? 1 : 1 - leading);
  return {TimesPowerOfTen(digits, scale + exponent), scale};
}

int64_t Decimal::DigitCount() const {
  if (unscaled.FitsLong()) return CountDigits(MagnitudeOfLong(unscaled));
  // The estimate is the count, or one less.
  const auto estimate = static_cast<int64_t>((unscaled.BitLength() + 1) * std::log10(2.0));
  return unscaled.Abs() < PowerOfTen(estimate) ? estimate : estimate + 1;
}

int32_t Decimal::HashCode() const {
  return static_cast<int32_t>(int64_t{31} * unscaled.HashCode() + scale);
}

Decimal Decimal::Rounded(Precision precision) const {
  if (precision.digits == 0) return *this;
  const int64_t excess = DigitCount() - precision.digits;
  if (excess <= 0) return *this;
  // Rounding 999 up gains a digit, which the second round drops.
  return WithScale(scale - excess, precision.rounding).Rounded(precision);
}

Decimal Decimal::WithScale(int64_t new_scale, Rounding rounding) const {
  if (new_scale >= scale) return {TimesPowerOfTen(unscaled, new_scale - scale), new_scale};
  // Every divisor that leaves less than a tenth rounds alike, so a vast scale costs nothing.
  const int64_t dropped = MinLong(scale - new_scale, unscaled.BitLength() + 2);
  return {DivideRounding(unscaled, PowerOfTen(dropped), rounding), new_scale};
}

Decimal Decimal::Stripped(int64_t least_scale) const {
  Decimal result = *this;
  while (result.scale > least_scale && !result.unscaled.FitsLong()) {
    const auto [quotient, remainder] = DivideBignums(result.unscaled, 10);
    if (!remainder.IsZero()) return result;
    result = {quotient, result.scale - 1};
  }
  if (!result.unscaled.FitsLong() || result.Sign() == 0) return result;
  int64_t digits = result.unscaled.LowBits();
#pragma GCC unroll 2
  for (const int zeros : {4, 1}) {
    const auto power = static_cast<int64_t>(kPowersOfTen[zeros]);
    for (; result.scale - zeros >= least_scale && digits % power == 0; result.scale -= zeros) {
      digits /= power;
    }
  }
  result.unscaled = digits;
  return result;
}

double Decimal::ToDouble() const {
  if (!unscaled.FitsLong() || scale < 0 || scale >= std::ssize(kPowersOfTen) || Sign() == 0) {
    return std::strtod(CText(*this).c_str(), nullptr);
  }
  // Both are then exact as doubles, so only the division rounds.
  constexpr uint64_t kExactLimit = uint64_t{1} << std::numeric_limits<double>::digits;
  const uint64_t top = MagnitudeOfLong(unscaled);
  const uint64_t bottom = kPowersOfTen[scale];
  if (top <= kExactLimit)
    return static_cast<double>(unscaled.LowBits()) / static_cast<double>(bottom);
  // 62 or 63 bits of the quotient, with the last one set if any later bit is, round as all would.
  const int shift = 62 + std::countl_zero(top) - std::countl_zero(bottom);
  const __uint128_t widened = __uint128_t{top} << MaxLong(shift, 0);
  const auto quotient = static_cast<uint64_t>(widened / bottom);
  const bool is_inexact = static_cast<uint64_t>(widened) != quotient * bottom;
  return Sign() *
         std::ldexp(static_cast<double>(quotient | (is_inexact ? 1 : 0)), -MaxLong(shift, 0));
}

float Decimal::ToFloat() const { return std::strtof(CText(*this).c_str(), nullptr); }

std::string Decimal::ToText() const {
  return PrintsPlainly(*this) ? ToPlainText() : WithExponent(*this, Exponent());
}

std::string Decimal::ToEngineeringText() const {
  if (PrintsPlainly(*this)) return ToPlainText();
  // Zero keeps its scale by gaining decimals, so its exponent rounds up.
  const int64_t exponent = Exponent() + (Sign() == 0 ? 2 : 0);
  return WithExponent(*this, exponent - ModuloLong(exponent, 3));
}

std::string Decimal::ToPlainText() const {
  std::string text = unscaled.Abs().ToText();
  if (scale > 0) {
    const int64_t missing = scale + 1 - static_cast<int64_t>(text.size());
    if (missing > 0) text.insert(0, missing, '0');
    text.insert(text.size() - scale, 1, '.');
  } else if (Sign() != 0) {
    text.append(-scale, '0');
  }
  if (Sign() < 0) text.insert(0, 1, '-');
  return text;
}

int CompareDecimals(const Decimal& a, const Decimal& b) {
  if (a.scale == b.scale || a.Sign() * b.Sign() <= 0) return CompareBignums(a.unscaled, b.unscaled);
  if (const int64_t gap = a.scale - b.scale;
      BothFitLongs(a.unscaled, b.unscaled) && AbsLong(gap) <= kLongDigits) {
    const __int128_t left = __int128_t{a.unscaled.LowBits()} * kPowersOfTen[MaxLong(-gap, 0)];
    const __int128_t right = __int128_t{b.unscaled.LowBits()} * kPowersOfTen[MaxLong(gap, 0)];
    return (left > right) - (left < right);
  }
  if (const int64_t gap = a.Exponent() - b.Exponent(); gap != 0) {
    return gap > 0 ? a.Sign() : -a.Sign();
  }
  return (a - b).Sign();
}

Decimal AddAtLargerScale(const Decimal& a, const Decimal& b) {
  return {TimesPowerOfTen(a.unscaled, b.scale - a.scale) +
              TimesPowerOfTen(b.unscaled, a.scale - b.scale),
          MaxLong(a.scale, b.scale)};
}

Decimal DivideDecimals(const Decimal& a, const Decimal& b, Precision precision) {
  CheckDivisor(a, b);
  const int64_t preferred_scale = a.scale - b.scale;
  if (a.Sign() == 0) return {0, preferred_scale};
  if (const std::optional<Decimal> quotient = DivideShortDecimals(a, b, precision))
    return *quotient;
  // A quotient that ends does so within one more digit for each factor 2 or 5 of the divisor.
  const int64_t extra = precision.digits == 0
                            ? b.unscaled.BitLength()
                            : MaxLong(0, precision.digits + 1 + b.DigitCount() - a.DigitCount());
  const auto [quotient, remainder] = DivideBignums(TimesPowerOfTen(a.unscaled, extra), b.unscaled);
  const Decimal leading{quotient, preferred_scale + extra};
  if (remainder.IsZero()) return leading.Stripped(preferred_scale).Rounded(precision);
  if (precision.digits == 0) {
    ThrowNew(kArithmeticExceptionType,
             "Non-terminating decimal expansion; no exact representable decimal result.");
  }
  return RoundInexact(leading, precision);
}

Decimal DivideToScale(const Decimal& a, const Decimal& b, int64_t scale, Rounding rounding) {
  const int64_t shift = scale - a.scale + b.scale;
  return {DivideRounding(TimesPowerOfTen(a.unscaled, shift), TimesPowerOfTen(b.unscaled, -shift),
                         rounding),
          scale};
}

Decimal DecimalQuotient(const Decimal& a, const Decimal& b, Precision precision) {
  CheckDivisor(a, b);
  const int64_t preferred_scale = a.scale - b.scale;
  const Decimal whole = DivideToScale(a, b, 0, Rounding::kDown);
  if (whole.Sign() == 0) return {0, preferred_scale};
  const Decimal exact = preferred_scale >= 0 ? whole.WithScale(preferred_scale, Rounding::kDown)
                                             : whole.Stripped(preferred_scale);
  const Decimal result = exact.Rounded({precision.digits, Rounding::kDown});
  if (CompareDecimals(result, exact) != 0) {
    ThrowNew(kArithmeticExceptionType, "Division impossible");
  }
  return result;
}

Decimal DecimalRemainder(const Decimal& a, const Decimal& b, Precision precision) {
  return a - DecimalQuotient(a, b, precision) * b;
}

Decimal DecimalSquareRoot(const Decimal& a, Precision precision) {
  if (a.Sign() < 0) {
    ThrowNew(kArithmeticExceptionType, "Attempted square root of negative BigDecimal");
  }
  const int64_t preferred_scale = a.scale / 2;
  if (a.Sign() == 0) return {0, preferred_scale};
  const int64_t extra = 2 * (precision.digits + 1) + (a.scale & 1);
  const Bignum widened = TimesPowerOfTen(a.unscaled, extra);
  const Decimal leading{widened.SquareRoot(), (a.scale + extra) / 2};
  if (leading.unscaled * leading.unscaled == widened) {
    return leading.Rounded(precision).Stripped(preferred_scale);
  }
  if (precision.digits == 0) {
    ThrowNew(kArithmeticExceptionType, "Computed square root not exact.");
  }
  return RoundInexact(leading, precision).Stripped(preferred_scale);
}

}  // namespace kiln
