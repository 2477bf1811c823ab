#include "runtime/core/collections/map_operations.h"

#include <algorithm>

#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

// For a map that nothing else has seen. False if it has no shape, or lacks the key.
bool StoreInPlace(Value map, Value key, Value value) {
  if (!IsShaped(map)) return false;
  const size_t place = PlaceIn(ShapeOf(map), key);
  if (place == ShapeOf(map).field_names.size) return false;
  map.As<Instance>()->fields()[place] = value;
  return true;
}

// Whether the keys are a few keywords, and each can find only an entry with that very key.
bool SelectsAtOnce(Value map, Value keys) {
  const Type* type = TypeOf(map);
  const bool is_plain = type->kind == TypeKind::kShape || type->kind == TypeKind::kRecord ||
                        type == &kPersistentArrayMapType || type == &kPersistentHashMapType;
  return is_plain && IsFlatVector(keys) && std::ranges::all_of(VectorRun(keys, 0), IsKeyword);
}

Value SelectKeywords(Value map, Values keywords) {
  const Slots& slots = *map.object->type->slots;
  Value items[2 * kChunkSize];
  EntryRow chosen = EntryRow::OfPairs(items, 0);
  for (const Value keyword : keywords) {
    const Value value = slots.val_at_or(map, keyword, kAbsent);
    if (value == kAbsent || chosen.FindWord(keyword) < chosen.count) continue;
    items[2 * chosen.count] = keyword;
    items[2 * chosen.count++ + 1] = value;
  }
  return chosen.count > kMaxArrayMapEntries ? HashMapOfRow(chosen, slots.meta(map))
                                            : ArrayMapOfRow(chosen, slots.meta(map));
}

}  // namespace

Value AssocAll(Value map, Value key, Value value, Value more) {
  Cursor cursor(more);
  Value result = Assoc(map, key, value);
  while (cursor.Advance()) {
    key = cursor.item();
    if (!cursor.Advance()) {
      ThrowNew(kIllegalArgumentExceptionType, "assoc needs a value for each key");
    }
    const bool is_own_copy = result != map && IsShaped(map);
    if (!is_own_copy || !StoreInPlace(result, key, cursor.item())) {
      result = Assoc(result, key, cursor.item());
    }
  }
  return result;
}

Value SelectKeys(Value map, Value keys) {
  if (SelectsAtOnce(map, keys)) return SelectKeywords(map, VectorRun(keys, 0));
  Value chosen = EmptyMap();
  for (Cursor key(keys); key.Advance();) {
    const Value entry = FindEntry(map, key.item());
    if (!entry.IsNil()) chosen = Conj(chosen, entry);
  }
  return WithMeta(chosen, Meta(map));
}

}  // namespace kiln
