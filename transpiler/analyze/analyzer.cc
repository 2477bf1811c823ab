// The analyzer's dispatch on the kind of form, with macro expansion, literals and errors.
#include "transpiler/analyze/analyzer.h"

#include <algorithm>
#include <iterator>

#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/compiler.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/function_forms.h"
#include "transpiler/analyze/go_block.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;

// The message of an exception that a macro threw, with its class unless that says nothing.
std::string DescribeThrown(Value throwable) {
  const Value message = ThrowableMessage(throwable);
  std::string class_name = TypeOf(throwable)->name;
  if (message.IsNil()) return class_name;
  const bool is_deliberate =
      throwable.Is(kExceptionInfoType) || throwable.Is(kIllegalArgumentExceptionType);
  return is_deliberate ? StrText(message) : class_name + ": " + StrText(message);
}

// It stops beyond any fixed arity, since `cond` and its kin pass the rest of their arguments on.
size_t CountArguments(Value call) {
  constexpr size_t kEnough = 32;
  size_t count = 0;
  for (Value rest = Next(call); !rest.IsNil() && count < kEnough; rest = Next(rest)) ++count;
  return count;
}

Value BuildCollection(ast::Collection::Shape shape, Values items) {
  if (shape == ast::Collection::Shape::kVector) return NewVector(items);
  return shape == ast::Collection::Shape::kMap ? NewMapLiteral(items) : NewSetLiteral(items);
}

// `function` is null at top level.
bool IsParameter(const ast::Local* local, const ast::Fn* function) {
  return function != nullptr && std::ranges::any_of(function->arities, [&](const auto* arity) {
           return std::ranges::count(arity->parameters, local) != 0;
         });
}

// The var that this function was defined as and is still the value of, or null.
Var* VarHolding(Value function) {
  const Value name = MakeSymbol(Demunge(ClassOf(function)->name));
  const Value var = IsQualified(name) ? ResolveSymbol(CoreNamespace(), name) : kNil;
  return var.Is(kVarType) && var.As<Var>()->root == function ? var.As<Var>() : nullptr;
}

}  // namespace

Analyzer::Analyzer(Environment& environment, SourceForm& source)
    : environment_(environment), source_(source), top_level_(GcNew<ast::TopLevel>()) {
  place_.position = source.position;
  place_.function = GcNew<Function>();
}

void Analyzer::AnalyzeTopLevel(Value form) {
  const Nested nested(*this, form);
  top_level_ = GcNew<ast::TopLevel>();
  top_form_ = form;
  calls_functions_ = false;
  place_.function = GcNew<Function>();
  {
    const AnalysisLock lock;
    try {
      Descend();
      Value expansion;
      if (!Attempt(environment_, [&] { expansion = ExpandOnce(form); })) {
        expansion = RecoveryOf(environment_)->Replace(*this, form);
      }
      if (expansion != form) form = NewList({{KILN_SYMBOL("do"), expansion}});
      if (!IsCallOf(form, KILN_SYMBOL("do"))) top_level_->node = AnalyzeFor(Use::kEffect, form);
    } catch (const Thrown& thrown) {
      if (thrown.value().Is(kStackOverflowErrorType)) {
        FailTooLarge("this form is nested too deeply, or a macro in it recurses without end");
      }
      FailBecauseOf(form, thrown.value());
    }
  }
  if (top_level_->node == nullptr && !Next(form).IsNil()) {
    for (const Value part : Each(Next(form))) {
      if (!environment_.skips_rest) AnalyzeTopLevel(part);
    }
    return;
  }
  if (top_level_->node == nullptr) top_level_->node = Constant(kNil);
  top_level_->frame_size = place_.function->frame_size;
  Accept();
}

void Analyzer::Accept() {
  if (Findings* findings = environment_.findings) {
    for (const Var* var : findings->load_order.Add(*top_level_, calls_functions_)) {
      findings->open.insert(VarName(var));
    }
  }
  try {
    environment_.Accept(top_level_);
  } catch (const Thrown& thrown) {
    // The JVM interprets a `def`, and so reports its failure as the compiler's.
    if (!environment_.is_eval || top_level_->node->kind != Kind::kDef) throw;
    ThrowCompilerFailure({KILN_KEYWORD("execution"), thrown.value(), KILN_SYMBOL("def")},
                         place_.position, StrText(thrown.value()));
  }
}

