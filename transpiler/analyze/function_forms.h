// The forms of the functions that a build has analyzed. A macro may put a function itself in its
// expansion, as one that copies a var's :inline does. The JVM then makes a new instance of the
// function's class, and Kiln compiles its form again.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

struct FunctionForm {
  const ast::Fn* node;
  Value form;
  Value ns;  // in which it was analyzed
};

// Outside a build, this does nothing.
void RememberFunctionForm(const ast::Fn& node, Value form);
// Null if the function closes over something, or has no form.
const FunctionForm* FindFunctionForm(Value function);

}  // namespace kiln
