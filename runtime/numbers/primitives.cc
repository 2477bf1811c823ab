// kiln.lang.Numbers: the numeric primitives of clojure.core and of the transpiler.
#include <limits>

#include "runtime/host/member.h"
#include "runtime/numbers/math.h"
#include "runtime/numbers/number_text.h"
#include "runtime/numbers/parsing.h"
#include "runtime/numbers/tower.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

// A double counts as the digits that it prints with.
Decimal CoerceToDecimal(Value value) {
  if (IsString(value)) return ParseDecimal(value);
  if (RankOf(value) == Rank::kDouble) return Decimal::AsPrinted(ToDouble(value));
  return WidenToDecimal(value);
}

Bignum CoerceToBignum(Value value) {
  if (IsString(value)) return ParseBignum(value, 10);
  if (RankOf(value) >= Rank::kDecimal) return CoerceToDecimal(value).Truncated();
  const auto [numerator, denominator] = WidenToFraction(value);
  return numerator / denominator;
}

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

Value ToBigInt(Value value) {
  return value.Is(kBigIntType) ? value : BoxBigInt(CoerceToBignum(value));
}

Value ToBigInteger(Value value) {
  return value.Is(kBigIntegerType) ? value : BoxBigInteger(CoerceToBignum(value));
}

Value ToBigDecimal(Value value) {
  return value.Is(kBigDecimalType) ? value : BoxBigDecimal(CoerceToDecimal(value));
}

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
  const std::optional<double> number = DoubleFromText(ToUtf8(RequireString(text)));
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
Value NumbersReduceBigInt(Value a) { return BoxLongOrBigInt(WidenToBignum(a)); }