Analyzer::SpecialForm Analyzer::FindSpecialForm(Value head) {
  static constexpr std::pair<const char*, SpecialForm> kSpecialForms[] = {
      {"quote", &Analyzer::AnalyzeQuote},
      {"do", &Analyzer::AnalyzeDo},
      {"if", &Analyzer::AnalyzeIf},
      {"case*", &Analyzer::AnalyzeCase},
      {"let*", &Analyzer::AnalyzeLet},
      {"loop*", &Analyzer::AnalyzeLoop},
      {"recur", &Analyzer::AnalyzeRecur},
      {"letfn*", &Analyzer::AnalyzeLetFn},
      {"try", &Analyzer::AnalyzeTry},
      {"throw", &Analyzer::AnalyzeThrow},
      {"monitor-enter", &Analyzer::AnalyzeMonitor},
      {"monitor-exit", &Analyzer::AnalyzeMonitor},
      {"fn*", &Analyzer::AnalyzeFn},
      {"def", &Analyzer::AnalyzeDef},
      {"var", &Analyzer::AnalyzeVar},
      {"set!", &Analyzer::AnalyzeAssignment},
      {"clojure.core/import*", &Analyzer::AnalyzeImport},
      {".", &Analyzer::AnalyzeDot},
      {"new", &Analyzer::AnalyzeNew},
      {"deftype*", &Analyzer::AnalyzeDefType},
      {"reify*", &Analyzer::AnalyzeReify}};
  static const Value indices = [] {
    Value map = NewHashMap({});
    for (size_t i = 0; i < std::size(kSpecialForms); ++i) {
      map = Assoc(map, MakeSymbol(kSpecialForms[i].first), Fixnum(i));
    }
    return map;
  }();
  const Value index = IsSymbol(head) ? Get(indices, head) : kNil;
  return index.IsNil() ? nullptr : kSpecialForms[index.AsFixnum()].second;
}

// Counts one more form, one level further in. The caller restores the place.
void Analyzer::Descend() {
  CheckStack();
  if (++place_.depth > kMaxNesting) {
    FailTooLarge("this form is nested more than " + std::to_string(kMaxNesting) +
                 " deep once its macros are expanded");
  }
  if (++form_count_ > kMaxExpandedForms) {
    FailTooLarge("this top-level form holds more than " + std::to_string(kMaxExpandedForms) +
                 " forms once its macros are expanded");
  }
}

void Analyzer::FailTooLarge(const std::string& problem) {
  const std::string path = StrText(source_.file->path);
  if (latest_macro_ == nullptr)
    throw FormTooLarge{{path, source_.position, problem, "Split it into smaller ones."}};
  if (Recovery* recovery = RecoveryOf(environment_)) recovery->BlameNextOn(VarName(latest_macro_));
  throw FormTooLarge{{path, latest_macro_call_.line > 0 ? latest_macro_call_ : source_.position,
                      problem + ": perhaps " + VarName(latest_macro_) + " expands without end"}};
}

ast::Node* Analyzer::AnalyzeFor(Use use, Value form, bool is_tail) {
  const Nested nested(*this, form);
  Descend();
  place_.use = use;
  const size_t mark = objects_.Mark();
  Node* node = nullptr;
  const auto analyze = [&] {
    try {
      node = NoteOrigin(form, Finish(AnalyzeForm(form, is_tail), use, mark));
    } catch (const Thrown& thrown) {
      // The runtime refused a part of the form, or a lazy part of an expansion failed.
      if (thrown.value().Is(kStackOverflowErrorType)) throw;
      FailBecauseOf(form, thrown.value());
    } catch (const Refusal& refusal) {
      Fail(kNil, refusal.message, refusal.hint);
    }
  };
  if (Attempt(environment_, analyze)) return node;
  RecoveryOf(environment_)->Skip(*this, form, false);
  return NewPlaceholder(place_.position);
}

ast::Node* Analyzer::AnalyzeForm(Value form, bool is_tail) {
  if (IsSymbol(form)) return WithHint(AnalyzeSymbol(form), HintOf(form));
  if (IsSeq(form)) {
    return Seq(form).IsNil() ? WithMetadata(Constant(NewList({})), OwnMetadata(form))
                             : AnalyzeList(form, is_tail);
  }
  if (Implements(form, Interface::kFn) && environment_.findings != nullptr) {
    // A macro has put the function itself in its expansion, and only its name or form can be
    // compiled.
    if (Var* var = VarHolding(form)) {
      environment_.WillUse(var);
      auto* node = Make<ast::VarRef>(Kind::kVarRef);
      node->var = var;
      return node;
    }
    if (const FunctionForm* written = FindFunctionForm(form)) {
      const UsingBindingFrame restore_bindings(CurrentBindingFrame());
      PushBindingPairs({{&var_ns, written->ns}});
      const Nested nested(*this);
      place_.scope = nullptr;
      return Analyze(written->form);
    }
  }
  if (IsNamingExecutorFactory(form)) {
    Node* lookup = Analyze(MakeSymbol("clojure.core/requiring-resolve"));
    return NewPrimitiveCall("AllowFactoryLookup", {Constant(form), lookup}, place_.position);
  }
  const bool is_literal = IsVector(form) || IsMap(form) || IsSet(form);
  return is_literal && !IsUserType(TypeOf(form)) ? AnalyzeCollection(form) : Constant(form);
}

