// java.lang.Math and StrictMath, which have the same members.
#include "runtime/core/numbers/math.h"

#include <cmath>

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/java/lang/small_members.h"
#include "runtime/java/lang/strict_math/strict_math.h"
#include "runtime/java/util/random.h"

namespace kiln {

double MathTan(double a) { return std::tan(a); }
double MathTanh(double a) { return std::tanh(a); }
double MathLog10(double a) { return std::log10(a); }
double MathRint(double a) { return std::rint(a); }

// The C library's cube root of a double misses some exact results, such as that of 27.
double MathCbrt(double a) { return static_cast<double>(std::cbrt(static_cast<long double>(a))); }
double MathRemainder(double a, double b) { return std::remainder(a, b); }
double MathFma(double a, double b, double c) { return std::fma(a, b, c); }
double MathFmaFloat(double a, double b, double c) { return fmaf(a, b, c); }
double MathTau() { return 2 * MathPi(); }
double MathToRadians(double degrees) { return degrees * 0.017453292519943295; }
double MathToDegrees(double radians) { return radians * 57.29577951308232; }
double MathSignum(double a) { return a == 0 || std::isnan(a) ? a : std::copysign(1.0, a); }

// The processor's own NaN may have its sign bit set, which that of a literal never has.
double MathCopySign(double magnitude, double sign) {
  return std::copysign(magnitude, CanonicalDouble(sign));
}

int64_t MathRoundFloat(double a) { return SaturateToInt(static_cast<double>(MathRound(a))); }
double MathScalb(double a, int64_t exponent) { return std::ldexp(a, exponent); }
double MathScalbFloat(double a, int64_t exponent) { return ldexpf(a, exponent); }
double MathNextAfter(double start, double toward) { return std::nextafter(start, toward); }
double MathNextAfterFloat(double start, double toward) { return nexttowardf(start, toward); }
double MathNextUp(double a) { return MathNextAfter(a, INFINITY); }
double MathNextUpFloat(double a) { return MathNextAfterFloat(a, INFINITY); }
double MathNextDown(double a) { return MathNextAfter(a, -INFINITY); }
double MathNextDownFloat(double a) { return MathNextAfterFloat(a, -INFINITY); }

int64_t MathExponent(double a) { return (__builtin_bit_cast(int64_t, a) >> 52 & 0x7FF) - 1023; }
int64_t MathExponentFloat(double a) {
  return (__builtin_bit_cast(int32_t, static_cast<float>(a)) >> 23 & 0xFF) - 127;
}

double MathUlp(double a) {
  return std::isfinite(a) ? std::ldexp(1.0, MaxLong(MathExponent(a), -1022) - 52) : std::abs(a);
}
double MathUlpFloat(double a) {
  return std::isfinite(a) ? std::ldexp(1.0, MaxLong(MathExponentFloat(a), -126) - 23) : std::abs(a);
}

int64_t MathFloorDiv(int64_t a, int64_t b) {
  return QuotientLong(a, b) - (RemainderLong(a, b) != 0 && (a ^ b) < 0 ? 1 : 0);
}
int64_t MathCeilDiv(int64_t a, int64_t b) {
  return QuotientLong(a, b) + (RemainderLong(a, b) != 0 && (a ^ b) >= 0 ? 1 : 0);
}
int64_t MathCeilMod(int64_t a, int64_t b) {
  return WrappingSubtractLong(a, WrappingMultiplyLong(MathCeilDiv(a, b), b));
}
int64_t MathIncrementExact(int64_t a) { return AddLong(a, 1); }
int64_t MathDecrementExact(int64_t a) { return AddLong(a, -1); }
int64_t MathAbsExact(int64_t a) { return a < 0 ? NegateLong(a) : a; }
int64_t MathMultiplyHigh(int64_t a, int64_t b) { return __int128_t{a} * b >> 64; }

int64_t MathUnsignedMultiplyHigh(int64_t a, int64_t b) {
  return static_cast<int64_t>(__uint128_t{static_cast<uint64_t>(a)} * static_cast<uint64_t>(b) >>
                              64);
}
// Only a division by -1 can overflow.
int64_t MathFloorDivExact(int64_t a, int64_t b) {
  return b == -1 ? NegateLong(a) : MathFloorDiv(a, b);
}
int64_t MathCeilDivExact(int64_t a, int64_t b) {
  return b == -1 ? NegateLong(a) : MathCeilDiv(a, b);
}
int64_t MathDivideExact(int64_t a, int64_t b) {
  return (a < 0) == (b < 0) ? MathFloorDivExact(a, b) : MathCeilDivExact(a, b);
}
int64_t MathPowExact(int64_t base, int64_t exponent) {
  if (exponent < 0) ThrowNew(kArithmeticExceptionType, "negative exponent");
  if (exponent <= 1) return exponent == 0 ? 1 : base;
  return MultiplyLong(MathPowExact(MultiplyLong(base, base), exponent / 2),
                      exponent % 2 == 0 ? 1 : base);
}

int64_t MathFloorDivInt(int64_t a, int64_t b) { return UncheckedLongToInt(MathFloorDiv(a, b)); }
int64_t MathCeilDivInt(int64_t a, int64_t b) { return UncheckedLongToInt(MathCeilDiv(a, b)); }
int64_t MathAbsExactInt(int64_t a) { return LongToInt(AbsLong(a)); }
int64_t MathAddExactInt(int64_t a, int64_t b) { return LongToInt(a + b); }
int64_t MathSubtractExactInt(int64_t a, int64_t b) { return LongToInt(a - b); }
int64_t MathMultiplyExactInt(int64_t a, int64_t b) { return LongToInt(a * b); }
int64_t MathDivideExactInt(int64_t a, int64_t b) { return LongToInt(MathDivideExact(a, b)); }
int64_t MathFloorDivExactInt(int64_t a, int64_t b) { return LongToInt(MathFloorDivExact(a, b)); }
int64_t MathCeilDivExactInt(int64_t a, int64_t b) { return LongToInt(MathCeilDivExact(a, b)); }
int64_t MathPowExactInt(int64_t a, int64_t b) { return LongToInt(MathPowExact(a, b)); }
int64_t MathNegateExactInt(int64_t a) { return LongToInt(-a); }
int64_t MathIncrementExactInt(int64_t a) { return LongToInt(a + 1); }
int64_t MathDecrementExactInt(int64_t a) { return LongToInt(a - 1); }

int64_t MathClampLong(int64_t a, int64_t least, int64_t greatest) {
  if (least > greatest) ThrowNew(kIllegalArgumentExceptionType, "%ld > %ld", least, greatest);
  return MinLong(greatest, MaxLong(a, least));
}

double MathClampDouble(double a, double least, double greatest) {
  if (!(least <= greatest)) {
    ThrowNew(kIllegalArgumentExceptionType, "%s > %s", DoubleText(least).c_str(),
             DoubleText(greatest).c_str());
  }
  return MinDouble(greatest, MaxDouble(a, least));
}

extern const Type kMathType, kStrictMathType;
constinit const Type kMathType{.name = "java.lang.Math"};
constinit const Type kStrictMathType{.name = "java.lang.StrictMath"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static double PI", MathPi, kPure),
    KILN_MEMBER("static double E", MathE, kPure),
    KILN_MEMBER("static double TAU", MathTau, kPure),
    KILN_MEMBER("static double random()", MathRandom, kInert),

    KILN_MEMBER("static long abs(long)", AbsLong, kPure),
    KILN_MEMBER("static int abs(int)", MathAbsInt, kPure),
    KILN_MEMBER("static double abs(double)", AbsDouble, kPure),
    KILN_MEMBER("static float abs(float)", AbsDouble, kPure),
    KILN_MEMBER("static long min(long, long)", MinLong, kPure),
    KILN_MEMBER("static int min(int, int)", MinLong, kPure),
    KILN_MEMBER("static double min(double, double)", MinDouble, kPure),
    KILN_MEMBER("static float min(float, float)", MinDouble, kPure),
    KILN_MEMBER("static long max(long, long)", MaxLong, kPure),
    KILN_MEMBER("static int max(int, int)", MaxLong, kPure),
    KILN_MEMBER("static double max(double, double)", MaxDouble, kPure),
    KILN_MEMBER("static float max(float, float)", MaxDouble, kPure),
    KILN_MEMBER("static long clamp(long, long, long)", MathClampLong, kPure),
    KILN_MEMBER("static int clamp(long, int, int)", MathClampLong, kPure),
    KILN_MEMBER("static double clamp(double, double, double)", MathClampDouble, kPure),
    KILN_MEMBER("static float clamp(float, float, float)", MathClampDouble, kPure),

    KILN_MEMBER("static long addExact(long, long)", AddLong, kPure),
    KILN_MEMBER("static int addExact(int, int)", MathAddExactInt, kPure),
    KILN_MEMBER("static long subtractExact(long, long)", SubtractLong, kPure),
    KILN_MEMBER("static int subtractExact(int, int)", MathSubtractExactInt, kPure),
    KILN_MEMBER("static long multiplyExact(long, int)", MultiplyLong, kPure),
    KILN_MEMBER("static long multiplyExact(long, long)", MultiplyLong, kPure),
    KILN_MEMBER("static int multiplyExact(int, int)", MathMultiplyExactInt, kPure),
    KILN_MEMBER("static long negateExact(long)", NegateLong, kPure),
    KILN_MEMBER("static int negateExact(int)", MathNegateExactInt, kPure),
    KILN_MEMBER("static long incrementExact(long)", MathIncrementExact, kPure),
    KILN_MEMBER("static int incrementExact(int)", MathIncrementExactInt, kPure),
    KILN_MEMBER("static long decrementExact(long)", MathDecrementExact, kPure),
    KILN_MEMBER("static int decrementExact(int)", MathDecrementExactInt, kPure),
    KILN_MEMBER("static long absExact(long)", MathAbsExact, kPure),
    KILN_MEMBER("static int absExact(int)", MathAbsExactInt, kPure),
    KILN_MEMBER("static long divideExact(long, long)", MathDivideExact, kPure),
    KILN_MEMBER("static long floorDivExact(long, long)", MathFloorDivExact, kPure),
    KILN_MEMBER("static long ceilDivExact(long, long)", MathCeilDivExact, kPure),
    KILN_MEMBER("static long powExact(long, int)", MathPowExact, kPure),
    KILN_MEMBER("static int divideExact(int, int)", MathDivideExactInt, kPure),
    KILN_MEMBER("static int floorDivExact(int, int)", MathFloorDivExactInt, kPure),
    KILN_MEMBER("static int ceilDivExact(int, int)", MathCeilDivExactInt, kPure),
    KILN_MEMBER("static int powExact(int, int)", MathPowExactInt, kPure),
    KILN_MEMBER("static long multiplyFull(int, int)", MultiplyLong, kPure),
    KILN_MEMBER("static long unsignedMultiplyHigh(long, long)", MathUnsignedMultiplyHigh, kPure),
    KILN_MEMBER("static int toIntExact(long)", LongToInt, kPure),
    KILN_MEMBER("static long multiplyHigh(long, long)", MathMultiplyHigh, kPure),
    KILN_MEMBER("static long floorDiv(long, long)", MathFloorDiv, kPure),
    KILN_MEMBER("static long floorDiv(long, int)", MathFloorDiv, kPure),
    KILN_MEMBER("static int floorDiv(int, int)", MathFloorDivInt, kPure),
    KILN_MEMBER("static long floorMod(long, long)", ModuloLong, kPure),
    KILN_MEMBER("static int floorMod(long, int)", ModuloLong, kPure),
    KILN_MEMBER("static int floorMod(int, int)", ModuloLong, kPure),
    KILN_MEMBER("static long ceilDiv(long, long)", MathCeilDiv, kPure),
    KILN_MEMBER("static long ceilDiv(long, int)", MathCeilDiv, kPure),
    KILN_MEMBER("static int ceilDiv(int, int)", MathCeilDivInt, kPure),
    KILN_MEMBER("static long ceilMod(long, long)", MathCeilMod, kPure),
    KILN_MEMBER("static int ceilMod(long, int)", MathCeilMod, kPure),
    KILN_MEMBER("static int ceilMod(int, int)", MathCeilMod, kPure),

    KILN_MEMBER("static long round(double)", MathRound, kPure),
    KILN_MEMBER("static int round(float)", MathRoundFloat, kPure),
    KILN_MEMBER("static double signum(double)", MathSignum, kPure),
    KILN_MEMBER("static float signum(float)", MathSignum, kPure),
    KILN_MEMBER("static double copySign(double, double)", MathCopySign, kPure),
    KILN_MEMBER("static float copySign(float, float)", MathCopySign, kPure),
    KILN_MEMBER("static double scalb(double, int)", MathScalb, kPure),
    KILN_MEMBER("static float scalb(float, int)", MathScalbFloat, kPure),
    KILN_MEMBER("static int getExponent(double)", MathExponent, kPure),
    KILN_MEMBER("static int getExponent(float)", MathExponentFloat, kPure),
    KILN_MEMBER("static double ulp(double)", MathUlp, kPure),
    KILN_MEMBER("static float ulp(float)", MathUlpFloat, kPure),
    KILN_MEMBER("static double nextAfter(double, double)", MathNextAfter, kPure),
    KILN_MEMBER("static float nextAfter(float, double)", MathNextAfterFloat, kPure),
    KILN_MEMBER("static double nextUp(double)", MathNextUp, kPure),
    KILN_MEMBER("static float nextUp(float)", MathNextUpFloat, kPure),
    KILN_MEMBER("static double nextDown(double)", MathNextDown, kPure),
    KILN_MEMBER("static float nextDown(float)", MathNextDownFloat, kPure),

    KILN_MEMBER("static double floor(double)", MathFloor, kPure),
    KILN_MEMBER("static double ceil(double)", MathCeil, kPure),
    KILN_MEMBER("static double sqrt(double)", MathSqrt, kPure),
    KILN_MEMBER("static double rint(double)", MathRint, kPure),
    KILN_MEMBER("static double asin(double)", StrictAsin, kPure),
    KILN_MEMBER("static double acos(double)", StrictAcos, kPure),
    KILN_MEMBER("static double atan(double)", StrictAtan, kPure),
    KILN_MEMBER("static double atan2(double, double)", StrictAtan2, kPure),
    KILN_MEMBER("static double sinh(double)", StrictSinh, kPure),
    KILN_MEMBER("static double cosh(double)", StrictCosh, kPure),
    KILN_MEMBER("static double expm1(double)", StrictExpm1, kPure),
    KILN_MEMBER("static double log1p(double)", StrictLog1p, kPure),
    KILN_MEMBER("static double hypot(double, double)", StrictHypot, kPure),
    KILN_MEMBER("static double IEEEremainder(double, double)", MathRemainder, kPure),
    KILN_MEMBER("static double fma(double, double, double)", MathFma, kPure),
    KILN_MEMBER("static float fma(float, float, float)", MathFmaFloat, kPure),
    KILN_MEMBER("static double toRadians(double)", MathToRadians, kPure),
    KILN_MEMBER("static double toDegrees(double)", MathToDegrees, kPure),
};

// For these the JVM's Math has code of its own on each processor, and Kiln's has the C library's.
// clang-format off
#define KILN_INEXACT_MEMBERS(Prefix) \
  KILN_MEMBER("static double cbrt(double)", Prefix##Cbrt, kPure), \
  KILN_MEMBER("static double pow(double, double)", Prefix##Pow, kPure), \
  KILN_MEMBER("static double exp(double)", Prefix##Exp, kPure), \
  KILN_MEMBER("static double log(double)", Prefix##Log, kPure), \
  KILN_MEMBER("static double log10(double)", Prefix##Log10, kPure), \
  KILN_MEMBER("static double sin(double)", Prefix##Sin, kPure), \
  KILN_MEMBER("static double cos(double)", Prefix##Cos, kPure), \
  KILN_MEMBER("static double tan(double)", Prefix##Tan, kPure), \
  KILN_MEMBER("static double tanh(double)", Prefix##Tanh, kPure)
// clang-format on
constexpr Member kQuickMembers[] = {KILN_INEXACT_MEMBERS(Math)};
constexpr Member kStrictMembers[] = {KILN_INEXACT_MEMBERS(Strict)};
#undef KILN_INEXACT_MEMBERS

constexpr HostClass kClasses[] = {
    KILN_CLASS(kMathType, kMembers), KILN_CLASS(kMathType, kQuickMembers),
    KILN_CLASS(kStrictMathType, kMembers), KILN_CLASS(kStrictMathType, kStrictMembers)};

}  // namespace

KILN_MODULE(Math, kClasses);

}  // namespace kiln
