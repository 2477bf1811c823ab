// The hash table of java.util, its views and iterators, and the constructors of its classes.
#include "runtime/collections/java/hash_table.h"

#include <algorithm>
#include <bit>

#include "runtime/collections/java/mutable_list.h"
#include "runtime/collections/java_interfaces.h"
#include "runtime/collections/map_support.h"
#include "runtime/core/gc_containers.h"
#include "runtime/host/member.h"
#include "runtime/text/text_builder.h"

namespace kiln {

extern const Type kConcurrentHashMapType, kConcurrentKeySetType;
extern const Type kIdentityHashMapType, kWeakHashMapType, kCollectionUtilitiesType;

namespace {

constexpr int64_t kDefaultCapacity = 16;
// A bucket this long makes a table of fewer buckets than kLargeTable grow.
constexpr int64_t kCrowdedBucket = 8;
constexpr int64_t kLargeTable = 64;

// The buckets that hold `count` entries within the load factor of three quarters.
int64_t CapacityFor(int64_t count) { return (4 * count + 2) / 3; }

Array* NewBuckets(int64_t capacity) {
  constexpr int64_t kMaxCapacity = 1 << 30;
  return NewArray(kObjectArrayType,
                  static_cast<int64_t>(std::bit_ceil<uint64_t>(std::min(capacity, kMaxCapacity))));
}

// The first of the entries at the end of a bucket that agree in this bit of their hashes.
const TableEntry* LastRunOf(const TableEntry* entry, uint32_t bit) {
  const TableEntry* run = entry;
  for (; entry != nullptr; entry = entry->next_in_bucket.As<TableEntry>()) {
    if (((entry->hash ^ run->hash) & bit) != 0) run = entry;
  }
  return run;
}

struct TableView : Object {
  HashTable* table;
  TablePart part;
};

struct TableIterator : TableView {
  TableEntry* next;
  TableEntry* last;
  Value later;  // of a concurrent table: a seq of the entries after `next`, as they first were
  uint32_t expected_changes;

