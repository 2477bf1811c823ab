// java.util.HashMap, LinkedHashMap and IdentityHashMap. Their table grows and iterates as the
// JVM's does.
#include "runtime/java/util/hash_map.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/core/polling_lock.h"
#include "runtime/core/text/names.h"
#include "runtime/java/util/bucket_tree.h"

namespace kiln {

extern const Type kHashMapType, kLinkedHashMapType, kIdentityHashMapType;

namespace {

// A bucket this short loses its tree when the table grows.
constexpr int64_t kSparseBucket = 6;

// An entry of a table that keeps its entries in order.
struct LinkedNode : HashNode {
  LinkedNode* older;
  LinkedNode* newer;
};

class HashTable : public JavaTable {
 public:
  // `capacity` is the least number of buckets.
  static HashTable* Create(const Type& type, int64_t capacity, double load_factor);

  static HashTable* CreateDefault(const Type& type) {
    HashTable* table = Create(type, kDefaultCapacity, kDefaultLoadFactor);
    table->is_unused_default_ = true;
    return table;
  }

  int64_t count() const { return count_; }

  // These three give null where there is no entry.
  KILN_INLINE HashNode* Find(Value key) const { return Search(key, HashOf(key)).entry; }
  HashNode* FirstEntry() const { return is_linked_ ? oldest_ : FirstFromBucket(0); }
  HashNode* EntryAfter(const HashNode* entry) const {
    if (is_linked_) return static_cast<const LinkedNode*>(entry)->newer;
    if (HashNode* next = entry->next_in_bucket.As<HashNode>()) return next;
    return FirstFromBucket((entry->hash & (buckets_->length - 1)) + 1);
  }

  Value Put(Value key, Value value) {
    const Value old = KILN_LIKELY(!has_had_tree_)
                          ? PutAtOnce(key, value)
                          : UnderLock([this, key, value] { return PutAtOnce(key, value); });
    if (IsSubclassInstance(this) && old == kAbsent) OfferEldest();
    return old;
  }

  void OrderByAccess() { is_in_access_order_ = true; }

  // In a table that is in access order, the entry becomes the newest.
  void Touch(HashNode* entry) {
    if (KILN_LIKELY(!is_in_access_order_) || entry == newest_) return;
    auto* linked = static_cast<LinkedNode*>(entry);
    Unlink(linked);
    linked->newer = nullptr;
    LinkAsNewest(linked);
    ++changes;
  }

  Value Remove(Value key, bool may_reorder = true) {
    return InTurn([&] { return RemoveAtOnce(key, may_reorder); });
  }

  // Unlike Put, it adds a key first in its bucket, and grows the table only the next time.
  Value Recompute(Value key, Remapping remap) {
    if (KILN_UNLIKELY(IsCrowded())) InTurn([this] { Grow(); });
    const uint32_t hash = HashOf(key);
    const uint32_t expected_changes = changes;
    const Found found = Search(key, hash);
    const Value value = remap(found.entry == nullptr ? kNil : found.entry->value);
    if (KILN_LIKELY(!has_had_tree_)) {
      Settle(found, key, hash, value, expected_changes);
    } else {
      UnderLock([=, this] { Settle(found, key, hash, value, expected_changes); });
    }
    if (value == kAbsent) return kNil;
    if (IsSubclassInstance(this) && found.entry == nullptr && !value.IsNil()) OfferEldest();
    return value;
  }

  void Reserve(int64_t count) {
    if (count == 0) return;
    const auto capacity = static_cast<int64_t>(
        std::min<double>(std::ceil(count / double{load_factor_}), kMaxCapacity));
    if (is_unused_default_) SetBuckets(NewBuckets(capacity));
    is_unused_default_ = false;
    while (buckets_->length < capacity) Grow();
  }

  void Clear() {
    if (count_ != 0) buckets_ = NewBuckets(buckets_->length);
    oldest_ = newest_ = nullptr;
    count_ = 0;
    ++changes;
  }

 private:
  struct Found {
    HashNode* entry;  // or null
    Value* link;      // the one that holds the entry or ends the bucket; null if that has a tree
    int64_t depth;    // how many entries come before the link
  };

  // Trees reorder their chains, which threads that race would tie into rings. So once the table has
  // had a tree, changes take turns.
  template <typename Change>
  KILN_INLINE std::invoke_result_t<Change> InTurn(Change change) {
    if (KILN_LIKELY(!has_had_tree_)) return change();
    return UnderLock(change);
  }
  template <typename Change>
  [[gnu::noinline]] std::invoke_result_t<Change> UnderLock(Change change) {
    const PollingLock::Held held(lock_);
    return change();
  }

