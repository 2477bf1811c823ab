// What the printer needs to know of agents.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Whether `reference` is an agent that an exception has stopped.
bool IsFailedAgent(Value reference);

}  // namespace kiln
