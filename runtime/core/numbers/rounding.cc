// java.math.RoundingMode and MathContext.
#include "runtime/core/numbers/rounding.h"

#include "runtime/core/equality.h"
#include "runtime/core/memory.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// In the order of Rounding.
constexpr Enum kModes[] = {
    {{&kRoundingModeType}, "UP", 0},        {{&kRoundingModeType}, "DOWN", 1},
    {{&kRoundingModeType}, "CEILING", 2},   {{&kRoundingModeType}, "FLOOR", 3},
    {{&kRoundingModeType}, "HALF_UP", 4},   {{&kRoundingModeType}, "HALF_DOWN", 5},
    {{&kRoundingModeType}, "HALF_EVEN", 6}, {{&kRoundingModeType}, "UNNECESSARY", 7},
};

const Enum& ModeOf(Rounding rounding) { return kModes[static_cast<int>(rounding)]; }

}  // namespace

Rounding RoundingOf(Value mode) {
  return static_cast<Rounding>(OrdinalIn(kRoundingModeType, mode));
}

Value RoundingModeOfOrdinal(int64_t ordinal) {
  if (ordinal < 0 || ordinal >= std::ssize(kModes)) {
    ThrowNew(kIllegalArgumentExceptionType, "Invalid rounding mode");
  }
  return &kModes[ordinal];
}

Precision PrecisionOf(Value context) {
  return Expect<MathContext>(context, kMathContextType)->precision;
}

KILN_DEFINE_ENUM_FUNCTIONS(RoundingMode, kModes)

Value NewMathContext(int64_t digits, Value mode) {
  if (digits < 0) ThrowNew(kIllegalArgumentExceptionType, "Digits < 0");
  auto* context = New<MathContext>(kMathContextType);
  context->precision = {digits, RoundingOf(mode)};
  return context;
}

Value NewHalfUpMathContext(int64_t digits) {
  return NewMathContext(digits, &ModeOf(Rounding::kHalfUp));
}

int64_t MathContextDigits(Value self) { return PrecisionOf(self).digits; }
Value MathContextMode(Value self) { return &ModeOf(PrecisionOf(self).rounding); }

// RoundingMode's constants, and the older integers for them in BigDecimal.
#define KILN_EACH_ROUNDING(X) \
  X(Up, "UP")                 \
  X(Down, "DOWN")             \
  X(Ceiling, "CEILING")       \
  X(Floor, "FLOOR")           \
  X(HalfUp, "HALF_UP")        \
  X(HalfDown, "HALF_DOWN")    \
  X(HalfEven, "HALF_EVEN")    \
  X(Unnecessary, "UNNECESSARY")

#define KILN_DEFINE(Name, field)                                    \
  Value RoundingMode##Name() { return &ModeOf(Rounding::k##Name); } \
  int64_t BigDecimalRound##Name() { return static_cast<int64_t>(Rounding::k##Name); }
KILN_EACH_ROUNDING(KILN_DEFINE)
#undef KILN_DEFINE

namespace {

template <int Digits, Rounding Mode>
constexpr MathContext kContext{{&kMathContextType}, {Digits, Mode}};

Value ContextToString(Value self) {
  const auto [digits, rounding] = PrecisionOf(self);
  return NewString("precision=" + LongText(digits) + " roundingMode=" + ModeOf(rounding).name);
}

bool ContextEquals(Value self, Value other) {
  return other.Is(kMathContextType) && MathContextDigits(self) == MathContextDigits(other) &&
         MathContextMode(self) == MathContextMode(other);
}

constexpr Slots kContextSlots{
    .to_string = ContextToString,
    .equals = ContextEquals,
    .hash_code = [](Value self) -> int64_t {
      return static_cast<int32_t>(MathContextDigits(self) + 59 * HashCode(MathContextMode(self)));
    },
};

}  // namespace

Value MathContextUnlimited() { return &kContext<0, Rounding::kHalfUp>; }
Value MathContextDecimal32() { return &kContext<7, Rounding::kHalfEven>; }
Value MathContextDecimal64() { return &kContext<16, Rounding::kHalfEven>; }
Value MathContextDecimal128() { return &kContext<34, Rounding::kHalfEven>; }

constinit const Type kRoundingModeType = EnumType("java.math.RoundingMode");
constinit const Type kMathContextType{
    .name = "java.math.MathContext", .interfaces = kSerializable, .slots = &kContextSlots};

namespace {

#define KILN_MODE(Name, field) KILN_MEMBER("static RoundingMode " field, RoundingMode##Name),
constexpr Member kModeMembers[] = {
    KILN_ENUM_MEMBERS(RoundingMode),
    KILN_MEMBER("static RoundingMode valueOf(int)", RoundingModeOfOrdinal),
    KILN_EACH_ROUNDING(KILN_MODE)};

#define KILN_ORDINAL(Name, field) KILN_MEMBER("static int ROUND_" field, BigDecimalRound##Name),
constexpr Member kOrdinalMembers[] = {KILN_EACH_ROUNDING(KILN_ORDINAL)};

constexpr Member kContextMembers[] = {
    KILN_MEMBER("new(int)", NewHalfUpMathContext),
    KILN_MEMBER("new(int, RoundingMode)", NewMathContext),
    KILN_MEMBER("int getPrecision()", MathContextDigits),
    KILN_MEMBER("RoundingMode getRoundingMode()", MathContextMode),
    KILN_MEMBER("static MathContext UNLIMITED", MathContextUnlimited),
    KILN_MEMBER("static MathContext DECIMAL32", MathContextDecimal32),
    KILN_MEMBER("static MathContext DECIMAL64", MathContextDecimal64),
    KILN_MEMBER("static MathContext DECIMAL128", MathContextDecimal128),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kRoundingModeType, kModeMembers),
    KILN_CLASS(kBigDecimalType, kOrdinalMembers),
    KILN_CLASS(kMathContextType, kContextMembers),
};

}  // namespace

KILN_MODULE(Rounding, kClasses);

}  // namespace kiln
