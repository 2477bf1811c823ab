// Mapping a file into memory.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// A MappedByteBuffer. The file must already be long enough.
Value MapFile(int64_t descriptor, int64_t position, int64_t size, bool is_writable, bool is_shared);

}  // namespace kiln
