// The fields of an instance of a user type by their indices, for reflection and for what updates a
// field atomically.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Throws unless the object has that many fields.
Value& FieldAt(Value object, int64_t index);
// As to a volatile field.
void StoreField(Value& place, Value value);

}  // namespace kiln
