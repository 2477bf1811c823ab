// Maps that keep keys and values in turn, in the order of insertion, and their transient.
#include <algorithm>

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/collections/user_collections.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

// An array map that has no shape. Keys and values follow the header.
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

KILN_INLINE bool IsSameString(Value string, Value other) {
  if (string == other) return true;
  const bool differs_in_length =
      IsString(other) && string.As<String>()->length != other.As<String>()->length;
  return !differs_in_length && EquivSlowly(string, other);
}

// As on the JVM, an array map asks a key for `equiv` only if it is a java.util collection.
[[gnu::noinline]] bool IsSameUserKey(Value key, Value other) {
  const bool is_collection =
      Implements(key, Interface::kCollection) || Implements(key, Interface::kMap);
  return is_collection ? Equiv(key, other) : Equals(key, other);
}

// `row.count` if the key is absent.
KILN_INLINE size_t FindIn(const EntryRow& row, Value wanted) {
  if (IsKeyword(wanted) || wanted.IsChar()) return row.FindWord(wanted);
  size_t index = 0;
  if (IsSymbol(wanted)) {
    while (index < row.count && !IsSameSymbol(wanted, row.key(index))) ++index;
  } else if (IsString(wanted)) {
    while (index < row.count && !IsSameString(wanted, row.key(index))) ++index;
  } else if (KILN_UNLIKELY(IsUserDefined(wanted))) {
    while (index < row.count && !IsSameUserKey(wanted, row.key(index))) ++index;
  } else {
    while (index < row.count && !Equiv(wanted, row.key(index))) ++index;
  }
  return index;
}

KILN_INLINE EntryRow GeneralRow(Value self) {
  return EntryRow::OfPairs(self.As<ArrayMap>()->items(), self.As<ArrayMap>()->count);
}
KILN_INLINE EntryRow TransientRow(Value self) {
  auto* map = self.As<TransientArrayMap>();
  if (KILN_UNLIKELY(map->capacity == 0)) ThrowFinishedTransient();
  return EntryRow::OfPairs(map->items(), map->count);
}
KILN_INLINE EntryRow RowOf(Value map) {
  return IsShaped(map) ? EntryRow::OfFields(map) : GeneralRow(map);
}

template <EntryRow (*View)(Value)>
KILN_INLINE Value ValueOr(Value self, Value key, Value fallback) {
  const EntryRow row = View(self);
  const size_t index = FindIn(row, key);
  return index < row.count ? row.value(index) : fallback;
}

template <EntryRow (*View)(Value)>
Value EntryAt(Value self, Value key) {
  const EntryRow row = View(self);
  const size_t index = FindIn(row, key);
  return index < row.count ? NewMapEntry(row.key(index), row.value(index)) : kNil;
}

template <EntryRow (*View)(Value)>
int64_t EntryCount(Value self) {
  return static_cast<int64_t>(View(self).count);
}

// The persistent map.

// The caller stores the entries.
KILN_INLINE ArrayMap* NewGeneral(size_t count, Value meta) {
  auto* map = NewUncleared<ArrayMap>(kPersistentArrayMapType, 2 * count * sizeof(Value));
  map->meta = meta;
  map->hash = 0;
  map->count = static_cast<int32_t>(count);
  return map;
}

// Many maps begin as `(assoc {} :key value)`. No map has this shape, which only leads to others.
constinit const Shape kNoKeys({});

Value GeneralAssoc(Value self, Value key, Value value) {
  if (self == &empty_map && IsKeyword(key)) {
    if (const ShapeTransition* transition = TransitionOf(kNoKeys, key)) {
      auto* map = NewTracked<Instance>(*transition->to, sizeof(Value));
      map->fields()[0] = value;
      return map;
    }
  }
  const EntryRow row = GeneralRow(self);
  const size_t index = FindIn(row, key);
  const bool is_new = index == row.count;
  if (is_new && (row.count == 0 || row.count >= kMaxArrayMapEntries)) {
    return ArrayMapWithNewKey(row, MetaOfObj(self), key, value);
  }
  if (!is_new && row.value(index) == value) return self;
  ArrayMap* copy = NewGeneral(row.count + is_new, MetaOfObj(self));
  CopyValuesIntoCell(row.keys, 2 * row.count, copy->items());
  if (is_new) copy->items()[2 * index] = key;
  copy->items()[2 * index + 1] = value;
  return copy;
}

