// How large the heap may become. The caller holds the HeapLock.
#pragma once

#include <cstddef>

namespace kiln::heap {

size_t HeapLimit();

// Whether this much more may be taken from the empty blocks, or from the system.
bool FitsInLimit(size_t bytes);

}  // namespace kiln::heap
