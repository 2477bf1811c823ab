// Values that arrive later: futures and promises.
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/util/concurrent/executors.h"
#include "runtime/java/util/concurrent/pending.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

extern const Type kFutureTaskType, kPromiseType, kFuturesType;

Outcome OutcomeOf(Value pending) {
  const Locked locked(pending.As<Pending>()->mutex);
  return pending.As<Pending>()->outcome;
}

bool Settle(Pending* pending, Outcome outcome, Value result) {
  if (pending->outcome != Outcome::kPending) return false;
  pending->outcome = outcome;
  pending->result = result;
  pending->settled.NotifyAll();
  return true;
}

bool AwaitOutcome(Pending* pending, Deadline deadline) {
  const Locked locked(pending->mutex);
  return pending->settled.WaitUntil(pending->mutex, deadline,
                                    [pending] { return pending->outcome != Outcome::kPending; });
}

namespace {

struct Task : Pending {
  Value body;        // nil once it has started
  Value bindings;    // those that `future` conveys; nil leaves the runner its own
  bool is_runnable;  // the body is a Runnable, and not a Callable
  Sleeper* runner;
};

bool IsSettled(Value self) { return OutcomeOf(self) != Outcome::kPending; }

Value AwaitValue(Value self, Deadline deadline, Value fallback) {
  auto* pending = self.As<Pending>();
  // On the JVM a promise, unlike a future, heeds an interrupt even once it has its value.
  if (self.Is(kPromiseType)) CheckInterrupt();
  if (!AwaitOutcome(pending, deadline)) return fallback;
  if (pending->outcome == Outcome::kCancelled)
    Throw(NewThrowable(kCancellationExceptionType, kNil));
  if (pending->outcome == Outcome::kFailure) {
    // A CompletableFuture passes failures on in a CompletionException.
    const bool is_wrapped = !self.Is(kFutureTaskType) &&
                            pending->result.Is(kCompletionExceptionType) &&
                            !ThrowableCause(pending->result).IsNil();
    const Value cause = is_wrapped ? ThrowableCause(pending->result) : pending->result;
    Throw(IsGapError(cause) ? cause
                            : NewThrowable(kExecutionExceptionType, ToString(cause), cause));
  }
  return pending->result;
}

Value AwaitForEver(Value self) {
  if (!IsSettled(self)) TouchOutsideWorld("waiting for another thread");
  return AwaitValue(self, kNever, kNil);
}

Value Deliver(Value self, Value value) {
  const Locked locked(self.As<Pending>()->mutex);
  return Settle(self.As<Pending>(), Outcome::kValue, value) ? self : kNil;
}

// Returns nil if the task has been started or cancelled.
Value Claim(Task* task) {
  const Locked locked(task->mutex);
  if (!task->body.IsNil()) task->runner = CurrentSleeper();
  return ExchangeShared(task->body, kNil);
}

Value RunTask(Value self) {
  auto* task = self.As<Task>();
  const Value body = Claim(task);
  if (body.IsNil()) return kNil;
  Outcome outcome = Outcome::kValue;
  Value result;
  try {
    const Value conveyed = ExchangeShared(task->bindings, kNil);
    const UsingBindingFrame frame(conveyed.IsNil() ? CurrentBindingFrame() : conveyed);
    if (task->is_runnable) {
      RunnableRun(body);
    } else {
      result = CallableCall(body);
    }
  } catch (const Thrown& thrown) {
    outcome = Outcome::kFailure;
    result = thrown.value();
  }
  const Locked locked(task->mutex);
  Settle(task, outcome, result);
  return kNil;
}

bool CancelTask(Value self, bool interrupt) {
  auto* task = self.As<Task>();
  const Locked locked(task->mutex);
  if (!Settle(task, Outcome::kCancelled, kNil)) return false;
  task->body = kNil;
  // The runner cannot have gone on to other work, since it needs the mutex to finish this.
  if (interrupt && task->runner != nullptr) Interrupt(task->runner);
  return true;
}

bool IsBuiltIn(Value future) { return !IsUserType(TypeOf(future)); }

Task* NewTask(Value body, const Type& interface) {
  auto* task = New<Task>(kFutureTaskType);
  task->body = CheckReceiver(body, interface);
  task->cancel = CancelTask;
  task->is_runnable = &interface == &kRunnableType;
  return task;
}

Value Submitted(Value pool, Task* task) {
  PoolExecute(pool, task);
  return task;
}

constexpr Slots kPendingSlots{.deref = AwaitForEver,
                              .deref_timeout =
                                  [](Value self, int64_t milliseconds, Value fallback) {
                                    TouchOutsideWorld("a timeout");
                                    return AwaitValue(self, DeadlineAfter(milliseconds), fallback);
                                  },
                              .is_realized = IsSettled};

constexpr InterfaceSet kPendingInterfaces = kIDeref | kIBlockingDeref | kIPending;

}  // namespace

