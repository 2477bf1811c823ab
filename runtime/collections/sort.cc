// Comparators and sorting.
#include "runtime/collections/sort.h"

#include <algorithm>

#include "runtime/collections/rank_sort.h"
#include "runtime/core/call.h"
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

template <typename Item>
void InsertionSort(Item* items, size_t count, const auto& before) {
  if (count < 2) return;
  const bool descends = before(items[1], items[0]);
  size_t sorted = 2;
  while (sorted < count && before(items[sorted], items[sorted - 1]) == descends) ++sorted;
  if (descends) std::reverse(items, items + sorted);
  for (Item* next = items + sorted; next < items + count; ++next) {
    const Item item = *next;
    Item* place = std::upper_bound(items, next, item, before);
    std::copy_backward(place, next, next + 1);
    *place = item;
  }
}

template <typename Item>
void MergeSort(Item* items, size_t count, Item* scratch, const auto& before) {
  if (count < kShortRun) return InsertionSort(items, count, before);
  const size_t half = count / 2;
  MergeSort(items, half, scratch, before);
  MergeSort(items + half, count - half, scratch, before);
  if (!before(items[half], items[half - 1])) return;
  std::merge(items, items + half, items + half, items + count, scratch, before);
  std::copy_n(scratch, count, items);
}

template <typename Item>
Item* NewItems(size_t count) {
  return static_cast<Item*>(Allocate(count * sizeof(Item)));
}

bool TrySortByRank(Value* items, Values keys, KnownOrder known) {
  const Ranked* ranked = known == KnownOrder::kUnknown ? nullptr : SortByRank(keys, known);
  if (ranked == nullptr) return false;
  auto* sorted = NewItems<Value>(keys.size);
  for (size_t i = 0; i < keys.size; ++i) sorted[i] = items[ranked[i].index];
  std::copy_n(sorted, keys.size, items);
  return true;
}

void SortByKeys(Value* items, Values keys, Order order) {
  struct Keyed {
    Value key;
    Value item;
  };
  auto* pairs = NewItems<Keyed>(keys.size);
  for (size_t i = 0; i < keys.size; ++i) pairs[i] = {keys[i], items[i]};
  MergeSort(pairs, keys.size, NewItems<Keyed>(keys.size),
            [order](const Keyed& a, const Keyed& b) { return order(a.key, b.key) < 0; });
  for (size_t i = 0; i < keys.size; ++i) items[i] = pairs[i].item;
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

void SortValues(Value* items, size_t count, Order order, KnownOrder known, Value key_function) {
  if (order.is_natural()) known = KnownOrder::kNatural;
  if (key_function == kAbsent) {
    const auto before = [order](Value a, Value b) { return order(a, b) < 0; };
    if (count < kShortRun) return InsertionSort(items, count, before);
    if (TrySortByRank(items, {items, count}, known)) return;
    return MergeSort(items, count, NewItems<Value>(count), before);
  }
  if (count < kShortRun) {
    return InsertionSort(items, count, [order, key_function](Value a, Value b) {
      const Value key = Invoke(key_function, a);
      return order(key, Invoke(key_function, b)) < 0;
    });
  }
  auto* keys = NewItems<Value>(count);
  for (size_t i = 0; i < count; ++i) keys[i] = Invoke(key_function, items[i]);
  if (!TrySortByRank(items, {keys, count}, known)) SortByKeys(items, {keys, count}, order);
}

}  // namespace kiln
