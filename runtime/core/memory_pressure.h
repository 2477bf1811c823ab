// The last resort of an allocation that does not fit in the heap.
#pragma once

namespace kiln {

// Gives up what only soft references hold, and collects. It does not allocate. It is set with the
// first soft reference, so that other programs do not link it.
inline void (*relieve_memory_pressure)() = nullptr;

}  // namespace kiln
