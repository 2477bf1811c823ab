// Sequences that compute their items: range, repeat, iterate and cycle. Reducing one makes no
// cells. A loop over one may call no function that checks the stack, so those that can be endless
// check it themselves, which is how a REPL stops them.
#include <algorithm>

#include "runtime/core/collections/seq.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/sync.h"

namespace kiln {
namespace {

// A range of longs whose count fits an int.

const Progression& NumbersOf(Value self) { return self.As<LongRange>()->numbers; }

Value NewLongRange(Progression numbers) {
  auto* range = New<LongRange>(kLongRangeType);
  range->numbers = numbers;
  return range;
}

Value DropLongs(Value self, int64_t count) {
  if (count <= 0) return self;
  return count < NumbersOf(self).count ? NewLongRange(NumbersOf(self).From(count)) : kNil;
}

constexpr Slots kLongRangeSlots = [] {
  Slots slots = SeqSlots<LongRange>([](Value self) { return BoxLong(NumbersOf(self).start); },
                                    [](Value self) { return DropLongs(self, 1); },
                                    [](Value self) { return NumbersOf(self).count; });
  slots.chunked_first = [](Value self) {
    const Progression& numbers = NumbersOf(self);
    return NewLongChunk({numbers.start, numbers.step, std::min(numbers.count, kChunkSize)});
  };
  slots.chunked_next = [](Value self) { return DropLongs(self, kChunkSize); };
  slots.chunked_more = ChunkedMoreByNext;
  slots.drop = DropLongs;
  slots.reduce_init = [](Value self, Value function, Value initial) {
    Reduction reduction(function, initial);
    const Progression numbers = NumbersOf(self);
    for (int64_t i = 0; i < numbers.count && reduction.Add(BoxLong(numbers.At(i)));) ++i;
    return reduction.Finish();
  };
  return slots;
}();

// Any other range. Each item is the sum of the one before and the step, rounding errors and all.

struct Range : Obj {
  Value start;
  Value end;
  Value step;
  int32_t left_in_chunk;
  bool ascends;

