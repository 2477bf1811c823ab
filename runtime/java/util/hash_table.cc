// The table of java.util's hashed maps and sets. It grows and iterates as the JVM's does.
#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "runtime/core/declared_world.h"
#include "runtime/core/equality.h"
#include "runtime/core/own_method.h"
#include "runtime/core/polling_lock.h"
#include "runtime/core/text/comparison.h"
#include "runtime/core/text/names.h"
#include "runtime/java/util/bucket_tree.h"
#include "runtime/java/util/hash_map.h"

namespace kiln {

extern const Type kLinkedHashMapType, kIdentityHashMapType;

namespace {

// A bucket this short loses its tree when the table grows.
constexpr int64_t kSparseBucket = 6;

// An entry of a table that keeps its entries in order.
struct LinkedNode : HashNode {
  LinkedNode* older;
  LinkedNode* newer;
};

// Quicker than IdentityHash. No order of an IdentityHashMap is the right one.
KILN_INLINE uint32_t HashOfIdentity(Value key) {
  if (KILN_UNLIKELY(declared_world != nullptr)) return IdentityHash(key);
  constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  return (key.Is(kLongType) ? UnboxLong(key) : key.bits) * kGoldenRatio >> 32;
}

enum class Overwrite : uint8_t { kAnything, kOnlyNil };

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

  // In a table that is in access order, an access makes the entry the newest.
  template <bool IsAccess>
  KILN_INLINE static Value ValueOr(Value self, Value key, Value fallback) {
    Found found{};
    if (!self.As<HashTable>()->TryToSearch(key, found)) {
      KILN_TAIL_CALL return ValueOfAnyKey<IsAccess>(self, key, fallback);
    }
    return found.entry == nullptr ? fallback : found.entry->value;
  }

  // These two give null where there is no entry.
  HashNode* FirstEntry() const { return is_linked_ ? oldest_ : FirstFromBucket(0); }
  HashNode* EntryAfter(const HashNode* entry) const {
    if (is_linked_) return static_cast<const LinkedNode*>(entry)->newer;
    if (HashNode* next = entry->next_in_bucket.As<HashNode>()) return next;
    return FirstFromBucket((entry->hash & (buckets_->length - 1)) + 1);
  }

  template <Overwrite What>
  static Value Put(Value self, Value key, Value value) {
    auto* table = self.As<HashTable>();
    Found found{};
    if (!table->TryToSearch(key, found)) KILN_TAIL_CALL return PutAnyKey<What>(self, key, value);
    if (found.entry != nullptr) return Exchange<What>(found.entry, value);
    table->Append(found, key, value);
    if (IsSubclassInstance(self)) table->OfferEldest();
    return kAbsent;
  }

  void OrderByAccess() { is_in_access_order_ = is_unusual_ = true; }

  void Touch(HashNode* entry) {
    if (KILN_LIKELY(!is_in_access_order_) || entry == newest_) return;
    auto* linked = static_cast<LinkedNode*>(entry);
    Unlink(linked);
    linked->newer = nullptr;
    LinkAsNewest(linked);
    ++changes;
  }

  HashNode* newest() const { return newest_; }

  void MoveToEnd(Value key, bool is_front) {
    auto* entry = static_cast<LinkedNode*>(Search(key).entry);
    if (entry == nullptr) return;
    Unlink(entry);
    entry->older = entry->newer = nullptr;
    ++changes;
    if (!is_front) return LinkAsNewest(entry);
    LinkedNode* newer = entry->newer = oldest_;
    (newer == nullptr ? newest_ : newer->older) = entry;
    oldest_ = entry;
  }

  HashTable* Copy() const {
    HashTable* copy = Create(*BuiltInTypeOf(this), kDefaultCapacity, load_factor_);
    copy->is_unused_default_ = true;
    copy->Reserve(count_);
    for (const HashNode* entry = FirstEntry(); entry != nullptr; entry = EntryAfter(entry)) {
      Put<Overwrite::kAnything>(copy, entry->key, entry->value);
    }
    if (is_in_access_order_) copy->OrderByAccess();
    return copy;
  }

  Value Remove(Value key, bool may_reorder = true) {
    return InTurn([&] { return RemoveAtOnce(key, may_reorder); });
  }

