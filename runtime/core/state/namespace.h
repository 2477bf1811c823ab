// Namespaces as objects. Names are symbols throughout. What a namespace holds is the business of
// runtime/dynamic/mappings.h.
#pragma once

#include "runtime/core/state/reference.h"

namespace kiln {

extern const Type kNamespaceType;

struct Namespace : Reference {
  Value name;
  // Symbols to vars and classes. The names of clojure.core and java.lang are implied and not
  // listed, and `false` hides one of them.
  Value mappings;
  Value aliases;
  // The metadata that `ns` gave it. Later changes are top-level effects, which run again.
  Value declared_meta;
  bool refers_core;
  bool exists;  // false until it is created or loaded, and after `remove-ns`
  Namespace* next;
};

// The one namespace with this name, made if need be.
Value NamespaceNamed(Value name);
Value NamespaceName(Value ns);
// The value of *ns*.
Value CurrentNamespace();
Value CoreNamespace();
// NamespaceNamed, after which FindNamespace finds it.
Value CreateNamespace(Value name);

// Binds, for its lifetime, the vars that loading a file binds.
class FileBindings {
 public:
  FileBindings(Value ns, Value file, Value unchecked_math);
  FileBindings(const FileBindings&) = delete;
  FileBindings& operator=(const FileBindings&) = delete;
  ~FileBindings();
};

}  // namespace kiln
