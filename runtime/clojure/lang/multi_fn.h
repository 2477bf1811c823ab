// Multimethods (clojure.lang.MultiFn), and the `isa?` relation by which they choose a method.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kMultiFnType;

// `isa?`. A hierarchy is a map as `make-hierarchy` gives it; nil counts as an empty one.
bool IsA(Value hierarchy, Value child, Value parent);

// `name` is a String, and `hierarchy` a reference to a hierarchy.
Value NewMultiFn(Value name, Value dispatch, Value default_value, Value hierarchy);

// A multimethod with the default value :default that costs nothing until it is first used. Then
// `prepare` adds its first methods to `draft`, another MultiFn, and must not use `self`.
using PrepareMultiFn = void (*)(Value self, Value draft);
Value NewDeferredMultiFn(Value name, Value dispatch, Value hierarchy, PrepareMultiFn prepare);

// In all of these `self` is a MultiFn. Those that change it return it.
Value MultiFnAddMethod(Value self, Value dispatch_value, Value function);
Value MultiFnRemoveMethod(Value self, Value dispatch_value);
Value MultiFnPreferMethod(Value self, Value preferred, Value other);
Value MultiFnReset(Value self);
// The function that a call with this dispatch value would run, or nil.
Value MultiFnGetMethod(Value self, Value dispatch_value);
// The same, but it throws as the call would.
Value MultiFnRequireMethod(Value self, Value dispatch_value);
Value MultiFnMethodTable(Value self);
Value MultiFnPreferTable(Value self);
Value MultiFnDispatchFn(Value self);
Value MultiFnDefaultValue(Value self);
Value MultiFnHierarchy(Value self);

}  // namespace kiln
