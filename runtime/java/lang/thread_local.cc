// java.lang.ThreadLocal.
#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/lang/thread_state.h"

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

// The value of one ThreadLocal in one thread.
struct LocalCell : Object {
  Value key;
  Value value;
};

// Null if the thread has no value for it.
KILN_INLINE LocalCell* FindCell(ThreadLocals& locals, Value self) {
  const Value key = self.As<ThreadLocal>()->key;
  if (locals.last_cell.IsNil() || locals.last_cell.As<LocalCell>()->key != key) {
    locals.last_cell = Get(locals.cells, key);
  }
  return locals.last_cell.As<LocalCell>();
}

// Lets go of the values whose ThreadLocals have been collected.
[[gnu::noinline]] void Prune(ThreadLocals& locals) {
  for (const Value entry : Each(locals.cells)) {
    if (ReadWeakLink(Key(entry).As<LocalKey>()->local).IsNil()) {
      locals.cells = Dissoc(locals.cells, Key(entry));
    }
  }
}

LocalCell* AddCell(ThreadLocals& locals, Value key) {
  auto* cell = New<LocalCell>(kObjectType);
  cell->key = key;
  locals.cells = Assoc(locals.cells, key, cell);
  return cell;
}

// Only an InheritableThreadLocal has the method.
void InheritLocals(ThreadLocals& child) {
  for (const Value entry : Each(CurrentThreadLocals().cells)) {
    const Value local = ReadWeakLink(Key(entry).As<LocalKey>()->local);
    const Value value =
        CallOwnMethod(local, KILN_KEYWORD("childValue"), Val(entry).As<LocalCell>()->value);
    if (value != kAbsent) AddCell(child, Key(entry))->value = value;
  }
}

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
  ThreadLocals& locals = CurrentThreadLocals();
  const uint32_t collection = CollectionNumber();
  if (std::exchange(locals.pruned_at, collection) != collection) Prune(locals);
  LocalCell* cell = FindCell(locals, self);
  if (cell == nullptr) cell = AddCell(locals, self.As<ThreadLocal>()->key);
  cell->value = value;
}

Value ThreadLocalInitialValue(Value self) {
  KILN_PREFER_OWN(AsIs, "initialValue");
  const Value initial = self.As<ThreadLocal>()->initial;
  return initial.IsNil() ? kNil : CallFunctional(initial, "get", {});
}

Value ThreadLocalGet(Value self) {
  if (const LocalCell* cell = FindCell(CurrentThreadLocals(), self)) return cell->value;
  const Value value = ThreadLocalInitialValue(self);
  ThreadLocalSet(self, value);
  return value;
}

void ThreadLocalRemove(Value self) {
  ThreadLocals& locals = CurrentThreadLocals();
  locals.cells = Dissoc(locals.cells, self.As<ThreadLocal>()->key);
  locals.last_cell = kNil;
}

void LetThreadsInheritLocals() {
  __atomic_store_n(&inherit_thread_locals, &InheritLocals, __ATOMIC_RELAXED);
}

extern constinit const Type kThreadLocalsType{.name = "kiln.lang.ThreadLocals"};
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

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static void letThreadsInherit()", LetThreadsInheritLocals)};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadLocalType, kThreadLocalMembers),
                                  KILN_CLASS(kThreadLocalsType, kPrimitives)};

}  // namespace

KILN_MODULE(ThreadLocal, kClasses);

}  // namespace kiln
