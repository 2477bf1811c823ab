// The pools behind futures and agents, and the members of Executors and ExecutorService.
#include "runtime/java/util/concurrent/executors.h"

#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/system.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/util/concurrent/pool.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

extern const Type kExecutorsType;

namespace {

Pool* AsPool(Value self) { return self.As<Pool>(); }

Pool* NewPool(Value thread_prefix, int64_t max_workers) {
  Pool* pool = GcNew<Pool>(Extensible{{&kThreadPoolType}}, thread_prefix, max_workers);
  pool->is_cached = max_workers == kUnbounded;
  pool->maximum_size = max_workers;
  pool->core_size = pool->is_cached ? 0 : max_workers;
  pool->idle_nanoseconds = pool->is_cached ? kDefaultIdleNanoseconds : 0;
  return pool;
}

Value WithDaemons(Value pool) {
  AsPool(pool)->has_daemons = true;
  return pool;
}

// Whether an executor overrides this method, or has no pool to inherit it from.
bool IsLeftToProgram(Value executor, Value name, int64_t arity) {
  return HasUserMethods(TypeOf(executor)) &&
         (!IsBuiltOn(executor, kThreadPoolType) || !FindOwnMethod(executor, name, arity).IsNil());
}

void RefuseNewTasks(Pool* pool) {
  const Locked locked(pool->mutex);
  pool->is_shut_down = true;
  pool->has_work.NotifyAll();
  pool->went_quiet.NotifyAll();
}

constinit Value send_pool;
constinit Value send_off_pool;

}  // namespace

constinit const Type kExecutorsType{.name = "java.util.concurrent.Executors"};

Value NextPoolPrefix() {
  static constinit int64_t pools = 0;
  const int64_t number = __atomic_add_fetch(&pools, 1, __ATOMIC_RELAXED);
  return NewString("pool-" + std::to_string(number) + "-thread-");
}

Value NewWorkerThread(Pool* pool, Value worker) {
  if (!pool->thread_factory.IsNil()) {
    return CheckCast(CallFunctional(pool->thread_factory, "newThread", {{worker}}), kThreadType);
  }
  const Value name[] = {pool->thread_prefix,
                        Fixnum(__atomic_fetch_add(&pool->workers_ever, 1, __ATOMIC_RELAXED))};
  const Value thread = NewThread(worker, ConcatenateStrings(name));
  ThreadSetDaemon(thread, pool->has_daemons);
  return thread;
}

Value SendPool() {
  if (LoadShared(send_pool).IsNil()) {
    ReplaceShared(send_pool, kNil,
                  NewPool(NewString("clojure-agent-send-pool-"), ProcessorCount() + 2));
  }
  return LoadShared(send_pool);
}

Value SendOffPool() {
  if (LoadShared(send_off_pool).IsNil()) {
    ReplaceShared(send_off_pool, kNil,
                  NewPool(NewString("clojure-agent-send-off-pool-"), kUnbounded));
  }
  return LoadShared(send_off_pool);
}

// It is unbounded, where the JVM's adds threads only for tasks that wait for another.
Value CommonPool() {
  static const Value pool = [] {
    Pool* made = NewPool(NewString("ForkJoinPool.commonPool-worker-"), kUnbounded);
    made->workers_ever = 1;
    return WithDaemons(made);
  }();
  return pool;
}

void SetSendPool(Value pool) { StoreShared(send_pool, pool); }
void SetSendOffPool(Value pool) { StoreShared(send_off_pool, pool); }

void PoolExecute(Value self, Value task) {
  if (IsLeftToProgram(self, KILN_KEYWORD("execute"), 2)) {
    CallMethodOf(self, KILN_KEYWORD("execute"), task);
    return;
  }
  TouchOutsideWorld("a thread pool");
  Pool* pool = AsPool(CheckReceiver(self, kThreadPoolType));
  CheckReceiver(task, kRunnableType);
  if (pool->queueing != nullptr) return pool->queueing->execute(pool, task);
  if (!GiveToWorkers(pool, task)) RejectTask(pool, task);
}

void RejectTask(Pool* pool, Value task) {
  const Value handler = LoadShared(pool->rejection_handler);
  if (handler.IsNil()) {
    ThrowNew(kRejectedExecutionExceptionType, "The thread pool is full, or has been shut down");
  }
  CallFunctional(handler, "rejectedExecution", {{task, pool}});
}

bool PoolLetsTaskFollow(Value self) {
  if (!self.Is(kThreadPoolType) || AsPool(self)->queueing != nullptr || AsPool(self)->is_virtual)
    return false;
  const Locked locked(AsPool(self)->mutex);
  if (AsPool(self)->is_shut_down || !AsPool(self)->tasks.empty()) return false;
  TakeInterrupt();  // it was meant for the task before
  return true;
}

void PoolShutdown(Value self) {
  if (IsLeftToProgram(self, KILN_KEYWORD("shutdown"), 1)) {
    CallMethodOf(self, KILN_KEYWORD("shutdown"));
    return;
  }
  Pool* pool = AsPool(CheckReceiver(self, kThreadPoolType));
  RefuseNewTasks(pool);
  if (pool->queueing != nullptr) pool->queueing->wind_down(pool);
}

