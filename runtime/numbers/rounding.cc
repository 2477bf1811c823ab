// java.math.RoundingMode and MathContext.
#include "runtime/numbers/rounding.h"

#include "runtime/core/equality.h"
#include "runtime/core/memory.h"
#include "runtime/host/member.h"
#include "runtime/numbers/number_text.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

struct RoundingMode : Object {
  const char* name;
};

// In the order of Rounding.
constexpr RoundingMode kModes[] = {
    {{&kRoundingModeType}, "UP"},        {{&kRoundingModeType}, "DOWN"},
    {{&kRoundingModeType}, "CEILING"},   {{&kRoundingModeType}, "FLOOR"},
    {{&kRoundingModeType}, "HALF_UP"},   {{&kRoundingModeType}, "HALF_DOWN"},
    {{&kRoundingModeType}, "HALF_EVEN"}, {{&kRoundingModeType}, "UNNECESSARY"},
};

const RoundingMode& ModeOf(Rounding rounding) { return kModes[static_cast<int>(rounding)]; }

}  // namespace

int64_t RoundingModeOrdinal(Value mode) {
  return Expect<RoundingMode>(mode, kRoundingModeType) - kModes;
}

Rounding RoundingOf(Value mode) { return static_cast<Rounding>(RoundingModeOrdinal(mode)); }

Value RoundingModeOfOrdinal(int64_t ordinal) {
  if (ordinal < 0 || ordinal >= std::ssize(kModes)) {
    ThrowNew(kIllegalArgumentExceptionType, "Invalid rounding mode");
  }
  return &kModes[ordinal];
}

Precision PrecisionOf(Value context) {
  return Expect<MathContext>(context, kMathContextType)->precision;
}

Value RoundingModeName(Value self) { return NewString(self.As<RoundingMode>()->name); }

Value RoundingModeOfName(Value string) {
  const std::string name = ToUtf8(string);
  for (const RoundingMode& mode : kModes) {
    if (name == mode.name) return &mode;
  }
  ThrowNew(kIllegalArgumentExceptionType, "No enum constant java.math.RoundingMode.%s",
           name.c_str());
}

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

constexpr Slots kModeSlots{
    .to_string = RoundingModeName,
    .compare_to =
        [](Value self, Value other) {
          return RoundingModeOrdinal(self) - RoundingModeOrdinal(other);
        },
};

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

constinit const Type kRoundingModeType{.name = "java.math.RoundingMode",
                                       .interfaces = kComparable | kSerializable,
                                       .slots = &kModeSlots};
constinit const Type kMathContextType{
    .name = "java.math.MathContext", .interfaces = kSerializable, .slots = &kContextSlots};

namespace {

#define KILN_MODE(Name, field) KILN_MEMBER("static RoundingMode " field, RoundingMode##Name),
constexpr Member kModeMembers[] = {
    KILN_MEMBER("static RoundingMode valueOf(String)", RoundingModeOfName),
    KILN_MEMBER("static RoundingMode valueOf(int)", RoundingModeOfOrdinal),
    KILN_MEMBER("String name()", RoundingModeName),
    KILN_MEMBER("int ordinal()", RoundingModeOrdinal), KILN_EACH_ROUNDING(KILN_MODE)};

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
