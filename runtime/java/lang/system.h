// java.lang.System and java.lang.Runtime, for the modules that add members to them.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kSystemType, kRuntimeType;

// The system properties as they are now, in a persistent map.
Value SystemProperties();
Value SystemGetProperty(Value name);
// How many processors this process may use.
int64_t ProcessorCount();

}  // namespace kiln
