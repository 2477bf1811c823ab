// java.math.RoundingMode.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// The RoundingMode for one of BigDecimal's ROUND_ constants.
Value RoundingModeOfOrdinal(int64_t ordinal);

}  // namespace kiln
