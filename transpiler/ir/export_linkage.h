// Sums up what a compiled namespace offers to, and assumes of, the others.
#pragma once

#include <string>

#include "transpiler/ir/linkage.h"
#include "transpiler/ir/program.h"

namespace kiln::ir {

// The passes have run, so signatures are final.
NamespaceLinkage ExportLinkage(const Program& program, const AnalyzedTarget& target,
                               const std::string& ns_name);

}  // namespace kiln::ir
