// Entries that lie in a row, and the maps that are made of them.
#pragma once

#include "runtime/core/collections/map_support.h"

namespace kiln {

// A view of keys and values, which are apart or in turn.
struct EntryRow {
  const Value* keys;
  const Value* values;
  size_t stride;
  size_t count;

  static EntryRow OfPairs(const Value* items, size_t count) { return {items, items + 1, 2, count}; }
  // Each item is its own value.
  static EntryRow OfItems(Values items) { return {items.data, items.data, 1, items.size}; }
  static EntryRow OfFields(Value instance) {
    const Values names = static_cast<const Layout*>(instance.object->type)->field_names;
    return {names.data, instance.As<Instance>()->fields(), 1, names.size};
  }

  Value key(size_t index) const { return keys[index * stride]; }
  Value value(size_t index) const { return values[index * stride]; }

  // For a key that equals only itself. `count` if it is absent.
  KILN_INLINE size_t FindWord(Value wanted) const {
    size_t index = 0;
    while (index < count && key(index) != wanted) ++index;
    return index;
  }

  // Writes keys and values in turn, leaving out one entry if `skipped` is its index.
  KILN_INLINE Value* CopyTo(Value* out, size_t skipped = SIZE_MAX) const {
    const EntryRow row = *this;  // which the stores cannot change, so it stays in registers
#pragma GCC unroll 1
    for (size_t i = 0; i < row.count; ++i) {
      if (i == skipped) continue;
      *out++ = row.key(i);
      *out++ = row.value(i);
    }
    return out;
  }
};

// These give a shaped map where they can. An array map's keys must be distinct.
Value ArrayMapOfRow(const EntryRow& row, Value meta);
Value HashMapOfRow(const EntryRow& row, Value meta, bool refuse_duplicates = false);

// `assoc` of a key that `row` lacks, to an array map or to a hash map with these entries.
Value ArrayMapWithNewKey(const EntryRow& row, Value meta, Value key, Value value);
Value HashMapWithNewKey(const EntryRow& row, bool is_in_trie_order, Value meta, Value key,
                        Value value);

// The keys are distinct.
Value NewTransientArrayMap(const EntryRow& row);
Value NewTransientHashMap(const EntryRow& row);

// The seq of an array map or a shaped map, from `index` on.
Value EntriesFrom(Value map, int64_t index);
// The class of a hash map's seq.
extern const Type kHashMapSeqType;

}  // namespace kiln
