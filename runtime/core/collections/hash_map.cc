// Hash maps and hash sets, persistent and transient. They differ only in the width of an entry.
#include "runtime/core/collections/hash_trie.h"
#include "runtime/core/collections/runs.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/race_guard.h"

namespace kiln {
namespace {

constexpr uint32_t kSetWidth = 1;
constexpr uint32_t kMapWidth = 2;

struct Hashed : Obj {
  HashTrie trie;
  int32_t hash;
};

struct TransientHashed : Object {
  HashTrie trie;  // of width 0 once finished
  RaceGuard guard;
};

constinit Hashed empty_set{{{&kPersistentHashSetType}, kNil}, HashTrie::Empty(kSetWidth), 0};

const HashTrie& PersistentTrie(Value self) { return self.As<Hashed>()->trie; }

// The trie of a transient that has not been finished, and this thread's turn with it.
class TransientTrie {
 public:
  KILN_INLINE explicit TransientTrie(Value self)
      : trie_(self.As<TransientHashed>()->trie), turn_(self.As<TransientHashed>()->guard) {
    if (KILN_UNLIKELY(trie_.width == 0)) ThrowFinishedTransient();
  }
  HashTrie& operator*() const { return trie_; }
  HashTrie* operator->() const { return &trie_; }

 private:
  HashTrie& trie_;
  Turn turn_;
};

KILN_INLINE Value NewHashed(const HashTrie& trie, Value meta) {
  auto* result =
      New<Hashed>(trie.width == kMapWidth ? kPersistentHashMapType : kPersistentHashSetType);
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
  trie.Remove(key, nullptr);
  return Changed(self, trie);
}

Value ValueOr(Value self, Value key, Value fallback) {
  return PersistentTrie(self).ValueOr(key, fallback);
}

Value EntryIn(const HashTrie& trie, Value key) {
  if (key.IsNil()) return trie.nil_value == kAbsent ? kNil : NewMapEntry(key, trie.nil_value);
  const Value* entry = trie.Find(key);
  return entry == nullptr ? kNil : NewMapEntry(entry[0], entry[1]);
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

constinit const Type kMapSeqType = SeqType("clojure.lang.PersistentHashMap$NodeSeq", kNodeSeqSlots);
constinit const Type kSetSeqType = SetSeqType(kNodeSeqSlots);

Value SeqOfHashed(Value self) {
  const HashTrie& trie = PersistentTrie(self);
  const bool is_map = trie.width == kMapWidth;
  const Value others = trie.root == nullptr
                           ? kNil
                           : NewNodeSeq(is_map ? kMapSeqType : kSetSeqType,
                                        HashPosition::FirstIn(trie.root, trie.width));
  if (trie.nil_value == kAbsent) return others;
  return NewCons(is_map ? NewMapEntry(kNil, trie.nil_value) : kNil, others);
}

// Transients.

Value TransientValueOr(Value self, Value key, Value fallback) {
  return TransientTrie(self)->ValueOr(key, fallback);
}

Value TransientWith(Value self, Value key, Value value) {
  TransientTrie(self)->Put(key, value, self.object);
  return self;
}

Value Finish(Value self) {
  const TransientTrie trie(self);
  const Value result = NewHashed(*trie, kNil);
  // Nodes point to their owner, which must not keep this version alive for later ones.
  *trie = {};
  return result;
}

constexpr Slots kTransientMapSlots = [] {
  Slots slots = LookupSlots<TransientValueOr>();
  slots.count = [](Value self) -> int64_t { return TransientTrie(self)->count; };
  slots.entry_at = [](Value self, Value key) { return EntryIn(*TransientTrie(self), key); };
  slots.assoc = TransientWith;
  slots.without = slots.disjoin = [](Value self, Value key) {
    TransientTrie(self)->Remove(key, self.object);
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

Value NewTransient(const HashTrie& trie) {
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
  slots.as_transient = [](Value self) { return NewTransient(PersistentTrie(self)); };
  return slots;
}

constexpr Slots kHashMapSlots = [] {
  Slots slots = HashedSlots<MapHashEq>(MapSlots<ValueOr>());
  slots.entry_at = [](Value self, Value key) { return EntryIn(PersistentTrie(self), key); };
  slots.assoc = With;
  slots.cons = [](Value self, Value addition) {
    return IsBuiltInMap(TypeOf(addition)) ? MergeMaps(kAbsent, self, addition)
                                          : MapConj(self, addition);
  };
  return slots;
}();

constexpr Slots kHashSetSlots = [] {
  Slots slots = HashedSlots<HashUnordered>(SetSlots<ValueOr>());
  slots.cons = [](Value self, Value item) { return With(self, item, item); };
  return slots;
}();

Value BuildSet(Values items, bool refuse_duplicates) {
  if (items.empty()) return &empty_set;
  const Value set = NewTransient(empty_set.trie);
  for (const Value item : items) {
    const int32_t before = TransientTrie(set)->count;
    TransientWith(set, item, item);
    if (refuse_duplicates && TransientTrie(set)->count == before) ThrowDuplicateKey(item);
  }
  return Finish(set);
}

}  // namespace

constinit const Type kPersistentHashMapType =
    JvmClass(MapType("clojure.lang.PersistentHashMap", kHashMapSlots, kIEditableCollection));
constinit const Type kPersistentHashSetType =
    SetType("clojure.lang.PersistentHashSet", kHashSetSlots, kIEditableCollection);

Value NewTransientHashMap(Values items) {
  CheckPairs(items);
  const Value map = NewTransient(HashTrie::Empty(kMapWidth));
  for (size_t i = 0; i < items.size; i += 2) TransientWith(map, items[i], items[i + 1]);
  return map;
}

Value NewHashMap(Values items) { return Finish(NewTransientHashMap(items)); }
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

Value* PlaceInOwnMap(Value transient, Value key) {
  if (!transient.Is(kTransientHashMapType)) return PlaceInTransientArrayMap(transient, key);
  const Value* entry = transient.As<TransientHashed>()->trie.Find(key);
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
