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

  KILN_INLINE int64_t operator()(Value a, Value b) const {
    if (AreOrderedByBits(a, b)) return (a.bits > b.bits) - (a.bits < b.bits);
    if (!comparator_.IsNil()) return comparator_.object->type->slots->compare(comparator_, a, b);
    return CompareNaturally(a, b);
  }
  // Whether they are small longs in their natural order, which is that of their words.
  KILN_INLINE bool AreOrderedByBits(Value a, Value b) const {
    return comparator_.IsNil() && Value::FromBits(a.bits & b.bits).IsFixnum();
  }
  // The sign of a comparison, by a single compare for small longs.
  KILN_INLINE bool IsBefore(Value a, Value b) const {
    return AreOrderedByBits(a, b) ? a.bits < b.bits : (*this)(a, b) < 0;
  }
  KILN_INLINE bool IsAfter(Value a, Value b) const {
    return AreOrderedByBits(a, b) ? a.bits > b.bits : (*this)(a, b) > 0;
  }

  // Nil for the natural order.
  Value comparator() const { return comparator_; }
  // An object even for the natural order.
  Value AsComparator() const;
  // Throws if the natural order could compare `key` with nothing.
  void CheckKey(Value key) const {
    if (comparator_.IsNil() && !key.IsFixnum() && !Implements(key, Interface::kComparable)) {
      ThrowWrongType(key, kComparableType);
    }
  }
  void Sort(Value* items, size_t count) const;

 private:
  static int64_t CompareNaturally(Value a, Value b);

  Value comparator_;
};

// Collections.reverseOrder.
Value ReverseOrderOf(Value comparator);

}  // namespace kiln
