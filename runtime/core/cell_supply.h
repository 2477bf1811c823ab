// Where a thread's free lists come from.
#pragma once

#include <cstddef>

namespace kiln {

// A thread opens its supply before it allocates, and closes it while the collector still knows it.
void OpenCellSupply();
void CloseCellSupply();

// A list of cleared, scanned cells, linked by their first words. Null if the heap is full.
void* SupplyCells(size_t bytes);

// Keeps a collection from taking back what threads have yet to use. The world must be stopped.
void MarkCellSupplies();

}  // namespace kiln
