// Pseudo-random numbers.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kRandomType;

// Math.random.
double MathRandom();
// Members of a java.util.Random.
Value NewRandom();
void RandomNextBytes(Value self, Value bytes);
int64_t RandomNextIntBelow(Value self, int64_t bound);

}  // namespace kiln
