// The state of AnalyzeTarget: target.cc orders the namespaces, and target_unit.cc takes one file.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transpiler/analyze/recovery.h"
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

  LoadedTarget Analyze();

 private:
  class Compiling;

  // A namespace of the target whose analysis has begun.
  struct OwnNamespace {
    bool is_finished = false;
    // From the end of its `ns` form it counts as loaded, so what it then requires may require it.
    bool is_past_ns_form = false;
    std::optional<CompileError> error;  // in an import, where only a use of it fails the build
    NamespaceDeclarations declarations;
    LoadNotes notes;
    std::map<std::string, std::vector<Var*>> guests;  // by namespace
    std::set<std::string> reachable;                  // every namespace that is loaded once it is
    std::vector<size_t> sources;                      // its own file, and then its parts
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
  void NoteEvaluatedType(const TypeFacts& type) override { evaluated_types_.insert(&type); }
  void NeedBody(const ast::Fn& function, ast::Arity& arity) override;
  std::string FindFile(const std::string& name) override;

  // Analyzes or declares a namespace. False if there is none.
  bool MakeKnown(const std::string& name);
  void AnalyzeSources();
  void CheckDoubtfulCalls(const AnalyzedTarget& target);
  void AnalyzeNamespace(const std::string& name);
  void AnalyzeUnit(size_t index, const std::string& ns_name, const std::string& stem, bool is_part);
  void AddReachable(const std::string& name, std::set<std::string>& reachable);
  void CheckRequirable(Value name, bool is_forgiving);
  void ResolveCycle(Value name);
  // Takes the vars that have appeared in namespaces without a source here as this one's guests.
  void AdoptStrayVars(OwnNamespace& host);
  void AddGuest(OwnNamespace& host, Var* var);
  void Describe(const std::string& name, LoadedTarget& target);
  void FindOpenVars(AnalyzedTarget& target);

  const TargetOptions& options_;
  Dependencies& dependencies_;
  const std::vector<std::string> suppliers_ = dependencies_.Suppliers();
  Findings findings_;
  FormDigests form_digests_;
  Damage damage_;
  BuildTimeForms build_time_{findings_};
  DependencySet dependency_set_{dependencies_, build_time_};

  TargetSources sources_{options_, dependencies_, damage_};
  std::map<std::string, OwnNamespace> own_;
  std::vector<std::string> under_way_;  // each requires the next
  std::vector<std::string> finished_;
  std::set<const TypeFacts*> evaluated_types_;
  std::set<const Var*> guest_vars_;
  std::set<const Var*> first_vars_;          // which were there before any source was analyzed
  std::set<const Var*> namespace_changers_;  // see LoadNotes
  GcVector<AnalyzedUnit*> units_;            // by source
  Value data_readers_;                       // those of the target's own sources
  std::vector<std::unique_ptr<cpp::CppCode>> cpp_code_;
};

}  // namespace kiln
