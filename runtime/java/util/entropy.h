// Unpredictable bits from the operating system.
#pragma once

#include <unistd.h>

#include "runtime/core/errors.h"
#include "runtime/core/outside_world.h"

namespace kiln {

// `operation` names what the program asked for.
inline uint64_t Entropy(const char* operation) {
  TouchOutsideWorld(operation);
  uint64_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0) {
    ThrowNew(kErrorType, "%s: the system has no source of randomness", operation);
  }
  return bits;
}

}  // namespace kiln
