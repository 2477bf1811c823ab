// The special forms that branch, bind, loop and handle exceptions.
#include <algorithm>

#include "runtime/core/host/missing.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

constexpr size_t kAny = SIZE_MAX;

// The static type that all of these have. Nil fits any class.
const Type* CommonType(const ast::Nodes& branches) {
  const Type* common = nullptr;
  bool may_be_nil = false;
  for (const Node* branch : branches) {
    if (IsConstant(branch) && ConstantValue(branch).IsNil()) {
      may_be_nil = true;
    } else if (branch->type == nullptr || (common != nullptr && branch->type != common)) {
      return nullptr;
    } else {
      common = branch->type;
    }
  }
  return may_be_nil && IsPrimitive(common) ? nullptr : common;
}

void SetBody(ast::Let& let, Node* body) {
  let.body = body;
  let.type = body->type;
  let.primitive_hint = body->primitive_hint;
  let.native = body->native;
}

// Whether a `recur` may give a value of this type to a primitive loop local.
bool FitsLoopLocal(const Type* given, const Type* local) {
  if (local == &kPrimitiveLong) return IsIntegral(given) || given == &kPrimitiveChar;
  return local == &kPrimitiveDouble ? IsFloating(given) : given == local;
}

}  // namespace

Node* Analyzer::AnalyzeBody(Values forms, bool is_tail) {
  if (forms.empty()) return Constant(kNil);
  ast::Nodes statements;
  for (const Value form : Values(forms.data, forms.size - 1)) {
    statements.push_back(AnalyzeFor(Use::kEffect, form));
  }
  return NewDo(statements, AnalyzeResult(forms[forms.size - 1], is_tail), place_.position);
}

Node* Analyzer::AnalyzeDo(const Special& special) {
  return AnalyzeBody(special.operands, special.is_tail);
}

// False unless the conditional yields a C++ value.
bool Analyzer::JoinNative(Node& whole, const std::vector<Node**>& branches) {
  return std::ranges::any_of(branches, [](Node** one) { return (*one)->native != nullptr; }) &&
         extension().Join(whole, branches);
}

Node* Analyzer::AnalyzeIf(const Special& special) {
  if (!Attempt(environment_, [&] { ExpectOperands(special, 2, 3, "(if test then else?)"); })) {
    for (const Value operand : special.operands) AnalyzeResult(operand, special.is_tail);
    return NewPlaceholder(place_.position);
  }
  auto* node = Make<ast::If>(Kind::kIf);
  node->test = AnalyzeFor(Use::kTest, special.operands[0]);
  node->then = AnalyzeResult(special.operands[1], special.is_tail);
  // This is how `and` ends, and a C++ pointer that has failed the test is nil.
  const Scope* tested = FindInScope(special.operands[0]);
  const bool is_null = tested != nullptr && tested->local->native != nullptr &&
                       extension().IsPointer(*tested->local) && special.operands.size == 3 &&
                       FindInScope(special.operands[2]) == tested;
  node->otherwise = AnalyzeBody(special.operands.From(is_null ? 3 : 2), special.is_tail);
  if (JoinNative(*node, {&node->then, &node->otherwise})) return node;
  node->type = CommonType({node->then, node->otherwise});
  if (node->then->primitive_hint == node->otherwise->primitive_hint) {
    node->primitive_hint = node->then->primitive_hint;
  }
  return node;
}

