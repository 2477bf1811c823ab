// What `mapv`, `filterv` and `into` fill in place of a transient vector, where no program can get
// at it. A short builder becomes the flat vector itself, and an item costs a store.
#pragma once

#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/memory.h"
#include "runtime/core/type.h"

namespace kiln {

extern const Type kVectorBuilderType;

// `(transient start)`, or a builder if the reduction of `source` keeps its result to itself.
Value StartBuilding(Value start, Value source);

Value AddToBuildingSlowly(Value building, Value item);
// `conj!`. Until a builder is finished, its `hash` holds its capacity.
KILN_INLINE Value AddToBuilding(Value building, Value item) {
  auto* builder = building.As<FlatVector>();
  if (KILN_UNLIKELY(!building.Is(kVectorBuilderType) || builder->count >= builder->hash)) {
    return AddToBuildingSlowly(building, item);
  }
  StoreTracked(builder->items()[builder->count++], item);
  return building;
}

// `persistent!`.
Value FinishBuilding(Value building);

}  // namespace kiln
