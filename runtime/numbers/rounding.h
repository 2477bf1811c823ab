// The host objects that say how a BigDecimal rounds.
#pragma once

#include "runtime/numbers/tower.h"

namespace kiln {

extern const Type kRoundingModeType;

// From a RoundingMode, one of BigDecimal's ROUND_ constants, and a MathContext. Each checks.
Rounding RoundingOf(Value mode);
Rounding RoundingOfOrdinal(int64_t ordinal);
Precision PrecisionOf(Value context);

}  // namespace kiln
