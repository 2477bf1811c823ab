// Maps that keep their entries in a row, in the order of insertion: shaped, general and transient.
#include <algorithm>

#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/collector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

// The general form. Keys and values follow the header in turn.
struct ArrayMap : Obj {
  int32_t count;
  int32_t hash;

  Value* items() { return reinterpret_cast<Value*>(this + 1); }
};

struct TransientArrayMap : Object {
  int32_t count;
  int32_t capacity;  // 0 once finished

  Value* items() { return reinterpret_cast<Value*>(this + 1); }
};

constinit ArrayMap empty_map{{{&kPersistentArrayMapType}, kNil}, 0, 0};

KILN_INLINE bool IsSameSymbol(Value symbol, Value other) {
  return symbol == other || (IsSymbol(other) && symbol.As<Name>()->hash == other.As<Name>()->hash &&
                             EquivSlowly(symbol, other));
}

// As on the JVM, an array map asks a key for `equiv` only if it is a java.util collection.
[[gnu::noinline]] bool IsSameUserKey(Value key, Value other) {
  const bool is_collection =
      Implements(key, Interface::kCollection) || Implements(key, Interface::kMap);
  return is_collection ? Equiv(key, other) : Equals(key, other);
}

// A view of the entries of any of the three.
struct Row {
  const Value* keys;
  const Value* values;
  size_t stride;
  size_t count;

  static Row OfPairs(const Value* items, size_t count) { return {items, items + 1, 2, count}; }
  Value key(size_t index) const { return keys[index * stride]; }
  Value value(size_t index) const { return values[index * stride]; }

  // `count` if the key is absent.
  KILN_INLINE size_t Find(Value wanted) const {
    size_t index = 0;
    if (stride == 1 || IsKeyword(wanted) || wanted.IsChar()) {
      while (index < count && key(index) != wanted) ++index;
    } else if (IsSymbol(wanted)) {
      while (index < count && !IsSameSymbol(wanted, key(index))) ++index;
    } else if (KILN_UNLIKELY(IsUserDefined(wanted))) {
      while (index < count && !IsSameUserKey(wanted, key(index))) ++index;
    } else {
      while (index < count && !Equiv(wanted, key(index))) ++index;
    }
    return index;
  }

  // Writes keys and values in turn, leaving out one entry if `skipped` is its index.
  Value* CopyTo(Value* out, size_t skipped = SIZE_MAX) const {
    for (size_t i = 0; i < count; ++i) {
      if (i == skipped) continue;
      *out++ = key(i);
      *out++ = value(i);
    }
    return out;
  }
};

const Shape& ShapeOf(Value self) { return *static_cast<const Shape*>(self.object->type); }

KILN_INLINE Row ShapedRow(Value self) {
  const Values keys = ShapeOf(self).field_names;
  return {keys.data, self.As<Instance>()->fields(), 1, keys.size};
}
KILN_INLINE Row GeneralRow(Value self) {
  return Row::OfPairs(self.As<ArrayMap>()->items(), self.As<ArrayMap>()->count);
}
KILN_INLINE Row TransientRow(Value self) {
  auto* map = self.As<TransientArrayMap>();
  if (KILN_UNLIKELY(map->capacity == 0)) ThrowFinishedTransient();
  return Row::OfPairs(map->items(), map->count);
}
bool IsShaped(Value self) { return self.object->type->kind == TypeKind::kShape; }
Row RowOf(Value self) { return IsShaped(self) ? ShapedRow(self) : GeneralRow(self); }
Value MetaOfMap(Value self) { return IsShaped(self) ? kNil : MetaOfObj(self); }

template <Row (*View)(Value)>
KILN_INLINE Value ValueOr(Value self, Value key, Value fallback) {
  const Row row = View(self);
  const size_t index = row.Find(key);
  return index < row.count ? row.value(index) : fallback;
}

template <Row (*View)(Value)>
Value EntryAt(Value self, Value key) {
  const Row row = View(self);
  const size_t index = row.Find(key);
  return index < row.count ? NewMapEntry(row.key(index), row.value(index)) : kNil;
}

template <Row (*View)(Value)>
int64_t EntryCount(Value self) {
  return static_cast<int64_t>(View(self).count);
}

