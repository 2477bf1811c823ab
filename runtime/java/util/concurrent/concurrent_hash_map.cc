// ConcurrentHashMap and its key set.
//
// Readers take no lock. A writer holds the monitor of the first node in its bucket, so a function
// given to `compute` holds up only the writers of that bucket. Growing leaves the old chains as
// they are, for whoever is reading them. The sizes and the order of iteration are the JVM's.
#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/sync.h"
#include "runtime/java/util/java_table.h"

namespace kiln {

extern const Type kConcurrentHashMapType, kConcurrentKeySetType;

namespace {

// The last two are alone in their bucket.
enum class Kind : uint8_t {
  kEntry,
  kReserved,  // a function is computing the first entry
  kMoved,     // the entries are in the larger array of buckets that `value` holds
};

struct Node : Object {
  Value key;
  Value value;
  Value next;
  uint32_t hash;
  Kind kind;

  bool Has(Value wanted, uint32_t wanted_hash) const {
    return hash == wanted_hash && kind == Kind::kEntry && KeysEqual(wanted, key);
  }
};

Node* NewNode(Kind kind, Value key = kNil, uint32_t hash = 0, Value value = kNil,
              Value next = kNil) {
  auto* node = NewTracked<Node>(kObjectType);
  node->key = key;
  node->value = value;
  node->next = next;
  node->hash = hash;
  node->kind = kind;
  return node;
}

Node* NodeAt(const Value& link) { return LoadShared(link).As<Node>(); }
bool IsMoved(const Node* head) { return head != nullptr && head->kind == Kind::kMoved; }

uint32_t HashOf(Value key) {
  if (key.IsNil()) ThrowWrongType(key, kObjectType);
  return Spread(HashCodeOfKey(key));
}

// Only the thread that made a reservation can have its monitor while it stands.
[[noreturn, gnu::cold]] void ThrowRecursiveUpdate() {
  ThrowNew(kIllegalStateExceptionType, "Recursive update");
}

bool LeadsTo(const Value* from, const Value* link) {
  while (from != link && NodeAt(*from) != nullptr) from = &NodeAt(*from)->next;
  return from == link;
}

// Moves a bucket into two of the array that `marker` holds. False if it has to be tried again.
bool TryToSplit(Array* buckets, int64_t index, Node* marker) {
  Value& bucket = buckets->elements<Value>()[index];
  Node* head = NodeAt(bucket);
  if (head == nullptr) return ReplaceShared(bucket, kNil, marker);
  if (IsMoved(head)) return true;
  const Synchronized lock(head);
  if (NodeAt(bucket) != head) return false;
  if (head->kind == Kind::kReserved) ThrowRecursiveUpdate();
  const auto side_of = [&](const Node* node) { return (node->hash & buckets->length) != 0; };
  // The nodes at the end that stay together need no copies.
  Node* last_run = head;
  for (Node* node = head; node != nullptr; node = NodeAt(node->next)) {
    if (side_of(node) != side_of(last_run)) last_run = node;
  }
  Value halves[2];
  halves[side_of(last_run)] = last_run;
  for (Node* node = head; node != last_run; node = NodeAt(node->next)) {
    Value& half = halves[side_of(node)];
    half = NewNode(Kind::kEntry, node->key, node->hash, node->value, half);
  }
  Value* larger = marker->value.As<Array>()->elements<Value>();
  larger[index] = halves[0];
  larger[index + buckets->length] = halves[1];
  StoreShared(bucket, marker);
  return true;
}

class ConcurrentTable : public JavaTable {
 public:
  static ConcurrentTable* Create(const Type& type, int64_t capacity);

  Array* buckets() const { return LoadShared(buckets_).As<Array>(); }
  int64_t count() const { return __atomic_load_n(&count_, __ATOMIC_SEQ_CST); }

  Value ValueOr(Value key, Value fallback) const {
    const uint32_t hash = HashOf(key);
    for (const Node* node = BucketOf(hash).head; node != nullptr; node = NodeAt(node->next)) {
      if (node->Has(key, hash)) return LoadShared(node->value);
    }
    return fallback;
  }

