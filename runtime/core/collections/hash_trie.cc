// Finding and changing the entries of a hash trie.
#include "runtime/core/collections/hash_trie.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/collections/hash_node.h"
#include "runtime/core/collections/hashing.h"

namespace kiln {
namespace {

constexpr uint32_t kMaxSpareWords = 8;
// A smaller trie is likely to be in the cache.
constexpr int64_t kLeastCountToPrefetch = 4096;

// Which word of a node is wanted depends on its header. Guessing lets the two cache misses overlap:
// near the top of a trie of `count` entries a node is full of children, and below that it is short.
KILN_INLINE void Prefetch(TrieNode* node, uint32_t hash, int shift, int64_t count) {
  if (KILN_LIKELY(count < kLeastCountToPrefetch)) return;
  const char* start = reinterpret_cast<const char*>(node);
  const int64_t entries_below = count >> shift;
  if (entries_below >= 32) {
    __builtin_prefetch(start + sizeof(TrieNode) + (hash >> shift & 31) * sizeof(Value));
    return;
  }
  __builtin_prefetch(start + kCacheLineBytes);
  if (entries_below < 8) return;
  for (size_t line = 2; line <= 4; ++line) __builtin_prefetch(start + line * kCacheLineBytes);
}

// `used` if the key is absent.
uint32_t FindInBucket(TrieNode* bucket, Value key, uint32_t width) {
  uint32_t index = 0;
  while (index < bucket->used && !Equiv(key, bucket->words()[index])) index += width;
  return index;
}

// Goes down to the only entry, or else the bucket, that may have a key with this hash.
KILN_INLINE auto Search(const HashTrie& trie, uint32_t hash, auto at_entry, auto at_bucket,
                        auto absent) {
  TrieNode* node = trie.root;
#pragma GCC unroll 1
  for (int shift = 0; shift < kHashBits; shift += kHashLevelBits) {
    Prefetch(node, hash, shift, trie.count);
    const uint32_t bit = BitOf(hash, shift);
    if (node->entry_bits & bit) return at_entry(node->words() + EntryIndex(node, bit, trie.width));
    if (!(node->child_bits & bit)) return absent;
    node = node->children()[ChildIndex(node, bit)];
  }
  return at_bucket(node);
}

KILN_INLINE const Value* FindEntryIn(const HashTrie& trie, Value key) {
  const Value* const absent = nullptr;
  if (trie.root == nullptr) return absent;
  return Search(
      trie, HashInLine(key),
      [=](const Value* entry) { return Equiv(key, entry[0]) ? entry : absent; },
      [&](TrieNode* bucket) {
        const uint32_t index = FindInBucket(bucket, key, trie.width);
        return index < bucket->used ? bucket->words() + index : absent;
      },
      absent);
}

[[gnu::noinline]] Value ValueOfAnyKey(const HashTrie& trie, Value key, Value fallback) {
  if (key.IsNil()) return trie.nil_value == kAbsent ? fallback : trie.nil_value;
  const Value* entry = FindEntryIn(trie, key);
  return entry == nullptr ? fallback : entry[trie.width - 1];
}

[[gnu::noinline]] Value ValueIfEquiv(Value key, Value resident, Value value, Value fallback) {
  return EquivSlowly(key, resident) ? value : fallback;
}

// One change to a trie. Each step returns the node that replaces the one it was given.
template <uint32_t kWidth>
class Edit {
 public:
  KILN_INLINE Edit(HashTrie& trie, Value key, Value value, const void* owner)
      : trie_(trie), owner_(owner), hash_(HashInLine(key)), entry_{key, value} {}

  // Goes down to the node that has no child for the key, lets `change` replace it, and then
  // replaces the nodes above it.
  KILN_INLINE void Apply(auto change) {
    struct Step {
      TrieNode* node;
      uint32_t index;
    } path[kHashBits / kHashLevelBits + 1];
    TrieNode* node = trie_.root != nullptr ? trie_.root : NewNode(kWidth);
    int depth = 0;
    for (; depth * kHashLevelBits < kHashBits; ++depth) {
      Prefetch(node, hash_, depth * kHashLevelBits, trie_.count);
      const uint32_t bit = BitOf(hash_, depth * kHashLevelBits);
      if (!(node->child_bits & bit)) break;
      path[depth] = {node, ChildIndex(node, bit)};
      node = node->children()[path[depth].index];
    }
    TrieNode* changed = change(*this, node, depth * kHashLevelBits);
    while (depth-- > 0) {
      if (changed == node) return;
      node = path[depth].node;
      changed = changed == nullptr
                    ? DropChild(node, path[depth].index, BitOf(hash_, depth * kHashLevelBits))
                    : SetChild(node, path[depth].index, changed);
    }
    trie_.root = changed;
  }

