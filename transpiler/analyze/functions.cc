// Functions and calls.
#include <algorithm>

#include "runtime/clojure/lang/volatile.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/munge.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/function_forms.h"
#include "transpiler/analyze/go_block.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

constexpr size_t kMostParameters = 20;

size_t RequiredCount(const ast::Arity& arity) {
  return arity.parameters.size() - (arity.is_variadic ? 1 : 0);
}

std::string ClassNamePart(const std::string& name) {
  std::string part = Munge(name);
  for (size_t dot; (dot = part.find('.')) != std::string::npos;) part.replace(dot, 1, "_DOT_");
  return part;
}

// These may be given a C++ pointer.
bool TestsForNil(const Var* var) {
  const std::string name = IsCoreVar(var) ? StrText(var->name) : "";
  return name == "nil?" || name == "some?" || name == "not" || name == "boolean";
}

// These only keep the functions that they are given.
bool CallsNoFunction(const Var* var) {
  constexpr std::string_view kNames =
      " alter-meta! atom comp extend hash-map memoize partial vector ";
  return IsCoreVar(var) && kNames.find(" " + StrText(var->name) + " ") != std::string_view::npos;
}

}  // namespace

// Functions inside another are numbered from 1, since its name already sets them apart.
std::string Analyzer::NewClassName(const std::string& stem, bool must_be_unique) {
  std::string outer = IsAtTopLevel() ? Munge(StrText(CurrentNamespace()))
                                     : StrText(place_.function->node->class_name);
  // Names must not grow with the depth. The number is unique within the outermost function.
  constexpr size_t kLongestOuterName = 400;
  if (outer.size() > kLongestOuterName)
    outer = outer.substr(0, outer.find('$', outer.find('$') + 1));
  const int64_t base = IsAtTopLevel() || must_be_unique ? source_.first_id : 0;
  return outer + "$" + ClassNamePart(stem) + "__" + std::to_string(base + ++source_.function_count);
}

Node* Analyzer::AnalyzeFnOf(Value form, VarFacts* defined) {
  GcVector<ast::Binding> snapshots;
  const Nested nested(*this);
  const Value meta = OwnMetadata(form);
  // Giving a function metadata makes a new one, which is the one that its own name must mean.
  Scope* self_cell = nullptr;
  if (IsSymbol(Second(form)) && !Seq(meta).IsNil()) {
    Node* cell = Construct(kVolatileType, form, {Constant(kNil)});
    snapshots.push_back(AnalyzeBinding(KILN_SYMBOL("self__cell"), cell, false));
    self_cell = place_.scope;
  }
  ast::Fn* function = AnalyzeFunction(form, defined, &snapshots, self_cell);
  const bool is_go_block = MetaAt(First(form), KILN_KEYWORD("go-block")).IsTruthy();
  Node* node = is_go_block ? NewGoBlockOf(*function) : WithMetadata(function, meta);
  if (self_cell != nullptr) {
    node = CallMethod(&kVolatileType, form, "reset", {ReferTo(*self_cell), node});
  }
  if (snapshots.empty()) return node;
  auto* let = Make<ast::Let>(Kind::kLet, node->type);
  let->bindings = snapshots;
  let->body = node;
  return let;
}

// `defined` is the var whose value this is, or null. It learns the signatures before any body is
// analyzed, so that a call from the function to itself has them.
ast::Fn* Analyzer::AnalyzeFunction(Value form, VarFacts* defined, GcVector<ast::Binding>* snapshots,
                                   Scope* self_cell) {
  auto* node = Make<ast::Fn>(Kind::kFn, &kAFunctionType);
  node->runs_once = MetaAt(First(form), KILN_KEYWORD("once")).IsTruthy();
  Value rest = Next(form);
  if (IsSymbol(First(rest))) {
    node->self = GcNew<ast::Local>(NewSymbol(kNil, First(rest).As<Symbol>()->name));
    node->class_name = NewString(NewClassName(NameOf(First(rest)), false));
    rest = Next(rest);
  } else if (defined != nullptr && IsAtTopLevel()) {
    node->class_name = NewString(Munge(StrText(CurrentNamespace())) + "$" +
                                 ClassNamePart(StrText(defined->var->name)));
  } else {
    node->class_name = NewString(NewClassName("fn", false));
  }
  RememberFunctionForm(*node, form);

  const Forms overloads = IsVector(First(rest)) ? Forms{rest} : ItemsOf(rest);
  if (overloads.empty()) Fail(form, "a fn needs a vector of parameters");
  for (const Value overload : overloads) {
    if (!IsSeq(overload))
      Fail(overload, "expected a vector of parameters, not " + PrText(overload));
    node->arities.push_back(ParseParameters(First(overload)));
    if (RequiredCount(*node->arities.back()) > kMostParameters) {
      Fail(First(overload), "a function cannot have more than 20 parameters before &");
    }
  }
  CheckOverloads(*node, form);
  if (defined != nullptr) {
    defined->signatures.clear();
    for (const ast::Arity* arity : node->arities) {
      defined->signatures.push_back({RequiredCount(*arity), arity->is_variadic, arity->result});
    }
  }

  const bool defers = environment_.defers_bodies && IsAtTopLevel() && place_.scope == nullptr;
  for (size_t i = 0; i < overloads.size(); ++i) {
    if (defers) {
      node->arities[i]->deferred = GcNew<ast::DeferredBody>(Next(overloads[i]), &source_);
      continue;
    }
    auto* function = GcNew<Function>(place_.function, node);
    function->snapshots = snapshots;
    function->self_cell = self_cell;
    function->is_scoped = MetaAt(First(form), KILN_KEYWORD("scoped")).IsTruthy();
    AnalyzeArity(*function, *node->arities[i], Next(overloads[i]), nullptr);
  }
  return node;
}