  // Unlike Put, it adds a key first in its bucket, and grows the table only the next time.
  Value Recompute(Value key, Remapping remap) {
    if (KILN_UNLIKELY(IsCrowded())) InTurn([this] { Grow(); });
    const uint32_t expected_changes = changes;
    const Found found = Search(key);
    const Value value = remap(found.entry == nullptr ? kNil : found.entry->value);
    if (KILN_LIKELY(!has_had_tree_)) {
      Settle(found, key, value, expected_changes);
    } else {
      UnderLock([=, this] { Settle(found, key, value, expected_changes); });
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
    uint32_t hash;
  };

  template <bool IsAccess>
  [[gnu::noinline]] static Value ValueOfAnyKey(Value self, Value key, Value fallback) {
    auto* table = self.As<HashTable>();
    HashNode* entry = table->Search(key).entry;
    if (entry == nullptr) return fallback;
    if (IsAccess) table->Touch(entry);
    return entry->value;
  }

  template <Overwrite What>
  [[gnu::noinline]] static Value PutAnyKey(Value self, Value key, Value value) {
    auto* table = self.As<HashTable>();
    const Value old = KILN_LIKELY(!table->has_had_tree_)
                          ? table->PutAtOnce<What>(key, value)
                          : table->UnderLock([=] { return table->PutAtOnce<What>(key, value); });
    if (IsSubclassInstance(self) && old == kAbsent) table->OfferEldest();
    return old;
  }

  template <Overwrite What>
  KILN_INLINE static Value Exchange(HashNode* entry, Value value) {
    const Value old = entry->value;
    if (What == Overwrite::kAnything || old.IsNil()) entry->value = Published(value);
    return old;
  }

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

  template <Overwrite What>
  KILN_INLINE Value PutAtOnce(Value key, Value value) {
    const Found found = Search(key);
    if (found.entry != nullptr) {
      Touch(found.entry);
      return Exchange<What>(found.entry, value);
    }
    Append(found, key, value);
    return kAbsent;
  }

  KILN_INLINE void Append(Found found, Value key, Value value) {
    Add(found.link, key, found.hash, value);
    if (found.depth >= kCrowdedBucket) Relieve(found.hash);
    if (IsCrowded()) Grow();
  }

  // Stores what Recompute's function has given for a key that was `found` before the call.
  KILN_INLINE void Settle(Found found, Value key, Value value, uint32_t expected_changes) {
    const uint32_t hash = found.hash;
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
    const auto [entry, link, depth, hash] = Search(key);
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

  template <typename Test>
  KILN_INLINE Found SearchChain(uint32_t hash, Test is_wanted) const {
    Found found{nullptr, &BucketIn(buckets_, hash), 0, hash};
    for (; (found.entry = found.link->As<HashNode>()) != nullptr; ++found.depth) {
      if (is_wanted(*found.entry)) break;
      found.link = &found.entry->next_in_bucket;
    }
    return found;
  }

  // The search for a small long or a string in a usual table. It calls nothing.
  KILN_INLINE bool TryToSearch(Value key, Found& found) const {
    if (KILN_UNLIKELY(is_unusual_)) return false;
    if (key.IsFixnum()) {
      found = SearchChain(Spread(HashCodeOfFixnum(key)),
                          [key](const HashNode& entry) { return entry.key == key; });
      return true;
    }
    const int32_t hash_code = CachedHashCode(key);
    if (hash_code == 0) return false;
    const uint32_t hash = Spread(hash_code);
    found = SearchChain(hash, [key, hash](const HashNode& entry) {
      return entry.hash == hash &&
             (entry.key == key || (IsString(entry.key) && StringsEqualInline(key, entry.key)));
    });
    return true;
  }

  KILN_INLINE Found Search(Value key) const {
    const uint32_t hash = Spread(is_by_identity_ ? HashOfIdentity(key) : HashCodeOfKey(key));
    if (KILN_UNLIKELY(has_had_tree_)) {
      if (const Branch* tree = TreeOfBucket(BucketIn(buckets_, hash))) {
        return {FindInTree(tree, key, hash), nullptr, 0, hash};
      }
    }
    return SearchChain(hash, [this, key, hash](const HashNode& entry) {
      return entry.hash == hash && (entry.key == key || IsSameKey(key, entry.key));
    });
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
    has_had_tree_ = is_unusual_ = true;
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
  bool is_unusual_;  // it has had a tree, or is in access order or by identity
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
    .put = HashTable::Put<Overwrite::kAnything>,
    .remove = [](Value self, Value key) { return TableOf(self)->Remove(key); },
    .put_if_absent = HashTable::Put<Overwrite::kOnlyNil>,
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
  table->is_by_identity_ = table->is_unusual_ = &type == &kIdentityHashMapType;
  table->SetBuckets(NewBuckets(capacity));
  return table;
}

}  // namespace

JavaTable* NewHashTable(const Type& type, int64_t capacity, double load_factor) {
  return HashTable::Create(type, capacity, load_factor);
}
JavaTable* NewDefaultHashTable(const Type& type) { return HashTable::CreateDefault(type); }

Value HashTableValueOr(Value self, Value key, Value fallback) {
  KILN_TAIL_CALL return HashTable::ValueOr<false>(self, key, fallback);
}

Value AccessedValueOr(Value self, Value key, Value fallback) {
  KILN_TAIL_CALL return HashTable::ValueOr<true>(self, key, fallback);
}

void OrderByAccess(JavaTable* table) { static_cast<HashTable*>(table)->OrderByAccess(); }

Value CloneHashTable(Value self) { return OfSameClass(TableOf(self)->Copy(), self); }

static HashTable* LinkedTableOf(Value self) {
  return TableOf(IsInstance(self, kLinkedHashSetType) ? self
                                                      : CheckReceiver(self, kLinkedHashMapType));
}

Value NewestEntry(Value self) {
  HashNode* entry = LinkedTableOf(self)->newest();
  return entry == nullptr ? kNil : Value(entry);
}

void MoveToEnd(Value self, Value key, bool is_front) {
  LinkedTableOf(self)->MoveToEnd(key, is_front);
}

}  // namespace kiln
