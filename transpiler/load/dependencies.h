// What loading asks of whoever has the interfaces, sources and jars of a target's dependencies.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "transpiler/tree/declarations.h"

namespace kiln {

// A namespace in which the file of another defines or interns vars, or which that file makes.
struct GuestNamespace {
  std::string name;
  std::vector<VarDeclaration> vars;
};

// What other targets must know, besides its declarations, of how a compiled namespace loads.
struct LoadNotes {
  std::string failure;                   // why loading it is certain to throw, if it is
  std::string salt;                      // for the seeds of its forms
  std::vector<std::string> environment;  // of its build, each as NAME=VALUE
  // Expanding the macros in its functions has effects, so that must not wait for a call.
  bool expands_in_order = false;
  // Its vars, as "ns/name", whose functions may intern vars or change what names mean.
  std::set<std::string> namespace_changers;
  std::vector<GuestNamespace> guests;
};

// The namespaces that other targets have compiled.
class Dependencies {
 public:
  struct Entry {
    std::string source_path;
    bool is_direct;  // bundled, or from a target in `deps` itself
    const NamespaceDeclarations* declarations;
    LoadNotes notes = {};
  };

  virtual ~Dependencies() = default;
  // Null if there is no such namespace.
  virtual const Entry* Find(std::string_view ns_name) = 0;
  // The source whose path ends in this, such as "clojure/core/seqs.clj", or an empty string.
  virtual std::string FindSource(std::string_view path_suffix) = 0;
  // The sources named data_readers.clj.
  virtual std::vector<std::string> DataReaderFiles() { return {}; }
  // The namespaces of the targets in `deps` itself whose declarations have `supplies`.
  virtual std::vector<std::string> Suppliers() { return {}; }
  // The label of an import whose jars have this namespace, or an empty string.
  virtual std::string FindImportWith(std::string_view /*ns_name*/) { return ""; }

  // What the path of each bundled source begins with.
  std::string BundledRoot() {
    const std::string core = FindSource("clojure/core.clj");
    return core.substr(0, core.rfind("clojure/core.clj"));
  }
};

}  // namespace kiln
