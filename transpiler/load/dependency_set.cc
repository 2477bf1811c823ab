// Declaring dependencies, and loading their sources on demand.
#include "transpiler/load/dependency_set.h"

#include <utility>

#include "runtime/dynamic/directives.h"
#include "transpiler/load/core_index.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/session.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// A dependency's `derive` shows here, to code that never names that dependency.
Var* GlobalHierarchy() { return FindInternedVar(CoreNamespace(), KILN_SYMBOL("global-hierarchy")); }

}  // namespace

// Loads the source of a namespace whose vars exist already. Each is out of sight until its `def`,
// so that the forms before mean what they meant when they were compiled.
class DependencySet::Loading final : public InterpretingInSession {
 public:
  Loading(Value ns, BuildTimeForms& build_time) : ns_(ns), build_time_(build_time) {
    is_lenient = true;
    leaves_cpp_to_run_time = true;
    reuses_types = true;
    Value& mappings = ns.As<Namespace>()->mappings;
    for (Var* var : InternedVars(ns)) {
      const Value name = NewSymbol(kNil, var->name);
      hidden_ = Assoc(hidden_, name, var);
      mappings = Dissoc(mappings, name);
      SetFlag(var, kVarDeferred, false);
      FactsOf(var).needs_source = false;
    }
  }

  void WillAnalyze(SourceForm& source) override { source_ = &source; }

  void WillDefine(Value name, Position /*position*/) override {
    if (CurrentNamespace() != ns_ || !Contains(hidden_, name)) return;
    const Value var = Get(hidden_, name);
    SetFlag(var.As<Var>(), kVarMacro, false);
    AddMapping(ns_, name, var);
    hidden_ = Dissoc(hidden_, name);
  }

  void Accept(ast::TopLevel* form) override { build_time_.Run(*form, *source_); }

  // Brings back the vars that no `def` made. One that `intern` made anew hands over its value.
  void Finish() {
    for (const Value entry : Each(hidden_)) {
      if (const Var* remade = FindInternedVar(ns_, Key(entry))) {
        DefineRoot(*Val(entry).As<Var>(), remade->root);
      }
      Value& mappings = ns_.As<Namespace>()->mappings;
      mappings = Assoc(mappings, Key(entry), Val(entry));
    }
  }

 private:
  Value ns_;
  BuildTimeForms& build_time_;
  Value hidden_;
  SourceForm* source_ = nullptr;
};

const Dependencies::Entry* DependencySet::Declare(const std::string& name) {
  if (const auto found = declared_.find(name); found != declared_.end()) return found->second.entry;
  const Dependencies::Entry* entry = dependencies_.Find(name);
  if (entry == nullptr || name == "clojure.core") return nullptr;
  declared_[name] = {entry};
  for (const std::string& required : entry->declarations->required) Declare(required);
  DeclareNamespace(*entry->declarations);
  return entry;
}

bool DependencySet::IsBundled(const Dependencies::Entry& entry) const {
  return entry.source_path.starts_with(dependencies_.BundledRoot());
}

// A bundled namespace changes nothing outside itself, so it can always wait until it is needed.
void DependencySet::NoteRequired(const std::string& name) {
  if (IsBundled(*declared_.at(name).entry)) return;
  if (IsLoadingSource()) {
    LoadSource(name);
  } else {
    skipped_.push_back(name);
    RunCoreVar(GlobalHierarchy());
    SetFlag(GlobalHierarchy(), kVarDeferred, true);
  }
}

void DependencySet::NeedSource(const std::string& name) {
  if (!IsBundled(*declared_.at(name).entry)) LoadSkipped();
  LoadSource(name);
}

void DependencySet::NeedCoreState(const Var* var) {
  if (var == GlobalHierarchy()) LoadSkipped();
}

void DependencySet::LoadSkipped() {
  if (skipped_.empty()) return;
  SetFlag(GlobalHierarchy(), kVarDeferred, false);
  for (const std::string& skipped : std::exchange(skipped_, {})) LoadSource(skipped);
}

void DependencySet::LoadSource(const std::string& name) {
  Declared& declared = declared_.at(name);
  if (std::exchange(declared.is_loaded, true)) return;
  const std::string& path = declared.entry->source_path;
  const Value user = NamespaceNamed(KILN_SYMBOL("user"));
  const LoadingState state(user, kNil, kFalse);
  Loading loading(NamespaceNamed(MakeSymbol(name)), build_time_);
  Loading* outer = std::exchange(loading_, &loading);
  AnalyzeFile({path, NamespacePath(name) + path.substr(path.rfind('.'))}, user, loading);
  loading.Finish();
  loading_ = outer;
}

void DependencySet::LoadPart(const SourcePath& source) {
  AnalyzeFile(source, CurrentNamespace(), *loading_);
}

}  // namespace kiln
