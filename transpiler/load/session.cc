// The hooks that tie the runtime and the evaluator to a session.
#include "transpiler/load/session.h"

#include "runtime/clojure/java/io.h"
#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/interpret/eval.h"
#include "transpiler/load/class_files.h"
#include "transpiler/load/core_index.h"
#include "transpiler/load/url_reading.h"

namespace kiln {
namespace {

Session* current_session = nullptr;

class Evaluating final : public InterpretingInSession {
 public:
  void Defined(const TypeFacts& type) override { current_session->NoteEvaluatedType(type); }
};

constexpr EvaluatorHooks kHooks{
    .eval =
        [](Value form) {
          Evaluating environment;
          return EvalForm(form, environment);
        },
    .load_namespace = [](Value name) { return current_session->LoadNamespace(name); },
    .load_path = [](const std::string& stem) { return current_session->LoadPath(stem); },
    .define_class =
        [](std::string_view name) {
          DefineCoreClass(name);
          current_session->LoadHomeOf(name);
          if (!DefineFromClassFile(name)) current_session->NeedClass(name);
        }};

void NeedBody(const ast::Fn& function, ast::Arity& arity) {
  const AnalysisLock lock;
  if (arity.body != nullptr) return;
  ast::DeferredBody& deferred = *arity.deferred;
  if (deferred.is_being_analyzed) {
    throw CompileError{StrText(deferred.source->file->path), deferred.source->position,
                       StrText(function.class_name) + " is needed to expand its own body",
                       "It uses a macro that calls it. Write one of the two with simpler forms."};
  }
  deferred.is_being_analyzed = true;
  try {
    if (current_session != nullptr) {
      current_session->NeedBody(function, arity);
    } else {
      CompleteCoreArity(function, arity);
    }
  } catch (...) {
    deferred.is_being_analyzed = false;
    throw;
  }
}

constexpr OnDemand kOnDemand{.need_body = NeedBody, .need_methods = [](const UserType& type) {
                               if (current_session != nullptr) current_session->NeedMethodsOf(type);
                             }};

void RealizeVar(Var* var) {
  RunCoreVar(var);
  if (HasFlag(var, kVarDeferred) && current_session != nullptr) current_session->NeedValueOf(var);
}

}  // namespace

Session::~Session() {
  if (current_session != this) return;
  current_session = nullptr;
  load_url_opener = nullptr;
  evaluator_hooks = nullptr;
}

void Session::Start() {
  StartRuntime();
  evaluator_hooks = nullptr;
  on_demand = &kOnDemand;
  IndexCore(*this);
  current_session = this;
  evaluator_hooks = &kHooks;
  realize_deferred_var = RealizeVar;
  load_url_opener = [] { current_session->LoadNamespace(MakeSymbol(kUrlReadingNamespace)); };
}

void Session::NeedBody(const ast::Fn& function, ast::Arity& arity) {
  CompleteCoreArity(function, arity);
}

void Session::LoadHomeOf(std::string_view class_name) {
  const AnalysisLock lock;
  // The home may only extend a class that is defined elsewhere, and require the file that names it.
  if (IsHomeOfClass(StrText(CurrentNamespace())) && FindLoadedClass(class_name) != nullptr) return;
  const auto load = [this](const std::string& home) {
    if (!home.empty() && CanLoadNow(home) && sought_homes_.insert(home).second) {
      LoadNamespace(MakeSymbol(home));
    }
  };
  load(HomeOfClass(class_name));
  if (class_name.ends_with(kInheritedSuffix)) return;  // which only the class's own file defines
  if (FindLoadedClass(class_name) == nullptr) load(SharedHomeOfClass(class_name));
  // One file may add to several of a package's classes that are written in C++.
  if (FindHostClass(std::string(class_name)) != nullptr && IsHomeOfClass(class_name)) {
    load(std::string(class_name.substr(0, class_name.rfind('.'))) + ".other-members");
  }
}

SourcePath Session::FindSource(const std::string& stem) {
  for (const char* suffix : {".clj", ".cljc"}) {
    const std::string path = FindFile(stem + suffix);
    if (!path.empty()) return {path, stem + suffix};
  }
  return {};
}

void InterpretingInSession::WillUse(Var* var) {
  AnalyzeCoreVar(var);
  current_session->NeedFactsOf(var);
}

void AnalyzeFile(const SourcePath& source, Value ns, Environment& environment) {
  const UsingBindingFrame restore(CurrentBindingFrame());
  const Value bindings[] = {&var_ns, ns, &var_file, NewString(source.name)};
  PushBindingPairs(bindings);
  for (Var* var : {&var_unchecked_math, &var_warn_on_reflection}) PushBindingPairs({{var, kFalse}});
  auto* positions = GcNew<FormPositions>();
  if (environment.notes_origins) positions->items = GcNew<FormPositions>();
  FormStream stream(source, positions);
  while (SourceForm* form = stream.Next()) {
    const UsingGensymsOf gensyms(form->next_gensym_id);
    environment.WillAnalyze(*form);
    try {
      Analyzer(environment, *form).AnalyzeTopLevel();
    } catch (const CompileError& error) {
      Recovery* recovery = RecoveryOf(environment);
      if (recovery == nullptr || !recovery->AbandonForm(error, form->form)) throw;
    }
    if (environment.skips_rest) break;
  }
}

}  // namespace kiln
