// Decimal numbers of any size with the scales and rounding of java.math.BigDecimal.
#pragma once

#include "runtime/core/numbers/bignum.h"

namespace kiln {

// In the order of java.math.RoundingMode.
enum class Rounding : uint8_t {
  kUp,
  kDown,
  kCeiling,
  kFloor,
  kHalfUp,
  kHalfDown,
  kHalfEven,
  kUnnecessary,
};

// What a MathContext says. No digits means that results are exact.
struct Precision {
  int64_t digits = 0;
  Rounding rounding = Rounding::kHalfUp;
};

// The number unscaled / 10^scale.
struct Decimal {
  Bignum unscaled;
  int64_t scale = 0;

  // BigDecimal's syntax: "-1.50", ".5", "1e+3".
  static std::optional<Decimal> Parse(std::string_view text);
  // The exact value, and the value of the digits that print. Both throw unless `number` is finite.
  static Decimal Exactly(double number);
  static Decimal AsPrinted(double number);

  int Sign() const { return unscaled.Sign(); }
  int64_t DigitCount() const;
  // The power of ten of the leading digit.
  int64_t Exponent() const { return DigitCount() - 1 - scale; }
  int32_t HashCode() const;

  Decimal Negated() const { return {-unscaled, scale}; }
  Decimal Abs() const { return {unscaled.Abs(), scale}; }
  Decimal Rounded(Precision precision) const;
  Decimal WithScale(int64_t new_scale, Rounding rounding) const;
  // Drops trailing zeros while the scale is above `least_scale`. Zero stays as it is.
  Decimal Stripped(int64_t least_scale = INT32_MIN) const;

  Bignum Truncated() const { return WithScale(0, Rounding::kDown).unscaled; }
  double ToDouble() const;
  float ToFloat() const;
  std::string ToText() const;
  std::string ToEngineeringText() const;
  std::string ToPlainText() const;
};

int CompareDecimals(const Decimal& a, const Decimal& b);
Decimal AddAtLargerScale(const Decimal& a, const Decimal& b);
inline Decimal operator+(const Decimal& a, const Decimal& b) {
  return a.scale == b.scale ? Decimal{a.unscaled + b.unscaled, a.scale} : AddAtLargerScale(a, b);
}
inline Decimal operator-(const Decimal& a, const Decimal& b) { return a + b.Negated(); }
inline Decimal operator*(const Decimal& a, const Decimal& b) {
  return {a.unscaled * b.unscaled, a.scale + b.scale};
}

// Each throws ArithmeticException if `b` is zero, or if it may not round and has to.
Decimal DivideDecimals(const Decimal& a, const Decimal& b, Precision precision);
Decimal DivideToScale(const Decimal& a, const Decimal& b, int64_t scale, Rounding rounding);
Decimal DecimalQuotient(const Decimal& a, const Decimal& b, Precision precision);
Decimal DecimalRemainder(const Decimal& a, const Decimal& b, Precision precision);
Decimal DecimalSquareRoot(const Decimal& a, Precision precision);

}  // namespace kiln
