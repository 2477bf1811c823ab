// clojure.lang.PersistentQueue.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kPersistentQueueType;
Value EmptyQueue();

}  // namespace kiln
