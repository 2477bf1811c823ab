// Entering Clojure from C++, on any thread.
#pragma once

#include "runtime/core/thread_context.h"
#include "runtime/interop/exceptions.h"

namespace kiln::interop {

// Starts the runtime if need be, and readies it for calls on threads that it did not make. A thread
// that runs Clojure must call this before it gives C++ a way to call back.
void ExpectCallsFromCpp();

// Makes the calling thread one that can run Clojure, until it ends.
void AdoptCppThread();

// Returns `call()`, which may touch Values. What it throws is turned into a C++ exception.
template <typename Call>
decltype(auto) EnterClojure(const Call& call) {
  if (KILN_UNLIKELY(thread_context.stack_limit == 0)) AdoptCppThread();
  try {
    CheckStack();
    return call();
  } catch (const Thrown& thrown) {
    ThrowIntoCpp(thrown.value());
  }
}

}  // namespace kiln::interop
