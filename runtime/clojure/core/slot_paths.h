// Short paths (see short_paths.h) of the operations that a type's slot serves. Calling the slot
// from the site saves a jump, and gives the processor a site to predict that meets few types.
#pragma once

#include "runtime/clojure/lang/volatile.h"
#include "runtime/core/collections/peeks.h"

namespace kiln {

// The slot, if the collection has this interface, and otherwise the function that serves any value.
template <auto Slot, Interface kInterface>
KILN_INLINE auto SlotOr(Value collection, auto general) {
  const bool has_slot = collection.IsObject() && collection.object->type->Implements(kInterface);
  return KILN_LIKELY(has_slot) ? collection.object->type->slots->*Slot : general;
}

KILN_INLINE Value ConjCalling(Value collection, Value item, auto call) {
  return call(SlotOr<&Slots::cons, Interface::kIPersistentCollection>(collection, Conj), collection,
              item);
}
KILN_INLINE Value AssocCalling(Value map, Value key, Value value, auto call) {
  return call(SlotOr<&Slots::assoc, Interface::kAssociative>(map, Assoc), map, key, value);
}
KILN_INLINE Value DissocCalling(Value map, Value key, auto call) {
  return call(SlotOr<&Slots::without, Interface::kIPersistentMap>(map, Dissoc), map, key);
}
KILN_INLINE Value FindEntryCalling(Value map, Value key, auto call) {
  return call(SlotOr<&Slots::entry_at, Interface::kAssociative>(map, FindEntry), map, key);
}

KILN_INLINE Value PeekCalling(Value stack, auto call) {
  return call(SlotOr<&Slots::peek, Interface::kIPersistentStack>(stack, Peek), stack);
}
KILN_INLINE Value PopCalling(Value stack, auto call) {
  return call(SlotOr<&Slots::pop, Interface::kIPersistentStack>(stack, Pop), stack);
}

KILN_INLINE Value MetaCalling(Value value, auto call) {
  return Implements(value, Interface::kIMeta) ? call(value.object->type->slots->meta, value) : kNil;
}

KILN_INLINE Value DerefCalling(Value reference, auto call) {
  if (reference.Is(kVolatileType)) return VolatileGet(reference);
  return call(SlotOr<&Slots::deref, Interface::kIDeref>(reference, Deref), reference);
}

KILN_INLINE Value GetCalling(Value map, Value key, auto call) {
  if (HasFewFields(map)) return FieldOr(map, key, kNil);
  return call(SlotOr<&Slots::val_at, Interface::kILookup>(map, Get), map, key);
}
KILN_INLINE Value GetOrCalling(Value map, Value key, Value fallback, auto call) {
  if (HasFewFields(map)) return FieldOr(map, key, fallback);
  return call(SlotOr<&Slots::val_at_or, Interface::kILookup>(map, GetOr), map, key, fallback);
}
KILN_INLINE bool ContainsCalling(Value map, Value key, auto call) {
  if (HasFewFields(map)) return FieldOr(map, key, kAbsent) != kAbsent;
  return call(SlotOr<&Slots::contains_key, Interface::kAssociative>(map, Contains), map, key);
}

// `.valAt`, whose receiver has been checked.
KILN_INLINE Value SlotValAtCalling(Value map, Value key, auto call) {
  if (HasFewFields(map)) return FieldOr(map, key, kNil);
  return call(map.object->type->slots->val_at, map, key);
}
KILN_INLINE Value SlotValAtOrCalling(Value map, Value key, Value fallback, auto call) {
  if (HasFewFields(map)) return FieldOr(map, key, fallback);
  return call(map.object->type->slots->val_at_or, map, key, fallback);
}

}  // namespace kiln
