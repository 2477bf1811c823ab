#include "transpiler/ir/lower/children.h"

namespace kiln::ir {

std::vector<const ast::Node*> ChildrenOf(const ast::Node& node) {
  using ast::Kind;
  std::vector<const ast::Node*> children;
  const auto add = [&](std::initializer_list<const ast::Node*> nodes) {
    for (const ast::Node* child : nodes) {
      if (child != nullptr) children.push_back(child);
    }
  };
  const auto add_all = [&](const ast::Nodes& nodes) {
    children.insert(children.end(), nodes.begin(), nodes.end());
  };

  switch (node.kind) {
    case Kind::kConstant:
    case Kind::kLocalRef:
    case Kind::kVarRef:
    case Kind::kLoadNamespace:
    case Kind::kLoadPart: break;
    case Kind::kDef: add({node.As<ast::Def>().value, node.As<ast::Def>().meta}); break;
    case Kind::kSetVar: add({node.As<ast::SetVar>().value}); break;
    case Kind::kIf:
      add({node.As<ast::If>().test, node.As<ast::If>().then, node.As<ast::If>().otherwise});
      break;
    case Kind::kCase:
      add({node.As<ast::Case>().subject, node.As<ast::Case>().otherwise});
      for (const auto& branch : node.As<ast::Case>().branches) add({branch.body});
      break;
    case Kind::kDo:
      add_all(node.As<ast::Do>().statements);
      add({node.As<ast::Do>().result});
      break;
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kLetFn:
      for (const ast::Binding& binding : node.As<ast::Let>().bindings) add({binding.value});
      add({node.As<ast::Let>().body});
      break;
    case Kind::kRecur: add_all(node.As<ast::Recur>().arguments); break;
    case Kind::kFn:
      for (const ast::Arity* arity : node.As<ast::Fn>().arities) add({arity->body});
      break;
    case Kind::kInvoke:
      add({node.As<ast::Invoke>().function});
      add_all(node.As<ast::Invoke>().arguments);
      break;
    case Kind::kCollection: add_all(node.As<ast::Collection>().items); break;
    case Kind::kHostCall: add_all(node.As<ast::HostCall>().arguments); break;
    case Kind::kDynamicHostCall: add_all(node.As<ast::DynamicHostCall>().arguments); break;
    case Kind::kCast: add({node.As<ast::Cast>().value}); break;
    case Kind::kInstanceOf: add({node.As<ast::InstanceOf>().value}); break;
    case Kind::kTry:
      add({node.As<ast::Try>().body, node.As<ast::Try>().finally});
      for (const auto& clause : node.As<ast::Try>().catches) add({clause.test, clause.body});
      break;
    case Kind::kCppCall: add_all(node.As<ast::CppCall>().arguments); break;
    case Kind::kCppScope: add({node.As<ast::CppScope>().body}); break;
    case Kind::kThrow: add({node.As<ast::Throw>().exception}); break;
    case Kind::kDefType:
      for (const auto& method : node.As<ast::DefType>().methods) add({method.function});
      break;
    case Kind::kNewInstance: add_all(node.As<ast::NewInstance>().arguments); break;
    case Kind::kGetField:
    case Kind::kSetField: add({node.As<ast::Field>().instance, node.As<ast::Field>().value}); break;
  }
  return children;
}

}  // namespace kiln::ir
