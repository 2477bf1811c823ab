// java.lang.System and java.lang.Runtime, for the modules that add members to them.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kSystemType, kRuntimeType;

// The system properties: a persistent map, or the Properties that has taken its place.
Value SystemProperties();
// Replaces them if they are still `expected`. nil stands for the defaults.
bool ExchangeSystemProperties(Value expected, Value replacement);
Value SystemGetProperty(Value name);
// How many processors this process may use.
int64_t ProcessorCount();

}  // namespace kiln
