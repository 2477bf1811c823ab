// The boxed numbers beyond Long and Double, and the conversions between all kinds of number.
#pragma once

#include "runtime/core/numbers/decimal.h"
#include "runtime/core/numbers/numbers.h"

namespace kiln {

// A BigInt or a BigInteger.
struct BoxedBignum : Object {
  Bignum value;
};

// In lowest terms, with a denominator above 1, unless a program called the constructor itself.
struct Fraction {
  Bignum numerator, denominator;
};
struct BoxedRatio : Object {
  Fraction value;
};

struct BoxedDecimal : Object {
  Decimal value;
};

extern const Type kMathContextType;
struct MathContext : Object {
  Precision precision;
};

Value BoxBigInt(Bignum number);
Value BoxBigInteger(Bignum number);
Value BoxLongOrBigInt(Bignum number);
Value BoxRatio(const Fraction& fraction);
// Reduces the fraction, to a BigInt if it is whole. Throws if `denominator` is zero.
Value BoxRational(Bignum numerator, Bignum denominator);
// The parts travel in registers. A copy from memory would wait for the stores that made them.
Value BoxBigDecimal(Bignum unscaled, int64_t scale);
inline Value BoxBigDecimal(const Decimal& number) {
  return BoxBigDecimal(number.unscaled, number.scale);
}

// An operation on two numbers is done in the later of their ranks.
enum class Rank : uint8_t { kLong, kBigInt, kRatio, kDecimal, kDouble };

Rank RankOfObject(Value number);
// Throws if `number` is none.
KILN_INLINE Rank RankOf(Value number) {
  if (number.IsFixnum()) return Rank::kLong;
  if (number.IsDouble() || number.IsSmall(SmallKind::kFloat)) return Rank::kDouble;
  if (number.Is(kBigIntType)) return Rank::kBigInt;
  if (number.Is(kBigDecimalType)) return Rank::kDecimal;
  return number.IsSmall() && !number.IsChar() ? Rank::kLong : RankOfObject(number);
}

// Each takes a number of its own rank or an earlier one.
KILN_INLINE int64_t WidenToLong(Value number) {
  return number.IsSmall() ? number.AsSmallInteger() : UnboxLong(number);
}
KILN_INLINE Bignum WidenToBignum(Value number) {
  return RankOf(number) == Rank::kLong ? WidenToLong(number) : number.As<BoxedBignum>()->value;
}
Fraction WidenToFraction(Value number);
Decimal ConvertToDecimal(Value number);
KILN_INLINE Decimal WidenToDecimal(Value number) {
  if (number.IsFixnum()) return {number.AsFixnum()};
  return number.Is(kBigDecimalType) ? number.As<BoxedDecimal>()->value : ConvertToDecimal(number);
}

// `bigint`, `biginteger` and `bigdec`.
Value ToBigInt(Value value);
Value ToBigInteger(Value value);
Value ToBigDecimal(Value value);

// Whether `value` is a Long, Integer, Short or Byte: `int?`.
bool IsFixedInteger(Value value);
// What *math-context* says.
Precision CurrentPrecision();

// Double.compare, which puts -0.0 before 0.0 and NaN last, and the hashCode of three boxes.
int64_t DoubleCompare(double a, double b);
int64_t LongHashCode(int64_t number);
int64_t DoubleHashCode(double number);
int64_t FloatHashCode(double number);

// A double counts as the digits that it prints with.
Decimal CoerceToDecimal(Value value);

}  // namespace kiln
