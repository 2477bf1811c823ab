// What the hashed maps and sets of java.util share: their slots, views and entries, and the base of
// their iterators. Each kind of table supplies the Operations.
#pragma once

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/equality.h"
#include "runtime/core/text/string.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

enum class TablePart : uint8_t { kKeys, kValues, kEntries };

extern const Type kTableEntryType, kTableIteratorType;

// An entry whose `setValue` only stores the value.
struct TableEntry : Object {
  Value key;
  Value value;

  Value Part(TablePart part) {
    return part == TablePart::kEntries ? Value(this) : part == TablePart::kKeys ? key : value;
  }
};
TableEntry* NewTableEntry(Value key, Value value);
// An entry that refuses `setValue`.
Value NewFixedEntry(Value key, Value value);
// `setValue` of any built-in entry.
Value ExchangeEntryValue(Value entry, Value value);

// A borrowed function from the value of a key to its new value. Nil stands for none. For a table
// that can hold nil, a result of kAbsent leaves the key as it is.
class Remapping {
 public:
  template <typename Function>
  Remapping(const Function& function)
      : function_(&function), call_([](const void* erased, Value old) -> Value {
          return (*static_cast<const Function*>(erased))(old);
        }) {}

  Value operator()(Value old) const { return call_(function_, old); }

 private:
  const void* function_;
  Value (*call_)(const void*, Value);
};

// `compute` by way of the `get`, `put` and `remove` of any Map. Returns the new value.
Value RecomputeInSteps(Value map, Value key, Remapping remap);

struct JavaTable : Extensible {
  struct Operations {
    int64_t (*count)(Value self);
    // These two give the value that the key had, or kAbsent.
    Value (*put)(Value self, Value key, Value value);
    Value (*remove)(Value self, Value key);
    // As `put`, but a value other than nil stays. It may be null.
    Value (*put_if_absent)(Value self, Value key, Value value) = nullptr;
    // For iterators: it does not move the other entries.
    Value (*remove_in_order)(Value self, Value key) = remove;
    // Returns the new value.
    Value (*recompute)(Value self, Value key, Remapping remap);
    void (*clear)(Value self);
    // Prepares for a `putAll` of this many entries.
    void (*reserve)(Value self, int64_t count);
    Value (*iterator)(Value self, TablePart part);
    // It refuses nil, and `recompute` is atomic.
    bool is_concurrent = false;
  };

  // The `count` slot of every table, by which Of knows one.
  static int64_t CountOf(Value self);
  // Null if `value` is something else.
  static JavaTable* Of(Value value) {
    return BuiltInBase(TypeOf(value))->slots->count == CountOf ? value.As<JavaTable>() : nullptr;
  }
  // Null for an instance of a subclass too, so no method is overridden. `self` is an object.
  KILN_INLINE static JavaTable* Plain(Value self) {
    const Type* type = self.object->type;
    const bool is_plain = type->slots->count == CountOf && type->kind == TypeKind::kClass;
    return KILN_LIKELY(is_plain) ? self.As<JavaTable>() : nullptr;
  }

  // The table of a `keySet`, or null if `value` is something else.
  static JavaTable* BehindKeys(Value value);

  void PutAll(Value map);
  // A collection that reads and removes through to the table.
  Value View(TablePart part);
  // A part of an entry that the table does not keep as an object. `setValue` puts into the table.
  Value PartOfCopy(TablePart part, Value key, Value value);

  const Operations* operations;
  uint32_t changes;  // of the set of keys; an iterator fails if it sees one
};

// The type of one has kTableIteratorType for its superclass.
struct TableIterator : Object {
  template <typename Iterator>
  static Iterator* Create(const Type& type, Value table, TablePart part) {
    auto* iterator = New<Iterator>(type);
    iterator->table = table.As<JavaTable>();
    iterator->last_key = kAbsent;
    iterator->expected_changes = iterator->table->changes;
    iterator->part = part;
    return iterator;
  }

