// java.util's TreeMap and TreeSet, with their views of a part, a range or the reverse order.
#pragma once

#include "runtime/java/util/java_order.h"
#include "runtime/java/util/java_table.h"

namespace kiln {

extern const Type kTreeIteratorType;

// A view of a tree, which is a persistent sorted map from keys to TableEntry objects.
class TreeTable : public Extensible {
 public:
  static TreeTable* Create(const Type& type, JavaOrder order);
  // Null if `value` is something else.
  static TreeTable* Of(Value value);

  int64_t count() const;
  uint32_t changes() const { return tree_->changes; }
  TablePart part() const { return part_; }
  JavaOrder order() const;

  // These give null where there is no entry.
  TableEntry* Find(Value key) const;
  TableEntry* Remove(Value key);
  // The entry nearest to `key` in the view's own direction, or against it. With kAbsent for `key`,
  // the search begins at the view's end.
  TableEntry* Nearest(Value key, bool is_inclusive, bool is_forward) const;

  // The value that the key had, or kAbsent.
  Value Put(Value key, Value value);

  TreeTable* View(TablePart part) const;
  TreeTable* Reversed() const;
  // The view without what lies beyond `key`, towards its last entry or towards its first.
  TreeTable* Cut(Value key, bool is_inclusive, bool cuts_tail) const;
  TreeTable* Between(Value from, bool includes_from, Value to, bool includes_to) const;

 private:
  struct Tree {
    Value entries;
    JavaOrder order;
    uint32_t changes;
  };
  struct Bound {
    Value key = kAbsent;
    bool is_inclusive;
  };

  TreeTable* Copy(const Type& type) const;
  bool IsBeyond(Value key, const Bound& bound, bool is_upper) const;
  bool Covers(Value key) const;

  Tree* tree_;
  Bound low_, high_;
  bool is_reversed_;
  TablePart part_;
};

// Iterator.remove, for an iterator of kTreeIteratorType.
void RemoveThroughTreeIterator(Value iterator);

}  // namespace kiln
