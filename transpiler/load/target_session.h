// The state of AnalyzeTarget: target.cc orders the namespaces, and target_unit.cc takes one file.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "transpiler/load/build_time.h"
#include "transpiler/load/dependency_set.h"
#include "transpiler/load/session.h"
#include "transpiler/load/target.h"
#include "transpiler/load/target_sources.h"

namespace kiln {

// Keep it on the stack.
class TargetSession final : public Session {
 public:
  TargetSession(const TargetOptions& options, Dependencies& dependencies)
      : options_(options), dependencies_(dependencies), units_(options.sources.size()) {}

  AnalyzedTarget Analyze();

 private:
  class Compiling;

  // A namespace of the target whose analysis has begun.
  struct OwnNamespace {
    bool is_finished = false;
    bool always_throws = false;  // it is lenient, and requires a namespace that is missing
    NamespaceDeclarations declarations;
    std::set<std::string> reachable;  // every namespace that is loaded once it is
    std::vector<size_t> sources;      // its own file, and then its parts
    std::vector<const TypeFacts*> types;
  };

  static constexpr const char* kCore = "clojure.core";

  // A source of the target may need macros whose definitions still wait in the queue.
  bool CanLoadNow(const std::string& ns_name) override {
    return !build_time_.is_catching_up() || !sources_.Has(ns_name);
  }
  bool LoadNamespace(Value name) override;
  bool LoadPath(const std::string& stem) override;
  void NeedValueOf(Var* var) override;
  void NeedMethodsOf(const UserType& type) override;
  void NeedClass(std::string_view name) override;
  void NeedFactsOf(Var* var) override;
  std::string FindFile(const std::string& name) override;

  // Analyzes or declares a namespace. False if there is none.
  bool MakeKnown(const std::string& name);
  void AnalyzeNamespace(const std::string& name);
  void AnalyzeUnit(size_t index, const std::string& ns_name, const std::string& stem, bool is_part);
  void AddReachable(const std::string& name, std::set<std::string>& reachable);
  void CheckRequirable(Value name, bool is_forgiving);
  void FindOpenVars(AnalyzedTarget& target);

  const TargetOptions& options_;
  Dependencies& dependencies_;
  const std::vector<std::string> suppliers_ = dependencies_.Suppliers();
  Findings findings_;
  BuildTimeForms build_time_{findings_};
  DependencySet dependency_set_{dependencies_, build_time_};

  TargetSources sources_{options_, dependencies_};
  std::map<std::string, OwnNamespace> own_;
  std::vector<std::string> under_way_;  // each requires the next
  std::vector<std::string> finished_;
  GcVector<AnalyzedUnit*> units_;  // by source
  Value data_readers_;             // those of the target's own sources
  std::vector<std::unique_ptr<cpp::CppCode>> cpp_code_;
};

}  // namespace kiln
