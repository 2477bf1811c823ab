// The classes of java.util.concurrent.atomic.
#include "runtime/core/call.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kAtomicLongType, kAtomicIntegerType, kAtomicBooleanType, kAtomicReferenceType;
extern const Type kAtomicLongArrayType, kAtomicIntegerArrayType, kAtomicReferenceArrayType;

namespace {

// An AtomicLong, or an AtomicInteger, which stays within 32 bits.
struct Counter : Object {
  int64_t number;
};

// An AtomicReference or an AtomicBoolean.
struct Holder : Object {
  Value value;
};

int64_t& NumberIn(Value self) { return self.As<Counter>()->number; }
Value& ValueIn(Value self) { return self.As<Holder>()->value; }

int64_t Wrapped(Value self, int64_t number) {
  return self.Is(kAtomicIntegerType) ? UncheckedLongToInt(number) : number;
}

// Replaces the number with `compute` of it, and returns the new number or the old.
template <typename Compute>
int64_t UpdateNumber(Value self, bool return_new, Compute compute) {
  int64_t before = __atomic_load_n(&NumberIn(self), __ATOMIC_SEQ_CST);
  for (;;) {
    const int64_t after = Wrapped(self, compute(before));
    if (__atomic_compare_exchange_n(&NumberIn(self), &before, after, false, __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST)) {
      return return_new ? after : before;
    }
  }
}

int64_t AddToNumber(Value self, bool return_new, int64_t step) {
  return UpdateNumber(self, return_new, [step](int64_t n) { return WrappingAddLong(n, step); });
}

Value CallOnLongs(Value self, Value function, Values arguments) {
  return CallFunctional(function, self.Is(kAtomicIntegerType) ? "applyAsInt" : "applyAsLong",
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

// The function also gets `operand`, if there is one.
Value CallOnValue(Value self, bool return_new, Value function, Value operand = kAbsent) {
  for (;;) {
    const Value before = LoadShared(ValueIn(self));
    const Value arguments[] = {before, operand};
    const Value after =
        CallFunctional(function, "apply", {arguments, operand == kAbsent ? 1U : 2U});
    if (ReplaceShared(ValueIn(self), before, after)) return return_new ? after : before;
  }
}

Value MakeCounter(const Type& type, int64_t number) {
  const Value counter = New<Counter>(type);
  NumberIn(counter) = number;
  return counter;
}

Value MakeHolder(const Type& type, Value value) {
  const Value holder = New<Holder>(type);
  ValueIn(holder) = value;
  return holder;
}

// An atomic array is a row of Counters or Holders within one cell, so it shares their members.
struct Row : Object {
  int64_t length;
};
static_assert(sizeof(Counter) == sizeof(Holder));

Value ElementAt(Value self, int64_t index) {
  Row* row = self.As<Row>();
  if (index < 0 || index >= row->length) ThrowArrayIndex(index, row->length);
  return reinterpret_cast<Counter*>(row + 1) + index;
}

Value MakeRow(const Type& type, const Type& element_type, int64_t length) {
  if (length < 0) ThrowNew(kNegativeArraySizeExceptionType, "%ld", length);
  Row* row = New<Row>(type, length * sizeof(Counter));
  row->length = length;
  for (int64_t i = 0; i < length; ++i) ElementAt(row, i).As<Object>()->type = &element_type;
  return row;
}

Value CopyToRow(Value (*make)(int64_t length), Value array) {
  const Value row = make(ArrayLength(array));
  for (int64_t i = 0; i < row.As<Row>()->length; ++i) {
    if (row.Is(kAtomicReferenceArrayType)) {
      ValueIn(ElementAt(row, i)) = ArrayGet(array, i);
    } else {
      NumberIn(ElementAt(row, i)) = ToLong(ArrayGet(array, i));
    }
  }
  return row;
}

}  // namespace

Value NewAtomicLong(int64_t number) { return MakeCounter(kAtomicLongType, number); }
Value NewAtomicInteger(int64_t number) { return MakeCounter(kAtomicIntegerType, number); }
Value NewZeroAtomicLong() { return NewAtomicLong(0); }
Value NewZeroAtomicInteger() { return NewAtomicInteger(0); }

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

Value NewAtomicReference(Value value) { return MakeHolder(kAtomicReferenceType, value); }
Value NewEmptyAtomicReference() { return NewAtomicReference(kNil); }
Value HolderGet(Value self) { return LoadShared(ValueIn(self)); }
void HolderSet(Value self, Value value) { StoreShared(ValueIn(self), value); }
Value HolderGetAndSet(Value self, Value value) { return ExchangeShared(ValueIn(self), value); }
bool HolderCompareAndSet(Value self, Value expected, Value value) {
  return ReplaceIdentical(ValueIn(self), expected, value);
}
Value HolderUpdateAndGet(Value self, Value f) { return CallOnValue(self, true, f); }
Value HolderGetAndUpdate(Value self, Value f) { return CallOnValue(self, false, f); }
Value HolderAccumulateAndGet(Value self, Value x, Value f) { return CallOnValue(self, true, f, x); }
Value HolderGetAndAccumulate(Value self, Value x, Value f) {
  return CallOnValue(self, false, f, x);
}

Value NewAtomicBoolean(bool truth) { return MakeHolder(kAtomicBooleanType, BoxBoolean(truth)); }
Value NewFalseAtomicBoolean() { return NewAtomicBoolean(false); }
bool AtomicBooleanGet(Value self) { return HolderGet(self).IsTruthy(); }
void AtomicBooleanSet(Value self, bool truth) { HolderSet(self, BoxBoolean(truth)); }
bool AtomicBooleanGetAndSet(Value self, bool truth) {
  return HolderGetAndSet(self, BoxBoolean(truth)).IsTruthy();
}
bool AtomicBooleanCompareAndSet(Value self, bool expected, bool truth) {
  return HolderCompareAndSet(self, BoxBoolean(expected), BoxBoolean(truth));
}

Value NewAtomicLongArray(int64_t length) {
  return MakeRow(kAtomicLongArrayType, kAtomicLongType, length);
}
Value CopyToAtomicLongArray(Value array) { return CopyToRow(NewAtomicLongArray, array); }
Value NewAtomicIntegerArray(int64_t length) {
  return MakeRow(kAtomicIntegerArrayType, kAtomicIntegerType, length);
}
Value CopyToAtomicIntegerArray(Value array) { return CopyToRow(NewAtomicIntegerArray, array); }
Value NewAtomicReferenceArray(int64_t length) {
  return MakeRow(kAtomicReferenceArrayType, kAtomicReferenceType, length);
}
Value CopyToAtomicReferenceArray(Value array) { return CopyToRow(NewAtomicReferenceArray, array); }
int64_t AtomicArrayLength(Value self) { return self.As<Row>()->length; }

// Defines FunctionAt, which takes an array and an index in place of the receiver.
#define KILN_AT_0(Result, Function) \
  Result Function##At(Value self, int64_t index) { return Function(ElementAt(self, index)); }
#define KILN_AT_1(Result, Function, A)                  \
  Result Function##At(Value self, int64_t index, A a) { \
    return Function(ElementAt(self, index), a);         \
  }
#define KILN_AT_2(Result, Function, A, B)                    \
  Result Function##At(Value self, int64_t index, A a, B b) { \
    return Function(ElementAt(self, index), a, b);           \
  }
