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

// Empty ones, as `new` makes them.
Value NewJavaHashMap();
Value NewJavaHashSet();

}  // namespace kiln