Node* Analyzer::AnalyzeCase(const Special& special) {
  ExpectOperands(special, 7, 8,
                 "(case* symbol shift mask default {key [constant result]} switch-type test-type)");
  const Value table = special.operands[4];
  if (!IsMap(table)) Fail(special.form, "case* takes a map of its constants and their results");
  if (special.operands.size == 8 && !Seq(special.operands[7]).IsNil()) {
    Fail(special.form, "Kiln's case* cannot choose a result by its hash alone", "Use case.");
  }
  auto* node = Make<ast::Case>(Kind::kCase);
  node->subject = Analyze(special.operands[0]);
  // The keys, the shift and the mask lay out the JVM's switch. The constants say all that it means.
  Value previous = kAbsent;
  for (const Value entry : Each(table)) {
    const Value clause = Val(entry);
    if (!IsVector(clause) || Count(clause) != 2) {
      Fail(special.form, "each value in the map of a case* is [constant result]");
    }
    const Value result = Nth(clause, 1);
    if (result != previous) node->branches.push_back({{}, AnalyzeResult(result, special.is_tail)});
    node->branches.back().constants.push_back(Nth(clause, 0));
    previous = result;
  }
  node->otherwise = AnalyzeResult(special.operands[3], special.is_tail);
  std::vector<Node**> bodies{&node->otherwise};
  for (ast::Case::Branch& branch : node->branches) bodies.push_back(&branch.body);
  if (JoinNative(*node, bodies)) return node;
  ast::Nodes outcomes;
  for (Node** body : bodies) {
    if ((*body)->kind != Kind::kThrow) outcomes.push_back(*body);
  }
  node->type = CommonType(outcomes);
  return node;
}

Forms Analyzer::BindingForms(const Special& special) {
  ExpectOperands(special, 1, kAny, "with a vector of bindings and then a body");
  const Value bindings = special.operands[0];
  if (!IsVector(bindings) || Count(bindings) % 2 != 0) {
    FailWith(kIllegalArgumentExceptionType, bindings,
             "bindings must be a vector with an even number of forms");
  }
  return ItemsOf(bindings);
}

ast::Binding Analyzer::AnalyzeBinding(Value name, Node* value, bool is_loop) {
  ast::Local* local = NewLocal(name);
  if (value->native != nullptr) value = extension().Bind(*local, value, is_loop);
  const bool has_hint = local->type != nullptr || local->primitive_hint != nullptr;
  if (!has_hint || IsPrimitive(value->type)) {
    local->type = value->type;
    local->primitive_hint = value->primitive_hint;
  }
  if (has_hint && local->type != nullptr) value = AdaptTo(value, *local->type);
  Bind(local);
  return {local, value};
}

Node* Analyzer::CloseLet(ast::Let& let, size_t mark, size_t body_mark) {
  return let.body->native == nullptr ? &let : extension().CloseLet(let, mark, body_mark);
}

// False unless the local is one of this form's.
bool Analyzer::PrepareToRepeat(const NeedsAddress& need, const ast::Let& let, size_t mark) {
  if (std::ranges::count(let.bindings, need.local, &ast::Binding::local) == 0) return false;
  objects_.Forget(mark);
  return extension().GiveAddress(*need.local);
}

Node* Analyzer::AnalyzeLet(const Special& special) {
  const Forms bindings = BindingForms(special);
  for (const size_t mark = objects_.Mark();;) {
    const Nested nested(*this);
    auto* node = Make<ast::Let>(Kind::kLet);
    try {
      for (size_t i = 0; i < bindings.size(); i += 2) {
        Node* value = AnalyzeFor(Use::kNative, bindings[i + 1]);
        node->bindings.push_back(AnalyzeBinding(bindings[i], value, false));
      }
      const size_t body_mark = objects_.Mark();
      SetBody(*node, AnalyzeBody(special.operands.From(1), special.is_tail));
      return CloseLet(*node, mark, body_mark);
    } catch (const NeedsAddress& need) {
      if (!PrepareToRepeat(need, *node, mark)) throw;
    }
  }
}

// A local that starts as a primitive stays one only if every `recur` agrees. Otherwise the loop is
// analyzed again with that local boxed, which can in turn box others.
Node* Analyzer::AnalyzeLoop(const Special& special) {
  std::vector<bool> is_boxed(BindingForms(special).size() / 2);
  for (const size_t mark = objects_.Mark();; objects_.Forget(mark)) {
    auto* node = Make<ast::Let>(Kind::kLoop);
    try {
      if (Node* settled = AnalyzeLoopOnce(special, *node, is_boxed)) return settled;
    } catch (const NeedsAddress& need) {
      if (!PrepareToRepeat(need, *node, mark)) throw;
    }
  }
}

