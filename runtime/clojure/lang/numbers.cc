// kiln.lang.Numbers: the numeric primitives of clojure.core and of the transpiler.
#include <limits>

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

Value RequireString(Value text) {
  if (IsString(text)) return text;
  ThrowNew(kIllegalArgumentExceptionType, "Expected string, got %s",
           text.IsNil() ? "nil" : ClassOf(text)->name);
}

// A cast checks a primitive double before it drops the fraction, and a boxed one after.
template <typename Narrow>
Narrow DoubleToNarrow(double number, const char* type) {
  using Limits = std::numeric_limits<Narrow>;
  if (number >= Limits::min() && number <= Limits::max()) return static_cast<Narrow>(number);
  ThrowNew(kIllegalArgumentExceptionType, "Value out of range for %s: %s", type,
           StrText(BoxDouble(number)).c_str());
}

}  // namespace

int64_t DoubleToShort(double number) { return DoubleToNarrow<int16_t>(number, "short"); }
int64_t DoubleToByte(double number) { return DoubleToNarrow<int8_t>(number, "byte"); }
char16_t DoubleToChar(double number) { return DoubleToNarrow<char16_t>(number, "char"); }

Value ToNumber(Value value) { return CheckCast(value, kNumberType); }

Value Rationalize(Value number) {
  if (number.IsNil() || RankOf(number) < Rank::kDecimal) return number;
  const Decimal decimal = CoerceToDecimal(number);
  if (decimal.scale < 0) return BoxBigInt(decimal.Truncated());
  return BoxRational(decimal.unscaled, Bignum(10).Power(decimal.scale));
}

Value ParseLongOrNil(Value text) {
  const std::optional<int64_t> number = TryParseLong(RequireString(text));
  return number ? BoxLong(*number) : kNil;
}

Value ParseDoubleOrNil(Value text) {
  const std::optional<double> number = DoubleFromText(RealTextOf(RequireString(text)));
  return number ? BoxDouble(*number) : kNil;
}

Value NumbersInc(Value a) { return Add(a, Fixnum(1)); }
Value NumbersDec(Value a) { return Add(a, Fixnum(-1)); }
Value NumbersPromotingInc(Value a) { return PromotingAdd(a, Fixnum(1)); }
Value NumbersPromotingDec(Value a) { return PromotingAdd(a, Fixnum(-1)); }
int64_t NumbersWrappingInc(int64_t a) { return WrappingAddLong(a, 1); }
int64_t NumbersWrappingDec(int64_t a) { return WrappingAddLong(a, -1); }
bool NumbersIsZero(Value a) { return NumberEquiv(a, Fixnum(0)); }
bool NumbersIsPos(Value a) { return Greater(a, Fixnum(0)); }
bool NumbersIsNeg(Value a) { return Less(a, Fixnum(0)); }
#define KILN_DEFINE_ON_BOXES(Name) \
  int64_t Numbers##Name(Value a, Value b) { return Name(BitOperand(a), BitOperand(b)); }
KILN_DEFINE_ON_BOXES(BitAnd)
KILN_DEFINE_ON_BOXES(BitOr)
KILN_DEFINE_ON_BOXES(BitXor)
KILN_DEFINE_ON_BOXES(BitAndNot)
KILN_DEFINE_ON_BOXES(ShiftLeft)
KILN_DEFINE_ON_BOXES(ShiftRight)
KILN_DEFINE_ON_BOXES(UnsignedShiftRight)
#undef KILN_DEFINE_ON_BOXES
int64_t NumbersBitNot(Value a) { return BitNot(BitOperand(a)); }
Value NumbersReduceBigInt(Value a) { return BoxLongOrBigInt(WidenToBignum(a)); }

