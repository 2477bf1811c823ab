// Functions of clojure.core that read or change several keys of a map, and make no maps in between.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// `assoc` of `key` and `value`, and then of the keys and values in the seq `more`.
Value AssocAll(Value map, Value key, Value value, Value more);
// `update-vals` of a map whose keys can stay where they are. Nil for any other.
Value UpdateValues(Value map, Value function);
Value UpdateHashMapValues(Value map, Value function);
Value SelectKeys(Value map, Value keys);

}  // namespace kiln
