// The vars of clojure.lang.Compiler through which a macro learns about its call.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

// Compiler/LINE: the line of the innermost enclosing form that has one. A call that another macro
// made has none in its own metadata.
extern Var var_compiler_line;
extern Var var_compiler_column;
// Compiler/LOCAL_ENV: the macro's &env, which `macroexpand` passes on. A code walker may bind it.
extern Var var_local_env;
// Compiler/LOOP_LOCALS: a vector of the LocalBindings that a `recur` here would set, or nil.
extern Var var_loop_locals;

}  // namespace kiln
