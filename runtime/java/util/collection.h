// The members of Collection and List on which the algorithms of java.util.Collections build.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/gc_containers.h"
#include "runtime/java/util/item_ring.h"

namespace kiln {

// Whether `equals` of this value is true only of the same word.
KILN_INLINE bool EqualsOnlyItself(Value value) {
  return value.IsObject()
             ? value.object->type->slots->equals == nullptr
             : value.IsFixnum() || value.IsChar() || value.IsSmall(SmallKind::kInteger);
}

// The items of a Collection as `toArray` gives them: a synchronized one is locked meanwhile.
GcVector<Value> CollectionItems(Value self);
bool CollectionContains(Value self, Value item);
Value ListSet(Value self, int64_t index, Value item);

// The slots of a queue of java.util.concurrent, through which the members of Queue change it.
struct ConcurrentQueueSlots : Slots {
  bool (*add)(Value self, Value item);
  bool (*offer)(Value self, Value item);
  Value (*poll)(Value self);
  Value (*head)(Value self);
  void (*clear)(Value self);
  // Removes this very item, if it is still there.
  bool (*remove)(Value self, Value item);
  // How `addAll` adds an item, if it does not call `add`.
  void (*append)(Value self, Value item) = nullptr;
};

[[noreturn]] inline void ThrowEmpty() {
  ThrowNew(kNoSuchElementExceptionType, "The collection is empty");
}

[[noreturn, gnu::cold]] inline void ThrowReadOnly(Value self) {
  ThrowNew(kUnsupportedOperationExceptionType, "%s does not support this change",
           TypeOf(self)->name);
}

bool CollectionIsEmpty(Value self);
bool CollectionRemove(Value self, Value item);
void ListInsert(Value self, int64_t index, Value item);
Value ListRemoveAt(Value self, int64_t index);
// The index of the first or the last item that is `wanted`, or -1.
int64_t SearchCollection(Value self, Value wanted, bool from_end);

// Null for any other collection.
const ConcurrentQueueSlots* AsConcurrentQueue(Value self);
// It iterates over `items`, and removes from `queue`.
Value NewQueueIterator(Value queue, Value items);
bool QueueOffer(Value self, Value item);
Value QueuePoll(Value self);

}  // namespace kiln