  KILN_INLINE Value PutAtOnce(Value key, Value value) {
    const uint32_t hash = HashOf(key);
    const Found found = Search(key, hash);
    if (found.entry != nullptr) {
      Touch(found.entry);
      return std::exchange(found.entry->value, Published(value));
    }
    Add(found.link, key, hash, value);
    if (found.depth >= kCrowdedBucket) Relieve(hash);
    if (IsCrowded()) Grow();
    return kAbsent;
  }

  // Stores what Recompute's function has given for a key that was `found` before the call.
  KILN_INLINE void Settle(Found found, Value key, uint32_t hash, Value value,
                          uint32_t expected_changes) {
    if (changes != expected_changes) ThrowChangedByFunction();
    if (value == kAbsent) return;
    if (value.IsNil()) {
      RemoveAtOnce(key, /*may_reorder=*/true);
    } else if (found.entry != nullptr) {
      found.entry->value = Published(value);
      Touch(found.entry);
    } else {
      Add(found.link == nullptr ? nullptr : &BucketIn(buckets_, hash), key, hash, value);
      if (found.depth + 1 >= kCrowdedBucket) Relieve(hash);
    }
  }

  Value RemoveAtOnce(Value key, bool may_reorder) {
    const uint32_t hash = HashOf(key);
    const auto [entry, link, depth] = Search(key, hash);
    if (entry == nullptr) return kAbsent;
    Value& bucket = BucketIn(buckets_, hash);
    (link != nullptr ? *link : LinkTo(bucket, entry)) = entry->next_in_bucket;
    if (link == nullptr) RemoveFromTree(bucket, entry, may_reorder);
    if (is_linked_) Unlink(static_cast<LinkedNode*>(entry));
    --count_;
    ++changes;
    return entry->value;
  }

  void Unlink(const LinkedNode* entry) {
    LinkedNode* older = entry->older;
    LinkedNode* newer = entry->newer;
    (older == nullptr ? oldest_ : older->newer) = newer;
    (newer == nullptr ? newest_ : newer->older) = older;
  }

  void LinkAsNewest(LinkedNode* entry) {
    LinkedNode* older = entry->older = newest_;
    (older == nullptr ? oldest_ : older->newer) = entry;
    newest_ = entry;
  }

  // After a key has been added, a subclass of LinkedHashMap may have the eldest removed.
  [[gnu::noinline]] void OfferEldest() {
    HashNode* eldest = oldest_;
    if (eldest == nullptr || BuiltInTypeOf(this) != &kLinkedHashMapType) return;
    const Value verdict = CallOwnMethod(this, KILN_KEYWORD("removeEldestEntry"), Value(eldest));
    if (verdict != kAbsent && ToBoolean(verdict)) Remove(eldest->key);
  }

  KILN_INLINE uint32_t HashOf(Value key) const {
    return Spread(KILN_UNLIKELY(is_by_identity_) ? IdentityHash(key) : HashCodeOfKey(key));
  }

  KILN_INLINE Found Search(Value key, uint32_t hash) const {
    Found found{nullptr, &BucketIn(buckets_, hash), 0};
    if (KILN_UNLIKELY(has_had_tree_)) {
      if (const Branch* tree = TreeOfBucket(*found.link))
        return {FindInTree(tree, key, hash), nullptr, 0};
    }
    for (; (found.entry = found.link->As<HashNode>()) != nullptr; ++found.depth) {
      const Value own = found.entry->key;
      if (found.entry->hash == hash && (key == own || IsSameKey(key, own))) break;
      found.link = &found.entry->next_in_bucket;
    }
    return found;
  }

  bool IsSameKey(Value key, Value other) const {
    return is_by_identity_ ? Identical(key, other) : KeysEqual(key, other);
  }

  HashNode* FirstFromBucket(int64_t index) const {
    for (Array* buckets = buckets_; index < buckets->length; ++index) {
      if (auto* entry = buckets->elements<Value>()[index].As<HashNode>()) return entry;
    }
    return nullptr;
  }

  // A null `link` leaves the place to the bucket's tree.
  KILN_INLINE void Add(Value* link, Value key, uint32_t hash, Value value) {
    auto* entry = is_linked_ ? New<LinkedNode>(kTableEntryType) : New<HashNode>(kTableEntryType);
    entry->key = key;
    entry->value = value;
    entry->hash = hash;
    if (KILN_LIKELY(link != nullptr)) {
      entry->next_in_bucket = *link;
      *link = Published(entry);
    } else {
      Value& bucket = BucketIn(buckets_, hash);
      const Branch* tree = TreeOfBucket(bucket);
      if (tree == nullptr) {
        ThrowNew(kConcurrentModificationExceptionType, "The table changed during the call");
      }
      AddToTree(bucket, tree, Published(entry));
    }
    if (is_linked_) LinkAsNewest(static_cast<LinkedNode*>(entry));
    ++count_;
    ++changes;
    is_unused_default_ = false;
  }

