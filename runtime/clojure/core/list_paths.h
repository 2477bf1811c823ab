// Short paths (see short_paths.h) of ArrayList, which libraries use where speed matters.
#pragma once

#include "runtime/java/util/item_ring.h"

namespace kiln {

KILN_INLINE Value NewArrayListInLine() { return ItemRing::NewArrayList(); }

// The receivers of the rest have been checked.

KILN_INLINE bool IsArrayList(Value self) {
  return KILN_LIKELY(self.object->type == &kArrayListType);
}

KILN_INLINE bool CollectionAddCalling(Value self, Value item, auto call) {
  return KILN_LIKELY(IsArrayList(self) && self.As<ItemRing>()->TryToAdd(item)) ||
         call(CollectionAdd, self, item);
}

KILN_INLINE Value ListGetCalling(Value self, int64_t index, auto call) {
  const Value* place = IsArrayList(self) ? self.As<ItemRing>()->Find(index) : nullptr;
  return KILN_LIKELY(place != nullptr) ? *place : call(ListGet, self, index);
}

KILN_INLINE Value SlotIteratorCalling(Value self, auto call) {
  if (!IsArrayList(self) || !HasCellFor<RingIterator, CellKind::kScanned>()) {
    return call(self.object->type->slots->iterator, self);
  }
  return New<RingIterator>(kArrayListItrType)->Start(self.As<ItemRing>());
}

KILN_INLINE bool SlotHasNextCalling(Value self, auto call) {
  const auto* iterator = self.As<RingIterator>();
  if (KILN_LIKELY(iterator->type == &kArrayListItrType && !iterator->ring->is_heap())) {
    return iterator->ring->GoesOnAfter(iterator->next);
  }
  return call(self.object->type->slots->has_next, self);
}

KILN_INLINE Value SlotNextCalling(Value self, auto call) {
  auto* iterator = self.As<RingIterator>();
  const Value* place =
      KILN_LIKELY(iterator->type == &kArrayListItrType) ? iterator->TryToAdvance() : nullptr;
  return KILN_LIKELY(place != nullptr) ? *place : call(self.object->type->slots->next, self);
}

}  // namespace kiln
