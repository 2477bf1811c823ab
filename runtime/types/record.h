// Making records from maps.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// `map->Name`: an instance of the record class `type` with the entries of `map`, a persistent map
// or nil. A field without an entry is nil.
Value RecordFromMap(Value type, Value map);

}  // namespace kiln
