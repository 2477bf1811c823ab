// The algorithms of java.util.Collections, and the members of List that rewrite every item.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/java_order.h"
#include "runtime/java/util/mutable_list.h"
#include "runtime/java/util/random.h"
#include "runtime/java/util/synchronized_view.h"

namespace kiln {
namespace {

void ReplaceItems(Value list, Values items) {
  if (MutableList* plain = MutableList::Plain(list)) {
    for (size_t i = 0; i < items.size; ++i) plain->Exchange(static_cast<int64_t>(i), items[i]);
    return;
  }
  for (size_t i = 0; i < items.size; ++i) ListSet(list, static_cast<int64_t>(i), items[i]);
}

KILN_INLINE void Swap(Value list, int64_t a, int64_t b) {
  if (MutableList* plain = MutableList::Plain(list)) {
    plain->Exchange(a, plain->Exchange(b, plain->At(a)));
  } else {
    ListSet(list, a, ListSet(list, b, ListGet(list, a)));
  }
}

GcVector<Value> ItemsOfList(Value list) { return CollectionItems(CheckReceiver(list, kListType)); }

struct ReversedOrder : Object {
  JavaOrder order;
};

constexpr Slots kReversedOrderSlots{.compare = [](Value self, Value a, Value b) {
  CheckStack();
  return self.As<ReversedOrder>()->order(b, a);
}};
constinit const Type kReversedOrderType{.name = "java.util.Collections$ReverseComparator",
                                        .interfaces = kComparator | kSerializable,
                                        .slots = &kReversedOrderSlots};

constinit const ReversedOrder kReversedNaturalOrder{{&kReversedOrderType}, {}};

// Where `part` first or last occurs in `list`, or -1.
int64_t FindSubList(Value list, Value part, bool from_end) {
  const GcVector<Value> items = ItemsOfList(list);
  const GcVector<Value> wanted = ItemsOfList(part);
  const int64_t last = std::ssize(items) - std::ssize(wanted);
  for (int64_t step = 0; step <= last; ++step) {
    const int64_t start = from_end ? last - step : step;
    if (std::equal(wanted.begin(), wanted.end(), items.begin() + start, Equals)) return start;
  }
  return -1;
}

}  // namespace

void ListSort(Value self, Value comparator) {
  KILN_PASS_THROUGH_VIEW(ListSort, comparator);
  GcVector<Value> items = ItemsOfList(self);
  JavaOrder(comparator).Sort(items.data(), items.size());
  ReplaceItems(self, items);
}

void ListSortBy(Value list, Value comparator) {
  ListSort(CheckReceiver(list, kListType), comparator);
}
void ListSortNaturally(Value list) { ListSortBy(list, kNil); }

void ListReverse(Value list) {
  GcVector<Value> items = ItemsOfList(list);
  std::reverse(items.begin(), items.end());
  ReplaceItems(list, items);
}

void ListSwap(Value list, int64_t a, int64_t b) { Swap(CheckReceiver(list, kListType), a, b); }

void ListShuffleBy(Value list, Value random) {
  CheckReceiver(random, kRandomType);
  for (int64_t rest = CollectionSize(CheckReceiver(list, kListType)); rest > 1; --rest) {
    Swap(list, rest - 1, RandomNextIntBelow(random, rest));
  }
}

void ListShuffle(Value list) { ListShuffleBy(list, NewRandom()); }

int64_t CollectionFrequency(Value items, Value wanted) {
  const GcVector<Value> all = CollectionItems(CheckReceiver(items, kCollectionType));
  return std::count_if(all.begin(), all.end(), [&](Value item) { return Equals(wanted, item); });
}

namespace {

// The first item that no other passes on this side: 1 for the greatest, -1 for the least.
template <int kSide>
Value Extreme(Value items, Value comparator) {
  const JavaOrder order(comparator);
  Value best = kAbsent;
  const auto consider = [&](Value item) __attribute__((always_inline)) {
    if (best == kAbsent) {
      best = item;
    } else if (order.AreOrderedByBits(item, best)) {
      best = Value::FromBits(kSide > 0 ? std::max(item.bits, best.bits)
                                       : std::min(item.bits, best.bits));
    } else if (order(item, best) * kSide > 0) {
      best = item;
    }
  };
  if (IsFlatVector(items)) {
    for (const Value item : Values(items.As<FlatVector>()->items(), items.As<FlatVector>()->count))
      consider(item);
  } else if (IsPlainVector(items)) {
    for (Cursor cursor(items); cursor.Advance();) consider(cursor.item());
  } else {
    const Value iterator = SlotsAs(items, kCollectionType).iterator(items);
    for (const Slots& slots = SlotsAs(iterator, kIteratorType); slots.has_next(iterator);) {
      consider(slots.next(iterator));
    }
  }
  if (best == kAbsent) ThrowEmpty();
  return best;
}

}  // namespace

Value CollectionMaxBy(Value items, Value comparator) { return Extreme<1>(items, comparator); }
Value CollectionMinBy(Value items, Value comparator) { return Extreme<-1>(items, comparator); }
Value CollectionMax(Value items) { return CollectionMaxBy(items, kNil); }
Value CollectionMin(Value items) { return CollectionMinBy(items, kNil); }

int64_t ListSearchBy(Value list, Value key, Value comparator) {
  const JavaOrder order(comparator);
  int64_t low = 0;
  for (int64_t high = CollectionSize(CheckReceiver(list, kListType)) - 1; low <= high;) {
    const int64_t middle = (low + high) / 2;
    const int64_t side = order(ListGet(list, middle), key);
    if (side == 0) return middle;
    if (side < 0) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  return -low - 1;
}

int64_t ListSearch(Value list, Value key) { return ListSearchBy(list, key, kNil); }

void ListReplaceEach(Value self, Value function) {
  KILN_PASS_THROUGH_VIEW(ListReplaceEach, function);
  KILN_PREFER_OWN(IgnoreResult, "replaceAll", function);
  for (int64_t i = 0; i < CollectionSize(self); ++i) {
    ListSet(self, i, CallFunctional(function, "apply", {{ListGet(self, i)}}));
  }
}

bool ListReplaceEqual(Value list, Value unwanted, Value replacement) {
  const GcVector<Value> items = ItemsOfList(list);
  bool changed = false;
  for (int64_t i = 0; i < std::ssize(items); ++i) {
    if (!Equals(unwanted, items[i])) continue;
    ListSet(list, i, replacement);
    changed = true;
  }
  return changed;
}

void ListFill(Value list, Value item) {
  ReplaceItems(list, GcVector<Value>(CollectionSize(CheckReceiver(list, kListType)), item));
}

void ListCopyInto(Value target, Value source) {
  const GcVector<Value> items = ItemsOfList(source);
  if (std::ssize(items) > CollectionSize(CheckReceiver(target, kListType))) {
    ThrowNew(kIndexOutOfBoundsExceptionType, "The source is longer than the destination");
  }
  ReplaceItems(target, items);
}

void ListRotate(Value list, int64_t distance) {
  GcVector<Value> items = ItemsOfList(list);
  const int64_t count = std::ssize(items);
  if (count == 0 || distance % count == 0) return;
  std::rotate(items.begin(), items.end() - (distance % count + count) % count, items.end());
  ReplaceItems(list, items);
}

int64_t ListIndexOfSubList(Value list, Value part) { return FindSubList(list, part, false); }
int64_t ListLastIndexOfSubList(Value list, Value part) { return FindSubList(list, part, true); }

bool CollectionAddEach(Value collection, Value array) {
  CheckReceiver(collection, kCollectionType);
  bool changed = false;
  for (int64_t i = 0; i < ArrayLength(array); ++i) {
    changed |= CollectionAdd(collection, ObjectArrayGet(array, i));
  }
  return changed;
}

// The one that is asked is a set if possible, and else the larger. It decides what is equal.
bool CollectionsAreDisjoint(Value walked, Value asked) {
  CheckReceiver(walked, kCollectionType);
  CheckReceiver(asked, kCollectionType);
  if (Implements(walked, Interface::kSet) ||
      (!Implements(asked, Interface::kSet) && CollectionSize(walked) > CollectionSize(asked))) {
    std::swap(walked, asked);
  }
  const GcVector<Value> items = CollectionItems(walked);
  return std::none_of(items.begin(), items.end(),
                      [asked](Value item) { return CollectionContains(asked, item); });
}

Value ReverseOrderOf(Value comparator) {
  if (comparator.IsNil()) return &kReversedNaturalOrder;
  auto* reversed = New<ReversedOrder>(kReversedOrderType);
  reversed->order = JavaOrder(comparator);
  return reversed;
}

Value ReverseNaturalOrder() { return ReverseOrderOf(kNil); }

extern const Type kCollectionUtilitiesType;
constinit const Type kCollectionUtilitiesType{.name = "java.util.Collections"};

namespace {

constexpr Member kListMembers[] = {
    KILN_MEMBER("void sort(Comparator)", ListSort),
    KILN_MEMBER("void replaceAll(UnaryOperator)", ListReplaceEach),
};
constexpr Member kUtilityMembers[] = {
    KILN_MEMBER("static void sort(List)", ListSortNaturally),
    KILN_MEMBER("static void sort(List, Comparator)", ListSortBy),
    KILN_MEMBER("static void reverse(List)", ListReverse),
    KILN_MEMBER("static void swap(List, int, int)", ListSwap),
    KILN_MEMBER("static void shuffle(List)", ListShuffle),
    KILN_MEMBER("static void shuffle(List, Random)", ListShuffleBy),
    KILN_MEMBER("static int frequency(Collection, Object)", CollectionFrequency),
    KILN_MEMBER("static Object max(Collection)", CollectionMax),
    KILN_MEMBER("static Object max(Collection, Comparator)", CollectionMaxBy),
    KILN_MEMBER("static Object min(Collection)", CollectionMin),
    KILN_MEMBER("static Object min(Collection, Comparator)", CollectionMinBy),
    KILN_MEMBER("static int binarySearch(List, Object)", ListSearch),
    KILN_MEMBER("static int binarySearch(List, Object, Comparator)", ListSearchBy),
    KILN_MEMBER("static boolean replaceAll(List, Object, Object)", ListReplaceEqual),
    KILN_MEMBER("static void fill(List, Object)", ListFill),
    KILN_MEMBER("static void copy(List, List)", ListCopyInto),
    KILN_MEMBER("static void rotate(List, int)", ListRotate),
    KILN_MEMBER("static int indexOfSubList(List, List)", ListIndexOfSubList),
    KILN_MEMBER("static int lastIndexOfSubList(List, List)", ListLastIndexOfSubList),
    KILN_MEMBER("static boolean addAll(Collection, Object[])", CollectionAddEach),
    KILN_MEMBER("static boolean disjoint(Collection, Collection)", CollectionsAreDisjoint),
    KILN_MEMBER("static Comparator reverseOrder()", ReverseNaturalOrder),
    KILN_MEMBER("static Comparator reverseOrder(Comparator)", ReverseOrderOf),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kListType, kListMembers),
                                  KILN_CLASS(kCollectionUtilitiesType, kUtilityMembers)};

}  // namespace

KILN_MODULE(JavaAlgorithms, kClasses);

}  // namespace kiln
