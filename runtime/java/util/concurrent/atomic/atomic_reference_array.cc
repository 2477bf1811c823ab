// java.util.concurrent.atomic.AtomicReferenceArray, AtomicLongArray and AtomicIntegerArray.
#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/state/reference.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

extern const Type kAtomicLongArrayType, kAtomicIntegerArrayType, kAtomicReferenceArrayType;

namespace {

// An atomic array is a row of Counters or Holders within one cell, so it shares their members.
struct Row : Extensible {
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
#define KILN_ELEMENT_FUNCTIONS(Kind, Item)              \
  KILN_AT_0(Item, Kind##Get)                            \
  KILN_AT_1(void, Kind##Set, Item)                      \
  KILN_AT_1(Item, Kind##GetAndSet, Item)                \
  KILN_AT_2(bool, Kind##CompareAndSet, Item, Item)      \
  KILN_AT_2(Item, Kind##CompareAndExchange, Item, Item) \
  KILN_AT_1(Item, Kind##UpdateAndGet, Value)            \
  KILN_AT_1(Item, Kind##GetAndUpdate, Value)            \
  KILN_AT_2(Item, Kind##AccumulateAndGet, Item, Value)  \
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

#define KILN_ARRAY_MEMBERS(Name, Kind, item, Prefix)                                              \
  KILN_MEMBER("new(int)", NewAtomic##Name##Array),                                                \
      KILN_MEMBER("new(" item "[])", CopyToAtomic##Name##Array),                                  \
      KILN_MEMBER("int length()", AtomicArrayLength), KILN_MEMBER(item " get(int)", Kind##GetAt), \
      KILN_MEMBER("void set(int, " item ")", Kind##SetAt),                                        \
      KILN_WEAKER_ORDERS_AT("int", ", ", item, Kind##GetAt, Kind##SetAt, Kind##CompareAndSetAt,   \
                            Kind##CompareAndExchangeAt),                                          \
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

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicLongArrayType, kLongArrayMembers),
                                  KILN_CLASS(kAtomicIntegerArrayType, kIntegerArrayMembers),
                                  KILN_CLASS(kAtomicReferenceArrayType, kReferenceArrayMembers)};

}  // namespace

KILN_MODULE(AtomicReferenceArray, kClasses);

constinit const Type kAtomicLongArrayType =
    JvmClass({.name = "java.util.concurrent.atomic.AtomicLongArray",
              .is_extensible = true,
              .slots = &kRowSlots});
constinit const Type kAtomicIntegerArrayType =
    JvmClass({.name = "java.util.concurrent.atomic.AtomicIntegerArray",
              .is_extensible = true,
              .slots = &kRowSlots});
constinit const Type kAtomicReferenceArrayType =
    JvmClass({.name = "java.util.concurrent.atomic.AtomicReferenceArray",
              .is_extensible = true,
              .slots = &kRowSlots});

}  // namespace kiln
