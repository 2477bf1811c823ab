// The abstract classes above every function.
#pragma once

#include "runtime/core/call.h"

namespace kiln {

extern const Type kAFnType, kRestFnType;

}  // namespace kiln
