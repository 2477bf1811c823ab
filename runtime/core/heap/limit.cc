#include "runtime/core/heap/limit.h"

#include "runtime/core/heap/boehm.h"
#include "runtime/core/heap/options.h"
#include "runtime/core/machine.h"

namespace kiln::heap {

// The rest is for the blocks' headers, which take 7%, and for stacks, code and malloc.
size_t HeapLimit() {
  static const size_t limit =
      options.max_heap_bytes != 0 ? options.max_heap_bytes : UsableMemory() / 4 * 3;
  return limit;
}

bool FitsInLimit(size_t bytes) {
  // A small program need not take the time to ask the system.
  constexpr size_t kAlwaysAvailable = 4 * kMegabyte;
  const size_t limit =
      options.max_heap_bytes == 0 && bytes < kAlwaysAvailable && BytesInBlocks() < kAlwaysAvailable
          ? 2 * kAlwaysAvailable
          : HeapLimit();
  return bytes <= limit && BytesInBlocks() <= limit - bytes;
}

}  // namespace kiln::heap
