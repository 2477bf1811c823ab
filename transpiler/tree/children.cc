#include "transpiler/tree/children.h"

namespace kiln::ast {

std::vector<const Node*> ChildrenOf(const Node& node) {
  std::vector<const Node*> children;
  const auto add = [&](std::initializer_list<const Node*> nodes) {
    for (const Node* child : nodes) {
      if (child != nullptr) children.push_back(child);
    }
  };
  const auto add_all = [&](const Nodes& nodes) {
    children.insert(children.end(), nodes.begin(), nodes.end());
  };

  switch (node.kind) {
    case Kind::kConstant:
    case Kind::kLocalRef:
    case Kind::kVarRef:
    case Kind::kLoadNamespace:
    case Kind::kLoadPart: break;
    case Kind::kDef: add({node.As<Def>().value, node.As<Def>().meta}); break;
    case Kind::kSetVar: add({node.As<SetVar>().value}); break;
    case Kind::kIf: add({node.As<If>().test, node.As<If>().then, node.As<If>().otherwise}); break;
    case Kind::kCase:
      add({node.As<Case>().subject, node.As<Case>().otherwise});
      for (const auto& branch : node.As<Case>().branches) add({branch.body});
      break;
    case Kind::kDo:
      add_all(node.As<Do>().statements);
      add({node.As<Do>().result});
      break;
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kLetFn:
      for (const Binding& binding : node.As<Let>().bindings) add({binding.value});
      add({node.As<Let>().body});
      break;
    case Kind::kRecur: add_all(node.As<Recur>().arguments); break;
    case Kind::kGraph:
      add({node.As<Graph>().entry});
      for (const Graph::Label* label : node.As<Graph>().labels) add({label->body});
      break;
    case Kind::kJump: add_all(node.As<Jump>().arguments); break;
    case Kind::kFn:
      for (const Arity* arity : node.As<Fn>().arities) add({arity->body});
      break;
    case Kind::kInvoke:
      add({node.As<Invoke>().function});
      add_all(node.As<Invoke>().arguments);
      break;
    case Kind::kCollection: add_all(node.As<Collection>().items); break;
    case Kind::kHostCall: add_all(node.As<HostCall>().arguments); break;
    case Kind::kDynamicHostCall: add_all(node.As<DynamicHostCall>().arguments); break;
    case Kind::kCast: add({node.As<Cast>().value}); break;
    case Kind::kInstanceOf: add({node.As<InstanceOf>().value}); break;
    case Kind::kTry:
      add({node.As<Try>().body, node.As<Try>().finally});
      for (const auto& clause : node.As<Try>().catches) add({clause.test, clause.body});
      break;
    case Kind::kCppCall: add_all(node.As<CppCall>().arguments); break;
    case Kind::kCppScope: add({node.As<CppScope>().body}); break;
    case Kind::kThrow: add({node.As<Throw>().exception}); break;
    case Kind::kDefType:
      for (const auto& method : node.As<DefType>().methods) add({method.function});
      break;
    case Kind::kNewInstance: add_all(node.As<NewInstance>().arguments); break;
    case Kind::kGetField:
    case Kind::kSetField: add({node.As<Field>().instance, node.As<Field>().value}); break;
  }
  return children;
}

}  // namespace kiln::ast
