// Comparators and sorting.
#pragma once

#include "runtime/core/equality.h"

namespace kiln {

// A java.util.Comparator, or the natural order of `compare`, which needs no call.
class Order {
 public:
  Order() = default;
  // Nil means the natural order. Throws ClassCastException for what is no Comparator.
  explicit Order(Value comparator);

  int64_t operator()(Value a, Value b) const {
    if (!comparator_.IsNil()) return comparator_.object->type->slots->compare(comparator_, a, b);
    if (a.IsFixnum() && b.IsFixnum()) return (a.bits > b.bits) - (a.bits < b.bits);
    return Compare(a, b);
  }

  bool is_natural() const { return comparator_.IsNil(); }
  // An object even for the natural order.
  Value comparator() const;
  // Throws if the natural order could compare `key` with nothing.
  void CheckKey(Value key) const;

 private:
  Value comparator_;
};

// What the caller knows of a comparator: that it is `compare`, `<` or `>`.
enum class KnownOrder : uint8_t { kUnknown, kNatural, kAscendingNumbers, kDescendingNumbers };

// Stable, and safe whatever the comparator answers or throws. Unless `key_function` is kAbsent, the
// order is that of its results.
void SortValues(Value* items, size_t count, Order order, KnownOrder known = KnownOrder::kUnknown,
                Value key_function = kAbsent);

}  // namespace kiln
