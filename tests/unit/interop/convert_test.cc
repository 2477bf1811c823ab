// Conversions and boxes.
#include <cmath>

#include "runtime/core/equality.h"
#include "runtime/core/numbers/numbers.h"
#include "tests/unit/interop/support.h"

namespace kiln::interop {
namespace {

enum class Level : uint8_t { kLow, kHigh = 200 };
struct Left {
  int left = 1;
};
struct Right {
  int right = 2;
};
struct Both : Left, Right {};
struct Incomplete;

TEST(Convert, IntegersAreCheckedAtBothEnds) {
  EXPECT_EQ(FromClojure<int8_t>(Fixnum(-128)), -128);
  EXPECT_EQ(FromClojure<uint32_t>(int64_t{UINT32_MAX}), UINT32_MAX);
  EXPECT_EQ(FromClojure<int64_t>(BoxLong(INT64_MIN)), INT64_MIN);
  EXPECT_EQ(FromClojure<int>(BoxShort(-7)), -7);
  EXPECT_EQ(FromClojure<int>(ReadNumber("7N")), 7);
  EXPECT_FAILS(FromClojure<int8_t>(Fixnum(128)), "out of range for signed char: 128");
  EXPECT_FAILS(FromClojure<size_t>(int64_t{-1}), "out of range for unsigned long: -1");
  EXPECT_FAILS(FromClojure<int>(int64_t{1} << 31), "out of range for int: 2147483648");
  EXPECT_FAILS(FromClojure<int>(1.5), "Expected an integer for int, but got java.lang.Double");
  EXPECT_FAILS(FromClojure<int>(true), "but got java.lang.Boolean");
  EXPECT_FAILS(FromClojure<int>(kNil), "NullPointerException");
}

TEST(Convert, UnsignedLongsAboveTheLargestLong) {
  EXPECT_EQ(PrText(ToClojure(UINT64_MAX)), "18446744073709551615N");
  EXPECT_EQ(PrText(ToClojure(uint64_t{INT64_MAX})), "9223372036854775807");
  EXPECT_EQ(FromClojure<uint64_t>(ToClojure(uint64_t{1} << 63)), uint64_t{1} << 63);
  EXPECT_FAILS(FromClojure<uint64_t>(ReadNumber("18446744073709551616")), "out of range");
  EXPECT_FAILS(FromClojure<int64_t>(ToClojure(UINT64_MAX)), "out of range for long");
  EXPECT_FAILS(AsLong(UINT64_MAX), "out of range for long: 18446744073709551615");
}

TEST(Convert, Reals) {
  EXPECT_EQ(FromClojure<float>(ReadNumber("1/4")), 0.25F);
  EXPECT_EQ(FromClojure<double>(int64_t{3}), 3.0);
  EXPECT_TRUE(std::isinf(FromClojure<float>(HUGE_VAL)));
  EXPECT_FAILS(FromClojure<float>(1e39), "out of range for float");
  EXPECT_EQ(PrText(ToClojure(__builtin_bit_cast(double, UINT64_MAX))), "##NaN");
}

TEST(Convert, BooleansCharactersAndEnums) {
  EXPECT_FALSE(FromClojure<bool>(kNil));
  EXPECT_TRUE(FromClojure<bool>(int64_t{0}));
  EXPECT_EQ(ToClojure(true), kTrue);
  EXPECT_EQ(ToClojure(FromClojure<char>(u'\xE9')), BoxChar(u'\xE9'));
  EXPECT_FAILS(FromClojure<char>(u'\u20AC'), "out of range for char");
  EXPECT_EQ(ToClojure(uint8_t{65}), Fixnum(65));
  EXPECT_EQ(FromClojure<Level>(ToClojure(Level::kHigh)), Level::kHigh);
  EXPECT_FAILS(FromClojure<Level>(Fixnum(256)), "Level: 256");
}

TEST(Convert, Text) {
  const std::string with_nul("a\0é😀", 8);
  EXPECT_EQ(StringLength(ToClojure(with_nul)), 5);
  EXPECT_EQ(FromClojure<std::string>(ToClojure(with_nul)), with_nul);
  EXPECT_EQ(FromClojure<std::string_view>(ToClojure(with_nul)), with_nul);
  EXPECT_FAILS(FromClojure<const char*>(ToClojure(with_nul)), "a NUL, here at byte 1");
  EXPECT_STREQ(FromClojure<const char*>(ToClojure("é")), "é");
  EXPECT_EQ(ToUtf8(ToClojure("a\xFFz")), "a\uFFFDz");
  const char full[2] = {'o', 'k'};
  EXPECT_EQ(ToUtf8(ToClojure(full)), "ok");
  EXPECT_EQ(FromClojure<const char*>(kNil), nullptr);
  EXPECT_EQ(ToClojure(static_cast<char*>(nullptr)), kNil);
  EXPECT_FAILS(FromClojure<std::string>(kNil), "NullPointerException");
  EXPECT_FAILS(FromClojure<const char*>(Fixnum(1)), "ClassCastException");
}

TEST(Convert, PrimitiveArraysArePointersToTheirElements) {
  const Value bytes = NewArray(kByteArrayType, 3);
  FromClojure<unsigned char*>(bytes)[0] = 'k';
  EXPECT_EQ(ByteArrayGet(bytes, 0), 'k');
  EXPECT_STREQ(FromClojure<const char*>(bytes), "k");
  EXPECT_EQ(FromClojure<const void*>(bytes), FromClojure<std::byte*>(bytes));
  EXPECT_FAILS(FromClojure<int*>(bytes), "An array of byte cannot be passed as int*");
  EXPECT_FAILS(FromClojure<Incomplete*>(bytes), "ClassCastException");
  EXPECT_FAILS(FromClojure<void*>(NewArray(kObjectArrayType, 1)), "array of java.lang.Object");
}

TEST(Box, ConvertsAsAPointerDoes) {
  Both both;
  const Value box = Box(&both);
  EXPECT_EQ(Unbox<Both*>(box), &both);
  EXPECT_EQ(Unbox<const Right*>(box)->right, 2);
  EXPECT_EQ(Unbox<Both*>(Box(Unbox<void*>(box))), &both);
  EXPECT_EQ(FromClojure<Right>(box).right, 2);
  EXPECT_EQ(&FromClojure<Both&>(box), &both);
  EXPECT_TRUE(Equiv(box, Box(&both)));
  EXPECT_EQ(Hash(box), Hash(Box(&both)));
  auto* opaque = reinterpret_cast<Incomplete*>(&both);
  EXPECT_EQ(Unbox<const Incomplete*>(Box(opaque)), opaque);
}

TEST(Box, RejectsWhatWouldNeedACast) {
  const int number = 1;
  EXPECT_FAILS(Unbox<const long*>(Box(&number)), "holds int const*, but was unboxed as long");
  EXPECT_FAILS(Unbox<int*>(Box(&number)), "ClassCastException");
  EXPECT_FAILS(Unbox<int*>(Box<const void>(&number)), "ClassCastException");
  EXPECT_FAILS(Unbox<Both*>(Box<Left>(nullptr)), "ClassCastException");
  EXPECT_FAILS(Unbox<int*>(Fixnum(1)), "Expected a box of int*, but got java.lang.Long");
  EXPECT_FAILS(Unbox<int*>(kNil), "NullPointerException");
  EXPECT_FAILS(FromClojure<Left&>(Box<Left>(nullptr)), "holds a null pointer");
  EXPECT_EQ(FromClojure<int*>(kNil), nullptr);
}

}  // namespace
}  // namespace kiln::interop
