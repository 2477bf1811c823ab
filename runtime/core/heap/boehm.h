// The inside of the Boehm collector, with what the patches in third_party/bdwgc add. Only this
// folder includes it.
#pragma once

#define HAVE_CONFIG_H
#include <private/gc_pmark.h>

extern "C" {
extern struct hblk* GC_hblkfreelist[];
extern void (*GC_sweep_blocks)();
extern void (*GC_on_stack_pointer)(char* pointer, hdr* header);
extern GC_stop_func GC_should_pause_marking;
void GC_visit_later(struct hblk* block);
void GC_limit_markers(int markers);
void GC_reclaim_block(struct hblk* block, word reports_leaks);
void GC_do_parallel_mark();
void GC_finish_collection();
}

namespace kiln::heap {

inline constexpr int kFreeListCount = 61;  // N_HBLK_FLS + 1 in allchblk.c

// Guards the heap's blocks and everything in this folder. A collection holds it from start to end.
class HeapLock {
 public:
  HeapLock() { LOCK(); }
  HeapLock(const HeapLock&) = delete;
  HeapLock& operator=(const HeapLock&) = delete;
  ~HeapLock() { UNLOCK(); }
};

// Of the blocks that are not empty.
inline size_t BytesInBlocks() { return GC_heapsize - GC_large_free_bytes; }

}  // namespace kiln::heap
