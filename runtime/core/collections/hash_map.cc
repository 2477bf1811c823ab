// Hash maps and hash sets, persistent and transient. They differ only in the width of an entry.
#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/collections/hashing.h"
#include "runtime/core/collections/map_operations.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/collections/shape_table.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/race_guard.h"

namespace kiln {
namespace {

constexpr uint32_t kSetWidth = 1;
constexpr uint32_t kMapWidth = 2;

struct TransientHashed : Object {
  HashTrie trie;  // of width 0 once finished
  // A map that may yet get a shape has its keywords and values here, and only their count in
  // `trie`.
  Value* pairs;
  RaceGuard guard;
};

// A trie that is built from nothing shares no node, so all such builders can be one owner.
constexpr char kBuilder = 0;

constinit Hashed empty_set{{{&kPersistentHashSetType}, kNil}, HashTrie::Empty(kSetWidth), 0};

void PutAll(HashTrie& trie, const EntryRow& row, const void* owner,
            bool refuse_duplicates = false) {
  for (size_t i = 0; i < row.count; ++i) {
    const int32_t before = trie.count;
    trie.Put(row.key(i), row.value(i), owner);
    if (refuse_duplicates && trie.count == before) ThrowDuplicateKey(row.key(i));
  }
}

Value* NewPairs(const EntryRow& row, size_t capacity) {
  auto* pairs = static_cast<Value*>(Allocate(2 * capacity * sizeof(Value)));
  row.CopyTo(pairs);
  return pairs;
}

// A transient that has not been finished, and this thread's turn with it.
class InUse {
 public:
  // The room in `pairs` until it has been outgrown once.
  static constexpr size_t kFewPairs = kMaxShapeKeys / 2;

  KILN_INLINE explicit InUse(Value self) : self_(*self.As<TransientHashed>()), turn_(self_.guard) {
    if (KILN_UNLIKELY(self_.trie.width == 0)) ThrowFinishedTransient();
  }

  int64_t count() const { return self_.trie.count; }
  bool has_pairs() const { return self_.pairs != nullptr; }
  EntryRow pairs() const { return EntryRow::OfPairs(self_.pairs, count()); }

  KILN_INLINE HashTrie& Trie() const {
    if (KILN_UNLIKELY(has_pairs())) MovePairsToTrie(self_);
    return self_.trie;
  }

  // The entry of a key other than nil, or null.
  KILN_INLINE const Value* Find(Value key) const {
    if (!has_pairs() || !IsKeyword(key)) return Trie().Find(key);
    const size_t index = pairs().FindWord(key);
    return index < pairs().count ? self_.pairs + 2 * index : nullptr;
  }

  KILN_INLINE void Put(Value key, Value value) const {
    if (!has_pairs() || !IsKeyword(key) || !PutPair(key, value)) Trie().Put(key, value, &self_);
  }

 private:
  [[gnu::noinline]] static void MovePairsToTrie(TransientHashed& self) {
    HashTrie trie = HashTrie::Empty(kMapWidth);
    PutAll(trie, EntryRow::OfPairs(self.pairs, self.trie.count), &self);
    self.trie = trie;
    self.pairs = nullptr;
  }

  // False if there is no room.
  KILN_INLINE bool PutPair(Value key, Value value) const {
    const size_t index = pairs().FindWord(key);
    if (index == pairs().count) {
      if (index == kMaxShapeKeys) return false;
      if (index == kFewPairs) self_.pairs = NewPairs(pairs(), kMaxShapeKeys);
      self_.pairs[2 * index] = key;
      ++self_.trie.count;
    }
    self_.pairs[2 * index + 1] = value;
    return true;
  }

