#include "runtime/clojure/core/walk.h"

#include <new>

#include "runtime/core/collections/runs.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"

namespace kiln {
namespace {

// A stage has its runs at hand, and needs no cursor.
struct StageWalk : Walk {
  RunSource* stage;  // null in a CursorWalk
  uint64_t pulls;
};

struct CursorWalk : StageWalk {
  Cursor cursor;
};

KILN_INLINE Values NextRunOfStage(StageWalk& walk) {
  RunSource& stage = *walk.stage;
  if (stage.pull == nullptr) return {};
  if (KILN_UNLIKELY(++walk.pulls % Cursor::kRefillsBetweenSweeps == 0)) SweepStack();
  if (stage.pull(stage)) return stage.run;
  stage.pull = nullptr;
  return {};
}

}  // namespace

constinit const Type kWalkType{.name = "kiln.lang.Walk"};

Value StartWalk(Value collection) {
  if (IsFlatVector(collection)) return collection;
  if (collection.Is(kStageType)) {
    auto* walk = New<StageWalk>(kWalkType);
    walk->stage = collection.As<RunSource>();
    return walk;
  }
  if (const int64_t count = CountIfFew(collection); count != kNotFew) {
    return VectorOfFew(collection, count);
  }
  Hold(collection);
  auto* walk = New<CursorWalk>(kWalkType);
  new (&walk->cursor) Cursor(Release(collection));
  return walk;
}

bool ContinueWalk(Value walk) {
  auto& state = *walk.As<StageWalk>();
  const Values run =
      state.stage != nullptr ? NextRunOfStage(state) : walk.As<CursorWalk>()->cursor.NextRun();
  state.items = run.data;
  state.start = state.end;
  state.end += static_cast<int64_t>(run.size);
  return !run.empty();
}

// Large maps and sets visit their entries faster than they make seqs, and `iterate` and the like
// reduce without keeping what they compute.
bool ReducesByWalking(Value collection) {
  if (!collection.IsObject()) return collection.IsNil();
  const Type* type = collection.object->type;
  return type == &kPersistentVectorType || type == &kTrieVectorType || type == &kLazySeqType ||
         type == &kStageType || type == &kLongRangeType || type == &kSubVectorType ||
         type == &kPersistentListType || type == &kConsType || type == &kChunkedConsType ||
         type == &kArraySeqType || type == &kVectorSeqType ||
         (type->Implements(Interface::kIPersistentCollection) && CountIfFew(collection) != kNotFew);
}

bool CanWalkAgain(Value collection) {
  return IsPlainVector(collection) || collection.Is(kLongRangeType) ||
         collection.Is(kPersistentListType);
}

Value ReduceUnwalked(Value function, Value initial, Value collection) {
  return Reduce(function, initial, collection);
}
Value ReduceUnwalkedFromFirst(Value function, Value collection) {
  return ReduceFromFirst(function, collection);
}

// `(range ##NaN)` is empty, though `(range 0 ##NaN)` is endless.
Value LoneRangeEnd(Value end) {
  return end.IsFixnum() || Greater(end, Fixnum(0)) ? end : Fixnum(0);
}

// A range ends at the first number that is not short of `end`, by the comparison for their types.
int64_t RangeCountSlowly(int64_t start, Value end, int64_t step) {
  const auto is_past = [&](int64_t index) {
    const Value number = BoxLong(start + index * step);
    return step > 0 ? GreaterOrEqual(number, end) : LessOrEqual(number, end);
  };
  // No program lives to count this far.
  constexpr int64_t kEndless = INT64_MAX / (2 * kSmallRangeLimit);
  int64_t low = 0;
  for (int64_t high = kEndless; low < high;) {
    const int64_t middle = low + (high - low) / 2;
    if (is_past(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object start(Object)", StartWalk, kAllocates),
    KILN_MEMBER("static boolean has(Object, long)", WalkHas),
    KILN_MEMBER("static Object item(Object, long)", WalkItem, kInert),
    KILN_MEMBER("static boolean reducesByWalking(Object)", ReducesByWalking, kInert),
    KILN_MEMBER("static boolean canWalkAgain(Object)", CanWalkAgain, kInert),
    KILN_MEMBER("static Object reduceUnwalked(Object, Object, Object)", ReduceUnwalked),
    KILN_MEMBER("static Object reduceUnwalked(Object, Object)", ReduceUnwalkedFromFirst),
    KILN_MEMBER("static Object unreduced(Object)", Unreduced, kInert),
    KILN_MEMBER("static Object loneRangeEnd(Object)", LoneRangeEnd, kInert),
    KILN_MEMBER("static long longRangeCount(long, long, long)", LongRangeCount, kInert),
    KILN_MEMBER("static long rangeCount(long, Object, long)", RangeCount, kInert),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kWalkType, kMembers)};

}  // namespace

KILN_MODULE(Walk, kClasses);

}  // namespace kiln
