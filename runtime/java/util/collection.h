// The members of Collection and List on which the algorithms of java.util.Collections build.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/gc_containers.h"

namespace kiln {

// The items of a Collection as `toArray` gives them: a synchronized one is locked meanwhile.
GcVector<Value> CollectionItems(Value self);
bool CollectionContains(Value self, Value item);
Value ListGet(Value self, int64_t index);
Value ListSet(Value self, int64_t index, Value item);

[[noreturn]] inline void ThrowEmpty() {
  ThrowNew(kNoSuchElementExceptionType, "The collection is empty");
}

bool CollectionAdd(Value self, Value item);

}  // namespace kiln
