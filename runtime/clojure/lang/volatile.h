// Volatiles, which generated code reads and writes in line.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kVolatileType;
struct Volatile : Object {
  Value value;
};

KILN_INLINE Value VolatileGet(Value cell) {
  return Value::FromBits(
      __atomic_load_n(&Expect<Volatile>(cell, kVolatileType)->value.bits, __ATOMIC_SEQ_CST));
}

// Stateful transducers do this for every item, so it publishes without a full fence.
KILN_INLINE Value VolatileReset(Value cell, Value value) {
  __atomic_store_n(&Expect<Volatile>(cell, kVolatileType)->value.bits, value.bits,
                   __ATOMIC_RELEASE);
  return value;
}

}  // namespace kiln
