// The trie behind large vectors, and the transient vector that edits one in place.
#include <algorithm>

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/function.h"
#include "runtime/core/race_guard.h"

namespace kiln {
namespace {

constexpr int kLevelBits = VectorTrie::kLevelBits;
constexpr int64_t kSlotMask = kChunkSize - 1;

constexpr size_t NodeBytes(int64_t slots) {
  return sizeof(VectorNode) - (kChunkSize - slots) * sizeof(Value);
}

VectorNode* NewNode(const void* owner, int64_t slots = kChunkSize) {
  auto* node = static_cast<VectorNode*>(AllocateTracked(NodeBytes(slots)));
  node->owner = owner;
  return node;
}

KILN_INLINE bool IsOwned(const VectorNode* node, const void* owner) {
  return owner != nullptr && node != nullptr && node->owner == owner;
}

// The copy has no owner, and room for only these slots.
KILN_INLINE VectorNode* CopyOfSlots(const VectorNode* node, int64_t slots) {
  VectorNode* copy = CopyOfCell(node, NodeBytes(slots));
  copy->owner = nullptr;
  copy->claimed = slots;
  return copy;
}

// A leaf with the first `used` items of `leaf`, which may be null, that `owner` may change.
KILN_INLINE VectorNode* EditableLeaf(VectorNode* leaf, int64_t used, const void* owner) {
  if (IsOwned(leaf, owner)) return ForWriting(leaf);
  VectorNode* copy = NewNode(owner);
  if (leaf != nullptr) CopyWords(leaf->items, used, copy->items);
  copy->claimed = used;
  return copy;
}

// A node with the children of `branch`, which may be null, in which `owner` may change `slot`.
KILN_INLINE VectorNode* EditableBranch(VectorNode* branch, int64_t slot, const void* owner) {
  const int64_t used = branch == nullptr ? 0 : branch->claimed;
  const int64_t needed = std::max(used, slot + 1);
  VectorNode* result;
  if (IsOwned(branch, owner)) {
    result = ForWriting(branch);
  } else if (used == kChunkSize) {
    result = CopyOfSlots(branch, kChunkSize);
    result->owner = owner;
  } else {
    result = NewNode(owner, owner == nullptr ? needed : kChunkSize);
    if (branch != nullptr) CopyWords(branch->children, used, result->children);
  }
  result->claimed = needed;
  return result;
}

// Makes the path to the leaf of `index` editable, and returns the place that points to that leaf.
KILN_INLINE VectorNode*& EditPath(VectorTrie& trie, int64_t index, const void* owner) {
  VectorNode** place = &trie.root;
#pragma GCC unroll 1
  for (int64_t level = trie.shift; level > 0; level -= kLevelBits) {
    const int64_t slot = index >> level & kSlotMask;
    VectorNode* branch = *place = EditableBranch(*place, slot, owner);
    place = &branch->children[slot];
  }
  return *place;
}

// Copies the path to the leaf of `index`, and returns the new leaf. It follows the old nodes, so no
// step waits for a copy.
KILN_INLINE VectorNode* CopyPath(VectorTrie& trie, int64_t index) {
  const VectorNode* node = trie.root;
  VectorNode** place = &trie.root;
#pragma GCC unroll 1
  for (int64_t level = trie.shift; level > 0; level -= kLevelBits) {
    const int64_t slot = index >> level & kSlotMask;
    VectorNode* copy = *place = CopyOfSlots(node, node->claimed);
    place = &copy->children[slot];
    node = node->children[slot];
  }
  return *place = CopyOfSlots(node, kChunkSize);
}

void MoveTailIntoTrie(VectorTrie& trie, int64_t tail_start, const void* owner) {
  if (tail_start == kChunkSize << trie.shift) {
    VectorNode* root = EditableBranch(nullptr, 0, owner);
    root->children[0] = trie.root;
    trie.root = root;
    trie.shift += kLevelBits;
  }
  EditPath(trie, tail_start, owner) = trie.tail;
  trie.tail = nullptr;
}

}  // namespace

void VectorTrie::RenewTail(int64_t count, const void* owner) {
  if (KILN_UNLIKELY(count == INT32_MAX)) ThrowNew(kOutOfMemoryErrorType, "The vector is full");
  const int64_t slot = count & kSlotMask;
  if (slot == 0 && count > 0) MoveTailIntoTrie(*this, count - kChunkSize, owner);
  tail = EditableLeaf(tail, slot, owner);
  tail->claimed = slot + 1;
}

void VectorTrie::Replace(int64_t count, int64_t index, Value item, const void* owner) {
  if (owner != nullptr) {
    // The path to a leaf that is owned already needs no change.
    if (VectorNode* leaf = LeafOf(index, count); leaf->owner == owner) {
      return StoreTracked(leaf->items[index & kSlotMask], item);
    }
  }
  const int64_t tail_start = TailStart(count);
  VectorNode* leaf;
  if (index >= tail_start) {
    leaf = tail = EditableLeaf(tail, count - tail_start, owner);
  } else if (owner == nullptr) {
    leaf = CopyPath(*this, index);
  } else {
    VectorNode*& place = EditPath(*this, index, owner);
    leaf = place = EditableLeaf(place, kChunkSize, owner);
  }
  leaf->items[index & kSlotMask] = item;
}

void VectorTrie::DropTail(int64_t count, const void* owner) {
  const int64_t tail_start = count - 1 - kChunkSize;
  VectorNode*& last_leaf = EditPath(*this, tail_start, owner);
  tail = last_leaf;
  last_leaf = nullptr;
  if (shift > 0 && tail_start == int64_t{1} << shift) {
    root = root->children[0];
    shift -= kLevelBits;
  }
}

VectorTrie TrieOfFlat(FlatVector* flat) {
  if (flat->count == 0) return {};
  VectorNode* tail = NewNode(nullptr);
  CopyWords(flat->items(), flat->count, tail->items);
  tail->claimed = flat->count;
  return {nullptr, tail, 0};
}

// No slot counts as claimed, so none can be, and `conj` copies the tail.
VectorTrie SnugTrieOfFlat(FlatVector* flat) {
  if (flat->count == 0) return {};
  VectorNode* tail = NewNode(nullptr, flat->count);
  CopyWords(flat->items(), flat->count, tail->items);
  return {nullptr, tail, 0};
}

namespace {

// Most transients stay short, so the first tail is a short node inside the transient. It never gets
// out, since a persistent vector of so few items is flat.
constexpr int64_t kShortTailItems = 8;

struct TransientVector : Vector {
  VectorTrie trie;
  bool is_finished;
  bool has_short_tail;
  RaceGuard guard;
};

// A transient that has not been finished, and this thread's turn with it.
class InUse {
 public:
  KILN_INLINE explicit InUse(Value self)
      : vector_(self.As<TransientVector>()), turn_(vector_->guard) {
    if (KILN_UNLIKELY(vector_->is_finished)) ThrowFinishedTransient();
  }
  TransientVector* operator->() const { return vector_; }