constinit const Type kFutureTaskType = JvmClass({.name = "java.util.concurrent.FutureTask",
                                                 .interfaces = kPendingInterfaces,
                                                 .slots = &kPendingSlots,
                                                 .calls = {.invoke0 = RunTask}});
constinit const Type kPromiseType{.name = "clojure.core$promise$reify",
                                  .interfaces = kPendingInterfaces | kIFn,
                                  .slots = &kPendingSlots,
                                  .calls = {.invoke1 = Deliver}};
constinit const Type kFuturesType{.name = "kiln.lang.Futures"};

Value NewPromise() { return New<Pending>(kPromiseType); }

Value NewFutureTask(Value callable) { return NewTask(callable, kCallableType); }

Value StartFuture(Value function) {
  Task* task = NewTask(function, kCallableType);
  task->bindings = ConveyedBindingFrame();
  return Submitted(SendOffPool(), task);
}

Value PoolSubmitCallable(Value pool, Value body) {
  return Submitted(pool, NewTask(body, kCallableType));
}

Value PoolSubmitRunnable(Value pool, Value body) {
  return Submitted(pool, NewTask(body, kRunnableType));
}

Value PoolInvokeAll(Value pool, Value callables) {
  GcVector<Value> tasks;
  try {
    for (Value body : Each(callables)) tasks.push_back(PoolSubmitCallable(pool, body));
    for (Value task : tasks) AwaitOutcome(task.As<Task>(), kNever);
  } catch (const Thrown&) {
    // Last first, or a worker that one cancellation frees would start a later task.
    for (; !tasks.empty(); tasks.pop_back()) CancelTask(tasks.back(), /*interrupt=*/true);
    throw;
  }
  return NewVector(tasks);
}

Value FutureGet(Value self) {
  return IsBuiltIn(self) ? AwaitForEver(self) : CallMethodOf(self, KILN_KEYWORD("get"));
}

Value FutureGetWithin(Value self, int64_t amount, Value unit) {
  if (!IsBuiltIn(self)) {
    return CallMethodOf(self, KILN_KEYWORD("get"), BoxLong(amount), unit);
  }
  const Value value = AwaitValue(self, DeadlineIn(amount, unit), kAbsent);
  if (value == kAbsent) Throw(NewThrowable(kTimeoutExceptionType, kNil));
  return value;
}

bool FutureIsDone(Value self) {
  if (IsBuiltIn(self)) return IsSettled(self);
  return CallMethodOf(self, KILN_KEYWORD("isDone")).IsTruthy();
}

bool FutureIsCancelled(Value self) {
  if (IsBuiltIn(self)) return OutcomeOf(self) == Outcome::kCancelled;
  return CallMethodOf(self, KILN_KEYWORD("isCancelled")).IsTruthy();
}

bool FutureCancel(Value self, bool interrupt) {
  if (!IsBuiltIn(self)) {
    return CallMethodOf(self, KILN_KEYWORD("cancel"), BoxBoolean(interrupt)).IsTruthy();
  }
  return self.As<Pending>()->cancel(self, interrupt);
}

namespace {

constexpr Member kFuturesMembers[] = {
    KILN_MEMBER("static Object start(Object)", StartFuture),
    KILN_MEMBER("static Object promise()", NewPromise),
};

constexpr Member kFutureMembers[] = {
    KILN_MEMBER("Object get()", FutureGet),
    KILN_MEMBER("Object get(long, TimeUnit)", FutureGetWithin),
    KILN_MEMBER("boolean isDone()", FutureIsDone),
    KILN_MEMBER("boolean isCancelled()", FutureIsCancelled),
    KILN_MEMBER("boolean cancel(boolean)", FutureCancel),
};

constexpr Member kServiceMembers[] = {
    KILN_MEMBER("Future submit(Callable)", PoolSubmitCallable),
    KILN_MEMBER("Future submit(Runnable)", PoolSubmitRunnable),
    KILN_MEMBER("List invokeAll(Collection)", PoolInvokeAll),
};

constexpr Member kTaskMembers[] = {KILN_MEMBER("new(Callable)", NewFutureTask)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kFuturesType, kFuturesMembers), KILN_CLASS(kFutureType, kFutureMembers),
    KILN_CLASS(kExecutorServiceType, kServiceMembers), KILN_CLASS(kFutureTaskType, kTaskMembers),
    KILN_CLASS(kPromiseType)};

}  // namespace

KILN_MODULE(Future, kClasses);

}  // namespace kiln