ast::Arity* Analyzer::ParseParameters(Value parameters) {
  if (!IsVector(parameters)) {
    Fail(parameters, "expected a vector of parameters, not " + PrText(parameters));
  }
  auto* arity = GcNew<ast::Arity>();
  arity->position = Locate(parameters);
  const Forms names = ItemsOf(parameters);
  for (size_t i = 0; i < names.size(); ++i) {
    if (IsSymbolNamed(names[i], KILN_SYMBOL("&"))) {
      if (i + 2 != names.size()) Fail(names[i], "exactly one parameter must follow &");
      arity->is_variadic = true;
      continue;
    }
    ast::Local* local = NewLocal(names[i]);
    if (arity->is_variadic) {
      local->primitive_hint = nullptr;
    } else if (CanBeUnboxedInCall(local->primitive_hint)) {
      std::swap(local->type, local->primitive_hint);
    }
    arity->parameters.push_back(local);
  }
  const Type* result = HintOf(parameters);
  arity->result = IsPrimitive(result) && !CanBeUnboxedInCall(result) ? nullptr : result;
  return arity;
}

void Analyzer::CheckOverloads(const ast::Fn& function, Value form) {
  for (const ast::Arity* one : function.arities) {
    for (const ast::Arity* other : function.arities) {
      if (one == other || other->is_variadic) {
        if (one != other && one->is_variadic) Fail(form, "a fn can have only one arity with &");
      } else if (one->is_variadic && RequiredCount(*other) > RequiredCount(*one)) {
        Fail(form, "a fixed arity cannot have more parameters than the arity with &");
      } else if (!one->is_variadic && RequiredCount(*other) == RequiredCount(*one)) {
        Fail(form, "two arities of this fn have the same number of parameters");
      }
    }
  }
}

void Analyzer::AnalyzeArity(Function& function, ast::Arity& arity, Value body,
                            const TypeFacts* type) {
  AnalyzeArity(function, arity, [&] { return AnalyzeBody(ItemsOf(body), true); }, type);
}

// `type` is the one whose fields the method sees, or null.
void Analyzer::AnalyzeArity(Function& function, ast::Arity& arity, const BodyAnalysis& analyze_body,
                            const TypeFacts* type) {
  const Nested nested(*this);
  place_.function = &function;
  if (ast::Local* self = function.node->self) {
    place_.scope = GcNew<Scope>(self->name, self, &function, place_.scope);
  }
  if (type != nullptr && function.reification == nullptr) BindFields(*type);
  for (ast::Local* parameter : arity.parameters) Bind(parameter);

  RecurTarget target;
  target.locals.assign(arity.parameters.begin() + (function.instance != nullptr ? 1 : 0),
                       arity.parameters.end());
  place_.recur_target = &target;
  place_.is_recur_across_try = false;
  place_.use = Use::kValue;
  const GcVector<ast::Binding> prologue = BindPrologue(function, arity);
  Node* node = analyze_body();
  const HostMember* signature = function.signature;
  const Type* result = IsPrimitive(arity.result) ? arity.result : nullptr;
  if (signature != nullptr && NeedsConversion(*signature, *signature->result))
    result = signature->result;
  if (result != nullptr) {
    // The JVM takes a box for any primitive, whatever its range. The members of a class check it.
    const bool is_member =
        signature != nullptr && (type == nullptr || type->type->IsMadeByDefclass());
    const bool is_unchecked = is_member ? IsUncheckedResult(node) : !IsPrimitive(node->type);
    node = ConvertResults(node, IsPrimitive(result) && result != &kPrimitiveVoid ? result : nullptr,
                          [&](Node* part) { return ConvertDeclared(part, *result, is_unchecked); });
  }
  if (!prologue.empty()) {
    auto* let = Make<ast::Let>(Kind::kLet, node->type);
    let->bindings = prologue;
    let->body = node;
    node = let;
  }
  arity.has_recur = target.is_used;
  arity.frame_size = function.frame_size;
  // Another thread may be about to call a deferred arity.
  __atomic_store_n(&arity.body, node, __ATOMIC_RELEASE);
}

