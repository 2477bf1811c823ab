// The part of chunks that generated code reads and writes in line. seq.h has the rest.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// The items follow the header.
struct ChunkBuffer : Object {
  int32_t count;
  int32_t capacity;  // kFinished once a chunk shares the items

  static constexpr int32_t kFinished = -1;
  Value* items() { return reinterpret_cast<Value*>(this + 1); }
};

}  // namespace kiln
