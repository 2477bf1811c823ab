// Finds a write to a tracked cell that was not recorded, for KILN_GC_STRESS. The world must be
// stopped.
#pragma once

namespace kiln::heap {

// Copies each tracked cell that is marked.
void CopyTrackedCells();

// Ends the process if one of those cells has a new pointer, and no kWriteRecorded.
void CheckWritesWereRecorded();

}  // namespace kiln::heap
