// Comparators and sorting.
#include "runtime/core/collections/sort.h"

#include <algorithm>

#include "runtime/core/call.h"
#include "runtime/core/collections/rank_sort.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr Slots kNaturalOrderSlots{
    .compare = [](Value /*self*/, Value a, Value b) { return Compare(a, b); }};
constinit const Type kNaturalOrderType{.name = "clojure.lang.RT$DefaultComparator",
                                       .interfaces = kComparator | kSerializable,
                                       .slots = &kNaturalOrderSlots};
constinit const Object kNaturalOrder{&kNaturalOrderType};

// Fewer items than this are sorted by insertion alone.
constexpr int64_t kFewestToMerge = 32;

// TimSort, with the JVM's comparisons in the JVM's order. Programs can tell: a comparator may have
// effects, and one that is inconsistent, such as `<=` or `compare` on NaNs, gives an order or an
// exception that depends on which pairs it is asked about.
//
// std::stable_sort would not do in any case. Its buffer is hidden from the collector, and such a
// comparator makes it run off the array. Here every position follows from counts alone, so neither
// the comparator nor another thread's writes can lead outside the items.
//
// `Comparison` takes two items and returns a negative number, zero or a positive one.
template <typename Item, typename Comparison>
class TimSorter {
 public:
  explicit TimSorter(Comparison compare) : compare_(compare) {}

  void Sort(Item* items, int64_t count) {
    const int64_t shortest = ShortestRun(count);
    scratch_size_ = count / 2;
    for (Item* const end = items + count; items < end;) {
      const Run run = TakeRun(items, end - items, shortest);
      runs_[run_count_++] = run;
      items += run.size;
      MergeUnbalancedRuns();
    }
    while (run_count_ > 1) MergeNearTop();
  }

 private:
  struct Run {
    Item* start;
    int64_t size;
  };
  static constexpr int64_t kGallopWorthwhile = 7;
  // The sizes of pending runs grow at least as Fibonacci numbers do.
  static constexpr int kMostPendingRuns = 49;

  // A size that cuts `count` items into a power of two of runs, or a little fewer.
  static int64_t ShortestRun(int64_t count) {
    int64_t round_up = 0;
    for (; count >= kFewestToMerge; count /= 2) round_up |= count % 2;
    return count + round_up;
  }

  // Sorts the leading items: those that are already in either order, and at least `shortest`.
  Run TakeRun(Item* items, int64_t count, int64_t shortest) {
    if (count == 1) return {items, 1};
    const auto before = [this](const Item& a, const Item& b) { return compare_(a, b) < 0; };
    const bool descends = before(items[1], items[0]);
    int64_t size = 2;
    while (size < count && before(items[size], items[size - 1]) == descends) ++size;
    if (descends) std::reverse(items, items + size);
    for (; size < std::min(count, shortest); ++size) {
      const Item item = items[size];
      Item* place = items + Bisect(0, size, [&](int64_t i) { return !before(item, items[i]); });
      // By exchanges, which the compiler does not turn into a call of memmove.
      for (Item carried = item; place <= items + size; ++place) std::swap(carried, *place);
    }
    return {items, size};
  }

  int64_t SizeFromTop(int depth) const { return runs_[run_count_ - 1 - depth].size; }

  void MergeUnbalancedRuns() {
    const auto is_outweighed = [this](int depth) {
      return depth < run_count_ &&
             SizeFromTop(depth) <= SizeFromTop(depth - 1) + SizeFromTop(depth - 2);
    };
    while (run_count_ > 1 &&
           (is_outweighed(2) || is_outweighed(3) || SizeFromTop(1) <= SizeFromTop(0))) {
      MergeNearTop();
    }
  }

  // Merges the last run but one with the smaller of its neighbours.
  void MergeNearTop() {
    const int index = run_count_ - (run_count_ > 2 && SizeFromTop(2) < SizeFromTop(0) ? 3 : 2);
    Run earlier = runs_[index];
    Run later = runs_[index + 1];
    runs_[index].size += later.size;
    std::copy(runs_ + index + 2, runs_ + run_count_, runs_ + index + 1);
    --run_count_;

    // Items at the two outer ends may be in place already.
    const int64_t placed = CountBefore<true>(later.start[0], earlier, /*with_ties=*/true);
    earlier = {earlier.start + placed, earlier.size - placed};
    if (earlier.size == 0) return;
    later.size = CountBefore<false>(earlier.start[earlier.size - 1], later, /*with_ties=*/false);
    if (later.size == 0) return;
    if (earlier.size <= later.size) {
      Merge<true>(earlier, later);
    } else {
      Merge<false>(earlier, later);
    }
  }

