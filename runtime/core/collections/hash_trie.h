// The hash trie behind hash maps and hash sets.
//
// Each level takes five bits of a key's hash, lowest first. A node stores its children and its
// entries apart, for compactness, but is walked in the order of the five bits, which is the JVM's.
// Keys with the same hash share a bucket below the last level, in the order of insertion.
#pragma once

#include "runtime/core/collections/entry_row.h"

namespace kiln {

inline constexpr int kHashLevelBits = 5;

// Whether a walk meets a key with the first hash before one with the second, which differs.
inline bool PrecedesInTrie(uint32_t hash, uint32_t other) {
  const int shift = __builtin_ctz(hash ^ other) / kHashLevelBits * kHashLevelBits;
  return (hash >> shift & 31) < (other >> shift & 31);
}

struct TrieNode;

// An entry is a key and then a value, or in a set only a key, which is also its value.
struct HashTrie {
  TrieNode* root;   // null if there is no key but nil
  Value nil_value;  // kAbsent without a nil key. That key comes first in order.
  int32_t count;
  uint32_t width;  // the words in an entry

  static constexpr HashTrie Empty(uint32_t entry_width) {
    return {nullptr, kAbsent, 0, entry_width};
  }
  // A map's trie of keywords that are in its order, and whose hashes differ. There is at least one.
  static HashTrie OfArrangedKeywords(const EntryRow& row);

  // The entry of a key other than nil, or null.
  const Value* Find(Value key) const;
  Value ValueOr(Value key, Value fallback) const;
  // These copy each node on the way that is not `owner`'s, and so all of them if `owner` is null.
  void Put(Value key, Value value, const void* owner);
  // As on the JVM, a transient moves the last key of a bucket into the gap.
  void Remove(Value key, const void* owner, bool is_transient);
  // Removes the keys for which `keeps` is false. It is asked in their order.
  void Filter(EntryVisitor keeps);
  // Replaces each value of a map with what `function` makes of it, in their order.
  void UpdateValues(Value function);
  bool Visit(EntryVisitor visit) const;
  void CopyKeys(Value* out) const;
  // `reduce` over the keys, and `reduce-kv`.
  Value ReduceKeys(Value function, Value initial) const;
  Value ReduceEntries(Value function, Value initial) const;
};

// A hash set, or a hash map that has no shape.
struct Hashed : Obj {
  HashTrie trie;
  int32_t hash;
};

inline const HashTrie& PersistentTrie(Value self) { return self.As<Hashed>()->trie; }

// A place in the walk of a trie. It is a value: moving on shares and never changes its parents.
struct HashPosition {
  TrieNode* node;
  // The bits still to visit, the current one lowest; in a bucket, the words still to visit.
  uint32_t pending;
  uint32_t width;
  const HashPosition* parent;  // where to go on after this node

  // `root` is not null.
  static HashPosition FirstIn(TrieNode* root, uint32_t width);
  const Value* entry() const;
  // False at the end.
  bool Advance();
};

}  // namespace kiln
