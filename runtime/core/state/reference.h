// What vars, atoms, refs and agents share: metadata that can change, a validator and watches.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// An object whose class descends from these is a Var or a Reference.
extern const Type kAReferenceType, kARefType;
inline constexpr InterfaceSet kARefInterfaces = kIRef | kIReference;

struct ReferenceState {
  Value meta;  // kAbsent in a var, until VarMeta has put it together
  Value validator;
  Value watches;  // a map from keys to functions, or nil
};

struct Reference : Object {
  ReferenceState* state;  // made on demand, since few references have any
};

KILN_INLINE ReferenceState* LoadState(ReferenceState* const& place) {
  return __atomic_load_n(&place, __ATOMIC_ACQUIRE);
}
// The state of a Var or a Reference, made if need be.
ReferenceState& StateOf(Value reference);

// The meta slot of a Reference.
Value ReferenceMeta(Value reference);
// `reset-meta!`, for any IReference. Returns `meta`.
Value ResetMeta(Value reference, Value meta);

// Throws if the validator refuses `value`. `state` may be null.
void Validate(const ReferenceState* state, Value value);
void NotifyWatches(const ReferenceState* state, Value reference, Value before, Value after);

// `deref`.

}  // namespace kiln
