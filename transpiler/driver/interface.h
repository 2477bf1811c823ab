// The JSON file that a namespace's users read in place of its source.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/ir/linkage.h"
#include "transpiler/load/dependencies.h"
#include "transpiler/tree/declarations.h"

namespace kiln::driver {

// A part of a namespace has an interface with an empty name: the namespace's own speaks for it.
struct Interface {
  std::string label;  // of its target
  bool is_bundled = false;
  // Only for a namespace from a jar: a digest of its C++. Copies with one digest count as one.
  std::string digest;
  NamespaceDeclarations declarations;
  LoadNotes notes;
  std::set<std::string> macro_side;  // its vars that the digest `macros` covers: see digests.h
  ir::NamespaceLinkage linkage;
};

std::string InterfaceToJson(const Interface& interface);
// Throws CompileError if the file is no interface.
Interface ReadInterface(const std::string& path);
// Whether its declarations have `supplies`, at a fraction of the cost of parsing them.
bool IsInterfaceOfSupplier(const std::string& path);

// Throws CompileError unless these two interfaces of one namespace stand for the same code.
void CheckSameCode(const Interface& first, const Interface& second);

struct CompiledSource {
  std::string source_path;
  std::string interface_path;
};

// Which sources an import compiles is known only once it has, so its interface is a folder that
// holds theirs, with a list.
bool IsInterfaceFolder(const std::string& path);
void WriteInterfaceList(const std::string& folder, const std::string& label,
                        const std::vector<CompiledSource>& sources);
std::string ImportLabel(const std::string& folder);
// What the folder or the pack lists, or for the interface of a single source, just that.
std::vector<CompiledSource> ExpandInterfaces(const CompiledSource& given);

}  // namespace kiln::driver
