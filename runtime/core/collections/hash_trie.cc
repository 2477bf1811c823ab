// Finding, changing and walking the nodes of a hash trie.
#include "runtime/core/collections/hash_trie.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/equality.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

constexpr int kLevelBits = 5;
constexpr int kHashBits = 32;
constexpr uint32_t kMaxSpareWords = 8;
constexpr int kCacheLineBytes = 64;

KILN_INLINE uint32_t BitOf(uint32_t hash, int shift) { return 1U << (hash >> shift & 31); }
KILN_INLINE uint32_t LowestBit(uint32_t bits) { return bits & -bits; }
KILN_INLINE bool IsBucket(const HashNode* node) {
  return (node->entry_bits | node->child_bits) == 0;
}

// Where in a node's words the child or the entry of `bit` is, or would be.
KILN_INLINE uint32_t ChildIndex(const HashNode* node, uint32_t bit) {
  return __builtin_popcount(node->child_bits & (bit - 1));
}
KILN_INLINE uint32_t EntryIndex(const HashNode* node, uint32_t bit, uint32_t width) {
  return node->used - width * __builtin_popcount(node->entry_bits & ~(bit - 1));
}

KILN_INLINE uint32_t HashOfKey(Value key) {
  if (key.IsFixnum()) return murmur::HashLong(key.AsFixnum());
  if (IsKeyword(key)) return key.As<Keyword>()->hash;
  return key.IsChar() ? key.AsChar() : Hash(key);
}

// Which word of a node is wanted depends on its header. Guessing lets the two cache misses overlap:
// near the top of a trie of `count` entries a node is full of children, and below that it is short.
KILN_INLINE void Prefetch(HashNode* node, uint32_t hash, int shift, int64_t count) {
  const size_t offset = count >> (shift + kLevelBits) > 0
                            ? sizeof(HashNode) + (hash >> shift & 31) * sizeof(Value)
                            : kCacheLineBytes;
  __builtin_prefetch(reinterpret_cast<const char*>(node) + offset);
}

// `used` if the key is absent.
uint32_t FindInBucket(HashNode* bucket, Value key, uint32_t width) {
  uint32_t index = 0;
  while (index < bucket->used && !Equiv(key, bucket->words()[index])) index += width;
  return index;
}

// One change to a trie. Each step returns the node that replaces the one it was given.
class Edit {
 public:
  Edit(HashTrie& trie, Value key, Value value, const void* owner)
      : trie_(trie), owner_(owner), width_(trie.width), hash_(HashOfKey(key)), entry_{key, value} {}

  // Goes down to the node that has no child for the key, lets `change` replace it, and then
  // replaces the nodes above it.
  template <HashNode* (Edit::*change)(HashNode* node, int shift)>
  void Apply() {
    struct Step {
      HashNode* node;
      uint32_t index;
    } path[kHashBits / kLevelBits + 1];
    HashNode* node = trie_.root != nullptr ? trie_.root : NewNode(width_);
    int depth = 0;
    for (; depth * kLevelBits < kHashBits; ++depth) {
      Prefetch(node, hash_, depth * kLevelBits, trie_.count);
      const uint32_t bit = BitOf(hash_, depth * kLevelBits);
      if (!(node->child_bits & bit)) break;
      path[depth] = {node, ChildIndex(node, bit)};
      node = node->children()[path[depth].index];
    }
    HashNode* changed = (this->*change)(node, depth * kLevelBits);
    while (depth-- > 0) {
      if (changed == node) return;
      node = path[depth].node;
      changed = changed == nullptr
                    ? DropChild(node, path[depth].index, BitOf(hash_, depth * kLevelBits))
                    : SetChild(node, path[depth].index, changed);
    }
    trie_.root = changed;
  }

  HashNode* Put(HashNode* node, int shift) {
    if (shift >= kHashBits) {
      const uint32_t index = FindInBucket(node, entry_[0], width_);
      return index < node->used ? SetValue(node, index) : AddEntry(node, index, 0);
    }
    const uint32_t bit = BitOf(hash_, shift);
    const uint32_t index = EntryIndex(node, bit, width_);
    if (!(node->entry_bits & bit)) return AddEntry(node, index, bit);
    const Value* resident = node->words() + index;
    if (Equiv(entry_[0], resident[0])) return SetValue(node, index);

    HashNode* child = Split(resident, HashOfKey(resident[0]), shift + kLevelBits);
    ++trie_.count;
    // The entry's words go, and one for the child comes before the other entries.
    node = Resize(node, index + 1, width_ - 1, 0);
    HashNode** children = node->children();
    const uint32_t child_index = ChildIndex(node, bit);
    std::copy_backward(children + child_index, children + index, children + index + 1);
    children[child_index] = child;
    node->entry_bits ^= bit;
    node->child_bits ^= bit;
    return node;
  }

