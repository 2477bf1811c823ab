// Compiling a tree for the evaluator. It takes one quick pass, since most macros run only once.
#pragma once

#include "transpiler/evaluate/code.h"
#include "transpiler/tree/ast.h"

namespace kiln::evaluate {

// `name` and `file` are what stack traces show. Inner functions wait for their own first calls.
const Code* CompileArity(const ast::Fn& function, const ast::Arity& arity, const char* name,
                         const char* file);
const Code* CompileTopLevel(const ast::TopLevel& form, const char* name, const char* file);

}  // namespace kiln::evaluate
