// What agents need to know of software transactions.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// If the calling thread is in a transaction, has `effect` called on `argument` when that commits,
// and returns true.
bool DeferUntilCommit(void (*effect)(Value), Value argument);

}  // namespace kiln