  bool IsPast(Value number) const {
    return ascends ? GreaterOrEqual(number, end) : LessOrEqual(number, end);
  }
};

Value DropNumbers(Value self, int32_t count) {
  CheckStack();
  const auto* range = self.As<Range>();
  Value start = range->start;
  for (int32_t i = 0; i < count; ++i) start = PromotingAdd(start, range->step);
  if (range->IsPast(start)) return kNil;
  auto* rest = CopyOf<Range>(self);
  rest->meta = kNil;
  rest->start = start;
  rest->left_in_chunk = count < range->left_in_chunk ? range->left_in_chunk - count : kChunkSize;
  return rest;
}

constexpr Slots kRangeSlots = [] {
  Slots slots = SeqSlots<Range>([](Value self) { return self.As<Range>()->start; },
                                [](Value self) { return DropNumbers(self, 1); });
  slots.chunked_first = [](Value self) {
    const auto* range = self.As<Range>();
    const Value buffer = NewChunkBuffer(range->left_in_chunk);
    Value number = range->start;
    for (int32_t i = 0; i < range->left_in_chunk && !range->IsPast(number); ++i) {
      ChunkAppend(buffer, number);
      number = PromotingAdd(number, range->step);
    }
    return FinishChunk(buffer);
  };
  slots.chunked_next = [](Value self) {
    return DropNumbers(self, self.As<Range>()->left_in_chunk);
  };
  slots.chunked_more = ChunkedMoreByNext;
  slots.reduce_init = [](Value self, Value function, Value initial) {
    Reduction reduction(function, initial);
    const auto* range = self.As<Range>();
    for (Value number = range->start; !range->IsPast(number) && reduction.Add(number);) {
      CheckStack();
      number = PromotingAdd(number, range->step);
    }
    return reduction.Finish();
  };
  return slots;
}();

bool IsFixedInteger(Value number) {
  return IsLong(number) || (number.IsSmall() && IsInteger(number));
}

// kAbsent if the range needs the general form.
Value TryLongRange(int64_t start, int64_t end, int64_t step) {
  if (step == 0) return start == end ? EmptyList() : NewEndlessRepeat(BoxLong(start));
  if (step > 0 ? end <= start : end >= start) return EmptyList();
  const auto from = static_cast<uint64_t>(start);
  const auto to = static_cast<uint64_t>(end);
  const auto stride = static_cast<uint64_t>(step);
  const uint64_t last = step > 0 ? (to - from - 1) / stride : (from - to - 1) / -stride;
  if (last >= INT32_MAX) return kAbsent;
  return NewLongRange({start, step, static_cast<int64_t>(last) + 1});
}

int64_t RefuseToHash(Value self) {
  ThrowNew(kUnsupportedOperationExceptionType, "An endless %s has no hash", TypeOf(self)->name);
}

// repeat

struct Repeat : Obj {
  Value item;
  int64_t count;  // kEndless, or at least 1
};
constexpr int64_t kEndless = -1;

Value MakeRepeat(int64_t count, Value item) {
  auto* repeat = New<Repeat>(kRepeatType);
  repeat->item = item;
  repeat->count = count;
  return repeat;
}

Value DropRepeats(Value self, int64_t count) {
  const auto* repeat = self.As<Repeat>();
  if (repeat->count == kEndless) CheckStack();
  if (count <= 0 || repeat->count == kEndless) return self;
  return count < repeat->count ? MakeRepeat(repeat->count - count, repeat->item) : kNil;
}

template <int64_t (*HashOf)(Value)>
int64_t HashOfRepeat(Value self) {
  return self.As<Repeat>()->count == kEndless ? RefuseToHash(self) : HashOf(self);
}

constexpr Slots kRepeatSlots = [] {
  Slots slots = SeqSlots<Repeat>([](Value self) { return self.As<Repeat>()->item; },
                                 [](Value self) { return DropRepeats(self, 1); });
  slots.hash_code = HashOfRepeat<SequentialHashCode>;
  slots.hasheq = HashOfRepeat<HashOrdered>;
  slots.drop = DropRepeats;
  slots.reduce_init = [](Value self, Value function, Value initial) {
    Reduction reduction(function, initial);
    const auto* repeat = self.As<Repeat>();
    for (int64_t i = 0; i != repeat->count && reduction.Add(repeat->item); ++i) CheckStack();
    return reduction.Finish();
  };
  return slots;
}();

// iterate and cycle: each cell has a state, which it computes from that of the cell before when it
// is first read. Threads that race may both compute it, and then agree on one.

struct Recurrence : Obj {
  Value rule;  // the function of `iterate`, or the whole seq of `cycle`
  Value previous;
  Value state;  // kAbsent until computed
  Value next;   // nil until made
};

Value NewRecurrence(const Type& type, Value rule, Value previous, Value state) {
  auto* cell = New<Recurrence>(type);
  cell->rule = rule;
  cell->previous = previous;
  cell->state = state;
  return cell;
}

template <Value (*Step)(Value rule, Value state)>
Value StateOf(Value self) {
  auto* cell = self.As<Recurrence>();
  if (LoadShared(cell->state) == kAbsent) {
    CheckStack();
    CompareAndSwap(cell->state.bits, kAbsent.bits, Step(cell->rule, cell->previous).bits);
  }
  return LoadShared(cell->state);
}

template <Value (*Step)(Value rule, Value state), Value (*Item)(Value state)>
constexpr Slots RecurrenceSlots() {
  Slots slots = SeqSlots<Recurrence>([](Value self) { return Item(StateOf<Step>(self)); },
                                     [](Value self) {
                                       auto* cell = self.As<Recurrence>();
                                       if (LoadShared(cell->next).IsNil()) {
                                         const Value next = NewRecurrence(
                                             *cell->type, cell->rule, StateOf<Step>(self), kAbsent);
                                         CompareAndSwap(cell->next.bits, kNil.bits, next.bits);
                                       }
                                       return LoadShared(cell->next);
                                     });
  slots.reduce_init = [](Value self, Value function, Value initial) {
    Reduction reduction(function, initial);
    const Value rule = self.As<Recurrence>()->rule;
    for (Value state = StateOf<Step>(self); reduction.Add(Item(state));) {
      CheckStack();
      state = Step(rule, state);
    }
    return reduction.Finish();
  };
  slots.hash_code = slots.hasheq = RefuseToHash;
  slots.is_realized = [](Value self) {
    return LoadShared(self.As<Recurrence>()->state) != kAbsent;
  };
  return slots;
}

Value CallOnState(Value function, Value state) { return Invoke(function, state); }
Value StateItself(Value state) { return state; }
Value FirstOfCycled(Value seq) {
  CheckStack();  // It may be a cycle too.
  return First(seq);
}
Value NextOrRestart(Value all, Value seq) {
  const Value next = Next(seq);
  return next.IsNil() ? all : next;
}

constexpr Slots kIterateSlots = RecurrenceSlots<CallOnState, StateItself>();
constexpr Slots kCycleSlots = RecurrenceSlots<NextOrRestart, FirstOfCycled>();

}  // namespace

constinit const Type kLongRangeType =
    SeqType("clojure.lang.LongRange", kLongRangeSlots, kIChunkedSeq | kCounted | kIReduce | kIDrop);
constinit const Type kRangeType =
    SeqType("clojure.lang.Range", kRangeSlots, kIChunkedSeq | kIReduce);
constinit const Type kRepeatType = SeqType("clojure.lang.Repeat", kRepeatSlots, kIReduce | kIDrop);
constinit const Type kIterateType =
    SeqType("clojure.lang.Iterate", kIterateSlots, kIReduce | kIPending);
constinit const Type kCycleType = SeqType("clojure.lang.Cycle", kCycleSlots, kIReduce | kIPending);

Value NewRange(Value start, Value end, Value step) {
  if (IsFixedInteger(start) && IsFixedInteger(end) && IsFixedInteger(step)) {
    const Value range = TryLongRange(ToLong(start), ToLong(end), ToLong(step));
    if (range != kAbsent) return range;
  }
  const bool ascends = Greater(step, Fixnum(0));
  if (NumberEquiv(start, end)) return EmptyList();
  if (NumberEquiv(step, Fixnum(0))) return NewEndlessRepeat(start);
  auto* range = New<Range>(kRangeType);
  range->start = start;
  range->end = end;
  range->step = step;
  range->left_in_chunk = kChunkSize;
  range->ascends = ascends;
  return range->IsPast(start) ? EmptyList() : range;
}

Value NewRepeat(int64_t count, Value item) {
  return count > 0 ? MakeRepeat(count, item) : EmptyList();
}

Value NewEndlessRepeat(Value item) { return MakeRepeat(kEndless, item); }

Value NewIterate(Value function, Value seed) {
  return NewRecurrence(kIterateType, CheckCast(function, kIFnType), kNil, seed);
}

Value NewCycle(Value collection) {
  const Value all = Seq(collection);
  return all.IsNil() ? EmptyList() : NewRecurrence(kCycleType, all, kNil, all);
}

}  // namespace kiln
