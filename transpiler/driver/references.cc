#include "transpiler/driver/references.h"

#include <iterator>

#include "runtime/core/text/utf8.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/facts.h"

namespace kiln::driver {
namespace {

using ast::Kind;
using ast::Node;

// Each of these gives the empty string for none.

// clojure.core calls a program's code only through values that the program has named itself.
std::string DefinitionOf(const Var* var) { return IsCoreVar(var) ? "" : VarName(var); }

// The multimethod that a `defmethod` adds to.
std::string ExtendedMultimethod(const ast::HostCall& call) {
  if (std::string_view(call.member->name) != "addMethod" || call.arguments.empty()) return "";
  const Node* receiver = call.arguments.front();
  if (receiver->kind == Kind::kCast) receiver = receiver->As<ast::Cast>().value;
  return receiver->kind == Kind::kVarRef ? DefinitionOf(receiver->As<ast::VarRef>().var) : "";
}

// The definition that the node's code belongs to, if that code runs only once it is used.
std::string DefinitionMadeBy(const Node& node) {
  if (node.kind == Kind::kDefType) return node.As<ast::DefType>().defined->name;
  if (node.kind == Kind::kHostCall) return ExtendedMultimethod(node.As<ast::HostCall>());
  if (node.kind != Kind::kDef) return "";
  const auto& def = node.As<ast::Def>();
  return def.value != nullptr && def.value->kind == Kind::kFn ? DefinitionOf(def.var) : "";
}

std::string DefinitionNamedBy(const Node& node) {
  switch (node.kind) {
    case Kind::kVarRef: return DefinitionOf(node.As<ast::VarRef>().var);
    case Kind::kConstant: {
      const Value value = node.As<ast::Constant>().value;
      return value.Is(kVarType) ? DefinitionOf(value.As<Var>()) : "";
    }
    case Kind::kNewInstance: return node.As<ast::NewInstance>().instantiated->name;
    case Kind::kLoadNamespace: return LoadingOf(StrText(node.As<ast::Load>().name));
    default: return "";
  }
}

}  // namespace

std::string LoadingOf(const std::string& ns_name) { return "loading " + ns_name; }

References::References(const AnalyzedTarget& target) {
  for (const AnalyzedUnit* unit : target.units) {
    Places& places = places_[target.sources[unit->source_index]];
    const std::string loading = LoadingOf(StrText(unit->ns_name));
    places[{0, 0}].insert(loading);
    for (const Node* form : unit->forms) Visit(*form, loading, places);
  }
}

void References::Visit(const Node& node, std::string holder, Places& places) {
  if (std::string made = DefinitionMadeBy(node); !made.empty()) holder = std::move(made);
  if (std::string named = DefinitionNamedBy(node); !named.empty()) {
    named_[holder].insert(std::move(named));
  }
  const std::vector<const Node*> children = ChildrenOf(node);
  // What only groups definitions, as the expansion of `defrecord` does, holds no use itself.
  if (node.kind != Kind::kDo && node.kind != Kind::kLet && !children.empty()) {
    places[{node.position.line, node.position.column}].insert(holder);
  }
  for (const Node* child : children) Visit(*child, holder, places);
}

Definitions References::HoldersOf(const UnsupportedUse& use) const {
  const auto places = places_.find(use.file);
  if (places == places_.end()) return {};
  return std::prev(places->second.upper_bound({use.line, use.column}))->second;
}

}  // namespace kiln::driver