  Value Put(Value key, Value value) {
    if (value.IsNil()) ThrowWrongType(value, kObjectType);
    const uint32_t hash = HashOf(key);
    const Bucket bucket = BucketOf(hash);
    if (bucket.head != nullptr ||
        !ReplaceShared(*bucket.place, kNil, NewNode(Kind::kEntry, key, hash, value))) {
      return Exchange(key, hash, value);
    }
    Account({.difference = 1});
    return kAbsent;
  }

  Value Remove(Value key) {
    const uint32_t hash = HashOf(key);
    return BucketOf(hash).head == nullptr ? kAbsent : Exchange(key, hash, kNil);
  }

  Value Recompute(Value key, uint32_t hash, Remapping remap) {
    Change change;
    const auto remap_once = [&](Value old) {
      return change.value = change.value == kAbsent ? remap(old) : change.value;
    };
    for (bool is_done = false; !is_done;) {
      const Bucket bucket = BucketOf(hash);
      is_done = bucket.head == nullptr ? TryToFill(*bucket.place, key, hash, remap_once, change)
                                       : TryToChange(bucket, key, hash, remap_once, change);
    }
    Account(change);
    return change.value;
  }

  void Reserve(int64_t added) {
    if (__atomic_load_n(&was_used_, __ATOMIC_RELAXED)) MakeRoomFor(count() + added);
  }

  void Clear() {
    Array* all = buckets();
    for (int64_t i = 0; i < all->length; ++i) ClearBucket(all, i);
  }

 private:
  struct Bucket {
    Value* place;
    Node* head;
  };

  struct Change {
    Value value = kAbsent;
    int64_t difference = 0;  // to the count
    int64_t depth = 0;       // how many entries came before the key
  };

  Bucket BucketOf(uint32_t hash) const {
    for (Array* all = buckets();;) {
      Value* place = &BucketIn(all, hash);
      Node* head = NodeAt(*place);
      if (!IsMoved(head)) return {place, head};
      all = head->value.As<Array>();
    }
  }

  Value Exchange(Value key, uint32_t hash, Value value) {
    Value previous;
    Recompute(key, hash, [&](Value old) {
      previous = old;
      return value;
    });
    return previous.IsNil() ? kAbsent : previous;
  }

  // These two give false if the bucket is no longer what it was.
  static bool TryToFill(Value& bucket, Value key, uint32_t hash, Remapping remap, Change& change) {
    Node* reservation = NewNode(Kind::kReserved);
    const Synchronized lock(reservation);
    if (!ReplaceShared(bucket, kNil, reservation)) return false;
    try {
      const Value value = remap(kNil);
      StoreShared(bucket, value.IsNil() ? nullptr : NewNode(Kind::kEntry, key, hash, value));
      change.difference = value.IsNil() ? 0 : 1;
    } catch (...) {
      StoreShared(bucket, kNil);
      throw;
    }
    return true;
  }

  static bool TryToChange(Bucket bucket, Value key, uint32_t hash, Remapping remap,
                          Change& change) {
    const Synchronized lock(bucket.head);
    if (NodeAt(*bucket.place) != bucket.head) return false;
    if (bucket.head->kind == Kind::kReserved) ThrowRecursiveUpdate();
    Value* link = bucket.place;
    Node* node = bucket.head;
    for (change.depth = 0; node != nullptr && !node->Has(key, hash); ++change.depth) {
      link = &node->next;
      node = NodeAt(*link);
    }
    const Value value = remap(node == nullptr ? kNil : node->value);
    // The function itself may have changed the bucket.
    if (node == nullptr && value.IsNil()) return true;
    if (node == nullptr && NodeAt(*link) != nullptr) ThrowRecursiveUpdate();
    if (NodeAt(*bucket.place) != bucket.head || !LeadsTo(bucket.place, link) ||
        NodeAt(*link) != node) {
      return false;
    }
    if (node == nullptr) {
      StoreShared(*ForWriting(link), NewNode(Kind::kEntry, key, hash, value));
      change.difference = 1;
    } else if (value.IsNil()) {
      StoreShared(*ForWriting(link), node->next);
      change.difference = -1;
    } else {
      StoreShared(ForWriting(node)->value, value);
    }
    return true;
  }

