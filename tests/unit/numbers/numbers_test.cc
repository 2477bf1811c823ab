// The parts of the numeric tower that other C++ code calls directly.
#include <gtest/gtest.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "runtime/core/collections/array.h"
#include "runtime/core/numbers/digits.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/formatter.h"

namespace kiln {
namespace {

Bignum Big(std::string_view text) { return *Bignum::Parse(text); }
Decimal Dec(std::string_view text) { return *Decimal::Parse(text); }

// The text and the class of a number.
std::string Describe(Value number) {
  if (number == kAbsent) return "invalid";
  const std::string name = TypeOf(number)->name;
  return StrText(number) + ' ' + name.substr(name.rfind('.') + 1);
}

template <typename Action>
std::string ClassThrownBy(Action action) {
  try {
    action();
  } catch (const Thrown& thrown) {
    return TypeOf(thrown.value())->name;
  }
  return "nothing";
}

TEST(Bignum, IsHeldInLineExactlyWhenItFitsALong) {
  const Bignum smallest = INT64_MIN;
  EXPECT_FALSE((-smallest).FitsLong());
  EXPECT_FALSE((smallest - 1).FitsLong());
  EXPECT_TRUE((-(-smallest)).FitsLong());
  EXPECT_EQ((-smallest - 1).LowBits(), INT64_MAX);
  EXPECT_EQ(GreatestCommonDivisor(smallest, 0).ToText(), "9223372036854775808");
}

TEST(Bignum, KeepsInnerZerosInText) {
  const std::string text = "-1" + std::string(200, '0') + "7" + std::string(99, '0');
  EXPECT_EQ(Big(text).ToText(), text);
  EXPECT_EQ((Bignum(1) << 256).ToText(16), "1" + std::string(64, '0'));
}

TEST(Bignum, RoundsToTheNearestDouble) {
  const Bignum halfway = (Bignum(1) << 100) + (Bignum(1) << 47);
  EXPECT_EQ(halfway.ToDouble(), 0x1p100);
  EXPECT_EQ((halfway + 1).ToDouble(), 0x1.0000000000001p100);
  EXPECT_EQ((-(Bignum(1) << 1024)).ToDouble(), -__builtin_inf());
}

TEST(Bignum, RefusesAResultThatCannotFit) {
  EXPECT_EQ(ClassThrownBy([] { Bignum(10).Power(INT32_MAX); }), "java.lang.ArithmeticException");
  EXPECT_EQ(ClassThrownBy([] { Bignum(1) << INT32_MAX; }), "java.lang.ArithmeticException");
}

TEST(Decimal, DividesToThePreferredScale) {
  EXPECT_EQ(DivideDecimals(Dec("10.00"), Dec("4"), {}).ToText(), "2.50");
  EXPECT_EQ(DivideDecimals(Dec("100"), Dec("0.1"), {}).ToText(), "1.00E+3");
  EXPECT_EQ(DivideDecimals(Dec("-2"), Dec("3"), {3, Rounding::kFloor}).ToText(), "-0.667");
  EXPECT_EQ(ClassThrownBy([] { DivideDecimals({1}, {3}, {}); }), "java.lang.ArithmeticException");
}

TEST(Decimal, HandlesVastScalesWithoutVastNumbers) {
  EXPECT_TRUE(Dec("1e-2000000000").Truncated().IsZero());
  EXPECT_LT(CompareDecimals(Dec("1e-2000000000"), Dec("1e2000000000")), 0);
}

TEST(NumberText, PrintsDoublesAsTheJvmDoes) {
  EXPECT_EQ(DoubleText(9999999), "9999999.0");
  EXPECT_EQ(DoubleText(1e7), "1.0E7");
  EXPECT_EQ(DoubleText(0.00099), "9.9E-4");
  EXPECT_EQ(DoubleText(2e23), "2.0E23");
  EXPECT_EQ(DoubleText(5e-324), "4.9E-324");
  EXPECT_EQ(DoubleText(-0.0), "-0.0");
  EXPECT_EQ(StrText(BoxFloat(0.1F)), "0.1");
}

TEST(ReadNumber, ReadsEveryKindOfLiteral) {
  constexpr const char* kCases[][2] = {{"-0x1F", "-31 Long"},
                                       {"017", "15 Long"},
                                       {"36rZN", "1283 Long"},
                                       {"0N", "0 BigInt"},
                                       {"0xE", "14 Long"},
                                       {"-9223372036854775808", "-9223372036854775808 Long"},
                                       {"9223372036854775808", "9223372036854775808 BigInt"},
                                       {"-6/4", "-3/2 Ratio"},
                                       {"4/2", "2 Long"},
                                       {"08.", "8.0 Double"},
                                       {"+1e3", "1000.0 Double"},
                                       {"1.50M", "1.50 BigDecimal"}};
  for (const auto& [token, expected] : kCases) EXPECT_EQ(Describe(ReadNumber(token)), expected);
  for (const char* token :
       {"", "-", "08", "0x", "0x-1", "2r2", "37r1", "1/-2", "1.5N", "1e", "1.0d"}) {
    EXPECT_EQ(Describe(ReadNumber(token)), "invalid") << token;
  }
}

TEST(Arithmetic, WorksInTheWiderRank) {
  EXPECT_EQ(Describe(Add(BoxInt(1), BoxByte(2))), "3 Long");
  EXPECT_EQ(Describe(Add(ReadNumber("1/2"), ReadNumber("1/2"))), "1 BigInt");
  EXPECT_EQ(Describe(Multiply(ReadNumber("1/2"), ReadNumber("3.0M"))), "1.50 BigDecimal");
  EXPECT_EQ(Describe(Subtract(ReadNumber("1M"), BoxFloat(0.5))), "0.5 Double");
  EXPECT_EQ(ClassThrownBy([] { Add(BoxLong(INT64_MAX), Fixnum(1)); }),
            "java.lang.ArithmeticException");
  EXPECT_EQ(ClassThrownBy([] { Add(BoxChar('a'), Fixnum(1)); }), "java.lang.ClassCastException");
}

TEST(Arithmetic, HashesEqualNumbersAlike) {
  EXPECT_EQ(HashNumber(BoxShort(42)), HashNumber(ReadNumber("42N")));
  EXPECT_EQ(HashNumber(ReadNumber("1.50M")), HashNumber(ReadNumber("1.5M")));
  EXPECT_EQ(HashNumber(BoxDouble(-0.0)), HashNumber(BoxDouble(0.0)));
}

TEST(Math, RoundsHalvesUp) {
  EXPECT_EQ(MathRound(-2.5), -2);
  EXPECT_EQ(MathRound(2.5), 3);
  EXPECT_EQ(MathRound(0.49999999999999994), 0);
  EXPECT_EQ(MathRound(-1e300), INT64_MIN);
}

TEST(Array, HasOneTypeForEachComponent) {
  EXPECT_EQ(ArrayTypeOf(kPrimitiveLong), &kLongArrayType);
  EXPECT_EQ(ArrayTypeOf(kLongArrayType), ArrayTypeOf(kLongArrayType));
  EXPECT_STREQ(ArrayTypeOf(*ArrayTypeOf(kRatioType))->name, "[[Lclojure.lang.Ratio;");
}

// Compares with std::to_chars, given two digits where one would do.
template <typename Real>
void ExpectShortestDigits(Real number, char* (*write)(Real, char*)) {
  const auto value_of = [](const char* text) { return std::strtold(text, nullptr); };
  char expected[kNumberRoom]{};
  std::to_chars(expected, std::end(expected), number, std::chars_format::scientific);
  if (expected[1] != '.') {
    std::to_chars(expected, std::end(expected), number, std::chars_format::scientific, 1);
  }
  char actual[kNumberRoom + 1];
  *write(number, actual) = '\0';
  EXPECT_EQ(value_of(actual), value_of(expected)) << actual << " is not " << expected;
}

template <typename Real>
void ExpectShortestDigitsAtEachScale(char* (*write)(Real, char*)) {
  using Limits = std::numeric_limits<Real>;
  for (int i = 1; i < 300; ++i) ExpectShortestDigits<Real>(i * Limits::denorm_min(), write);
  for (Real power = Limits::denorm_min(); power <= Limits::max(); power *= 2) {
    for (const Real number : {power, std::nextafter(power, Real{0}), power * Real{1.7F}}) {
      ExpectShortestDigits(number, write);
    }
  }
}

TEST(Digits, AreTheShortestAndNearest) {
  ExpectShortestDigitsAtEachScale(WriteDouble);
  ExpectShortestDigitsAtEachScale(WriteFloat);
}

TEST(Format, RoundsThePrintedDigits) {
  const Value arguments = NewArray(kObjectArrayType, 1);
  ObjectArraySet(arguments, 0, BoxDouble(1.005));
  EXPECT_EQ(ToUtf8(StringFormat(NewString("%.2f|%<+08.1f"), arguments)), "1.01|+00001.0");
}

}  // namespace
}  // namespace kiln
