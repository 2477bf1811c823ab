// The instructions of the JVM that no function of Clojure's does exactly. Only the units that call
// one of these include this header.
//
// As everywhere, an integer of any width is an int64_t, and a float is a double that holds one.
#pragma once

#include "runtime/clojure/core/bytecode_references.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/user_type.h"

namespace kiln {

[[noreturn, gnu::cold]] void ThrowIntegerDivision();

// In 32 bits from the start, so that the C++ compiler keeps a chain of them so.
KILN_INLINE int64_t AddInt(int64_t a, int64_t b) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) + static_cast<uint32_t>(b));
}
KILN_INLINE int64_t SubtractInt(int64_t a, int64_t b) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) - static_cast<uint32_t>(b));
}
KILN_INLINE int64_t MultiplyInt(int64_t a, int64_t b) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) * static_cast<uint32_t>(b));
}
KILN_INLINE int64_t NegateInt(int64_t a) { return static_cast<int32_t>(-a); }

// Dividing the least integer by -1 wraps on the JVM and traps in C++.
KILN_INLINE int64_t DivideInt(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowIntegerDivision();
  return b == -1 ? NegateInt(a) : static_cast<int32_t>(a) / static_cast<int32_t>(b);
}
KILN_INLINE int64_t RemainderOfInt(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowIntegerDivision();
  return b == -1 ? 0 : static_cast<int32_t>(a) % static_cast<int32_t>(b);
}
KILN_INLINE int64_t QuotientOfLong(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowIntegerDivision();
  return b == -1 ? static_cast<int64_t>(-static_cast<uint64_t>(a)) : a / b;
}
KILN_INLINE int64_t RemainderOfLong(int64_t a, int64_t b) {
  if (KILN_UNLIKELY(b == 0)) ThrowIntegerDivision();
  return b == -1 ? 0 : a % b;
}
KILN_INLINE double RemainderOfDouble(double a, double b) { return __builtin_fmod(a, b); }

KILN_INLINE int64_t ShiftIntLeft(int64_t a, int64_t count) {
  return static_cast<int32_t>(a) << (count & 31);
}
KILN_INLINE int64_t ShiftIntRight(int64_t a, int64_t count) {
  return static_cast<int32_t>(a) >> (count & 31);
}
KILN_INLINE int64_t ShiftUnsignedIntRight(int64_t a, int64_t count) {
  return static_cast<int32_t>(static_cast<uint32_t>(a) >> (count & 31));
}

KILN_INLINE int64_t OrderOfLongs(int64_t a, int64_t b) { return a < b ? -1 : a > b ? 1 : 0; }
KILN_INLINE int64_t OrderOfDoubles(double a, double b, int64_t if_nan) {
  return a < b ? -1 : a > b ? 1 : a == b ? 0 : if_nan;
}

KILN_INLINE int64_t TruncateToShort(int64_t a) { return static_cast<int16_t>(a); }
KILN_INLINE char16_t TruncateToChar(int64_t a) { return static_cast<char16_t>(a); }
KILN_INLINE bool TruncateToBoolean(int64_t a) { return (a & 1) != 0; }
KILN_INLINE int64_t BooleanToInt(bool truth) { return truth ? 1 : 0; }
KILN_INLINE double RoundToFloat(double a) { return static_cast<float>(a); }
// By way of a double, it would be rounded twice.
KILN_INLINE double LongToFloat(int64_t a) { return static_cast<float>(a); }

// Each takes a box of exactly its type.
KILN_INLINE int64_t IntInBox(Value box) { return box.AsSmallInteger(); }
KILN_INLINE int64_t ShortInBox(Value box) { return box.AsSmallInteger(); }
KILN_INLINE int64_t ByteInBox(Value box) { return box.AsSmallInteger(); }
KILN_INLINE char16_t CharInBox(Value box) { return box.AsChar(); }
KILN_INLINE double FloatInBox(Value box) { return box.AsFloat(); }

KILN_INLINE int64_t LengthOfArray(Value array) {
  if (KILN_UNLIKELY(!IsArray(array))) ThrowWrongType(array, kObjectArrayType);
  return array.As<Array>()->length;
}

KILN_INLINE int64_t ByteOrBooleanArrayGet(Value array, int64_t index) {
  if (KILN_LIKELY(array.Is(kByteArrayType))) return ByteArrayGet(array, index);
  return BooleanToInt(BooleanArrayGet(array, index));
}
KILN_INLINE void ByteOrBooleanArraySet(Value array, int64_t index, int64_t value) {
  if (KILN_LIKELY(array.Is(kByteArrayType))) {
    ByteArraySet(array, index, value);
  } else {
    BooleanArraySet(array, index, TruncateToBoolean(value));
  }
}

}  // namespace kiln
