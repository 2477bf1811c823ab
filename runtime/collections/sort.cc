// Comparators and sorting.
#include "runtime/collections/sort.h"

#include <algorithm>

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/numbers/numbers.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

constexpr Slots kNaturalOrderSlots{
    .compare = [](Value /*self*/, Value a, Value b) { return Compare(a, b); }};
constinit const Type kNaturalOrderType{.name = "clojure.lang.RT$DefaultComparator",
                                       .interfaces = kComparator | kSerializable,
                                       .slots = &kNaturalOrderSlots};
constinit const Object kNaturalOrder{&kNaturalOrderType};

// std::stable_sort will not do: its buffer is hidden from the collector, and a comparator such as
// `<=` makes it run off the array. Below this size, the JVM's very comparisons are made in the
// JVM's order, so that such a comparator gives the JVM's result too.
constexpr size_t kShortRun = 32;

void InsertionSort(Value* items, size_t count, const auto& before) {
  if (count < 2) return;
  const bool descends = before(items[1], items[0]);
  size_t sorted = 2;
  while (sorted < count && before(items[sorted], items[sorted - 1]) == descends) ++sorted;
  if (descends) std::reverse(items, items + sorted);
  for (Value* next = items + sorted; next < items + count; ++next) {
    const Value item = *next;
    Value* place = std::upper_bound(items, next, item, before);
    std::copy_backward(place, next, next + 1);
    *place = item;
  }
}

void MergeSort(Value* items, size_t count, Value* scratch, const auto& before) {
  if (count < kShortRun) return InsertionSort(items, count, before);
  const size_t half = count / 2;
  MergeSort(items, half, scratch, before);
  MergeSort(items + half, count - half, scratch, before);
  if (!before(items[half], items[half - 1])) return;
  std::merge(items, items + half, items + half, items + count, scratch, before);
  std::copy_n(scratch, count, items);
}

}  // namespace

Order::Order(Value comparator)
    : comparator_(comparator == &kNaturalOrder ? kNil : CheckCast(comparator, kComparatorType)) {}

Value Order::comparator() const { return comparator_.IsNil() ? &kNaturalOrder : comparator_; }

void Order::CheckKey(Value key) const {
  // A BigInt is a Number, but is not Comparable.
  if (comparator_.IsNil() && !key.IsNil() && !Implements(key, Interface::kComparable) &&
      !IsNumber(key)) {
    ThrowNew(kClassCastExceptionType, "Default comparator requires nil, Number, or Comparable: %s",
             StrText(key).c_str());
  }
}

void SortValues(Value* items, size_t count, Order order) {
  auto* scratch =
      count < kShortRun ? nullptr : static_cast<Value*>(Allocate(count * sizeof(Value)));
  MergeSort(items, count, scratch, [order](Value a, Value b) { return order(a, b) < 0; });
}

}  // namespace kiln
