// The Numbers outside Clojure's tower: the atomic ones, and a program's own. IsNumber is false of
// them. As on the JVM, arithmetic takes each for its `longValue`.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// The slots of one that is written in C++. Its class must be extensible.
struct OtherNumberSlots : Slots {
  int64_t (*long_value)(Value self);
};

bool IsOtherNumber(Value value);
// `number?`
bool IsAnyNumber(Value value);
int64_t OtherNumberToLong(Value self);
double OtherNumberToDouble(Value self);

}  // namespace kiln