  KILN_INLINE TrieNode* Put(TrieNode* node, int shift) {
    if (shift >= kHashBits) {
      const uint32_t index = FindInBucket(node, entry_[0], kWidth);
      return index < node->used ? SetValue(node, index) : AddEntry(node, index, 0);
    }
    const uint32_t bit = BitOf(hash_, shift);
    const uint32_t index = EntryIndex(node, bit, kWidth);
    if (!(node->entry_bits & bit)) return AddEntry(node, index, bit);
    const Value* resident = node->words() + index;
    if (Equiv(entry_[0], resident[0])) return SetValue(node, index);

    TrieNode* child = Split(resident, HashInLine(resident[0]), shift + kHashLevelBits);
    ++trie_.count;
    node = EntryToChild(node, index, ChildIndex(node, bit), child);
    node->entry_bits ^= bit;
    node->child_bits ^= bit;
    return node;
  }

  // Null for a node that is left empty.
  KILN_INLINE TrieNode* Remove(TrieNode* node, int shift, bool is_transient) {
    if (shift >= kHashBits) return RemoveFromBucket(node, is_transient);
    const uint32_t bit = BitOf(hash_, shift);
    if (!(node->entry_bits & bit)) return node;
    const uint32_t index = EntryIndex(node, bit, kWidth);
    return Equiv(entry_[0], node->words()[index]) ? DropEntry(node, index, bit) : node;
  }

 private:
  // A transient leaves room in a node that is growing.
  KILN_INLINE uint32_t CapacityFor(uint32_t words, bool is_growing) const {
    return (words + (owner_ != nullptr && is_growing ? std::min(words / 2, kMaxSpareWords) : 0)) |
           1;
  }

  KILN_INLINE TrieNode* NewNode(uint32_t words) const {
    TrieNode* node = NewUnownedNode(CapacityFor(words, /*is_growing=*/true));
    node->owner = owner_;
    return node;
  }

  bool Owns(const TrieNode* node) const { return owner_ != nullptr && node->owner == owner_; }

  // A node to change, in which `added` words at `index` take the place of `removed` ones.
  KILN_INLINE TrieNode* Resize(TrieNode* node, uint32_t index, uint32_t removed,
                               uint32_t added) const {
    const uint32_t old_used = node->used;
    const uint32_t used = old_used - removed + added;
    TrieNode* result = node;
    if (!Owns(node) || used > node->capacity) {
      const uint32_t capacity = CapacityFor(used, used > old_used);
      result =
          static_cast<TrieNode*>(capacity == (used | 1) ? AllocateUncleared(NodeBytes(capacity))
                                                        : AllocateTracked(NodeBytes(capacity)));
      // What follows the change is copied with the granule before it, which is then overwritten.
      const size_t rest = (old_used - index - removed) * sizeof(Value) + kGranuleBytes;
      CopyIntoCell(reinterpret_cast<char*>(node) + NodeBytes(old_used) - rest, rest,
                   reinterpret_cast<char*>(result) + NodeBytes(used) - rest);
      CopyIntoCell(node, NodeBytes(index), result);
      result->owner = owner_;
      result->capacity = capacity;
    } else {
      result = node = ForWriting(node);
      std::memmove(node->words() + index + added, node->words() + index + removed,
                   (old_used - index - removed) * sizeof(Value));
      if (used < old_used) std::fill(node->words() + used, node->words() + old_used, kNil);
    }
    result->used = used;
    return result;
  }

  KILN_INLINE TrieNode* Editable(TrieNode* node) const {
    return Owns(node) ? ForWriting(node) : CopyOfNode(node, owner_);
  }

  // The entry's words go, and one for the child comes before the other entries.
  KILN_INLINE TrieNode* EntryToChild(TrieNode* node, uint32_t index, uint32_t child_index,
                                     TrieNode* child) const {
    node = kWidth == 1 ? Editable(node) : Resize(node, index + 1, kWidth - 1, 0);
    TrieNode** children = node->children();
    std::copy_backward(children + child_index, children + index, children + index + 1);
    children[child_index] = child;
    return node;
  }

  TrieNode* DropChild(TrieNode* node, uint32_t index, uint32_t bit) const {
    if (node->used == 1) return nullptr;
    node = Resize(node, index, 1, 0);
    node->child_bits ^= bit;
    return node;
  }

  KILN_INLINE TrieNode* SetChild(TrieNode* node, uint32_t index, TrieNode* child) const {
    node = Editable(node);
    node->children()[index] = child;
    return node;
  }