// Making maps.

KILN_INLINE ArrayMap* NewGeneral(size_t count, Value meta) {
  auto* map = New<ArrayMap>(kPersistentArrayMapType, 2 * count * sizeof(Value));
  map->meta = meta;
  map->count = static_cast<int32_t>(count);
  return map;
}

KILN_INLINE Instance* NewShaped(const Shape& shape) {
  return New<Instance>(shape, shape.field_names.size * sizeof(Value));
}

Value FromDistinctPairs(Values items, Value meta) {
  const size_t count = items.size / 2;
  if (meta.IsNil()) {
    if (count == 0) return &empty_map;
    if (const Shape* shape = IsKeyword(items[0]) ? ShapeOfPairs(items) : nullptr) {
      Instance* map = NewShaped(*shape);
      for (size_t i = 0; i < count; ++i) map->fields()[i] = items[2 * i + 1];
      return map;
    }
  }
  ArrayMap* map = NewGeneral(count, meta);
  CopyWords(items.data, items.size, map->items());
  return map;
}

Value PersistentOf(Value transient) { return SlotsOf(transient).persistent(transient); }

// Changing maps. The shaped forms fall back on the general ones.

Value AssocNew(const Row& row, Value meta, Value key, Value value) {
  if (row.count >= kMaxArrayMapEntries) {
    const Value larger = NewTransientHashMap({});
    const Slots& slots = SlotsOf(larger);
    for (size_t i = 0; i < row.count; ++i) slots.assoc(larger, row.key(i), row.value(i));
    return WithMeta(PersistentOf(slots.assoc(larger, key, value)), meta);
  }
  Value items[2 * kMaxArrayMapEntries];
  Value* end = row.CopyTo(items);
  *end++ = key;
  *end++ = value;
  return FromDistinctPairs({items, static_cast<size_t>(end - items)}, meta);
}

Value GeneralAssoc(Value self, Value key, Value value) {
  const Row row = GeneralRow(self);
  const size_t index = row.Find(key);
  const bool is_new = index == row.count;
  if (is_new && (row.count == 0 || row.count >= kMaxArrayMapEntries)) {
    return AssocNew(row, MetaOfObj(self), key, value);
  }
  if (!is_new && row.value(index) == value) return self;
  ArrayMap* copy = NewGeneral(row.count + is_new, MetaOfObj(self));
  CopyWords(row.keys, 2 * row.count, copy->items());
  if (is_new) copy->items()[2 * index] = key;
  copy->items()[2 * index + 1] = value;
  return copy;
}

Value ShapedAssoc(Value self, Value key, Value value) {
  const Row row = ShapedRow(self);
  const size_t index = row.Find(key);
  const Shape* shape = &ShapeOf(self);
  if (index == row.count) {
    shape = ShapeToggling(*shape, key);
    if (shape == nullptr) return AssocNew(row, kNil, key, value);
  } else if (row.value(index) == value) {
    return self;
  }
  Instance* copy = NewShaped(*shape);
  CopyWords(row.values, row.count, copy->fields());
  copy->fields()[index] = value;
  return copy;
}

// Merging two small maps makes none of the maps in between.
Value GeneralConj(Value self, Value addition) {
  if (!addition.Is(kPersistentArrayMapType)) return MapConj(self, addition);
  const Row added = GeneralRow(addition);
  const Row old = GeneralRow(self);
  if (old.count > kMaxArrayMapEntries) return MapConj(self, addition);
  Value items[2 * kMaxArrayMapEntries];
  old.CopyTo(items);
  size_t count = old.count;
  bool is_changed = false;
  for (size_t i = 0; i < added.count; ++i) {
    const size_t index = Row::OfPairs(items, count).Find(added.key(i));
    if (index == kMaxArrayMapEntries) return MapConj(self, addition);
    is_changed |= index == count || items[2 * index + 1] != added.value(i);
    if (index == count) items[2 * count++] = added.key(i);
    items[2 * index + 1] = added.value(i);
  }
  return is_changed ? FromDistinctPairs({items, 2 * count}, MetaOfObj(self)) : self;
}

