// The trie behind large vectors, and the transient vector that edits one in place.
#include <algorithm>

#include "runtime/collections/vector.h"
#include "runtime/core/function.h"

namespace kiln {
namespace {

constexpr int kLevelBits = VectorTrie::kLevelBits;
constexpr int64_t kSlotMask = kChunkSize - 1;

VectorNode* NewNode(const void* owner) {
  auto* node = static_cast<VectorNode*>(Allocate(sizeof(VectorNode)));
  node->owner = owner;
  return node;
}

// A node with the first `used` slots of `node`, which may be null, that `owner` may change.
VectorNode* Editable(VectorNode* node, int64_t used, const void* owner) {
  if (node != nullptr && owner != nullptr && node->owner == owner) return node;
  VectorNode* copy = NewNode(owner);
  if (node != nullptr) std::copy_n(node->items, used, copy->items);
  copy->claimed = used;
  return copy;
}

// Makes the path to the leaf of `index` editable, and returns the place that points to that leaf.
VectorNode*& EditPath(VectorTrie& trie, int64_t index, const void* owner) {
  VectorNode** place = &trie.root;
  for (int level = trie.shift; level > 0; level -= kLevelBits) {
    *place = Editable(*place, kChunkSize, owner);
    place = &(*place)->children[index >> level & kSlotMask];
  }
  return *place;
}

void MoveTailIntoTrie(VectorTrie& trie, int64_t tail_start, const void* owner) {
  if (tail_start == kChunkSize << trie.shift) {
    VectorNode* root = NewNode(owner);
    root->children[0] = trie.root;
    trie.root = root;
    trie.shift += kLevelBits;
  }
  EditPath(trie, tail_start, owner) = trie.tail;
  trie.tail = nullptr;
}

bool ClaimSlot(VectorNode* leaf, int64_t slot) {
  return leaf != nullptr && __atomic_compare_exchange_n(&leaf->claimed, &slot, slot + 1, false,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

}  // namespace

void VectorTrie::Append(int64_t count, Value item, const void* owner) {
  if (KILN_UNLIKELY(count == INT32_MAX)) ThrowNew(kOutOfMemoryErrorType, "The vector is full");
  const int64_t slot = count & kSlotMask;
  if (slot == 0 && count > 0) MoveTailIntoTrie(*this, count - kChunkSize, owner);
  if (owner != nullptr || !ClaimSlot(tail, slot)) {
    tail = Editable(tail, slot, owner);
    tail->claimed = slot + 1;
  }
  tail->items[slot] = item;
}

void VectorTrie::Replace(int64_t count, int64_t index, Value item, const void* owner) {
  const int64_t tail_start = TailStart(count);
  VectorNode*& leaf = index >= tail_start ? tail : EditPath(*this, index, owner);
  leaf = Editable(leaf, index >= tail_start ? count - tail_start : kChunkSize, owner);
  leaf->items[index & kSlotMask] = item;
}

// The tail is shared, removed item and all: the next Append then finds its slot claimed.
void VectorTrie::RemoveLast(int64_t count, const void* owner) {
  const int64_t left = count - 1;
  if ((left & kSlotMask) != 0 || left == 0) return;
  const int64_t tail_start = left - kChunkSize;
  VectorNode*& last_leaf = EditPath(*this, tail_start, owner);
  tail = last_leaf;
  last_leaf = nullptr;
  if (shift > 0 && tail_start == int64_t{1} << shift) {
    root = root->children[0];
    shift -= kLevelBits;
  }
}

VectorTrie TrieOf(Value vector) {
  if (vector.Is(kTrieVectorType)) return vector.As<TrieVector>()->trie;
  auto* flat = vector.As<FlatVector>();
  if (flat->count == 0) return {};
  VectorNode* tail = NewNode(nullptr);
  std::copy_n(flat->items(), flat->count, tail->items);
  tail->claimed = flat->count;
  return {nullptr, tail, 0};
}

namespace {

struct TransientVector : Vector {
  VectorTrie trie;
  bool is_finished;
};

KILN_INLINE TransientVector* InUse(Value self) {
  auto* vector = self.As<TransientVector>();
  if (KILN_UNLIKELY(vector->is_finished)) ThrowFinishedTransient();
  return vector;
}

Value ItemOr(Value self, int64_t index, Value fallback) {
  const TransientVector* vector = InUse(self);
  if (!InBounds(index, vector->count)) return fallback;
  return vector->trie.LeafOf(index, vector->count)->items[index & kSlotMask];
}

Value Push(Value self, Value item) {
  TransientVector* vector = InUse(self);
  vector->trie.Append(vector->count, item, vector);
  ++vector->count;
  return self;
}

constexpr Slots kTransientVectorSlots = [] {
  Slots slots;
  slots.count = [](Value self) -> int64_t { return InUse(self)->count; };
  slots.nth = [](Value self, int64_t index) {
    const Value item = ItemOr(self, index, kAbsent);
    if (item == kAbsent) ThrowIndexOutOfBounds(index, InUse(self)->count);
    return item;
  };
  slots.nth_or = ItemOr;
  slots.conj = Push;
  slots.assoc_n = [](Value self, int64_t index, Value item) {
    TransientVector* vector = InUse(self);
    if (index == vector->count) return Push(self, item);
    if (!InBounds(index, vector->count)) ThrowIndexOutOfBounds(index, vector->count);
    vector->trie.Replace(vector->count, index, item, vector);
    return self;
  };
  slots.pop = [](Value self) {
    TransientVector* vector = InUse(self);
    if (vector->count == 0) ThrowNew(kIllegalStateExceptionType, "Can't pop empty vector");
    vector->trie.RemoveLast(vector->count--, vector);
    return self;
  };
  slots.persistent = [](Value self) {
    TransientVector* vector = InUse(self);
    const Value result = VectorFromTrie(vector->trie, vector->count, kNil);
    // Nodes point to their owner, which must not keep this version alive for later ones.
    vector->trie = {};
    vector->is_finished = true;
    return result;
  };
  return IndexKeySlots(slots);
}();

}  // namespace

constinit const Type kTransientVectorType{
    .name = "clojure.lang.PersistentVector$TransientVector",
    .superclass = &kAFnType,
    .interfaces = kITransientVector | kITransientAssociative2 | kIFn,
    .slots = &kTransientVectorSlots,
    .calls = {.invoke1 = CallVector}};

Value NewTransientVector(Value vector) {
  auto* transient = New<TransientVector>(kTransientVectorType);
  transient->count = vector.As<Vector>()->count;
  transient->trie = TrieOf(vector);
  return transient;
}

}  // namespace kiln
