// Finding and changing the entries of a hash trie.
#include "runtime/core/collections/hash_trie.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/collections/hash_node.h"
#include "runtime/core/collections/hashing.h"

namespace kiln {
namespace {

constexpr uint32_t kMaxSpareWords = 8;

// Which word of a node is wanted depends on its header. Guessing lets the two cache misses overlap:
// near the top of a trie of `count` entries a node is full of children, and below that it is short.
KILN_INLINE void Prefetch(TrieNode* node, uint32_t hash, int shift, int64_t count) {
  const size_t offset = count >> (shift + kHashLevelBits) > 0
                            ? sizeof(TrieNode) + (hash >> shift & 31) * sizeof(Value)
                            : kCacheLineBytes;
  __builtin_prefetch(reinterpret_cast<const char*>(node) + offset);
}

// `used` if the key is absent.
uint32_t FindInBucket(TrieNode* bucket, Value key, uint32_t width) {
  uint32_t index = 0;
  while (index < bucket->used && !Equiv(key, bucket->words()[index])) index += width;
  return index;
}

KILN_INLINE const Value* FindEntryIn(const HashTrie& trie, Value key) {
  TrieNode* node = trie.root;
  if (node == nullptr) return nullptr;
  const uint32_t hash = HashInLine(key);
  for (int shift = 0; shift < kHashBits; shift += kHashLevelBits) {
    Prefetch(node, hash, shift, trie.count);
    const uint32_t bit = BitOf(hash, shift);
    if (node->entry_bits & bit) {
      const Value* entry = node->words() + EntryIndex(node, bit, trie.width);
      return Equiv(key, entry[0]) ? entry : nullptr;
    }
    if (!(node->child_bits & bit)) return nullptr;
    node = node->children()[ChildIndex(node, bit)];
  }
  const uint32_t index = FindInBucket(node, key, trie.width);
  return index < node->used ? node->words() + index : nullptr;
}

// One change to a trie. Each step returns the node that replaces the one it was given.
class Edit {
 public:
  Edit(HashTrie& trie, Value key, Value value, const void* owner)
      : trie_(trie),
        owner_(owner),
        width_(trie.width),
        hash_(HashInLine(key)),
        entry_{key, value} {}

  // Goes down to the node that has no child for the key, lets `change` replace it, and then
  // replaces the nodes above it.
  KILN_INLINE void Apply(auto change) {
    struct Step {
      TrieNode* node;
      uint32_t index;
    } path[kHashBits / kHashLevelBits + 1];
    TrieNode* node = trie_.root != nullptr ? trie_.root : NewNode(width_);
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
      const uint32_t index = FindInBucket(node, entry_[0], width_);
      return index < node->used ? SetValue(node, index) : AddEntry(node, index, 0);
    }
    const uint32_t bit = BitOf(hash_, shift);
    const uint32_t index = EntryIndex(node, bit, width_);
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
    const uint32_t index = EntryIndex(node, bit, width_);
    return Equiv(entry_[0], node->words()[index]) ? DropEntry(node, index, bit) : node;
  }

 private:
  // A transient leaves room in a node that is growing.
  KILN_INLINE TrieNode* NewNode(uint32_t words, bool is_growing = true) const {
    const uint32_t spare =
        owner_ != nullptr && is_growing ? std::min(words / 2, kMaxSpareWords) : 0;
    TrieNode* node = NewUnownedNode(words + spare);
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
      result = NewNode(used, used > old_used);
      result->entry_bits = node->entry_bits;
      result->child_bits = node->child_bits;
      CopyWords(node->words(), index, result->words());
      CopyWords(node->words() + index + removed, old_used - index - removed,
                result->words() + index + added);
    } else {
      std::memmove(node->words() + index + added, node->words() + index + removed,
                   (old_used - index - removed) * sizeof(Value));
      if (used < old_used) std::fill(node->words() + used, node->words() + old_used, kNil);
    }
    result->used = used;
    return result;
  }

  KILN_INLINE TrieNode* Editable(TrieNode* node) const {
    if (Owns(node)) return node;
    TrieNode* copy = CopyOfNode(node);
    copy->owner = owner_;
    return copy;
  }

  // The entry's words go, and one for the child comes before the other entries.
  KILN_INLINE TrieNode* EntryToChild(TrieNode* node, uint32_t index, uint32_t child_index,
                                     TrieNode* child) const {
    node = width_ == 1 ? Editable(node) : Resize(node, index + 1, width_ - 1, 0);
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
    if (width_ == 1 || node->words()[index + 1] == entry_[1]) return node;
    node = Editable(node);
    node->words()[index + 1] = entry_[1];
    return node;
  }

  void Store(TrieNode* node, uint32_t index, const Value* entry) const {
    node->words()[index] = entry[0];
    node->words()[index + width_ - 1] = entry[width_ - 1];
  }

  TrieNode* AddEntry(TrieNode* node, uint32_t index, uint32_t bit) {
    node = Resize(node, index, 0, width_);
    Store(node, index, entry_);
    node->entry_bits |= bit;
    ++trie_.count;
    return node;
  }

  TrieNode* DropEntry(TrieNode* node, uint32_t index, uint32_t bit) {
    --trie_.count;
    if (node->used == width_) return nullptr;
    node = Resize(node, index, width_, 0);
    node->entry_bits ^= bit;
    return node;
  }

  TrieNode* RemoveFromBucket(TrieNode* bucket, bool is_transient) {
    const uint32_t index = FindInBucket(bucket, entry_[0], width_);
    if (index == bucket->used) return bucket;
    if (!is_transient) return DropEntry(bucket, index, 0);
    const uint32_t last = bucket->used - width_;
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
    TrieNode* node = NewNode(2 * width_);
    node->entry_bits = bit | resident_bit;
    node->used = 2 * width_;
    Store(node, bit < resident_bit ? width_ : 0, resident);
    Store(node, bit < resident_bit ? 0 : width_, entry_);
    return node;
  }

  HashTrie& trie_;
  const void* owner_;
  uint32_t width_;
  uint32_t hash_;
  Value entry_[2];
};

}  // namespace

const Value* HashTrie::Find(Value key) const { return FindEntryIn(*this, key); }

Value HashTrie::ValueOr(Value key, Value fallback) const {
  if (key.IsNil()) return nil_value == kAbsent ? fallback : nil_value;
  const Value* entry = FindEntryIn(*this, key);
  return entry == nullptr ? fallback : entry[width - 1];
}

void HashTrie::Put(Value key, Value value, const void* owner) {
  if (key.IsNil()) {
    if (nil_value == kAbsent) ++count;
    nil_value = value;
  } else {
    Edit(*this, key, value, owner).Apply([](Edit& edit, TrieNode* node, int shift) {
      return edit.Put(node, shift);
    });
  }
}

void HashTrie::Remove(Value key, const void* owner, bool is_transient) {
  if (key.IsNil()) {
    if (nil_value != kAbsent) --count;
    nil_value = kAbsent;
  } else if (root != nullptr) {
    Edit(*this, key, kNil, owner).Apply([is_transient](Edit& edit, TrieNode* node, int shift) {
      return edit.Remove(node, shift, is_transient);
    });
  }
}

}  // namespace kiln
