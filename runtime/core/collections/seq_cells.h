// The seqs that generated code makes and reads in line. seq.h has the rest.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// The start of every seq, and of each other collection that has room for metadata.
struct Obj : Object {
  Value meta;
};

extern const Type kASeqType;
// Whether a value of this type has items, and is its own `seq`.
KILN_INLINE bool IsPlainSeqType(const Type* type) {
  return type->superclass == &kASeqType && type->kind == TypeKind::kClass;
}

extern const Obj kEmptyList;
inline Value EmptyList() { return &kEmptyList; }
inline Value OrEmptyList(Value seq) { return seq.IsNil() ? EmptyList() : seq; }

// A Cons, and the start of a PersistentList.
struct ConsCell : Obj {
  Value first;
  Value more;  // a seq or nil
};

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

}  // namespace kiln
