// The representation of a LazySeq, for code that reads a realised one without a call.
#pragma once

#include "runtime/core/collections/seq.h"

namespace kiln {

struct LazySeq : Obj {
  // The phase says what `content` holds.
  enum Phase : uintptr_t {
    kRealized,  // a seq or nil
    kForced,    // the result of the thunk, which an outer seq has run on the way through
    kPending,   // the thunk
    kEnded,     // nil, or another seq in this phase to realise with it: see NewEndedSeq
  };
  static constexpr uintptr_t kPhaseMask = 3;

  Value content;
  uintptr_t state;  // the Phase, and above it the ThreadContext of the thread that holds the lock

  KILN_INLINE uintptr_t LoadState() const { return __atomic_load_n(&state, __ATOMIC_ACQUIRE); }
};

Value RealizeLazySeq(Value self);

// `seq` of a LazySeq.
KILN_INLINE Value ContentsOfLazySeq(Value self) {
  if (self.As<LazySeq>()->LoadState() == LazySeq::kRealized) return self.As<LazySeq>()->content;
  return RealizeLazySeq(self);
}

}  // namespace kiln
