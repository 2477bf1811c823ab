// The nodes of a hash trie.
#pragma once

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/hash_trie.h"

namespace kiln {

inline constexpr int kHashBits = 32;

struct TrieNode {
  const void* owner;  // the transient that may change this node in place, if it is still in use
  uint32_t entry_bits;
  uint32_t child_bits;  // a bucket has neither kind of bit
  uint32_t used;        // words after the header: first the children, then the entries
  uint32_t capacity;

  Value* words() { return reinterpret_cast<Value*>(this + 1); }
  TrieNode** children() { return reinterpret_cast<TrieNode**>(this + 1); }
};

KILN_INLINE uint32_t BitOf(uint32_t hash, int shift) { return 1U << (hash >> shift & 31); }
KILN_INLINE uint32_t LowestBit(uint32_t bits) { return bits & -bits; }
KILN_INLINE bool IsBucket(const TrieNode* node) {
  return (node->entry_bits | node->child_bits) == 0;
}

// Where in a node's words the child or the entry of `bit` is, or would be.
KILN_INLINE uint32_t ChildIndex(const TrieNode* node, uint32_t bit) {
  return __builtin_popcount(node->child_bits & (bit - 1));
}
KILN_INLINE uint32_t EntryIndex(const TrieNode* node, uint32_t bit, uint32_t width) {
  return node->used - width * __builtin_popcount(node->entry_bits & ~(bit - 1));
}

constexpr size_t NodeBytes(uint32_t words) { return sizeof(TrieNode) + words * sizeof(Value); }

// It has room for at least `words`, of which none is in use.
KILN_INLINE TrieNode* NewUnownedNode(uint32_t words) {
  const uint32_t capacity = words | 1;
  auto* node = static_cast<TrieNode*>(AllocateTracked(NodeBytes(capacity)));
  node->capacity = capacity;
  return node;
}

KILN_INLINE TrieNode* CopyOfNode(const TrieNode* node, const void* owner = nullptr) {
  const uint32_t capacity = node->used | 1;
  TrieNode* copy = CopyOfCell(node, NodeBytes(capacity));
  copy->owner = owner;
  copy->capacity = capacity;
  return copy;
}

}  // namespace kiln
