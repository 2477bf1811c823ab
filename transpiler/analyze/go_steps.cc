#include "transpiler/analyze/go_steps.h"

#include <algorithm>

#include "transpiler/analyze/extension.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/forms.h"

namespace kiln::go {
namespace {

using ast::Edit;
using ast::Kind;
using ast::Node;

[[noreturn]] void RefuseCpp() {
  throw Refusal{"a go block cannot park while it holds a C++ object or exception",
                "Move the C++ forms into a function, and call that."};
}

bool IsRefTo(const Node& node, const ast::Local* local) {
  return node.kind == Kind::kLocalRef && node.As<ast::LocalRef>().local == local;
}

// Inside a closure, the local stays a capture with the same index.
void ReplaceCapture(Node& node, const ast::Local* old, ast::Local* replacement) {
  CheckStack();
  if (IsRefTo(node, old)) Edit<ast::LocalRef>(node).local = replacement;
  if (node.kind == Kind::kFn) {
    auto& function = Edit<ast::Fn>(node);
    const auto found = std::ranges::find(function.captures, old);
    if (found == function.captures.end()) return;
    *found = replacement;
    for (Node* value : function.captured_values) ReplaceCapture(*value, old, replacement);
  }
  for (Node** child : PlacesOfChildren(node)) ReplaceCapture(**child, old, replacement);
}

// Whether it gives the same after a park as before, and does nothing else.
bool CanWait(const Node& operand, const Node& whole) {
  // A call through a local would not be linked, nor pass primitives.
  const bool is_callee =
      whole.kind == Kind::kInvoke && whole.As<ast::Invoke>().function == &operand;
  return operand.kind == Kind::kConstant || operand.kind == Kind::kLocalRef ||
         (is_callee && operand.kind == Kind::kVarRef);
}

}  // namespace

const char* ParkingOperation(const Node& node) {
  if (node.kind != Kind::kInvoke) return nullptr;
  const auto& call = node.As<ast::Invoke>();
  if (call.function->kind != Kind::kVarRef) return nullptr;
  const std::string name = VarName(call.function->As<ast::VarRef>().var);
  const size_t count = call.arguments.size();
  if (name == "clojure.core.async/<!" && count == 1) return "ParkingTake";
  if (name == "clojure.core.async/>!" && count == 2) return "ParkingPut";
  return name == "clojure.core.async/alts!" && count >= 1 ? "ParkingAlts" : nullptr;
}

bool Parks(const Node& node) {
  CheckStack();
  if (node.kind == Kind::kFn) return false;
  return ParkingOperation(node) != nullptr ||
         std::ranges::any_of(ChildrenOf(node), [](const Node* child) { return Parks(*child); });
}

void VisitOwnNodes(Node& root, const NodeVisitor& visit, bool is_in_loop) {
  CheckStack();
  if (root.kind == Kind::kFn) {
    for (Node* value : Edit<ast::Fn>(root).captured_values) VisitOwnNodes(*value, visit, true);
  } else {
    is_in_loop |= root.kind == Kind::kLoop;
    for (Node** child : PlacesOfChildren(root)) VisitOwnNodes(**child, visit, is_in_loop);
  }
  visit(root, is_in_loop);
}

void ReplaceLocal(Node& root, const ast::Local* old, ast::Local* replacement) {
  VisitOwnNodes(root, [&](Node& node, bool /*is_in_loop*/) {
    if (node.kind == Kind::kFn) ReplaceCapture(node, old, replacement);
    if (!IsRefTo(node, old)) return;
    Edit<ast::LocalRef>(node).local = replacement;
    Edit<ast::LocalRef>(node).capture = -1;
  });
}

ast::Local* Rewriter::NewLocal(Value name, const Type* type) {
  return GcNew<ast::Local>(name, IsPrimitive(type) ? type : nullptr, nullptr, arity_.frame_size++);
}

Node* Rewriter::Refer(ast::Local* local) const {
  auto* node = NewNode<ast::LocalRef>(Kind::kLocalRef, position, local->type);
  node->local = local;
  return node;
}

Node* Rewriter::If(Node* test, Node* then, Node* otherwise) const {
  const bool is_primitive = IsPrimitive(then->type) && then->type == otherwise->type;
  auto* node = NewNode<ast::If>(Kind::kIf, position, is_primitive ? then->type : nullptr);
  node->test = test;
  node->then = then;
  node->otherwise = otherwise;
  return node;
}

Node* Rewriter::Let(GcVector<ast::Binding> bindings, Node* body) const {
  if (bindings.empty()) return body;
  auto* node = NewNode<ast::Let>(Kind::kLet, position, body->type);
  node->bindings = std::move(bindings);
  node->body = body;
  return node;
}

Node* Rewriter::Vector(ast::Nodes items) const {
  auto* node = NewNode<ast::Collection>(Kind::kCollection, position);
  node->shape = ast::Collection::Shape::kVector;
  node->items = std::move(items);
  return node;
}

Steps Rewriter::Flatten(Node* node) {
  Steps steps;
  steps.result = Lift(node, steps.bindings);
  return steps;
}

// Locals are objects and not names, so no `let` hides another once their bindings are in one row.
Node* Rewriter::Lift(Node* node, Bindings& steps) {
  if (!Parks(*node)) return node;
  position = node->position;
  if (node->origins != nullptr) {  // Coverage counts the form here, since its node may not last.
    steps.push_back({nullptr, Constant(kNil)});
    steps.back().value->origins = std::exchange(node->origins, nullptr);
  }
  switch (node->kind) {
    case Kind::kDo:
      for (Node* statement : Edit<ast::Do>(*node).statements) {
        Node* rest = Lift(statement, steps);
        steps.push_back({nullptr, rest});
      }
      return Lift(Edit<ast::Do>(*node).result, steps);
    case Kind::kLet:
      for (const auto [local, value] : Edit<ast::Let>(*node).bindings) {
        if (local->native != nullptr) RefuseCpp();
        Node* rest = Lift(value, steps);
        steps.push_back({local, rest});
      }
      return Lift(Edit<ast::Let>(*node).body, steps);
    case Kind::kIf:
    case Kind::kCase: {
      Node*& chooser = *PlacesOfChildren(*node).front();
      if (Parks(*chooser)) chooser = LiftWhole(chooser, steps);
      return node;
    }
    case Kind::kLoop: return LiftInitialValues(Edit<ast::Let>(*node), steps);
    case Kind::kLetFn: return LiftFunctions(Edit<ast::Let>(*node), steps);
    case Kind::kTry: return LiftFinally(Edit<ast::Try>(*node), steps);
    case Kind::kCppScope: RefuseCpp();
    default: return LiftOperands(*node, steps);
  }
}

Node* Rewriter::LiftWhole(Node* node, Bindings& steps) {
  if (node->native != nullptr) RefuseCpp();
  ast::Local* local = NewLocal(KILN_SYMBOL("operand__"), node->type);
  Node* rest = Lift(node, steps);
  steps.push_back({local, rest});
  return Refer(local);
}

// The operands before one that parks go with it, so that they still run first.
Node* Rewriter::LiftOperands(Node& node, Bindings& steps) {
  std::vector<Node**> operands = PlacesOfChildren(node);
  while (!operands.empty() && !Parks(**operands.back())) operands.pop_back();
  for (Node** operand : operands) {
    if (!CanWait(**operand, node)) *operand = LiftWhole(*operand, steps);
  }
  return &node;
}

Node* Rewriter::LiftInitialValues(ast::Let& loop, Bindings& steps) {
  Bindings& bindings = loop.bindings;
  if (std::ranges::any_of(bindings, [](ast::Binding one) { return one.local->native; }))
    RefuseCpp();
  if (std::ranges::none_of(bindings, [](ast::Binding one) { return Parks(*one.value); })) {
    return &loop;
  }
  for (size_t i = 0; i < bindings.size(); ++i) {
    ast::Local* initial = NewLocal(bindings[i].local->name, bindings[i].local->type);
    Node* rest = Lift(bindings[i].value, steps);
    steps.push_back({initial, rest});
    bindings[i].value = Refer(initial);
    for (size_t later = i + 1; later < bindings.size(); ++later) {
      ReplaceLocal(*bindings[later].value, bindings[i].local, initial);
    }
  }
  return &loop;
}

// The functions are made once, by a `letfn` of their own, and the body gets them as plain locals.
Node* Rewriter::LiftFunctions(ast::Let& letfn, Bindings& steps) {
  Node* body = letfn.body;
  ast::Local* all = NewLocal(KILN_SYMBOL("functions__"));
  steps.push_back({all, &letfn});
  ast::Nodes functions;
  for (const ast::Binding& binding : letfn.bindings) {
    ast::Local* local = NewLocal(binding.local->name);
    steps.push_back({local, Call("Nth", {Refer(all), Constant(Fixnum(functions.size()))})});
    functions.push_back(Refer(binding.local));
    ReplaceLocal(*body, binding.local, local);
  }
  letfn.body = Vector(functions);
  letfn.type = letfn.primitive_hint = nullptr;
  return Lift(body, steps);
}

ast::Try::Catch Rewriter::CatchAsValue(const Type* caught, int64_t index) {
  ast::Local* local = NewLocal(KILN_SYMBOL("thrown__"));
  return {caught, local, Call("NewCaught", {Constant(Fixnum(index)), Refer(local)})};
}

// No code can go back into a handler, so one that parks runs after the `try` has ended.
Node* Rewriter::LiftHandlers(ast::Try& attempt, Bindings& steps) {
  ast::Local* outcome = NewLocal(KILN_SYMBOL("outcome__"));
  auto* choice = NewNode<ast::Case>(Kind::kCase, attempt.position);
  for (ast::Try::Catch& clause : attempt.catches) {
    if (!Parks(*clause.body)) continue;
    if (clause.test != nullptr) RefuseCpp();
    const auto index = static_cast<int64_t>(choice->branches.size());
    Node* handler = Let({{clause.local, Call("CaughtThrowable", {Refer(outcome)})}}, clause.body);
    choice->branches.push_back({{Fixnum(index)}, handler});
    clause = CatchAsValue(clause.caught, index);
  }
  if (choice->branches.empty()) return &attempt;
  steps.push_back({outcome, &attempt});
  choice->subject = Call("CaughtIndex", {Refer(outcome)});
  choice->otherwise = Refer(outcome);
  return choice;
}

Node* Rewriter::LiftFinally(ast::Try& attempt, Bindings& steps) {
  if (attempt.finally == nullptr) return LiftHandlers(attempt, steps);
  auto* outer = NewNode<ast::Try>(Kind::kTry, attempt.position);
  outer->body = attempt.catches.empty() ? attempt.body : &attempt;
  Node* cleanup = std::exchange(attempt.finally, nullptr);
  if (!Parks(*cleanup)) {
    outer->finally = cleanup;
    return outer;
  }
  ast::Local* outcome = NewLocal(KILN_SYMBOL("outcome__"));
  outer->catches = {CatchAsValue(&kThrowableType, 0)};
  steps.push_back({outcome, outer});
  Node* rest = Lift(cleanup, steps);
  steps.push_back({nullptr, rest});
  return Call("ThrowIfCaught", {Refer(outcome)});
}

}  // namespace kiln::go
