// Running collections. The collector's own are off.
#pragma once

#include "runtime/core/collector.h"

namespace kiln::heap {

// Readies the collector, once `options` are set.
void SetUpCollections();

// For these the caller holds the HeapLock.

// Does what the schedule asks for, if enough has been allocated. False if the heap is thrashing:
// the last few collections have won hardly any room.
bool CollectIfDue();
void ForgetThrashing();
// How much is allocated between the last collection and the next.
size_t PlannedInterval();
void CollectFully();
// Counts as that much allocation. It is for memory outside the heap that a cell's death releases.
void ChargeForOutsideMemory(size_t bytes);
HeapUsage Usage();

// Call it after letting go of the lock. It runs finalizers, and clears the addresses that the
// collector has left on the stack.
void TidyAfterCollector();

}  // namespace kiln::heap
