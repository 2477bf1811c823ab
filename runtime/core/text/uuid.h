// The representation of java.util.UUID.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// Its to_string slot gives the usual 36 characters.
extern const Type kUuidType;

// UUID.fromString. Throws IllegalArgumentException.
Value UuidFromString(Value string);

// Libraries use random UUIDs as mere identities, in code that macros run too. While building,
// randomUUID gives a stand-in that can be compared and hashed, but has no bits to show or compile.
bool IsStandInUuid(Value value);

struct Uuid : Object {
  uint64_t high, low;
  bool is_stand_in;  // see IsStandInUuid
};

const Uuid& WithKnownBits(Value value);
Value NewUuid(int64_t high, int64_t low);
int64_t UuidHighBits(Value self);
int64_t UuidLowBits(Value self);

}  // namespace kiln
