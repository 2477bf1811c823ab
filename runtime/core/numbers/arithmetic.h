// Arithmetic as compiled code calls it.
//
// An operation X has up to three forms, and the transpiler finds them by these names: XLong and
// XDouble on primitives, and X on boxed numbers of any kind. X handles two narrow Longs or two
// Doubles in line and leaves the rest to XSlowly, which is complete by itself.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

[[noreturn, gnu::cold]] void ThrowLongOverflow();
[[noreturn, gnu::cold]] void ThrowDivideByZero();

KILN_INLINE int64_t AddLong(int64_t a, int64_t b) {
  int64_t sum;
  if (KILN_UNLIKELY(__builtin_add_overflow(a, b, &sum))) ThrowLongOverflow();
  return sum;
}
KILN_INLINE int64_t SubtractLong(int64_t a, int64_t b) {
  int64_t difference;
  if (KILN_UNLIKELY(__builtin_sub_overflow(a, b, &difference))) ThrowLongOverflow();
  return difference;
}
KILN_INLINE int64_t MultiplyLong(int64_t a, int64_t b) {
  // With a constant factor the check can run beside the product, which may then be a shift.
  if (__builtin_constant_p(b) && b > 0) {
    if (KILN_UNLIKELY(a > INT64_MAX / b || a < INT64_MIN / b)) ThrowLongOverflow();
    return a * b;
  }
  int64_t product;
  if (KILN_UNLIKELY(__builtin_mul_overflow(a, b, &product))) ThrowLongOverflow();
  return product;
}
KILN_INLINE int64_t NegateLong(int64_t a) { return SubtractLong(0, a); }

KILN_INLINE int64_t WrappingAddLong(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
}
KILN_INLINE int64_t WrappingSubtractLong(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) - static_cast<uint64_t>(b));
}
KILN_INLINE int64_t WrappingMultiplyLong(int64_t a, int64_t b) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}
KILN_INLINE int64_t WrappingNegateLong(int64_t a) { return WrappingSubtractLong(0, a); }

// Dividing the smallest long by -1 wraps on the JVM and traps in C++.
KILN_INLINE int64_t QuotientLong(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowDivideByZero();
  return b == -1 ? WrappingNegateLong(a) : a / b;
}
KILN_INLINE int64_t RemainderLong(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowDivideByZero();
  return b == -1 ? 0 : a % b;
}
KILN_INLINE int64_t ModuloLong(int64_t a, int64_t b) {
  const int64_t remainder = RemainderLong(a, b);
  return remainder != 0 && (remainder ^ b) < 0 ? remainder + b : remainder;
}
KILN_INLINE int64_t AbsLong(int64_t a) { return a < 0 ? WrappingNegateLong(a) : a; }
KILN_INLINE int64_t MinLong(int64_t a, int64_t b) { return a < b ? a : b; }
KILN_INLINE int64_t MaxLong(int64_t a, int64_t b) { return a > b ? a : b; }

KILN_INLINE int64_t BitAnd(int64_t a, int64_t b) { return a & b; }
KILN_INLINE int64_t BitOr(int64_t a, int64_t b) { return a | b; }
KILN_INLINE int64_t BitXor(int64_t a, int64_t b) { return a ^ b; }
KILN_INLINE int64_t BitAndNot(int64_t a, int64_t b) { return a & ~b; }
KILN_INLINE int64_t BitNot(int64_t a) { return ~a; }
KILN_INLINE int64_t ShiftLeft(int64_t a, int64_t count) { return a << (count & 63); }
KILN_INLINE int64_t ShiftRight(int64_t a, int64_t count) { return a >> (count & 63); }
KILN_INLINE int64_t UnsignedShiftRight(int64_t a, int64_t count) {
  return static_cast<int64_t>(static_cast<uint64_t>(a) >> (count & 63));
}

