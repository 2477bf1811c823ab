// java.lang.Integer, Short and Byte.
#include "runtime/core/host/member.h"
#include "runtime/java/lang/integer_box.h"

namespace kiln {

KILN_DEFINE_BOX(Integer, Int, 32)
KILN_DEFINE_BOX(Short, Short, 16)
KILN_DEFINE_BOX(Byte, Byte, 8)
KILN_DEFINE_WORD(Integer, int32_t, 32)

int64_t IntegerSum(int64_t a, int64_t b) { return UncheckedLongToInt(a + b); }
Value IntegerProperty(Value name) { return DecodeProperty(name, kNil, IntegerDecode); }
Value IntegerPropertyOr(Value name, int64_t fallback) {
  return DecodeProperty(name, BoxInt(fallback), IntegerDecode);
}

int64_t ShortMaxValue() { return INT16_MAX; }
int64_t ShortMinValue() { return INT16_MIN; }
int64_t ByteMaxValue() { return INT8_MAX; }
int64_t ByteMinValue() { return INT8_MIN; }
int64_t ShortCompareUnsigned(int64_t a, int64_t b) {
  return ShortToUnsigned(a) - ShortToUnsigned(b);
}
int64_t ByteCompareUnsigned(int64_t a, int64_t b) { return ByteToUnsigned(a) - ByteToUnsigned(b); }
int64_t ShortReverseBytes(int64_t a) { return static_cast<int16_t>(__builtin_bswap16(a)); }

namespace {

// Short and Byte compare by subtracting.
#define KILN_NARROW_MEMBERS(Class, type)                                                    \
  KILN_MEMBER("static int compare(" type ", " type ")", WrappingSubtractLong, kPure),       \
      KILN_MEMBER("static int compareUnsigned(" type ", " type ")", Class##CompareUnsigned, \
                  kPure),                                                                   \
      KILN_MEMBER("static int hashCode(" type ")", LongToLong, kPure),                      \
      KILN_MEMBER("static int toUnsignedInt(" type ")", Class##ToUnsigned, kPure),          \
      KILN_MEMBER("static long toUnsignedLong(" type ")", Class##ToUnsigned, kPure)

constexpr Member kIntegerMembers[] = {
    KILN_BOX_MEMBERS(Integer, "int", "Int"),
    KILN_WORD_MEMBERS(Integer, "int", "Int"),
    KILN_MEMBER("static int hashCode(int)", LongToLong, kPure),
    KILN_MEMBER("static Integer getInteger(String)", IntegerProperty),
    KILN_MEMBER("static Integer getInteger(String, int)", IntegerPropertyOr),
    KILN_MEMBER("static int sum(int, int)", IntegerSum, kPure),
    KILN_MEMBER("static long toUnsignedLong(int)", IntegerToUnsigned, kPure),
};

constexpr Member kShortMembers[] = {
    KILN_BOX_MEMBERS(Short, "short", "Short"),
    KILN_NARROW_MEMBERS(Short, "short"),
    KILN_MEMBER("static short reverseBytes(short)", ShortReverseBytes, kPure),
};

constexpr Member kByteMembers[] = {
    KILN_BOX_MEMBERS(Byte, "byte", "Byte"),
    KILN_NARROW_MEMBERS(Byte, "byte"),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kIntegerType, kIntegerMembers),
                                  KILN_CLASS(kShortType, kShortMembers),
                                  KILN_CLASS(kByteType, kByteMembers)};

}  // namespace

KILN_MODULE(Integer, kClasses);

}  // namespace kiln
