// java.util.concurrent.atomic.AtomicLong. Its functions serve AtomicInteger too.
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/numbers/other_number.h"
#include "runtime/core/text/string.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

namespace {

int64_t Wrapped(Value self, int64_t number) {
  return BuiltInTypeOf(self.object) == &kAtomicIntegerType ? UncheckedLongToInt(number) : number;
}

// Replaces the number with `compute` of it, and returns the new number or the old.
template <typename Compute>
int64_t UpdateNumber(Value self, bool return_new, Compute compute) {
  for (;;) {
    const int64_t before = __atomic_load_n(&NumberIn(self), __ATOMIC_SEQ_CST);
    const int64_t after = Wrapped(self, compute(before));
    if (CompareAndSwap(NumberIn(self), before, after)) return return_new ? after : before;
  }
}

int64_t AddToNumber(Value self, bool return_new, int64_t step) {
  return UpdateNumber(self, return_new, [step](int64_t n) { return WrappingAddLong(n, step); });
}

Value CallOnLongs(Value self, Value function, Values arguments) {
  return CallFunctional(
      function, BuiltInTypeOf(self.object) == &kAtomicIntegerType ? "applyAsInt" : "applyAsLong",
      arguments);
}

int64_t Accumulate(Value self, bool return_new, int64_t operand, Value function) {
  return UpdateNumber(self, return_new, [=](int64_t n) {
    return ToLong(CallOnLongs(self, function, {{BoxLong(n), BoxLong(operand)}}));
  });
}

int64_t CallOnNumber(Value self, bool return_new, Value function) {
  return UpdateNumber(self, return_new, [=](int64_t n) {
    return ToLong(CallOnLongs(self, function, {{BoxLong(n)}}));
  });
}

}  // namespace

Value MakeCounter(const Type& type, int64_t number) {
  const Value counter = New<Counter>(type);
  NumberIn(counter) = number;
  return counter;
}

Value NewAtomicLong(int64_t number) { return MakeCounter(kAtomicLongType, number); }
Value NewZeroAtomicLong() { return NewAtomicLong(0); }

Value CounterText(Value self) { return ToString(BoxLong(CounterGet(self))); }
int64_t CounterGet(Value self) { return __atomic_load_n(&NumberIn(self), __ATOMIC_SEQ_CST); }
int64_t CounterGetInt(Value self) { return UncheckedLongToInt(CounterGet(self)); }
double CounterGetDouble(Value self) { return static_cast<double>(CounterGet(self)); }
int64_t CounterGetAndSet(Value self, int64_t number) {
  return __atomic_exchange_n(&NumberIn(self), number, __ATOMIC_SEQ_CST);
}
void CounterSet(Value self, int64_t number) { CounterGetAndSet(self, number); }
bool CounterCompareAndSet(Value self, int64_t expected, int64_t number) {
  return __atomic_compare_exchange_n(&NumberIn(self), &expected, number, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}
int64_t CounterAddAndGet(Value self, int64_t step) { return AddToNumber(self, true, step); }
int64_t CounterGetAndAdd(Value self, int64_t step) { return AddToNumber(self, false, step); }
int64_t CounterIncrementAndGet(Value self) { return CounterAddAndGet(self, 1); }
int64_t CounterDecrementAndGet(Value self) { return CounterAddAndGet(self, -1); }
int64_t CounterGetAndIncrement(Value self) { return CounterGetAndAdd(self, 1); }
int64_t CounterGetAndDecrement(Value self) { return CounterGetAndAdd(self, -1); }
int64_t CounterUpdateAndGet(Value self, Value f) { return CallOnNumber(self, true, f); }
int64_t CounterGetAndUpdate(Value self, Value f) { return CallOnNumber(self, false, f); }
int64_t CounterAccumulateAndGet(Value self, int64_t x, Value f) {
  return Accumulate(self, true, x, f);
}
int64_t CounterGetAndAccumulate(Value self, int64_t x, Value f) {
  return Accumulate(self, false, x, f);
}
int64_t CounterCompareAndExchange(Value self, int64_t expected, int64_t number) {
  return UpdateNumber(self, false, [=](int64_t n) { return n == expected ? number : n; });
}

namespace {

constexpr OtherNumberSlots kSlots{{.to_string = CounterText}, CounterGet};

constexpr Member kLongMembers[] = {KILN_MEMBER("new()", NewZeroAtomicLong),
                                   KILN_MEMBER("new(long)", NewAtomicLong),
                                   KILN_COUNTER_MEMBERS("long", "Long")};

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicLongType, kLongMembers)};

}  // namespace

KILN_MODULE(AtomicLong, kClasses);

constinit const Type kAtomicLongType = JvmClass(
    {.name = "java.util.concurrent.atomic.AtomicLong", .is_extensible = true, .slots = &kSlots});

}  // namespace kiln
