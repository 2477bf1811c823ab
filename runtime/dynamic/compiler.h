// The local bindings of clojure.lang.Compiler, and the way to the evaluator.
#pragma once

#include "runtime/core/type.h"
#include "runtime/macros/compiler_vars.h"

namespace kiln {

// A Compiler$LocalBinding, which is what &env maps a local's name to. `static_type` may be null.
Value NewLocalBinding(Value symbol, const Type* static_type, bool is_argument);

// RT.var, which takes two Strings.
Value RtVar(Value ns, Value name);

// Throws if the program has loaded clojure.spec.alpha, and the call `form` does not suit the spec
// of the var `macro`. It does nothing at build time.
void CheckMacroSpecs(Value macro, Value form);

// `eval` in a compiled program. The runtime's weak definition throws. A program that names `eval`
// links the front end's, so that the registry alone does not bring in the front end.
Value EvalInCompiledProgram(Value form);

}  // namespace kiln
