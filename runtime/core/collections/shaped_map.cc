// How shaped maps behave. A change that leads to no shape gives a general array map or hash map.
#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collector.h"
#include "runtime/core/sanitizers.h"

namespace kiln {
namespace {

KILN_INLINE Value* FieldsOf(Value map) { return map.As<Instance>()->fields(); }
KILN_INLINE size_t SizeOf(Value map) { return ShapeOf(map).field_names.size; }
KILN_INLINE Value MetaOf(Value map) {
  return ShapeOf(map).has_meta ? FieldsOf(map)[SizeOf(map)] : kNil;
}

// Reading. A search gives the number of keys for one that is absent.

using Search = size_t (*)(Value map, Value key);

KILN_INLINE size_t SearchArrayMap(Value map, Value key) {
  return EntryRow::OfFields(map).FindWord(key);
}

// A hash map hashes any key, which realises a lazy one, and a user's type may equal a keyword.
[[gnu::noinline]] size_t SearchByHash(Value map, Value key) {
  const int64_t hash = Hash(key);
  const Values keys = ShapeOf(map).field_names;
  size_t place = IsUserDefined(key) ? 0 : keys.size;
  while (place < keys.size && !(Hash(keys[place]) == hash && Equiv(key, keys[place]))) ++place;
  return place;
}

KILN_INLINE size_t SearchHashMap(Value map, Value key) {
  const size_t place = static_cast<const HashedShape&>(ShapeOf(map)).PlaceOf(key);
  return place < SizeOf(map) || !key.IsObject() || IsKeyword(key) ? place : SearchByHash(map, key);
}

template <Search Find>
KILN_INLINE Value ValueOr(Value self, Value key, Value fallback) {
  const size_t place = Find(self, key);
  return place < SizeOf(self) ? FieldsOf(self)[place] : fallback;
}

template <Search Find>
Value EntryAt(Value self, Value key) {
  const EntryRow row = EntryRow::OfFields(self);
  const size_t place = Find(self, key);
  return place < row.count ? NewMapEntry(row.key(place), row.value(place)) : kNil;
}

Value ReduceFields(Value self, Value function, Value initial) {
  const EntryRow row = EntryRow::OfFields(self);
  Reduction reduction(function, initial);
  for (size_t i = 0; i < row.count && reduction.Add(row.key(i), row.value(i)); ++i) {
  }
  return reduction.Finish();
}

bool ShapedEquiv(Value self, Value other) {
  if (self == other || !IsShaped(other)) return MapEquiv(self, other);
  const EntryRow ours = EntryRow::OfFields(self);
  const EntryRow theirs = EntryRow::OfFields(other);
  if (ours.count != theirs.count) return false;
  CheckStack();
  for (size_t i = 0; i < ours.count; ++i) {
    const size_t place = ours.key(i) == theirs.key(i) ? i : PlaceIn(ShapeOf(other), ours.key(i));
    if (place == theirs.count || !Equiv(ours.value(i), theirs.value(place))) return false;
  }
  return true;
}

int32_t HashOfFields(Value self) {
  CheckStack();
  const EntryRow row = EntryRow::OfFields(self);
  uint32_t sum = 0;
  for (size_t i = 0; i < row.count; ++i) {
    sum += HashOfEntry(row.key(i).As<Keyword>()->hash, row.value(i));
  }
  return murmur::HashCollection(sum, row.count);
}

// Each thread remembers the hashes of the latest maps that have no room for theirs. Otherwise a
// nested map that serves as a key would be hashed to its leaves at every lookup.
[[gnu::noinline]] int64_t RecentHash(Value self) {
  struct Remembered {
    uint64_t inverted_address;  // so that it keeps nothing alive
    uint32_t collection;
    int32_t hash;
  };
  constexpr size_t kRemembered = 512;
  static constinit thread_local Remembered recent[kRemembered] = {};
  Remembered& entry = recent[self.bits / kGranuleBytes % kRemembered];
  const uint64_t inverted_address = ~self.bits;
  const uint32_t collection = CollectionNumber();
  if (entry.inverted_address != inverted_address || entry.collection != collection) {
    entry = {inverted_address, collection, HashOfFields(self)};
  }
  return entry.hash;
}

// Where a map does not fill its last granule, the spare word is nil or else the hash.
int64_t ShapedHash(Value self) {
  const size_t words = WordsIn(ShapeOf(self));
  if (kSanitizesAddresses || (sizeof(Instance) + words * sizeof(Value)) % kGranuleBytes == 0) {
    return RecentHash(self);
  }
  uint64_t& spare = FieldsOf(self)[words].bits;
  Value hash = Value::FromBits(__atomic_load_n(&spare, __ATOMIC_RELAXED));
  if (hash.IsNil()) {
    hash = Fixnum(HashOfFields(self));
    __atomic_store_n(&spare, hash.bits, __ATOMIC_RELAXED);
  }
  return hash.AsFixnum();
}

// Changing.

// A map of the same class.
Value MapLike(Value map, const EntryRow& row, Value meta) {
  return ShapeOf(map).is_hashed ? HashMapOfRow(row, meta) : ArrayMapOfRow(row, meta);
}

KILN_INLINE Value Extend(Value self, const ShapeTransition& transition, Values added) {
  Instance* larger = NewShaped(*transition.to, MetaOf(self));
  const uint8_t* place = transition.places;
  for (const Value value : Values(FieldsOf(self), SizeOf(self))) larger->fields()[*place++] = value;
  for (const Value value : added) larger->fields()[*place++] = value;
  return larger;
}

[[gnu::noinline]] Value AssocWithoutShape(Value self, Value key, Value value) {
  const EntryRow row = EntryRow::OfFields(self);
  return ShapeOf(self).is_hashed
             ? HashMapWithNewKey(row, /*is_in_trie_order=*/true, MetaOf(self), key, value)
             : ArrayMapWithNewKey(row, MetaOf(self), key, value);
}

[[gnu::noinline]] Value AssocNew(Value self, Value key, Value value) {
  const ShapeTransition* transition = IsKeyword(key) ? TransitionOf(ShapeOf(self), key) : nullptr;
  if (transition == nullptr) KILN_TAIL_CALL return AssocWithoutShape(self, key, value);
  if (transition->to->is_hashed) return Extend(self, *transition, {&value, 1});
  Instance* larger = NewShapedFrom(self, *transition->to, MetaOf(self));
  larger->fields()[SizeOf(self)] = value;
  return larger;
}

template <Search Find>
Value ShapedAssoc(Value self, Value key, Value value) {
  const Shape& shape = ShapeOf(self);
  const size_t place = Find(self, key);
  if (place == SizeOf(self)) KILN_TAIL_CALL return AssocNew(self, key, value);
  if (FieldsOf(self)[place] == value) return self;
  auto* copy = NewUncleared<Instance>(shape, WordsIn(shape) * sizeof(Value));
  CopyValuesIntoCell(FieldsOf(self), WordsIn(shape), copy->fields());
  copy->fields()[place] = value;
  return copy;
}

Value ShapedConj(Value self, Value addition) {
  if (addition.IsNil()) return self;
  const ShapeTransition* transition =
      IsShaped(addition) ? TransitionOf(ShapeOf(self), ClassValue(ShapeOf(addition))) : nullptr;
  if (transition == nullptr) KILN_TAIL_CALL return ConjToPersistentMap(self, addition);
  const Values added(FieldsOf(addition), SizeOf(addition));
  bool is_changed = transition->to != transition->from;
  for (size_t i = 0; i < added.size && !is_changed; ++i) {
    is_changed = FieldsOf(self)[transition->places[SizeOf(self) + i]] != added[i];
  }
  return is_changed ? Extend(self, *transition, added) : self;
}

[[gnu::noinline]] Value RebuildWithout(Value self, size_t place) {
  Value items[2 * kMaxShapeKeys];
  EntryRow::OfFields(self).CopyTo(items, place);
  return MapLike(self, EntryRow::OfPairs(items, SizeOf(self) - 1), MetaOf(self));
}

template <Search Find>
Value Without(Value self, Value key) {
  const Shape& shape = ShapeOf(self);
  const size_t place = Find(self, key);
  if (place == SizeOf(self)) return self;
  if (SizeOf(self) == 1) return MapLike(self, {}, MetaOf(self));
  const ShapeTransition* transition = TransitionOf(shape, shape.field_names[place]);
  if (transition == nullptr) return RebuildWithout(self, place);
  const size_t words = WordsIn(shape) - 1;
  auto* smaller = NewUncleared<Instance>(*transition->to, words * sizeof(Value));
#pragma GCC unroll 1
  for (size_t i = 0; i < words; ++i) smaller->fields()[i] = FieldsOf(self)[i + (i >= place)];
  return smaller;
}

Value ShapedWithMeta(Value self, Value meta) {
  if (meta == MetaOf(self)) return self;
  const Shape* shape = &ShapeOf(self);
  if (shape->has_meta == meta.IsNil()) {
    const ShapeTransition* transition = TransitionOf(*shape, kMetadataChange);
    if (transition == nullptr) return MapLike(self, EntryRow::OfFields(self), meta);
    shape = transition->to;
  }
  return NewShapedFrom(self, *shape, meta);
}

template <Search Find>
constexpr Slots ShapedSlots() {
  Slots slots = MapSlots<ValueOr<Find>>();
  slots.hasheq = ShapedHash;
  slots.meta = MetaOf;
  slots.with_meta = ShapedWithMeta;
  slots.count = [](Value self) { return static_cast<int64_t>(SizeOf(self)); };
  slots.seq = [](Value self) { return EntriesFrom(self, 0); };
  slots.cons = ShapedConj;
  slots.empty = [](Value self) { return MapLike(self, {}, MetaOf(self)); };
  slots.equiv = ShapedEquiv;
  slots.entry_at = EntryAt<Find>;
  slots.assoc = ShapedAssoc<Find>;
  slots.without = Without<Find>;
  slots.kvreduce = ReduceFields;
  return slots;
}

}  // namespace

constinit const Slots kShapedMapSlots = [] {
  Slots slots = ShapedSlots<SearchArrayMap>();
  slots.as_transient = [](Value self) { return NewTransientArrayMap(EntryRow::OfFields(self)); };
  slots.drop = EntriesFrom;
  return slots;
}();

constinit const Slots kHashedShapeSlots = [] {
  Slots slots = ShapedSlots<SearchHashMap>();
  slots.as_transient = [](Value self) { return NewTransientHashMap(EntryRow::OfFields(self)); };
  return slots;
}();

}  // namespace kiln
