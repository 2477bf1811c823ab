// The namespaces of other targets, as one target's build sees them: known from their declarations,
// and loaded from source only when code that runs at build time needs one of their values.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "transpiler/load/build_time.h"
#include "transpiler/load/dependencies.h"
#include "transpiler/load/source.h"

namespace kiln {

class DependencySet {
 public:
  DependencySet(Dependencies& dependencies, BuildTimeForms& build_time)
      : dependencies_(dependencies), build_time_(build_time) {}

  // Declares a namespace and those that it requires. Null if no dependency has it.
  const Dependencies::Entry* Declare(const std::string& name);
  bool IsDeclared(const std::string& name) const { return declared_.contains(name); }
  bool IsBundled(const Dependencies::Entry& entry) const;

  // Running code has required this namespace, which is declared.
  void NoteRequired(const std::string& name);
  // Loads the source of a declared namespace, unless that has begun.
  void NeedSource(const std::string& name);
  // Loads the sources that may have changed this var of clojure.core.
  void NeedCoreState(const Var* var);
  // Runs a file that a dependency's source loads.
  void LoadPart(const SourcePath& source);
  bool IsLoadingSource() const { return loading_ != nullptr; }

 private:
  struct Declared {
    const Dependencies::Entry* entry;
    bool is_loaded = false;
  };
  class Loading;

  void LoadSkipped();
  void LoadSource(const std::string& name);

  Dependencies& dependencies_;
  BuildTimeForms& build_time_;
  std::map<std::string, Declared> declared_;
  // Required, in this order, but not yet needed. One may add to the state of another, as with
  // defmethod, so they load together.
  std::vector<std::string> skipped_;
  Loading* loading_ = nullptr;
};

}  // namespace kiln
