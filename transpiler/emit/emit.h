// From the IR to C++. The text depends on nothing but the IR, so equal sources give equal files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/java/net/resource.h"
#include "transpiler/ir/program.h"

namespace kiln::emit {

struct UnitOptions {
  bool checks_in_loops = false;  // each turn checks the stack, so that a REPL can stop it
  bool may_split = false;
};

// The text of each file. Only a very large unit that `may_split` has more than one.
std::vector<std::string> EmitUnit(const ir::Program& program, ir::Unit& unit, UnitOptions options);

// What the constant names in a program's lookups can mean in one namespace.
struct QuotedUnit {
  std::string ns_name;
  bool is_required = false;
  std::vector<std::string> vars = {};
  std::vector<std::string> types = {};
};

struct MainUnit {
  std::string label;
  std::string main_namespace;  // empty for a library that C++ code depends on
  std::vector<std::string> namespaces;
  std::vector<std::string> autoloaded;  // those of them that load before the main one
  std::vector<std::string> units;
  std::vector<std::string> types;
  // Absent if such names need the whole registry.
  std::optional<std::vector<QuotedUnit>> quoted_units;
  // Vars, as "ns/name", that are linked where they are defined, but on which nothing in this
  // program relies.
  std::vector<std::string> unlinked_vars;
  bool has_evaluator = false;
  bool is_repl = false;
  // In a test, where the main namespace is the runner: the namespaces that it is to test.
  std::vector<std::string> tested_namespaces;
};

// The file that holds the registry, and main() or what a library does in its place.
std::string EmitMain(const MainUnit& main);

// The file that holds the table of resources. There is at least one.
std::string EmitResources(Span<Resource> resources);

}  // namespace kiln::emit
