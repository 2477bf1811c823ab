// Tells a user, by source line, what the passes left boxed, dynamic or allocated, and why.
#pragma once

#include <string>

#include "transpiler/ir/program.h"

namespace kiln::ir {

// Lines of the form "file:line: finding". The passes have run.
std::string OptimizationReport(Unit& unit);

}  // namespace kiln::ir
