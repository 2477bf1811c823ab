// Steering the collector, finalizers and weak links.
#include "runtime/core/collector.h"

#include "runtime/core/heap/collection.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/heap/page_release.h"
#include "runtime/core/heap/retry.h"
#include "runtime/core/memory.h"

namespace kiln {

using namespace heap;

void CollectGarbage() {
  {
    const HeapLock lock;
    CollectFully();
    ForgetThrashing();
  }
  TidyAfterCollector();
}

void CollectAndShrink() {
  CollectGarbage();
  const HeapLock lock;
  ReleasePagesBeyond(8 * kMegabyte);
}

uint32_t CollectionNumber() { return static_cast<uint32_t>(GC_gc_no); }

void ReleaseWhenCollected(void* cell, void (*release)(void* cell)) {
  const auto call = [](void* dead, void* function) {
    reinterpret_cast<void (*)(void*)>(function)(dead);
  };
  const auto attempt = [=] {
    GC_finalization_proc earlier = call;  // stays so only if the heap is full
    GC_register_finalizer_no_order(cell, call, reinterpret_cast<void*>(release), &earlier, nullptr);
    return earlier == nullptr;
  };
  if (!attempt()) RetryAfterCollecting(attempt);
  constexpr size_t kLikelyOutsideBytes = 2 * kKilobyte;
  const HeapLock lock;
  ChargeForOutsideMemory(kLikelyOutsideBytes);
}

struct WeakLink {
  void* object;
};

WeakLink* NewWeakLink(Value value) {
  void* object = const_cast<Object*>(value.object);
  if (!value.IsObject() || GC_base(object) != object) return nullptr;
  auto* link = static_cast<WeakLink*>(AllocatePointerFree(sizeof(WeakLink)));
  link->object = object;
  const auto attempt = [=] {
    return GC_general_register_disappearing_link(&link->object, object) != GC_NO_MEMORY;
  };
  if (!attempt()) RetryAfterCollecting(attempt);
  return link;
}

// The collector clears links after it has let threads go on, but while it holds its lock.
Value ReadWeakLink(WeakLink* link) {
  void* object = GC_call_with_alloc_lock(
      [](void* held) { return static_cast<WeakLink*>(held)->object; }, link);
  return object == nullptr ? kNil : Value(static_cast<Object*>(object));
}

void ClearWeakLink(WeakLink* link) { __atomic_store_n(&link->object, nullptr, __ATOMIC_RELAXED); }

HeapUsage CurrentHeapUsage() {
  const HeapLock lock;
  return Usage();
}

}  // namespace kiln
