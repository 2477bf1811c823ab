// The edits that inlining and cloning are made of.
#pragma once

#include <functional>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Replaces each call that `wants` picks by its callee's body, and returns whether there was one.
// Calls inside those bodies are left alone. Each callee has a BodyToCopy, and is not `caller`.
bool InlineWhere(Function& caller, const std::function<bool(const Instruction& call)>& wants);

// The same between methods of class files, which take the callee's body as it is now.
bool InlineBodiesWhere(Function& caller, const std::function<bool(const Instruction& call)>& wants);

// A private copy of a function, in `unit`, that only direct calls reach. If the function is of
// another unit, all its code is put on `line`.
Function& CloneInto(Unit& unit, Function& function, int line);

}  // namespace kiln::ir
