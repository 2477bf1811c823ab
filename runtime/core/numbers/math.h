// The members of Math and of the boxed classes that are too small to be worth a call.
#pragma once

#include "runtime/core/numbers/casts.h"

namespace kiln {

KILN_INLINE double MathPi() { return 3.141592653589793; }
KILN_INLINE double MathE() { return 2.718281828459045; }
KILN_INLINE double MathSqrt(double a) { return __builtin_sqrt(a); }
KILN_INLINE double MathFloor(double a) { return __builtin_floor(a); }
KILN_INLINE double MathCeil(double a) { return __builtin_ceil(a); }
KILN_INLINE double MathSin(double a) { return __builtin_sin(a); }
KILN_INLINE double MathCos(double a) { return __builtin_cos(a); }
KILN_INLINE double MathExp(double a) { return __builtin_exp(a); }
KILN_INLINE double MathLog(double a) { return __builtin_log(a); }

// Java's casts, which saturate and take NaN to zero.
KILN_INLINE int64_t SaturateToLong(double a) {
  if (KILN_LIKELY(__builtin_fabs(a) < 0x1p63)) return static_cast<int64_t>(a);
  if (__builtin_isnan(a)) return 0;
  return a > 0 ? INT64_MAX : INT64_MIN;
}
KILN_INLINE int64_t SaturateToInt(double a) {
  if (KILN_LIKELY(__builtin_fabs(a) < 0x1p31)) return static_cast<int64_t>(a);
  if (__builtin_isnan(a)) return 0;
  return a > 0 ? INT32_MAX : INT32_MIN;
}

// Halves round up. Adding 0.5 first would itself round; the subtraction here is exact.
KILN_INLINE int64_t MathRound(double a) {
  const int64_t whole = SaturateToLong(a);
  if (KILN_UNLIKELY(!(__builtin_fabs(a) < 0x1p52))) return whole;
  const double fraction = a - static_cast<double>(whole);
  return whole + (fraction >= 0.5 ? 1 : 0) - (fraction < -0.5 ? 1 : 0);
}

// C gives 1 for a power of 1 and for -1 to an infinite power, where Java gives NaN.
KILN_INLINE double MathPow(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (KILN_UNLIKELY(!__builtin_isfinite(exponent)) && __builtin_fabs(base) == 1) {
    return __builtin_nan("");
  }
  return __builtin_pow(base, exponent);
}

KILN_INLINE int64_t LongMaxValue() { return INT64_MAX; }
KILN_INLINE int64_t LongMinValue() { return INT64_MIN; }
KILN_INLINE int64_t IntegerMaxValue() { return INT32_MAX; }
KILN_INLINE int64_t IntegerMinValue() { return INT32_MIN; }
KILN_INLINE int64_t LongBitCount(int64_t a) { return __builtin_popcountll(a); }
KILN_INLINE double DoubleMaxValue() { return __DBL_MAX__; }
KILN_INLINE double DoublePositiveInfinity() { return __builtin_inf(); }
KILN_INLINE double DoubleNegativeInfinity() { return -__builtin_inf(); }
KILN_INLINE bool DoubleIsNaN(double a) { return __builtin_isnan(a); }
KILN_INLINE bool DoubleIsInfinite(double a) { return __builtin_isinf(a) != 0; }

// `even?` takes only integers.
KILN_INLINE bool IsEvenLong(int64_t number) { return (number & 1) == 0; }
bool IsEvenSlowly(Value number);
KILN_INLINE bool IsEven(Value number) {
  return KILN_LIKELY(number.IsFixnum()) ? (number.bits & 1) == 0 : IsEvenSlowly(number);
}

}  // namespace kiln
