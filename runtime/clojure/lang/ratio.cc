// The members of clojure.lang.Ratio.
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/rounding.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/java/math/math_context.h"

namespace kiln {

Value NewRatio(Value numerator, Value denominator) {
  return BoxRatio({Expect<BoxedBignum>(numerator, kBigIntegerType)->value,
                   Expect<BoxedBignum>(denominator, kBigIntegerType)->value});
}
Value RatioNumerator(Value self) { return BoxBigInteger(WidenToFraction(self).numerator); }
Value RatioDenominator(Value self) { return BoxBigInteger(WidenToFraction(self).denominator); }

Value RatioToRoundedDecimal(Value self, Value context) {
  const auto [numerator, denominator] = WidenToFraction(self);
  return BoxBigDecimal(DivideDecimals({numerator}, {denominator}, PrecisionOf(context)));
}
Value RatioToDecimal(Value self) { return RatioToRoundedDecimal(self, MathContextUnlimited()); }

namespace {

constexpr Member kRatioMembers[] = {
    KILN_MEMBER("new(BigInteger, BigInteger)", NewRatio),
    KILN_MEMBER("BigInteger numerator", RatioNumerator),
    KILN_MEMBER("BigInteger denominator", RatioDenominator),
    KILN_MEMBER("BigInteger bigIntegerValue()", ToBigInteger),
    KILN_MEMBER("BigDecimal decimalValue()", RatioToDecimal),
    KILN_MEMBER("BigDecimal decimalValue(MathContext)", RatioToRoundedDecimal),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kRatioType, kRatioMembers)};

}  // namespace

KILN_MODULE(Ratio, kClasses);

}  // namespace kiln
