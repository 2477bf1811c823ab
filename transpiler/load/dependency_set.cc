// Declaring dependencies, and loading their sources on demand.
#include "transpiler/load/dependency_set.h"

#include <utility>

#include "transpiler/analyze/load_failures.h"
#include "transpiler/load/core_index.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/uses.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// A dependency's `derive` shows here, to code that never names that dependency.
Var* GlobalHierarchy() { return FindInternedVar(CoreNamespace(), KILN_SYMBOL("global-hierarchy")); }

}  // namespace

const Dependencies::Entry* DependencySet::Declare(const std::string& name) {
  if (const auto found = declared_.find(name); found != declared_.end()) return found->second.entry;
  const Dependencies::Entry* entry = dependencies_.Find(name);
  if (entry == nullptr || name == "clojure.core") return nullptr;
  declared_[name] = {entry};
  const Activity activity(Activity::kBookkeeping);
  DeclareNamespace(*entry->declarations, [&] {
    for (const std::string& required : entry->declarations->required) Declare(required);
  });
  const Value ns = NamespaceNamed(MakeSymbol(name));
  for (const Var* var : InternedVars(ns)) hosts_[var] = name;
  for (const GuestNamespace& guest : entry->notes.guests) {
    const Value home = CreateNamespace(MakeSymbol(guest.name));
    for (const VarDeclaration& var : guest.vars) {
      if (FindInternedVar(home, NewSymbol(kNil, NewString(var.name))) != nullptr) continue;
      hosts_[DeclareVar(home, var)] = name;
    }
  }
  namespace_changers_.insert(entry->notes.namespace_changers.begin(),
                             entry->notes.namespace_changers.end());
  if (!entry->notes.failure.empty()) NoteLoadFailure(ns, entry->notes.failure);
  return entry;
}

bool DependencySet::IsBundled(const Dependencies::Entry& entry) const {
  return entry.source_path.starts_with(dependencies_.BundledRoot());
}

// A bundled namespace changes nothing outside itself, so it can always wait until it is needed.
void DependencySet::NoteRequired(const std::string& name) {
  if (IsBundled(*declared_.at(name).entry)) return;
  if (sources_.is_loading()) {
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

void DependencySet::NeedValueOf(const Var* var) {
  if (var == GlobalHierarchy()) LoadSkipped();
  if (const auto host = hosts_.find(var); host != hosts_.end()) NeedSource(host->second);
}

void DependencySet::LoadSkipped() {
  if (skipped_.empty()) return;
  SetFlag(GlobalHierarchy(), kVarDeferred, false);
  for (const std::string& skipped : std::exchange(skipped_, {})) LoadSource(skipped);
}

void DependencySet::LoadSource(const std::string& name) {
  Declared& declared = declared_.at(name);
  if (!std::exchange(declared.is_loaded, true)) {
    sources_.Load(name, *declared.entry, IsBundled(*declared.entry));
  }
}

}  // namespace kiln
