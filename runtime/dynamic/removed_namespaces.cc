// A compiled namespace's forms do not make its vars, aliases and refers, which are static data. So
// removing it sets those aside, and they come back if it is loaded again.
#include "runtime/dynamic/removed_namespaces.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/literal.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/loaded_libs.h"
#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"

namespace kiln {
namespace {

constinit Value set_aside;  // by name: [mappings aliases refers-core]

// Its own vars are those that it was compiled with, whatever was interned or unmapped later.
Value WithCompiledVars(Value ns, Value mappings) {
  for (const Value entry : Each(mappings)) {
    if (Val(entry).Is(kVarType) && IsInternedIn(Val(entry).As<Var>(), ns)) {
      mappings = Dissoc(mappings, Key(entry));
    }
  }
  for (const CompiledUnit* unit : CompiledUnits()) {
    for (Var* var : unit->vars) {
      if (IsInternedIn(var, ns)) mappings = Assoc(mappings, NewSymbol(kNil, var->name), var);
    }
  }
  return mappings;
}

// On the JVM these would be new vars, which `defonce` and `defmulti` find without a value.
void UnbindVarsDefinedOnce(Value ns) {
  for (const NamespaceOutline* outline : NamespaceOutlines()) {
    if (outline->name != StrText(ns)) continue;
    for (const Value name : Each(Get(ValueOfStatic(outline->directory), KILN_KEYWORD("once")))) {
      Var* var = InternVar(ns, name);
      auto* unbound = New<Unbound>(kUnboundType);
      unbound->var = var;
      StoreShared(var->root, Value(unbound));
    }
  }
}

void Refill(Value name) {
  const NamespaceLock lock;
  const Value contents = Get(set_aside, name);
  if (contents.IsNil()) return;
  set_aside = Dissoc(set_aside, name);
  const Value ns = NamespaceNamed(name);
  AsNamespace(ns)->mappings = WithCompiledVars(ns, Nth(contents, 0));
  AsNamespace(ns)->aliases = Nth(contents, 1);
  AsNamespace(ns)->refers_core = Nth(contents, 2).IsTruthy();
  UnbindVarsDefinedOnce(ns);
}

}  // namespace

Value NamespaceRemove(Value name) {
  FillNamespaces();
  const Value ns = FindNamespace(name);
  if (ns == CoreNamespace()) ThrowNew(kIllegalArgumentExceptionType, "Cannot remove clojure.core");
  if (ns.IsNil()) return ns;
  const NamespaceLock lock;
  Namespace& removed = *AsNamespace(ns);
  if (!Contains(set_aside, name)) {
    set_aside =
        Assoc(set_aside, name,
              NewVector({{removed.mappings, removed.aliases, BoxBoolean(removed.refers_core)}}));
  }
  __atomic_store_n(&refill_removed_namespace, &Refill, __ATOMIC_RELEASE);
  removed.exists = removed.refers_core = false;
  removed.mappings = removed.aliases = kNil;
  return ns;
}

}  // namespace kiln
