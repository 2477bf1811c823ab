// After marking: freeing the empty blocks, and finding those that have room. The caller holds the
// HeapLock.
#pragma once

#include "runtime/core/heap/block.h"
#include "runtime/core/heap/size_class.h"

namespace kiln::heap {

// The size of the cells that are marked.
struct Census {
  size_t with_pointers;
  size_t pointer_free;

  size_t total() const { return with_pointers + pointer_free; }
};

// Looks only at the active blocks. Those with nothing but old cells leave that set, unless their
// cells need scanning at each collection.
void SweepActiveBlocks();
// As of the last sweep.
Census LastCensus();

// Null if there is none.
hdr* TakeBlockWithRoom(SizeClass size_class);
// For when the marks have been cleared, and no longer tell which cells are free.
void ForgetBlocksWithRoom();

}  // namespace kiln::heap
