// Steering the collector, and making threads known to it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/core/value.h"

namespace kiln {

// An attached thread calls this before it creates another that will attach itself.
void AllowThreads();
// A thread other than the one that called StartRuntime must attach itself before it touches a
// Value, and detach itself before it ends.
void AttachThread();
void DetachThread();
// Makes every attached thread pass a memory fence, by stopping it for a moment.
void FenceAllThreads();

void CollectGarbage();
// While this stays the same, no address is given to a second cell.
uint32_t CollectionNumber();
// Clears the stack that the caller's next calls will use. Frames have slots that their function
// never writes, and the collector reads those too.
void SweepStack(size_t bytes = 2048);
// Calls `release(cell)` once nothing reaches the cell, to free memory that the collector does not
// manage. It may run inside any allocation on any thread, so it must neither allocate nor throw.
// A cell can have one. Registering it may throw OutOfMemoryError.
void ReleaseWhenCollected(void* cell, void (*release)(void* cell));

// A pointer that does not keep its object alive, and reads as nil once that has been collected.
struct WeakLink;
// Null for a value that is never collected.
WeakLink* NewWeakLink(Value value);
Value ReadWeakLink(WeakLink* link);
void ClearWeakLink(WeakLink* link);

struct HeapUsage {
  int64_t total_bytes;
  int64_t free_bytes;
  int64_t limit_bytes;  // 0 if there is no limit
  int64_t collections;
};
HeapUsage CurrentHeapUsage();

}  // namespace kiln
