// The constructors of collections that RT offers too.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

Value VectorOfItems(Value items);
Value CheckedMapOfItems(Value items);
Value CheckedSetOfItems(Value items);

}  // namespace kiln
