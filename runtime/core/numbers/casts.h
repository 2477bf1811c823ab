// Conversions to primitives. Every JVM integer type is an int64_t here, and float is a double that
// holds a float's value. The checked forms throw when the value is out of range, as `long` and
// `int` do; the unchecked forms are Java's casts.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

bool IsNumber(Value value);

int64_t ToLongSlowly(Value value);
double ToDoubleSlowly(Value value);
int64_t BitOperandSlowly(Value value);
[[noreturn, gnu::cold]] void ThrowIntOverflow();

// `long`: takes any number or a character.
KILN_INLINE int64_t ToLong(Value value) {
  return KILN_LIKELY(value.IsFixnum()) ? value.AsFixnum() : ToLongSlowly(value);
}
// `double`: takes any number.
KILN_INLINE double ToDouble(Value value) {
  return KILN_LIKELY(value.IsDouble()) ? value.AsDouble() : ToDoubleSlowly(value);
}
// Any other value, read as if it were a Double, is a NaN. So one test can check many values, and
// whatever has been computed from them.
KILN_INLINE double DoubleOrNan(Value value) { return value.AsDouble(); }
KILN_INLINE bool IsNotNan(double number) { return !__builtin_isnan(number); }
// An operand of a bit operation: a Long, Integer, Short or Byte.
KILN_INLINE int64_t BitOperand(Value value) {
  return KILN_LIKELY(value.IsFixnum()) ? value.AsFixnum() : BitOperandSlowly(value);
}
KILN_INLINE int64_t LongToInt(int64_t number) {
  if (KILN_UNLIKELY(number != static_cast<int32_t>(number))) ThrowIntOverflow();
  return number;
}
int64_t ToIntSlowly(Value value);
KILN_INLINE int64_t ToInt(Value value) {
  if (value.IsFixnum()) return LongToInt(value.AsFixnum());
  const bool is_int = value.IsChar() || value.IsSmall(SmallKind::kInteger);
  return KILN_LIKELY(is_int) ? value.AsSmallInteger() : ToIntSlowly(value);
}
int64_t ToShort(Value value);
int64_t ToByte(Value value);
double ToFloat(Value value);
char16_t ToCharSlowly(Value value);
KILN_INLINE char16_t ToChar(Value value) {
  // A Character, or an Integer or a Long that is in range, differs from these only in its unit.
  const uint64_t rest = value.bits & ~uint64_t{0xFFFF};
  const bool fits = rest == BoxChar(0).bits || rest == BoxInt(0).bits || rest == Fixnum(0).bits;
  return KILN_LIKELY(fits) ? value.AsChar() : ToCharSlowly(value);
}
// `boolean`, `not` and `nil?`.
KILN_INLINE bool ToBoolean(Value value) { return value.IsTruthy(); }
KILN_INLINE bool Not(bool truth) { return !truth; }
KILN_INLINE bool IsNil(Value value) { return value.IsNil(); }

// LongToLong and DoubleToDouble change only the static type, as in `(long (count x))`.
KILN_INLINE int64_t LongToLong(int64_t number) { return number; }
KILN_INLINE double DoubleToDouble(double number) { return number; }
KILN_INLINE double LongToDouble(int64_t number) { return static_cast<double>(number); }
KILN_INLINE int64_t CharToInt(char16_t unit) { return unit; }
int64_t DoubleToLongSlowly(double number);
KILN_INLINE int64_t DoubleToLong(double number) {
  return KILN_LIKELY(__builtin_fabs(number) < 0x1p63) ? static_cast<int64_t>(number)
                                                      : DoubleToLongSlowly(number);
}
// `int` of a primitive double, which fails with another exception than ToInt does.
int64_t DoubleToIntSlowly(double number);
KILN_INLINE int64_t DoubleToInt(double number) {
  return KILN_LIKELY(__builtin_fabs(number) <= INT32_MAX) ? static_cast<int64_t>(number)
                                                          : DoubleToIntSlowly(number);
}

int64_t UncheckedToLong(Value value);
int64_t UncheckedToInt(Value value);
int64_t UncheckedToShort(Value value);
int64_t UncheckedToByte(Value value);
double UncheckedToFloat(Value value);
char16_t UncheckedToChar(Value value);
KILN_INLINE int64_t UncheckedLongToInt(int64_t number) { return static_cast<int32_t>(number); }
KILN_INLINE int64_t UncheckedLongToByte(int64_t number) { return static_cast<int8_t>(number); }

}  // namespace kiln
