// Allocation: the only way to the collector.
//
// The collector scans stacks, registers, static data and scanned cells. It does not see malloc
// memory (so no std::vector<Value>: use GcVector), thread_local variables or C++ exception objects.
// A pointer in the heap or in static data keeps a cell alive only if it points at the cell's start.
// Destructors of collected objects never run.
#pragma once

#include "runtime/core/thread_context.h"

namespace kiln {

// The slow path of Allocate: refills a free list, or makes a large cell.
void* AllocateSlowly(size_t bytes);
// A cell that is never scanned and is not cleared: for characters and numbers.
void* AllocatePointerFree(size_t bytes);
// A cleared, scanned cell that is never collected, though FreeRoot may release it.
void* AllocateRoot(size_t bytes);
void FreeRoot(void* cell);

// A cleared, scanned cell. `bytes` is not 0. Throws OutOfMemoryError.
KILN_INLINE void* Allocate(size_t bytes) {
  const size_t granules = (bytes + kGranuleBytes - 1) / kGranuleBytes;
  if (granules <= kMaxInlineGranules) {
    void*& head = thread_context.free_lists[granules];
    if (void* cell = head; KILN_LIKELY(cell != nullptr)) {
      head = *static_cast<void**>(cell);
      *static_cast<void**>(cell) = nullptr;
      return cell;
    }
  }
  return AllocateSlowly(bytes);
}

// A cleared Object of this type with `extra_bytes` after it. No constructor runs.
template <typename T>
KILN_INLINE T* New(const Type& type, size_t extra_bytes = 0) {
  T* object = static_cast<T*>(Allocate(sizeof(T) + extra_bytes));
  object->type = &type;
  return object;
}

// Wraps what is stored where another thread may read it without a lock: `place =
// Published(object)`. That thread then sees the object whole, and not the cell as it was before. It
// needs no fence of its own, since it reaches the object through the pointer that it has read.
// x86_64 keeps stores in order, so there this only restrains the compiler.
template <typename T>
KILN_INLINE T Published(T object) {
#ifdef __aarch64__
  asm volatile("dmb ishst" : : : "memory");
#else
  __atomic_thread_fence(__ATOMIC_RELEASE);
#endif
  return object;
}

#ifdef __aarch64__
// Most numbers are no objects, and a test costs less than the fence.
KILN_INLINE Value Published(Value value) {
  return value.IsObject() ? Published<Value>(value) : value;
}
#endif

}  // namespace kiln
