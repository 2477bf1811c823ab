// A cache from one word, such as a type's address or a keyword, to the function that it selects.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

// Readers take no lock. A cache must be constructed, and live in a scanned cell.
class DispatchCache {
 public:
  struct Entry {
    uint64_t key;
    Value function;  // nil in a free entry; written after the key
  };
  // Open addressing. At most half of the entries, which follow the header, are in use.
  struct Table {
    size_t mask;
    size_t used;

    Entry* entries() { return reinterpret_cast<Entry*>(this + 1); }
    KILN_INLINE size_t HomeOf(uint64_t key) const { return key * 0x9E3779B97F4A7C15 >> 40 & mask; }
  };

  DispatchCache() { Clear(); }

  // Nil if the key is unknown.
  KILN_INLINE Value Find(uint64_t key) const {
    Table* table = snapshot();
    for (size_t index = table->HomeOf(key);; index = (index + 1) & table->mask) {
      const Entry& entry = table->entries()[index];
      const Value function =
          Value::FromBits(__atomic_load_n(&entry.function.bits, __ATOMIC_ACQUIRE));
      if (function.IsNil() || KILN_LIKELY(entry.key == key)) return function;
    }
  }

  // Take a snapshot before working out an entry. Add ignores the entry if the cache has been
  // cleared since, for then it may be out of date.
  KILN_INLINE Table* snapshot() const { return __atomic_load_n(&table_, __ATOMIC_ACQUIRE); }
  void Add(Table* snapshot, uint64_t key, Value function);
  void Clear();

 private:
  Table* table_;
};

}  // namespace kiln
