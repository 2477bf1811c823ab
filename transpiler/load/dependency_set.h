// The namespaces of other targets, as one target's build sees them: known from their declarations,
// and loaded from source only when code that runs at build time needs one of their values.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "transpiler/load/build_time.h"
#include "transpiler/load/dependencies.h"
#include "transpiler/load/dependency_source.h"

namespace kiln {

class DependencySet {
 public:
  DependencySet(Dependencies& dependencies, BuildTimeForms& build_time)
      : dependencies_(dependencies), sources_(build_time) {}

  // Declares a namespace and those that it requires. Null if no dependency has it.
  const Dependencies::Entry* Declare(const std::string& name);
  bool IsDeclared(const std::string& name) const { return declared_.contains(name); }
  bool IsBundled(const Dependencies::Entry& entry) const;

  // Running code has required this namespace, which is declared.
  void NoteRequired(const std::string& name);
  // Loads the source of a declared namespace, unless that has begun.
  void NeedSource(const std::string& name);
  // Loads the sources that may give this var its value, or have changed that.
  void NeedValueOf(const Var* var);
  DependencySources& sources() { return sources_; }

  // Whether a dependency has declared the var, in its own namespace or as a guest.
  bool Declares(const Var* var) const { return hosts_.contains(var); }
  bool ChangesNamespaces(const Var* var) const {
    return namespace_changers_.contains(VarName(var));
  }

 private:
  struct Declared {
    const Dependencies::Entry* entry;
    bool is_loaded = false;
  };

  void LoadSkipped();
  void LoadSource(const std::string& name);

  Dependencies& dependencies_;
  DependencySources sources_;
  std::map<std::string, Declared> declared_;
  // Required, in this order, but not yet needed. One may add to the state of another, as with
  // defmethod, so they load together.
  std::vector<std::string> skipped_;
  std::map<const Var*, std::string> hosts_;  // the namespace whose source defines each
  std::set<std::string> namespace_changers_;
};

}  // namespace kiln
