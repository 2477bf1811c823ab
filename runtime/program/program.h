// The life of a program: start-up, and the call of -main.
#pragma once

#include "runtime/core/outside_world.h"
#include "runtime/core/state/var.h"

namespace kiln {

// Starts the runtime, binds what `clojure.main -m` binds, calls `load`, and applies the var that it
// returns to the arguments after argv[0]. Flushes output and returns the exit status: 1, after a
// report on stderr, if an exception escapes.
int RunProgram(int argc, char** argv, Var* (*load)());

}  // namespace kiln