#define KILN_ELEMENT_FUNCTIONS(Kind, Item)             \
  KILN_AT_0(Item, Kind##Get)                           \
  KILN_AT_1(void, Kind##Set, Item)                     \
  KILN_AT_1(Item, Kind##GetAndSet, Item)               \
  KILN_AT_2(bool, Kind##CompareAndSet, Item, Item)     \
  KILN_AT_1(Item, Kind##UpdateAndGet, Value)           \
  KILN_AT_1(Item, Kind##GetAndUpdate, Value)           \
  KILN_AT_2(Item, Kind##AccumulateAndGet, Item, Value) \
  KILN_AT_2(Item, Kind##GetAndAccumulate, Item, Value)
KILN_ELEMENT_FUNCTIONS(Holder, Value)
KILN_ELEMENT_FUNCTIONS(Counter, int64_t)
KILN_AT_1(int64_t, CounterAddAndGet, int64_t)
KILN_AT_1(int64_t, CounterGetAndAdd, int64_t)
KILN_AT_0(int64_t, CounterIncrementAndGet)
KILN_AT_0(int64_t, CounterDecrementAndGet)
KILN_AT_0(int64_t, CounterGetAndIncrement)
KILN_AT_0(int64_t, CounterGetAndDecrement)
#undef KILN_ELEMENT_FUNCTIONS
#undef KILN_AT_2
#undef KILN_AT_1
#undef KILN_AT_0

namespace {

constexpr Slots kCounterSlots{
    .to_string = [](Value self) { return ToString(BoxLong(CounterGet(self))); }};
constexpr Slots kHolderSlots{.to_string = [](Value self) {
  CheckStack();
  const Value value = HolderGet(self);
  return value.IsNil() ? NewString("null") : ToString(value);
}};
constexpr Slots kRowSlots{.to_string = [](Value self) {
  TextBuilder text;
  text.Append('[');
  for (int64_t i = 0; i < AtomicArrayLength(self); ++i) {
    if (i > 0) text.AppendAscii(", ");
    text.AppendValue(ElementAt(self, i));
  }
  text.Append(']');
  return text.Finish();
}};

// The strongest memory order serves for these too.
#define KILN_WEAKER_ORDERS(type, Get, Set, CompareAndSet)                                        \
  KILN_MEMBER(type " getPlain()", Get), KILN_MEMBER(type " getOpaque()", Get),                   \
      KILN_MEMBER(type " getAcquire()", Get), KILN_MEMBER("void lazySet(" type ")", Set),        \
      KILN_MEMBER("void setPlain(" type ")", Set), KILN_MEMBER("void setOpaque(" type ")", Set), \
      KILN_MEMBER("void setRelease(" type ")", Set),                                             \
      KILN_MEMBER("boolean weakCompareAndSet(" type ", " type ")", CompareAndSet),               \
      KILN_MEMBER("boolean weakCompareAndSetPlain(" type ", " type ")", CompareAndSet),          \
      KILN_MEMBER("boolean weakCompareAndSetVolatile(" type ", " type ")", CompareAndSet)

#define KILN_COUNTER_MEMBERS(number, Prefix)                                                     \
  KILN_MEMBER(number " get()", CounterGet), KILN_MEMBER("void set(" number ")", CounterSet),     \
      KILN_MEMBER(number " getAndSet(" number ")", CounterGetAndSet),                            \
      KILN_MEMBER("boolean compareAndSet(" number ", " number ")", CounterCompareAndSet),        \
      KILN_MEMBER(number " addAndGet(" number ")", CounterAddAndGet),                            \
      KILN_MEMBER(number " getAndAdd(" number ")", CounterGetAndAdd),                            \
      KILN_MEMBER(number " incrementAndGet()", CounterIncrementAndGet),                          \
      KILN_MEMBER(number " decrementAndGet()", CounterDecrementAndGet),                          \
      KILN_MEMBER(number " getAndIncrement()", CounterGetAndIncrement),                          \
      KILN_MEMBER(number " getAndDecrement()", CounterGetAndDecrement),                          \
      KILN_MEMBER(number " updateAndGet(" Prefix "UnaryOperator)", CounterUpdateAndGet),         \
      KILN_MEMBER(number " getAndUpdate(" Prefix "UnaryOperator)", CounterGetAndUpdate),         \
      KILN_MEMBER(number " accumulateAndGet(" number ", " Prefix "BinaryOperator)",              \
                  CounterAccumulateAndGet),                                                      \
      KILN_MEMBER(number " getAndAccumulate(" number ", " Prefix "BinaryOperator)",              \
                  CounterGetAndAccumulate),                                                      \
      KILN_MEMBER(number " compareAndExchange(" number ", " number ")",                          \
                  CounterCompareAndExchange),                                                    \
      KILN_WEAKER_ORDERS(number, CounterGet, CounterSet, CounterCompareAndSet),                  \
      KILN_MEMBER("long longValue()", CounterGet), KILN_MEMBER("int intValue()", CounterGetInt), \
      KILN_MEMBER("double doubleValue()", CounterGetDouble)

constexpr Member kLongMembers[] = {KILN_MEMBER("new()", NewZeroAtomicLong),
                                   KILN_MEMBER("new(long)", NewAtomicLong),
                                   KILN_COUNTER_MEMBERS("long", "Long")};
constexpr Member kIntegerMembers[] = {KILN_MEMBER("new()", NewZeroAtomicInteger),
                                      KILN_MEMBER("new(int)", NewAtomicInteger),
                                      KILN_COUNTER_MEMBERS("int", "Int")};
#undef KILN_COUNTER_MEMBERS

constexpr Member kBooleanMembers[] = {
    KILN_MEMBER("new()", NewFalseAtomicBoolean),
    KILN_MEMBER("new(boolean)", NewAtomicBoolean),
    KILN_MEMBER("boolean get()", AtomicBooleanGet),
    KILN_MEMBER("void set(boolean)", AtomicBooleanSet),
    KILN_MEMBER("boolean getAndSet(boolean)", AtomicBooleanGetAndSet),
    KILN_MEMBER("boolean compareAndSet(boolean, boolean)", AtomicBooleanCompareAndSet),
    KILN_WEAKER_ORDERS("boolean", AtomicBooleanGet, AtomicBooleanSet, AtomicBooleanCompareAndSet),
};

constexpr Member kReferenceMembers[] = {
    KILN_MEMBER("new()", NewEmptyAtomicReference),
    KILN_MEMBER("new(Object)", NewAtomicReference),
    KILN_MEMBER("Object get()", HolderGet),
    KILN_MEMBER("void set(Object)", HolderSet),
    KILN_MEMBER("Object getAndSet(Object)", HolderGetAndSet),
    KILN_MEMBER("boolean compareAndSet(Object, Object)", HolderCompareAndSet),
    KILN_MEMBER("Object updateAndGet(UnaryOperator)", HolderUpdateAndGet),
    KILN_MEMBER("Object getAndUpdate(UnaryOperator)", HolderGetAndUpdate),
    KILN_MEMBER("Object accumulateAndGet(Object, BinaryOperator)", HolderAccumulateAndGet),
    KILN_MEMBER("Object getAndAccumulate(Object, BinaryOperator)", HolderGetAndAccumulate),
    KILN_WEAKER_ORDERS("Object", HolderGet, HolderSet, HolderCompareAndSet),
};

#define KILN_ARRAY_MEMBERS(Name, Kind, item, Prefix)                                              \
  KILN_MEMBER("new(int)", NewAtomic##Name##Array),                                                \
      KILN_MEMBER("new(" item "[])", CopyToAtomic##Name##Array),                                  \
      KILN_MEMBER("int length()", AtomicArrayLength), KILN_MEMBER(item " get(int)", Kind##GetAt), \
      KILN_MEMBER("void set(int, " item ")", Kind##SetAt),                                        \
      KILN_MEMBER("void lazySet(int, " item ")", Kind##SetAt),                                    \
      KILN_MEMBER(item " getAndSet(int, " item ")", Kind##GetAndSetAt),                           \
      KILN_MEMBER("boolean compareAndSet(int, " item ", " item ")", Kind##CompareAndSetAt),       \
      KILN_MEMBER(item " updateAndGet(int, " Prefix "UnaryOperator)", Kind##UpdateAndGetAt),      \
      KILN_MEMBER(item " getAndUpdate(int, " Prefix "UnaryOperator)", Kind##GetAndUpdateAt),      \
      KILN_MEMBER(item " accumulateAndGet(int, " item ", " Prefix "BinaryOperator)",              \
                  Kind##AccumulateAndGetAt),                                                      \
      KILN_MEMBER(item " getAndAccumulate(int, " item ", " Prefix "BinaryOperator)",              \
                  Kind##GetAndAccumulateAt)
#define KILN_COUNTER_ARRAY_MEMBERS(Name, number, Prefix)                     \
  KILN_ARRAY_MEMBERS(Name, Counter, number, Prefix),                         \
      KILN_MEMBER(number " addAndGet(int, " number ")", CounterAddAndGetAt), \
      KILN_MEMBER(number " getAndAdd(int, " number ")", CounterGetAndAddAt), \
      KILN_MEMBER(number " incrementAndGet(int)", CounterIncrementAndGetAt), \
      KILN_MEMBER(number " decrementAndGet(int)", CounterDecrementAndGetAt), \
      KILN_MEMBER(number " getAndIncrement(int)", CounterGetAndIncrementAt), \
      KILN_MEMBER(number " getAndDecrement(int)", CounterGetAndDecrementAt)

constexpr Member kLongArrayMembers[] = {KILN_COUNTER_ARRAY_MEMBERS(Long, "long", "Long")};
constexpr Member kIntegerArrayMembers[] = {KILN_COUNTER_ARRAY_MEMBERS(Integer, "int", "Int")};
constexpr Member kReferenceArrayMembers[] = {KILN_ARRAY_MEMBERS(Reference, Holder, "Object", "")};
#undef KILN_COUNTER_ARRAY_MEMBERS
#undef KILN_ARRAY_MEMBERS

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicLongType, kLongMembers),
                                  KILN_CLASS(kAtomicIntegerType, kIntegerMembers),
                                  KILN_CLASS(kAtomicBooleanType, kBooleanMembers),
                                  KILN_CLASS(kAtomicReferenceType, kReferenceMembers),
                                  KILN_CLASS(kAtomicLongArrayType, kLongArrayMembers),
                                  KILN_CLASS(kAtomicIntegerArrayType, kIntegerArrayMembers),
                                  KILN_CLASS(kAtomicReferenceArrayType, kReferenceArrayMembers)};

constexpr Type AtomicType(const char* name, const Slots& slots) {
  return {.name = name, .interfaces = kSerializable, .slots = &slots};
}

}  // namespace

// Unlike the JDK's, the first two are not Numbers: arithmetic does not take them.
constinit const Type kAtomicLongType =
    AtomicType("java.util.concurrent.atomic.AtomicLong", kCounterSlots);
constinit const Type kAtomicIntegerType =
    AtomicType("java.util.concurrent.atomic.AtomicInteger", kCounterSlots);
constinit const Type kAtomicBooleanType =
    AtomicType("java.util.concurrent.atomic.AtomicBoolean", kHolderSlots);
constinit const Type kAtomicReferenceType =
    AtomicType("java.util.concurrent.atomic.AtomicReference", kHolderSlots);
constinit const Type kAtomicLongArrayType =
    AtomicType("java.util.concurrent.atomic.AtomicLongArray", kRowSlots);
constinit const Type kAtomicIntegerArrayType =
    AtomicType("java.util.concurrent.atomic.AtomicIntegerArray", kRowSlots);
constinit const Type kAtomicReferenceArrayType =
    AtomicType("java.util.concurrent.atomic.AtomicReferenceArray", kRowSlots);

KILN_MODULE(Atomics, kClasses);

}  // namespace kiln