// Null if it has found more locals to box.
Node* Analyzer::AnalyzeLoopOnce(const Special& special, ast::Let& loop,
                                std::vector<bool>& is_boxed) {
  const Forms bindings = BindingForms(special);
  const Nested nested(*this);
  const size_t mark = objects_.Mark();
  RecurTarget target{.is_loop = true};
  for (size_t i = 0; i < is_boxed.size(); ++i) {
    Node* value = AnalyzeFor(Use::kNative, bindings[2 * i + 1]);
    if (!is_boxed[i] && IsIntegral(value->type)) value = ConvertTo(value, kPrimitiveLong);
    if (!is_boxed[i] && IsFloating(value->type)) value = ConvertTo(value, kPrimitiveDouble);
    loop.bindings.push_back(AnalyzeBinding(bindings[2 * i], value, true));
    target.locals.push_back(loop.bindings.back().local);
    if (is_boxed[i]) target.locals.back()->type = nullptr;
  }
  target.outer_objects = objects_.count();
  place_.recur_target = &target;
  place_.is_recur_across_try = false;
  place_.is_in_loop = true;
  const size_t body_mark = objects_.Mark();
  loop.body = AnalyzeBody(special.operands.From(1), true);
  for (const ast::Local* local : target.mismatched) {
    const auto found = std::find(target.locals.begin(), target.locals.end(), local);
    is_boxed[found - target.locals.begin()] = true;
  }
  return target.mismatched.empty() ? CloseLet(loop, mark, body_mark) : nullptr;
}

Node* Analyzer::AnalyzeRecur(const Special& special) {
  RecurTarget* target = place_.recur_target;
  const Type& misplaced = kUnsupportedOperationExceptionType;
  const auto check = [&] {
    if (target == nullptr)
      FailWith(misplaced, special.form, "recur must be in tail position of a loop or a fn");
    if (place_.is_recur_across_try) FailWith(misplaced, special.form, "cannot recur across try");
    if (!special.is_tail) {
      FailWith(misplaced, special.form, "can only recur from tail position",
               "Its result is used here. Call the function by name, or carry the result in an "
               "argument.");
    }
    if (special.operands.size != target->locals.size()) {
      FailWith(kIllegalArgumentExceptionType, special.form,
               "recur has " + std::to_string(special.operands.size) +
                   (special.operands.size == 1 ? " argument" : " arguments") +
                   ", but its target binds " + std::to_string(target->locals.size()));
    }
  };
  if (!Attempt(environment_, check)) {
    AnalyzeAll(special.operands);
    return NewPlaceholder(place_.position);
  }
  target->is_used = true;
  auto* node = Make<ast::Recur>(Kind::kRecur);
  node->targets = target->locals;
  Node* whole = node;
  if (std::ranges::any_of(node->targets, &ast::Local::native)) {
    whole = extension().Recur(*node, special.operands, target->outer_objects);
  } else {
    node->arguments = AnalyzeAll(special.operands);
  }
  for (size_t i = 0; i < node->targets.size(); ++i) {
    ast::Local* local = node->targets[i];
    Node*& argument = node->arguments[i];
    if (!IsPrimitive(local->type) || local->native != nullptr) continue;
    if (target->is_loop && !FitsLoopLocal(argument->type, local->type)) {
      target->mismatched.push_back(local);
    } else {
      argument = ConvertTo(argument, *local->type);
    }
  }
  return whole;
}

Node* Analyzer::AnalyzeLetFn(const Special& special) {
  const Forms bindings = BindingForms(special);
  const Nested nested(*this);
  auto* node = Make<ast::Let>(Kind::kLetFn);
  for (size_t i = 0; i < bindings.size(); i += 2) {
    node->bindings.push_back({NewLocal(bindings[i]), nullptr});
    Bind(node->bindings.back().local);
  }
  for (size_t i = 0; i < node->bindings.size(); ++i) {
    Value form = bindings[2 * i + 1];
    const Nested function_place(*this, bindings[2 * i]);
    for (Value previous = kAbsent; form != previous; Descend()) form = ExpandOnce(previous = form);
    if (!IsCallOf(form, KILN_SYMBOL("fn*"))) Fail(form, "letfn* binds only functions");
    node->bindings[i].value = AnalyzeFunction(form, nullptr, nullptr);
  }
  SetBody(*node, AnalyzeBody(special.operands.From(1), special.is_tail));
  return node;
}

