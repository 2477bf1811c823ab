// java.util's TreeMap and TreeSet, with their views of a part, a range or the reverse order.
#pragma once

#include "runtime/core/polling_lock.h"
#include "runtime/java/util/java_order.h"
#include "runtime/java/util/java_table.h"
#include "runtime/java/util/red_black.h"

namespace kiln {

extern const Type kTreeMapType, kTreeSetType, kTreeIteratorType;

struct TreeEntry : TableEntry {
  TreeEntry* children[2];
  TreeEntry* parent;
  bool is_red;
};

// A view of a red-black tree.
class TreeTable : public Extensible {
 public:
  static TreeTable* Create(const Type& type, JavaOrder order);
  // The `count` slot of every one, by which Of knows it.
  static int64_t CountOf(Value self);
  // Null if `value` is something else.
  static TreeTable* Of(Value value) {
    return BuiltInBase(TypeOf(value))->slots->count == CountOf ? value.As<TreeTable>() : nullptr;
  }

  int64_t count() const;
  uint32_t changes() const { return __atomic_load_n(&tree_->changes, __ATOMIC_ACQUIRE); }
  TablePart part() const { return part_; }
  JavaOrder order() const;

  // These give null where there is no entry.
  TreeEntry* Find(Value key) const;
  TreeEntry* Remove(Value key);
  // The entry nearest to `key` in the view's own direction, or against it. With kAbsent for `key`,
  // the search begins at the view's end.
  TreeEntry* Nearest(Value key, bool is_inclusive, bool is_forward) const;
  TreeEntry* First() const { return Nearest(kAbsent, true, true); }
  TreeEntry* After(TreeEntry* entry) const {
    entry = Tree::Neighbour(entry, is_reversed_ ? kLeft : kRight);
    const bool is_past =
        entry != nullptr && IsBeyond(entry->key, is_reversed_ ? low_ : high_, !is_reversed_);
    return is_past ? nullptr : entry;
  }

  // The entry was found when the tree had seen this many changes.
  void Erase(TreeEntry* entry, uint32_t expected_changes);
  void Clear();
  // The value that the key had, or kAbsent.
  Value Put(Value key, Value value);

  TreeTable* View(TablePart part) const;
  TreeTable* Reversed() const;
  // The view without what lies beyond `key`, towards its last entry or towards its first.
  TreeTable* Cut(Value key, bool is_inclusive, bool cuts_tail) const;
  TreeTable* Between(Value from, bool includes_from, Value to, bool includes_to) const;

 private:
  class Change;
  struct Tree : RedBlackTree<TreeEntry> {
    JavaOrder order;
    int64_t count;
    uint32_t changes;
    PollingLock lock;
  };
  struct Bound {
    Value key = kAbsent;
    bool is_inclusive;
  };

  TreeTable* Copy(const Type& type) const;
  bool is_whole() const { return low_.key == kAbsent && high_.key == kAbsent; }
  bool IsBeyond(Value key, const Bound& bound, bool is_upper) const {
    if (KILN_LIKELY(bound.key == kAbsent)) return false;
    const int64_t side = tree_->order(key, bound.key);
    return side == 0 ? !bound.is_inclusive : (side > 0) == is_upper;
  }
  bool Covers(Value key) const;

  Tree* tree_;
  Bound low_, high_;
  bool is_reversed_;
  TablePart part_;
};

// Iterator.remove, for an iterator of kTreeIteratorType.
void RemoveThroughTreeIterator(Value iterator);

}  // namespace kiln
