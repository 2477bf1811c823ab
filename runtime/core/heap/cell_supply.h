// Where a thread's runs of free cells come from.
#pragma once

#include "runtime/core/heap/size_class.h"

namespace kiln::heap {

// Gives cells to the thread's run of this class, which has none. It may collect. False if the heap
// is at its limit.
bool RefillRun(SizeClass size_class);

// Gives up the thread's free cells. The next collection finds them.
void ReturnLoans();

// Keeps a collection from taking back what threads have yet to use, and returns its size. The world
// must be stopped.
size_t MarkLentCells();

}  // namespace kiln::heap
