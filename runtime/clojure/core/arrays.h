// The array primitives that other parts of the runtime call.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// `to-array`: an array of objects itself, or a new Object[] of the items of a collection.
Value ToObjectArray(Value collection);

}  // namespace kiln
