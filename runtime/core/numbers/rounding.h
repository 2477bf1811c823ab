// The host objects that say how a BigDecimal rounds.
#pragma once

#include "runtime/core/numbers/tower.h"

namespace kiln {

extern const Type kRoundingModeType;

// The RoundingMode for one of BigDecimal's ROUND_ constants.
Value RoundingModeOfOrdinal(int64_t ordinal);
Value MathContextUnlimited();

// What a RoundingMode and a MathContext say. Both check their argument.
Rounding RoundingOf(Value mode);
Precision PrecisionOf(Value context);

}  // namespace kiln