  // Null for a node that is left empty.
  HashNode* Remove(HashNode* node, int shift) {
    if (shift >= kHashBits) return RemoveFromBucket(node);
    const uint32_t bit = BitOf(hash_, shift);
    if (!(node->entry_bits & bit)) return node;
    const uint32_t index = EntryIndex(node, bit, width_);
    return Equiv(entry_[0], node->words()[index]) ? DropEntry(node, index, bit) : node;
  }

 private:
  // A transient leaves room in a node that is growing.
  KILN_INLINE HashNode* NewNode(uint32_t words, bool is_growing = true) const {
    const uint32_t spare =
        owner_ != nullptr && is_growing ? std::min(words / 2, kMaxSpareWords) : 0;
    const uint32_t capacity = (words + spare) | 1;
    auto* node = static_cast<HashNode*>(Allocate(sizeof(HashNode) + capacity * sizeof(Value)));
    node->owner = owner_;
    node->capacity = capacity;
    return node;
  }

  bool Owns(const HashNode* node) const { return owner_ != nullptr && node->owner == owner_; }

  // A node to change, in which `added` words at `index` take the place of `removed` ones.
  HashNode* Resize(HashNode* node, uint32_t index, uint32_t removed, uint32_t added) const {
    const uint32_t old_used = node->used;
    const uint32_t used = old_used - removed + added;
    HashNode* result = node;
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

  KILN_INLINE HashNode* Editable(HashNode* node) const {
    if (Owns(node)) return node;
    HashNode* copy = NewNode(node->used, /*is_growing=*/false);
    copy->entry_bits = node->entry_bits;
    copy->child_bits = node->child_bits;
    copy->used = node->used;
    CopyWords(node->words(), node->used, copy->words());
    return copy;
  }

  HashNode* DropChild(HashNode* node, uint32_t index, uint32_t bit) const {
    if (node->used == 1) return nullptr;
    node = Resize(node, index, 1, 0);
    node->child_bits ^= bit;
    return node;
  }

  KILN_INLINE HashNode* SetChild(HashNode* node, uint32_t index, HashNode* child) const {
    node = Editable(node);
    node->children()[index] = child;
    return node;
  }

  HashNode* SetValue(HashNode* node, uint32_t index) const {
    if (width_ == 1 || node->words()[index + 1] == entry_[1]) return node;
    node = Editable(node);
    node->words()[index + 1] = entry_[1];
    return node;
  }

  void Store(HashNode* node, uint32_t index, const Value* entry) const {
    node->words()[index] = entry[0];
    node->words()[index + width_ - 1] = entry[width_ - 1];
  }

  HashNode* AddEntry(HashNode* node, uint32_t index, uint32_t bit) {
    node = Resize(node, index, 0, width_);
    Store(node, index, entry_);
    node->entry_bits |= bit;
    ++trie_.count;
    return node;
  }

  HashNode* DropEntry(HashNode* node, uint32_t index, uint32_t bit) {
    --trie_.count;
    if (node->used == width_) return nullptr;
    node = Resize(node, index, width_, 0);
    node->entry_bits ^= bit;
    return node;
  }

  // As on the JVM, a transient fills the gap with the last entry.
  HashNode* RemoveFromBucket(HashNode* bucket) {
    const uint32_t index = FindInBucket(bucket, entry_[0], width_);
    if (index == bucket->used) return bucket;
    if (owner_ == nullptr) return DropEntry(bucket, index, 0);
    const uint32_t last = bucket->used - width_;
    bucket = Editable(bucket);
    Store(bucket, index, bucket->words() + last);
    return DropEntry(bucket, last, 0);
  }

  // A subtree of the resident entry and the new one.
  HashNode* Split(const Value* resident, uint32_t resident_hash, int shift) const {
    const uint32_t resident_bit = shift < kHashBits ? BitOf(resident_hash, shift) : 0;
    const uint32_t bit = shift < kHashBits ? BitOf(hash_, shift) : 0;
    if (bit == resident_bit && bit != 0) {
      HashNode* node = NewNode(1);
      node->child_bits = bit;
      node->used = 1;
      node->children()[0] = Split(resident, resident_hash, shift + kLevelBits);
      return node;
    }
    HashNode* node = NewNode(2 * width_);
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

bool VisitNode(HashNode* node, uint32_t width, EntryVisitor visit) {
  HashNode** child = node->children();
  const Value* entry = node->words() + __builtin_popcount(node->child_bits);
  const Value* end = node->words() + node->used;
  for (const Value* word = node->words(); word < entry; ++word) __builtin_prefetch(word->object);
  for (uint32_t pending = node->entry_bits | node->child_bits; pending != 0 || entry < end;
       pending &= pending - 1) {
    if (node->child_bits & LowestBit(pending)) {
      if (!VisitNode(*child++, width, visit)) return false;
    } else {
      if (!visit(entry[0], entry[width - 1])) return false;
      entry += width;
    }
  }
  return true;
}

uint32_t AllPending(const HashNode* node) {
  return IsBucket(node) ? node->used : node->entry_bits | node->child_bits;
}

void DescendToEntry(HashPosition& position) {
  while (position.node->child_bits & LowestBit(position.pending)) {
    HashNode* child =
        position.node->children()[ChildIndex(position.node, LowestBit(position.pending))];
    position.pending &= position.pending - 1;
    if (position.pending != 0) {
      auto* parent = static_cast<HashPosition*>(Allocate(sizeof(HashPosition)));
      *parent = position;
      position.parent = parent;
    }
    position.node = child;
    position.pending = AllPending(child);
  }
}

}  // namespace

const Value* HashTrie::Find(Value key) const {
  HashNode* node = root;
  if (node == nullptr) return nullptr;
  const uint32_t hash = HashOfKey(key);
  for (int shift = 0; shift < kHashBits; shift += kLevelBits) {
    Prefetch(node, hash, shift, count);
    const uint32_t bit = BitOf(hash, shift);
    if (node->entry_bits & bit) {
      const Value* entry = node->words() + EntryIndex(node, bit, width);
      return Equiv(key, entry[0]) ? entry : nullptr;
    }
    if (!(node->child_bits & bit)) return nullptr;
    node = node->children()[ChildIndex(node, bit)];
  }
  const uint32_t index = FindInBucket(node, key, width);
  return index < node->used ? node->words() + index : nullptr;
}

Value HashTrie::ValueOr(Value key, Value fallback) const {
  if (key.IsNil()) return nil_value == kAbsent ? fallback : nil_value;
  const Value* entry = Find(key);
  return entry == nullptr ? fallback : entry[width - 1];
}

void HashTrie::Put(Value key, Value value, const void* owner) {
  if (key.IsNil()) {
    if (nil_value == kAbsent) ++count;
    nil_value = value;
  } else {
    Edit(*this, key, value, owner).Apply<&Edit::Put>();
  }
}

void HashTrie::Remove(Value key, const void* owner) {
  if (key.IsNil()) {
    if (nil_value != kAbsent) --count;
    nil_value = kAbsent;
  } else if (root != nullptr) {
    Edit(*this, key, kNil, owner).Apply<&Edit::Remove>();
  }
}

bool HashTrie::Visit(EntryVisitor visit) const {
  if (nil_value != kAbsent && !visit(kNil, nil_value)) return false;
  return root == nullptr || VisitNode(root, width, visit);
}

HashPosition HashPosition::FirstIn(HashNode* root, uint32_t width) {
  HashPosition position{root, AllPending(root), width, nullptr};
  DescendToEntry(position);
  return position;
}

const Value* HashPosition::entry() const {
  return node->words() +
         (IsBucket(node) ? node->used - pending : EntryIndex(node, LowestBit(pending), width));
}

bool HashPosition::Advance() {
  pending = IsBucket(node) ? pending - width : pending & (pending - 1);
  if (pending == 0) {
    if (parent == nullptr) return false;
    *this = *parent;
  }
  DescendToEntry(*this);
  return true;
}

}  // namespace kiln
