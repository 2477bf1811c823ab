// The members of Future, and promises.
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/concurrent/pending.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

extern const Type kFutureTaskType, kPromiseType;

Outcome OutcomeOf(Value pending) {
  Outcome outcome = Outcome::kPending;
  __atomic_load(&pending.As<Pending>()->outcome, &outcome, __ATOMIC_ACQUIRE);
  return outcome;
}

void StoreOutcome(Pending* pending, Outcome outcome, Value result) {
  StoreShared(outcome == Outcome::kValue ? pending->result : pending->failure, result);
  __atomic_store(&pending->outcome, &outcome, __ATOMIC_RELEASE);
}

bool Settle(Pending* pending, Outcome outcome, Value result) {
  if (pending->outcome != Outcome::kPending) return false;
  StoreOutcome(pending, outcome, result);
  pending->settled.NotifyAll();
  return true;
}

bool AwaitOutcome(Pending* pending, Deadline deadline) {
  if (OutcomeOf(pending) != Outcome::kPending) return true;
  const Locked locked(pending->mutex);
  return pending->settled.WaitUntil(pending->mutex, deadline,
                                    [pending] { return pending->outcome != Outcome::kPending; });
}

namespace {

bool IsSettled(Value self) { return OutcomeOf(self) != Outcome::kPending; }

Value AwaitValue(Value self, Deadline deadline, Value fallback) {
  auto* pending = self.As<Pending>();
  // On the JVM a promise, unlike a future, reacts to an interrupt even once it has its value.
  if (self.Is(kPromiseType)) CheckInterrupt();
  if (!AwaitOutcome(pending, deadline)) return fallback;
  if (pending->outcome == Outcome::kCancelled)
    Throw(NewThrowable(kCancellationExceptionType, kNil));
  if (pending->outcome == Outcome::kFailure) {
    // A CompletableFuture passes failures on in a CompletionException.
    const bool is_wrapped = !IsBuiltOn(self, kFutureTaskType) &&
                            IsInstance(pending->failure, kCompletionExceptionType) &&
                            !ThrowableCause(pending->failure).IsNil();
    const Value cause = is_wrapped ? ThrowableCause(pending->failure) : pending->failure;
    Throw(IsGapError(cause) ? cause
                            : NewThrowable(kExecutionExceptionType, ToString(cause), cause));
  }
  return pending->result;
}

Value Deliver(Value self, Value value) {
  const Locked locked(self.As<Pending>()->mutex);
  return Settle(self.As<Pending>(), Outcome::kValue, value) ? self : kNil;
}

// Whether `self` is a Pending. Any other Future has only the methods that the program gave it.
bool IsBuiltIn(Value self) { return BuiltInTypeOf(self.object)->Implements(Interface::kFuture); }

Value DerefPending(Value self) {
  KILN_PREFER_OWN(AsIs, "get");
  if (!IsSettled(self)) TouchOutsideWorld("waiting for another thread");
  return AwaitValue(self, kNever, kNil);
}

Value DerefPendingWithin(Value self, int64_t milliseconds, Value fallback) {
  TouchOutsideWorld("a timeout");
  try {
    KILN_PREFER_OWN(AsIs, "get", BoxLong(milliseconds), TimeUnitMillis());
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kTimeoutExceptionType)) throw;
    return fallback;
  }
  return AwaitValue(self, DeadlineAfter(milliseconds), fallback);
}

}  // namespace

constinit const Slots kPendingSlots{
    .deref = DerefPending, .deref_timeout = DerefPendingWithin, .is_realized = IsSettled};
constinit const Type kPromiseType{.name = "clojure.core$promise$reify",
                                  .interfaces = kPendingInterfaces | kIFn,
                                  .slots = &kPendingSlots,
                                  .calls = {.invoke1 = Deliver}};

Value NewPromise() { return New<Pending>(kPromiseType); }

Value FutureGet(Value self) {
  return IsBuiltIn(self) ? DerefPending(self) : CallMethodOf(self, KILN_KEYWORD("get"));
}

Value FutureGetWithin(Value self, int64_t amount, Value unit) {
  KILN_PREFER_OWN(AsIs, "get", BoxLong(amount), unit);
  if (!IsBuiltIn(self)) {
    return CallMethodOf(self, KILN_KEYWORD("get"), BoxLong(amount), unit);
  }
  const Value value = AwaitValue(self, DeadlineIn(amount, unit), kAbsent);
  if (value == kAbsent) Throw(NewThrowable(kTimeoutExceptionType, kNil));
  return value;
}

bool FutureIsDone(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isDone");
  if (IsBuiltIn(self)) return IsSettled(self);
  return CallMethodOf(self, KILN_KEYWORD("isDone")).IsTruthy();
}

bool FutureIsCancelled(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isCancelled");
  if (IsBuiltIn(self)) return OutcomeOf(self) == Outcome::kCancelled;
  return CallMethodOf(self, KILN_KEYWORD("isCancelled")).IsTruthy();
}

bool FutureCancel(Value self, bool interrupt) {
  KILN_PREFER_OWN(ToBoolean, "cancel", BoxBoolean(interrupt));
  if (!IsBuiltIn(self)) {
    return CallMethodOf(self, KILN_KEYWORD("cancel"), BoxBoolean(interrupt)).IsTruthy();
  }
  return self.As<Pending>()->cancel(self, interrupt);
}

namespace {

constexpr Member kFutureMembers[] = {
    KILN_MEMBER("Object get()", FutureGet),
    KILN_MEMBER("Object get(long, TimeUnit)", FutureGetWithin),
    KILN_MEMBER("boolean isDone()", FutureIsDone),
    KILN_MEMBER("boolean isCancelled()", FutureIsCancelled),
    KILN_MEMBER("boolean cancel(boolean)", FutureCancel),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFutureType, kFutureMembers),
                                  KILN_CLASS(kPromiseType)};

}  // namespace

KILN_MODULE(Future, kClasses);

}  // namespace kiln
