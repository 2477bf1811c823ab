// The front end's entry points: analyzing the sources of one Bazel target, and interpreting a
// program. Both throw CompileError, and use the process's one set of namespaces.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "transpiler/analyze/ast.h"
#include "transpiler/analyze/declarations.h"
#include "transpiler/analyze/environment.h"
#include "transpiler/interop/binder.h"
#include "transpiler/interop/cpp_code.h"

namespace kiln {

// The namespaces that other targets have compiled.
class Dependencies {
 public:
  struct Entry {
    std::string source_path;
    bool is_direct;  // bundled, or from a target in `deps` itself
    const NamespaceDeclarations* declarations;
  };

  virtual ~Dependencies() = default;
  // Null if there is no such namespace.
  virtual const Entry* Find(std::string_view ns_name) = 0;
  // The source whose path ends in this, such as "clojure/core/seqs.clj", or an empty string.
  virtual std::string FindSource(std::string_view path_suffix) = 0;
  // The sources named data_readers.clj.
  virtual std::vector<std::string> DataReaderFiles() { return {}; }
  // The label of an import whose jars have this namespace, or an empty string.
  virtual std::string FindImportWith(std::string_view /*ns_name*/) { return ""; }
};

struct TargetOptions {
  std::string label;
  std::vector<std::string> sources;      // in any order
  std::vector<std::string> redefinable;  // "ns/var"
  bool is_lenient = false;
  bool is_bundled = false;
  bool opens_all_vars = false;
  bool is_for_coverage = false;
  // Called once for each source that uses C++. Empty if none may.
  std::function<std::unique_ptr<cpp::Binder>()> start_binder = {};

  // An import compiles only these, and what they require.
  std::vector<std::string> imported_namespaces;
  // Its sources by their names in the jars, as indices. Of two with one name, the first counts.
  std::map<std::string, size_t> jar_entries;

  bool is_import() const { return !imported_namespaces.empty(); }
};

// One source file. It lives in collected memory.
struct AnalyzedUnit {
  size_t source_index;  // in TargetOptions::sources
  Value ns_name;        // a String
  // A String: the namespace's name, or for a part its path without the suffix, "clojure/core/seqs".
  Value name;
  Value file;  // a String: what *file* is, "my/app.clj"
  bool is_part = false;
  ast::Nodes forms;  // the top-level forms that have an effect at run time, with each `do` split
  // The constant for CompiledUnit::directory.
  Value directory;
  const cpp::CppCode* cpp = nullptr;  // if it uses C++
};

// Keep it on the stack, where the collector looks.
struct AnalyzedTarget {
  // Each compiled source once.  A namespace comes after those that it requires,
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

AnalyzedTarget AnalyzeTarget(const TargetOptions& options, Dependencies& dependencies);

// Loads a namespace and what it requires from the sources under `roots`, running every top-level
// form in the evaluator, and returns its -main. Call it inside RunProgram.
Var* InterpretNamespace(const std::vector<std::string>& roots, std::string_view ns_name,
                        bool is_lenient = false);

}  // namespace kiln
