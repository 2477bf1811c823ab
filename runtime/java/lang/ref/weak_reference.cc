// The references and ReferenceQueue. A soft reference is a weak one that also holds its referent,
// and lets go of it for one collection when memory is short. No object has a finalizer, so a
// phantom reference is a weak one that hides its referent.
#include <unistd.h>

#include <algorithm>

#include "runtime/core/collector.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory_pressure.h"
#include "runtime/core/state/value_queue.h"
#include "runtime/core/subclass.h"
#include "runtime/core/sync.h"

namespace kiln {

extern const Type kJavaReferenceType, kWeakReferenceType, kSoftReferenceType, kReferenceQueueType;
extern const Type kPhantomReferenceType;

namespace {

struct Queue;

struct Reference : Extensible {
  Value strong;
  WeakLink* weak;  // null for a referent that is never collected
  Queue* queue;    // null once it has been enqueued
};

struct Queue : Extensible {
  Mutex mutex;
  GcVector<Reference*> watched;  // the references that may yet be cleared
  int64_t collections_seen;
  ValueQueue ready;
};

Value Referent(const Reference& reference) {
  return reference.weak != nullptr ? ReadWeakLink(reference.weak) : LoadShared(reference.strong);
}

// The list of all soft references, which does not keep them alive.
struct Listed {
  WeakLink* reference;
  Listed* next;
};

// An allocation may call ReleaseSoftReferents, so nothing allocates under this mutex.
constinit Mutex soft_mutex;
constinit Listed* soft_references = nullptr;
constinit int64_t soft_references_pruned_at = 0;  // a count of full collections

// The caller holds soft_mutex. Those that have died leave the list.
template <typename Visit>
void VisitSoftReferences(Visit visit) {
  for (Listed** link = &soft_references; *link != nullptr;) {
    if (auto* reference = ReadWeakLink((*link)->reference).As<Reference>()) {
      visit(*reference);
      link = &(*link)->next;
    } else {
      *link = (*link)->next;
    }
  }
}

void ReleaseSoftReferents() {
  const Locked locked(soft_mutex);
  VisitSoftReferences([](Reference& reference) { StoreShared(reference.strong, kNil); });
  SweepStack();
  CollectGarbage();
  VisitSoftReferences(
      [](Reference& reference) { StoreShared(reference.strong, ReadWeakLink(reference.weak)); });
}

// The default limit is three times the JVM's, which a cache should not fill.
bool HasOutgrownMachine() {
  const HeapUsage usage = CurrentHeapUsage();
  return !usage.is_limit_chosen && usage.live_bytes > usage.limit_bytes / 3;
}

void ListSoftReference(Reference* reference) {
  auto* listed = GcNew<Listed>(NewWeakLink(reference), nullptr);
  {
    const Locked locked(soft_mutex);
    __atomic_store_n(&relieve_memory_pressure, &ReleaseSoftReferents, __ATOMIC_RELEASE);
    listed->next = std::exchange(soft_references, listed);
    if (soft_references_pruned_at == CurrentHeapUsage().full_collections) return;
    VisitSoftReferences([](Reference& /*alive*/) {});
  }
  if (HasOutgrownMachine()) ReleaseSoftReferents();
  const Locked locked(soft_mutex);
  soft_references_pruned_at = CurrentHeapUsage().full_collections;
}

Value NewReference(const Type& type, Value referent, Value queue) {
  auto* reference = New<Reference>(type);
  const bool is_soft = &type == &kSoftReferenceType;
  reference->weak = NewWeakLink(referent);
  if (is_soft || reference->weak == nullptr) reference->strong = referent;
  if (is_soft && reference->weak != nullptr) ListSoftReference(reference);
  if (queue.IsNil()) return reference;
  reference->queue = queue.As<Queue>();
  const Locked locked(reference->queue->mutex);
  if (reference->weak != nullptr) reference->queue->watched.push_back(reference);
  return reference;
}

// The caller holds the queue's mutex.
bool Enqueue(Reference* reference, Queue& queue) {
  if (__atomic_exchange_n(&reference->queue, nullptr, __ATOMIC_RELAXED) == nullptr) return false;
  queue.ready.Push(reference);
  return true;
}

}  // namespace

Value NewQueuedWeakReference(Value referent, Value queue) {
  return NewReference(kWeakReferenceType, referent, queue);
}
Value NewQueuedSoftReference(Value referent, Value queue) {
  return NewReference(kSoftReferenceType, referent, queue);
}
Value NewPhantomReference(Value referent, Value queue) {
  return NewReference(kPhantomReferenceType, referent, queue);
}
Value NewWeakReference(Value referent) { return NewQueuedWeakReference(referent, kNil); }
Value NewSoftReference(Value referent) { return NewQueuedSoftReference(referent, kNil); }

Value JavaReferenceGet(Value self) {
  return BuiltInTypeOf(self.object) == &kPhantomReferenceType ? kNil
                                                              : Referent(*self.As<Reference>());
}
bool JavaReferenceRefersTo(Value self, Value object) {
  return Identical(Referent(*self.As<Reference>()), object);
}
[[gnu::noinline]] void JavaReferenceFence(Value object) { asm volatile("" : : "r"(object.bits)); }

// A reference that the program clears is not enqueued.
void JavaReferenceClear(Value self) {
  auto* reference = self.As<Reference>();
  if (Queue* queue = __atomic_load_n(&reference->queue, __ATOMIC_RELAXED)) {
    const Locked locked(queue->mutex);
    std::erase(queue->watched, reference);
  }
  if (reference->weak != nullptr) ClearWeakLink(reference->weak);
  StoreShared(reference->strong, kNil);
}

bool JavaReferenceEnqueue(Value self) {
  JavaReferenceClear(self);
  Queue* queue = __atomic_load_n(&self.As<Reference>()->queue, __ATOMIC_RELAXED);
  if (queue == nullptr) return false;
  const Locked locked(queue->mutex);
  return Enqueue(self.As<Reference>(), *queue);
}

Value NewReferenceQueue() { return GcNew<Queue>(Extensible{{&kReferenceQueueType}}); }

Value ReferenceQueuePoll(Value self) {
  Queue& queue = *self.As<Queue>();
  const Locked locked(queue.mutex);
  const int64_t collections = CurrentHeapUsage().collections;
  if (std::exchange(queue.collections_seen, collections) != collections) {
    std::erase_if(queue.watched,
                  [&](Reference* each) { return Referent(*each).IsNil() && Enqueue(each, queue); });
  }
  return queue.ready.empty() ? kNil : queue.ready.Pop();
}

namespace {

constexpr Member kReferenceMembers[] = {
    KILN_MEMBER("Object get()", JavaReferenceGet),
    KILN_MEMBER("boolean refersTo(Object)", JavaReferenceRefersTo),
    KILN_MEMBER("void clear()", JavaReferenceClear),
    KILN_MEMBER("boolean enqueue()", JavaReferenceEnqueue),
    KILN_MEMBER("static void reachabilityFence(Object)", JavaReferenceFence),
};
constexpr Member kWeakMembers[] = {
    KILN_MEMBER("new(Object)", NewWeakReference),
    KILN_MEMBER("new(Object, ReferenceQueue)", NewQueuedWeakReference)};
constexpr Member kSoftMembers[] = {
    KILN_MEMBER("new(Object)", NewSoftReference),
    KILN_MEMBER("new(Object, ReferenceQueue)", NewQueuedSoftReference)};
constexpr Member kPhantomMembers[] = {
    KILN_MEMBER("new(Object, ReferenceQueue)", NewPhantomReference)};
constexpr Member kQueueMembers[] = {KILN_MEMBER("new()", NewReferenceQueue),
                                    KILN_MEMBER("Reference poll()", ReferenceQueuePoll)};

constexpr HostClass kClasses[] = {KILN_CLASS(kJavaReferenceType, kReferenceMembers),
                                  KILN_CLASS(kWeakReferenceType, kWeakMembers),
                                  KILN_CLASS(kSoftReferenceType, kSoftMembers),
                                  KILN_CLASS(kPhantomReferenceType, kPhantomMembers),
                                  KILN_CLASS(kReferenceQueueType, kQueueMembers)};

}  // namespace

constinit const Type kJavaReferenceType{.name = "java.lang.ref.Reference"};
constinit const Type kWeakReferenceType{.name = "java.lang.ref.WeakReference",
                                        .superclass = &kJavaReferenceType,
                                        .is_extensible = true};
constinit const Type kSoftReferenceType{.name = "java.lang.ref.SoftReference",
                                        .superclass = &kJavaReferenceType,
                                        .is_extensible = true};
constinit const Type kPhantomReferenceType{.name = "java.lang.ref.PhantomReference",
                                           .superclass = &kJavaReferenceType,
                                           .is_extensible = true};
constinit const Type kReferenceQueueType{.name = "java.lang.ref.ReferenceQueue",
                                         .is_extensible = true};

KILN_MODULE(JavaReferences, kClasses);

}  // namespace kiln