extern const Type kNumberPrimitivesType, kClojureNumbersType;
constinit const Type kClojureNumbersType{.name = "clojure.lang.Numbers"};
constinit const Type kNumberPrimitivesType{.name = "kiln.lang.Numbers"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long addLong(long, long)", AddLong, kArithmetic),
    KILN_MEMBER("static long subtractLong(long, long)", SubtractLong, kArithmetic),
    KILN_MEMBER("static long multiplyLong(long, long)", MultiplyLong, kArithmetic),
    KILN_MEMBER("static long wrappingAddLong(long, long)", WrappingAddLong, kArithmetic),
    KILN_MEMBER("static long wrappingSubtractLong(long, long)", WrappingSubtractLong, kArithmetic),
    KILN_MEMBER("static long wrappingMultiplyLong(long, long)", WrappingMultiplyLong, kArithmetic),
    KILN_MEMBER("static long quotientLong(long, long)", QuotientLong, kArithmetic),
    KILN_MEMBER("static long remainderLong(long, long)", RemainderLong, kArithmetic),
    KILN_MEMBER("static long moduloLong(long, long)", ModuloLong, kArithmetic),
    KILN_MEMBER("static long minLong(long, long)", MinLong, kArithmetic),
    KILN_MEMBER("static long maxLong(long, long)", MaxLong, kArithmetic),
    KILN_MEMBER("static long negateLong(long)", NegateLong, kArithmetic),
    KILN_MEMBER("static long wrappingNegateLong(long)", WrappingNegateLong, kArithmetic),
    KILN_MEMBER("static long absLong(long)", AbsLong, kArithmetic),
    KILN_MEMBER("static long bitAnd(long, long)", BitAnd, kArithmetic),
    KILN_MEMBER("static long bitOr(long, long)", BitOr, kArithmetic),
    KILN_MEMBER("static long bitXor(long, long)", BitXor, kArithmetic),
    KILN_MEMBER("static long bitAndNot(long, long)", BitAndNot, kArithmetic),
    KILN_MEMBER("static long shiftLeft(long, long)", ShiftLeft, kArithmetic),
    KILN_MEMBER("static long shiftRight(long, long)", ShiftRight, kArithmetic),
    KILN_MEMBER("static long unsignedShiftRight(long, long)", UnsignedShiftRight, kArithmetic),
    KILN_MEMBER("static long bitNot(long)", BitNot, kArithmetic),

    KILN_MEMBER("static double doubleOrNan(Object)", DoubleOrNan, kArithmetic),
    KILN_MEMBER("static boolean isNotNan(double)", IsNotNan, kArithmetic),
    KILN_MEMBER("static double addDouble(double, double)", AddDouble, kArithmetic),
    KILN_MEMBER("static double subtractDouble(double, double)", SubtractDouble, kArithmetic),
    KILN_MEMBER("static double multiplyDouble(double, double)", MultiplyDouble, kArithmetic),
    KILN_MEMBER("static double divideDouble(double, double)", DivideDouble, kArithmetic),
    KILN_MEMBER("static double checkedDivideDouble(double, double)", CheckedDivideDouble,
                kArithmetic),
    KILN_MEMBER("static double quotientDouble(double, double)", QuotientDouble, kArithmetic),
    KILN_MEMBER("static double remainderDouble(double, double)", RemainderDouble, kArithmetic),
    KILN_MEMBER("static double minDouble(double, double)", MinDouble, kArithmetic),
    KILN_MEMBER("static double maxDouble(double, double)", MaxDouble, kArithmetic),
    KILN_MEMBER("static double negateDouble(double)", NegateDouble, kArithmetic),
    KILN_MEMBER("static double absDouble(double)", AbsDouble, kArithmetic),

    KILN_MEMBER("static Number add(Object, Object)", Add, kArithmetic),
    KILN_MEMBER("static Number addSlowly(Object, Object)", AddSlowly, kArithmetic),
    KILN_MEMBER("static Number subtract(Object, Object)", Subtract, kArithmetic),
    KILN_MEMBER("static Number subtractSlowly(Object, Object)", SubtractSlowly, kArithmetic),
    KILN_MEMBER("static Number multiply(Object, Object)", Multiply, kArithmetic),
    KILN_MEMBER("static Number multiplySlowly(Object, Object)", MultiplySlowly, kArithmetic),
    KILN_MEMBER("static Number wrappingAdd(Object, Object)", WrappingAdd, kArithmetic),
    KILN_MEMBER("static Number wrappingAddSlowly(Object, Object)", WrappingAddSlowly, kArithmetic),
    KILN_MEMBER("static Number wrappingSubtract(Object, Object)", WrappingSubtract, kArithmetic),
    KILN_MEMBER("static Number wrappingSubtractSlowly(Object, Object)", WrappingSubtractSlowly,
                kArithmetic),
    KILN_MEMBER("static Number wrappingMultiply(Object, Object)", WrappingMultiply, kArithmetic),
    KILN_MEMBER("static Number wrappingMultiplySlowly(Object, Object)", WrappingMultiplySlowly,
                kArithmetic),
    KILN_MEMBER("static Number divide(Object, Object)", Divide, kArithmetic),
    KILN_MEMBER("static Number divideSlowly(Object, Object)", DivideSlowly, kArithmetic),
    KILN_MEMBER("static Number quotient(Object, Object)", Quotient, kArithmetic),
    KILN_MEMBER("static Number quotientSlowly(Object, Object)", QuotientSlowly, kArithmetic),
    KILN_MEMBER("static Number remainder(Object, Object)", Remainder, kArithmetic),
    KILN_MEMBER("static Number remainderSlowly(Object, Object)", RemainderSlowly, kArithmetic),
    KILN_MEMBER("static Number modulo(Object, Object)", Modulo, kArithmetic),
    KILN_MEMBER("static Number moduloSlowly(Object, Object)", ModuloSlowly, kArithmetic),
    KILN_MEMBER("static Number promotingAdd(Object, Object)", PromotingAdd, kArithmetic),
    KILN_MEMBER("static Number promotingSubtract(Object, Object)", PromotingSubtract, kArithmetic),
    KILN_MEMBER("static Number promotingMultiply(Object, Object)", PromotingMultiply, kArithmetic),
    KILN_MEMBER("static Number negate(Object)", Negate, kArithmetic),
    KILN_MEMBER("static Number wrappingNegate(Object)", WrappingNegate, kArithmetic),
    KILN_MEMBER("static Number promotingNegate(Object)", PromotingNegate, kArithmetic),
    KILN_MEMBER("static Number abs(Object)", Abs, kArithmetic),
    KILN_MEMBER("static Object min(Object, Object)", Min, kArithmetic),
    KILN_MEMBER("static Object max(Object, Object)", Max, kArithmetic),

    KILN_MEMBER("static boolean lessLong(long, long)", LessLong, kArithmetic),
    KILN_MEMBER("static boolean lessDouble(double, double)", LessDouble, kArithmetic),
    KILN_MEMBER("static boolean less(Object, Object)", Less, kArithmetic),
    KILN_MEMBER("static boolean lessSlowly(Object, Object)", LessSlowly, kArithmetic),
    KILN_MEMBER("static boolean lessOrEqualLong(long, long)", LessOrEqualLong, kArithmetic),
    KILN_MEMBER("static boolean lessOrEqualDouble(double, double)", LessOrEqualDouble, kArithmetic),
    KILN_MEMBER("static boolean lessOrEqual(Object, Object)", LessOrEqual, kArithmetic),
    KILN_MEMBER("static boolean lessOrEqualSlowly(Object, Object)", LessOrEqualSlowly, kArithmetic),
    KILN_MEMBER("static boolean greaterLong(long, long)", GreaterLong, kArithmetic),
    KILN_MEMBER("static boolean greaterDouble(double, double)", GreaterDouble, kArithmetic),
    KILN_MEMBER("static boolean greater(Object, Object)", Greater, kArithmetic),
    KILN_MEMBER("static boolean greaterSlowly(Object, Object)", GreaterSlowly, kArithmetic),
    KILN_MEMBER("static boolean greaterOrEqualLong(long, long)", GreaterOrEqualLong, kArithmetic),
    KILN_MEMBER("static boolean greaterOrEqualDouble(double, double)", GreaterOrEqualDouble,
                kArithmetic),
    KILN_MEMBER("static boolean greaterOrEqual(Object, Object)", GreaterOrEqual, kArithmetic),
    KILN_MEMBER("static boolean greaterOrEqualSlowly(Object, Object)", GreaterOrEqualSlowly,
                kArithmetic),
    KILN_MEMBER("static boolean numberEquivLong(long, long)", NumberEquivLong, kArithmetic),
    KILN_MEMBER("static boolean numberEquivDouble(double, double)", NumberEquivDouble, kArithmetic),
    KILN_MEMBER("static boolean numberEquiv(Object, Object)", NumberEquiv, kArithmetic),
    KILN_MEMBER("static boolean numberEquivSlowly(Object, Object)", NumberEquivSlowly, kArithmetic),

    KILN_MEMBER("static long toLong(Object)", ToLong, kArithmetic),
    KILN_MEMBER("static int toInt(Object)", ToInt, kArithmetic),
    KILN_MEMBER("static short toShort(Object)", ToShort, kArithmetic),
    KILN_MEMBER("static byte toByte(Object)", ToByte, kArithmetic),
    KILN_MEMBER("static double toDouble(Object)", ToDouble, kArithmetic),
    KILN_MEMBER("static float toFloat(Object)", ToFloat, kArithmetic),
    KILN_MEMBER("static char toChar(Object)", ToChar, kArithmetic),
    KILN_MEMBER("static short doubleToShort(double)", DoubleToShort, kArithmetic),
    KILN_MEMBER("static byte doubleToByte(double)", DoubleToByte, kArithmetic),
    KILN_MEMBER("static char doubleToChar(double)", DoubleToChar, kArithmetic),
    KILN_MEMBER("static boolean toBoolean(Object)", ToBoolean, kTotal),
    KILN_MEMBER("static long toLongSlowly(Object)", ToLongSlowly, kArithmetic),
    KILN_MEMBER("static int toIntSlowly(Object)", ToIntSlowly, kArithmetic),
    KILN_MEMBER("static double toDoubleSlowly(Object)", ToDoubleSlowly, kArithmetic),
    KILN_MEMBER("static long bitOperand(Object)", BitOperand, kArithmetic),
    KILN_MEMBER("static long bitOperandSlowly(Object)", BitOperandSlowly, kArithmetic),
    KILN_MEMBER("static int longToInt(long)", LongToInt, kArithmetic),
    KILN_MEMBER("static long longToLong(long)", LongToLong, kArithmetic),
    KILN_MEMBER("static double longToDouble(long)", LongToDouble, kArithmetic),
    KILN_MEMBER("static double doubleToDouble(double)", DoubleToDouble, kArithmetic),
    KILN_MEMBER("static long doubleToLong(double)", DoubleToLong, kArithmetic),
    KILN_MEMBER("static int doubleToInt(double)", DoubleToInt, kArithmetic),
    KILN_MEMBER("static int charToInt(char)", CharToInt, kArithmetic),
    KILN_MEMBER("static long uncheckedToLong(Object)", UncheckedToLong, kArithmetic),
    KILN_MEMBER("static int uncheckedToInt(Object)", UncheckedToInt, kArithmetic),
    KILN_MEMBER("static short uncheckedToShort(Object)", UncheckedToShort, kArithmetic),
    KILN_MEMBER("static byte uncheckedToByte(Object)", UncheckedToByte, kArithmetic),
    KILN_MEMBER("static float uncheckedToFloat(Object)", UncheckedToFloat, kArithmetic),
    KILN_MEMBER("static char uncheckedToChar(Object)", UncheckedToChar, kArithmetic),
    KILN_MEMBER("static int uncheckedLongToInt(long)", UncheckedLongToInt, kTotal),
    KILN_MEMBER("static byte uncheckedLongToByte(long)", UncheckedLongToByte, kArithmetic),
    KILN_MEMBER("static long saturateToLong(double)", SaturateToLong, kArithmetic),
    KILN_MEMBER("static int saturateToInt(double)", SaturateToInt, kArithmetic),

    KILN_MEMBER("static boolean not(boolean)", Not, kTotal),
    KILN_MEMBER("static boolean isNil(Object)", IsNil, kTotal),
    KILN_MEMBER("static boolean isNumber(Object)", IsAnyNumber, kTotal),
    KILN_MEMBER("static boolean isInteger(Object)", IsInteger, kTotal),
    KILN_MEMBER("static boolean isFixedInteger(Object)", IsFixedInteger, kTotal),
    KILN_MEMBER("static boolean isEvenLong(long)", IsEvenLong, kArithmetic),
    KILN_MEMBER("static boolean isEven(Object)", IsEven, kArithmetic),
    KILN_MEMBER("static boolean numbersEqual(Object, Object)", NumbersEqual, kArithmetic),
    KILN_MEMBER("static int compareNumbers(Object, Object)", CompareNumbers, kArithmetic),
    KILN_MEMBER("static int hashNumber(Object)", HashNumber, kArithmetic),

    KILN_MEMBER("static Number toNumber(Object)", ToNumber, kArithmetic),
    KILN_MEMBER("static BigInt toBigInt(Object)", ToBigInt, kArithmetic),
    KILN_MEMBER("static BigInteger toBigInteger(Object)", ToBigInteger, kArithmetic),
    KILN_MEMBER("static BigDecimal toBigDecimal(Object)", ToBigDecimal, kArithmetic),
    KILN_MEMBER("static Number rationalize(Object)", Rationalize, kArithmetic),
    KILN_MEMBER("static Long parseLongOrNil(Object)", ParseLongOrNil, kArithmetic),
    KILN_MEMBER("static Double parseDoubleOrNil(Object)", ParseDoubleOrNil, kArithmetic),
};

