// Returning the memory of empty blocks to the system. The caller holds the HeapLock.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kiln::heap {

// Call it when a collection starts, which is when the most is in use.
void NotePeak();

// Every few seconds, returns what has not been needed since the time before.
void ReleaseUnneededPages(int64_t now);

// Returns all but so many bytes.
void ReleasePagesBeyond(size_t kept_bytes);

// About how much of the heap has memory behind it.
size_t ResidentBytes();

}  // namespace kiln::heap
