// Vectors. A small one is flat, and any other is a trie of 32-way nodes with a separate tail.
// Programs see one class for both.
#pragma once

#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/seq.h"

namespace kiln {

// kPersistentVectorType is the flat form. kPairEntryType, clojure.lang.MapEntry, is laid out as a
// flat vector of two.
extern const Type kTrieVectorType, kPairEntryType, kSubVectorType, kTransientVectorType;
extern const Type kAPersistentVectorType, kAMapEntryType, kVectorSeqType;

KILN_INLINE bool IsFlatVector(Value value) {
  return value.Is(kPersistentVectorType) || value.Is(kPairEntryType);
}
KILN_INLINE bool IsPair(Value value) {
  return IsFlatVector(value) && value.As<Vector>()->count == 2;
}
KILN_INLINE bool IsPlainVector(Value value) {
  return IsFlatVector(value) || value.Is(kTrieVectorType);
}

// The slots `equals`, `equiv` and `compare_to` of any built-in vector.
bool VectorEquals(Value self, Value other);
bool VectorEquiv(Value self, Value other);
int64_t CompareVectors(Value self, Value other);
// `=`, `hash` and `compare` where the vectors are flat.
bool FlatVectorsEquiv(Value a, Value b);
int64_t HashFlatVector(Value vector);
int64_t CompareFlatVectors(Value a, Value b);

struct VectorNode {
  // The transient that may change this node in place, if it is still in use.
  const void* owner;
  // In a leaf, how many slots some vector uses. `conj` takes the next one in place if no other
  // vector has, and so copies a tail only where versions branch. In any other node, how many slots
  // may hold a child: without an owner, it has no room for more.
  int64_t claimed;
  union {
    Value items[kChunkSize];
    VectorNode* children[kChunkSize];
  };
};

// The storage of a trie vector or a transient one. Changes copy each node that is not `owner`'s,
// and so every node when `owner` is null.
struct VectorTrie {
  static constexpr int kLevelBits = 5;

  VectorNode* root;  // null while all items are in the tail; a leaf when `shift` is 0
  VectorNode* tail;
  int64_t shift;

  static int64_t TailStart(int64_t count) { return count == 0 ? 0 : (count - 1) & -kChunkSize; }

  // `index` is in bounds.
  KILN_INLINE VectorNode* LeafOf(int64_t index, int64_t count) const {
    if ((index | (kChunkSize - 1)) >= count - 1) return tail;
    VectorNode* node = root;
    if (shift == 0) return node;
#pragma GCC unroll 1  // It seldom runs twice, and unrolled it starts with a division.
    for (int64_t level = shift; level > kLevelBits; level -= kLevelBits) {
      node = node->children[index >> level & (kChunkSize - 1)];
    }
    return node->children[index >> kLevelBits & (kChunkSize - 1)];
  }

  // `count` is the number of items before the change.
  KILN_INLINE void Append(int64_t count, Value item, const void* owner) {
    const int64_t slot = count & (kChunkSize - 1);
    if (KILN_UNLIKELY(slot == 0 || count == INT32_MAX || !ClaimTailSlot(slot, owner))) {
      RenewTail(count, owner);
    }
    StoreTracked(tail->items[slot], item);
  }
  void Replace(int64_t count, int64_t index, Value item, const void* owner);
  // The tail is shared, removed item and all: the next Append then finds its slot claimed.
  KILN_INLINE void RemoveLast(int64_t count, const void* owner) {
    if (KILN_UNLIKELY((count & (kChunkSize - 1)) == 1 && count > 1)) DropTail(count, owner);
  }

