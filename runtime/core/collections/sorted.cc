// Sorted maps and sets, on a persistent AVL tree. A set maps each item to itself.
#include <algorithm>

#include "runtime/core/collections/cell_copy.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/text/blocks.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

// The sides of a node, which also stand for directions of travel.
constexpr int kLeft = 0;
constexpr int kRight = 1;

struct Node {
  const Node* children[2];
  Value key;
  Value value;
  uint64_t prefix;  // see Probe
  int height;
};

struct Tree : Obj {
  const Node* root;
  Order order;
  int32_t count;
  int32_t hash;
};

const Tree& TreeOf(Value self) { return *self.As<Tree>(); }

// A key on its way down a tree. Under the natural order, the first bytes of two Latin-1 strings
// mostly settle their comparison, with no call and no visit to the string in the node.
struct Probe {
  Order order;
  Value key;
  uint64_t prefix = 0;  // for any other key

  Probe(const Tree& tree, Value wanted) : order(tree.order), key(wanted) {
    if (!order.is_natural() || !IsString(key) || key.As<String>()->is_wide) return;
    const size_t length = std::min<size_t>(key.As<String>()->length, sizeof prefix);
    const auto block = LoadPartialBlock(key.As<String>()->narrow(), length);
    prefix = __builtin_bswap64(__builtin_bit_cast(Lanes<uint64_t>, block)[0]);
  }

  KILN_INLINE int64_t CompareTo(const Node& node) const {
    if (prefix == 0 || node.prefix == 0 || prefix == node.prefix) return order(key, node.key);
    return prefix > node.prefix ? 1 : -1;
  }
};

int HeightOf(const Node* node) { return node == nullptr ? 0 : node->height; }

// A node with the entry of `entry`, `near` on `side` and `far` on the other.
KILN_INLINE const Node* Join(const Node& entry, int side, const Node* near, const Node* far) {
  auto* node = static_cast<Node*>(AllocateTracked(sizeof(Node)));
  node->children[side] = near;
  node->children[1 - side] = far;
  node->key = entry.key;
  node->value = entry.value;
  node->prefix = entry.prefix;
  node->height = 1 + std::max(HeightOf(near), HeightOf(far));
  return node;
}

// Join, for subtrees whose heights may differ by two.
const Node* Balance(const Node& entry, int side, const Node* near, const Node* far) {
  if (HeightOf(far) > HeightOf(near) + 1) return Balance(entry, 1 - side, far, near);
  if (HeightOf(near) <= HeightOf(far) + 1) return Join(entry, side, near, far);
  const Node* outer = near->children[side];
  const Node* inner = near->children[1 - side];
  if (HeightOf(outer) >= HeightOf(inner)) {
    return Join(*near, side, outer, Join(entry, side, inner, far));
  }
  return Join(*inner, side, Join(*near, side, outer, inner->children[side]),
              Join(entry, side, inner->children[1 - side], far));
}

KILN_INLINE const Node* WithChild(const Node* node, int side, const Node* child) {
  const Node* old = node->children[side];
  if (child == old) return node;
  if (HeightOf(child) == HeightOf(old)) {
    // The balance stands, and the other child need not be fetched from memory.
    Node* copy = CopyOfCell(node, sizeof(Node));
    copy->children[side] = child;
    return copy;
  }
  return Balance(*node, side, child, node->children[1 - side]);
}

const Node* Find(const Tree& tree, Value key) {
  const Probe probe(tree, key);
  const Node* node = tree.root;
  while (node != nullptr) {
    const int64_t order = probe.CompareTo(*node);
    if (order == 0) break;
    node = node->children[order > 0];
  }
  return node;
}

