// The order of java.util's sorted collections and algorithms.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

// A Comparator, or else `compareTo`, which unlike `compare` refuses nil and numbers of different
// classes.
class JavaOrder {
 public:
  JavaOrder() = default;
  // Nil means the natural order. Throws ClassCastException for what is no Comparator.
  explicit JavaOrder(Value comparator) : comparator_(CheckCast(comparator, kComparatorType)) {}

  int64_t operator()(Value a, Value b) const {
    if (!comparator_.IsNil()) return comparator_.object->type->slots->compare(comparator_, a, b);
    if (a.IsFixnum() && b.IsFixnum()) return (a.bits > b.bits) - (a.bits < b.bits);
    return CompareNaturally(a, b);
  }

  // Nil for the natural order.
  Value comparator() const { return comparator_; }
  // An object even for the natural order.
  Value AsComparator() const;
  // Throws if the natural order could compare `key` with nothing.
  void CheckKey(Value key) const {
    if (comparator_.IsNil() && !key.IsFixnum()) CheckReceiver(key, kComparableType);
  }
  void Sort(Value* items, size_t count) const;

 private:
  static int64_t CompareNaturally(Value a, Value b);

  Value comparator_;
};

// Collections.reverseOrder.
Value ReverseOrderOf(Value comparator);

}  // namespace kiln