ast::Nodes Analyzer::AnalyzeAll(Values forms) {
  ast::Nodes nodes;
  for (const Value form : forms) nodes.push_back(Analyze(form));
  return nodes;
}

ast::Node* Analyzer::AnalyzeList(Value form, bool is_tail) {
  if (const SpecialForm special = FindSpecialForm(First(form))) {
    const Forms operands = ItemsOf(Next(PlaceLiterals(form)));
    return (this->*special)({form, operands, is_tail});
  }
  if (const Value expansion = ExpandOnce(form); expansion != form) {
    return AnalyzeResult(expansion, is_tail);
  }
  Node* call = AnalyzeCppList(form);
  if (call == nullptr) call = AnalyzeHostSugar(form);
  return WithHint(call != nullptr ? call : AnalyzeInvoke(form), HintOf(form));
}

ast::Node* Analyzer::AnalyzeCollection(Value form) {
  using Shape = ast::Collection::Shape;
  auto* node = Make<ast::Collection>(Kind::kCollection);
  if (IsMap(form)) {
    node->shape = Shape::kMap;
    node->type = &kIPersistentMapType;
    for (const Value entry : Each(form)) {
      node->items.push_back(Analyze(Key(entry)));
      node->items.push_back(Analyze(Val(entry)));
    }
  } else {
    node->shape = IsSet(form) ? Shape::kSet : Shape::kVector;
    node->type = IsSet(form) ? &kIPersistentSetType : &kIPersistentVectorType;
    node->items = AnalyzeAll(ItemsOf(form));
  }
  if (!std::all_of(node->items.begin(), node->items.end(), IsConstant)) {
    return WithMetadata(node, Meta(form));
  }
  Forms values;
  for (const Node* item : node->items) values.push_back(ConstantValue(item));
  return WithMetadata(Constant(BuildCollection(node->shape, values)), Meta(form));
}

ast::Node* Analyzer::WithMetadata(Node* node, Value meta) {
  if (Seq(meta).IsNil()) return node;
  Node* meta_node = Analyze(meta);
  if (IsConstant(node) && IsConstant(meta_node)) {
    return Constant(WithMeta(ConstantValue(node), ConstantValue(meta_node)));
  }
  const char* primitive = node->kind == Kind::kFn ? "FnWithOwnMeta" : "WithMeta";
  return WithHint(NewPrimitiveCall(primitive, {node, meta_node}, place_.position), node->type);
}

// For a list, whose position is no metadata of the object that it makes.
Value Analyzer::OwnMetadata(Value form) {
  Value meta = Meta(form);
  for (const Value key : {KILN_KEYWORD("line"), KILN_KEYWORD("column"), KILN_KEYWORD("file"),
                          KILN_KEYWORD("rettag"), KILN_KEYWORD("tag")}) {
    meta = Dissoc(meta, key);
  }
  return meta;
}

ast::Node* Analyzer::AnalyzeQuote(const Special& special) {
  ExpectOperands(special, 1, 1, "(quote form)");
  if (environment_.findings != nullptr) NoteQuoted(special.operands[0]);
  return Constant(special.operands[0]);
}

void Analyzer::NoteQuoted(Value form) {
  const Nested nested(*this);
  Descend();
  // Two imports may compile one namespace, so its code must not depend on what else they compile.
  if (place_.opens_vars && IsSymbol(form) && IsQualified(form) &&
      (!environment_.is_imported ||
       StrText(form.As<Symbol>()->ns) == StrText(CurrentNamespace()))) {
    environment_.findings->quoted.insert(StrText(form));
  }
  if (!Implements(form, Interface::kIPersistentCollection)) return;
  for (const Value item : Each(form)) NoteQuoted(item);
}