extern const Type kNumberPrimitivesType, kClojureNumbersType;
constinit const Type kClojureNumbersType{.name = "clojure.lang.Numbers"};
constinit const Type kNumberPrimitivesType{.name = "kiln.lang.Numbers"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long addLong(long, long)", AddLong),
    KILN_MEMBER("static long subtractLong(long, long)", SubtractLong),
    KILN_MEMBER("static long multiplyLong(long, long)", MultiplyLong),
    KILN_MEMBER("static long wrappingAddLong(long, long)", WrappingAddLong),
    KILN_MEMBER("static long wrappingSubtractLong(long, long)", WrappingSubtractLong),
    KILN_MEMBER("static long wrappingMultiplyLong(long, long)", WrappingMultiplyLong),
    KILN_MEMBER("static long quotientLong(long, long)", QuotientLong),
    KILN_MEMBER("static long remainderLong(long, long)", RemainderLong),
    KILN_MEMBER("static long moduloLong(long, long)", ModuloLong),
    KILN_MEMBER("static long minLong(long, long)", MinLong),
    KILN_MEMBER("static long maxLong(long, long)", MaxLong),
    KILN_MEMBER("static long negateLong(long)", NegateLong),
    KILN_MEMBER("static long wrappingNegateLong(long)", WrappingNegateLong),
    KILN_MEMBER("static long absLong(long)", AbsLong),
    KILN_MEMBER("static long bitAnd(long, long)", BitAnd),
    KILN_MEMBER("static long bitOr(long, long)", BitOr),
    KILN_MEMBER("static long bitXor(long, long)", BitXor),
    KILN_MEMBER("static long bitAndNot(long, long)", BitAndNot),
    KILN_MEMBER("static long shiftLeft(long, long)", ShiftLeft),
    KILN_MEMBER("static long shiftRight(long, long)", ShiftRight),
    KILN_MEMBER("static long unsignedShiftRight(long, long)", UnsignedShiftRight),
    KILN_MEMBER("static long bitNot(long)", BitNot),

    KILN_MEMBER("static double doubleOrNan(Object)", DoubleOrNan),
    KILN_MEMBER("static boolean isNotNan(double)", IsNotNan),
    KILN_MEMBER("static double addDouble(double, double)", AddDouble),
    KILN_MEMBER("static double subtractDouble(double, double)", SubtractDouble),
    KILN_MEMBER("static double multiplyDouble(double, double)", MultiplyDouble),
    KILN_MEMBER("static double divideDouble(double, double)", DivideDouble),
    KILN_MEMBER("static double checkedDivideDouble(double, double)", CheckedDivideDouble),
    KILN_MEMBER("static double quotientDouble(double, double)", QuotientDouble),
    KILN_MEMBER("static double remainderDouble(double, double)", RemainderDouble),
    KILN_MEMBER("static double minDouble(double, double)", MinDouble),
    KILN_MEMBER("static double maxDouble(double, double)", MaxDouble),
    KILN_MEMBER("static double negateDouble(double)", NegateDouble),
    KILN_MEMBER("static double absDouble(double)", AbsDouble),

    KILN_MEMBER("static Number add(Object, Object)", Add),
    KILN_MEMBER("static Number addSlowly(Object, Object)", AddSlowly),
    KILN_MEMBER("static Number subtract(Object, Object)", Subtract),
    KILN_MEMBER("static Number subtractSlowly(Object, Object)", SubtractSlowly),
    KILN_MEMBER("static Number multiply(Object, Object)", Multiply),
    KILN_MEMBER("static Number multiplySlowly(Object, Object)", MultiplySlowly),
    KILN_MEMBER("static Number wrappingAdd(Object, Object)", WrappingAdd),
    KILN_MEMBER("static Number wrappingAddSlowly(Object, Object)", WrappingAddSlowly),
    KILN_MEMBER("static Number wrappingSubtract(Object, Object)", WrappingSubtract),
    KILN_MEMBER("static Number wrappingSubtractSlowly(Object, Object)", WrappingSubtractSlowly),
    KILN_MEMBER("static Number wrappingMultiply(Object, Object)", WrappingMultiply),
    KILN_MEMBER("static Number wrappingMultiplySlowly(Object, Object)", WrappingMultiplySlowly),
    KILN_MEMBER("static Number divide(Object, Object)", Divide),
    KILN_MEMBER("static Number divideSlowly(Object, Object)", DivideSlowly),
    KILN_MEMBER("static Number quotient(Object, Object)", Quotient),
    KILN_MEMBER("static Number quotientSlowly(Object, Object)", QuotientSlowly),
    KILN_MEMBER("static Number remainder(Object, Object)", Remainder),
    KILN_MEMBER("static Number remainderSlowly(Object, Object)", RemainderSlowly),
    KILN_MEMBER("static Number modulo(Object, Object)", Modulo),
    KILN_MEMBER("static Number moduloSlowly(Object, Object)", ModuloSlowly),
    KILN_MEMBER("static Number promotingAdd(Object, Object)", PromotingAdd),
    KILN_MEMBER("static Number promotingSubtract(Object, Object)", PromotingSubtract),
    KILN_MEMBER("static Number promotingMultiply(Object, Object)", PromotingMultiply),
    KILN_MEMBER("static Number negate(Object)", Negate),
    KILN_MEMBER("static Number wrappingNegate(Object)", WrappingNegate),
    KILN_MEMBER("static Number promotingNegate(Object)", PromotingNegate),
    KILN_MEMBER("static Number abs(Object)", Abs),
    KILN_MEMBER("static Object min(Object, Object)", Min),
    KILN_MEMBER("static Object max(Object, Object)", Max),

    KILN_MEMBER("static boolean lessLong(long, long)", LessLong),
    KILN_MEMBER("static boolean lessDouble(double, double)", LessDouble),
    KILN_MEMBER("static boolean less(Object, Object)", Less),
    KILN_MEMBER("static boolean lessSlowly(Object, Object)", LessSlowly),
    KILN_MEMBER("static boolean lessOrEqualLong(long, long)", LessOrEqualLong),
    KILN_MEMBER("static boolean lessOrEqualDouble(double, double)", LessOrEqualDouble),
    KILN_MEMBER("static boolean lessOrEqual(Object, Object)", LessOrEqual),
    KILN_MEMBER("static boolean lessOrEqualSlowly(Object, Object)", LessOrEqualSlowly),
    KILN_MEMBER("static boolean greaterLong(long, long)", GreaterLong),
    KILN_MEMBER("static boolean greaterDouble(double, double)", GreaterDouble),
    KILN_MEMBER("static boolean greater(Object, Object)", Greater),
    KILN_MEMBER("static boolean greaterSlowly(Object, Object)", GreaterSlowly),
    KILN_MEMBER("static boolean greaterOrEqualLong(long, long)", GreaterOrEqualLong),
    KILN_MEMBER("static boolean greaterOrEqualDouble(double, double)", GreaterOrEqualDouble),
    KILN_MEMBER("static boolean greaterOrEqual(Object, Object)", GreaterOrEqual),
    KILN_MEMBER("static boolean greaterOrEqualSlowly(Object, Object)", GreaterOrEqualSlowly),
    KILN_MEMBER("static boolean numberEquivLong(long, long)", NumberEquivLong),
    KILN_MEMBER("static boolean numberEquivDouble(double, double)", NumberEquivDouble),
    KILN_MEMBER("static boolean numberEquiv(Object, Object)", NumberEquiv),
    KILN_MEMBER("static boolean numberEquivSlowly(Object, Object)", NumberEquivSlowly),

    KILN_MEMBER("static long toLong(Object)", ToLong),
    KILN_MEMBER("static int toInt(Object)", ToInt),
    KILN_MEMBER("static short toShort(Object)", ToShort),
    KILN_MEMBER("static byte toByte(Object)", ToByte),
    KILN_MEMBER("static double toDouble(Object)", ToDouble),
    KILN_MEMBER("static float toFloat(Object)", ToFloat),
    KILN_MEMBER("static char toChar(Object)", ToChar),
    KILN_MEMBER("static short doubleToShort(double)", DoubleToShort),
    KILN_MEMBER("static byte doubleToByte(double)", DoubleToByte),
    KILN_MEMBER("static char doubleToChar(double)", DoubleToChar),
    KILN_MEMBER("static boolean toBoolean(Object)", ToBoolean),
    KILN_MEMBER("static long toLongSlowly(Object)", ToLongSlowly),
    KILN_MEMBER("static int toIntSlowly(Object)", ToIntSlowly),
    KILN_MEMBER("static double toDoubleSlowly(Object)", ToDoubleSlowly),
    KILN_MEMBER("static long bitOperand(Object)", BitOperand),
    KILN_MEMBER("static long bitOperandSlowly(Object)", BitOperandSlowly),
    KILN_MEMBER("static int longToInt(long)", LongToInt),
    KILN_MEMBER("static long longToLong(long)", LongToLong),
    KILN_MEMBER("static double longToDouble(long)", LongToDouble),
    KILN_MEMBER("static double doubleToDouble(double)", DoubleToDouble),
    KILN_MEMBER("static long doubleToLong(double)", DoubleToLong),
    KILN_MEMBER("static int doubleToInt(double)", DoubleToInt),
    KILN_MEMBER("static int charToInt(char)", CharToInt),
    KILN_MEMBER("static long uncheckedToLong(Object)", UncheckedToLong),
    KILN_MEMBER("static int uncheckedToInt(Object)", UncheckedToInt),
    KILN_MEMBER("static short uncheckedToShort(Object)", UncheckedToShort),
    KILN_MEMBER("static byte uncheckedToByte(Object)", UncheckedToByte),
    KILN_MEMBER("static float uncheckedToFloat(Object)", UncheckedToFloat),
    KILN_MEMBER("static char uncheckedToChar(Object)", UncheckedToChar),
    KILN_MEMBER("static int uncheckedLongToInt(long)", UncheckedLongToInt),
    KILN_MEMBER("static byte uncheckedLongToByte(long)", UncheckedLongToByte),
    KILN_MEMBER("static long saturateToLong(double)", SaturateToLong),
    KILN_MEMBER("static int saturateToInt(double)", SaturateToInt),

    KILN_MEMBER("static boolean not(boolean)", Not),
    KILN_MEMBER("static boolean isNil(Object)", IsNil),
    KILN_MEMBER("static boolean isNumber(Object)", IsNumber),
    KILN_MEMBER("static boolean isInteger(Object)", IsInteger),
    KILN_MEMBER("static boolean isFixedInteger(Object)", IsFixedInteger),
    KILN_MEMBER("static boolean isEvenLong(long)", IsEvenLong),
    KILN_MEMBER("static boolean isEven(Object)", IsEven),
    KILN_MEMBER("static boolean numbersEqual(Object, Object)", NumbersEqual),
    KILN_MEMBER("static int compareNumbers(Object, Object)", CompareNumbers),
    KILN_MEMBER("static int hashNumber(Object)", HashNumber),

    KILN_MEMBER("static Number toNumber(Object)", ToNumber),
    KILN_MEMBER("static BigInt toBigInt(Object)", ToBigInt),
    KILN_MEMBER("static BigInteger toBigInteger(Object)", ToBigInteger),
    KILN_MEMBER("static BigDecimal toBigDecimal(Object)", ToBigDecimal),
    KILN_MEMBER("static Number rationalize(Object)", Rationalize),
    KILN_MEMBER("static Long parseLongOrNil(Object)", ParseLongOrNil),
    KILN_MEMBER("static Double parseDoubleOrNil(Object)", ParseDoubleOrNil),
};

