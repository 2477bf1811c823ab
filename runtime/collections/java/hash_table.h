// The chained hash table behind java.util's HashMap, HashSet and their linked, identity, weak and
// concurrent forms.
// It grows and iterates as the JVM's does, up to the point where that turns a crowded bucket into a
// tree.
#pragma once

#include "runtime/collections/array.h"
#include "runtime/threads/monitor.h"

namespace kiln {

extern const Type kHashMapType, kLinkedHashMapType, kHashSetType, kLinkedHashSetType;
extern const Type kTableEntryType, kTableIteratorType;

enum class TablePart : uint8_t { kKeys, kValues, kEntries };

struct TableEntry : Object {
  Value key;
  Value value;
  Value next_in_bucket;
  TableEntry* older;
  TableEntry* newer;
  uint32_t hash;

  Value Part(TablePart part) {
    return part == TablePart::kEntries ? Value(this) : part == TablePart::kKeys ? key : value;
  }
};
TableEntry* NewTableEntry(Value key, Value value);

class HashTable : public Object {
 public:
  // Holds the lock of a concurrent or synchronized table. For any other, or for null, it does
  // nothing.
  class Lock {
   public:
    explicit Lock(const HashTable* table) : monitor_(table != nullptr ? table->monitor_ : kNil) {
      if (!monitor_.IsNil()) MonitorEnter(monitor_);
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
      if (!monitor_.IsNil()) MonitorExit(monitor_);
    }

   private:
    Value monitor_;
  };

  // `capacity` is the least number of buckets.
  static HashTable* Create(const Type& type, int64_t capacity);
  static HashTable* CreateDefault(const Type& type);
  // Null if `value` is something else.
  static HashTable* Of(Value value);

  bool IsConcurrent() const { return is_concurrent_; }
  // From now on each call holds the table's own monitor.
  void Synchronize() {
    if (!is_concurrent_) monitor_ = this;
  }
  int64_t count() const { return count_; }
  uint32_t changes() const { return changes_; }

  // These give null where there is no entry.
  TableEntry* Find(Value key) const;
  TableEntry* Remove(Value key);
  TableEntry* FirstEntry() const;
  TableEntry* EntryAfter(const TableEntry* entry) const;

  // The value that the key had, or kAbsent.
  Value Put(Value key, Value value);
  // Adds a new key as `merge` and `computeIfAbsent` do: first in its bucket, and growing only
  // later.
  void PutFirst(Value key, Value value);
  void GrowIfCrowded();
  void PutAll(Value map);
  void Clear();

  // A collection that reads and removes through to the table.
  Value View(TablePart part);

 private:
  uint32_t Spread(Value key) const;
  Value& BucketOf(uint32_t hash) const;
  Value& PlaceOf(Value key, uint32_t hash, int64_t* depth = nullptr) const;
  TableEntry* FirstFromBucket(int64_t index) const;
  void Link(Value& place, Value key, uint32_t hash, Value value);
  bool IsLinked() const { return type == &kLinkedHashMapType || type == &kLinkedHashSetType; }
  void Grow();
  void Reserve(int64_t count);

  Value monitor_;
  Array* buckets_;  // a power of two of them
  TableEntry* oldest_;
  TableEntry* newest_;
  int64_t count_;
  uint32_t changes_;
  bool is_concurrent_;
  bool is_unused_default_;  // so PutAll may still choose a smaller size
};

// What the java.util maps print: `{a=1, b=2}`.
Value JavaMapToString(Value self);

// Iterator.remove, for an iterator of kTableIteratorType.
void RemoveThroughTableIterator(Value iterator);

}  // namespace kiln