// Merging two small maps makes none of the maps in between.
[[gnu::noinline]] Value ConjEntries(Value self, Value addition) {
  const EntryRow old = GeneralRow(self);
  const bool is_row = IsShaped(addition) || addition.Is(kPersistentArrayMapType);
  if (!is_row || old.count > kMaxArrayMapEntries) return ConjToPersistentMap(self, addition);
  const EntryRow added = RowOf(addition);
  if (old.count == 0 && added.count > 0) {
    return added.count > kMaxArrayMapEntries ? HashMapOfRow(added, MetaOfObj(self))
                                             : ArrayMapOfRow(added, MetaOfObj(self));
  }
  Value items[2 * kMaxArrayMapEntries];
  old.CopyTo(items);
  size_t count = old.count;
  bool is_changed = false;
  for (size_t i = 0; i < added.count; ++i) {
    const size_t index = FindIn(EntryRow::OfPairs(items, count), added.key(i));
    if (index == kMaxArrayMapEntries) return ConjToPersistentMap(self, addition);
    is_changed |= index == count || items[2 * index + 1] != added.value(i);
    if (index == count) items[2 * count++] = added.key(i);
    items[2 * index + 1] = added.value(i);
  }
  return is_changed ? ArrayMapOfRow(EntryRow::OfPairs(items, count), MetaOfObj(self)) : self;
}

Value GeneralConj(Value self, Value addition) {
  if (addition.IsNil()) return self;
  if (self != &empty_map || !addition.IsObject() || !IsLiteralShape(addition.object->type)) {
    KILN_TAIL_CALL return ConjEntries(self, addition);
  }
  return NewShapedFrom(addition, ShapeOf(addition), kNil);
}

Value Without(Value self, Value key) {
  const EntryRow row = GeneralRow(self);
  const size_t index = FindIn(row, key);
  if (index == row.count) return self;
  if (row.count == 1) return ArrayMapOfRow({}, MetaOfObj(self));
  ArrayMap* smaller = NewGeneral(row.count - 1, MetaOfObj(self));
  row.CopyTo(smaller->items(), index);
  return smaller;
}

// The seq of entries, which serves shaped maps too.

Value SkipEntries(Value self, int64_t count);

