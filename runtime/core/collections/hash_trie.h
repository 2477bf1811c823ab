// The hash trie behind hash maps and hash sets.
//
// Each level takes five bits of a key's hash, lowest first. A node stores its children and its
// entries apart, for compactness, but is walked in the order of the five bits, which is the JVM's.
// Keys with the same hash share a bucket below the last level, in the order of insertion.
#pragma once

#include "runtime/core/collections/map_support.h"

namespace kiln {

struct HashNode {
  const void* owner;  // the transient that may change this node in place, if it is still in use
  uint32_t entry_bits;
  uint32_t child_bits;  // a bucket has neither kind of bit
  uint32_t used;        // words after the header: first the children, then the entries
  uint32_t capacity;

  Value* words() { return reinterpret_cast<Value*>(this + 1); }
  HashNode** children() { return reinterpret_cast<HashNode**>(this + 1); }
};

// An entry is a key and then a value, or in a set only a key, which is also its value.
struct HashTrie {
  HashNode* root;   // null if there is no key but nil
  Value nil_value;  // kAbsent without a nil key. That key comes first in order.
  int32_t count;
  uint32_t width;  // the words in an entry

  static constexpr HashTrie Empty(uint32_t entry_width) {
    return {nullptr, kAbsent, 0, entry_width};
  }

  // The entry of a key other than nil, or null.
  const Value* Find(Value key) const;
  Value ValueOr(Value key, Value fallback) const;
  // These copy each node on the way that is not `owner`'s, and so all of them if `owner` is null.
  void Put(Value key, Value value, const void* owner);
  void Remove(Value key, const void* owner);
  bool Visit(EntryVisitor visit) const;
};

// A place in the walk of a trie. It is a value: moving on shares and never changes its parents.
struct HashPosition {
  HashNode* node;
  // The bits still to visit, the current one lowest; in a bucket, the words still to visit.
  uint32_t pending;
  uint32_t width;
  const HashPosition* parent;  // where to go on after this node

  // `root` is not null.
  static HashPosition FirstIn(HashNode* root, uint32_t width);
  const Value* entry() const;
  // False at the end.
  bool Advance();
};

}  // namespace kiln
