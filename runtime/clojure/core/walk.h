// How compiled loops read a collection: `doseq`, and each `reduce` that has become a loop.
//
//   const Value walk = StartWalk(collection);
//   for (int64_t i = 0; WalkHas(walk, i); ++i) Use(WalkItem(walk, i));
//
// It realises a lazy seq as a Cursor does. The index must count up from 0; nothing checks that.
// Since the loop owns the index, the compiler can drop the walk over a `range` altogether.
#pragma once

#include "runtime/core/collections/flat_vector.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/site.h"

namespace kiln {

// A flat vector is its own walk, and a few items are copied into one. The rest get one of these.
extern const Type kWalkType;
struct Walk : Object {
  const Value* items;  // those from index `start` up to `end`
  int64_t start;
  int64_t end;
};

Value StartWalk(Value collection);
// Reads the next run of items, and returns whether there was one.
bool ContinueWalk(Value walk);

KILN_INLINE bool WalkHasCalling(Value walk, int64_t index, auto call) {
  if (walk.object->type != &kWalkType) return index < walk.As<FlatVector>()->count;
  return KILN_LIKELY(index < walk.As<Walk>()->end) || call(ContinueWalk, walk);
}
KILN_INLINE bool WalkHas(Value walk, int64_t index) {
  return WalkHasCalling(walk, index, CallPlainly());
}

KILN_INLINE Value WalkItem(Value walk, int64_t index) {
  if (walk.object->type != &kWalkType) return walk.As<FlatVector>()->items()[index];
  return walk.As<Walk>()->items[index - walk.As<Walk>()->start];
}

// Whether walking is as good a way to reduce this collection as its own.
bool ReducesByWalking(Value collection);

// Whether a second walk would have no effect, and holding the collection for it keeps nothing more.
bool CanWalkAgain(Value collection);

// Reduce and ReduceFromFirst, under names that no pass turns into a loop again.
Value ReduceUnwalked(Value function, Value initial, Value collection);
Value ReduceUnwalkedFromFirst(Value function, Value collection);

KILN_INLINE Value Unreduced(Value value) {
  return IsReduced(value) ? value.As<Reduced>()->value : value;
}

// The end that `(range end)` has.
Value LoneRangeEnd(Value end);

// The length of `(range start end step)`, or the greatest long if it is longer.
KILN_INLINE int64_t LongRangeCount(int64_t start, int64_t end, int64_t step) {
  if (step == 0) return start == end ? 0 : INT64_MAX;
  if (step > 0 ? end <= start : end >= start) return 0;
  const auto distance = static_cast<uint64_t>(end) - static_cast<uint64_t>(start);
  const auto stride = static_cast<uint64_t>(step);
  const uint64_t last = step > 0 ? (distance - 1) / stride : (-distance - 1) / -stride;
  return last >= INT64_MAX ? INT64_MAX : static_cast<int64_t>(last) + 1;
}

// The same for any `end`, where `start` and `step` are small and `step` is not 0.
inline constexpr int64_t kSmallRangeLimit = 1 << 10;
int64_t RangeCountSlowly(int64_t start, Value end, int64_t step);
KILN_INLINE int64_t RangeCount(int64_t start, Value end, int64_t step) {
  return KILN_LIKELY(end.IsFixnum()) ? LongRangeCount(start, end.AsFixnum(), step)
                                     : RangeCountSlowly(start, end, step);
}

}  // namespace kiln