// What libraries call on clojure.lang.Numbers itself.
constexpr Member kClojureMembers[] = {
    KILN_MEMBER("static Number add(Object, Object)", Add, kArithmetic),
    KILN_MEMBER("static Number addP(Object, Object)", PromotingAdd, kArithmetic),
    KILN_MEMBER("static Number minus(Object, Object)", Subtract, kArithmetic),
    KILN_MEMBER("static Number minusP(Object, Object)", PromotingSubtract, kArithmetic),
    KILN_MEMBER("static Number multiply(Object, Object)", Multiply, kArithmetic),
    KILN_MEMBER("static Number multiplyP(Object, Object)", PromotingMultiply, kArithmetic),
    KILN_MEMBER("static Number divide(Object, Object)", Divide, kArithmetic),
    KILN_MEMBER("static Number divide(BigInteger, BigInteger)", Divide, kArithmetic),
    KILN_MEMBER("static double divide(double, double)", DivideDouble, kArithmetic),
    KILN_MEMBER("static Number quotient(Object, Object)", Quotient, kArithmetic),
    KILN_MEMBER("static Number remainder(Object, Object)", Remainder, kArithmetic),
    KILN_MEMBER("static Number minus(Object)", Negate, kArithmetic),
    KILN_MEMBER("static Number inc(Object)", NumbersInc, kArithmetic),
    KILN_MEMBER("static Number dec(Object)", NumbersDec, kArithmetic),
    KILN_MEMBER("static Number abs(Object)", Abs, kArithmetic),
    KILN_MEMBER("static Object min(Object, Object)", Min, kArithmetic),
    KILN_MEMBER("static Object max(Object, Object)", Max, kArithmetic),
    KILN_MEMBER("static boolean lt(Object, Object)", Less, kArithmetic),
    KILN_MEMBER("static boolean lte(Object, Object)", LessOrEqual, kArithmetic),
    KILN_MEMBER("static boolean gt(Object, Object)", Greater, kArithmetic),
    KILN_MEMBER("static boolean gte(Object, Object)", GreaterOrEqual, kArithmetic),
    KILN_MEMBER("static boolean equiv(Object, Object)", NumberEquiv, kArithmetic),
    KILN_MEMBER("static boolean isZero(Object)", NumbersIsZero, kArithmetic),
    KILN_MEMBER("static boolean isPos(Object)", NumbersIsPos, kArithmetic),
    KILN_MEMBER("static boolean isNeg(Object)", NumbersIsNeg, kArithmetic),
    KILN_MEMBER("static boolean equiv(Number, Number)", NumberEquiv, kArithmetic),
    KILN_MEMBER("static boolean equal(Number, Number)", NumbersEqual, kArithmetic),
    KILN_MEMBER("static int compare(Number, Number)", CompareNumbers, kArithmetic),
    KILN_MEMBER("static Number num(Object)", ToNumber, kArithmetic),
    KILN_MEMBER("static Number rationalize(Number)", Rationalize, kArithmetic),
    KILN_MEMBER("static Number reduceBigInt(BigInt)", NumbersReduceBigInt, kArithmetic),
    KILN_MEMBER("static Number incP(Object)", NumbersPromotingInc, kArithmetic),
    KILN_MEMBER("static Number decP(Object)", NumbersPromotingDec, kArithmetic),
    KILN_MEMBER("static long and(long, long)", BitAnd, kArithmetic),
    KILN_MEMBER("static long or(long, long)", BitOr, kArithmetic),
    KILN_MEMBER("static long xor(long, long)", BitXor, kArithmetic),
    KILN_MEMBER("static long andNot(long, long)", BitAndNot, kArithmetic),
    KILN_MEMBER("static long shiftLeft(long, long)", ShiftLeft, kArithmetic),
    KILN_MEMBER("static long shiftRight(long, long)", ShiftRight, kArithmetic),
    KILN_MEMBER("static long unsignedShiftRight(long, long)", UnsignedShiftRight, kArithmetic),
    KILN_MEMBER("static long and(Object, Object)", NumbersBitAnd, kArithmetic),
    KILN_MEMBER("static long or(Object, Object)", NumbersBitOr, kArithmetic),
    KILN_MEMBER("static long xor(Object, Object)", NumbersBitXor, kArithmetic),
    KILN_MEMBER("static long andNot(Object, Object)", NumbersBitAndNot, kArithmetic),
    KILN_MEMBER("static long shiftLeft(Object, Object)", NumbersShiftLeft, kArithmetic),
    KILN_MEMBER("static long shiftRight(Object, Object)", NumbersShiftRight, kArithmetic),
    KILN_MEMBER("static long unsignedShiftRight(Object, Object)", NumbersUnsignedShiftRight,
                kArithmetic),
    KILN_MEMBER("static long not(Object)", NumbersBitNot, kArithmetic),
    KILN_MEMBER("static long not(long)", BitNot, kArithmetic),
    KILN_MEMBER("static long unchecked_add(long, long)", WrappingAddLong, kArithmetic),
    KILN_MEMBER("static Number unchecked_add(Object, Object)", Add, kArithmetic),
    KILN_MEMBER("static long unchecked_minus(long, long)", WrappingSubtractLong, kArithmetic),
    KILN_MEMBER("static Number unchecked_minus(Object, Object)", Subtract, kArithmetic),
    KILN_MEMBER("static long unchecked_multiply(long, long)", WrappingMultiplyLong, kArithmetic),
    KILN_MEMBER("static Number unchecked_multiply(Object, Object)", Multiply, kArithmetic),
    KILN_MEMBER("static long unchecked_inc(long)", NumbersWrappingInc, kArithmetic),
    KILN_MEMBER("static Number unchecked_inc(Object)", NumbersInc, kArithmetic),
    KILN_MEMBER("static long unchecked_dec(long)", NumbersWrappingDec, kArithmetic),
    KILN_MEMBER("static Number unchecked_dec(Object)", NumbersDec, kArithmetic),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kNumberPrimitivesType, kMembers),
                                  KILN_CLASS(kClojureNumbersType, kClojureMembers)};

}  // namespace

KILN_MODULE(Numbers, kClasses);

}  // namespace kiln