  void Account(const Change& change) {
    if (change.difference == 0) return;
    __atomic_add_fetch(&count_, change.difference, __ATOMIC_SEQ_CST);
    if (change.difference < 0) return;
    __atomic_store_n(&was_used_, true, __ATOMIC_RELAXED);
    if (change.depth >= kCrowdedBucket && buckets()->length < kLargeTable) {
      MakeRoomFor(2 * buckets()->length);
    }
    GrowToHold(count() + 1);
  }

  void MakeRoomFor(int64_t entries) {
    GrowToHold(static_cast<int64_t>(std::bit_ceil<uint64_t>(entries + entries / 2 + 1)));
  }

  // One thread grows the table, and no other waits for it.
  void GrowToHold(int64_t entries) {
    const auto is_small = [&] {
      const int64_t length = buckets()->length;
      return length < kMaxCapacity && length - length / 4 < entries;
    };
    if (!is_small() || __atomic_exchange_n(&is_growing_, true, __ATOMIC_ACQUIRE)) return;
    try {
      while (is_small()) Double();
    } catch (...) {
      __atomic_store_n(&is_growing_, false, __ATOMIC_RELEASE);
      throw;
    }
    __atomic_store_n(&is_growing_, false, __ATOMIC_RELEASE);
  }

  // If it throws the table still works, and the next call goes on from there.
  void Double() {
    Array* all = buckets();
    if (marker_ == nullptr) marker_ = NewNode(Kind::kMoved, kNil, 0, NewBuckets(2 * all->length));
    for (int64_t i = all->length - 1; i >= 0; --i) {
      while (!TryToSplit(all, i, marker_)) continue;
    }
    StoreShared(buckets_, std::exchange(marker_, nullptr)->value);
  }

  void ClearBucket(Array* all, int64_t index) {
    Value& bucket = all->elements<Value>()[index];
    while (Node* head = NodeAt(bucket)) {
      if (IsMoved(head)) {
        ClearBucket(head->value.As<Array>(), index);
        return ClearBucket(head->value.As<Array>(), index + all->length);
      }
      const Synchronized lock(head);
      if (NodeAt(bucket) != head) continue;
      if (head->kind == Kind::kReserved) return;
      int64_t removed = 0;
      for (const Node* node = head; node != nullptr; node = NodeAt(node->next)) ++removed;
      StoreShared(bucket, kNil);
      return Account({.difference = -removed});
    }
  }

  bool was_used_;
  bool is_growing_;
  Value buckets_;
  Node* marker_;  // of the growth that is under way, or null
  int64_t count_;
};

ConcurrentTable* TableOf(Value self) { return self.As<ConcurrentTable>(); }

// It gives every entry that stays in the table throughout, once, and may give those that come or
// go.
struct Iterator : TableIterator {
  // The upper half of a bucket that has moved, which waits while the lower half is read.
  struct Postponed : Object {
    Array* buckets;
    int64_t index;
    const Postponed* below;
  };

  // Null at the end.
  Node* NextChain() {
    for (;;) {
      Array* all = buckets;
      int64_t index = next_index;
      if (const Postponed* top = postponed) {
        all = top->buckets;
        index = top->index;
        postponed = top->below;
      } else if (index < all->length) {
        next_index = index + 1;
      } else {
        return nullptr;
      }
      Node* head = NodeAt(all->elements<Value>()[index]);
      for (; IsMoved(head); head = NodeAt(all->elements<Value>()[index])) {
        auto* upper = New<Postponed>(kObjectType);
        upper->index = index + all->length;
        upper->buckets = all = head->value.As<Array>();
        upper->below = postponed;
        postponed = upper;
      }
      if (head != nullptr && head->kind == Kind::kEntry) return head;
    }
  }

