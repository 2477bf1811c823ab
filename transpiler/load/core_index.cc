// Indexing the source of clojure.core, and analyzing and running its definitions on demand.
#include "transpiler/load/core_index.h"

#include <map>
#include <unordered_map>

#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/evaluate/evaluator.h"
#include "transpiler/load/session.h"

namespace kiln {
namespace {

// One top-level form of core.
struct Definition {
  enum class State : uint8_t { kUntouched, kBusy, kAnalyzed, kDone };

  SourceForm* source;
  // Whether it is a lone `def`, which can be analyzed without running any of it.
  bool is_simple = false;
  State state = State::kUntouched;
  GcVector<Var*> vars;
  GcVector<ast::TopLevel*> pieces;
  GcVector<Definition*> effects;  // the forms, such as a defmethod, that concern its vars
};

struct Index {
  std::unordered_map<Var*, Definition*> by_var;
  std::map<std::string, Definition*, std::less<>> by_class;
  std::vector<Definition*> effects;
};
Index* core_index = nullptr;

class CoreEnvironment final : public Environment {
 public:
  explicit CoreEnvironment(Definition* definition) : definition_(definition) {
    defers_bodies = true;
    reuses_types = true;
  }

  void Accept(ast::TopLevel* form) override {
    if (definition_->is_simple) {
      definition_->pieces.push_back(form);
    } else {
      Evaluate(*form);
    }
  }
  void WillUse(Var* var) override { AnalyzeCoreVar(var); }

 private:
  Definition* definition_;
};

// Core is trusted, and its loading must not count against whoever happened to set it off.
class WorkingOnCore {
 public:
  explicit WorkingOnCore(SourceForm& source)
      : limits_(EvaluationLimits::kEndless, false), resumed_(source) {}

