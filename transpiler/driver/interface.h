// The JSON file that a namespace's users read in place of its source.
#pragma once

#include <string>

#include "transpiler/analyze/declarations.h"
#include "transpiler/analyze/diagnostic.h"
#include "transpiler/ir/linkage.h"

namespace kiln::driver {

// A part of a namespace has an interface with an empty name: the namespace's own speaks for it.
struct Interface {
  std::string label;  // of its target
  bool is_bundled = false;
  NamespaceDeclarations declarations;
  ir::NamespaceLinkage linkage;
};

std::string InterfaceToJson(const Interface& interface);
// Throws CompileError if the file is no interface.
Interface ReadInterface(const std::string& path);

// The error for one namespace with two interfaces.
CompileError TwoDefinitions(const Interface& first, const Interface& second);

}  // namespace kiln::driver
