#include "transpiler/load/dependency_source.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/dynamic/directives.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/load/declared.h"
#include "transpiler/load/form_effects.h"
#include "transpiler/load/session.h"
#include "transpiler/load/uses.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

class InterpretingDependency : public InterpretingInSession {
 public:
  InterpretingDependency() { is_lenient = leaves_cpp_to_run_time = reuses_types = true; }

  Value RunMacro(Value macro, Value arguments) override {
    const Activity activity(Activity::kRunning);
    return Apply(macro, arguments);
  }
};

// While it lives, a namespace has the mappings that it had earlier.
class UsingMappings {
 public:
  UsingMappings(Value ns, Value earlier)
      : mappings_(ns.As<Namespace>()->mappings), latest_(std::exchange(mappings_, earlier)) {}
  UsingMappings(const UsingMappings&) = delete;
  UsingMappings& operator=(const UsingMappings&) = delete;
  ~UsingMappings() { mappings_ = latest_; }

 private:
  Value& mappings_;
  Value latest_;
};

}  // namespace

// A namespace whose vars exist already. Each is out of sight until its `def`, so that the forms
// before mean what they meant when they were compiled.
class DependencySources::LoadingNamespace {
 public:
  LoadingNamespace(Value ns, const LoadNotes& notes, bool is_bundled)
      : notes(notes), is_bundled(is_bundled), ns_(ns) {
    Value& mappings = ns.As<Namespace>()->mappings;
    for (Var* var : InternedVars(ns)) {
      const Value name = NewSymbol(kNil, var->name);
      hidden_ = Assoc(hidden_, name, var);
      mappings = Dissoc(mappings, name);
      SetFlag(var, kVarDeferred, false);
      FactsOf(var).needs_source = false;
    }
  }

  Value ns() const { return ns_; }

  void Reveal(Value name) {
    if (CurrentNamespace() != ns_ || !Contains(hidden_, name)) return;
    const Value var = Get(hidden_, name);
    SetFlag(var.As<Var>(), kVarMacro, false);
    AddMapping(ns_, name, var);
    hidden_ = Dissoc(hidden_, name);
  }

  // Brings back the vars that no `def` made. One that `intern` made anew hands over its value.
  void Finish() {
    for (const Value entry : Each(hidden_)) {
      if (Var* remade = FindInternedVar(ns_, Key(entry))) {
        DefineRoot(*Val(entry).As<Var>(), remade->root);
        DefineMeta(*Val(entry).As<Var>(), VarMeta(remade));
        SetFlag(Val(entry).As<Var>(), kVarMacro, HasFlag(remade, kVarMacro));
      }
      Value& mappings = ns_.As<Namespace>()->mappings;
      mappings = Assoc(mappings, Key(entry), Val(entry));
    }
  }

  const LoadNotes& notes;
  const bool is_bundled;

 private:
  Value ns_;
  Value hidden_;
};

class DependencySources::LoadingFile final : public InterpretingDependency {
 public:
  explicit LoadingFile(DependencySources& sources) : sources_(sources), ns_(*sources.loading_) {}

  void WillAnalyze(SourceForm& source) override {
    source_ = &source;
    seed_ = SeedOf(source, ns_.notes.salt);
    allowance_.reset();
    allowance_.emplace(source, seed_);
    defers_bodies = !ns_.notes.expands_in_order && DefinesOnlyAFunction(source.form);
  }

  void WillDefine(Value name, Position /*position*/) override { ns_.Reveal(name); }

  Value RunMacro(Value macro, Value arguments) override {
    if (!ns_.is_bundled) WidenGensyms(seed_);
    return InterpretingDependency::RunMacro(macro, arguments);
  }

  void Accept(ast::TopLevel* form) override {
    if (defers_bodies) {
      AddVarsNamedIn(source_->form, form->named_in_functions);
      sources_.deferred_.push_back(
          {source_, source_->ns.As<Namespace>()->mappings, seed_, &ns_.notes});
    }
    const UsingEnvironment variables(ns_.notes.environment, UsingEnvironment::For::kRunning);
    sources_.build_time_.Run(*form, *source_, seed_);
  }

 private:
  DependencySources& sources_;
  LoadingNamespace& ns_;
  SourceForm* source_ = nullptr;
  uint64_t seed_ = 0;
  std::optional<FormAllowance> allowance_;
};

void DependencySources::Load(const std::string& name, const Dependencies::Entry& entry,
                             bool is_bundled) {
  const std::string& path = entry.source_path;
  const LoadingState state(NamespaceNamed(KILN_SYMBOL("user")), kNil, kFalse);
  const Activity activity(Activity::kLoading, NamespaceNamed(MakeSymbol(name)));
  LoadingNamespace loading(NamespaceNamed(MakeSymbol(name)), entry.notes, is_bundled);
  const UsingEnvironment variables(entry.notes.environment, UsingEnvironment::For::kExpanding);
  LoadingNamespace* outer = std::exchange(loading_, &loading);
  LoadPart({path, NamespacePath(name) + path.substr(path.rfind('.'))});
  loading.Finish();
  loading_ = outer;
}

void DependencySources::LoadPart(const SourcePath& source) {
  NoteLoadedPath(source.path);
  const Activity activity(Activity::kLoading, loading_->ns());
  LoadingFile environment(*this);
  AnalyzeFile(source, CurrentNamespace(), environment);
}

bool DependencySources::CompleteArity(const ast::Fn& function, ast::Arity& arity) {
  SourceForm& source = *arity.deferred->source;
  const auto found = std::ranges::find(deferred_, &source, &DeferredForm::source);
  if (found == deferred_.end()) return false;
  if (const Value name = Second(source.form); IsSymbol(name)) {
    NoteBody(NamespaceName(source.ns).As<Symbol>()->name, name.As<Symbol>()->name);
  }
  const Activity activity(Activity::kAnalyzingBody, source.ns);
  const FormAllowance allowance(source, found->seed + arity.parameters.size());
  const UsingEnvironment variables(found->notes->environment, UsingEnvironment::For::kExpanding);
  const UsingMappings mappings(source.ns, found->mappings);
  const ResumedForm resumed(source);
  InterpretingDependency environment;
  Analyzer(environment, source).AnalyzeDeferredBody(const_cast<ast::Fn&>(function), arity);
  return true;
}

}  // namespace kiln