Value Analyzer::ExpandOnce(Value form) {
  if (!IsSeq(form)) return form;
  const Value head = First(form);
  if (!IsSymbol(head) || FindSpecialForm(head) != nullptr || NameOfCpp(head)) return form;
  Var* var = FindVar(head);
  if (var == nullptr || !HasFlag(var, kVarMacro)) return form;
  CheckAccess(var, head);

  const VarFacts& facts = FactsOf(var);
  if (!facts.signatures.empty() && facts.SignatureFor(CountArguments(form) + 2) == nullptr) {
    NoteFailureOf(form, {kNil, NewArityException(Count(form) - 1, NewString(VarName(var)))});
    Fail(form, "wrong number of arguments (" + std::to_string(Count(form) - 1) +
                   ") passed to the macro " + VarName(var) + ", which takes " +
                   facts.DescribeArities());
  }
  if (environment_.is_eval && !IsCoreVar(var)) CheckMacroSpecs(var, form);
  const Value call = IsCoreVar(var) ? PlaceLiterals(form) : form;
  const Value arguments = Cons(call, Cons(LocalsMap(place_.scope), Next(call)));
  const Value expansion = CallExpander(var, form, arguments, false);
  if (IsCoreVar(var) && StrText(var->name) == "with-redefs") NoteWithRedefs(form);
  if (!IsCoreVar(var)) {
    place_.macro = var;
  }
  return expansion;
}

Value Analyzer::CallExpander(Var* var, Value form, Value arguments, bool is_inline) {
  const std::string subject = (is_inline ? "the :inline of " : "the macro ") + VarName(var);
  try {
    const UsingBindingFrame restore_bindings(CurrentBindingFrame());
    if (!IsCoreVar(var)) {
      Recovery* recovery = RecoveryOf(environment_);
      if (recovery != nullptr && recovery->damage().unavailable_macros.contains(var)) {
        throw NeedsBrokenForm{};
      }
      latest_macro_ = var;
      latest_macro_call_ = place_.position;
      environment_.CatchUp();
      PushBindingPairs({{&var_compiler_line, Fixnum(place_.position.line), &var_compiler_column,
                         Fixnum(place_.position.column), &var_local_env, LocalsMap(place_.scope)}});
      if (place_.recur_target != nullptr) PushBindingPairs({{&var_loop_locals, LoopLocals()}});
    }
    Value expander = DerefVar(*var);
    if (is_inline) {
      const Value accepts = Get(VarMeta(var), KILN_KEYWORD("inline-arities"));
      if (!accepts.IsNil() && !Invoke(accepts, Fixnum(Count(arguments))).IsTruthy()) return form;
      expander = Get(VarMeta(var), KILN_KEYWORD("inline"));
    }
    const Value expansion =
        IsCoreVar(var) ? Apply(expander, arguments) : environment_.RunMacro(expander, arguments);
    // A lazy expansion is still the macro's work, and so is its failure.
    if (IsSeq(expansion)) Count(expansion);
    return expansion;
  } catch (const Thrown& thrown) {
    if (thrown.value().Is(kStackOverflowErrorType)) throw;
    NoteFailureOf(form, is_inline
                            ? CompilerFailure{KILN_KEYWORD("compile-syntax-check"), thrown.value()}
                            : FailureOfMacro(var->root, form, thrown.value()));
    Fail(RecoveryOf(environment_) != nullptr ? FaultyPartOf(form) : form,
         subject + " failed: " + DescribeThrown(thrown.value()));
  } catch (const NeedsBrokenForm&) {
    Recovery* recovery = RecoveryOf(environment_);
    if (recovery == nullptr) throw;
    recovery->ExcuseNext();
    Fail(form, subject + " needs a form that has a mistake");
  } catch (const NotAtBuildTime& unavailable) {
    if (Recovery* recovery = RecoveryOf(environment_)) {
      recovery->WillFailAtBuildTime(var, unavailable);
    }
    Fail(form, subject + " cannot run at build time: " + unavailable.reason,
         unavailable.background + "Let the macro expand to code that does this at run time.");
  }
}

// The JVM expands a top-level form before it starts to compile, and so to wrap every exception.
void Analyzer::NoteFailureOf(Value macro_call, CompilerFailure failure) {
  if (failure.phase.IsNil() && macro_call != top_form_)
    failure.phase = KILN_KEYWORD("compile-syntax-check");
  environment_.failure = failure;
}

