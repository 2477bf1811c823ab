// java.util.concurrent.atomic.AtomicReference.
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

namespace {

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

}  // namespace

Value MakeHolder(const Type& type, Value value) {
  const Value holder = New<Holder>(type);
  ValueIn(holder) = value;
  return holder;
}

Value HolderText(Value self) {
  CheckStack();
  const Value value = HolderGet(self);
  return value.IsNil() ? NewString("null") : ToString(value);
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

Value HolderCompareAndExchange(Value self, Value expected, Value value) {
  while (!HolderCompareAndSet(self, expected, value)) {
    if (const Value found = HolderGet(self); !Identical(found, expected)) return found;
  }
  return expected;
}

namespace {

constexpr Slots kSlots{.to_string = HolderText};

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
    KILN_WEAKER_ORDERS("Object", HolderGet, HolderSet, HolderCompareAndSet,
                       HolderCompareAndExchange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicReferenceType, kReferenceMembers)};

}  // namespace

KILN_MODULE(AtomicReference, kClasses);

constinit const Type kAtomicReferenceType =
    JvmClass({.name = "java.util.concurrent.atomic.AtomicReference",
              .is_extensible = true,
              .slots = &kSlots});

}  // namespace kiln