Value Without(Value self, Value key) {
  const Row row = RowOf(self);
  const size_t index = row.Find(key);
  if (index == row.count) return self;
  if (row.count == 1) return FromDistinctPairs({}, MetaOfMap(self));
  if (const Shape* shape = IsShaped(self) ? ShapeToggling(ShapeOf(self), key) : nullptr) {
    Instance* smaller = NewShaped(*shape);
    CopyWords(row.values + index + 1, row.count - index - 1,
              CopyWords(row.values, index, smaller->fields()));
    return smaller;
  }
  ArrayMap* smaller = NewGeneral(row.count - 1, MetaOfMap(self));
  row.CopyTo(smaller->items(), index);
  return smaller;
}

bool ShapedEquiv(Value self, Value other) {
  if (self == other || !other.Is(ShapeOf(self))) return MapEquiv(self, other);
  CheckStack();
  const Row row = ShapedRow(self);
  return std::equal(row.values, row.values + row.count, other.As<Instance>()->fields(), Equiv);
}

Value MapWithMeta(Value self, Value meta) {
  if (meta == MetaOfMap(self)) return self;
  const Row row = RowOf(self);
  if (meta.IsNil()) return FromDistinctPairs({row.keys, 2 * row.count}, kNil);
  ArrayMap* copy = NewGeneral(row.count, meta);
  row.CopyTo(copy->items());
  return copy;
}

// The seq of entries.

Value SkipEntries(Value self, int64_t count);

constexpr Slots kEntrySeqSlots = [] {
  Slots slots = SeqSlots<IndexedSeq>(
      [](Value self) {
        const auto* seq = self.As<IndexedSeq>();
        const Row row = RowOf(seq->source);
        return NewMapEntry(row.key(seq->index), row.value(seq->index));
      },
      [](Value self) { return SkipEntries(self, 1); },
      [](Value self) {
        return EntryCount<RowOf>(self.As<IndexedSeq>()->source) - self.As<IndexedSeq>()->index;
      });
  slots.drop = SkipEntries;
  return slots;
}();

constinit const Type kEntrySeqType =
    SeqType("clojure.lang.PersistentArrayMap$Seq", kEntrySeqSlots, kCounted | kIReduce | kIDrop);

Value EntriesFrom(Value self, int64_t index) {
  index = std::max<int64_t>(index, 0);
  return index < EntryCount<RowOf>(self) ? NewIndexedSeq(kEntrySeqType, self, index) : kNil;
}

Value SkipEntries(Value self, int64_t count) {
  const auto* seq = self.As<IndexedSeq>();
  return count <= 0 ? self : EntriesFrom(seq->source, seq->index + count);
}

// The transient.

Value TransientAssoc(Value self, Value key, Value value) {
  auto* map = self.As<TransientArrayMap>();
  const Row row = TransientRow(self);
  const size_t index = row.Find(key);
  if (index == row.count) {
    if (index >= static_cast<size_t>(map->capacity)) {
      const Value larger = NewTransientHashMap({map->items(), 2 * row.count});
      return SlotsOf(larger).assoc(larger, key, value);
    }
    map->items()[2 * index] = key;
    map->count = static_cast<int32_t>(index + 1);
  }
  map->items()[2 * index + 1] = value;
  return self;
}

// As on the JVM, the last entry takes the place of the one removed.
Value TransientWithout(Value self, Value key) {
  auto* map = self.As<TransientArrayMap>();
  const Row row = TransientRow(self);
  if (const size_t index = row.Find(key); index < row.count) {
    map->items()[2 * index] = row.key(row.count - 1);
    map->items()[2 * index + 1] = row.value(row.count - 1);
    map->count = static_cast<int32_t>(row.count - 1);
  }
  return self;
}

constexpr Slots kTransientSlots =
    LookupSlots<ValueOr<TransientRow>>({.count = EntryCount<TransientRow>,
                                        .entry_at = EntryAt<TransientRow>,
                                        .assoc = TransientAssoc,
                                        .without = TransientWithout,
                                        .conj = MapConj,
                                        .persistent = [](Value self) {
                                          const Row row = TransientRow(self);
                                          self.As<TransientArrayMap>()->capacity = 0;
                                          return FromDistinctPairs({row.keys, 2 * row.count}, kNil);
                                        }});

