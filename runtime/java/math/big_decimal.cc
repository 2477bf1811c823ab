// java.math.BigDecimal.
#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/rounding.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/text_view.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/math/math_context.h"
#include "runtime/java/math/rounding_mode.h"

namespace kiln {
namespace {

constexpr int64_t kMaxExponent = 999'999'999;

const Decimal& Dec(Value number) { return Expect<BoxedDecimal>(number, kBigDecimalType)->value; }

Value BoxIn(Value context, const Decimal& number) {
  return BoxBigDecimal(number.Rounded(PrecisionOf(context)));
}

int64_t ExactValue(Value self, int bits) {
  const Bignum whole = Dec(self).WithScale(0, Rounding::kUnnecessary).unscaled;
  if (whole.BitLength() >= bits) ThrowNew(kArithmeticExceptionType, "Overflow");
  return whole.LowBits();
}

void CheckExponent(bool is_valid) {
  if (!is_valid) ThrowNew(kArithmeticExceptionType, "Invalid operation");
}

}  // namespace

// A function whose name ends in "In" takes a MathContext last.

Value BigDecimalOfText(Value text) { return BoxBigDecimal(ParseDecimal(text)); }
Value BigDecimalOfTextIn(Value text, Value context) { return BoxIn(context, ParseDecimal(text)); }
Value BigDecimalOfLong(int64_t number) { return BoxBigDecimal({number}); }
Value BigDecimalOfLongIn(int64_t number, Value context) { return BoxIn(context, {number}); }
Value BigDecimalOfScaledLong(int64_t number, int64_t scale) {
  return BoxBigDecimal({number, scale});
}
Value BigDecimalOfDouble(double number) { return BoxBigDecimal(Decimal::Exactly(number)); }
Value BigDecimalOfDoubleIn(double number, Value context) {
  return BoxIn(context, Decimal::Exactly(number));
}
Value BigDecimalAsPrinted(double number) { return BoxBigDecimal(Decimal::AsPrinted(number)); }
Value BigDecimalOfBigIntegerIn(Value number, Value context) {
  return BoxIn(context, {WidenToBignum(number)});
}
Value BigDecimalOfScaledBigInteger(Value number, int64_t scale) {
  return BoxBigDecimal({WidenToBignum(number), scale});
}
Value BigDecimalOfCharRange(Value chars, int64_t offset, int64_t length) {
  CheckTextRange(offset, offset + length, CharArrayLength(chars), kNumberFormatExceptionType);
  return BigDecimalOfText(
      CopyToString(TextView(chars.As<Array>()->elements<char16_t>() + offset, length, true)));
}
Value BigDecimalOfChars(Value chars) {
  return BigDecimalOfCharRange(chars, 0, CharArrayLength(chars));
}

Value BigDecimalZero() { return BigDecimalOfLong(0); }
Value BigDecimalOne() { return BigDecimalOfLong(1); }
Value BigDecimalTwo() { return BigDecimalOfLong(2); }
Value BigDecimalTen() { return BigDecimalOfLong(10); }

Value BigDecimalAddIn(Value self, Value other, Value context) {
  return BoxIn(context, Dec(self) + Dec(other));
}
Value BigDecimalSubtractIn(Value self, Value other, Value context) {
  return BoxIn(context, Dec(self) - Dec(other));
}
Value BigDecimalMultiplyIn(Value self, Value other, Value context) {
  return BoxIn(context, Dec(self) * Dec(other));
}
Value BigDecimalDivideIn(Value self, Value other, Value context) {
  return BoxBigDecimal(DivideDecimals(Dec(self), Dec(other), PrecisionOf(context)));
}
Value BigDecimalQuotientIn(Value self, Value other, Value context) {
  return BoxBigDecimal(DecimalQuotient(Dec(self), Dec(other), PrecisionOf(context)));
}
Value BigDecimalRemainderIn(Value self, Value other, Value context) {
  return BoxBigDecimal(DecimalRemainder(Dec(self), Dec(other), PrecisionOf(context)));
}
Value BigDecimalDivideAndRemainderIn(Value self, Value other, Value context) {
  Array* pair = NewArray(*ArrayTypeOf(kBigDecimalType), 2);
  pair->elements<Value>()[0] = BigDecimalQuotientIn(self, other, context);
  pair->elements<Value>()[1] = BigDecimalRemainderIn(self, other, context);
  return pair;
}

#define KILN_EACH_BINARY(X)                       \
  X(Add, "BigDecimal add")                        \
  X(Subtract, "BigDecimal subtract")              \
  X(Multiply, "BigDecimal multiply")              \
  X(Divide, "BigDecimal divide")                  \
  X(Quotient, "BigDecimal divideToIntegralValue") \
  X(Remainder, "BigDecimal remainder")            \
  X(DivideAndRemainder, "BigDecimal[] divideAndRemainder")

#define KILN_DEFINE_EXACT(Name, method)                               \
  Value BigDecimal##Name(Value self, Value other) {                   \
    return BigDecimal##Name##In(self, other, MathContextUnlimited()); \
  }
