// Returning free memory to the system. The caller holds the HeapLock.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/core/heap/block.h"

namespace kiln::heap {

// Call it when a collection starts, which is when the most is in use.
void NotePeak();

// Every few seconds, returns what has not been needed since the time before.
void ReleaseUnneededPages(int64_t now);

// Returns all but so many bytes.
void ReleasePagesBeyond(size_t kept_bytes);

// Rows of empty blocks that are too short to be used do not count towards the heap's limit. Now and
// then, this returns those that the limit has no room for.
void ReleasePagesBeyondLimit();

// Returns the pages between the cells of a block that is nearly empty, and that nobody has wanted
// for some time. False if it is not such a block.
bool TrimIfSparse(Block block);

// For after a huge cell has been allocated, of which rows of empty blocks may have been too short.
// So much more will be allocated before the next collection.
void ReleaseShortRows(bool has_heap_grown, size_t interval);

// About how much of the heap has memory behind it.
size_t ResidentBytes();

}  // namespace kiln::heap
