// The representation of java.util.UUID.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Its to_string slot gives the usual 36 characters.
extern const Type kUuidType;

// UUID.fromString. Throws IllegalArgumentException.
Value UuidFromString(Value string);

struct Uuid : Object {
  uint64_t high, low;
};

Value NewUuid(int64_t high, int64_t low);
int64_t UuidHighBits(Value self);
int64_t UuidLowBits(Value self);

}  // namespace kiln
