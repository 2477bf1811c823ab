// Makes a plain C function pointer that carries a Clojure function with it.
#pragma once

#include "runtime/core/value.h"

namespace kiln::interop {

using AnyFunction = void (*)();

// Returns code that jumps to `target` with the caller's arguments untouched. C cannot say when it
// has finished with a pointer, so the code and `function` last until the process ends. Asking again
// for the same two gives the same code.
AnyFunction ThunkFor(AnyFunction target, Value function);

// The `function` of the thunk that this thread came through. Its target calls this first.
Value FunctionOfThunk();

}  // namespace kiln::interop
