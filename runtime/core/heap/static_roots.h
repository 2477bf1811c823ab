// The program's static data, as roots.
//
// A program that can reach any var has megabytes of it, and only a few thousand of those words
// point into the heap. So a loop of vector instructions picks those out, and the marker sees no
// others.
#pragma once

#include <cstddef>

namespace kiln::heap {

// Call it once, after the collector has started.
void RegisterStaticData();

// The size of the static data that each collection reads.
size_t StaticRootBytes();

}  // namespace kiln::heap