const Node* Insert(Tree& tree, const Node* node, const Probe& probe, Value value) {
  if (node == nullptr) {
    ++tree.count;
    return Join({.key = probe.key, .value = value, .prefix = probe.prefix}, kLeft, nullptr,
                nullptr);
  }
  const int64_t order = probe.CompareTo(*node);
  if (order != 0) {
    return WithChild(node, order > 0, Insert(tree, node->children[order > 0], probe, value));
  }
  if (tree.type == &kPersistentTreeSetType || node->value == value) return node;
  return Join({.key = node->key, .value = value, .prefix = node->prefix}, kLeft,
              node->children[kLeft], node->children[kRight]);
}

const Node* RemoveLeast(const Node* node, const Node*& least) {
  if (node->children[kLeft] != nullptr) {
    return WithChild(node, kLeft, RemoveLeast(node->children[kLeft], least));
  }
  least = node;
  return node->children[kRight];
}

const Node* Remove(Tree& tree, const Node* node, const Probe& probe) {
  if (node == nullptr) return nullptr;
  const int64_t order = probe.CompareTo(*node);
  if (order != 0) return WithChild(node, order > 0, Remove(tree, node->children[order > 0], probe));
  --tree.count;
  if (node->children[kRight] == nullptr) return node->children[kLeft];
  const Node* successor = nullptr;
  const Node* right = RemoveLeast(node->children[kRight], successor);
  return Balance(*successor, kRight, right, node->children[kLeft]);
}

bool VisitNode(const Node* node, EntryVisitor visit) {
  return node == nullptr ||
         (VisitNode(node->children[kLeft], visit) && visit(node->key, node->value) &&
          VisitNode(node->children[kRight], visit));
}

Value NewTree(const Type& type, Order order, Value meta) {
  auto* tree = NewTracked<Tree>(type);
  tree->meta = meta;
  tree->order = order;
  return tree;
}

Value Changed(Value self, const Tree& tree, const Node* root) {
  if (root == tree.root) return self;
  Tree* result = CopyOfCell(self.As<Tree>(), sizeof(Tree));
  result->root = root;
  result->count = tree.count;
  result->hash = 0;
  return result;
}

Value With(Value self, Value key, Value value) {
  Tree tree = TreeOf(self);
  // Any other key would have refused the comparison.
  if (tree.root == nullptr || tree.root->key.IsNil()) tree.order.CheckKey(key);
  return Changed(self, tree, Insert(tree, tree.root, Probe(tree, key), value));
}

Value Without(Value self, Value key) {
  Tree tree = TreeOf(self);
  return Changed(self, tree, Remove(tree, tree.root, Probe(tree, key)));
}

Value ValueOr(Value self, Value key, Value fallback) {
  const Node* node = Find(TreeOf(self), key);
  return node == nullptr ? fallback : node->value;
}

// A seq is a stack of the nodes whose entry and far subtree are still to come.
struct TreeSeq : Obj {
  const Node* node;
  Value below;
  int direction;
  // The start of a whole tree has this in place of `below`, so that `first` builds no stack.
  const Node* root;
};

TreeSeq* Push(const Type& type, const Node* node, int direction, Value below) {
  auto* seq = New<TreeSeq>(type);
  seq->node = node;
  seq->below = below;
  seq->direction = direction;
  return seq;
}

Value PushPathToFirst(const Type& type, const Node* node, int direction, Value below) {
  for (; node != nullptr; node = node->children[1 - direction]) {
    below = Push(type, node, direction, below);
  }
  return below;
}

Value NextInTree(Value self) {
  const auto* seq = self.As<TreeSeq>();
  if (seq->root != nullptr) {
    seq = PushPathToFirst(*seq->type, seq->root, seq->direction, kNil).As<TreeSeq>();
  }
  return PushPathToFirst(*seq->type, seq->node->children[seq->direction], seq->direction,
                         seq->below);
}

Value EntryOf(const Node* node) {
  return node == nullptr ? kNil : NewMapEntry(node->key, node->value);
}

constexpr Slots kMapSeqSlots =
    SeqSlots<TreeSeq>([](Value self) { return EntryOf(self.As<TreeSeq>()->node); }, NextInTree);
constexpr Slots kSetSeqSlots =
    SeqSlots<TreeSeq>([](Value self) { return self.As<TreeSeq>()->node->key; }, NextInTree);