// What libraries call on clojure.lang.Numbers itself.
constexpr Member kClojureMembers[] = {
    KILN_MEMBER("static Number add(Object, Object)", Add),
    KILN_MEMBER("static Number addP(Object, Object)", PromotingAdd),
    KILN_MEMBER("static Number minus(Object, Object)", Subtract),
    KILN_MEMBER("static Number minusP(Object, Object)", PromotingSubtract),
    KILN_MEMBER("static Number multiply(Object, Object)", Multiply),
    KILN_MEMBER("static Number multiplyP(Object, Object)", PromotingMultiply),
    KILN_MEMBER("static Number divide(Object, Object)", Divide),
    KILN_MEMBER("static Number quotient(Object, Object)", Quotient),
    KILN_MEMBER("static Number remainder(Object, Object)", Remainder),
    KILN_MEMBER("static Number minus(Object)", Negate),
    KILN_MEMBER("static Number inc(Object)", NumbersInc),
    KILN_MEMBER("static Number dec(Object)", NumbersDec),
    KILN_MEMBER("static Number abs(Object)", Abs),
    KILN_MEMBER("static Object min(Object, Object)", Min),
    KILN_MEMBER("static Object max(Object, Object)", Max),
    KILN_MEMBER("static boolean lt(Object, Object)", Less),
    KILN_MEMBER("static boolean lte(Object, Object)", LessOrEqual),
    KILN_MEMBER("static boolean gt(Object, Object)", Greater),
    KILN_MEMBER("static boolean gte(Object, Object)", GreaterOrEqual),
    KILN_MEMBER("static boolean equiv(Object, Object)", NumberEquiv),
    KILN_MEMBER("static boolean isZero(Object)", NumbersIsZero),
    KILN_MEMBER("static boolean isPos(Object)", NumbersIsPos),
    KILN_MEMBER("static boolean isNeg(Object)", NumbersIsNeg),
    KILN_MEMBER("static boolean equal(Number, Number)", NumbersEqual),
    KILN_MEMBER("static int compare(Number, Number)", CompareNumbers),
    KILN_MEMBER("static Number num(Object)", ToNumber),
    KILN_MEMBER("static Number rationalize(Number)", Rationalize),
    KILN_MEMBER("static Number reduceBigInt(BigInt)", NumbersReduceBigInt),
    KILN_MEMBER("static Number incP(Object)", NumbersPromotingInc),
    KILN_MEMBER("static Number decP(Object)", NumbersPromotingDec),
    KILN_MEMBER("static long and(long, long)", BitAnd),
    KILN_MEMBER("static long or(long, long)", BitOr),
    KILN_MEMBER("static long xor(long, long)", BitXor),
    KILN_MEMBER("static long andNot(long, long)", BitAndNot),
    KILN_MEMBER("static long shiftLeft(long, long)", ShiftLeft),
    KILN_MEMBER("static long shiftRight(long, long)", ShiftRight),
    KILN_MEMBER("static long unsignedShiftRight(long, long)", UnsignedShiftRight),
    KILN_MEMBER("static long not(long)", BitNot),
    KILN_MEMBER("static long unchecked_add(long, long)", WrappingAddLong),
    KILN_MEMBER("static Number unchecked_add(Object, Object)", Add),
    KILN_MEMBER("static long unchecked_minus(long, long)", WrappingSubtractLong),
    KILN_MEMBER("static Number unchecked_minus(Object, Object)", Subtract),
    KILN_MEMBER("static long unchecked_multiply(long, long)", WrappingMultiplyLong),
    KILN_MEMBER("static Number unchecked_multiply(Object, Object)", Multiply),
    KILN_MEMBER("static long unchecked_inc(long)", NumbersWrappingInc),
    KILN_MEMBER("static Number unchecked_inc(Object)", NumbersInc),
    KILN_MEMBER("static long unchecked_dec(long)", NumbersWrappingDec),
    KILN_MEMBER("static Number unchecked_dec(Object)", NumbersDec),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kNumberPrimitivesType, kMembers),
                                  KILN_CLASS(kClojureNumbersType, kClojureMembers)};

}  // namespace

KILN_MODULE(Numbers, kClasses);

}  // namespace kiln
