// java.util.concurrent.TimeUnit, for the members that take a timeout.
#pragma once

#include "runtime/core/state/waiting.h"

namespace kiln {

// The time `amount` of `unit`, a TimeUnit, from now.
Deadline DeadlineIn(int64_t amount, Value unit);
Value TimeUnitNanos();
Value TimeUnitMillis();
int64_t TimeUnitToNanos(Value self, int64_t amount);

}  // namespace kiln
