// Steering the collector, and making threads known to it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/core/value.h"

namespace kiln {

// An attached thread calls this before it creates another that will attach itself.
void AllowThreads();
// A thread other than the one that called StartRuntime must attach itself before it touches a
// Value, and detach itself before it ends. Collections scan its stack below `outermost_frame`, or
// else all of it.
void AttachThread(void* outermost_frame = nullptr);
void DetachThread();
// Runs a long wait, which must not touch the heap. Collections leave the thread asleep meanwhile.
void RestDuring(void* (*wait)(void* data), void* data);
// Makes every attached thread pass a memory fence.
void FenceAllThreads();

void CollectGarbage();
// The same, and then returns the free memory to the system.
void CollectAndShrink();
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
  int64_t total_bytes;  // that have memory behind them
  int64_t free_bytes;
  int64_t live_bytes;  // what the last collection kept
  int64_t limit_bytes;
  bool is_limit_chosen;  // by the user
  // The rest count from the start of the program.
  int64_t allocated_bytes;
  int64_t collections;
  int64_t full_collections;
  int64_t pause_nanoseconds;
  int64_t longest_pause_nanoseconds;
};
HeapUsage CurrentHeapUsage();

}  // namespace kiln
