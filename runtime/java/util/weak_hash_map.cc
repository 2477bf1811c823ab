// WeakHashMap. The first call after a collection drops the entries whose keys have died. The sizes
// and the order of iteration are the JVM's.
#include <algorithm>
#include <utility>

#include "runtime/core/collector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/java/util/java_table.h"

namespace kiln {

extern const Type kWeakHashMapType;

namespace {

struct Node : Object {
  WeakLink* weak_key;  // null for a key that is never collected
  Value lasting_key;
  Value value;
  Value next;
  uint32_t hash;

  // kAbsent once the key has died.
  Value key() const {
    if (weak_key == nullptr) return lasting_key;
    const Value key = ReadWeakLink(weak_key);
    return key.IsNil() ? kAbsent : key;
  }
};

uint32_t Spread(Value key) {
  auto hash = static_cast<uint32_t>(HashCode(key));
  hash ^= hash >> 20 ^ hash >> 12;
  return hash ^ hash >> 7 ^ hash >> 4;
}

class WeakKeyTable : public JavaTable {
 public:
  static WeakKeyTable* Create(int64_t capacity);

  Array* LiveBuckets() {
    if (const uint32_t collection = CollectionNumber(); pruned_at_ != collection) {
      pruned_at_ = collection;
      DropDeadEntries();
    }
    return buckets_;
  }

  int64_t count() {
    LiveBuckets();
    return count_;
  }

  Node* Find(Value key) { return PlaceOf(key, Spread(key)).As<Node>(); }

  Value Put(Value key, Value value) {
    const uint32_t hash = Spread(key);
    if (Node* node = PlaceOf(key, hash).As<Node>())
      return std::exchange(node->value, Published(value));
    auto* node = New<Node>(kObjectType);
    node->weak_key = NewWeakLink(key);
    if (node->weak_key == nullptr) node->lasting_key = key;
    node->value = value;
    node->hash = hash;
    PushOnto(buckets_, Published(node));
    ++changes;
    if (++count_ > Threshold()) Resize(2 * buckets_->length);
    return kAbsent;
  }

  Value Remove(Value key) {
    Value& place = PlaceOf(key, Spread(key));
    const Node* node = place.As<Node>();
    if (node == nullptr) return kAbsent;
    place = node->next;
    --count_;
    ++changes;
    return node->value;
  }

  void Reserve(int64_t count) {
    if (count > Threshold()) Resize(CapacityFor(count));
  }

  void Clear() {
    buckets_ = NewBuckets(buckets_->length);
    count_ = 0;
    ++changes;
  }

 private:
  static void PushOnto(Array* buckets, Node* node) {
    Value& bucket = BucketIn(buckets, node->hash);
    node->next = bucket;
    bucket = node;
  }

  int64_t Threshold() const { return buckets_->length * 3 / 4; }

  // The link that holds the key's entry, or else the nil one that ends its bucket.
  Value& PlaceOf(Value key, uint32_t hash) {
    Value* place = &BucketIn(LiveBuckets(), hash);
    for (; Node* node = place->As<Node>(); place = &node->next) {
      if (node->hash != hash) continue;
      if (const Value own = node->key(); own != kAbsent && Equals(key, own)) break;
    }
    return *place;
  }

  // A dropped node keeps its link, since an iterator may be on it.
  void DropDeadEntries() {
    Array* buckets = buckets_;
    int64_t alive = 0;
    for (int64_t i = 0; i < buckets->length; ++i) {
      for (Value* place = &buckets->elements<Value>()[i]; Node* node = place->As<Node>();) {
        if (node->key() == kAbsent) {
          node->value = kNil;
          *place = node->next;
        } else {
          ++alive;
          place = &node->next;
        }
      }
    }
    count_ = alive;
  }

  void Resize(int64_t capacity) {
    Array* larger = NewBuckets(capacity);
    Array* buckets = buckets_;
    for (int64_t i = 0; i < buckets->length; ++i) {
      Node* node = std::exchange(buckets->elements<Value>()[i], kNil).As<Node>();
      while (node != nullptr) PushOnto(larger, std::exchange(node, node->next.As<Node>()));
    }
    buckets_ = larger;
  }

