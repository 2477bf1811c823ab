// The vars that clojure.lang.Compiler holds, through which a macro learns about its call.
#pragma once

#include "runtime/state/var.h"

namespace kiln {

// Compiler/LINE: the line of the innermost enclosing form that has one. A call that another macro
// made has none in its own metadata.
extern Var var_compiler_line;

}  // namespace kiln