  // For a crowded bucket. A tree finds keys by `equals`, so an identity table does without.
  [[gnu::noinline]] void Relieve(uint32_t hash) {
    if (buckets_->length < kLargeTable) return Grow();
    if (is_by_identity_) return;
    has_had_tree_ = true;
    InTurn([&] { BuildTree(BucketIn(buckets_, hash)); });
  }

  bool IsCrowded() const { return count_ > most_count_; }

  void SetBuckets(Array* buckets) {
    buckets_ = buckets;
    most_count_ =
        static_cast<int32_t>(std::min<double>(buckets->length * double{load_factor_}, INT32_MAX));
  }

  // Each bucket splits in two, and both halves keep their order until they get new trees.
  [[gnu::noinline]] void Grow() {
    Array* old_buckets = buckets_;
    const int64_t half = old_buckets->length;
    Array* buckets = NewArray(kObjectArrayType, 2 * half);
    Value* all = buckets->elements<Value>();
    for (int64_t i = 0; i < half; ++i) {
      const Value first = old_buckets->elements<Value>()[i];
      auto* entry = first.As<HashNode>();
      if (entry == nullptr) continue;
      if (entry->next_in_bucket.IsNil()) {
        all[i + (entry->hash & half)] = entry;
        continue;
      }
      Value* ends[] = {&all[i], &all[half + i]};
      while (entry != nullptr) {
        *std::exchange(ends[(entry->hash & half) != 0], &entry->next_in_bucket) = entry;
        entry = std::exchange(entry->next_in_bucket, kNil).As<HashNode>();
      }
    }
    SetBuckets(Published(buckets));
    if (has_had_tree_) SplitTrees(all, half);
  }

  // A tree whose entries have all stayed together is kept.
  [[gnu::noinline]] static void SplitTrees(Value* all, int64_t half) {
    for (int64_t i = 0; i < 2 * half; ++i) {
      if (TreeOfBucket(all[i]) == nullptr) continue;
      int64_t length = 0;
      for (Value link = all[i]; auto* entry = link.As<HashNode>(); link = entry->next_in_bucket)
        ++length;
      if (length > kSparseBucket && all[i ^ half].IsNil()) continue;
      DropTree(all[i]);
      if (length > kSparseBucket) BuildTree(all[i]);
    }
  }

