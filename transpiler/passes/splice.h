// The edits that inlining and cloning are made of.
#pragma once

#include <functional>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Whether code in `unit` may hold a copy of this function's body.
bool CanCopy(const Function& function, const Unit* unit);

// Replaces each call that `wants` picks by its callee's body, and returns whether there was one.
// Calls inside those bodies are left alone. No callee may be `caller` itself.
bool InlineWhere(Function& caller, const std::function<bool(const Instruction& call)>& wants);

// A private copy of a function, in `unit`, that only direct calls reach. If the function is of
// another unit, all its code is put on `line`.
Function& CloneInto(Unit& unit, const Function& function, int line);

// Gives `copy`, which has no blocks, the signature and the body of `function`.
void CopyFunction(const Function& function, Function& copy);

}  // namespace kiln::ir
