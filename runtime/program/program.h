// The life of a program: start-up, the call of -main, and the way out.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

// Starts the runtime, binds what `clojure.main -m` binds, calls `load`, and applies the var that it
// returns to the arguments after argv[0]. Flushes output and returns the exit status: 1, after a
// report on stderr, if an exception escapes.
int RunProgram(int argc, char** argv, Var* (*load)());

// While this is set on a thread, every operation that touches the environment, the clock, a file,
// randomness or another thread calls it first, with its own name. The transpiler throws from it to
// keep the build machine out of a binary.
using OutsideWorldGuard = void (*)(const char* operation);
extern constinit thread_local OutsideWorldGuard outside_world_guard;

inline void TouchOutsideWorld(const char* operation) {
  if (outside_world_guard != nullptr) outside_world_guard(operation);
}

}  // namespace kiln
