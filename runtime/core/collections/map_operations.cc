#include "runtime/core/collections/map_operations.h"

#include <algorithm>

#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/text/names.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

// Whether the values of its keys are its fields, of which `assoc` makes a copy.
bool HasPlainFields(Value map) {
  const TypeKind kind = TypeOf(map)->kind;
  return kind == TypeKind::kShape || kind == TypeKind::kRecord;
}

// For a shaped map or a record that nothing else has seen. False if the key names no field, or one
// that converts what it stores.
KILN_INLINE bool StoreInPlace(Value map, Value key, Value value) {
  if (!HasPlainFields(map)) return false;
  const EntryRow row = EntryRow::OfFields(map);
  const size_t place = IsShaped(map) ? PlaceIn(ShapeOf(map), key) : row.FindWord(key);
  if (place == row.count) return false;
  if (!IsShaped(map)) {
    const auto primitives = UserTypeOf(map).field_types;
    if (place < primitives.size && primitives[place] != nullptr) return false;
  }
  map.As<Instance>()->fields()[place] = value;
  return true;
}

// One more `assoc` to what has become of `original`.
KILN_INLINE Value AssocAgain(Value original, Value map, Value key, Value value) {
  const bool is_own_copy = map != original && HasPlainFields(original);
  return is_own_copy && StoreInPlace(map, key, value) ? map : Assoc(map, key, value);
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
  if (more.Is(kArraySeqType) && more.As<ArraySeq>()->items.size % 2 == 0) {
    const Values items = more.As<ArraySeq>()->items;
    Value result = Assoc(map, key, value);
    for (size_t i = 0; i < items.size; i += 2) {
      result = AssocAgain(map, result, items[i], items[i + 1]);
    }
    return result;
  }
  Cursor cursor(more);
  Value result = Assoc(map, key, value);
  while (cursor.Advance()) {
    key = cursor.item();
    if (!cursor.Advance()) {
      ThrowNew(kIllegalArgumentExceptionType, "assoc needs a value for each key");
    }
    result = AssocAgain(map, result, key, cursor.item());
  }
  return result;
}

Value UpdateValues(Value map, Value function) {
  CheckStack();
  if (map.Is(kPersistentHashMapType)) return UpdateHashMapValues(map, function);
  if (!IsShaped(map)) return kNil;
  const EntryRow row = EntryRow::OfFields(map);
  Instance* updated = NewShapedFrom(map, ShapeOf(map), Meta(map));
  for (size_t i = 0; i < row.count; ++i) updated->fields()[i] = Invoke(function, row.value(i));
  return updated;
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
