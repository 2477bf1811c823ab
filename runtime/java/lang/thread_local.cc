// java.lang.ThreadLocal.
#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/java/lang/thread.h"

namespace kiln {

extern const Type kThreadLocalType;

namespace {

// Stands for a ThreadLocal in the threads that have a value for it, without keeping it alive.
struct LocalKey : Object {
  WeakLink* local;
};

struct ThreadLocal : Extensible {
  Value key;
  Value initial;  // a function, a Supplier or nil
};

}  // namespace

Value ThreadLocalWithInitial(Value initial) {
  auto* local = New<ThreadLocal>(kThreadLocalType);
  auto* key = New<LocalKey>(kObjectType);
  key->local = NewWeakLink(local);
  local->key = key;
  local->initial = initial;
  return local;
}

Value NewThreadLocal() { return ThreadLocalWithInitial(kNil); }

void ThreadLocalSet(Value self, Value value) {
  Value& locals = CurrentThreadLocals().values;
  const uint32_t collection = CollectionNumber();
  if (std::exchange(CurrentThreadLocals().pruned_at, collection) != collection) {
    for (const Value entry : Each(locals)) {
      if (ReadWeakLink(Key(entry).As<LocalKey>()->local).IsNil())
        locals = Dissoc(locals, Key(entry));
    }
  }
  locals = Assoc(locals, self.As<ThreadLocal>()->key, value);
}

Value ThreadLocalInitialValue(Value self) {
  KILN_PREFER_OWN(AsIs, "initialValue");
  const Value initial = self.As<ThreadLocal>()->initial;
  return initial.IsNil() ? kNil : CallFunctional(initial, "get", {});
}

Value ThreadLocalGet(Value self) {
  Value value = GetOr(CurrentThreadLocals().values, self.As<ThreadLocal>()->key, kAbsent);
  if (value != kAbsent) return value;
  value = ThreadLocalInitialValue(self);
  ThreadLocalSet(self, value);
  return value;
}

void ThreadLocalRemove(Value self) {
  Value& locals = CurrentThreadLocals().values;
  locals = Dissoc(locals, self.As<ThreadLocal>()->key);
}

constinit const Type kThreadLocalType{.name = "java.lang.ThreadLocal", .is_extensible = true};

namespace {

constexpr Member kThreadLocalMembers[] = {
    KILN_MEMBER("new()", NewThreadLocal),
    KILN_MEMBER("static ThreadLocal withInitial(Supplier)", ThreadLocalWithInitial),
    KILN_MEMBER("Object initialValue()", ThreadLocalInitialValue),
    KILN_MEMBER("Object get()", ThreadLocalGet),
    KILN_MEMBER("void set(Object)", ThreadLocalSet),
    KILN_MEMBER("void remove()", ThreadLocalRemove),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadLocalType, kThreadLocalMembers)};

}  // namespace

KILN_MODULE(ThreadLocal, kClasses);

}  // namespace kiln