  KILN_INLINE TrieNode* SetValue(TrieNode* node, uint32_t index) const {
    if (kWidth == 1 || node->words()[index + 1] == entry_[1]) return node;
    if (Owns(node)) {
      StoreTracked(node->words()[index + 1], entry_[1]);
      return node;
    }
    node = CopyOfNode(node, owner_);
    node->words()[index + 1] = entry_[1];
    return node;
  }

  void Store(TrieNode* node, uint32_t index, const Value* entry) const {
    node->words()[index] = entry[0];
    node->words()[index + kWidth - 1] = entry[kWidth - 1];
  }

  TrieNode* AddEntry(TrieNode* node, uint32_t index, uint32_t bit) {
    node = Resize(node, index, 0, kWidth);
    Store(node, index, entry_);
    node->entry_bits |= bit;
    ++trie_.count;
    return node;
  }

  TrieNode* DropEntry(TrieNode* node, uint32_t index, uint32_t bit) {
    --trie_.count;
    if (node->used == kWidth) return nullptr;
    node = Resize(node, index, kWidth, 0);
    node->entry_bits ^= bit;
    return node;
  }

  TrieNode* RemoveFromBucket(TrieNode* bucket, bool is_transient) {
    const uint32_t index = FindInBucket(bucket, entry_[0], kWidth);
    if (index == bucket->used) return bucket;
    if (!is_transient) return DropEntry(bucket, index, 0);
    const uint32_t last = bucket->used - kWidth;
    bucket = Editable(bucket);
    Store(bucket, index, bucket->words() + last);
    return DropEntry(bucket, last, 0);
  }

  // A subtree of the resident entry and the new one.
  TrieNode* Split(const Value* resident, uint32_t resident_hash, int shift) const {
    const uint32_t resident_bit = shift < kHashBits ? BitOf(resident_hash, shift) : 0;
    const uint32_t bit = shift < kHashBits ? BitOf(hash_, shift) : 0;
    if (bit == resident_bit && bit != 0) {
      TrieNode* node = NewNode(1);
      node->child_bits = bit;
      node->used = 1;
      node->children()[0] = Split(resident, resident_hash, shift + kHashLevelBits);
      return node;
    }
    TrieNode* node = NewNode(2 * kWidth);
    node->entry_bits = bit | resident_bit;
    node->used = 2 * kWidth;
    Store(node, bit < resident_bit ? kWidth : 0, resident);
    Store(node, bit < resident_bit ? 0 : kWidth, entry_);
    return node;
  }

  HashTrie& trie_;
  const void* owner_;
  uint32_t hash_;
  Value entry_[2];
};

template <uint32_t kWidth>
[[gnu::noinline]] void PutKey(HashTrie& trie, Value key, Value value, const void* owner) {
  Edit<kWidth>(trie, key, value, owner).Apply([](Edit<kWidth>& edit, TrieNode* node, int shift) {
    return edit.Put(node, shift);
  });
}

template <uint32_t kWidth>
[[gnu::noinline]] void RemoveKey(HashTrie& trie, Value key, const void* owner, bool is_transient) {
  Edit<kWidth>(trie, key, kNil, owner).Apply([=](Edit<kWidth>& edit, TrieNode* node, int shift) {
    return edit.Remove(node, shift, is_transient);
  });
}

}  // namespace

const Value* HashTrie::Find(Value key) const { return FindEntryIn(*this, key); }

// For the commonest keys it calls nothing until its last step, and so needs no frame.
Value HashTrie::ValueOr(Value key, Value fallback) const {
  uint32_t hash = 0;
  if (root == nullptr || !HasHashAtHand(key, hash)) return ValueOfAnyKey(*this, key, fallback);
  return Search(
      *this, hash,
      [&](const Value* entry) {
        if (entry[0] == key) return entry[width - 1];
        if (entry[0].IsFixnum() && key.IsFixnum()) return fallback;
        return ValueIfEquiv(key, entry[0], entry[width - 1], fallback);
      },
      [&](TrieNode* /*bucket*/) { return ValueOfAnyKey(*this, key, fallback); }, fallback);
}

void HashTrie::Put(Value key, Value value, const void* owner) {
  if (key.IsNil()) {
    if (nil_value == kAbsent) ++count;
    nil_value = value;
  } else {
    (width == 1 ? PutKey<1> : PutKey<2>)(*this, key, value, owner);
  }
}

void HashTrie::Remove(Value key, const void* owner, bool is_transient) {
  if (key.IsNil()) {
    if (nil_value != kAbsent) --count;
    nil_value = kAbsent;
  } else if (root != nullptr) {
    (width == 1 ? RemoveKey<1> : RemoveKey<2>)(*this, key, owner, is_transient);
  }
}

}  // namespace kiln
