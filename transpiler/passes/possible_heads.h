// Which values of a function may keep a lazy seq alive, and which instructions may walk one.
#pragma once

#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// MayRunClojure, but for the call of a fallback, which only starts the same function again.
bool MayWalk(const Instruction& user);

// By id.
std::vector<bool> FindPossibleHeads(const Function& function);

}  // namespace kiln::ir