  bool is_unused_default_;  // so Reserve may still choose a smaller size
  bool has_had_tree_;
  bool is_linked_;
  bool is_in_access_order_;
  bool is_by_identity_;
  float load_factor_;
  PollingLock lock_;
  Array* buckets_;
  LinkedNode* oldest_;
  LinkedNode* newest_;
  int32_t count_;
  int32_t most_count_;  // that the buckets take before they grow
};

HashTable* TableOf(Value self) { return self.As<HashTable>(); }

struct Iterator : TableIterator {
  HashNode* next;
};

Value TakeNext(Value self) {
  auto* iterator = self.As<Iterator>();
  iterator->CheckUnchanged();
  HashNode* entry = iterator->next;
  if (entry == nullptr) ThrowIteratorAtEnd();
  iterator->last_key = entry->key;
  iterator->next = TableOf(iterator->table)->EntryAfter(entry);
  return entry->Part(iterator->part);
}

constexpr Slots kIteratorSlots{
    .next = TakeNext, .has_next = [](Value self) { return self.As<Iterator>()->next != nullptr; }};
constinit const Type kHashIteratorType =
    TableIteratorType("java.util.HashMap$HashIterator", kIteratorSlots);

Value NewIterator(Value table, TablePart part) {
  auto* iterator = TableIterator::Create<Iterator>(kHashIteratorType, table, part);
  iterator->next = TableOf(table)->FirstEntry();
  return iterator;
}

constexpr JavaTable::Operations kOperations{
    .count = [](Value self) { return TableOf(self)->count(); },
    .put = [](Value self, Value key, Value value) { return TableOf(self)->Put(key, value); },
    .remove = [](Value self, Value key) { return TableOf(self)->Remove(key); },
    .remove_in_order = [](Value self, Value key) { return TableOf(self)->Remove(key, false); },
    .recompute = [](Value self, Value key,
                    Remapping remap) { return TableOf(self)->Recompute(key, remap); },
    .clear = [](Value self) { TableOf(self)->Clear(); },
    .reserve = [](Value self, int64_t count) { TableOf(self)->Reserve(count); },
    .iterator = NewIterator};

HashTable* HashTable::Create(const Type& type, int64_t capacity, double load_factor) {
  if (!(load_factor > 0)) {
    ThrowNew(kIllegalArgumentExceptionType, "Illegal load factor: %s",
             StrText(BoxFloat(load_factor)).c_str());
  }
  auto* table = New<HashTable>(type);
  table->operations = &kOperations;
  table->load_factor_ = static_cast<float>(load_factor);
  table->is_linked_ = &type == &kLinkedHashMapType || &type == &kLinkedHashSetType;
  table->is_by_identity_ = &type == &kIdentityHashMapType;
  table->SetBuckets(NewBuckets(capacity));
  return table;
}

Value AccessedValueOr(Value self, Value key, Value fallback) {
  HashNode* entry = TableOf(self)->Find(key);
  if (entry == nullptr) return fallback;
  TableOf(self)->Touch(entry);
  return entry->value;
}

// `containsKey` is no access.
constexpr Slots kLinkedMapSlots = [] {
  Slots slots = kTableMapSlots<AccessedValueOr>;
  slots.contains = slots.contains_key = kTableMapSlots<HashTableValueOr>.contains_key;
  return slots;
}();

Value MapCopying(const Type& type, Value map) {
  HashTable* table = HashTable::CreateDefault(type);
  table->PutAll(map);
  return table;
}

}  // namespace

JavaTable* NewHashTable(const Type& type, int64_t capacity, double load_factor) {
  return HashTable::Create(type, capacity, load_factor);
}
JavaTable* NewDefaultHashTable(const Type& type) { return HashTable::CreateDefault(type); }

Value HashTableValueOr(Value self, Value key, Value fallback) {
  const HashNode* entry = TableOf(self)->Find(key);
  return entry == nullptr ? fallback : entry->value;
}

constinit const Type kHashMapType = JvmClass({.name = "java.util.HashMap",
                                              .is_extensible = true,
                                              .slots = &kTableMapSlots<HashTableValueOr>});
constinit const Type kLinkedHashMapType =
    JvmClass({.name = "java.util.LinkedHashMap", .is_extensible = true, .slots = &kLinkedMapSlots});
constinit const Type kIdentityHashMapType = JvmClass({.name = "java.util.IdentityHashMap",
                                                      .is_extensible = true,
                                                      .slots = &kTableMapSlots<HashTableValueOr>});

#define KILN_TABLE_CLASS(Name)                                                             \
  Value NewJava##Name() { return NewDefaultHashTable(k##Name##Type); }                     \
  Value NewJava##Name##OfCapacity(int64_t capacity) {                                      \
    return NewHashTable(k##Name##Type, capacity);                                          \
  }                                                                                        \
  Value NewJava##Name##Copying(Value source) { return MapCopying(k##Name##Type, source); } \
  constexpr Member k##Name##Members[] = {                                                  \
      KILN_MEMBER("new()", NewJava##Name),                                                 \
      KILN_MEMBER("new(int)", NewJava##Name##OfCapacity),                                  \
      KILN_MEMBER("new(Map)", NewJava##Name##Copying),                                     \
  };
KILN_TABLE_CLASS(HashMap)
KILN_TABLE_CLASS(LinkedHashMap)
KILN_TABLE_CLASS(IdentityHashMap)
#undef KILN_TABLE_CLASS

Value NewLoadedHashMap(int64_t capacity, double load_factor) {
  return NewHashTable(kHashMapType, capacity, load_factor);
}
Value NewOrderedLinkedHashMap(int64_t capacity, double load_factor, bool is_in_access_order) {
  HashTable* table = HashTable::Create(kLinkedHashMapType, capacity, load_factor);
  if (is_in_access_order) table->OrderByAccess();
  return table;
}
Value NewLoadedLinkedHashMap(int64_t capacity, double load_factor) {
  return NewOrderedLinkedHashMap(capacity, load_factor, false);
}
// It is there for a subclass to override.
bool LinkedHashMapRemovesEldest(Value /*self*/, Value /*eldest*/) { return false; }

namespace {

constexpr Member kLoadedMembers[] = {KILN_MEMBER("new(int, float)", NewLoadedHashMap)};
constexpr Member kLinkedMembers[] = {
    KILN_MEMBER("new(int, float)", NewLoadedLinkedHashMap),
    KILN_MEMBER("new(int, float, boolean)", NewOrderedLinkedHashMap),
    KILN_MEMBER("boolean removeEldestEntry(Map$Entry)", LinkedHashMapRemovesEldest),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kIdentityHashMapType, kIdentityHashMapMembers),
                                  KILN_CLASS(kHashMapType, kHashMapMembers),
                                  KILN_CLASS(kLinkedHashMapType, kLinkedHashMapMembers),
                                  KILN_CLASS(kHashMapType, kLoadedMembers),
                                  KILN_CLASS(kLinkedHashMapType, kLinkedMembers)};

}  // namespace

KILN_MODULE(HashMap, kClasses);

}  // namespace kiln
