// Searching and changing the tree of a TreeMap or a TreeSet.
#include <utility>

#include "runtime/core/own_method.h"
#include "runtime/core/text/comparison.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/tree_map.h"

namespace kiln {

namespace {

// Where a search ends: at the key's entry, or at the one that would be its parent.
struct Place {
  TreeEntry* entry;  // null in an empty tree
  int64_t side;      // the key compared with the entry's
};

// In most of a tree the first letters decide.
KILN_INLINE int64_t CompareKeyText(Value a, Value b) {
  const auto* left = a.As<String>();
  const auto* right = b.As<String>();
  if (left->length != 0 && right->length != 0 && left->At(0) != right->At(0)) {
    return left->At(0) - right->At(0);
  }
  return CompareStringsInline(a, b);
}

// Each way has a branch of its own, so the processor goes on to a child before it has the answer.
template <typename Compare>
KILN_INLINE Place DescendBy(TreeEntry* entry, Compare compare_with) {
  for (;;) {
    const int64_t side = compare_with(entry->key);
    TreeEntry* next = nullptr;
    if (side < 0) {
      next = entry->children[kLeft];
      asm volatile("" : "+r"(next));  // or the two loads become one
    } else if (side > 0) {
      next = entry->children[kRight];
    }
    if (next == nullptr) return {entry, side};
    entry = next;
  }
}

Place Descend(TreeEntry* entry, Value key, JavaOrder order) {
  if (entry == nullptr) return {nullptr, -1};
  if (order.AreOrderedByBits(key, key)) {
    return DescendBy(entry, [key](Value other) -> int64_t {
      return KILN_LIKELY(other.IsFixnum()) ? static_cast<int64_t>(key.bits - other.bits)
                                           : JavaOrder()(key, other);
    });
  }
  if (order.comparator().IsNil() && IsString(key)) {
    return DescendBy(entry, [key](Value other) {
      return KILN_LIKELY(IsString(other)) ? CompareKeyText(key, other) : JavaOrder()(key, other);
    });
  }
  return DescendBy(entry, [key, order](Value other) { return order(key, other); });
}

}  // namespace

int64_t TreeTable::CountOf(Value self) { return self.As<TreeTable>()->count(); }

int64_t TreeTable::count() const {
  if (is_whole()) return tree_->count;
  int64_t count = 0;
  for (TreeEntry* entry = First(); entry != nullptr; entry = After(entry)) ++count;
  return count;
}

bool TreeTable::Covers(Value key) const {
  tree_->order.CheckKey(key);
  return !IsBeyond(key, low_, false) && !IsBeyond(key, high_, true);
}

TreeEntry* TreeTable::Find(Value key) const {
  if (!Covers(key)) return nullptr;
  const auto [entry, side] = Descend(tree_->root, key, tree_->order);
  return side == 0 ? entry : nullptr;
}

TreeEntry* TreeTable::Nearest(Value key, bool is_inclusive, bool is_forward) const {
  const bool ascends = is_forward != is_reversed_;
  Bound start = ascends ? low_ : high_;
  if (key != kAbsent && !IsBeyond(key, start, !ascends)) start = {key, is_inclusive};
  const int onward = ascends ? kRight : kLeft;
  TreeEntry* nearest = tree_->root;
  if (nearest == nullptr) return nullptr;
  if (start.key == kAbsent) {
    nearest = Tree::Outermost(nearest, 1 - onward);
  } else {
    const auto [entry, side] = Descend(nearest, start.key, tree_->order);
    const bool falls_short = side == 0 ? !start.is_inclusive : (side > 0) == ascends;
    nearest = falls_short ? Tree::Neighbour(entry, onward) : entry;
  }
  return nearest == nullptr || IsBeyond(nearest->key, ascends ? high_ : low_, ascends) ? nullptr
                                                                                       : nearest;
}

// Comparators run outside the lock. A change then takes it, and fails if another has come between.
// It is counted as it ends, so that a search that began in the middle of it counts as outdated.
class TreeTable::Change {
 public:
  Change(Tree& tree, uint32_t expected_changes) : held_(tree.lock), tree_(tree) {
    if (tree.changes != expected_changes) {
      ThrowNew(kConcurrentModificationExceptionType, "The tree changed during the call");
    }
  }
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;
  ~Change() { __atomic_store_n(&tree_.changes, tree_.changes + 1, __ATOMIC_RELEASE); }

 private:
  const PollingLock::Held held_;
  Tree& tree_;
};

Value TreeTable::Put(Value key, Value value) {
  const Type* own = BuiltInTypeOf(this);
  if (own != &kTreeMapType && own != &kTreeSetType) ThrowReadOnly(this);
  if (!Covers(key)) ThrowNew(kIllegalArgumentExceptionType, "key out of range");
  const uint32_t expected_changes = changes();
  const auto [nearest, side] = Descend(tree_->root, key, tree_->order);
  if (side == 0) return std::exchange(nearest->value, Published(value));
  // The first key has no other to show whether the order accepts it.
  if (nearest == nullptr) tree_->order(key, key);
  auto* entry = New<TreeEntry>(kTableEntryType);
  entry->key = key;
  entry->value = value;
  const Change change(*tree_, expected_changes);
  tree_->Attach(entry, nearest, side < 0 ? kLeft : kRight);
  ++tree_->count;
  return kAbsent;
}

void TreeTable::Erase(TreeEntry* entry, uint32_t expected_changes) {
  const Change change(*tree_, expected_changes);
  if (entry->children[kLeft] != nullptr && entry->children[kRight] != nullptr) {
    TreeEntry* successor = Tree::Neighbour(entry, kRight);
    tree_->Detach(successor);
    tree_->Replace(entry, successor);
  } else {
    tree_->Detach(entry);
  }
  // The program may keep the entry, which must not keep the tree.
  entry->parent = entry->children[kLeft] = entry->children[kRight] = nullptr;
  --tree_->count;
}

TreeEntry* TreeTable::Remove(Value key) {
  const uint32_t expected_changes = changes();
  TreeEntry* entry = Find(key);
  if (entry != nullptr) Erase(entry, expected_changes);
  return entry;
}

void TreeTable::Clear() {
  if (!is_whole()) {
    for (uint32_t seen = changes(); TreeEntry* entry = First(); seen = changes())
      Erase(entry, seen);
    return;
  }
  const Change change(*tree_, changes());
  tree_->root = nullptr;
  tree_->count = 0;
}

}  // namespace kiln
