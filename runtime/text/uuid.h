// java.util.UUID.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Its to_string slot gives the usual 36 characters.
extern const Type kUuidType;

// UUID.fromString. Throws IllegalArgumentException.
Value UuidFromString(Value string);

}  // namespace kiln