  TransientHashed& self_;
  Turn turn_;
};

KILN_INLINE Value NewHashed(const HashTrie& trie, Value meta) {
  auto* result =
      NewTracked<Hashed>(trie.width == kMapWidth ? kPersistentHashMapType : kPersistentHashSetType);
  result->meta = meta;
  // Field by field, as they have just been stored.
  result->trie.root = __atomic_load_n(&trie.root, __ATOMIC_RELAXED);
  result->trie.nil_value = trie.nil_value;
  result->trie.count = __atomic_load_n(&trie.count, __ATOMIC_RELAXED);
  result->trie.width = trie.width;
  return result;
}

Value Changed(Value self, const HashTrie& trie) {
  const HashTrie& old = PersistentTrie(self);
  if (trie.root == old.root && trie.nil_value == old.nil_value) return self;
  return NewHashed(trie, MetaOfObj(self));
}

Value With(Value self, Value key, Value value) {
  HashTrie trie = PersistentTrie(self);
  trie.Put(key, value, nullptr);
  return Changed(self, trie);
}

Value Without(Value self, Value key) {
  HashTrie trie = PersistentTrie(self);
  trie.Remove(key, nullptr, /*is_transient=*/false);
  return Changed(self, trie);
}

Value ValueOr(Value self, Value key, Value fallback) {
  return PersistentTrie(self).ValueOr(key, fallback);
}

Value NewEntryOrNil(const Value* entry) {
  return entry == nullptr ? kNil : NewMapEntry(entry[0], entry[1]);
}

Value EntryIn(const HashTrie& trie, Value key) {
  if (key.IsNil()) return trie.nil_value == kAbsent ? kNil : NewMapEntry(key, trie.nil_value);
  return NewEntryOrNil(trie.Find(key));
}

int64_t HashOfSet(Value self) {
  CheckStack();
  uint32_t sum = 0;
  VisitHashed(self, [&sum](Value item, Value /*same*/) {
    sum += HashInLine(item);
    return true;
  });
  return murmur::HashCollection(sum, PersistentTrie(self).count);
}

// Seqs.

struct NodeSeq : Obj {
  HashPosition position;
};

Value NewNodeSeq(const Type& type, const HashPosition& position) {
  auto* seq = New<NodeSeq>(type);
  seq->position = position;
  return seq;
}

constexpr Slots kNodeSeqSlots = SeqSlots<NodeSeq>(
    [](Value self) {
      const HashPosition& position = self.As<NodeSeq>()->position;
      const Value* entry = position.entry();
      return position.width == kMapWidth ? NewMapEntry(entry[0], entry[1]) : entry[0];
    },
    [](Value self) {
      HashPosition position = self.As<NodeSeq>()->position;
      return position.Advance() ? NewNodeSeq(*self.object->type, position) : kNil;
    });

constinit const Type kSetSeqType = SetSeqType(kNodeSeqSlots);

Value SeqOfHashed(Value self) {
  const HashTrie& trie = PersistentTrie(self);
  const bool is_map = trie.width == kMapWidth;
  const Value others = trie.root == nullptr
                           ? kNil
                           : NewNodeSeq(is_map ? kHashMapSeqType : kSetSeqType,
                                        HashPosition::FirstIn(trie.root, trie.width));
  if (trie.nil_value == kAbsent) return others;
  return NewCons(is_map ? NewMapEntry(kNil, trie.nil_value) : kNil, others);
}

// Transients.

Value TransientValueOr(Value self, Value key, Value fallback) {
  const InUse transient(self);
  if (!transient.has_pairs() || !IsKeyword(key)) return transient.Trie().ValueOr(key, fallback);
  const Value* entry = transient.Find(key);
  return entry == nullptr ? fallback : entry[1];
}

Value TransientWith(Value self, Value key, Value value) {
  InUse(self).Put(key, value);
  return self;
}

Value Finish(Value self) {
  const InUse transient(self);
  const Value result = transient.has_pairs() ? HashMapOfRow(transient.pairs(), kNil)
                                             : NewHashed(transient.Trie(), kNil);
  // Nodes point to their owner, which must not keep this version alive for later ones.
  self.As<TransientHashed>()->trie = {};
  self.As<TransientHashed>()->pairs = nullptr;
  return result;
}

constexpr Slots kTransientMapSlots = [] {
  Slots slots = LookupSlots<TransientValueOr>();
  slots.count = [](Value self) { return InUse(self).count(); };
  slots.entry_at = [](Value self, Value key) {
    const InUse transient(self);
    return key.IsNil() ? EntryIn(transient.Trie(), key) : NewEntryOrNil(transient.Find(key));
  };
  slots.assoc = TransientWith;
  slots.without = slots.disjoin = [](Value self, Value key) {
    InUse(self).Trie().Remove(key, self.object, /*is_transient=*/true);
    return self;
  };
  slots.conj = MapConj;
  slots.persistent = Finish;
  return slots;
}();

constexpr Slots kTransientSetSlots = [] {
  Slots slots = kTransientMapSlots;
  slots.conj = [](Value self, Value item) { return TransientWith(self, item, item); };
  return slots;
}();

constinit const Type kTransientHashMapType =
    TransientMapType("clojure.lang.PersistentHashMap$TransientHashMap", kTransientMapSlots);
constinit const Type kTransientHashSetType{
    .name = "clojure.lang.PersistentHashSet$TransientHashSet",
    .superclass = &kATransientSetType,
    .interfaces = kITransientSet | kIFn,
    .slots = &kTransientSetSlots,
    .calls = {.invoke1 = Get, .invoke2 = GetOr}};

TransientHashed* NewTransient(const HashTrie& trie) {
  auto* transient =
      New<TransientHashed>(trie.width == kMapWidth ? kTransientHashMapType : kTransientHashSetType);
  transient->guard.Adopt();
  transient->trie = trie;
  return transient;
}

template <int64_t (*HashOf)(Value)>
constexpr Slots HashedSlots(Slots slots) {
  slots.hasheq = [](Value self) { return CachedHash(self.As<Hashed>()->hash, HashOf, self); };
  slots.with_meta = CopyWithMeta<Hashed>;
  slots.count = [](Value self) -> int64_t { return PersistentTrie(self).count; };
  slots.seq = SeqOfHashed;
  slots.empty = [](Value self) {
    return NewHashed(HashTrie::Empty(PersistentTrie(self).width), MetaOfObj(self));
  };
  slots.without = slots.disjoin = Without;
  return slots;
}

constexpr Slots kHashMapSlots = [] {
  Slots slots = HashedSlots<MapHashEq>(MapSlots<ValueOr>());
  slots.entry_at = [](Value self, Value key) { return EntryIn(PersistentTrie(self), key); };
  // An empty map can still get a shape, as when a wide one is rebuilt from its `empty`.
  slots.assoc = [](Value self, Value key, Value value) {
    if (PersistentTrie(self).count > 0) return With(self, key, value);
    return HashMapOfRow({&key, &value, 1, 1}, MetaOfObj(self));
  };
  slots.as_transient = [](Value self) -> Value {
    const HashTrie& trie = PersistentTrie(self);
    return trie.count > 0 ? NewTransient(trie) : NewTransientHashMap({});
  };
  slots.cons = ConjToPersistentMap;
  slots.kvreduce = [](Value self, Value function, Value initial) {
    return PersistentTrie(self).ReduceEntries(function, initial);
  };
  return slots;
}();

constexpr Slots kHashSetSlots = [] {
  Slots slots = HashedSlots<HashOfSet>(SetSlots<ValueOr>());
  slots.cons = [](Value self, Value item) { return With(self, item, item); };
  slots.as_transient = [](Value self) -> Value { return NewTransient(PersistentTrie(self)); };
  return slots;
}();

Value BuildSet(Values items, bool refuse_duplicates) {
  if (items.empty()) return &empty_set;
  HashTrie trie = HashTrie::Empty(kSetWidth);
  PutAll(trie, EntryRow::OfItems(items), &kBuilder, refuse_duplicates);
  return NewHashed(trie, kNil);
}

bool HasOnlyKeywords(const EntryRow& row) {
  for (size_t i = 0; i < row.count; ++i) {
    if (!IsKeyword(row.key(i))) return false;
  }
  return true;
}

// Changes a hash set by each item of another, in place once a node has been copied.
Value EditByItems(Value set, Value items, const auto& edit) {
  HashTrie trie = PersistentTrie(set);
  const void* owner = Allocate(1);
  VisitHashed(items, [&](Value item, Value /*same*/) {
    edit(trie, item, owner);
    return true;
  });
  return Changed(set, trie);
}

}  // namespace

constinit const Type kPersistentHashMapType =
    JvmClass(MapType("clojure.lang.PersistentHashMap", kHashMapSlots, kIEditableCollection));
constinit const Type kPersistentHashSetType =
    SetType("clojure.lang.PersistentHashSet", kHashSetSlots, kIEditableCollection);
constinit const Type kHashMapSeqType =
    SeqType("clojure.lang.PersistentHashMap$NodeSeq", kNodeSeqSlots);

Value HashMapOfRow(const EntryRow& row, Value meta, bool refuse_duplicates) {
  const bool may_have_shape = row.count > 0 && IsKeyword(row.key(0));
  if (const HashedShape* shape = may_have_shape ? HashMapShape(row, !meta.IsNil()) : nullptr) {
    Instance* map = NewShaped(*shape, meta);
    for (size_t i = 0; i < row.count; ++i) map->fields()[shape->PlaceOf(row.key(i))] = row.value(i);
    return map;
  }
  HashTrie trie = HashTrie::Empty(kMapWidth);
  PutAll(trie, row, &kBuilder, refuse_duplicates);
  return NewHashed(trie, meta);
}

Value HashMapWithNewKey(const EntryRow& row, bool is_in_trie_order, Value meta, Value key,
                        Value value) {
  HashTrie trie = is_in_trie_order ? HashTrie::OfArrangedKeywords(row) : HashTrie::Empty(kMapWidth);
  if (!is_in_trie_order) PutAll(trie, row, &kBuilder);
  trie.Put(key, value, &kBuilder);
  return NewHashed(trie, meta);
}

Value NewTransientHashMap(const EntryRow& row) {
  TransientHashed* map = NewTransient(HashTrie::Empty(kMapWidth));
  if (row.count <= kMaxShapeKeys && HasOnlyKeywords(row)) {
    map->pairs = NewPairs(row, row.count > InUse::kFewPairs ? kMaxShapeKeys : InUse::kFewPairs);
    map->trie.count = static_cast<int32_t>(row.count);
  } else {
    PutAll(map->trie, row, map);
  }
  return map;
}

Value NewHashMap(Values items) {
  CheckPairs(items);
  return HashMapOfRow(items.empty() ? EntryRow{} : EntryRow::OfPairs(items.data, items.size / 2),
                      kNil);
}

Value NewHashSet(Values items) { return BuildSet(items, /*refuse_duplicates=*/false); }
Value NewSetLiteral(Values items) { return BuildSet(items, /*refuse_duplicates=*/true); }

// Once the result is a hash map, it is edited in place, so that no node is copied twice.
Value MergeMaps(Value combine, Value map, Value entries) {
  HashTrie trie{};
  const void* owner = nullptr;
  VisitEntries(entries, [&](Value key, Value value) {
    if (owner == nullptr && map.Is(kPersistentHashMapType)) {
      trie = PersistentTrie(map);
      owner = Allocate(1);
    }
    if (combine != kAbsent) {
      const Value old = owner != nullptr     ? trie.ValueOr(key, kAbsent)
                        : Contains(map, key) ? Get(map, key)
                                             : kAbsent;
      if (old != kAbsent) value = Invoke(combine, old, value);
    }
    if (owner != nullptr) {
      trie.Put(key, value, owner);
    } else {
      map = Assoc(map, key, value);
    }
    return true;
  });
  return owner == nullptr ? map : Changed(map, trie);
}

Value UniteHashSets(Value set, Value items) {
  return EditByItems(set, items, [](HashTrie& trie, Value item, const void* owner) {
    trie.Put(item, item, owner);
  });
}

Value SubtractHashSets(Value set, Value items) {
  return EditByItems(set, items, [](HashTrie& trie, Value item, const void* owner) {
    trie.Remove(item, owner, /*is_transient=*/false);
  });
}

Value FilterHashSet(Value set, Value keeps) {
  HashTrie trie = PersistentTrie(set);
  trie.Filter([keeps](Value item, Value /*same*/) { return Invoke(keeps, item).IsTruthy(); });
  return Changed(set, trie);
}

Value UpdateHashMapValues(Value map, Value function) {
  HashTrie trie = PersistentTrie(map);
  trie.UpdateValues(function);
  return NewHashed(trie, MetaOfObj(map));
}

Value* PlaceInOwnMap(Value transient, Value key) {
  if (!transient.Is(kTransientHashMapType)) return PlaceInTransientArrayMap(transient, key);
  const Value* entry = InUse(transient).Find(key);
  return entry == nullptr ? nullptr : const_cast<Value*>(entry + 1);
}

size_t TakeFromHashedSeq(Value& seq, Value* out, size_t limit) {
  const Type* type = seq.object->type;
  const Value entries = IsProjection(seq) ? seq.As<Projection>()->entries : seq;
  if (entries.object->type->slots != &kNodeSeqSlots) return 0;
  HashPosition position = entries.As<NodeSeq>()->position;
  const bool is_projected = entries != seq;
  if (is_projected && position.width != kMapWidth) return 0;
  const bool makes_entries = !is_projected && position.width == kMapWidth;
  const size_t part = type == &kValSeqType ? 1 : 0;
  for (size_t count = 1;; ++count) {
    const Value* entry = position.entry();
    *out++ = makes_entries ? NewMapEntry(entry[0], entry[1]) : entry[part];
    if (!position.Advance()) {
      seq = kNil;
      return count;
    }
    if (count < limit) continue;
    seq = NewNodeSeq(*entries.object->type, position);
    if (is_projected) seq = (type == &kKeySeqType ? Keys : Vals)(seq);
    return count;
  }
}

bool VisitHashed(Value map_or_set, EntryVisitor visit) {
  return PersistentTrie(map_or_set).Visit(visit);
}

}  // namespace kiln