 private:
  TransientVector* vector_;
  Turn turn_;
};

KILN_INLINE Value ItemOr(Value self, int64_t index, Value fallback) {
  const InUse vector(self);
  if (!InBounds(index, vector->count)) return fallback;
  return vector->trie.LeafOf(index, vector->count)->items[index & kSlotMask];
}

[[gnu::noinline]] void LengthenTail(TransientVector& vector) {
  VectorNode* tail = NewNode(&vector);
  CopyWords(vector.trie.tail->items, kShortTailItems, tail->items);
  // Nodes point to their owner, which must keep no item alive.
  std::fill_n(vector.trie.tail->items, kShortTailItems, kNil);
  vector.trie.tail = tail;
  vector.has_short_tail = false;
}

Value Push(Value self, Value item) {
  const InUse vector(self);
  if (vector->has_short_tail && vector->count < kShortTailItems) {
    vector->trie.tail->items[vector->count] = item;  // The transient is a scanned cell.
  } else {
    if (KILN_UNLIKELY(vector->has_short_tail)) LengthenTail(*self.As<TransientVector>());
    vector->trie.Append(vector->count, item, self.object);
  }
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
    const InUse vector(self);
    if (index == vector->count) return Push(self, item);
    if (!InBounds(index, vector->count)) ThrowIndexOutOfBounds(index, vector->count);
    vector->trie.Replace(vector->count, index, item, self.object);
    return self;
  };
  slots.pop = [](Value self) {
    const InUse vector(self);
    if (vector->count == 0) ThrowNew(kIllegalStateExceptionType, "Can't pop empty vector");
    vector->trie.RemoveLast(vector->count--, self.object);
    return self;
  };
  slots.persistent = [](Value self) {
    const InUse vector(self);
    const Value result = VectorFromTrie(vector->trie, vector->count, kNil);
    // Nodes point to their owner, which must not keep this version alive for later ones.
    vector->trie = {};
    vector->is_finished = true;
    return result;
  };
  return IndexKeySlots(slots);
}();

KILN_INLINE TransientVector* NewTransient(int32_t count, size_t extra_bytes) {
  auto* transient = New<TransientVector>(kTransientVectorType, extra_bytes);
  transient->guard.Adopt();
  transient->count = count;
  return transient;
}

[[gnu::noinline]] Value NewLongTransient(Value vector) {
  TransientVector* transient = NewTransient(vector.As<Vector>()->count, 0);
  transient->trie = TrieOf(vector);
  return transient;
}

}  // namespace

constinit const Type kTransientVectorType{
    .name = "clojure.lang.PersistentVector$TransientVector",
    .superclass = &kAFnType,
    .interfaces = kITransientVector | kITransientAssociative2 | kIFn,
    .slots = &kTransientVectorSlots,
    .calls = {.invoke1 = CallVector}};

Value NewTransientVector(Value vector) {
  const int32_t count = vector.As<Vector>()->count;
  if (count >= kShortTailItems || vector.object->type == &kTrieVectorType) {
    KILN_TAIL_CALL return NewLongTransient(vector);
  }
  TransientVector* transient = NewTransient(count, NodeBytes(kShortTailItems));
  auto* tail = reinterpret_cast<VectorNode*>(transient + 1);
  transient->has_short_tail = true;
  transient->trie.tail = tail;
  tail->owner = transient;
  CopyWords(vector.As<FlatVector>()->items(), count, tail->items);
  return transient;
}

}  // namespace kiln
