// Functions of clojure.core that read or change several keys of a map, and make no maps in between.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// `assoc` of `key` and `value`, and then of the keys and values in the seq `more`.
Value AssocAll(Value map, Value key, Value value, Value more);
Value SelectKeys(Value map, Value keys);

}  // namespace kiln
