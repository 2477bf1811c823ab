// All that the front end hands to the back end for one Bazel target.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/tree/ast.h"
#include "transpiler/tree/cpp_code.h"
#include "transpiler/tree/declarations.h"

namespace kiln {

// One source file. It lives in collected memory.
struct AnalyzedUnit {
  size_t source_index;  // in AnalyzedTarget::sources
  Value ns_name;        // a String
  // A String: the namespace's name, or for a part its path without the suffix, "clojure/core/seqs".
  Value name;
  Value file;  // a String: what *file* is, "my/app.clj"
  bool is_part = false;
  ast::Nodes forms;  // the top-level forms that have an effect at run time, with each `do` split
  // The constant for NamespaceOutline::directory.
  Value directory;
  const cpp::CppCode* cpp = nullptr;    // if it uses C++
  GcVector<const HostMember*> members;  // those that it writes in Clojure
};

// Keep it on the stack, where the collector looks.
struct AnalyzedTarget {
  std::vector<std::string> sources;  // the paths of all, compiled or not
  bool is_for_coverage = false;      // the nodes have their origins

  // Each compiled source once. A namespace comes after those that it requires,
  // and before its own parts.
  GcVector<AnalyzedUnit*> units;
  std::vector<NamespaceDeclarations> declarations;  // one for each namespace, in the same order

  // Vars as "ns/name", of this target or another. This target's code reads an open var through its
  // root. It certainly changes the root of a redefined one, which is open too.
  std::set<std::string> open_vars;
  std::set<std::string> redefined_vars;
  bool links_nothing = false;  // every var is read through its root, those of clojure.core too

  std::vector<std::string> warnings;  // rendered
  std::set<UnsupportedUse> unsupported;
  std::set<std::string> member_names;  // of the methods and fields of user types, munged
  std::vector<std::unique_ptr<cpp::CppCode>> cpp_code;  // what the units point to
};

}  // namespace kiln
