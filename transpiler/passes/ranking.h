// The order in which functions may spend a unit's budgets.
#pragma once

#include <vector>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// The unit's functions, those that are likely to run most first, and its top-level forms last. The
// functions of one definition stay together and in order, so a closure follows its maker. Where a
// definition stands in its file makes no difference.
std::vector<Function*> RankedFunctions(Unit& unit);

}  // namespace kiln::ir