  // The first index in [low, high) for which `holds` is false, or `high`.
  static int64_t Bisect(int64_t low, int64_t high, const auto& holds) {
    while (low < high) {
      const int64_t middle = low + (high - low) / 2;
      if (holds(middle)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  // How many items of `run` go before `key`. It gallops from one end, by steps that double.
  template <bool kFromStart>
  int64_t CountBefore(Item key, Run run, bool with_ties) {
    const auto goes_before = [&](int64_t index) {
      return compare_(key, run.start[index]) >= (with_ties ? 0 : 1);
    };
    int64_t passed = 0;
    int64_t probe = 0;
    while (probe < run.size &&
           goes_before(kFromStart ? probe : run.size - 1 - probe) == kFromStart) {
      passed = probe + 1;
      probe = 2 * probe + 1;
    }
    probe = std::min(probe, run.size);
    return kFromStart ? Bisect(passed, probe, goes_before)
                      : Bisect(run.size - probe, run.size - passed, goes_before);
  }

  // Sets the shorter run aside, and fills the space of both from that run's end.
  template <bool kForward>
  void Merge(Run earlier, Run later) {
    Run& aside = kForward ? earlier : later;
    Run& staying = kForward ? later : earlier;
    Item* out = kForward ? earlier.start : later.start + later.size;
    if (scratch_ == nullptr) scratch_ = static_cast<Item*>(Allocate(scratch_size_ * sizeof(Item)));
    std::copy_n(aside.start, aside.size, scratch_);
    aside.start = scratch_;

    const auto head = [](const Run& run) { return run.start[kForward ? 0 : run.size - 1]; };
    // Moves items to the output, and returns whether there is still anything to decide.
    const auto take = [&](Run& run, int64_t count) __attribute__((always_inline)) {
      run.size -= count;
      for (; count > 0; --count) {
        if constexpr (kForward) {
          *out++ = *run.start++;
        } else {
          *--out = run.start[run.size + count - 1];
        }
      }
      return staying.size > 0 && aside.size > 1;
    };
    const auto count_ahead = [&](const Run& run, const Run& other, bool with_ties) {
      const int64_t before = CountBefore<kForward>(head(other), run, with_ties);
      return kForward ? before : run.size - before;
    };

    // Item by item, until one run has won often enough in a row.
    const auto step = [&] {
      for (int64_t staying_wins = 0, aside_wins = 0;
           staying_wins + aside_wins < streak_to_gallop_;) {
        if (compare_(head(later), head(earlier)) < 0) {
          ++staying_wins;
          aside_wins = 0;
          if (!take(staying, 1)) return false;
        } else {
          ++aside_wins;
          staying_wins = 0;
          if (!take(aside, 1)) return false;
        }
      }
      return true;
    };
    // Stretch by stretch, for as long as the stretches are long.
    const auto gallop = [&] {
      for (bool pays = true; pays; --streak_to_gallop_) {
        const int64_t from_earlier = count_ahead(earlier, later, /*with_ties=*/true);
        if (!take(earlier, from_earlier) || !take(later, 1)) return false;
        const int64_t from_later = count_ahead(later, earlier, /*with_ties=*/false);
        if (!take(later, from_later) || !take(earlier, 1)) return false;
        pays = std::max(from_earlier, from_later) >= kGallopWorthwhile;
      }
      streak_to_gallop_ = std::max<int64_t>(streak_to_gallop_, 0) + 2;
      return true;
    };

    for (bool goes_on = take(staying, 1); goes_on;) goes_on = step() && gallop();
    streak_to_gallop_ = std::max<int64_t>(streak_to_gallop_, 1);
    // The trimming showed that the run set aside has the very last item.
    if (aside.size == 0) {
      ThrowNew(kIllegalArgumentExceptionType, "Comparison method violates its general contract!");
    }
    take(staying, staying.size);
    take(aside, aside.size);
  }

  Comparison compare_;
  Run runs_[kMostPendingRuns];
  int run_count_ = 0;
  int64_t streak_to_gallop_ = kGallopWorthwhile;
  Item* scratch_ = nullptr;
  int64_t scratch_size_ = 0;
};

template <typename Item, typename Comparison>
void TimSort(Item* items, size_t count, Comparison compare) {
  TimSorter<Item, Comparison>(compare).Sort(items, static_cast<int64_t>(count));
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

// Characters, or narrow Longs, are in the order of their words, and equal ones are the same.
bool TrySortFewWords(Value* items, size_t count) {
  const auto all = [=](auto test) { return std::all_of(items, items + count, test); };
  if (!all([](Value item) { return item.IsFixnum(); }) &&
      !all([](Value item) { return item.IsChar(); })) {
    return false;
  }
  // An insertion sort without a branch that depends on the items.
  for (size_t end = 1; end < count; ++end) {
    uint64_t carried = items[end].bits;
    for (size_t i = 0; i < end; ++i) {
      const uint64_t resident = items[i].bits;
      items[i].bits = std::min(resident, carried);
      carried = std::max(resident, carried);
    }
    items[end].bits = carried;
  }
  return true;
}

void SortByKeys(Value* items, Values keys, Order order) {
  struct Keyed {
    Value key;
    Value item;
  };
  auto* pairs = NewItems<Keyed>(keys.size);
  for (size_t i = 0; i < keys.size; ++i) pairs[i] = {keys[i], items[i]};
  TimSort(pairs, keys.size,
          [order](const Keyed& a, const Keyed& b) { return order(a.key, b.key); });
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
  // Ranks are not worth making for a few items.
  if (count < kFewestToMerge) {
    if (known == KnownOrder::kNatural && key_function == kAbsent && TrySortFewWords(items, count)) {
      return;
    }
    known = KnownOrder::kUnknown;
  }
  if (key_function == kAbsent) {
    if (!TrySortByRank(items, {items, count}, known)) TimSort(items, count, order);
    return;
  }
  auto* keys = NewItems<Value>(count);
  for (size_t i = 0; i < count; ++i) keys[i] = Invoke(key_function, items[i]);
  if (!TrySortByRank(items, {keys, count}, known)) SortByKeys(items, {keys, count}, order);
}

}  // namespace kiln
