// Finds where the evaluator can clear each local, so that a frame keeps no head of a lazy seq.
#pragma once

#include "transpiler/tree/ast.h"

namespace kiln {

// These fill in the evaluator's fields of each Node and LocalRef, but not inside inner functions.
// Any thread may call the first, which does nothing once Arity::has_last_uses is set.
void MarkLastUses(const ast::Fn& function, ast::Arity& arity);
void MarkLastUses(const ast::TopLevel& form);

}  // namespace kiln
