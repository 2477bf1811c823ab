// java.util.concurrent.FutureTask, which `future` and the `submit` of a pool make.
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/util/concurrent/executors.h"
#include "runtime/java/util/concurrent/pending.h"

namespace kiln {

extern const Type kFutureTaskType, kFuturesType;

// It is there for a subclass to override.
void FutureTaskDone(Value self) { KILN_PREFER_OWN(IgnoreResult, "done"); }

namespace {

struct Task : Pending {
  Value body;          // nil once it has started
  Value bindings;      // those that `future` conveys; nil leaves the runner its own
  bool is_runnable;    // the body is a Runnable, and not a Callable
  Value given_result;  // of a Runnable
  Sleeper* runner;
};

// Returns nil if the task has been started or cancelled.
Value Claim(Task* task) {
  const Locked locked(task->mutex);
  if (!task->body.IsNil()) task->runner = CurrentSleeper();
  return ExchangeShared(task->body, kNil);
}

void Conclude(Value self, Outcome outcome, Value result) {
  if (const Locked locked(self.As<Task>()->mutex); !Settle(self.As<Task>(), outcome, result))
    return;
  FutureTaskDone(self);
}

}  // namespace

void FutureTaskSet(Value self, Value value) {
  KILN_PREFER_OWN(IgnoreResult, "set", value);
  Conclude(self, Outcome::kValue, value);
}

void FutureTaskSetException(Value self, Value failure) {
  KILN_PREFER_OWN(IgnoreResult, "setException", failure);
  Conclude(self, Outcome::kFailure, CheckReceiver(failure, kThrowableType));
}

namespace {

// A cancellation interrupts the thread that runs the task only while this lives.
class Running {
 public:
  explicit Running(Task* task) : task_(task) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    const Locked locked(task_->mutex);
    task_->runner = nullptr;
  }

 private:
  Task* task_;
};

// Gives the result, or kAbsent after a failure, which it has set.
Value RunBody(Value self, Value body) {
  auto* task = self.As<Task>();
  Value failure;
  try {
    const Running running(task);
    const Value conveyed = ExchangeShared(task->bindings, kNil);
    const UsingBindingFrame frame(conveyed.IsNil() ? CurrentBindingFrame() : conveyed);
    if (!task->is_runnable) return CallableCall(body);
    RunnableRun(body);
    return task->given_result;
  } catch (const Thrown& thrown) {
    failure = thrown.value();
  }
  FutureTaskSetException(self, failure);
  return kAbsent;
}

Value RunTask(Value self) {
  const Value body = Claim(self.As<Task>());
  if (body.IsNil()) return kNil;
  if (const Value result = RunBody(self, body); result != kAbsent) FutureTaskSet(self, result);
  return kNil;
}

bool CancelTask(Value self, bool interrupt) {
  auto* task = self.As<Task>();
  {
    const Locked locked(task->mutex);
    if (!Settle(task, Outcome::kCancelled, kNil)) return false;
    task->body = kNil;
    if (interrupt && task->runner != nullptr) Interrupt(task->runner);
  }
  FutureTaskDone(self);
  return true;
}

Task* NewTask(Value body, const Type& interface) {
  auto* task = New<Task>(kFutureTaskType);
  task->body = CheckReceiver(body, interface);
  task->cancel = CancelTask;
  task->is_runnable = &interface == &kRunnableType;
  return task;
}

Value Submitted(Value pool, Value task) {
  PoolExecute(pool, task);
  return task;
}

Value AsTask(Value result) { return CheckReceiver(result, kRunnableFutureType); }

// A subclass of a pool may make the tasks itself.
Value TaskForCallable(Value self, Value body) {
  KILN_PREFER_OWN(AsTask, "newTaskFor", body);
  return NewTask(body, kCallableType);
}

Value TaskForRunnable(Value self, Value body, Value result) {
  KILN_PREFER_OWN(AsTask, "newTaskFor", body, result);
  Task* task = NewTask(body, kRunnableType);
  task->given_result = result;
  return task;
}

// Waits for any outcome.
void AwaitTask(Value task) {
  if (task.Is(kFutureTaskType)) {
    AwaitOutcome(task.As<Task>(), kNever);
    return;
  }
  try {
    FutureGet(task);
  } catch (const Thrown& thrown) {
    if (IsInstance(thrown.value(), kInterruptedExceptionType)) throw;
  }
}

}  // namespace