  Array* buckets;
  int64_t next_index;
  const Postponed* postponed;
  Node* next;
};

Value TakeNext(Value self) {
  auto* iterator = self.As<Iterator>();
  const Node* node = iterator->next;
  if (node == nullptr) ThrowIteratorAtEnd();
  Node* follower = NodeAt(node->next);
  iterator->next = follower != nullptr ? follower : iterator->NextChain();
  iterator->last_key = node->key;
  return iterator->table->PartOfCopy(iterator->part, node->key, LoadShared(node->value));
}

constexpr Slots kIteratorSlots{
    .next = TakeNext, .has_next = [](Value self) { return self.As<Iterator>()->next != nullptr; }};
constinit const Type kConcurrentIteratorType =
    TableIteratorType("java.util.concurrent.ConcurrentHashMap$BaseIterator", kIteratorSlots);

Value NewIterator(Value table, TablePart part) {
  auto* iterator = TableIterator::Create<Iterator>(kConcurrentIteratorType, table, part);
  iterator->buckets = TableOf(table)->buckets();
  iterator->next = iterator->NextChain();
  return iterator;
}

constexpr JavaTable::Operations kOperations{
    .count = [](Value self) { return TableOf(self)->count(); },
    .put = [](Value self, Value key, Value value) { return TableOf(self)->Put(key, value); },
    .remove = [](Value self, Value key) { return TableOf(self)->Remove(key); },
    .recompute = [](Value self, Value key,
                    Remapping remap) { return TableOf(self)->Recompute(key, HashOf(key), remap); },
    .clear = [](Value self) { TableOf(self)->Clear(); },
    .reserve = [](Value self, int64_t count) { TableOf(self)->Reserve(count); },
    .iterator = NewIterator,
    .is_concurrent = true};

ConcurrentTable* ConcurrentTable::Create(const Type& type, int64_t capacity) {
  auto* table = New<ConcurrentTable>(type);
  table->operations = &kOperations;
  table->buckets_ = NewBuckets(capacity);
  return table;
}

Value ValueOr(Value self, Value key, Value fallback) {
  return TableOf(self)->ValueOr(key, fallback);
}

}  // namespace

constinit const Type kConcurrentHashMapType =
    JvmClass({.name = "java.util.concurrent.ConcurrentHashMap",
              .is_extensible = true,
              .slots = &kTableMapSlots<ValueOr>});
constinit const Type kConcurrentKeySetType =
    JvmClass({.name = "java.util.concurrent.ConcurrentHashMap$KeySetView",
              .slots = &kTableSetSlots<ValueOr>});

Value NewConcurrentMap() {
  return ConcurrentTable::Create(kConcurrentHashMapType, kDefaultCapacity);
}
Value NewConcurrentSet() {
  return ConcurrentTable::Create(kConcurrentKeySetType, kDefaultCapacity);
}
Value NewConcurrentMapOfCapacity(int64_t count) {
  const int64_t capacity = count < 0 ? count : 1 + std::max<int64_t>(count, 1) * 4 / 3;
  return ConcurrentTable::Create(kConcurrentHashMapType, capacity);
}
// As on the JVM, the load factor and the count of threads only choose the first size.
Value NewTunedConcurrentMap(int64_t count, double load_factor, int64_t threads) {
  if (!(load_factor > 0) || count < 0 || threads <= 0)
    Throw(NewThrowable(kIllegalArgumentExceptionType, kNil));
  const double capacity = 1 + static_cast<double>(std::max(count, threads)) / load_factor;
  return ConcurrentTable::Create(kConcurrentHashMapType,
                                 static_cast<int64_t>(std::min<double>(capacity, kMaxCapacity)));
}
Value NewLoadedConcurrentMap(int64_t count, double load_factor) {
  return NewTunedConcurrentMap(count, load_factor, 1);
}
Value NewConcurrentSetOfCapacity(int64_t count) {
  const Value set = NewConcurrentMapOfCapacity(count);
  set.As<Object>()->type = &kConcurrentKeySetType;
  return set;
}
Value NewConcurrentMapCopying(Value map) {
  const Value copy = NewConcurrentMapOfCapacity(Count(map));
  TableOf(copy)->PutAll(map);
  return copy;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new()", NewConcurrentMap),
    KILN_MEMBER("new(int)", NewConcurrentMapOfCapacity),
    KILN_MEMBER("new(Map)", NewConcurrentMapCopying),
    KILN_MEMBER("long mappingCount()", CollectionSize),
    KILN_MEMBER("static Set newKeySet()", NewConcurrentSet),
    KILN_MEMBER("static Set newKeySet(int)", NewConcurrentSetOfCapacity),
    KILN_MEMBER("new(int, float)", NewLoadedConcurrentMap),
    KILN_MEMBER("new(int, float, int)", NewTunedConcurrentMap),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kConcurrentHashMapType, kMembers)};

}  // namespace

KILN_MODULE(JavaConcurrentTables, kClasses);

}  // namespace kiln
