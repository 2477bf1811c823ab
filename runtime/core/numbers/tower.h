// The boxed numbers beyond Long and Double, and the conversions between all kinds of number.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/numbers/decimal.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/numbers/other_number.h"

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
  bool is_reduced;  // false if it may not be in lowest terms
};

struct BoxedDecimal : Object {
  Decimal value;
};

extern const Type kMathContextType;
struct MathContext : Object {
  Precision precision;
};

KILN_INLINE Value BoxBigInt(Bignum number) {
  auto* box = NewTracked<BoxedBignum>(kBigIntType);
  box->value = number;
  return box;
}
Value BoxBigInteger(Bignum number);
Value BoxLongOrBigInt(Bignum number);
Value BoxRatio(const Fraction& fraction);
// Takes a fraction in lowest terms, with a positive denominator. Gives a BigInt if it is whole.
Value BoxReduced(Bignum numerator, Bignum denominator);
// Reduces the fraction, to a BigInt if it is whole. Throws if `denominator` is zero.
Value BoxRational(Bignum numerator, Bignum denominator);
// The parts travel in registers. A copy from memory would wait for the stores that made them.
Value BoxBigDecimal(Bignum unscaled, int64_t scale);
inline Value BoxBigDecimal(const Decimal& number) {
  return BoxBigDecimal(number.unscaled, number.scale);
}

// An operation on two numbers is done in the later of their ranks.
enum class Rank : uint8_t { kLong, kBigInt, kRatio, kDecimal, kDouble };

// Throws if `number` is none.
KILN_INLINE Rank RankOf(Value number) {
  if (number.IsFixnum()) return Rank::kLong;
  if (number.IsObject()) {
    const Type* type = number.object->type;
    if (type == &kLongType) return Rank::kLong;
    if (type == &kBigIntType || type == &kBigIntegerType) return Rank::kBigInt;
    if (type == &kBigDecimalType) return Rank::kDecimal;
    if (type == &kRatioType) return Rank::kRatio;
    if (IsOtherNumber(number)) return Rank::kLong;
  } else {
    if (number.IsDouble() || number.IsSmall(SmallKind::kFloat)) return Rank::kDouble;
    if (number.IsSmall() && !number.IsChar()) return Rank::kLong;
  }
  ThrowWrongType(number, kNumberType);
}

// Reads a Long or an Integer, and returns false for anything else.
KILN_INLINE bool TryLong(Value value, int64_t& number) {
  if (value.IsFixnum()) {
    number = value.AsFixnum();
  } else if (value.IsSmall(SmallKind::kInteger)) {
    number = value.AsSmallInteger();
  } else if (value.Is(kLongType)) {
    number = value.As<BoxedLong>()->value;
  } else {
    return false;
  }
  return true;
}

// Each takes a number of its own rank or an earlier one.
KILN_INLINE int64_t WidenToLong(Value number) {
  if (number.IsSmall()) return number.AsSmallInteger();
  return KILN_LIKELY(IsLong(number)) ? UnboxLong(number) : OtherNumberToLong(number);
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