  uint32_t pruned_at_;  // a CollectionNumber
  Array* buckets_;
  int64_t count_;
};

WeakKeyTable* TableOf(Value self) { return self.As<WeakKeyTable>(); }

struct Iterator : TableIterator {
  // The next entry whose key lives, or null. That key then lives until the iterator has given it.
  const Node* Peek() {
    const Node* candidate = node;
    while (next_key == kAbsent) {
      if (candidate != nullptr) {
        next_key = candidate->key();
        if (next_key == kAbsent) candidate = candidate->next.As<Node>();
      } else if (const int64_t index = unread_buckets - 1; index >= 0) {
        unread_buckets = index;
        candidate = buckets->elements<Value>()[index].As<Node>();
      } else {
        break;
      }
    }
    return node = candidate;
  }

  Array* buckets;
  int64_t unread_buckets;
  const Node* node;
  Value next_key;  // that of `node`, or kAbsent if it has not been read
};

Value TakeNext(Value self) {
  auto* iterator = self.As<Iterator>();
  iterator->CheckUnchanged();
  const Node* node = iterator->Peek();
  const Value key = std::exchange(iterator->next_key, kAbsent);
  if (node == nullptr || key == kAbsent) ThrowIteratorAtEnd();
  iterator->node = node->next.As<Node>();
  iterator->last_key = key;
  return iterator->table->PartOfCopy(iterator->part, key, node->value);
}

constexpr Slots kIteratorSlots{.next = TakeNext, .has_next = [](Value self) {
                                 return self.As<Iterator>()->Peek() != nullptr;
                               }};
constinit const Type kWeakIteratorType =
    TableIteratorType("java.util.WeakHashMap$HashIterator", kIteratorSlots);

Value NewIterator(Value table, TablePart part) {
  auto* iterator = TableIterator::Create<Iterator>(kWeakIteratorType, table, part);
  iterator->buckets = TableOf(table)->LiveBuckets();
  iterator->unread_buckets = iterator->buckets->length;
  iterator->next_key = kAbsent;
  return iterator;
}

constexpr JavaTable::Operations kOperations{
    .count = [](Value self) { return TableOf(self)->count(); },
    .put = [](Value self, Value key, Value value) { return TableOf(self)->Put(key, value); },
    .remove = [](Value self, Value key) { return TableOf(self)->Remove(key); },
    .recompute = RecomputeInSteps,
    .clear = [](Value self) { TableOf(self)->Clear(); },
    .reserve = [](Value self, int64_t count) { TableOf(self)->Reserve(count); },
    .iterator = NewIterator};

WeakKeyTable* WeakKeyTable::Create(int64_t capacity) {
  auto* table = New<WeakKeyTable>(kWeakHashMapType);
  table->operations = &kOperations;
  table->buckets_ = NewBuckets(capacity);
  return table;
}

Value ValueOr(Value self, Value key, Value fallback) {
  const Node* node = TableOf(self)->Find(key);
  return node == nullptr ? fallback : node->value;
}

}  // namespace

constinit const Type kWeakHashMapType = JvmClass(
    {.name = "java.util.WeakHashMap", .is_extensible = true, .slots = &kTableMapSlots<ValueOr>});

Value NewWeakHashMapOfCapacity(int64_t capacity) { return WeakKeyTable::Create(capacity); }
Value NewWeakHashMap() { return WeakKeyTable::Create(kDefaultCapacity); }
Value NewWeakHashMapCopying(Value map) {
  WeakKeyTable* table = WeakKeyTable::Create(kDefaultCapacity);
  table->PutAll(map);
  return table;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new()", NewWeakHashMap),
    KILN_MEMBER("new(int)", NewWeakHashMapOfCapacity),
    KILN_MEMBER("new(Map)", NewWeakHashMapCopying),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kWeakHashMapType, kMembers)};

}  // namespace

KILN_MODULE(JavaWeakTables, kClasses);

}  // namespace kiln
