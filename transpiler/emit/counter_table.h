// The counters of a unit that is for coverage, which runtime/core/coverage.cc reports at exit.
#pragma once

#include <string>

#include "transpiler/ir/program.h"

namespace kiln::emit {

// Defines and registers them. Empty for any other unit.
std::string CounterTable(const ir::Unit& unit);
std::string CountExpression(size_t counter);

}  // namespace kiln::emit