  void CheckUnchanged() const {
    if (!table->IsConcurrent() && table->changes() != expected_changes) {
      ThrowNew(kConcurrentModificationExceptionType, "The table changed during the iteration");
    }
  }
};

Value NewIterator(HashTable* table, TablePart part) {
  auto* iterator = New<TableIterator>(kTableIteratorType);
  iterator->table = table;
  iterator->part = part;
  const HashTable::Lock lock(table);
  iterator->next = table->FirstEntry();
  iterator->expected_changes = table->changes();
  if (!table->IsConcurrent()) return iterator;
  GcVector<Value> entries;
  for (TableEntry* entry = iterator->next; entry != nullptr; entry = table->EntryAfter(entry)) {
    entries.push_back(entry);
  }
  iterator->later = Next(NewArraySeq(entries));
  return iterator;
}

Value TakeNext(Value self) {
  auto* iterator = self.As<TableIterator>();
  iterator->CheckUnchanged();
  TableEntry* entry = iterator->next;
  if (entry == nullptr) ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
  iterator->last = entry;
  if (iterator->table->IsConcurrent()) {
    iterator->next = First(iterator->later).As<TableEntry>();
    iterator->later = Next(iterator->later);
  } else {
    iterator->next = iterator->table->EntryAfter(entry);
  }
  return entry->Part(iterator->part);
}

constexpr Slots kIteratorSlots{.next = TakeNext, .has_next = [](Value self) {
                                 return self.As<TableIterator>()->next != nullptr;
                               }};

bool SameEntry(Value self, Value other) {
  return Implements(other, Interface::kMapEntry) && Equals(Key(self), Key(other)) &&
         Equals(Val(self), Val(other));
}

void AppendEntry(TextBuilder& text, Value key, Value value) {
  text.AppendValue(key);
  text.AppendAscii("=");
  text.AppendValue(value);
}

constexpr Slots kEntrySlots{
    .to_string =
        [](Value self) {
          TextBuilder text;
          AppendEntry(text, Key(self), Val(self));
          return text.Finish();
        },
    .equals = SameEntry,
    .hash_code = [](Value self) { return HashCode(Key(self)) ^ HashCode(Val(self)); },
    .key = [](Value self) { return self.As<TableEntry>()->key; },
    .val = [](Value self) { return self.As<TableEntry>()->value; }};

constexpr Slots kValuesSlots{
    .to_string = JavaCollectionToString,
    .count = [](Value self) { return self.As<TableView>()->table->count(); },
    .iterator =
        [](Value self) {
          return NewIterator(self.As<TableView>()->table, self.As<TableView>()->part);
        }};

constexpr Slots kSetViewSlots = [] {
  Slots slots = kValuesSlots;
  slots.equals = SetEquiv;
  slots.hash_code = SetHashCode;
  slots.contains = [](Value self, Value item) {
    const auto* view = self.As<TableView>();
    if (view->part == TablePart::kKeys) return view->table->Find(item) != nullptr;
    if (!Implements(item, Interface::kMapEntry)) return false;
    const TableEntry* entry = view->table->Find(Key(item));
    return entry != nullptr && SameEntry(entry, item);
  };
  return slots;
}();

constinit const Type kKeySetType{
    .name = "java.util.HashMap$KeySet", .interfaces = kSet, .slots = &kSetViewSlots};
constinit const Type kEntrySetType{
    .name = "java.util.HashMap$EntrySet", .interfaces = kSet, .slots = &kSetViewSlots};
constinit const Type kValuesType{
    .name = "java.util.HashMap$Values", .interfaces = kCollection, .slots = &kValuesSlots};

Value ValueOr(Value self, Value key, Value fallback) {
  const TableEntry* entry = self.As<HashTable>()->Find(key);
  return entry == nullptr ? fallback : entry->value;
}

int64_t CountOf(Value self) { return self.As<HashTable>()->count(); }

constexpr Slots kMapSlots = LookupSlots<ValueOr>(
    {.to_string = JavaMapToString,
     .equals = MapEquals,
     .hash_code = MapHashCode,
     .count = CountOf,
     .seq = [](Value self) {
       return IteratorSeq(NewIterator(self.As<HashTable>(), TablePart::kEntries));
     }});

constexpr Slots kSetSlots = LookupSlots<ValueOr>(
    {.to_string = JavaCollectionToString,
     .equals = SetEquiv,
     .hash_code = SetHashCode,
     .count = CountOf,
     .iterator = [](Value self) { return NewIterator(self.As<HashTable>(), TablePart::kKeys); }});

constexpr Type TableType(const char* name, const Type& superclass, InterfaceSet kind) {
  return {.name = name,
          .superclass = &superclass,
          .interfaces = kind | kCloneable | kSerializable,
          .slots = kind == kMap ? &kMapSlots : &kSetSlots};
}

}  // namespace

constinit const Type kHashMapType = TableType("java.util.HashMap", kObjectType, kMap);
constinit const Type kLinkedHashMapType = TableType("java.util.LinkedHashMap", kHashMapType, kMap);
constinit const Type kHashSetType = TableType("java.util.HashSet", kObjectType, kSet);
constinit const Type kLinkedHashSetType = TableType("java.util.LinkedHashSet", kHashSetType, kSet);
constinit const Type kIdentityHashMapType =
    TableType("java.util.IdentityHashMap", kObjectType, kMap);
// It never lets go of a key, as on a JVM that has memory to spare.
constinit const Type kWeakHashMapType = TableType("java.util.WeakHashMap", kObjectType, kMap);
constinit const Type kConcurrentHashMapType =
    TableType("java.util.concurrent.ConcurrentHashMap", kObjectType, kMap);
constinit const Type kConcurrentKeySetType =
    TableType("java.util.concurrent.ConcurrentHashMap$KeySetView", kObjectType, kSet);
constinit const Type kTableEntryType{
    .name = "java.util.HashMap$Node", .interfaces = kMapEntry, .slots = &kEntrySlots};
constinit const Type kTableIteratorType{
    .name = "java.util.HashMap$HashIterator", .interfaces = kIterator, .slots = &kIteratorSlots};

Value JavaMapToString(Value self) {
  CheckStack();
  TextBuilder text;
  text.AppendAscii("{");
  const char* separator = "";
  for (Cursor cursor(self); cursor.Advance(); separator = ", ") {
    text.AppendAscii(separator);
    AppendEntry(text, Key(cursor.item()), Val(cursor.item()));
  }
  text.AppendAscii("}");
  return text.Finish();
}

TableEntry* NewTableEntry(Value key, Value value) {
  auto* entry = New<TableEntry>(kTableEntryType);
  entry->key = key;
  entry->value = value;
  return entry;
}

HashTable* HashTable::Create(const Type& type, int64_t capacity) {
  if (capacity < 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Illegal initial capacity: %ld", capacity);
  }
  auto* table = New<HashTable>(type);
  table->buckets_ = NewBuckets(capacity);
  if (&type == &kConcurrentHashMapType || &type == &kConcurrentKeySetType) {
    table->monitor_ = New<Object>(kObjectType);
    table->is_concurrent_ = true;
  }
  return table;
}

HashTable* HashTable::Of(Value value) {
  const Slots* slots = TypeOf(value)->slots;
  return slots == &kMapSlots || slots == &kSetSlots ? value.As<HashTable>() : nullptr;
}

uint32_t HashTable::Spread(Value key) const {
  const auto hash =
      static_cast<uint32_t>(type == &kIdentityHashMapType ? IdentityHash(key) : HashCode(key));
  return hash ^ hash >> 16;
}

Value& HashTable::BucketOf(uint32_t hash) const {
  Array* buckets = buckets_;
  return buckets->elements<Value>()[hash & (buckets->length - 1)];
}

// The link that holds the key's entry, or else the nil one that ends its bucket.
Value& HashTable::PlaceOf(Value key, uint32_t hash, int64_t* depth) const {
  if (IsConcurrent() && key.IsNil()) ThrowWrongType(key, kObjectType);
  const auto is_same = type == &kIdentityHashMapType ? Identical : Equals;
  Value* place = &BucketOf(hash);
  while (auto* entry = place->As<TableEntry>()) {
    if (entry->hash == hash && is_same(key, entry->key)) break;
    place = &entry->next_in_bucket;
    if (depth != nullptr) ++*depth;
  }
  return *place;
}

TableEntry* HashTable::Find(Value key) const {
  const Lock lock(this);
  return PlaceOf(key, Spread(key)).As<TableEntry>();
}

TableEntry* HashTable::Remove(Value key) {
  const Lock lock(this);
  Value& place = PlaceOf(key, Spread(key));
  auto* entry = place.As<TableEntry>();
  if (entry == nullptr) return nullptr;
  place = entry->next_in_bucket;
  TableEntry* older = entry->older;
  TableEntry* newer = entry->newer;
  (older == nullptr ? oldest_ : older->newer) = newer;
  (newer == nullptr ? newest_ : newer->older) = older;
  --count_;
  ++changes_;
  return entry;
}

TableEntry* HashTable::FirstFromBucket(int64_t index) const {
  for (Array* buckets = buckets_; index < buckets->length; ++index) {
    if (auto* entry = buckets->elements<Value>()[index].As<TableEntry>()) return entry;
  }
  return nullptr;
}

TableEntry* HashTable::FirstEntry() const { return IsLinked() ? oldest_ : FirstFromBucket(0); }

TableEntry* HashTable::EntryAfter(const TableEntry* entry) const {
  if (IsLinked()) return entry->newer;
  if (!entry->next_in_bucket.IsNil()) return entry->next_in_bucket.As<TableEntry>();
  return FirstFromBucket((entry->hash & (buckets_->length - 1)) + 1);
}

void HashTable::Link(Value& place, Value key, uint32_t hash, Value value) {
  TableEntry* entry = NewTableEntry(key, value);
  entry->hash = hash;
  entry->next_in_bucket = place;
  entry->older = newest_;
  (entry->older == nullptr ? oldest_ : entry->older->newer) = entry;
  newest_ = entry;
  place = entry;
  ++count_;
  ++changes_;
  is_unused_default_ = false;
}

Value HashTable::Put(Value key, Value value) {
  if (IsConcurrent() && value.IsNil()) ThrowWrongType(value, kObjectType);
  const Lock lock(this);
  const uint32_t hash = Spread(key);
  int64_t depth = 0;
  Value& place = PlaceOf(key, hash, &depth);
  if (auto* entry = place.As<TableEntry>()) return std::exchange(entry->value, value);
  Link(place, key, hash, value);
  if (depth >= kCrowdedBucket && buckets_->length < kLargeTable) Grow();
  GrowIfCrowded();
  return kAbsent;
}

void HashTable::PutFirst(Value key, Value value) {
  const uint32_t hash = Spread(key);
  Link(BucketOf(hash), key, hash, value);
}

void HashTable::GrowIfCrowded() {
  if (count_ + (IsConcurrent() ? 1 : 0) > buckets_->length * 3 / 4) Grow();
}

// Each bucket splits in two. Both halves keep their order, but a concurrent table reverses what
// comes before the last run of entries that stay together.
void HashTable::Grow() {
  Array* old_buckets = buckets_;
  const int64_t half = old_buckets->length;
  Array* buckets = NewArray(kObjectArrayType, 2 * half);
  for (int64_t i = 0; i < half; ++i) {
    Value* const heads[] = {&buckets->elements<Value>()[i], &buckets->elements<Value>()[half + i]};
    Value* ends[] = {heads[0], heads[1]};
    auto* entry = old_buckets->elements<Value>()[i].As<TableEntry>();
    const TableEntry* last_run = IsConcurrent() ? LastRunOf(entry, half) : entry;
    for (bool keeps_order = false; entry != nullptr;) {
      keeps_order = keeps_order || entry == last_run;
      const bool side = (entry->hash & half) != 0;
      Value* place = keeps_order ? ends[side] : heads[side];
      if (place == ends[side]) ends[side] = &entry->next_in_bucket;
      // Reading an end would close a cycle if a racing thread had just put this entry there.
      const Value follower = keeps_order ? kNil : *place;
      *place = entry;
      entry = std::exchange(entry->next_in_bucket, follower).As<TableEntry>();
    }
  }
  buckets_ = buckets;
}

void HashTable::Reserve(int64_t count) {
  if (count == 0) return;
  if (is_unused_default_) buckets_ = NewBuckets(CapacityFor(count));
  is_unused_default_ = false;
  while (buckets_->length < CapacityFor(count)) Grow();
}

void HashTable::Clear() {
  const Lock lock(this);
  buckets_ = NewBuckets(buckets_->length);
  oldest_ = newest_ = nullptr;
  count_ = 0;
  ++changes_;
}

Value HashTable::View(TablePart part) {
  static constexpr const Type* kTypes[] = {&kKeySetType, &kValuesType, &kEntrySetType};
  auto* view = New<TableView>(*kTypes[static_cast<int>(part)]);
  view->table = this;
  view->part = part;
  return view;
}

HashTable* HashTable::CreateDefault(const Type& type) {
  HashTable* table = Create(type, kDefaultCapacity);
  table->is_unused_default_ = true;
  return table;
}

void HashTable::PutAll(Value map) {
  const int64_t count = Count(CheckReceiver(map, kMapType));
  if (!IsConcurrent()) Reserve(count);
  VisitEntries(map, [this](Value key, Value value) {
    Put(key, value);
    return true;
  });
}

void RemoveThroughTableIterator(Value iterator) {
  auto* state = iterator.As<TableIterator>();
  const TableEntry* last = std::exchange(state->last, nullptr);
  if (last == nullptr) ThrowNew(kIllegalStateExceptionType, "There is no item to remove");
  state->CheckUnchanged();
  state->table->Remove(last->key);
  state->expected_changes = state->table->changes();
}

namespace {

Value MapCopying(const Type& type, Value map) {
  HashTable* table = HashTable::CreateDefault(type);
  table->PutAll(map);
  return table;
}

Value SetCopying(const Type& type, Value collection) {
  const int64_t count = CollectionSize(CheckReceiver(collection, kCollectionType));
  HashTable* table = HashTable::Create(type, std::max(CapacityFor(count), kDefaultCapacity));
  for (Cursor cursor(collection); cursor.Advance();) table->Put(cursor.item(), kTrue);
  return table;
}

}  // namespace

#define KILN_TABLE_CLASS(Name, Source, Copying)                                         \
  Value NewJava##Name() { return HashTable::CreateDefault(k##Name##Type); }             \
  Value NewJava##Name##OfCapacity(int64_t capacity) {                                   \
    return HashTable::Create(k##Name##Type, capacity);                                  \
  }                                                                                     \
  Value NewJava##Name##Copying(Value source) { return Copying(k##Name##Type, source); } \
  constexpr Member k##Name##Members[] = {                                               \
      KILN_MEMBER("new()", NewJava##Name),                                              \
      KILN_MEMBER("new(int)", NewJava##Name##OfCapacity),                               \
      KILN_MEMBER("new(" #Source ")", NewJava##Name##Copying),                          \
  };
KILN_TABLE_CLASS(HashMap, Map, MapCopying)
KILN_TABLE_CLASS(LinkedHashMap, Map, MapCopying)
KILN_TABLE_CLASS(HashSet, Collection, SetCopying)
KILN_TABLE_CLASS(LinkedHashSet, Collection, SetCopying)
KILN_TABLE_CLASS(IdentityHashMap, Map, MapCopying)
KILN_TABLE_CLASS(WeakHashMap, Map, MapCopying)
#undef KILN_TABLE_CLASS

// The table itself stands for the JVM's wrapper.
Value SynchronizedTable(Value collection) {
  if (HashTable* table = HashTable::Of(collection)) {
    table->Synchronize();
  } else if (!Implements(collection, Interface::kIPersistentCollection)) {
    ThrowNew(kUnsupportedOperationExceptionType, "Kiln can synchronize only hash maps and sets");
  }
  return collection;
}
constexpr Member kUtilityMembers[] = {
    KILN_MEMBER("static Map synchronizedMap(Map)", SynchronizedTable),
    KILN_MEMBER("static Set synchronizedSet(Set)", SynchronizedTable),
};

Value NewConcurrentMap() { return HashTable::CreateDefault(kConcurrentHashMapType); }
Value NewConcurrentSet() { return HashTable::CreateDefault(kConcurrentKeySetType); }
Value NewConcurrentMapOfCapacity(int64_t count) {
  return HashTable::Create(kConcurrentHashMapType, count < 0 ? count : 1 + count * 4 / 3);
}
Value NewConcurrentMapCopying(Value map) {
  const Value copy = NewConcurrentMapOfCapacity(Count(map));
  copy.As<HashTable>()->PutAll(map);
  return copy;
}
constexpr Member kConcurrentMapMembers[] = {
    KILN_MEMBER("new()", NewConcurrentMap),
    KILN_MEMBER("new(int)", NewConcurrentMapOfCapacity),
    KILN_MEMBER("new(Map)", NewConcurrentMapCopying),
    KILN_MEMBER("long mappingCount()", CollectionSize),
    KILN_MEMBER("static Set newKeySet()", NewConcurrentSet),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kConcurrentHashMapType, kConcurrentMapMembers),
    KILN_CLASS(kCollectionUtilitiesType, kUtilityMembers),
    KILN_CLASS(kIdentityHashMapType, kIdentityHashMapMembers),
    KILN_CLASS(kWeakHashMapType, kWeakHashMapMembers),
    KILN_CLASS(kHashMapType, kHashMapMembers),
    KILN_CLASS(kLinkedHashMapType, kLinkedHashMapMembers),
    KILN_CLASS(kHashSetType, kHashSetMembers),
    KILN_CLASS(kLinkedHashSetType, kLinkedHashSetMembers),
};
KILN_MODULE(JavaTables, kClasses);

}  // namespace kiln
