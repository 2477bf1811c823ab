// The sub-expressions of any node of the analyzer's tree.
#pragma once

#include <vector>

#include "transpiler/analyze/ast.h"

namespace kiln::ir {

// Includes the bodies of functions and methods.
std::vector<const ast::Node*> ChildrenOf(const ast::Node& node);

}  // namespace kiln::ir
