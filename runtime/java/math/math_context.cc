// The members of java.math.MathContext.
#include "runtime/java/math/math_context.h"

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/rounding.h"
#include "runtime/core/numbers/tower.h"

namespace kiln {

Value NewMathContext(int64_t digits, Value mode) {
  if (digits < 0) ThrowNew(kIllegalArgumentExceptionType, "Digits < 0");
  auto* context = New<MathContext>(kMathContextType);
  context->precision = {digits, RoundingOf(mode)};
  return context;
}

Value NewHalfUpMathContext(int64_t digits) {
  return NewMathContext(digits, &ModeOf(Rounding::kHalfUp));
}

namespace {

template <int Digits, Rounding Mode>
constexpr MathContext kContext{{&kMathContextType}, {Digits, Mode}};

}  // namespace

Value MathContextUnlimited() { return &kContext<0, Rounding::kHalfUp>; }
Value MathContextDecimal32() { return &kContext<7, Rounding::kHalfEven>; }
Value MathContextDecimal64() { return &kContext<16, Rounding::kHalfEven>; }
Value MathContextDecimal128() { return &kContext<34, Rounding::kHalfEven>; }

namespace {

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

constexpr HostClass kClasses[] = {KILN_CLASS(kMathContextType, kContextMembers)};

}  // namespace

KILN_MODULE(MathContext, kClasses);

}  // namespace kiln