constinit const Type kFutureTaskType = JvmClass({.name = "java.util.concurrent.FutureTask",
                                                 .is_extensible = true,
                                                 .interfaces = kPendingInterfaces,
                                                 .slots = &kPendingSlots,
                                                 .calls = {.invoke0 = RunTask}});
constinit const Type kFuturesType{.name = "kiln.lang.Futures"};

Value NewFutureTask(Value callable) { return NewTask(callable, kCallableType); }

Value NewRunnableTask(Value runnable, Value result) {
  Task* task = NewTask(runnable, kRunnableType);
  task->given_result = result;
  return task;
}

bool FutureTaskRunAndReset(Value self) {
  auto* task = self.As<Task>();
  const Value body = Claim(task);
  if (body.IsNil() || RunBody(self, body) == kAbsent) return false;
  const Locked locked(task->mutex);
  if (task->outcome == Outcome::kPending) task->body = body;
  return task->outcome == Outcome::kPending;
}

Value StartFuture(Value function) {
  Task* task = NewTask(function, kCallableType);
  task->bindings = ConveyedBindingFrame();
  return Submitted(SendOffPool(), task);
}

Value PoolSubmitCallable(Value pool, Value body) {
  return Submitted(pool, TaskForCallable(pool, body));
}

Value PoolSubmitWithResult(Value pool, Value body, Value result) {
  return Submitted(pool, TaskForRunnable(pool, body, result));
}

Value PoolSubmitRunnable(Value pool, Value body) { return PoolSubmitWithResult(pool, body, kNil); }

Value PoolInvokeAll(Value pool, Value callables) {
  GcVector<Value> tasks;
  try {
    for (Value body : Each(callables)) tasks.push_back(PoolSubmitCallable(pool, body));
    for (Value task : tasks) AwaitTask(task);
  } catch (const Thrown&) {
    // Last first, or a worker that one cancellation frees would start a later task.
    for (; !tasks.empty(); tasks.pop_back()) FutureCancel(tasks.back(), /*interrupt=*/true);
    throw;
  }
  return NewVector(tasks);
}

namespace {

constexpr Member kFuturesMembers[] = {
    KILN_MEMBER("static Object start(Object)", StartFuture),
    KILN_MEMBER("static Object promise()", NewPromise),
};

constexpr Member kServiceMembers[] = {
    KILN_MEMBER("Future submit(Callable)", PoolSubmitCallable),
    KILN_MEMBER("Future submit(Runnable)", PoolSubmitRunnable),
    KILN_MEMBER("Future submit(Runnable, Object)", PoolSubmitWithResult),
    KILN_MEMBER("List invokeAll(Collection)", PoolInvokeAll),
};

constexpr Member kTaskMembers[] = {
    KILN_MEMBER("new(Callable)", NewFutureTask),
    KILN_MEMBER("new(Runnable, Object)", NewRunnableTask),
    KILN_MEMBER("boolean runAndReset()", FutureTaskRunAndReset),
    KILN_MEMBER("void done()", FutureTaskDone),
    KILN_MEMBER("void set(Object)", FutureTaskSet),
    KILN_MEMBER("void setException(Throwable)", FutureTaskSetException),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFuturesType, kFuturesMembers),
                                  KILN_CLASS(kExecutorServiceType, kServiceMembers),
                                  KILN_CLASS(kFutureTaskType, kTaskMembers)};

}  // namespace

KILN_MODULE(FutureTask, kClasses);

}  // namespace kiln
