// The part of vectors that generated code reads in line. vector.h has the rest.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

struct Vector : Object {
  int32_t count;
  int32_t hash;
};

// A vector of up to 32 items without metadata: a single cell that holds its items.
struct FlatVector : Vector {
  Value* items() { return reinterpret_cast<Value*>(this + 1); }
};

}  // namespace kiln
