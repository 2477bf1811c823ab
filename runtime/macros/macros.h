// The macros that every definition needs. They are native so that builds are quick and so that
// clojure.core can use them from its first line.
//
// Each takes the whole call and returns its expansion, or throws IllegalArgumentException.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

Value ExpandLet(Value form);
Value ExpandLoop(Value form);
Value ExpandFn(Value form);
Value ExpandDefn(Value form);
Value ExpandPrivateDefn(Value form);
Value ExpandDefmacro(Value form);

// `destructure`: the bindings of a `let` as a vector that binds only symbols.
Value DestructureBindings(Value bindings);

}  // namespace kiln
