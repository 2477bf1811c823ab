// The guard of each thread.
#include "runtime/core/outside_world.h"

#include "runtime/core/thread_context.h"

namespace kiln {

constinit thread_local OutsideWorldGuard outside_world_guard = nullptr;

}  // namespace kiln