  void CheckUnchanged() const {
    if (table->changes != expected_changes) {
      ThrowNew(kConcurrentModificationExceptionType, "The table changed during the iteration");
    }
  }
  // Iterator.remove.
  void RemoveLast();

  JavaTable* table;
  Value last_key;  // kAbsent if there is nothing to remove
  uint32_t expected_changes;
  TablePart part;
};

constexpr Type TableIteratorType(const char* name, const Slots& slots) {
  return {
      .name = name, .superclass = &kTableIteratorType, .interfaces = kIterator, .slots = &slots};
}

[[noreturn, gnu::cold]] inline void ThrowIteratorAtEnd() {
  ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
}

[[noreturn, gnu::cold]] inline void ThrowChangedByFunction() {
  ThrowNew(kConcurrentModificationExceptionType, "The function changed the map");
}

// What the java.util maps print: `{a=1, b=2}`.
Value JavaMapToString(Value self);

inline Value IteratorOfTable(Value self, TablePart part) {
  return self.As<JavaTable>()->operations->iterator(self, part);
}

template <Lookup Find>
inline constexpr Slots kTableMapSlots = LookupSlots<Find>(
    {.to_string = JavaMapToString,
     .equals = MapEquals,
     .hash_code = MapHashCode,
     .count = JavaTable::CountOf,
     .seq = [](Value self) { return IteratorSeq(IteratorOfTable(self, TablePart::kEntries)); }});

template <Lookup Find>
inline constexpr Slots kTableSetSlots = LookupSlots<Find>(
    {.to_string = JavaCollectionToString,
     .equals = SetEquiv,
     .hash_code = SetHashCode,
     .count = JavaTable::CountOf,
     .iterator = [](Value self) { return IteratorOfTable(self, TablePart::kKeys); }});

// The `hashCode` of a key, with its high bits folded into those that choose a bucket.
KILN_INLINE uint32_t Spread(int64_t hash_code) {
  const auto hash = static_cast<uint32_t>(hash_code);
  return hash ^ hash >> 16;
}

int64_t HashCodeOfOtherKey(Value key);
bool OtherKeysEqual(Value key, Value other);

KILN_INLINE int64_t HashCodeOfFixnum(Value key) { return key.AsFixnum() ^ key.AsFixnum() >> 32; }
// 0 unless the key is a string that has been hashed before.
KILN_INLINE int32_t CachedHashCode(Value key) {
  return IsString(key) ? __atomic_load_n(&key.As<String>()->cached_hash_code, __ATOMIC_RELAXED) : 0;
}

// The low 32 bits of HashCode, and Equals, by short ways for the commonest keys.
KILN_INLINE int64_t HashCodeOfKey(Value key) {
  if (key.IsFixnum()) return HashCodeOfFixnum(key);
  const int32_t known = CachedHashCode(key);
  return KILN_LIKELY(known != 0) ? known : HashCodeOfOtherKey(key);
}
KILN_INLINE bool KeysEqual(Value key, Value other) {
  return key == other || OtherKeysEqual(key, other);
}

// The buckets that hold `count` entries within the load factor of three quarters.
inline int64_t CapacityFor(int64_t count) { return (4 * count + 2) / 3; }
inline constexpr int64_t kDefaultCapacity = 16;
inline constexpr int64_t kMaxCapacity = 1 << 30;
// A bucket this long makes a table of fewer buckets than kLargeTable grow.
inline constexpr int64_t kCrowdedBucket = 8;
inline constexpr int64_t kLargeTable = 64;

// A power of two of empty buckets, at least `capacity`. Throws IllegalArgumentException.
Array* NewBuckets(int64_t capacity);
inline Value& BucketIn(Array* buckets, uint32_t hash) {
  return buckets->elements<Value>()[hash & (buckets->length - 1)];
}

}  // namespace kiln
