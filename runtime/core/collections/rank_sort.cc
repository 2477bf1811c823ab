// Maps each key to a 64-bit rank, and sorts the ranks a byte at a time.
#include "runtime/core/collections/rank_sort.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/core/collections/vector.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

constexpr uint64_t kSignBit = uint64_t{1} << 63;
// Fewer items than this are not worth the counters of a radix sort.
constexpr size_t kShortRun = 48;

bool IsNarrowString(Value key) { return IsString(key) && !key.As<String>()->is_wide; }
bool IsPlainKeyword(Value key) {
  return IsKeyword(key) && key.As<Name>()->ns.IsNil() && IsNarrowString(key.As<Name>()->name);
}

uint64_t RankOfDouble(Value key) {
  const auto bits = __builtin_bit_cast(uint64_t, key.AsDouble() + 0.0);  // -0.0 ties with 0.0
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

// The seven characters from `start` on, and in the last byte how many there are, up to eight.
constexpr size_t kRankedCharacters = 7;
uint64_t RankOfText(Value key, size_t start) {
  if (IsKeyword(key)) key = key.As<Name>()->name;
  // Another thread may have written to an array since its keys were tested.
  if (KILN_UNLIKELY(!IsString(key) || static_cast<size_t>(key.As<String>()->length) < start))
    return 0;
  const String& text = *key.As<String>();
  const size_t left = text.length - start;
  uint64_t rank = std::min(left, kRankedCharacters + 1);
  for (size_t i = 0; i < std::min(left, kRankedCharacters); ++i) {
    rank |= uint64_t{text.narrow()[start + i]} << (8 * (kRankedCharacters - i));
  }
  return rank;
}

void InsertionSort(Ranked* items, size_t count) {
  for (size_t i = 1; i < count; ++i) {
    const Ranked item = items[i];
    size_t place = i;
    for (; place > 0 && item.rank < items[place - 1].rank; --place) items[place] = items[place - 1];
    items[place] = item;
  }
}

void SortRanks(Ranked* items, size_t count, Ranked* scratch) {
  if (count < kShortRun) return InsertionSort(items, count);
  uint64_t least = UINT64_MAX;
  for (const Ranked& item : Span(items, count)) least = std::min(least, item.rank);
  uint64_t varying = 0;
  for (const Ranked& item : Span(items, count)) varying |= item.rank - least;
  Ranked* from = items;
  Ranked* to = scratch;
  for (int shift = 0; shift < 64; shift += 8) {
    if (static_cast<uint8_t>(varying >> shift) == 0) continue;
    const auto digit = [=](const Ranked& item) -> uint8_t { return (item.rank - least) >> shift; };
    uint32_t places[UINT8_MAX + 1] = {};
    for (const Ranked& item : Span(from, count)) ++places[digit(item)];
    uint32_t total = 0;
    for (uint32_t& place : places) total += std::exchange(place, total);
    for (const Ranked& item : Span(from, count)) to[places[digit(item)]++] = item;
    std::swap(from, to);
  }
  if (from != items) std::copy_n(from, count, items);
}

// The keys of `items` agree before `start`.
void SortTexts(Values keys, size_t start, Ranked* items, size_t count, Ranked* scratch) {
  constexpr size_t kLongestRankedPrefix = 64 * kRankedCharacters;  // Bounds the recursion.
  if (start == kLongestRankedPrefix) {
    const auto precedes = [keys](const Ranked& a, const Ranked& b) {
      const int64_t order = Compare(keys[a.index], keys[b.index]);
      return order != 0 ? order < 0 : a.index < b.index;
    };
    // Unlike std::sort, these stay in bounds if the keys change.
    std::make_heap(items, items + count, precedes);
    return std::sort_heap(items, items + count, precedes);
  }
  for (size_t i = 0; i < count; ++i) {
    items[i].rank = RankOfText(keys[items[i].index], start);
  }
  SortRanks(items, count, scratch);
  for (size_t first = 0, end = 0; first < count; first = end) {
    while (end < count && items[end].rank == items[first].rank) ++end;
    const bool go_on = static_cast<uint8_t>(items[first].rank) > kRankedCharacters;
    if (go_on && end - first > 1) {
      SortTexts(keys, start + kRankedCharacters, items + first, end - first, scratch);
    }
  }
}

// False unless the keys of `items` are all of one kind that has ranks.
bool SortSimpleKeys(Values keys, KnownOrder order, Ranked* items, size_t count, Ranked* scratch) {
  const auto all = [=](auto test) {
    return std::all_of(items, items + count,
                       [=](const Ranked& item) { return test(keys[item.index]); });
  };
  const auto sort_by = [=](auto rank_of) {
    const uint64_t flipped = order == KnownOrder::kDescendingNumbers ? UINT64_MAX : 0;
    for (size_t i = 0; i < count; ++i) items[i].rank = rank_of(keys[items[i].index]) ^ flipped;
    SortRanks(items, count, scratch);
  };
  const bool is_natural = order == KnownOrder::kNatural;
  if (all([](Value key) { return key.IsFixnum(); }) ||
      (is_natural && all([](Value key) { return key.IsChar(); }))) {
    sort_by([](Value key) { return key.bits; });
  } else if (all([](Value key) { return key.IsSmall(SmallKind::kInteger); })) {
    sort_by([](Value key) { return Fixnum(key.AsSmallInteger()).bits; });
  } else if (all([](Value key) { return key.IsDouble() && !std::isnan(key.AsDouble()); })) {
    sort_by(RankOfDouble);
  } else if (is_natural && (all(IsNarrowString) || all(IsPlainKeyword))) {
    SortTexts(keys, 0, items, count, scratch);
  } else {
    return false;
  }
  return true;
}

// The keys of `items` are flat vectors of one length, which agree before `column`. Only ties need
// the next column, so the entries of a map may have any values.
bool SortVectors(Values keys, int64_t column, Value* parts, Ranked* items, size_t count,
                 Ranked* scratch) {
  CheckStack();
  for (const Ranked& item : Span(items, count)) {
    // Another thread may have written to an array since its keys were tested.
    const Value key = keys[item.index];
    if (!IsFlatVector(key) || column >= key.As<Vector>()->count) return IsFlatVector(key);
    parts[item.index] = key.As<FlatVector>()->items()[column];
  }
  if (!SortSimpleKeys({parts, keys.size}, KnownOrder::kNatural, items, count, scratch))
    return false;
  for (size_t first = 0, end = 1; first < count; first = end++) {
    while (end < count && Compare(parts[items[first].index], parts[items[end].index]) == 0) ++end;
    if (end - first > 1 &&
        !SortVectors(keys, column + 1, parts, items + first, end - first, scratch)) {
      return false;
    }
  }
  return true;
}

bool AreVectorsOfOneLength(Values keys) {
  const Value first = keys[0];
  return IsFlatVector(first) && std::ranges::all_of(keys, [first](Value key) {
           return IsFlatVector(key) && key.As<Vector>()->count == first.As<Vector>()->count;
         });
}

}  // namespace

const Ranked* SortByRank(Values keys, KnownOrder order) {
  const size_t count = keys.size;
  auto* items = static_cast<Ranked*>(AllocatePointerFree(2 * count * sizeof(Ranked)));
  for (size_t i = 0; i < count; ++i) items[i].index = i;
  if (SortSimpleKeys(keys, order, items, count, items + count)) return items;
  if (order != KnownOrder::kNatural || !AreVectorsOfOneLength(keys)) return nullptr;
  auto* parts = static_cast<Value*>(Allocate(count * sizeof(Value)));
  return SortVectors(keys, 0, parts, items, count, items + count) ? items : nullptr;
}

}  // namespace kiln