KILN_INLINE double AddDouble(double a, double b) { return a + b; }
KILN_INLINE double SubtractDouble(double a, double b) { return a - b; }
KILN_INLINE double MultiplyDouble(double a, double b) { return a * b; }
KILN_INLINE double DivideDouble(double a, double b) { return a / b; }
// What Divide does when either number is a Double: unlike the primitive form, it refuses zero.
KILN_INLINE double CheckedDivideDouble(double a, double b) {
  if (KILN_UNLIKELY(b == 0) && !__builtin_isnan(a)) ThrowDivideByZero();
  return a / b;
}
KILN_INLINE double NegateDouble(double a) { return -a; }
KILN_INLINE double AbsDouble(double a) { return __builtin_fabs(a); }
double QuotientDouble(double a, double b);
double RemainderDouble(double a, double b);
// Math.min and Math.max: NaN wins, and -0.0 is below 0.0.
KILN_INLINE double MinDouble(double a, double b) {
  if (a == b) return __builtin_signbit(a) ? a : b;
  return a < b || __builtin_isnan(a) ? a : b;
}
KILN_INLINE double MaxDouble(double a, double b) {
  if (a == b) return __builtin_signbit(a) ? b : a;
  return a > b || __builtin_isnan(a) ? a : b;
}

// The sum or difference of two narrow Longs cannot overflow, so the check folds away.
#define KILN_BOXED_OPERATION(Name, op)                                                        \
  Value Name##Slowly(Value a, Value b);                                                       \
  inline Value Name(Value a, Value b) {                                                       \
    if (a.IsFixnum() && b.IsFixnum()) return BoxLong(Name##Long(a.AsFixnum(), b.AsFixnum())); \
    if (a.IsDouble() && b.IsDouble()) return BoxDouble(a.AsDouble() op b.AsDouble());         \
    return Name##Slowly(a, b);                                                                \
  }
KILN_BOXED_OPERATION(Add, +)
KILN_BOXED_OPERATION(Subtract, -)
KILN_BOXED_OPERATION(Multiply, *)
// The unchecked operations wrap on boxed longs too.
KILN_BOXED_OPERATION(WrappingAdd, +)
KILN_BOXED_OPERATION(WrappingSubtract, -)
KILN_BOXED_OPERATION(WrappingMultiply, *)
#undef KILN_BOXED_OPERATION

#define KILN_BOXED_DIVISION(Name)                                                             \
  Value Name##Slowly(Value a, Value b);                                                       \
  inline Value Name(Value a, Value b) {                                                       \
    if (a.IsFixnum() && b.IsFixnum()) return BoxLong(Name##Long(a.AsFixnum(), b.AsFixnum())); \
    return Name##Slowly(a, b);                                                                \
  }
KILN_BOXED_DIVISION(Quotient)
KILN_BOXED_DIVISION(Remainder)
KILN_BOXED_DIVISION(Modulo)
#undef KILN_BOXED_DIVISION

Value DivideSlowly(Value a, Value b);
inline Value Divide(Value a, Value b) {
  if (a.IsDouble() && b.IsDouble()) {
    return BoxDouble(CheckedDivideDouble(a.AsDouble(), b.AsDouble()));
  }
  return DivideSlowly(a, b);
}

Value Negate(Value a);
Value WrappingNegate(Value a);
Value Abs(Value a);
Value Min(Value a, Value b);
Value Max(Value a, Value b);
// +', -' and *'.
Value PromotingAdd(Value a, Value b);
Value PromotingSubtract(Value a, Value b);
Value PromotingMultiply(Value a, Value b);
Value PromotingNegate(Value a);

#define KILN_COMPARISON(Name, op)                                          \
  KILN_INLINE bool Name##Long(int64_t a, int64_t b) { return a op b; }     \
  KILN_INLINE bool Name##Double(double a, double b) { return a op b; }     \
  bool Name##Slowly(Value a, Value b);                                     \
  inline bool Name(Value a, Value b) {                                     \
    if (a.IsFixnum() && b.IsFixnum()) return a.bits op b.bits;             \
    if (a.IsDouble() && b.IsDouble()) return a.AsDouble() op b.AsDouble(); \
    return Name##Slowly(a, b);                                             \
  }
KILN_COMPARISON(Less, <)
KILN_COMPARISON(LessOrEqual, <=)
KILN_COMPARISON(Greater, >)
KILN_COMPARISON(GreaterOrEqual, >=)
KILN_COMPARISON(NumberEquiv, ==)  // Clojure's `==`
#undef KILN_COMPARISON

}  // namespace kiln
