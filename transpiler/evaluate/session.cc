// The hooks that tie the runtime to the front end, and interpreting a whole program.
#include "transpiler/evaluate/session.h"

#include <unistd.h>

#include <map>

#include "runtime/state/core_vars.h"
#include "runtime/state/directives.h"
#include "runtime/state/loading.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/evaluate/core_index.h"
#include "transpiler/evaluate/data_readers.h"
#include "transpiler/evaluate/eval.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/evaluate/target.h"

namespace kiln {
namespace {

Session* current_session = nullptr;

constexpr EvaluatorHooks kHooks{
    .eval =
        [](Value form) {
          Interpreting environment;
          return EvalForm(form, environment);
        },
    .load_namespace = [](Value name) { return current_session->LoadNamespace(name); },
    .load_path = [](const std::string& stem) { return current_session->LoadPath(stem); },
    .define_class =
        [](std::string_view name) {
          DefineCoreClass(name);
          current_session->NeedClass(name);
        }};

void RealizeVar(Var* var) {
  RunCoreVar(var);
  if (HasFlag(var, kVarDeferred) && current_session != nullptr) current_session->NeedValueOf(var);
}

// Loads sources from folders, as the JVM does from its class path.
class InterpreterSession final : public Session {
 public:
  InterpreterSession(std::vector<std::string> roots, bool is_lenient)
      : roots_(std::move(roots)), is_lenient_(is_lenient) {}

  bool LoadNamespace(Value name) override {
    const std::string text = StrText(name);
    if (text == "clojure.core") return true;
    const SourcePath source = FindSource(NamespacePath(text));
    if (source.path.empty()) return false;
    const LoadTurn turn(ProgressOf(text), text);
    if (!turn.is_due()) return true;
    Interpret(source, NamespaceNamed(KILN_SYMBOL("user")));
    if (!NamespaceNamed(name).As<Namespace>()->exists) {
      throw CompileError{source.path, {}, "this file does not define the namespace " + text};
    }
    return true;
  }

  bool LoadPath(const std::string& stem) override {
    const SourcePath source = FindSource(stem);
    if (source.path.empty()) return false;
    Interpret(source, CurrentNamespace());
    return true;
  }

 private:
  LoadProgress& ProgressOf(const std::string& ns_name) {
    const AnalysisLock lock;
    return progress_[ns_name];
  }

  void Interpret(const SourcePath& source, Value ns) const {
    Interpreting environment;
    environment.is_lenient = is_lenient_;
    AnalyzeFile(source, ns, environment);
  }

  std::string FindFile(const std::string& name) override {
    for (const std::string& root : roots_) {
      std::string path = root + "/" + name;
      if (access(path.c_str(), R_OK) == 0) return path;
    }
    return "";
  }

  std::vector<std::string> roots_;
  bool is_lenient_;
  std::map<std::string, LoadProgress> progress_;
};

}  // namespace

Session::~Session() {
  if (current_session != this) return;
  current_session = nullptr;
  evaluator_hooks = nullptr;
}

Session* Session::Current() { return current_session; }

void Session::Start() {
  StartRuntime();
  evaluator_hooks = nullptr;
  IndexCore(*this);
  current_session = this;
  evaluator_hooks = &kHooks;
  realize_deferred_var = RealizeVar;
}

SourcePath Session::FindSource(const std::string& stem) {
  for (const char* suffix : {".clj", ".cljc"}) {
    const std::string path = FindFile(stem + suffix);
    if (!path.empty()) return {path, stem + suffix};
  }
  return {};
}

void Interpreting::Accept(ast::TopLevel* form) { last_value = Evaluate(*form); }

void Interpreting::WillUse(Var* var) {
  AnalyzeCoreVar(var);
  current_session->NeedFactsOf(var);
}

// A macro gets the steps that it would get in a build.
Value Interpreting::RunMacro(Value macro, Value arguments) {
  if (outside_world_guard != nullptr) return Apply(macro, arguments);  // this is a build
  try {
    const EvaluationLimits limits(EvaluationLimits::kStepsForMacros, false);
    return Apply(macro, arguments);
  } catch (const NotAtBuildTime& unavailable) {
    Throw(NewThrowable(kIllegalStateExceptionType, NewString(unavailable.reason)));
  }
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
    Analyzer(environment, *form).AnalyzeTopLevel();
    if (environment.skips_rest) break;
  }
}

Var* InterpretNamespace(const std::vector<std::string>& roots, std::string_view ns_name,
                        bool is_lenient) {
  // The program goes on calling back into it until the process ends.
  static Session* session = nullptr;
  session = new InterpreterSession(roots, is_lenient);
  session->Start();
  for (const std::string& root : roots) {
    for (const char* file : kDataReaderFiles) {
      const std::string path = root + "/" + file;
      if (access(path.c_str(), R_OK) == 0) LoadDataReaders(path);
    }
  }
  const std::string name(ns_name);
  if (!session->LoadNamespace(MakeSymbol(name))) {
    throw CompileError{"", {}, "cannot find the source of the namespace " + name};
  }
  Var* main = FindInternedVar(NamespaceNamed(MakeSymbol(name)), KILN_SYMBOL("-main"));
  if (main == nullptr) throw CompileError{"", {}, "the namespace " + name + " has no -main"};
  return main;
}

}  // namespace kiln