Value Analyzer::LocalsMap(Scope* scope) {
  if (scope == nullptr) return kNil;
  std::vector<Scope*> missing;
  for (Scope* entry = scope; entry != nullptr && entry->env.IsNil(); entry = entry->outer) {
    missing.push_back(entry);
  }
  for (; !missing.empty(); missing.pop_back()) {
    Scope& entry = *missing.back();
    const Type* type = entry.field != nullptr ? entry.field->tag : entry.local->type;
    const bool is_argument = entry.field == nullptr && IsParameter(entry.local, entry.owner->node);
    const Value outer = entry.outer != nullptr ? entry.outer->env : kNil;
    entry.env = Assoc(outer, entry.name, NewLocalBinding(entry.name, type, is_argument));
  }
  return scope->env;
}

Value Analyzer::LoopLocals() const {
  Forms bindings;
  for (const ast::Local* local : place_.recur_target->locals) {
    bindings.push_back(NewLocalBinding(local->name, local->type, !place_.recur_target->is_loop));
  }
  return NewVector(bindings);
}

// Line 0 unless the user wrote `form` within the top-level form at hand.
Position Analyzer::FindPosition(Value form) const {
  Position found;
  if (source_.file->positions != nullptr) {
    found = source_.file->positions->Find(form);
    // A macro such as -> builds a new call around the function's name.
    if (found.line == 0 && IsSeq(form) && IsSymbol(First(form))) {
      found = source_.file->positions->Find(First(form));
    }
  } else if (IsSeq(form)) {
    const Value line = MetaAt(form, KILN_KEYWORD("line"));
    const Value column = MetaAt(form, KILN_KEYWORD("column"));
    const auto number = [](Value boxed) {
      return static_cast<int>(boxed.IsFixnum() ? boxed.AsFixnum() : boxed.AsSmallInteger());
    };
    found = {number(line), number(column)};
  }
  return found.line >= source_.position.line ? found : Position();
}

Position Analyzer::Locate(Value form) const {
  const Position found = FindPosition(form);
  return found.line > 0 ? found : place_.position;
}

CompileError Analyzer::ErrorAt(Value form, std::string message, std::string hint) const {
  if (place_.macro != nullptr && FindPosition(form).line == 0) {
    hint = kInExpansion + VarName(place_.macro) + (hint.empty() ? "." : ". ") + hint;
  }
  return {StrText(source_.file->path), Locate(form), std::move(message), std::move(hint)};
}

void Analyzer::Fail(Value form, std::string message, std::string hint) const {
  throw ErrorAt(form, std::move(message), std::move(hint));
}

void Analyzer::FailWith(const Type& cause, Value form, std::string message,
                        std::string hint) const {
  environment_.failure = {KILN_KEYWORD("compile-syntax-check"),
                          NewThrowable(cause, NewString(message))};
  Fail(form, std::move(message), std::move(hint));
}

void Analyzer::FailBecauseOf(Value form, Value throwable) const {
  environment_.failure = {KILN_KEYWORD("compile-syntax-check"), throwable};
  Fail(form, DescribeThrown(throwable));
}

void Analyzer::Warn(Value form, std::string message, std::string hint) {
  if (environment_.findings == nullptr || environment_.is_lenient) return;
  // After a mistake, the types in the rest of the form are unknown.
  const Recovery* recovery = RecoveryOf(environment_);
  if (recovery != nullptr && recovery->has_form_failed()) return;
  std::string text = RenderWarning(ErrorAt(form, std::move(message), std::move(hint)));
  if (environment_.findings->distinct_warnings.insert(text).second) {
    environment_.findings->warnings.push_back(std::move(text));
  }
}

// For code that will throw when it runs. Inside a try, that may be the intent.
void Analyzer::WarnOfFailure(Value form, std::string message, std::string hint) {
  if (!IsForgiving()) Warn(form, std::move(message), std::move(hint));
}

void Analyzer::NoteUnsupported(Value form, const std::string& subject, const std::string& reason,
                               const std::string& unless_member) {
  if (environment_.findings == nullptr) return;
  const auto [line, column] = Locate(form);
  environment_.findings->unsupported.insert(
      {StrText(source_.file->path), line, column, subject, reason, unless_member});
}

void Analyzer::ExpectOperands(const Special& special, size_t least, size_t most,
                              const char* usage) const {
  const size_t count = special.operands.size;
  if (count >= least && count <= most) return;
  Fail(special.form,
       std::string(count < least ? "too few" : "too many") + " arguments to " +
           StrText(First(special.form)),
       std::string("It is written ") + usage + ".");
}

}  // namespace kiln
