// The host objects that say how a BigDecimal rounds.
#pragma once

#include "runtime/core/host/enum.h"
#include "runtime/core/numbers/decimal.h"

namespace kiln {

extern const Type kRoundingModeType;

// What a RoundingMode and a MathContext say. Both check their argument.
Rounding RoundingOf(Value mode);
Precision PrecisionOf(Value context);

const Enum& ModeOf(Rounding rounding);
int64_t MathContextDigits(Value self);
Value MathContextMode(Value self);

// In the order of Rounding.
inline constexpr Enum kRoundingModes[] = {
    {{&kRoundingModeType}, "UP", 0},        {{&kRoundingModeType}, "DOWN", 1},
    {{&kRoundingModeType}, "CEILING", 2},   {{&kRoundingModeType}, "FLOOR", 3},
    {{&kRoundingModeType}, "HALF_UP", 4},   {{&kRoundingModeType}, "HALF_DOWN", 5},
    {{&kRoundingModeType}, "HALF_EVEN", 6}, {{&kRoundingModeType}, "UNNECESSARY", 7},
};

}  // namespace kiln
