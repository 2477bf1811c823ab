// java.lang.Double and Float.
#include <cfloat>

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/small_members.h"

namespace kiln {
namespace {

template <typename Real>
Real Parsed(std::optional<Real> number, Value string) {
  if (!number) ThrowNumberFormat(string);
  return *number;
}

}  // namespace

double DoubleNaN() { return __builtin_nan(""); }
bool DoubleIsFinite(double a) { return __builtin_isfinite(a); }
bool BoxIsNaN(Value self) { return DoubleIsNaN(ToDouble(self)); }
bool BoxIsInfinite(Value self) { return DoubleIsInfinite(ToDouble(self)); }

double FloatMaxValue() { return FLT_MAX; }
double FloatSum(double a, double b) { return static_cast<float>(a + b); }
Value DoubleToHexString(double a) { return NewString(DoubleHexText(a)); }

double FloatFromBits(int64_t bits) {
  return CanonicalDouble(__builtin_bit_cast(float, static_cast<int32_t>(bits)));
}

// `LIMIT` is the prefix of the type's macros in <cfloat>.
#define KILN_DEFINE(Class, type, LIMIT)                                                       \
  Value Class##PrimitiveType() { return ClassValue(kPrimitive##Class); }                      \
  int64_t Class##Size() { return 8 * sizeof(type); }                                          \
  int64_t Class##Bytes() { return sizeof(type); }                                             \
  int64_t Class##MaxExponent() { return LIMIT##_MAX_EXP - 1; }                                \
  int64_t Class##MinExponent() { return LIMIT##_MIN_EXP - 1; }                                \
  double Class##MinValue() { return LIMIT##_TRUE_MIN; }                                       \
  double Class##MinNormal() { return LIMIT##_MIN; }                                           \
  double Class##Parse(Value text) { return Parsed(Class##FromText(RealTextOf(text)), text); } \
  Value Class##ValueOf(double a) { return Box##Class(a); }                                    \
  Value Class##OfText(Value text) { return Box##Class(Class##Parse(text)); }                  \
  Value Class##ToString(double a) { return ToString(Box##Class(a)); }
KILN_DEFINE(Double, double, DBL)
KILN_DEFINE(Float, float, FLT)
#undef KILN_DEFINE

namespace {

#define KILN_REAL_MEMBERS(Class, type)                                                       \
  KILN_MEMBER("static Class TYPE", Class##PrimitiveType, kPure),                             \
      KILN_MEMBER("static int SIZE", Class##Size, kPure),                                    \
      KILN_MEMBER("static int BYTES", Class##Bytes, kPure),                                  \
      KILN_MEMBER("static int MAX_EXPONENT", Class##MaxExponent, kPure),                     \
      KILN_MEMBER("static int MIN_EXPONENT", Class##MinExponent, kPure),                     \
      KILN_MEMBER("static " type " MAX_VALUE", Class##MaxValue, kPure),                      \
      KILN_MEMBER("static " type " MIN_VALUE", Class##MinValue, kPure),                      \
      KILN_MEMBER("static " type " MIN_NORMAL", Class##MinNormal, kPure),                    \
      KILN_MEMBER("static " type " POSITIVE_INFINITY", DoublePositiveInfinity, kPure),       \
      KILN_MEMBER("static " type " NEGATIVE_INFINITY", DoubleNegativeInfinity, kPure),       \
      KILN_MEMBER("static " type " NaN", DoubleNaN, kPure),                                  \
      KILN_MEMBER("new(double)", Class##ValueOf), KILN_MEMBER("new(String)", Class##OfText), \
      KILN_MEMBER("static " #Class " valueOf(" type ")", Class##ValueOf, kPure),             \
      KILN_MEMBER("static " #Class " valueOf(String)", Class##OfText),                       \
      KILN_MEMBER("static " type " parse" #Class "(String)", Class##Parse),                  \
      KILN_MEMBER("static String toString(" type ")", Class##ToString, kPure),               \
      KILN_MEMBER("static int hashCode(" type ")", Class##HashCode, kPure),                  \
      KILN_MEMBER("static int compare(" type ", " type ")", DoubleCompare, kPure),           \
      KILN_MEMBER("static " type " min(" type ", " type ")", MinDouble, kPure),              \
      KILN_MEMBER("static " type " max(" type ", " type ")", MaxDouble, kPure),              \
      KILN_MEMBER("static boolean isNaN(" type ")", DoubleIsNaN, kPure),                     \
      KILN_MEMBER("static boolean isInfinite(" type ")", DoubleIsInfinite, kPure),           \
      KILN_MEMBER("static boolean isFinite(" type ")", DoubleIsFinite, kPure),               \
      KILN_MEMBER("boolean isNaN()", BoxIsNaN), KILN_MEMBER("boolean isInfinite()", BoxIsInfinite)

// A NaN keeps no payload here, so the raw bits are the usual ones.
constexpr Member kDoubleMembers[] = {
    KILN_REAL_MEMBERS(Double, "double"),
    KILN_MEMBER("static double sum(double, double)", AddDouble, kPure),
    KILN_MEMBER("static String toHexString(double)", DoubleToHexString, kPure),
    KILN_MEMBER("static long doubleToLongBits(double)", DoubleToBits, kPure),
    KILN_MEMBER("static long doubleToRawLongBits(double)", DoubleToBits, kPure),
    KILN_MEMBER("static double longBitsToDouble(long)", DoubleFromBits, kPure),
};

// The hash code of a float is its bits.
constexpr Member kFloatMembers[] = {
    KILN_REAL_MEMBERS(Float, "float"),
    KILN_MEMBER("new(float)", FloatValueOf),
    KILN_MEMBER("static float sum(float, float)", FloatSum, kPure),
    KILN_MEMBER("static int floatToIntBits(float)", FloatHashCode, kPure),
    KILN_MEMBER("static int floatToRawIntBits(float)", FloatHashCode, kPure),
    KILN_MEMBER("static float intBitsToFloat(int)", FloatFromBits, kPure),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDoubleType, kDoubleMembers),
                                  KILN_CLASS(kFloatType, kFloatMembers)};

}  // namespace

KILN_MODULE(Reals, kClasses);

}  // namespace kiln