// Binds again each name that means something other than what the caller passed.
GcVector<ast::Binding> Analyzer::BindPrologue(Function& function, ast::Arity& arity) {
  GcVector<ast::Binding> prologue;
  const ast::Local* self = function.node->self;
  if (function.self_cell != nullptr && FindInScope(self->name)->local == self) {
    Node* value = CallMethod(&kVolatileType, kNil, "deref", {ReferTo(*function.self_cell)});
    prologue.push_back(AnalyzeBinding(self->name, value, false));
  }
  const HostMember* signature = function.signature;
  const size_t first = function.instance != nullptr ? 1 : 0;
  for (size_t i = first; signature != nullptr && i < arity.parameters.size(); ++i) {
    ast::Local* parameter = arity.parameters[i];
    const Type& type = *signature->parameters[i];
    const bool is_hidden = FindInScope(parameter->name)->local != parameter;
    if (is_hidden || IsPrimitive(parameter->type) || !NeedsConversion(*signature, type)) continue;
    // Reflection truncates a number, and a hinted call has checked its range.
    Node* value =
        ConvertDeclared(ReferToLocal(parameter, &function, function), type, !IsBuiltIn(*signature));
    prologue.push_back(AnalyzeBinding(parameter->name, value, false));
  }
  return prologue;
}

void Analyzer::AnalyzeDeferredBody(ast::Fn& function, ast::Arity& arity) {
  AnalyzeArity(*GcNew<Function>(place_.function, &function), arity, arity.deferred->forms, nullptr);
}

Node* Analyzer::AnalyzeInvoke(Value form) {
  const Value head = First(form);
  if (head.IsNil()) FailWith(kIllegalArgumentExceptionType, form, "cannot call nil");
  Var* var = IsSymbol(head) ? FindVar(head) : nullptr;
  if (var != nullptr && FactsOf(var).has_inline) {
    CheckAccess(var, head);
    const Value expansion = CallExpander(var, form, Next(form), true);
    if (expansion != form) return AnalyzeResult(expansion);
  }

  calls_functions_ |= IsAtTopLevel() && (var == nullptr || !CallsNoFunction(var));
  Node* function = AnalyzeFor(Use::kNative, head);
  if (function->native != nullptr) return extension().CallObject(function, ItemsOf(Next(form)));
  if (Recovery* recovery = IsPlaceholder(function) ? RecoveryOf(environment_) : nullptr) {
    // The arguments of a macro need not be code.
    if (IsSymbol(head) && (recovery->damage().excuses.CoversMacro(head) ||
                           MayCallMacro(form, StrText(source_.file->path), [&](Value name) {
                             return FindInScope(name) != nullptr;
                           }))) {
      recovery->Skip(*this, form, form == top_form_);
      return function;
    }
  }
  if (IsSymbol(head)) function->origins = nullptr;  // the call counts for its line
  NoteHarmless(function);
  if (IsNumber(head) || IsString(head)) {
    WarnOfFailure(form, PrText(head) + " is not a function, so this call will throw",
                  "For data, write a vector or quote the list.");
  }
  const Use use = var != nullptr && TestsForNil(var) ? Use::kPresence : Use::kValue;
  ast::Nodes arguments;
  for (const Value argument : Each(Next(form))) arguments.push_back(AnalyzeFor(use, argument));
  if (function->kind == Kind::kVarRef) {
    return InvokeVar(function->As<ast::VarRef>().var, form, function, arguments);
  }
  auto* node = Make<ast::Invoke>(Kind::kInvoke);
  node->function = function;
  node->arguments = arguments;
  return node;
}

Node* Analyzer::InvokeVar(Var* var, Value form, Node* function, ast::Nodes& arguments) {
  const VarFacts& facts = FactsOf(var);
  const Type* hint = facts.tag;
  if (IsCoreVar(var)) {
    const std::string name = StrText(var->name);
    const bool warns = DerefVar(var_unchecked_math) == KILN_KEYWORD("warn-on-boxed");
    if (Node* inlined = InlineCoreCall(name, arguments, place_.position)) {
      if (warns && IsBoxedMath(name, arguments)) {
        Warn(form, "this call of " + name + " works on boxed numbers",
             "Give each operand a ^long or ^double hint, or a cast.");
      }
      return inlined;
    }
    if (Node* loads = AnalyzeDirective(name, arguments)) return loads;
    NoteCoreCall(name, arguments);
    if (const Type* known = CoreResultHint(name, arguments)) hint = known;
  }
  const Signature* signature = facts.SignatureFor(arguments.size());
  const bool is_only_declared = facts.signatures.empty() && facts.value == nullptr;
  if (signature == nullptr && (is_only_declared || !facts.signatures.empty()) &&
      environment_.findings != nullptr && !IsForgiving()) {
    environment_.findings->doubtful_calls.push_back(
        {var, arguments.size(),
         ErrorAt(form, "wrong number of arguments (" + std::to_string(arguments.size()) +
                           ") passed to " + VarName(var))});
  }
  auto* node = Make<ast::Invoke>(Kind::kInvoke, signature != nullptr ? signature->result : nullptr);
  node->function = function;
  node->arguments = arguments;
  // The var's own tag describes the result, and not the function.
  function->type = function->primitive_hint = nullptr;
  return node->type != nullptr ? node : WithHint(node, hint);
}

}  // namespace kiln
