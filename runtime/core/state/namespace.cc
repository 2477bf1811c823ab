// The list of namespaces.
#include "runtime/core/state/namespace.h"

#include <pthread.h>

#include "runtime/core/equality.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

pthread_mutex_t namespace_mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
Namespace* first_namespace = nullptr;

Namespace* AsNamespace(Value ns) { return Expect<Namespace>(ns, kNamespaceType); }

Namespace* FindListedNamespace(Value name) {
  const int32_t hash = Expect<Symbol>(name, kSymbolType)->hash;
  for (Namespace* ns = first_namespace; ns != nullptr; ns = ns->next) {
    if (ns->name.As<Symbol>()->hash == hash && Equiv(ns->name, name)) return ns;
  }
  return nullptr;
}

namespace {

Value NamespaceToString(Value ns) { return ToString(NamespaceName(ns)); }

constexpr Slots kNamespaceSlots{.to_string = NamespaceToString, .meta = ReferenceMeta};

}  // namespace

constinit const Type kNamespaceType{.name = "clojure.lang.Namespace",
                                    .superclass = &kAReferenceType,
                                    .interfaces = kIReference | kSerializable,
                                    .slots = &kNamespaceSlots};

Value NamespaceNamed(Value name) {
  const NamespaceLock lock;
  if (Namespace* found = FindListedNamespace(name)) return found;
  auto* ns = New<Namespace>(kNamespaceType);
  ns->name = name;
  ns->next = first_namespace;
  first_namespace = ns;
  return ns;
}

Value NamespaceName(Value ns) { return AsNamespace(ns)->name; }

Value CurrentNamespace() {
  const Value ns = DerefVar(var_ns);
  return ns.IsNil() ? NamespaceNamed(KILN_SYMBOL("user")) : ns;
}

Value CoreNamespace() {
  static const Value core = NamespaceNamed(KILN_SYMBOL("clojure.core"));
  return core;
}

Value CreateNamespace(Value name) {
  const NamespaceLock lock;
  const Value ns = NamespaceNamed(name);
  AsNamespace(ns)->exists = true;
  return ns;
}

}  // namespace kiln
