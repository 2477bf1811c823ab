// What a map pattern in a binding form reads from.
#pragma once

#include "runtime/core/collections/operations.h"

namespace kiln {

// Keyword arguments as a map.
Value MapFromArguments(Value arguments);

KILN_INLINE Value MapToDestructure(Value value) {
  return value.IsObject() && IsSeq(value) ? MapFromArguments(value) : value;
}

}  // namespace kiln