KILN_EACH_BINARY(KILN_DEFINE_EXACT)
#undef KILN_DEFINE_EXACT

// Those that end in "By" take a RoundingMode last, and "ByOrdinal" one of the ROUND_ constants.

Value BigDecimalDivideToScaleBy(Value self, Value other, int64_t scale, Value mode) {
  return BoxBigDecimal(DivideToScale(Dec(self), Dec(other), scale, RoundingOf(mode)));
}
Value BigDecimalDivideToScaleByOrdinal(Value self, Value other, int64_t scale, int64_t mode) {
  return BigDecimalDivideToScaleBy(self, other, scale, RoundingModeOfOrdinal(mode));
}
Value BigDecimalDivideBy(Value self, Value other, Value mode) {
  return BigDecimalDivideToScaleBy(self, other, Dec(self).scale, mode);
}
Value BigDecimalDivideByOrdinal(Value self, Value other, int64_t mode) {
  return BigDecimalDivideBy(self, other, RoundingModeOfOrdinal(mode));
}
Value BigDecimalSetScaleBy(Value self, int64_t scale, Value mode) {
  return BoxBigDecimal(Dec(self).WithScale(scale, RoundingOf(mode)));
}
Value BigDecimalSetScaleByOrdinal(Value self, int64_t scale, int64_t mode) {
  return BigDecimalSetScaleBy(self, scale, RoundingModeOfOrdinal(mode));
}
Value BigDecimalSetScale(Value self, int64_t scale) {
  return BoxBigDecimal(Dec(self).WithScale(scale, Rounding::kUnnecessary));
}

Value BigDecimalPow(Value self, int64_t exponent) {
  CheckExponent(exponent >= 0 && exponent <= kMaxExponent);
  return BoxBigDecimal({Dec(self).unscaled.Power(exponent), Dec(self).scale * exponent});
}

// The method of ANSI X3.274, which BigDecimal specifies: square and multiply with spare digits.
Value BigDecimalPowIn(Value self, int64_t exponent, Value context) {
  Precision working = PrecisionOf(context);
  if (working.digits == 0) return BigDecimalPow(self, exponent);
  const int64_t magnitude = AbsLong(exponent);
  const int64_t length = Decimal{magnitude}.DigitCount();
  CheckExponent(magnitude <= kMaxExponent && length <= working.digits);
  working.digits += length + 1;
  Decimal power{1};
  for (int64_t bit = Bignum(magnitude).BitLength() - 1; bit >= 0; --bit) {
    power = (power * power).Rounded(working);
    if ((magnitude >> bit & 1) != 0) power = (power * Dec(self)).Rounded(working);
  }
  return BoxIn(context, exponent < 0 ? DivideDecimals({1}, power, working) : power);
}

Value BigDecimalSqrtIn(Value self, Value context) {
  return BoxBigDecimal(DecimalSquareRoot(Dec(self), PrecisionOf(context)));
}

