// What Long, Integer, Short and Byte share: each has these functions and members at its own width.
#pragma once

#include <limits>
#include <string>

#include "runtime/core/host/member.h"
#include "runtime/core/literal.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/small_members.h"

namespace kiln {

template <typename Integer>
int64_t ParseAs(Value string, int64_t radix) {
  using Limits = std::numeric_limits<Integer>;
  return ParseInteger(string, radix, Limits::min(), Limits::max());
}

// Long.decode: a sign, and then a prefix that gives the radix.
template <typename Integer>
int64_t DecodeAs(Value string) {
  std::string text = ToUtf8(string);
  const size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::string_view body = std::string_view(text).substr(start);
  const size_t prefix =
      body.starts_with("0x") || body.starts_with("0X") ? 2 : body.starts_with('#');
  const int radix = prefix > 0 ? 16 : body.starts_with('0') ? 8 : 10;
  if (text.find_first_of("+-", start) != std::string::npos) ThrowNumberFormat(string);
  return ParseAs<Integer>(NewString(text.erase(start, prefix)), radix);
}

template <typename Integer>
int64_t ParseUnsignedAs(Value string, int64_t radix) {
  const Bignum number = ParseBignum(string, radix);
  if (ViewOf(string)[0] == '-' || number.BitLength() > 8 * int64_t{sizeof(Integer)}) {
    ThrowNumberFormat(string, radix);
  }
  return static_cast<Integer>(number.LowBits());
}

Value RangeOfText(Value sequence, int64_t start, int64_t end);
// Gathers the bits under `mask` at the low end, or spreads the lowest bits over it.
uint64_t MoveBits(uint64_t bits, uint64_t mask, bool gathers);
uint64_t ReverseBits(uint64_t bits);
// The number that a system property holds, or else `fallback`.
Value DecodeProperty(Value name, Value fallback, Value (*decode)(Value));

inline uint64_t NonZero(uint64_t divisor) {
  if (divisor == 0) ThrowDivideByZero();
  return divisor;
}

int64_t IntegerSignum(int64_t a);
Value IntegerToString(int64_t a);
Value IntegerToRadixString(int64_t a, int64_t radix);
Value UnsignedToString(uint64_t bits, int64_t radix);
int64_t IntegerLowestOneBit(int64_t a);

// What all four classes have.
#define KILN_DEFINE_BOX(Class, Primitive, bits)                                  \
  Value Class##PrimitiveType() { return ClassValue(kPrimitive##Primitive); }     \
  int64_t Class##Size() { return bits; }                                         \
  int64_t Class##Bytes() { return (bits) / 8; }                                  \
  int64_t Class##ParseRadix(Value text, int64_t radix) {                         \
    return ParseAs<int##bits##_t>(text, radix);                                  \
  }                                                                              \
  int64_t Class##Parse(Value text) { return Class##ParseRadix(text, 10); }       \
  Value Class##OfText(Value text) { return Box##Primitive(Class##Parse(text)); } \
  Value Class##OfRadixText(Value text, int64_t radix) {                          \
    return Box##Primitive(Class##ParseRadix(text, radix));                       \
  }                                                                              \
  Value Class##Decode(Value text) { return Box##Primitive(DecodeAs<int##bits##_t>(text)); }