constinit const Type kTransientArrayMapType =
    TransientMapType("clojure.lang.PersistentArrayMap$TransientArrayMap", kTransientSlots);

Value NewTransient(const Row& row, size_t capacity) {
  capacity = std::max(capacity, kMaxArrayMapEntries);
  auto* map = New<TransientArrayMap>(kTransientArrayMapType, 2 * capacity * sizeof(Value));
  map->count = static_cast<int32_t>(row.count);
  map->capacity = static_cast<int32_t>(capacity);
  row.CopyTo(map->items());
  return map;
}

template <Row (*View)(Value)>
constexpr Slots ArrayMapSlots(Value (*assoc)(Value, Value, Value)) {
  Slots slots = MapSlots<ValueOr<View>>();
  slots.meta = MetaOfMap;
  slots.with_meta = MapWithMeta;
  slots.count = EntryCount<View>;
  slots.seq = [](Value self) { return EntriesFrom(self, 0); };
  slots.empty = [](Value self) { return FromDistinctPairs({}, MetaOfMap(self)); };
  slots.entry_at = EntryAt<View>;
  slots.assoc = assoc;
  slots.without = Without;
  slots.as_transient = [](Value self) { return NewTransient(View(self), View(self).count); };
  slots.drop = EntriesFrom;
  return slots;
}

// A shaped map has no room for its hash, so each thread remembers those of the latest maps.
// Otherwise a nested map that serves as a key would be hashed to its leaves at every lookup.
int64_t ShapedMapHash(Value self) {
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
    entry = {inverted_address, collection, static_cast<int32_t>(MapHashEq(self))};
  }
  return entry.hash;
}

constexpr Slots kGeneralSlots = [] {
  Slots slots = ArrayMapSlots<GeneralRow>(GeneralAssoc);
  slots.cons = GeneralConj;
  slots.hasheq = [](Value self) { return CachedHash(self.As<ArrayMap>()->hash, MapHashEq, self); };
  return slots;
}();

}  // namespace

constinit const Slots kShapedMapSlots = [] {
  Slots slots = ArrayMapSlots<ShapedRow>(ShapedAssoc);
  slots.equiv = ShapedEquiv;
  slots.hasheq = ShapedMapHash;
  return slots;
}();
constinit const Type kPersistentArrayMapType =
    JvmClass(MapType("clojure.lang.PersistentArrayMap", kGeneralSlots, kArrayMapInterfaces));

Value EmptyMap() { return &empty_map; }

Value NewArrayMap(Values items) { return FromDistinctPairs(items, kNil); }

Value NewArrayMapByAssoc(Values items) {
  CheckPairs(items);
  const Value map = NewTransient({}, items.size / 2);
  for (size_t i = 0; i < items.size; i += 2) TransientAssoc(map, items[i], items[i + 1]);
  return PersistentOf(map);
}

Value NewMapLiteral(Values items) {
  CheckPairs(items);
  const size_t count = items.size / 2;
  if (count <= kMaxArrayMapEntries) {
    for (size_t i = 1; i < count; ++i) {
      if (Row::OfPairs(items.data, i).Find(items[2 * i]) < i) ThrowDuplicateKey(items[2 * i]);
    }
    return NewArrayMap(items);
  }
  const Value map = NewTransientHashMap({});
  for (size_t i = 0; i < count; ++i) {
    SlotsOf(map).assoc(map, items[2 * i], items[2 * i + 1]);
    if (static_cast<size_t>(Count(map)) == i) ThrowDuplicateKey(items[2 * i]);
  }
  return PersistentOf(map);
}

Value* PlaceInTransientArrayMap(Value transient, Value key) {
  const Row row = TransientRow(transient);
  const size_t index = row.Find(key);
  return index < row.count ? transient.As<TransientArrayMap>()->items() + 2 * index + 1 : nullptr;
}

bool VisitArrayMap(Value map, EntryVisitor visit) {
  const Row row = RowOf(map);
  for (size_t i = 0; i < row.count; ++i) {
    if (!visit(row.key(i), row.value(i))) return false;
  }
  return true;
}

}  // namespace kiln
