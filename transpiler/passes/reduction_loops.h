// `reduce` with a known function, as a loop that calls that function directly.
#pragma once

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// Returns whether there was such a reduction.
bool LoopReductions(Function& function);

}  // namespace kiln::ir