  KILN_INLINE bool ClaimTailSlot(int64_t slot, const void* owner) const {
    if (owner == nullptr) return CompareAndSwap(tail->claimed, slot, slot + 1);
    if (tail->owner != owner) return false;
    tail->claimed = slot + 1;
    return true;
  }
  // Makes a tail whose slot for item `count` is claimed.
  void RenewTail(int64_t count, const void* owner);
  // Makes the last leaf of the trie the tail.
  void DropTail(int64_t count, const void* owner);
};

struct TrieVector : Vector {
  Value meta;
  VectorTrie trie;
};

// A window on another vector, which is never itself a SubVector.
struct SubVector : Vector {
  Value meta;
  Value whole;
  int64_t start;
};

// The items of a plain vector from `index`, which is in bounds, to the end of their leaf.
KILN_INLINE Values VectorRun(Value vector, int64_t index) {
  const int64_t count = vector.As<Vector>()->count;
  if (vector.object->type != &kTrieVectorType) {
    return {vector.As<FlatVector>()->items() + index, static_cast<size_t>(count - index)};
  }
  const int64_t leaf_end = (index | (kChunkSize - 1)) + 1;
  return {vector.As<TrieVector>()->trie.LeafOf(index, count)->items + (index & (kChunkSize - 1)),
          static_cast<size_t>((leaf_end < count ? leaf_end : count) - index)};
}

// A trie of the items of a plain vector. It shares the nodes of one that has any.
VectorTrie TrieOfFlat(FlatVector* flat);
// The same with a tail of just its length, for a vector that may well never grow.
VectorTrie SnugTrieOfFlat(FlatVector* flat);
KILN_INLINE VectorTrie TrieOf(Value vector) {
  return vector.object->type == &kTrieVectorType ? vector.As<TrieVector>()->trie
                                                 : TrieOfFlat(vector.As<FlatVector>());
}
// The flat form where that will do.
KILN_INLINE Value VectorFromTrie(const VectorTrie& trie, int64_t count, Value meta) {
  if (count <= kChunkSize && meta.IsNil()) {
    return NewVector({count == 0 ? nullptr : trie.tail->items, static_cast<size_t>(count)});
  }
  auto* vector = NewTracked<TrieVector>(kTrieVectorType);
  vector->count = static_cast<int32_t>(count);
  vector->meta = meta;
  CopyWords(&trie.root, 2, &vector->trie.root);  // and the tail
  vector->trie.shift = trie.shift;
  return vector;
}
Value NewTransientVector(Value vector);

int64_t IndexOfOtherKey(Value key, bool must_be_integer);
// The index that a key stands for, or -1 if it is no integer. As on the JVM, it is cut to an int.
KILN_INLINE int64_t IndexOfKey(Value key, bool must_be_integer = false) {
  return KILN_LIKELY(key.IsFixnum()) ? static_cast<int32_t>(key.AsFixnum())
                                     : IndexOfOtherKey(key, must_be_integer);
}
KILN_INLINE int64_t ExpectIndexKey(Value key) { return IndexOfKey(key, /*must_be_integer=*/true); }

Value NewMapEntry(Value key, Value value);
Value NewSubVector(Value vector, int64_t start, int64_t end);
// `vec`.
Value ToVector(Value collection);

// The slots that any vector has by way of its `nth`, `nth_or` and `assoc_n`.
constexpr Slots IndexKeySlots(Slots slots) {
  slots.val_at = [](Value self, Value key) { return NthOr(self, IndexOfKey(key), kNil); };
  slots.val_at_or = [](Value self, Value key, Value fallback) {
    return NthOr(self, IndexOfKey(key), fallback);
  };
  slots.contains_key = [](Value self, Value key) { return InBounds(IndexOfKey(key), Count(self)); };
  slots.entry_at = [](Value self, Value key) {
    const Value item = NthOr(self, IndexOfKey(key), kAbsent);
    return item == kAbsent ? kNil : NewMapEntry(key, item);
  };
  slots.assoc = [](Value self, Value key, Value item) {
    return self.object->type->slots->assoc_n(self, ExpectIndexKey(key), item);
  };
  return slots;
}

inline Value CallVector(Value self, Value key) {
  const int64_t index = ExpectIndexKey(key);
  if (self.object->type == &kTrieVectorType && InBounds(index, self.As<Vector>()->count)) {
    return VectorRun(self, index)[0];
  }
  return Nth(self, index);
}

}  // namespace kiln
