// Namespaces. Names are symbols throughout.
//
// A compiled program fills its namespaces from the registry (registry.h), on the first call of a
// function here that needs their contents. NamespaceNamed and NamespaceName need none, so that the
// linker can drop the registry, and with it every unused var, from most programs.
#pragma once

#include "runtime/state/var.h"

namespace kiln {

extern const Type kNamespaceType;

// The one namespace with this name, made if need be.
Value NamespaceNamed(Value name);
Value NamespaceName(Value ns);
// The value of *ns*.
Value CurrentNamespace();

// These return nil or null for what does not exist.
Value FindNamespace(Value name);
Value FindAlias(Value ns, Value alias);
// The var or class that an unqualified `name` means in `ns`.
Value FindMapping(Value ns, Value name);
Var* FindInternedVar(Value ns, Value name);
// The var or class that any symbol means in `ns`, as `ns-resolve` finds it.
Value ResolveSymbol(Value ns, Value symbol);

Var* InternVar(Value ns, Value name);
// Maps `name` to a var of another namespace, or to a class.
void AddMapping(Value ns, Value name, Value target);
void AddAlias(Value ns, Value alias, Value target);

}  // namespace kiln