constexpr Slots kEntrySeqSlots = [] {
  Slots slots = SeqSlots<IndexedSeq>(
      [](Value self) {
        const auto* seq = self.As<IndexedSeq>();
        const EntryRow row = RowOf(seq->source);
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
constinit const Type kHashedEntrySeqType = [] {
  Type type = SeqType("clojure.lang.PersistentHashMap$NodeSeq", kEntrySeqSlots);
  type.public_class = &kHashMapSeqType;
  return type;
}();

KILN_INLINE Value NewEntrySeq(const Type& type, Value map, int64_t index) {
  return index < EntryCount<RowOf>(map) ? NewIndexedSeq(type, map, index) : kNil;
}

Value SkipEntries(Value self, int64_t count) {
  const auto* seq = self.As<IndexedSeq>();
  return count <= 0 ? self : NewEntrySeq(*seq->type, seq->source, seq->index + count);
}

// The transient.

[[gnu::noinline]] Value TransientAssocOfAnyKey(Value self, Value key, Value value) {
  auto* map = self.As<TransientArrayMap>();
  const EntryRow row = TransientRow(self);
  const size_t index = FindIn(row, key);
  if (index == row.count) {
    if (index >= static_cast<size_t>(map->capacity)) {
      const Value larger = NewTransientHashMap(row);
      return SlotsOf(larger).assoc(larger, key, value);
    }
    map->items()[2 * index] = key;
    map->count = static_cast<int32_t>(index + 1);
  }
  map->items()[2 * index + 1] = value;
  return self;
}

// A keyword needs no call, and so no frame.
KILN_INLINE Value TransientAssoc(Value self, Value key, Value value) {
  auto* map = self.As<TransientArrayMap>();
  const EntryRow row = EntryRow::OfPairs(map->items(), map->count);
  if (!IsKeyword(key) || row.count >= static_cast<size_t>(map->capacity)) {
    return TransientAssocOfAnyKey(self, key, value);
  }
  const size_t index = row.FindWord(key);
  map->items()[2 * index] = key;
  map->items()[2 * index + 1] = value;
  map->count = static_cast<int32_t>(row.count + (index == row.count));
  return self;
}

Value TransientConj(Value self, Value addition) {
  if (!IsPair(addition)) KILN_TAIL_CALL return MapConj(self, addition);
  const Value* pair = addition.As<FlatVector>()->items();
  return TransientAssoc(self, pair[0], pair[1]);
}

// As on the JVM, the last entry takes the place of the one removed.
Value TransientWithout(Value self, Value key) {
  auto* map = self.As<TransientArrayMap>();
  const EntryRow row = TransientRow(self);
  if (const size_t index = FindIn(row, key); index < row.count) {
    map->items()[2 * index] = row.key(row.count - 1);
    map->items()[2 * index + 1] = row.value(row.count - 1);
    map->count = static_cast<int32_t>(row.count - 1);
  }
  return self;
}

Value Finish(Value self) {
  const EntryRow row = TransientRow(self);
  self.As<TransientArrayMap>()->capacity = 0;
  return ArrayMapOfRow(row, kNil);
}

constexpr Slots kTransientSlots =
    LookupSlots<ValueOr<TransientRow>>({.count = EntryCount<TransientRow>,
                                        .entry_at = EntryAt<TransientRow>,
                                        .assoc = TransientAssoc,
                                        .without = TransientWithout,
                                        .conj = TransientConj,
                                        .persistent = Finish});

constinit const Type kTransientArrayMapType =
    TransientMapType("clojure.lang.PersistentArrayMap$TransientArrayMap", kTransientSlots);

KILN_INLINE Value NewTransient(const EntryRow& row, size_t capacity) {
  capacity = std::max(capacity, kMaxArrayMapEntries);
  auto* map = New<TransientArrayMap>(kTransientArrayMapType, 2 * capacity * sizeof(Value));
  map->count = static_cast<int32_t>(row.count);
  map->capacity = static_cast<int32_t>(capacity);
  row.CopyTo(map->items());
  return map;
}

constexpr Slots kGeneralSlots = [] {
  Slots slots = MapSlots<ValueOr<GeneralRow>>();
  slots.hasheq = [](Value self) { return CachedHash(self.As<ArrayMap>()->hash, MapHashEq, self); };
  slots.with_meta = [](Value self, Value meta) {
    return meta == MetaOfObj(self) ? self : ArrayMapOfRow(GeneralRow(self), meta);
  };
  slots.count = EntryCount<GeneralRow>;
  slots.seq = [](Value self) { return NewEntrySeq(kEntrySeqType, self, 0); };
  slots.cons = GeneralConj;
  slots.empty = [](Value self) { return ArrayMapOfRow({}, MetaOfObj(self)); };
  slots.entry_at = EntryAt<GeneralRow>;
  slots.assoc = GeneralAssoc;
  slots.without = Without;
  slots.as_transient = [](Value self) {
    return self == &empty_map ? NewTransient({}, 0) : NewTransientArrayMap(GeneralRow(self));
  };
  slots.drop = EntriesFrom;
  return slots;
}();

}  // namespace

constinit const Type kPersistentArrayMapType =
    JvmClass(MapType("clojure.lang.PersistentArrayMap", kGeneralSlots, kArrayMapInterfaces));

Value EmptyMap() { return &empty_map; }

Value ArrayMapOfRow(const EntryRow& entries, Value meta) {
  const EntryRow row = entries;  // which the stores cannot change, so it stays in registers
  if (row.count == 0) return meta.IsNil() ? &empty_map : NewGeneral(0, meta);
  if (const Shape* shape =
          IsKeyword(row.key(0)) ? ArrayMapShape(entries, !meta.IsNil()) : nullptr) {
    Instance* map = NewShaped(*shape, meta);
#pragma GCC unroll 1
    for (size_t i = 0; i < row.count; ++i) map->fields()[i] = row.value(i);
    return map;
  }
  ArrayMap* map = NewGeneral(row.count, meta);
  row.CopyTo(map->items());
  return map;
}

Value ArrayMapWithNewKey(const EntryRow& row, Value meta, Value key, Value value) {
  if (row.count >= kMaxArrayMapEntries) {
    return HashMapWithNewKey(row, /*is_in_trie_order=*/false, meta, key, value);
  }
  Value items[2 * kMaxArrayMapEntries];
  Value* end = row.CopyTo(items);
  end[0] = key;
  end[1] = value;
  return ArrayMapOfRow(EntryRow::OfPairs(items, row.count + 1), meta);
}

Value NewArrayMap(Values items) {
  return items.empty() ? &empty_map
                       : ArrayMapOfRow(EntryRow::OfPairs(items.data, items.size / 2), kNil);
}

Value NewArrayMapByAssoc(Values items) {
  CheckPairs(items);
  const Value map = NewTransient({}, items.size / 2);
  for (size_t i = 0; i < items.size; i += 2) TransientAssoc(map, items[i], items[i + 1]);
  return Finish(map);
}

Value NewMapLiteral(Values items) {
  CheckPairs(items);
  const size_t count = items.size / 2;
  if (count > kMaxArrayMapEntries) {
    return HashMapOfRow(EntryRow::OfPairs(items.data, count), kNil, /*refuse_duplicates=*/true);
  }
  for (size_t i = 1; i < count; ++i) {
    if (FindIn(EntryRow::OfPairs(items.data, i), items[2 * i]) < i) ThrowDuplicateKey(items[2 * i]);
  }
  return NewArrayMap(items);
}

Value NewTransientArrayMap(const EntryRow& row) { return NewTransient(row, row.count); }

Value EntriesFrom(Value map, int64_t index) {
  const bool is_hashed = IsShaped(map) && ShapeOf(map).is_hashed;
  return NewEntrySeq(is_hashed ? kHashedEntrySeqType : kEntrySeqType, map,
                     std::max<int64_t>(index, 0));
}

Value* PlaceInTransientArrayMap(Value transient, Value key) {
  const EntryRow row = TransientRow(transient);
  const size_t index = FindIn(row, key);
  return index < row.count ? transient.As<TransientArrayMap>()->items() + 2 * index + 1 : nullptr;
}

bool VisitArrayMap(Value map, EntryVisitor visit) {
  const EntryRow row = RowOf(map);
  for (size_t i = 0; i < row.count; ++i) {
    if (!visit(row.key(i), row.value(i))) return false;
  }
  return true;
}

}  // namespace kiln
