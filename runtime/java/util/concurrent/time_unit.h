// java.util.concurrent.TimeUnit, for the members that take a timeout.
#pragma once

#include "runtime/core/state/waiting.h"

namespace kiln {

// The time `amount` of `unit`, a TimeUnit, from now.
Deadline DeadlineIn(int64_t amount, Value unit);

}  // namespace kiln
