// The shapes that a program discovers as it runs, and the ways from one to another.
#pragma once

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/entry_row.h"

namespace kiln {

inline constexpr size_t kMaxShapeKeys = 32;
inline constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;

extern const Slots kHashedShapeSlots;

// The shape of a hash map, which may have too many keys to search one by one.
struct HashedShape : Shape {
  static constexpr int kSlotBits = 7;
  static constexpr size_t kSlots = size_t{1} << kSlotBits;

  // Open addressing, by a key's address. A free slot has the number of keys.
  uint8_t places[kSlots];

  explicit HashedShape(Values keys);

  static size_t SlotOf(Value key) { return key.bits * kGoldenRatio >> (64 - kSlotBits); }
  // The number of keys if `key` is none of them.
  KILN_INLINE size_t PlaceOf(Value key) const {
    for (size_t slot = SlotOf(key);; slot = (slot + 1) % kSlots) {
      const size_t place = places[slot];
      if (place == field_names.size || field_names[place] == key) return place;
    }
  }
};

KILN_INLINE size_t PlaceIn(const Shape& shape, Value key) {
  return shape.is_hashed ? static_cast<const HashedShape&>(shape).PlaceOf(key)
                         : EntryRow::OfItems(shape.field_names).FindWord(key);
}

// The shape with the keys of `row`, which is not empty. Null if they make none, or none as yet.
const Shape* ArrayMapShape(const EntryRow& row, bool has_meta);
const HashedShape* HashMapShape(const EntryRow& row, bool has_meta);

// A change is a keyword to add or, if it is there, to remove; the ClassValue of a shape whose keys
// to add; or this, which adds or removes metadata.
inline constexpr Value kMetadataChange = kAbsent;

struct ShapeTransition {
  const Shape* from;
  Value change;
  const Shape* to;
  uint64_t fingerprint;
  // Where `to` has each key of `from`, and then each that is added.
  uint8_t places[2 * kMaxShapeKeys];
};

const ShapeTransition* SearchTransition(const Shape& shape, Value change);

// Null if the change leads to no shape, or to none as yet. It must leave a key.
KILN_INLINE const ShapeTransition* TransitionOf(const Shape& shape, Value change) {
  const ShapeTransition* first = __atomic_load_n(&shape.first_transition, __ATOMIC_ACQUIRE);
  return first != nullptr && first->change == change ? first : SearchTransition(shape, change);
}

KILN_INLINE bool IsShaped(Value value) {
  return value.IsObject() && value.object->type->kind == TypeKind::kShape;
}
KILN_INLINE const Shape& ShapeOf(Value map) { return *static_cast<const Shape*>(map.object->type); }
KILN_INLINE size_t WordsIn(const Shape& shape) { return shape.field_names.size + shape.has_meta; }

// A map whose values the caller at once stores. `meta` is nil unless the shape has room for it.
KILN_INLINE Instance* NewShaped(const Shape& shape, Value meta) {
  const size_t words = WordsIn(shape);
  auto* map = NewUncleared<Instance>(shape, words * sizeof(Value));
  map->fields()[words - 1] = meta;
  return map;
}

// It starts with the values of `map`, whose keys come first in `shape`.
KILN_INLINE Instance* NewShapedFrom(Value map, const Shape& shape, Value meta) {
  const Values values(map.As<Instance>()->fields(), ShapeOf(map).field_names.size);
  Instance* copy = NewShaped(shape, meta);
  CopyValuesIntoCell(values.data, values.size, copy->fields());
  return copy;
}

}  // namespace kiln
