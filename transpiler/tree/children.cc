#include "transpiler/tree/children.h"

namespace kiln::ast {

std::vector<Node**> PlacesOfChildren(Node& node) {
  std::vector<Node**> places;
  const auto add = [&](auto&... children) {
    for (Node** place : {&children...}) {
      if (*place != nullptr) places.push_back(place);
    }
  };
  const auto add_all = [&](Nodes& nodes) {
    for (Node*& child : nodes) places.push_back(&child);
  };

  switch (node.kind) {
    case Kind::kConstant:
    case Kind::kLocalRef:
    case Kind::kVarRef:
    case Kind::kDefType:
    case Kind::kLoadNamespace:
    case Kind::kLoadPart: break;
    case Kind::kDef: add(Edit<Def>(node).value, Edit<Def>(node).meta); break;
    case Kind::kSetVar: add(Edit<SetVar>(node).value); break;
    case Kind::kIf: add(Edit<If>(node).test, Edit<If>(node).then, Edit<If>(node).otherwise); break;
    case Kind::kCase:
      add(Edit<Case>(node).subject, Edit<Case>(node).otherwise);
      for (auto& branch : Edit<Case>(node).branches) add(branch.body);
      break;
    case Kind::kDo:
      add_all(Edit<Do>(node).statements);
      add(Edit<Do>(node).result);
      break;
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kLetFn:
      for (Binding& binding : Edit<Let>(node).bindings) add(binding.value);
      add(Edit<Let>(node).body);
      break;
    case Kind::kRecur: add_all(Edit<Recur>(node).arguments); break;
    case Kind::kGraph:
      add(Edit<Graph>(node).entry);
      for (Graph::Label* label : Edit<Graph>(node).labels) add(label->body);
      break;
    case Kind::kJump: add_all(Edit<Jump>(node).arguments); break;
    case Kind::kFn:
      for (Arity* arity : Edit<Fn>(node).arities) add(arity->body);
      break;
    case Kind::kInvoke:
      add(Edit<Invoke>(node).function);
      add_all(Edit<Invoke>(node).arguments);
      break;
    case Kind::kCollection: add_all(Edit<Collection>(node).items); break;
    case Kind::kHostCall: add_all(Edit<HostCall>(node).arguments); break;
    case Kind::kDynamicHostCall: add_all(Edit<DynamicHostCall>(node).arguments); break;
    case Kind::kCast: add(Edit<Cast>(node).value); break;
    case Kind::kInstanceOf: add(Edit<InstanceOf>(node).value); break;
    case Kind::kTry:
      add(Edit<Try>(node).body, Edit<Try>(node).finally);
      for (auto& clause : Edit<Try>(node).catches) add(clause.test, clause.body);
      break;
    case Kind::kCppCall: add_all(Edit<CppCall>(node).arguments); break;
    case Kind::kCppScope: add(Edit<CppScope>(node).body); break;
    case Kind::kThrow: add(Edit<Throw>(node).exception); break;
    case Kind::kNewInstance: add_all(Edit<NewInstance>(node).arguments); break;
    case Kind::kGetField:
    case Kind::kSetField: add(Edit<Field>(node).instance, Edit<Field>(node).value); break;
  }
  return places;
}

std::vector<const Node*> ChildrenOf(const Node& node) {
  std::vector<const Node*> children;
  for (Node** place : PlacesOfChildren(const_cast<Node&>(node))) children.push_back(*place);
  if (node.kind == Kind::kDefType) {
    for (const auto& method : node.As<DefType>().methods) children.push_back(method.function);
  }
  return children;
}

}  // namespace kiln::ast
