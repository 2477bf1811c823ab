// The abstract classes above every function, and how one function passes a call to another.
#pragma once

#include "runtime/core/call.h"
#include "runtime/core/compiled_code.h"

namespace kiln {

extern const Type kAFnType, kRestFnType;

// Passes the call of a Calls::invoke_many entry on to another function.
KILN_INLINE Value PassOn(Value function, Values arguments) {
  return InvokeTaking(function, Scratch(arguments), arguments.size);
}

// SweepStack for a path that is taken often, and whose next frames are known to be small.
template <size_t Bytes>
[[gnu::noinline]] void SweepNextFrames() {
  struct {
    Value words[Bytes / sizeof(Value)];
  } area;
  Release(area.words[0]);  // for the result register
  Release(area.words);
}

// Passes a call on to the function that `choose(arguments...)` returns. The arguments wait in slots
// that are then cleared, so the caller's frame does not keep the head of a lazy seq.
template <typename Choose, typename... Arguments>
KILN_INLINE Value ForwardCall(Choose choose, Arguments... arguments) {
  (Hold(arguments), ...);
  const Value function = choose(arguments...);
  return Invoke(function, Release(arguments)...);
}

}  // namespace kiln