constinit const Type kMapSeqType = SeqType("clojure.lang.PersistentTreeMap$Seq", kMapSeqSlots);
constinit const Type kSetSeqType = SetSeqType(kSetSeqSlots);

const Type& SeqTypeOf(Value self) {
  return self.Is(kPersistentTreeMapType) ? kMapSeqType : kSetSeqType;
}

Value SeqOfTree(Value self, bool ascending) {
  const int direction = ascending ? kRight : kLeft;
  const Node* first = TreeOf(self).root;
  if (first == nullptr) return kNil;
  while (first->children[1 - direction] != nullptr) first = first->children[1 - direction];
  TreeSeq* seq = Push(SeqTypeOf(self), first, direction, kNil);
  seq->root = TreeOf(self).root;
  return seq;
}

Value SeqFromKey(Value self, Value key, bool ascending) {
  const int direction = ascending ? kRight : kLeft;
  const Probe probe(TreeOf(self), key);
  Value seq;
  for (const Node* node = TreeOf(self).root; node != nullptr;) {
    const int64_t order = probe.CompareTo(*node);
    const int side = order > 0 ? kRight : kLeft;
    if (order == 0 || side != direction) seq = Push(SeqTypeOf(self), node, direction, seq);
    node = order == 0 ? nullptr : node->children[side];
  }
  return seq;
}

template <int64_t (*HashOf)(Value)>
constexpr Slots TreeSlots(Slots slots) {
  slots.hasheq = [](Value self) { return CachedHash(self.As<Tree>()->hash, HashOf, self); };
  slots.with_meta = CopyWithMeta<Tree>;
  slots.count = [](Value self) -> int64_t { return TreeOf(self).count; };
  slots.seq = [](Value self) { return SeqOfTree(self, true); };
  slots.rseq = [](Value self) { return SeqOfTree(self, false); };
  slots.empty = [](Value self) {
    return NewTree(*self.object->type, TreeOf(self).order, MetaOfObj(self));
  };
  slots.without = slots.disjoin = Without;
  slots.comparator = [](Value self) { return TreeOf(self).order.comparator(); };
  slots.sorted_seq = SeqOfTree;
  slots.seq_from = SeqFromKey;
  return slots;
}

constexpr Slots kTreeMapSlots = [] {
  Slots slots = TreeSlots<MapHashEq>(MapSlots<ValueOr>());
  slots.entry_at = [](Value self, Value key) { return EntryOf(Find(TreeOf(self), key)); };
  slots.assoc = With;
  slots.entry_key = [](Value /*self*/, Value entry) { return Key(entry); };
  return slots;
}();

constexpr Slots kTreeSetSlots = [] {
  Slots slots = TreeSlots<HashUnordered>(SetSlots<ValueOr>());
  slots.cons = [](Value self, Value item) { return With(self, item, item); };
  slots.entry_key = [](Value /*self*/, Value item) { return item; };
  return slots;
}();

}  // namespace

constinit const Type kPersistentTreeMapType =
    MapType("clojure.lang.PersistentTreeMap", kTreeMapSlots, kReversible | kSorted);
constinit const Type kPersistentTreeSetType =
    SetType("clojure.lang.PersistentTreeSet", kTreeSetSlots, kReversible | kSorted);

Value NewSortedMap(Value comparator, Values items) {
  CheckPairs(items);
  Value map = NewTree(kPersistentTreeMapType, Order(comparator), kNil);
  for (size_t i = 0; i < items.size; i += 2) map = With(map, items[i], items[i + 1]);
  return map;
}

Value NewSortedSet(Value comparator, Values items) {
  Value set = NewTree(kPersistentTreeSetType, Order(comparator), kNil);
  for (const Value item : items) set = With(set, item, item);
  return set;
}

bool VisitSorted(Value map_or_set, EntryVisitor visit) {
  return VisitNode(TreeOf(map_or_set).root, visit);
}

}  // namespace kiln