Value BigDecimalPlus(Value self) { return self; }
Value BigDecimalRoundIn(Value self, Value context) { return BoxIn(context, Dec(self)); }
Value BigDecimalNegate(Value self) { return BoxBigDecimal(Dec(self).Negated()); }
Value BigDecimalNegateIn(Value self, Value context) { return BoxIn(context, Dec(self).Negated()); }
Value BigDecimalAbs(Value self) { return BoxBigDecimal(Dec(self).Abs()); }
Value BigDecimalAbsIn(Value self, Value context) { return BoxIn(context, Dec(self).Abs()); }
Value BigDecimalMin(Value self, Value other) { return LessOrEqual(self, other) ? self : other; }
Value BigDecimalMax(Value self, Value other) { return GreaterOrEqual(self, other) ? self : other; }

int64_t BigDecimalSignum(Value self) { return Dec(self).Sign(); }
int64_t BigDecimalScale(Value self) { return Dec(self).scale; }
int64_t BigDecimalPrecision(Value self) { return Dec(self).DigitCount(); }
Value BigDecimalUnscaled(Value self) { return BoxBigInteger(Dec(self).unscaled); }
Value BigDecimalUlp(Value self) { return BoxBigDecimal({1, Dec(self).scale}); }

Value BigDecimalStrip(Value self) {
  return BoxBigDecimal(Dec(self).Sign() == 0 ? Decimal{} : Dec(self).Stripped());
}

Value BigDecimalScaleByPowerOfTen(Value self, int64_t exponent) {
  return BoxBigDecimal({Dec(self).unscaled, Dec(self).scale - exponent});
}

Value BigDecimalMovePointRight(Value self, int64_t places) {
  const Value moved = BigDecimalScaleByPowerOfTen(self, places);
  return Dec(moved).scale < 0 ? BigDecimalSetScale(moved, 0) : moved;
}

Value BigDecimalMovePointLeft(Value self, int64_t places) {
  return BigDecimalMovePointRight(self, -places);
}

Value BigDecimalBigIntegerExact(Value self) { return ToBigInteger(BigDecimalSetScale(self, 0)); }
int64_t BigDecimalLongExact(Value self) { return ExactValue(self, 64); }
int64_t BigDecimalIntExact(Value self) { return ExactValue(self, 32); }
int64_t BigDecimalShortExact(Value self) { return ExactValue(self, 16); }
int64_t BigDecimalByteExact(Value self) { return ExactValue(self, 8); }
Value BigDecimalPlainString(Value self) { return NewString(Dec(self).ToPlainText()); }
Value BigDecimalEngineeringString(Value self) { return NewString(Dec(self).ToEngineeringText()); }

