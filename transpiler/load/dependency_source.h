// Interpreting the source of a dependency, for the sake of code that runs at build time.
//
// Macros call few of a library's functions, so the body of a `defn` is analyzed at its first call,
// among the names that it had when it was compiled.
#pragma once

#include <string>

#include "transpiler/load/build_time.h"
#include "transpiler/load/dependencies.h"
#include "transpiler/load/source.h"

namespace kiln {

// Keep it where the collector looks.
class DependencySources {
 public:
  explicit DependencySources(BuildTimeForms& build_time) : build_time_(build_time) {}

  // Runs the forms of a namespace that is declared.
  void Load(const std::string& name, const Dependencies::Entry& entry, bool is_bundled);
  // Runs a file that such a form loads.
  void LoadPart(const SourcePath& source);
  bool is_loading() const { return loading_ != nullptr; }

  // False unless the arity is one of these sources'.
  bool CompleteArity(const ast::Fn& function, ast::Arity& arity);

 private:
  class LoadingNamespace;
  class LoadingFile;

  struct DeferredForm {
    const SourceForm* source;
    Value mappings;  // of its namespace
    uint64_t seed;
    const LoadNotes* notes;
  };

  BuildTimeForms& build_time_;
  LoadingNamespace* loading_ = nullptr;
  GcVector<DeferredForm> deferred_;
};

}  // namespace kiln
