// The sub-expressions of any node of the analyzer's tree.
#pragma once

#include <vector>

#include "transpiler/tree/ast.h"

namespace kiln::ast {

// Includes the bodies of functions and methods.
std::vector<const Node*> ChildrenOf(const Node& node);

// Where the node keeps them, for rewriting. It leaves out methods, which can only be functions.
std::vector<Node**> PlacesOfChildren(Node& node);

// Node::As, for a node that is to be changed.
template <typename T>
T& Edit(Node& node) {
  return static_cast<T&>(node);
}

}  // namespace kiln::ast
