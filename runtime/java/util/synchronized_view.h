// The wrappers that Collections/synchronizedList and its kin make.
#pragma once

#include "runtime/core/state/monitor.h"
#include "runtime/core/thread_context.h"
#include "runtime/core/type.h"

namespace kiln {

// The superclass of them all.
extern const Type kSynchronizedViewType;

struct SynchronizedView : Object {
  Value viewed;
  Value mutex;  // the view itself, or the one that it is a part of
};

// `collection` must be an object.
inline bool IsSynchronizedView(Value collection) {
  return collection.object->type->superclass == &kSynchronizedViewType;
}

// Calls `function` with the viewed collection and `arguments`, while it holds the view's mutex.
template <typename Function, typename... Arguments>
[[gnu::noinline]] auto WithViewed(Value view, Function function, Arguments... arguments) {
  CheckStack();
  const Synchronized lock(view.As<SynchronizedView>()->mutex);
  return function(view.As<SynchronizedView>()->viewed, arguments...);
}

// A view of `part`, a List, Set or other Collection as `interface` says, with the mutex of `whole`.
Value SynchronizedPart(Value whole, Value part, const Type& interface);

}  // namespace kiln

// At the start of a member: has it serve a synchronized view by calling itself on what that wraps.
#define KILN_PASS_THROUGH_VIEW(member, ...)    \
  if (KILN_UNLIKELY(IsSynchronizedView(self))) \
  return WithViewed(self, member __VA_OPT__(, ) __VA_ARGS__)
