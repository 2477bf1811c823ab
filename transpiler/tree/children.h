// The sub-expressions of any node of the analyzer's tree.
#pragma once

#include <vector>

#include "transpiler/tree/ast.h"

namespace kiln::ast {

// Includes the bodies of functions and methods.
std::vector<const Node*> ChildrenOf(const Node& node);

}  // namespace kiln::ast
