// From the analyzer's tree to the IR.
#pragma once

#include "transpiler/ir/linkage.h"
#include "transpiler/ir/program.h"
#include "transpiler/tree/analyzed_target.h"

namespace kiln::ir {

// `program` has no units. Calls of functions that cannot change come out direct-linked.
void LowerTarget(const AnalyzedTarget& target, LinkageSource& dependencies, Program& program);

}  // namespace kiln::ir
