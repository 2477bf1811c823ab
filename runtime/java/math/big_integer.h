// What clojure.lang.BigInt shares with java.math.BigInteger.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

int64_t BignumBitLength(Value self);

}  // namespace kiln