// What Long and Integer have besides. `Wrap` is the signed type of their width.
#define KILN_DEFINE_WORD(Class, Wrap, bits)                                                   \
  Value Class##ToUnsignedRadixString(int64_t a, int64_t radix) {                              \
    return UnsignedToString(Class##ToUnsigned(a), radix);                                     \
  }                                                                                           \
  Value Class##ToUnsignedString(int64_t a) { return Class##ToUnsignedRadixString(a, 10); }    \
  Value Class##ToHexString(int64_t a) { return Class##ToUnsignedRadixString(a, 16); }         \
  Value Class##ToOctalString(int64_t a) { return Class##ToUnsignedRadixString(a, 8); }        \
  Value Class##ToBinaryString(int64_t a) { return Class##ToUnsignedRadixString(a, 2); }       \
  int64_t Class##ParseUnsignedRadix(Value text, int64_t radix) {                              \
    return ParseUnsignedAs<Wrap>(text, radix);                                                \
  }                                                                                           \
  int64_t Class##ParseUnsigned(Value text) { return ParseUnsignedAs<Wrap>(text, 10); }        \
  int64_t Class##ParseRange(Value text, int64_t start, int64_t end, int64_t radix) {          \
    return Class##ParseRadix(RangeOfText(text, start, end), radix);                           \
  }                                                                                           \
  int64_t Class##ParseUnsignedRange(Value text, int64_t start, int64_t end, int64_t radix) {  \
    return Class##ParseUnsignedRadix(RangeOfText(text, start, end), radix);                   \
  }                                                                                           \
  int64_t Class##Compress(int64_t a, int64_t mask) {                                          \
    return static_cast<Wrap>(MoveBits(a, Class##ToUnsigned(mask), true));                     \
  }                                                                                           \
  int64_t Class##Expand(int64_t a, int64_t mask) {                                            \
    return static_cast<Wrap>(MoveBits(a, Class##ToUnsigned(mask), false));                    \
  }                                                                                           \
  int64_t Class##CompareUnsigned(int64_t a, int64_t b) {                                      \
    return IntegersCompare(a ^ INT64_MIN, b ^ INT64_MIN);                                     \
  }                                                                                           \
  int64_t Class##DivideUnsigned(int64_t a, int64_t b) {                                       \
    return static_cast<Wrap>(Class##ToUnsigned(a) / NonZero(Class##ToUnsigned(b)));           \
  }                                                                                           \
  int64_t Class##RemainderUnsigned(int64_t a, int64_t b) {                                    \
    return static_cast<Wrap>(Class##ToUnsigned(a) % NonZero(Class##ToUnsigned(b)));           \
  }                                                                                           \
  int64_t Class##HighestOneBit(int64_t a) {                                                   \
    return a == 0 ? 0 : static_cast<Wrap>(ShiftLeft(1, (bits) - 1 - Class##LeadingZeros(a))); \
  }                                                                                           \
  int64_t Class##Reverse(int64_t a) { return static_cast<Wrap>(ReverseBits(a) >> (64 - (bits))); }

#define KILN_BOX_MEMBERS(Class, type, Type)                                                    \
  KILN_MEMBER("static Class TYPE", Class##PrimitiveType, kPure),                               \
      KILN_MEMBER("static int SIZE", Class##Size, kPure),                                      \
      KILN_MEMBER("static int BYTES", Class##Bytes, kPure),                                    \
      KILN_MEMBER("static " type " MAX_VALUE", Class##MaxValue, kPure),                        \
      KILN_MEMBER("static " type " MIN_VALUE", Class##MinValue, kPure),                        \
      KILN_MEMBER("new(" type ")", Class##ValueOf), KILN_MEMBER("new(String)", Class##OfText), \
      KILN_MEMBER("static " #Class " valueOf(" type ")", Class##ValueOf, kPure),               \
      KILN_MEMBER("static " #Class " valueOf(String)", Class##OfText),                         \
      KILN_MEMBER("static " #Class " valueOf(String, int)", Class##OfRadixText),               \
      KILN_MEMBER("static " #Class " decode(String)", Class##Decode),                          \
      KILN_MEMBER("static " type " parse" Type "(String)", Class##Parse),                      \
      KILN_MEMBER("static " type " parse" Type "(String, int)", Class##ParseRadix),            \
      KILN_MEMBER("static String toString(" type ")", IntegerToString, kPure)

#define KILN_WORD_MEMBERS(Class, type, Type)                                                     \
  KILN_MEMBER("static String toString(" type ", int)", IntegerToRadixString, kPure),             \
      KILN_MEMBER("static String toUnsignedString(" type ")", Class##ToUnsignedString, kPure),   \
      KILN_MEMBER("static String toUnsignedString(" type ", int)", Class##ToUnsignedRadixString, \
                  kPure),                                                                        \
      KILN_MEMBER("static String toHexString(" type ")", Class##ToHexString, kPure),             \
      KILN_MEMBER("static String toOctalString(" type ")", Class##ToOctalString, kPure),         \
      KILN_MEMBER("static String toBinaryString(" type ")", Class##ToBinaryString, kPure),       \
      KILN_MEMBER("static " type " parseUnsigned" Type "(String)", Class##ParseUnsigned),        \
      KILN_MEMBER("static " type " parseUnsigned" Type "(String, int)",                          \
                  Class##ParseUnsignedRadix),                                                    \
      KILN_MEMBER("static int compare(" type ", " type ")", IntegersCompare, kPure),             \
      KILN_MEMBER("static " type " parse" Type "(CharSequence, int, int, int)",                  \
                  Class##ParseRange),                                                            \
      KILN_MEMBER("static " type " parseUnsigned" Type "(CharSequence, int, int, int)",          \
                  Class##ParseUnsignedRange),                                                    \
      KILN_MEMBER("static " type " compress(" type ", " type ")", Class##Compress, kPure),       \
      KILN_MEMBER("static " type " expand(" type ", " type ")", Class##Expand, kPure),           \
      KILN_MEMBER("static int compareUnsigned(" type ", " type ")", Class##CompareUnsigned,      \
                  kPure),                                                                        \
      KILN_MEMBER("static " type " divideUnsigned(" type ", " type ")", Class##DivideUnsigned,   \
                  kPure),                                                                        \
      KILN_MEMBER("static " type " remainderUnsigned(" type ", " type ")",                       \
                  Class##RemainderUnsigned),                                                     \
      KILN_MEMBER("static " type " min(" type ", " type ")", MinLong, kPure),                    \
      KILN_MEMBER("static " type " max(" type ", " type ")", MaxLong, kPure),                    \
      KILN_MEMBER("static int signum(" type ")", IntegerSignum, kPure),                          \
      KILN_MEMBER("static int bitCount(" type ")", Class##BitCount, kPure),                      \
      KILN_MEMBER("static int numberOfLeadingZeros(" type ")", Class##LeadingZeros, kPure),      \
      KILN_MEMBER("static int numberOfTrailingZeros(" type ")", Class##TrailingZeros, kPure),    \
      KILN_MEMBER("static " type " highestOneBit(" type ")", Class##HighestOneBit, kPure),       \
      KILN_MEMBER("static " type " lowestOneBit(" type ")", IntegerLowestOneBit, kPure),         \
      KILN_MEMBER("static " type " rotateLeft(" type ", int)", Class##RotateLeft, kPure),        \
      KILN_MEMBER("static " type " rotateRight(" type ", int)", Class##RotateRight, kPure),      \
      KILN_MEMBER("static " type " reverse(" type ")", Class##Reverse, kPure),                   \
      KILN_MEMBER("static " type " reverseBytes(" type ")", Class##ReverseBytes, kPure)

}  // namespace kiln
