// Lets the transpiler learn what a build has asked of namespaces, so that an edit to anything else
// need not repeat that build. No program has an observer.
#pragma once

#include "runtime/core/state/var.h"

namespace kiln {

struct VarObserver {
  void (*looks_up)(Value ns, Value name);  // whether or not the namespace has the name
  void (*lists)(Value ns);
  void (*reads_meta)(const Var* var);
  void (*reads_stack_trace)();
};

extern const VarObserver* var_observer;

inline void ObserveLookup(Value ns, Value name) {
  if (var_observer != nullptr) var_observer->looks_up(ns, name);
}

inline void ObserveListing(Value ns) {
  if (var_observer != nullptr) var_observer->lists(ns);
}

}  // namespace kiln