namespace {

#define KILN_BINARY(Name, method)                       \
  KILN_MEMBER(method "(BigDecimal)", BigDecimal##Name), \
      KILN_MEMBER(method "(BigDecimal, MathContext)", BigDecimal##Name##In),

constexpr Member kMembers[] = {
    KILN_MEMBER("new(String)", BigDecimalOfText),
    KILN_MEMBER("new(String, MathContext)", BigDecimalOfTextIn),
    KILN_MEMBER("new(char[])", BigDecimalOfChars),
    KILN_MEMBER("new(char[], int, int)", BigDecimalOfCharRange),
    KILN_MEMBER("new(long)", BigDecimalOfLong),
    KILN_MEMBER("new(int)", BigDecimalOfLong),
    KILN_MEMBER("new(int, MathContext)", BigDecimalOfLongIn),
    KILN_MEMBER("new(long, MathContext)", BigDecimalOfLongIn),
    KILN_MEMBER("new(double)", BigDecimalOfDouble),
    KILN_MEMBER("new(double, MathContext)", BigDecimalOfDoubleIn),
    KILN_MEMBER("new(BigInteger)", ToBigDecimal),
    KILN_MEMBER("new(BigInteger, MathContext)", BigDecimalOfBigIntegerIn),
    KILN_MEMBER("new(BigInteger, int)", BigDecimalOfScaledBigInteger),
    KILN_MEMBER("static BigDecimal valueOf(long)", BigDecimalOfLong),
    KILN_MEMBER("static BigDecimal valueOf(long, int)", BigDecimalOfScaledLong),
    KILN_MEMBER("static BigDecimal valueOf(double)", BigDecimalAsPrinted),
    KILN_MEMBER("static BigDecimal ZERO", BigDecimalZero),
    KILN_MEMBER("static BigDecimal ONE", BigDecimalOne),
    KILN_MEMBER("static BigDecimal TWO", BigDecimalTwo),
    KILN_MEMBER("static BigDecimal TEN", BigDecimalTen),
    KILN_MEMBER("BigDecimal divide(BigDecimal, RoundingMode)", BigDecimalDivideBy),
    KILN_MEMBER("BigDecimal divide(BigDecimal, int)", BigDecimalDivideByOrdinal),
    KILN_MEMBER("BigDecimal divide(BigDecimal, int, RoundingMode)", BigDecimalDivideToScaleBy),
    KILN_MEMBER("BigDecimal divide(BigDecimal, int, int)", BigDecimalDivideToScaleByOrdinal),
    KILN_MEMBER("BigDecimal setScale(int)", BigDecimalSetScale),
    KILN_MEMBER("BigDecimal setScale(int, RoundingMode)", BigDecimalSetScaleBy),
    KILN_MEMBER("BigDecimal setScale(int, int)", BigDecimalSetScaleByOrdinal),
    KILN_MEMBER("BigDecimal pow(int)", BigDecimalPow),
    KILN_MEMBER("BigDecimal pow(int, MathContext)", BigDecimalPowIn),
    KILN_MEMBER("BigDecimal sqrt(MathContext)", BigDecimalSqrtIn),
    KILN_MEMBER("BigDecimal round(MathContext)", BigDecimalRoundIn),
    KILN_MEMBER("BigDecimal plus()", BigDecimalPlus),
    KILN_MEMBER("BigDecimal plus(MathContext)", BigDecimalRoundIn),
    KILN_MEMBER("BigDecimal negate()", BigDecimalNegate),
    KILN_MEMBER("BigDecimal negate(MathContext)", BigDecimalNegateIn),
    KILN_MEMBER("BigDecimal abs()", BigDecimalAbs),
    KILN_MEMBER("BigDecimal abs(MathContext)", BigDecimalAbsIn),
    KILN_MEMBER("BigDecimal min(BigDecimal)", BigDecimalMin),
    KILN_MEMBER("BigDecimal max(BigDecimal)", BigDecimalMax),
    KILN_MEMBER("int signum()", BigDecimalSignum),
    KILN_MEMBER("int scale()", BigDecimalScale),
    KILN_MEMBER("int precision()", BigDecimalPrecision),
    KILN_MEMBER("BigInteger unscaledValue()", BigDecimalUnscaled),
    KILN_MEMBER("BigDecimal ulp()", BigDecimalUlp),
    KILN_MEMBER("BigDecimal stripTrailingZeros()", BigDecimalStrip),
    KILN_MEMBER("BigDecimal scaleByPowerOfTen(int)", BigDecimalScaleByPowerOfTen),
    KILN_MEMBER("BigDecimal movePointLeft(int)", BigDecimalMovePointLeft),
    KILN_MEMBER("BigDecimal movePointRight(int)", BigDecimalMovePointRight),
    KILN_MEMBER("BigInteger toBigInteger()", ToBigInteger),
    KILN_MEMBER("BigInteger toBigIntegerExact()", BigDecimalBigIntegerExact),
    KILN_MEMBER("long longValueExact()", BigDecimalLongExact),
    KILN_MEMBER("int intValueExact()", BigDecimalIntExact),
    KILN_MEMBER("short shortValueExact()", BigDecimalShortExact),
    KILN_MEMBER("byte byteValueExact()", BigDecimalByteExact),
    KILN_MEMBER("String toPlainString()", BigDecimalPlainString),
    KILN_MEMBER("String toEngineeringString()", BigDecimalEngineeringString),
    KILN_EACH_BINARY(KILN_BINARY)};

constexpr HostClass kClasses[] = {KILN_CLASS(kBigDecimalType, kMembers)};

}  // namespace

KILN_MODULE(BigDecimals, kClasses);

}  // namespace kiln