Node* Analyzer::AnalyzeTry(const Special& special) {
  const Values forms = special.operands;
  const auto is_catch = [](Value form) { return IsCallOf(form, KILN_SYMBOL("catch")); };
  const auto is_finally = [](Value form) { return IsCallOf(form, KILN_SYMBOL("finally")); };
  size_t next = 0;
  while (next < forms.size && !is_catch(forms[next]) && !is_finally(forms[next])) ++next;

  const Nested nested(*this);
  place_.is_in_try = true;
  place_.is_recur_across_try = true;
  if (place_.use == Use::kNative) place_.use = Use::kValue;
  auto* node = Make<ast::Try>(Kind::kTry);
  node->body = AnalyzeBody({forms.data, next}, false);
  if (next == forms.size) {
    if (!IsPrimitive(node->body->type) || special.is_tail) return node->body;
    node->finally = Constant(kNil);  // The JVM boxes the value of even a `try` without clauses.
  }
  for (; next < forms.size && is_catch(forms[next]); ++next) {
    Attempt(environment_, [&] { AnalyzeCatch(forms[next], *node); });
  }
  if (next < forms.size && is_finally(forms[next])) {
    place_.use = Use::kEffect;
    const Value clause = forms[next++];
    node->finally = NoteOrigin(clause, AnalyzeBody(ItemsOf(Next(clause)), false));
  }
  if (next < forms.size) {
    Fail(forms[next], node->finally != nullptr ? "finally must be the last form of a try"
                                               : "only catch or finally can follow a catch");
  }
  return node;
}

void Analyzer::AnalyzeCatch(Value clause, ast::Try& attempt) {
  const Nested nested(*this, clause);
  const Forms forms = ItemsOf(clause);
  if (forms.size() < 3 || !IsSymbol(forms[2])) {
    Fail(clause, "a catch is written (catch Class name body...)");
  }
  if (AnalyzeCppCatch(forms, attempt)) return;
  const Type* caught = FindClassPastLocals(forms[1]);
  const auto check = [&] {
    if (caught != nullptr) return;
    if (IsSymbol(forms[1]) && FindVar(forms[1]) == nullptr) FailUnresolved(forms[1]);
    Fail(forms[1], "catch takes the name of a class, not " + PrText(forms[1]),
         "Throwable catches everything.");
  };
  if (Attempt(environment_, check) && caught->kind == TypeKind::kUnsupported &&
      std::string_view(caught->name).starts_with("java.") && !JvmMayHaveClass(caught->name)) {
    Warn(forms[1], std::string("there is no class ") + caught->name + ", so this catches nothing",
         AdviseOnClass(caught->name));
  }
  ast::Local* local = NewLocal(forms[2]);
  local->type = caught;
  Bind(local);
  Node* body = NoteOrigin(clause, AnalyzeBody(Values(forms).From(3), false));
  attempt.catches.push_back({caught, local, body});
}

Node* Analyzer::AnalyzeThrow(const Special& special) {
  ExpectOperands(special, 1, 1, "(throw exception)");
  auto* node = Make<ast::Throw>(Kind::kThrow);
  node->exception = Analyze(special.operands[0]);
  if (IsString(special.operands[0]) || IsMap(special.operands[0])) {
    WarnOfFailure(special.form, "only an exception can be thrown",
                  "Make one with (ex-info message map).");
  }
  return node;
}

Node* Analyzer::AnalyzeMonitor(const Special& special) {
  ExpectOperands(special, 1, 1, "with the one object to lock");
  const bool enters = IsCallOf(special.form, KILN_SYMBOL("monitor-enter"));
  return NewPrimitiveCall(enters ? "MonitorEnter" : "MonitorExit", AnalyzeAll(special.operands),
                          place_.position);
}

}  // namespace kiln
