// The types of RoundingMode and MathContext, which *math-context* holds.
#include "runtime/core/numbers/rounding.h"

#include "runtime/core/equality.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

const Enum& ModeOf(Rounding rounding) { return kRoundingModes[static_cast<int>(rounding)]; }

Rounding RoundingOf(Value mode) {
  return static_cast<Rounding>(OrdinalIn(kRoundingModeType, mode));
}

Precision PrecisionOf(Value context) {
  return Expect<MathContext>(context, kMathContextType)->precision;
}

int64_t MathContextDigits(Value self) { return PrecisionOf(self).digits; }
Value MathContextMode(Value self) { return &ModeOf(PrecisionOf(self).rounding); }

namespace {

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

constinit const Type kRoundingModeType = EnumType("java.math.RoundingMode");
constinit const Type kMathContextType{
    .name = "java.math.MathContext", .interfaces = kSerializable, .slots = &kContextSlots};

}  // namespace kiln
