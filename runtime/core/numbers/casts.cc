// Conversions from boxed numbers to primitives.
#include "runtime/core/numbers/casts.h"

#include <cfloat>

#include "runtime/core/fast_paths.h"
#include "runtime/core/numbers/math.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr double kLongLimit = 0x1p63;
// A Ratio becomes a double by way of a decimal of this precision, MathContext.DECIMAL64.
constexpr Precision kRatioPrecision{16, Rounding::kHalfEven};

[[noreturn, gnu::cold, gnu::noinline]] void ThrowOutOfRange(const char* type, Value value) {
  ThrowNew(kIllegalArgumentExceptionType, "Value out of range for %s: %s", type,
           StrText(value).c_str());
}

template <typename Narrow>
Narrow Narrowed(int64_t number, const char* type, Value value) {
  if (number != static_cast<Narrow>(number)) ThrowOutOfRange(type, value);
  return static_cast<Narrow>(number);
}

// The whole part of any number but a Double or Float.
Bignum WholePart(Value number) {
  if (number.Is(kBigDecimalType)) return WidenToDecimal(number).Truncated();
  if (!number.Is(kRatioType)) return WidenToBignum(number);
  const auto [numerator, denominator] = WidenToFraction(number);
  return numerator / denominator;
}

// Number.longValue.
[[gnu::noinline]] int64_t LongValue(Value number) {
  const Rank rank = RankOf(number);
  if (rank == Rank::kLong) return WidenToLong(number);
  return rank == Rank::kDouble ? SaturateToLong(ToDouble(number)) : WholePart(number).LowBits();
}

// Number.intValue.
[[gnu::noinline]] int64_t IntValue(Value number) {
  const Rank rank = RankOf(number);
  if (rank == Rank::kDouble || rank == Rank::kRatio) return SaturateToInt(ToDouble(number));
  return static_cast<int32_t>(UncheckedToLong(number));
}

[[gnu::noinline]] int64_t AnyToLong(Value value) {
  if (value.IsChar()) return value.AsChar();
  const Rank rank = RankOf(value);
  if (rank == Rank::kLong) return WidenToLong(value);
  if (rank >= Rank::kDecimal) return DoubleToLong(ToDouble(value));
  const Bignum whole = WholePart(value);
  if (!whole.FitsLong()) ThrowOutOfRange("long", value);
  return whole.LowBits();
}

[[gnu::noinline]] int64_t AnyToInt(Value value) { return LongToInt(ToLongSlowly(value)); }

[[gnu::noinline]] double AnyToDouble(Value value) {
  switch (RankOf(value)) {
    case Rank::kLong:
      return IsOtherNumber(value) ? OtherNumberToDouble(value)
                                  : static_cast<double>(WidenToLong(value));
    case Rank::kBigInt: return WidenToBignum(value).ToDouble();
    case Rank::kRatio: {
      const auto [numerator, denominator] = WidenToFraction(value);
      return DivideDecimals({numerator}, {denominator}, kRatioPrecision).ToDouble();
    }
    case Rank::kDecimal: return WidenToDecimal(value).ToDouble();
    case Rank::kDouble: break;
  }
  return value.IsDouble() ? value.AsDouble() : CanonicalDouble(value.AsFloat());
}

}  // namespace

void ThrowIntOverflow() { ThrowNew(kArithmeticExceptionType, "integer overflow"); }

int64_t DoubleToLongSlowly(double number) {
  if (__builtin_fabs(number) > kLongLimit) ThrowOutOfRange("long", BoxDouble(number));
  return SaturateToLong(number);
}

int64_t DoubleToIntSlowly(double number) {
  if (number < INT32_MIN || number > INT32_MAX) ThrowOutOfRange("int", BoxDouble(number));
  return SaturateToInt(number);
}

int64_t ToLongSlowly(Value value) {
  if (int64_t number; TryLong(value, number)) return number;
  if (value.IsDouble()) return DoubleToLong(value.AsDouble());
  KILN_TAIL_CALL return AnyToLong(value);
}

double ToDoubleSlowly(Value value) {
  if (int64_t number; TryLong(value, number)) return static_cast<double>(number);
  KILN_TAIL_CALL return AnyToDouble(value);
}

int64_t BitOperandSlowly(Value value) {
  if (int64_t number; TryLong(value, number)) return number;
  if (IsFixedInteger(value)) return WidenToLong(value);
  if (value.IsNil()) ThrowWrongType(value, kLongType);
  ThrowNew(kIllegalArgumentExceptionType, "bit operation not supported for: class %s",
           ClassOf(value)->name);
}

bool IsEvenSlowly(Value number) {
  if (!IsInteger(number)) {
    ThrowNew(kIllegalArgumentExceptionType, "Argument must be an integer: %s",
             StrText(number).c_str());
  }
  return !WidenToBignum(number).IsOdd();
}

int64_t ToIntSlowly(Value value) {
  if (KILN_LIKELY(value.IsSmall(SmallKind::kInteger))) return value.AsSmallInteger();
  KILN_TAIL_CALL return AnyToInt(value);
}
int64_t ToShort(Value value) { return Narrowed<int16_t>(ToLong(value), "short", value); }
int64_t ToByte(Value value) { return Narrowed<int8_t>(ToLong(value), "byte", value); }

double ToFloat(Value value) {
  const double number = ToDouble(value);
  if (__builtin_fabs(number) > FLT_MAX && !value.IsSmall()) ThrowOutOfRange("float", value);
  return static_cast<float>(number);
}

char16_t ToCharSlowly(Value value) {
  return Narrowed<char16_t>(UncheckedToLong(value), "char", value);
}

int64_t UncheckedToLong(Value value) {
  if (int64_t number; TryLong(value, number)) return number;
  KILN_TAIL_CALL return LongValue(value);
}

int64_t UncheckedToInt(Value value) {
  if (int64_t number; TryLong(value, number)) return static_cast<int32_t>(number);
  if (value.IsChar()) return value.AsChar();
  KILN_TAIL_CALL return IntValue(value);
}

int64_t UncheckedToShort(Value value) { return static_cast<int16_t>(IntValue(value)); }
int64_t UncheckedToByte(Value value) { return static_cast<int8_t>(IntValue(value)); }

// Going by way of a double would round twice.
double UncheckedToFloat(Value value) {
  if (IsInteger(value)) return WidenToBignum(value).ToFloat();
  if (value.Is(kBigDecimalType)) return WidenToDecimal(value).ToFloat();
  return static_cast<float>(ToDouble(value));
}

char16_t UncheckedToChar(Value value) {
  return value.IsChar() ? value.AsChar() : static_cast<char16_t>(UncheckedToLong(value));
}

}  // namespace kiln
