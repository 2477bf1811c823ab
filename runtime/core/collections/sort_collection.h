// `sort` and `sort-by`.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// `known` is the number of a KnownOrder.
Value SortCollection(Value comparator, int64_t known, Value collection);
// `is_accessor` promises that `key_function` has no effects when it is given plain data.
Value SortCollectionBy(Value key_function, bool is_accessor, Value comparator, int64_t known,
                       Value collection);

}  // namespace kiln
