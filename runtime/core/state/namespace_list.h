// The list of namespaces and its lock, for the code that fills them.
#pragma once

#include <pthread.h>

#include "runtime/core/state/namespace.h"

namespace kiln {

extern pthread_mutex_t namespace_mutex;
extern Namespace* first_namespace;

struct NamespaceLock {
  NamespaceLock() { pthread_mutex_lock(&namespace_mutex); }
  ~NamespaceLock() { pthread_mutex_unlock(&namespace_mutex); }
};

Namespace* AsNamespace(Value ns);
Namespace* FindListedNamespace(Value name);

}  // namespace kiln
