// The abstract classes above every function, and how one function passes a call to another.
#pragma once

#include "runtime/core/call.h"
#include "runtime/core/compiled_code.h"

namespace kiln {

extern const Type kAFnType, kRestFnType;

// Like InvokeWith on an object, but leaves cleared what it can of `arguments`.
Value InvokeTaking(Value function, Value* arguments, size_t count);

// Passes a call on to the function that `choose(arguments...)` returns. The arguments wait in slots
// that are then cleared, so the caller's frame does not keep the head of a lazy seq.
template <typename Choose, typename... Arguments>
KILN_INLINE Value ForwardCall(Choose choose, Arguments... arguments) {
  (Hold(arguments), ...);
  const Value function = choose(arguments...);
  return Invoke(function, Release(arguments)...);
}

}  // namespace kiln
