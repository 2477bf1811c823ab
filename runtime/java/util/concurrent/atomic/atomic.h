// What the atomic classes share. The element of an atomic array is a Counter or a Holder too.
#pragma once

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/subclass.h"

namespace kiln {

extern const Type kAtomicLongType, kAtomicIntegerType, kAtomicBooleanType, kAtomicReferenceType;

// An AtomicLong, or an AtomicInteger, which stays within 32 bits.
struct Counter : Extensible {
  int64_t number;
};

// An AtomicReference or an AtomicBoolean.
struct Holder : Extensible {
  Value value;
};

inline int64_t& NumberIn(Value self) { return self.As<Counter>()->number; }
inline Value& ValueIn(Value self) { return self.As<Holder>()->value; }

Value MakeCounter(const Type& type, int64_t number);
Value CounterText(Value self);
int64_t CounterGet(Value self);
int64_t CounterGetInt(Value self);
double CounterGetDouble(Value self);
int64_t CounterGetAndSet(Value self, int64_t number);
void CounterSet(Value self, int64_t number);
bool CounterCompareAndSet(Value self, int64_t expected, int64_t number);
int64_t CounterAddAndGet(Value self, int64_t step);
int64_t CounterGetAndAdd(Value self, int64_t step);
int64_t CounterIncrementAndGet(Value self);
int64_t CounterDecrementAndGet(Value self);
int64_t CounterGetAndIncrement(Value self);
int64_t CounterGetAndDecrement(Value self);
int64_t CounterUpdateAndGet(Value self, Value f);
int64_t CounterGetAndUpdate(Value self, Value f);
int64_t CounterAccumulateAndGet(Value self, int64_t x, Value f);
int64_t CounterGetAndAccumulate(Value self, int64_t x, Value f);
int64_t CounterCompareAndExchange(Value self, int64_t expected, int64_t number);

Value MakeHolder(const Type& type, Value value);
Value HolderText(Value self);
Value HolderGet(Value self);
void HolderSet(Value self, Value value);
Value HolderGetAndSet(Value self, Value value);
bool HolderCompareAndSet(Value self, Value expected, Value value);
Value HolderUpdateAndGet(Value self, Value f);
Value HolderGetAndUpdate(Value self, Value f);
Value HolderAccumulateAndGet(Value self, Value x, Value f);
Value HolderGetAndAccumulate(Value self, Value x, Value f);
Value HolderCompareAndExchange(Value self, Value expected, Value value);

// The strongest memory order serves for these too. An array's members have an index first.
#define KILN_WEAKER_ORDERS_AT(index, comma, type, Get, Set, CompareAndSet, CompareAndExchange)     \
  KILN_MEMBER(type " getPlain(" index ")", Get), KILN_MEMBER(type " getOpaque(" index ")", Get),   \
      KILN_MEMBER(type " getAcquire(" index ")", Get),                                             \
      KILN_MEMBER("void lazySet(" index comma type ")", Set),                                      \
      KILN_MEMBER("void setPlain(" index comma type ")", Set),                                     \
      KILN_MEMBER("void setOpaque(" index comma type ")", Set),                                    \
      KILN_MEMBER("void setRelease(" index comma type ")", Set),                                   \
      KILN_MEMBER("boolean weakCompareAndSet(" index comma type ", " type ")", CompareAndSet),     \
      KILN_MEMBER("boolean weakCompareAndSetPlain(" index comma type ", " type ")",                \
                  CompareAndSet),                                                                  \
      KILN_MEMBER("boolean weakCompareAndSetVolatile(" index comma type ", " type ")",             \
                  CompareAndSet),                                                                  \
      KILN_MEMBER("boolean weakCompareAndSetAcquire(" index comma type ", " type ")",              \
                  CompareAndSet),                                                                  \
      KILN_MEMBER("boolean weakCompareAndSetRelease(" index comma type ", " type ")",              \
                  CompareAndSet),                                                                  \
      KILN_MEMBER(type " compareAndExchange(" index comma type ", " type ")", CompareAndExchange), \
      KILN_MEMBER(type " compareAndExchangeAcquire(" index comma type ", " type ")",               \
                  CompareAndExchange),                                                             \
      KILN_MEMBER(type " compareAndExchangeRelease(" index comma type ", " type ")",               \
                  CompareAndExchange)
#define KILN_WEAKER_ORDERS(...) KILN_WEAKER_ORDERS_AT("", "", __VA_ARGS__)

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
      KILN_WEAKER_ORDERS(number, CounterGet, CounterSet, CounterCompareAndSet,                   \
                         CounterCompareAndExchange),                                             \
      KILN_MEMBER("long longValue()", CounterGet), KILN_MEMBER("int intValue()", CounterGetInt), \
      KILN_MEMBER("double doubleValue()", CounterGetDouble)

}  // namespace kiln
