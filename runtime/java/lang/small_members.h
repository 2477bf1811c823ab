// The members of java.lang that take fewer instructions than a call. A generated unit includes this
// header only if it calls one, so each is listed in kSmallMembers.
#pragma once

#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/type.h"

namespace kiln {

KILN_INLINE Value ObjectClass(Value self) {
  if (self.IsNil()) return kNil;
  if (self.IsFixnum()) return ClassValue(kLongType);
  return ClassValue(self.IsObject() && self.object->type->public_class == nullptr
                        ? *self.object->type
                        : *ClassOf(self));
}
KILN_INLINE bool ClassIsArray(Value self) { return AsClass(self)->kind == TypeKind::kArray; }

KILN_INLINE Value BooleanValueOf(bool truth) { return BoxBoolean(truth); }
KILN_INLINE Value CharacterValueOf(char16_t unit) { return BoxChar(unit); }
KILN_INLINE char16_t CharacterCharValue(Value self) { return self.AsChar(); }
KILN_INLINE int64_t DoubleToBits(double a) {
  return __builtin_bit_cast(int64_t, CanonicalDouble(a));
}
KILN_INLINE double DoubleFromBits(int64_t bits) {
  return CanonicalDouble(__builtin_bit_cast(double, bits));
}
KILN_INLINE int64_t MathAbsInt(int64_t a) { return UncheckedLongToInt(AbsLong(a)); }
KILN_INLINE int64_t IntegersCompare(int64_t a, int64_t b) { return (a > b) - (a < b); }

#define KILN_SMALL_BOX(Class, Primitive, bits)                              \
  KILN_INLINE Value Class##ValueOf(int64_t a) { return Box##Primitive(a); } \
  KILN_INLINE int64_t Class##ToUnsigned(int64_t a) { return static_cast<uint##bits##_t>(a); }
KILN_SMALL_BOX(Long, Long, 64)
KILN_SMALL_BOX(Integer, Int, 32)
KILN_SMALL_BOX(Short, Short, 16)
KILN_SMALL_BOX(Byte, Byte, 8)
#undef KILN_SMALL_BOX

#define KILN_SMALL_WORD(Class, bits)                                                \
  KILN_INLINE int64_t Class##LeadingZeros(int64_t a) {                              \
    return a == 0 ? (bits) : __builtin_clzll(Class##ToUnsigned(a)) - (64 - (bits)); \
  }                                                                                 \
  KILN_INLINE int64_t Class##TrailingZeros(int64_t a) {                             \
    return a == 0 ? (bits) : __builtin_ctzll(a);                                    \
  }                                                                                 \
  KILN_INLINE int64_t Class##RotateLeft(int64_t a, int64_t count) {                 \
    const auto word = static_cast<uint##bits##_t>(a);                               \
    return static_cast<int##bits##_t>(word << (count & ((bits) - 1)) |              \
                                      word >> (-count & ((bits) - 1)));             \
  }                                                                                 \
  KILN_INLINE int64_t Class##RotateRight(int64_t a, int64_t count) {                \
    return Class##RotateLeft(a, -count);                                            \
  }                                                                                 \
  KILN_INLINE int64_t Class##ReverseBytes(int64_t a) {                              \
    return static_cast<int##bits##_t>(__builtin_bswap##bits(a));                    \
  }
KILN_SMALL_WORD(Long, 64)
KILN_SMALL_WORD(Integer, 32)
#undef KILN_SMALL_WORD

KILN_INLINE int64_t IntegerBitCount(int64_t a) { return LongBitCount(IntegerToUnsigned(a)); }

inline constexpr const char* kSmallMembers[] = {
    "ObjectClass",        "ClassIsArray",        "BooleanValueOf",    "CharacterValueOf",
    "CharacterCharValue", "DoubleToBits",        "DoubleFromBits",    "MathAbsInt",
    "IntegersCompare",    "LongValueOf",         "IntegerValueOf",    "ShortValueOf",
    "ByteValueOf",        "IntegerToUnsigned",   "ShortToUnsigned",   "ByteToUnsigned",
    "LongLeadingZeros",   "IntegerLeadingZeros", "LongTrailingZeros", "IntegerTrailingZeros",
    "LongRotateLeft",     "IntegerRotateLeft",   "LongRotateRight",   "IntegerRotateRight",
    "LongReverseBytes",   "IntegerReverseBytes", "IntegerBitCount"};

}  // namespace kiln
