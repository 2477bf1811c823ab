#include "transpiler/load/form_effects.h"

#include <algorithm>
#include <set>

#include "runtime/core/state/namespace.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/load/uses.h"
#include "transpiler/tree/children.h"
#include "transpiler/tree/facts.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

constexpr std::string_view kCoreChangers[] = {"intern", "eval",  "load-string", "load-reader",
                                              "refer",  "alias", "ns-unmap"};
constexpr std::string_view kChangingMembers[] = {"setMacro", "setDynamic", "refer", "addAlias",
                                                 "importClass"};

bool HasNode(const ast::Node& node, const std::function<bool(const ast::Node&)>& is_sought) {
  CheckStack();
  return is_sought(node) || std::ranges::any_of(ChildrenOf(node), [&](const ast::Node* child) {
           return HasNode(*child, is_sought);
         });
}

bool CallsChangingMember(const ast::Node& node) {
  std::string name;
  if (node.kind == ast::Kind::kHostCall) {
    const HostMember& member = *node.As<ast::HostCall>().member;
    name = member.name;
    if (name == "intern" && member.owner == &kVarType) return true;
  } else if (node.kind == ast::Kind::kDynamicHostCall) {
    const Value selector = node.As<ast::DynamicHostCall>().name;
    if (IsKeyword(selector)) name = NameOf(selector);
  }
  return std::ranges::count(kChangingMembers, name) != 0;
}

// The var that a symbol names, or null. Unlike ResolveSymbol, it loads no class.
Var* VarNamedBy(Value symbol) {
  const Activity activity(Activity::kBookkeeping);
  const Value ns = CurrentNamespace();
  const Value name = NewSymbol(kNil, symbol.As<Symbol>()->name);
  if (!IsQualified(symbol)) {
    const Value mapped = Get(ns.As<Namespace>()->mappings, name);
    return mapped.Is(kVarType) ? mapped.As<Var>() : nullptr;
  }
  const Value qualifier = NewSymbol(kNil, symbol.As<Symbol>()->ns);
  const Value aliased = FindAlias(ns, qualifier);
  return FindInternedVar(aliased.IsNil() ? NamespaceNamed(qualifier) : aliased, name);
}

}  // namespace

void AddVarsNamedIn(Value form, GcVector<Var*>& vars) {
  CheckStack();
  if (IsSymbol(form)) {
    if (Var* var = VarNamedBy(form)) vars.push_back(var);
  } else if (Implements(form, Interface::kIPersistentCollection)) {
    for (const Value item : Each(form)) AddVarsNamedIn(item, vars);
  }
}

bool MayChangeNamespaces(const ast::TopLevel& form,
                         const std::function<bool(const Var*)>& is_changer) {
  const auto changes = [&](const Var* var) {
    if (HasFlag(var, kVarMacro)) return false;  // it has run already
    return IsCoreVar(var) ? std::ranges::count(kCoreChangers, StrText(var->name)) != 0
                          : is_changer(var);
  };
  return std::ranges::any_of(form.named, changes) ||
         std::ranges::any_of(form.named_in_functions, changes) ||
         HasNode(*form.node, CallsChangingMember);
}

bool DefinesOnlyAFunction(Value form) {
  if (!IsSeq(form) || !IsSymbol(First(form))) return false;
  if (!NameOf(First(form)).starts_with("def")) return false;
  const Value head = ResolveSymbol(CurrentNamespace(), First(form));
  if (!head.Is(kVarType) || !IsCoreVar(head.As<Var>())) return false;
  const std::string name = StrText(head.As<Var>()->name);
  return name == "defn" || name == "defn-" || name == "defmacro" || name == "defmethod";
}

std::vector<const Var*> VarsDefinedOnce(const ast::Nodes& forms) {
  std::set<const Var*> looked_at;
  std::vector<const Var*> vars;
  for (const ast::Node* form : forms) {
    if (form->kind == ast::Kind::kDef) continue;
    HasNode(*form, [&](const ast::Node& node) {
      if (node.kind != ast::Kind::kDef) return false;
      const auto& def = node.As<ast::Def>();
      if (def.value == nullptr) looked_at.insert(def.var);
      if (def.value != nullptr && looked_at.erase(def.var) != 0) vars.push_back(def.var);
      return false;
    });
    looked_at.clear();
  }
  return vars;
}

bool DefinesInsideFunction(const ast::Node& node) {
  if (node.kind == ast::Kind::kFn) {
    return HasNode(node, [](const ast::Node& inner) { return inner.kind == ast::Kind::kDef; });
  }
  CheckStack();
  return std::ranges::any_of(ChildrenOf(node),
                             [](const ast::Node* child) { return DefinesInsideFunction(*child); });
}

}  // namespace kiln
