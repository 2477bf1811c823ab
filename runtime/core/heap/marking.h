// Running the collector's marker. The world must be stopped.
#pragma once

#include <cstdint>

namespace kiln::heap {

// Forgets all marks, and any marking that is under way.
void ClearAllMarks();

// Has the marker scan this memory.
void PushForMarking(char* first, char* end);
// The same for static data and for every thread.
void PushRoots();

// Marks all that is reachable from what has been pushed.
void MarkToEnd();
// The same until a time of MonotonicNanoseconds. False if there is more to do in such a slice.
bool MarkUntil(int64_t deadline);

}  // namespace kiln::heap