 private:
  EvaluationLimits limits_;
  ResumedForm resumed_;
};

template <typename Step>
void Advance(Definition& definition, Definition::State next, Step step) {
  const Definition::State before = definition.state;
  definition.state = Definition::State::kBusy;
  try {
    const WorkingOnCore working(*definition.source);
    step();
  } catch (...) {
    definition.state = before;
    throw;
  }
  definition.state = next;
}

void Run(Definition& definition);

void Analyze(Definition& definition) {
  if (definition.state != Definition::State::kUntouched) return;
  Advance(definition, Definition::State::kAnalyzed, [&] {
    CoreEnvironment environment(&definition);
    Analyzer(environment, *definition.source).AnalyzeTopLevel();
  });
  if (!definition.is_simple) Run(definition);
}

void Run(Definition& definition) {
  Analyze(definition);
  if (definition.state != Definition::State::kAnalyzed) return;
  Advance(definition, Definition::State::kDone, [&] {
    for (const ast::TopLevel* piece : definition.pieces) Evaluate(*piece);
  });
  for (Var* var : definition.vars) SetFlag(var, kVarDeferred, false);
  for (Definition* effect : definition.effects) Run(*effect);
}

Definition* DefinitionOf(Var* var) {
  const auto found = core_index->by_var.find(var);
  return found == core_index->by_var.end() ? nullptr : found->second;
}

Var* AddVar(Definition& definition, Value name) {
  Var* var = InternVar(CoreNamespace(), name);
  SetFlag(var, kVarPrivate, MetaAt(name, KILN_KEYWORD("private")).IsTruthy());
  definition.vars.push_back(var);
  core_index->by_var[var] = &definition;
  return var;
}

// Finds the names that a form defines from its shape alone.
void AddNames(Definition& definition, Value form) {
  if (!IsSeq(form) || !IsSymbol(First(form))) return;
  const std::string head = NameOf(First(form));
  const Value name = Second(form);
  if (head == "do" || head == "let") {
    for (const Value part : Each(Next(form))) AddNames(definition, part);
  }
  if (!head.starts_with("def") || head == "defmethod" || !IsSymbol(name)) return;

  const bool is_type = head == "deftype" || head == "defrecord";
  if (is_type || head == "defprotocol" || head == "definterface") {
    core_index->by_class["clojure.core." + NameOf(name)] = &definition;
  }
  if (is_type) {
    AddVar(definition, MakeSymbol("->" + NameOf(name)));
    if (head == "defrecord") AddVar(definition, MakeSymbol("map->" + NameOf(name)));
  } else if (head != "definterface") {
    Var* var = AddVar(definition, name);
    if (head == "defn-") SetFlag(var, kVarPrivate, true);
    SetFlag(var, kVarMacro, head == "defmacro" || MetaAt(name, KILN_KEYWORD("macro")).IsTruthy());
  }
  if (head != "defprotocol") return;
  for (const Value method : Each(Next(form))) {
    if (IsSeq(method)) AddVar(definition, First(method));
  }
}

// An effect concerns the vars that it names directly, such as the multimethod of a defmethod.
void AttachEffect(Definition* effect) {
  for (Value operand : Each(Next(effect->source->form))) {
    if (IsCallOf(operand, KILN_SYMBOL("var"))) operand = Second(operand);
    if (!IsPlainSymbol(operand)) continue;
    if (Definition* concerned = DefinitionOf(FindInternedVar(CoreNamespace(), operand))) {
      concerned->effects.push_back(effect);
    }
  }
}

void IndexFile(Session& session, const std::string& stem) {
  const SourcePath source = session.FindSource(stem);
  if (source.path.empty()) throw CompileError{"", {}, "cannot find the source " + stem + ".clj"};
  const LoadingState state(CoreNamespace(), NewString(source.name), kFalse);
  FormStream stream(source, nullptr);
  while (SourceForm* read = stream.Next()) {
    const Value form = read->form;
    const std::string head = IsSeq(form) && IsSymbol(First(form)) ? NameOf(First(form)) : "";
    if (head == "load") {
      for (const Value path : Each(Next(form))) IndexFile(session, "clojure/" + StrText(path));
    } else if (head == "import") {
      for (const Value call : Each(Next(ExpandImportForm(form)))) ImportClass(Second(call));
    } else if (head == "set!" && IsSymbolNamed(Second(form), KILN_SYMBOL("*unchecked-math*"))) {
      AssignVar(var_unchecked_math, Nth(form, 2));
    } else if (!head.empty() && head != "ns" && head != "in-ns" && head != "set!") {
      const bool is_simple =
          head == "def" || head == "defn" || head == "defn-" || head == "defmacro";
      auto* definition = new (AllocateRoot(sizeof(Definition))) Definition{read, is_simple};
      AddNames(*definition, form);
      if (definition->vars.empty()) core_index->effects.push_back(definition);
    }
  }
}

// The runtime reads these all the time, the analyzer too, and a bare `def` only documents them.
bool IsOnlyDocumented(const Var* var, const Definition& definition) {
  return !var->root.Is(kUnboundType) && Count(definition.source->form) == 2;
}

}  // namespace

void IndexCore(Session& session) {
  if (core_index != nullptr) return;
  core_index = new Index;
  IndexFile(session, "clojure/core");
  for (Definition* effect : core_index->effects) AttachEffect(effect);
  for (const auto& [var, definition] : core_index->by_var) {
    if (!IsOnlyDocumented(var, *definition)) {
      SetFlag(var, kVarDeferred, true);
    } else if (var->declared_meta.IsNil()) {
      var->declared_meta = Second(definition->source->form).As<Symbol>()->meta;
    }
  }
}

void AnalyzeCoreVar(Var* var) {
  const AnalysisLock lock;
  if (Definition* definition = DefinitionOf(var)) Analyze(*definition);
}

void RunCoreVar(Var* var) {
  const AnalysisLock lock;
  if (Definition* definition = DefinitionOf(var)) Run(*definition);
}

void DefineCoreClass(std::string_view name) {
  const auto found = core_index->by_class.find(name);
  if (found == core_index->by_class.end()) return;
  const AnalysisLock lock;
  Run(*found->second);
}

void CompleteCoreArity(const ast::Fn& function, ast::Arity& arity) {
  SourceForm& source = *arity.deferred->source;
  const WorkingOnCore working(source);
  CoreEnvironment environment(nullptr);
  Analyzer(environment, source).AnalyzeDeferredBody(const_cast<ast::Fn&>(function), arity);
}

}  // namespace kiln
