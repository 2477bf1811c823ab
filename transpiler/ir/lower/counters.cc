#include "transpiler/ir/lower/counters.h"

#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "transpiler/tree/children.h"

namespace kiln::ir {
namespace {

using ast::Kind;

// False for what a macro has made all by itself, such as the constructor of a record.
bool HasWrittenCode(const ast::Node& node) {
  CheckStack();
  return std::ranges::any_of(ChildrenOf(node), [](const ast::Node* child) {
    return child->origins != nullptr || HasWrittenCode(*child);
  });
}

const ast::Node* InlineExpanderOf(const ast::Def& def) {
  if (def.meta->kind != Kind::kCollection) return nullptr;
  const ast::Nodes& items = def.meta->As<ast::Collection>().items;
  for (size_t i = 0; i < items.size(); i += 2) {
    const ast::Node& key = *items[i];
    if (key.kind == Kind::kConstant && key.As<ast::Constant>().value == KILN_KEYWORD("inline")) {
      return items[i + 1];
    }
  }
  return nullptr;
}

}  // namespace

Counters::Counters(Program& program) {
  for (Unit& unit : program.units) {
    if (!unit.is_for_coverage) continue;
    for (const ast::Node* form : unit.source->forms) FindFunctions(*form, unit, "");
  }
}

void Counters::FindFunctions(const ast::Node& node, Unit& unit, const std::string& name) {
  CheckStack();
  if (node.kind == Kind::kFn) {
    // Those of an extend-protocol all have its position, but their parameters have their own.
    const auto& fn = node.As<ast::Fn>();
    const int line = name.empty() ? fn.arities.front()->position.line : fn.position.line;
    AddFunction(fn, unit, name.empty() ? unit.ns_name + "/fn@" + std::to_string(line) : name, line);
  } else if (node.kind == Kind::kDefType) {
    const auto& type = node.As<ast::DefType>();
    if (type.defined->IsMadeByDefclass()) return;  // its methods are the values of vars
    const std::string owner = type.is_anonymous ? unit.ns_name + ".reify" : type.defined->name;
    for (const auto& [method, fn] : type.methods) {
      AddFunction(*fn, unit, owner + "/" + ToUtf8(method.As<Name>()->name), fn->position.line);
    }
  } else if (node.kind == Kind::kDef) {
    const auto& def = node.As<ast::Def>();
    if ((def.var->flags & kVarMacro) != 0) return LeaveOut(def);
    if (const ast::Node* expander = InlineExpanderOf(def)) LeaveOut(*expander);
    for (const ast::Node* child : ChildrenOf(def)) {
      FindFunctions(*child, unit, QualifiedName(def.var));
    }
  } else {
    for (const ast::Node* child : ChildrenOf(node)) FindFunctions(*child, unit, name);
  }
}

void Counters::AddFunction(const ast::Fn& fn, Unit& unit, const std::string& name, int line) {
  if (RunsAtBuildTime(fn) || !HasWrittenCode(fn)) return;
  const int uses = ++uses_of_names_[name];
  of_calls_[&fn] = unit.counters.size();
  unit.counters.push_back({line, uses == 1 ? name : name + "#" + std::to_string(uses)});
}

void Counters::LeaveOut(const ast::Node& node) {
  CheckStack();
  if (node.kind == Kind::kFn) at_build_time_.insert(&node.As<ast::Fn>());
  for (const ast::Node* child : ChildrenOf(node)) LeaveOut(*child);
}

size_t Counters::OfForm(Unit& unit, Position position) {
  const auto [entry, is_new] =
      of_forms_.try_emplace({&unit, position.line, position.column}, unit.counters.size());
  if (is_new) unit.counters.push_back({position.line});
  return entry->second;
}

std::optional<size_t> Counters::OfCalls(const ast::Fn& fn) const {
  const auto found = of_calls_.find(&fn);
  return found != of_calls_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace kiln::ir