Value PoolShutdownNow(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kListType>, "shutdownNow");
  Pool* pool = AsPool(self);
  RefuseNewTasks(pool);
  const Value dropped = StopTasks(pool);
  if (pool->queueing == nullptr) return dropped;
  const Value drained = pool->queueing->drain(pool);
  pool->queueing->wind_down(pool);
  return drained;
}

bool PoolIsShutdown(Value self) {
  const Locked locked(AsPool(self)->mutex);
  return AsPool(self)->is_shut_down;
}

static bool AwaitEnd(Pool* pool, Deadline deadline) {
  const Locked locked(pool->mutex);
  return pool->went_quiet.WaitUntil(pool->mutex, deadline,
                                    [pool] { return pool->is_shut_down && pool->unfinished == 0; });
}

bool PoolIsTerminated(Value self) {
  const Locked locked(AsPool(self)->mutex);
  return AsPool(self)->is_shut_down && AsPool(self)->unfinished == 0;
}

bool PoolAwaitTermination(Value self, int64_t amount, Value unit) {
  return AwaitEnd(AsPool(self), DeadlineIn(amount, unit));
}

// An interrupt stops the tasks. It still waits for them, and then leaves the interrupt pending.
void PoolClose(Value self) {
  PoolShutdown(self);
  bool was_interrupted = false;
  for (bool has_ended = false; !has_ended;) {
    try {
      has_ended = AwaitEnd(AsPool(self), kNever);
    } catch (const Thrown& thrown) {
      if (!IsInstance(thrown.value(), kInterruptedExceptionType)) throw;
      if (!std::exchange(was_interrupted, true)) PoolShutdownNow(self);
    }
  }
  if (was_interrupted) Interrupt(CurrentSleeper());
}

Value NewFixedPool(int64_t size) {
  if (size <= 0) ThrowNew(kIllegalArgumentExceptionType, "A thread pool needs at least one thread");
  Pool* pool = NewPool(NextPoolPrefix(), size);
  pool->workers_ever = 1;  // the JDK numbers these from 1
  return pool;
}

Value NewFixedPoolBy(int64_t size, Value factory) {
  const Value pool = NewFixedPool(size);
  AsPool(pool)->thread_factory = CheckReceiver(factory, kObjectType);
  return pool;
}
Value NewSingleThreadPoolBy(Value factory) { return NewFixedPoolBy(1, factory); }
Value NewUnboundedPoolBy(Value factory) { return NewFixedPoolBy(kUnbounded, factory); }
Value NewStealingPool(int64_t size) { return WithDaemons(NewFixedPool(size)); }
Value NewProcessorPool() { return NewStealingPool(ProcessorCount()); }
Value NewSingleThreadPool() { return NewFixedPool(1); }
Value NewUnboundedPool() { return NewFixedPool(kUnbounded); }
Value NewVirtualPool() {
  Pool* pool = NewPool(NewString("VirtualThread-carrier-"), kUnbounded);
  pool->is_virtual = true;
  return WithDaemons(pool);
}

bool OfferToTapThread(Value task) {
  static constexpr int64_t kMostWaiting = 1024;
  static Pool* const pool = AsPool(WithDaemons(NewPool(NewString("clojure.core/tap-loop-"), 1)));
  if (const Locked locked(pool->mutex); pool->tasks.size() >= kMostWaiting) return false;
  PoolExecute(pool, task);
  return true;
}

void ShutDownAgentPools() {
  TouchOutsideWorld("shutdown-agents");
  PoolShutdown(SendPool());
  PoolShutdown(SendOffPool());
}

namespace {

constexpr Member kExecutorMembers[] = {KILN_MEMBER("void execute(Runnable)", PoolExecute)};

constexpr Member kServiceMembers[] = {
    KILN_MEMBER("void shutdown()", PoolShutdown),
    KILN_MEMBER("List shutdownNow()", PoolShutdownNow),
    KILN_MEMBER("boolean isShutdown()", PoolIsShutdown),
    KILN_MEMBER("boolean isTerminated()", PoolIsTerminated),
    KILN_MEMBER("boolean awaitTermination(long, TimeUnit)", PoolAwaitTermination),
    KILN_MEMBER("void close()", PoolClose),
};

constexpr Member kExecutorsMembers[] = {
    KILN_MEMBER("static ExecutorService newFixedThreadPool(int)", NewFixedPool),
    KILN_MEMBER("static ExecutorService newSingleThreadExecutor()", NewSingleThreadPool),
    KILN_MEMBER("static ExecutorService newCachedThreadPool()", NewUnboundedPool),
    KILN_MEMBER("static ExecutorService newFixedThreadPool(int, ThreadFactory)", NewFixedPoolBy),
    KILN_MEMBER("static ExecutorService newSingleThreadExecutor(ThreadFactory)",
                NewSingleThreadPoolBy),
    KILN_MEMBER("static ExecutorService newCachedThreadPool(ThreadFactory)", NewUnboundedPoolBy),
    KILN_MEMBER("static ExecutorService newWorkStealingPool()", NewProcessorPool),
    KILN_MEMBER("static ExecutorService newWorkStealingPool(int)", NewStealingPool),
    KILN_MEMBER("static ExecutorService newVirtualThreadPerTaskExecutor()", NewVirtualPool),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kExecutorType, kExecutorMembers),
                                  KILN_CLASS(kExecutorServiceType, kServiceMembers),
                                  KILN_CLASS(kExecutorsType, kExecutorsMembers)};

}  // namespace

KILN_MODULE(Pool, kClasses);

}  // namespace kiln
