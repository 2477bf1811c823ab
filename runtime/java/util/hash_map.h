// The chained hash table of java.util, which HashMap and HashSet share.
#pragma once

#include "runtime/java/util/java_table.h"

namespace kiln {

extern const Type kLinkedHashSetType;

inline constexpr double kDefaultLoadFactor = 0.75;

// `capacity` is the least number of buckets.
JavaTable* NewHashTable(const Type& type, int64_t capacity,
                        double load_factor = kDefaultLoadFactor);
JavaTable* NewDefaultHashTable(const Type& type);
Value HashTableValueOr(Value self, Value key, Value fallback);
// The same, but in a table that is in access order it makes the entry the newest.
Value AccessedValueOr(Value self, Value key, Value fallback);
// For a new table of a linked type.
void OrderByAccess(JavaTable* table);
Value CloneHashTable(Value self);
// These two are for a linked table. The first gives nil if it is empty.
Value NewestEntry(Value self);
void MoveToEnd(Value self, Value key, bool is_front);

// Empty ones, as `new` makes them.
Value NewJavaHashMap();
Value NewJavaHashSet();

// The members of Map.
Value JavaMapPut(Value self, Value key, Value value);
Value JavaMapRemove(Value self, Value key);

}  // namespace kiln
