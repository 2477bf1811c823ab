// Sorting without comparisons, for keys that are all of one simple kind.
#pragma once

#include "runtime/core/collections/sort.h"

namespace kiln {

// An item, and a number that orders it.
struct Ranked {
  uint64_t rank;
  size_t index;
};

// The indices of `keys` in their natural order, stably. Null unless they are all narrow Longs, all
// Integers, all Doubles other than NaN or, if `order` allows it, all Characters, all Strings, all
// keywords without a namespace, or short vectors that differ in such items. There is a key.
const Ranked* SortByRank(Values keys, KnownOrder order);

}  // namespace kiln
