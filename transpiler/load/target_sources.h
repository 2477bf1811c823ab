// Which namespace each source of a target holds.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "transpiler/analyze/recovery.h"
#include "transpiler/load/target.h"

namespace kiln {

// Every source of an ordinary target is compiled. Those of an import are like a class path: a file
// is read only once something asks for it. The functions throw CompileError.
class TargetSources {
 public:
  TargetSources(const TargetOptions& options, Dependencies& dependencies, Damage& damage);

  // Checks the target's namespaces, and returns those at which its analysis starts. Call it first.
  // It notes the mistakes that it finds, and throws none.
  std::vector<std::string> FindRoots();

  // Whether this target compiles the namespace.
  bool Has(const std::string& ns_name);
  // The index in TargetOptions::sources of such a namespace's file.
  size_t IndexOf(const std::string& ns_name) const { return indices_.at(ns_name); }
  // The namespace that a source declares, or an empty string if it is a part of one.
  std::string NamespaceIn(size_t index) const;
  // The path of the source with this name, such as "my/app.clj", or an empty string.
  std::string FindFile(const std::string& name) const;
  // Nothing has loaded this source, which may be a mistake.
  void NoteUnloaded(size_t index);

 private:
  void AddSource(size_t index);
  void AddFromJars(const std::string& ns_name);
  CompileError NotInJars(const std::string& ns_name) const;

  const TargetOptions& options_;
  Dependencies& dependencies_;
  Damage& damage_;
  std::set<size_t> faulty_;
  std::map<std::string, size_t> indices_;  // by namespace
};

}  // namespace kiln
