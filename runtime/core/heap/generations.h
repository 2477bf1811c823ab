// Which cells are young, and which old ones may point to them.
//
// Cells never move. An old cell is one that keeps its mark from one collection to the next, so a
// young collection marks only what is not marked yet. A cell becomes old by surviving two
// collections. With one, the cell of a lazy seq that is being walked would become old, and would
// then keep all that follow it.
//
// Only a cell that has been written to can point to a younger one. Writes to tracked cells are
// recorded (see ForWriting in memory.h). All other cells with pointers are scanned again at each
// collection.
//
// The caller of each function holds the HeapLock.
#pragma once

#include "runtime/core/heap/attached_thread.h"

namespace kiln::heap {

// These granules of the block are about to be allocated.
void NoteYoungCells(Block block, const GranuleBits& granules);

// Moves a thread's records to the common ones.
void TakeWrites(WriteLog& log);

// The rest are the steps of a collection, in order. All but the last need a stopped world.

// While marking goes on in slices, the marks do not tell which cells are old, so this has every
// write recorded.
void RecordAllWrites(bool records_all);

// Takes the records of all threads. Under stress, it checks that none is missing.
void GatherWrites();

// Returns the size of the cells that lose their marks.
size_t UnmarkYoungCells();

// Gives the marker each marked cell that may point to one that is not, and returns their size.
size_t RescanOldCells();

// What is allocated and written from here on is for the next collection. That can be a young one
// only if `records`.
void StartEpoch(bool records);

// A thread that has a cell on its stack may write to it without a further record.
void NoteStackPointer(char* pointer, hdr* header);

void FinishMarking();

// Forgets the cells that are about to be swept away.
void PrepareSweep();

}  // namespace kiln::heap
