// Compiles tests, the forms that choose a branch, and the `let` that `and` and `or` put before
// them.
#include <string_view>

#include "transpiler/evaluate/body_compiler.h"
#include "transpiler/evaluate/handlers.h"

namespace kiln::evaluate {
namespace {

using ast::Kind;
using ast::Node;

const ast::Local* LocalOf(const Node& node) {
  return node.kind == Kind::kLocalRef ? node.As<ast::LocalRef>().local : nullptr;
}

// The truth of a branch of an `if`, if that is known once the test has given `answer`.
std::optional<bool> KnownTruth(const Node& branch, const Node& test, bool answer) {
  if (branch.kind == Kind::kConstant) return branch.As<ast::Constant>().value.IsTruthy();
  return LocalOf(test) != nullptr && LocalOf(branch) == LocalOf(test) ? std::optional(answer)
                                                                      : std::nullopt;
}

}  // namespace

void BodyCompiler::CompileTest(const Node& node, bool wanted, Label target) {
  CheckStack();
  const Scope scope(*this);
  Step test{.handler = TestTruth, .flag = wanted, .label = target};
  switch (node.kind) {
    case Kind::kConstant:
      if (node.As<ast::Constant>().value.IsTruthy() == wanted) EmitJump(target);
      return;
    case Kind::kIf: return CompileNestedTest({node.As<ast::If>()}, wanted, target);
    case Kind::kLet:
      if (const auto choice = BindLocals(node.As<ast::Let>()))
        return CompileNestedTest(*choice, wanted, target);
      return CompileTest(*node.As<ast::Let>().body, wanted, target);
    case Kind::kInstanceOf:
      test.handler = TestInstance;
      test.subject = &node;
      return Emit(node.position, test, {{PlaceOf(*node.As<ast::InstanceOf>().value)}});
    case Kind::kHostCall: {
      const auto& call = node.As<ast::HostCall>();
      const Handler handler = HandlersOfMember(*call.member).test;
      if (handler == nullptr) break;
      const std::string_view symbol = call.member->native->symbol;
      if (symbol == "Not" || symbol == "ToBoolean") {
        return CompileTest(*call.arguments[0], wanted != (symbol == "Not"), target);
      }
      test.handler = handler;
      return Emit(node.position, test, ArgumentsOf(call));
    }
    default: break;
  }
  Emit(node.position, test, {{PlaceOf(node)}});
}

// `and`, `or` and `not` come to this, and have a branch whose truth is known.
void BodyCompiler::CompileNestedTest(const Choice& choice, bool wanted, Label target) {
  const ast::If& node = choice.node;
  const Label end = NewLabels();
  for (const bool answer : {false, true}) {
    const auto known = KnownTruth(answer ? *node.then : *node.otherwise, *node.test, answer);
    if (!known) continue;
    CompileTest(choice.test(), answer, *known == wanted ? target : end);
    CompileTest(EnterBranch(choice, !answer), wanted, target);
    return PlaceLabel(end);
  }
  const Label otherwise = NewLabels();
  CompileTest(choice.test(), false, otherwise);
  CompileTest(EnterBranch(choice, true), wanted, target);
  EmitJump(end);
  PlaceLabel(otherwise);
  CompileTest(EnterBranch(choice, false), wanted, target);
  PlaceLabel(end);
}

void BodyCompiler::CompileBranch(const Node& body, Destination destination, Label end) {
  Compile(body, destination);
  EmitJump(end);
}

void BodyCompiler::CompileIf(const Choice& choice, Destination destination) {
  const Label otherwise = NewLabels();
  const Label end = NewLabels();
  CompileTest(choice.test(), false, otherwise);
  Compile(EnterBranch(choice, true), destination);
  const bool has_effect_only = !destination.returns && destination.place.IsConstant();
  if (!has_effect_only || !KnownPlace(*choice.node.otherwise)) EmitJump(end);
  PlaceLabel(otherwise);
  Compile(EnterBranch(choice, false), destination);
  PlaceLabel(end);
}

void BodyCompiler::CompileCase(const ast::Case& node, Destination destination) {
  const int count = static_cast<int>(node.branches.size()) + 1;
  Label label = NewLabels(count);
  const Label end = NewLabels();
  {
    const Scope scope(*this);
    Emit(node.position,
         {.handler = Switch,
          .subject = NewCaseTable(node),
          .goes_on = false,
          .label = label,
          .label_count = count},
         {{PlaceOf(*node.subject, true)}});
  }
  for (const ast::Case::Branch& branch : node.branches) {
    PlaceLabel(label++);
    CompileBranch(*branch.body, destination, end);
  }
  PlaceLabel(label);
  Compile(*node.otherwise, destination);
  PlaceLabel(end);
}

// A local that is bound to another, or to a constant, shares its place.
std::optional<BodyCompiler::Choice> BodyCompiler::BindLocals(const ast::Let& node) {
  for (const ast::Binding& binding : node.bindings) {
    if (&binding == &node.bindings.back() && binding.value->type == &kPrimitiveBoolean &&
        node.body->kind == Kind::kIf && LocalOf(*node.body->As<ast::If>().test) == binding.local) {
      return Choice{node.body->As<ast::If>(), &binding};
    }
    place_of_slot_[binding.local->slot] = PlaceOf(*binding.value);
  }
  return std::nullopt;
}

const Node& BodyCompiler::EnterBranch(const Choice& choice, bool answer) {
  if (choice.binding != nullptr) {
    place_of_slot_[choice.binding->local->slot] = {.constant = BoxBoolean(answer)};
  }
  return answer ? *choice.node.then : *choice.node.otherwise;
}

}  // namespace kiln::evaluate
