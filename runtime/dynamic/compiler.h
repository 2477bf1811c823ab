// What clojure.lang.Compiler holds: the vars through which a macro learns about its call, and the
// way to the evaluator.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

// Compiler/LINE: the line of the innermost enclosing form that has one. A call that another macro
// made has none in its own metadata.
extern Var var_compiler_line;
// Compiler/LOOP_LOCALS: a vector of the LocalBindings that a `recur` here would set, or nil.
extern Var var_loop_locals;

// A Compiler$LocalBinding, which is what &env maps a local's name to. `static_type` may be null.
Value NewLocalBinding(Value symbol, const Type* static_type);

// `eval` in a compiled program. The runtime's weak definition throws. A program that names `eval`
// links the front end's, so that the registry alone does not bring in the front end.
Value EvalInCompiledProgram(Value form);

}  // namespace kiln
