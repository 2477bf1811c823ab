// Taking from a built-in blocking queue.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

Value BlockingQueueTake(Value self);
Value BlockingQueuePollWithin(Value self, int64_t amount, Value unit);

}  // namespace kiln
