// java.util.concurrent.ThreadPoolExecutor, as its constructors make it: tasks wait in the
// program's queue, and the threads keep the process alive as any others do. The pools that
// Executors makes are of this class too, and work as executors.cc says.
#include <optional>
#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/own_method.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/user_slots.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/concurrent/linked_blocking_queue.h"
#include "runtime/java/util/concurrent/pool.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

namespace {

// `unfinished` counts the workers, each call that may yet start one, and 1 until the pool has
// ended.
struct QueuePool : Pool {
  Value queue;
  Value rejection_handler;  // or nil
  int64_t core_workers;
  int64_t idle_nanoseconds;  // after which a worker beyond the core ends
  GcVector<Sleeper*> idle;
  bool is_ending;
};

struct Worker : Object {
  QueuePool* pool;
  Value first_task;  // or nil
};

bool TryToAddWorker(QueuePool* pool, Value first_task, int64_t limit);

void EndPool(QueuePool* pool) {
  const Locked locked(pool->mutex);
  pool->unfinished = 0;
  pool->went_quiet.NotifyAll();
}

// Gives up a count in `unfinished`. The last to do so after a shutdown ends the pool.
void CountOut(QueuePool* pool) {
  {
    const Locked locked(pool->mutex);
    if (--pool->unfinished > 1 || !pool->is_shut_down || std::exchange(pool->is_ending, true))
      return;
  }
  try {
    CallOwnMethod(pool, KILN_KEYWORD("terminated"));
  } catch (const Thrown&) {
    EndPool(pool);
    throw;
  }
  EndPool(pool);
}

// Runs `action`, and then gives up the caller's count in `unfinished`.
template <typename Action>
void ThenCountOut(QueuePool* pool, Action action) {
  try {
    action();
  } catch (const Thrown&) {
    CountOut(pool);
    throw;
  }
  CountOut(pool);
}

// No task may be left waiting with no worker.
void EnsureWorker(QueuePool* pool) {
  if (const Locked locked(pool->mutex); pool->workers > 0) return;
  if (!CollectionIsEmpty(pool->queue)) TryToAddWorker(pool, kNil, 1);
}

// Has the calling thread in a list of the pool while it lives, so that a shutdown can interrupt it.
class Listed {
 public:
  // The caller holds the mutex.
  Listed(Pool* pool, GcVector<Sleeper*>& list) : pool_(pool), list_(list) {
    list.push_back(CurrentSleeper());
  }
  Listed(const Listed&) = delete;
  Listed& operator=(const Listed&) = delete;
  ~Listed() {
    const Locked locked(pool_->mutex);
    std::erase(list_, CurrentSleeper());
  }

 private:
  Pool* pool_;
  GcVector<Sleeper*>& list_;
};

// Nil if the time is up.
Value AwaitQueuedTask(Value self, std::optional<int64_t> nanoseconds) {
  if (nanoseconds) {
    KILN_PREFER_OWN(AsIs, "poll", BoxLong(*nanoseconds), TimeUnitNanos());
  } else {
    KILN_PREFER_OWN(AsIs, "take");
  }
  if (!IsSubtype(BuiltInTypeOf(self.object), &kBlockingQueueType)) {
    ThrowMissingMethod(self, nanoseconds ? "poll" : "take", nanoseconds ? 3 : 1);
  }
  return nanoseconds ? BlockingQueuePollWithin(self, *nanoseconds, TimeUnitNanos())
                     : BlockingQueueTake(self);
}

// Nil once the worker is to end, and is no longer among `workers`.
Value TakeTask(QueuePool* pool) {
  for (bool found_none = false;;) {
    std::optional<Listed> listed;
    std::optional<int64_t> patience;
    {
      const Locked locked(pool->mutex);
      const bool is_spare = pool->is_shut_down || pool->workers > pool->core_workers;
      if (pool->is_stopping || (is_spare && found_none)) {
        --pool->workers;
        return kNil;
      }
      if (is_spare) patience = pool->is_shut_down ? 0 : pool->idle_nanoseconds;
      listed.emplace(pool, pool->idle);
    }
    try {
      const Value task = AwaitQueuedTask(pool->queue, patience);
      if (!task.IsNil()) return CheckReceiver(task, kRunnableType);
      found_none = true;
    } catch (const Thrown& thrown) {
      if (!IsInstance(thrown.value(), kInterruptedExceptionType)) throw;
      found_none = false;
    }
  }
}

void RunWithHooks(QueuePool* pool, Value task) {
  std::optional<Listed> listed;
  {
    const Locked locked(pool->mutex);
    TakeInterrupt();  // it was meant for an idle worker, or for the task before
    if (pool->is_stopping) Interrupt(CurrentSleeper());
    listed.emplace(pool, pool->running);
  }
  const UsingBindingFrame undoes_bindings(CurrentBindingFrame());
  CallOwnMethod(pool, KILN_KEYWORD("beforeExecute"), ThreadIfKnown(), task);
  try {
    RunnableRun(task);
  } catch (const Thrown& thrown) {
    CallOwnMethod(pool, KILN_KEYWORD("afterExecute"), task, thrown.value());
    throw;
  }
  CallOwnMethod(pool, KILN_KEYWORD("afterExecute"), task, kNil);
}

// Out of line, so that an idle worker holds nothing of its last task.
[[gnu::noinline]] bool RunNextTask(Worker* worker) {
  Value task = std::exchange(worker->first_task, kNil);
  if (task.IsNil()) task = TakeTask(worker->pool);
  if (!task.IsNil()) RunWithHooks(worker->pool, task);
  return !task.IsNil();
}

void DropWorker(QueuePool* pool) {
  const Locked locked(pool->mutex);
  --pool->workers;
}

// A task that throws ends its thread, whose handler gets the exception. Another takes its place.
Value Work(Value self) {
  QueuePool* pool = self.As<Worker>()->pool;
  ThenCountOut(pool, [&] {
    try {
      while (RunNextTask(self.As<Worker>())) continue;
    } catch (const Thrown&) {
      DropWorker(pool);
      TryToAddWorker(pool, kNil, pool->max_workers);
      throw;
    }
    EnsureWorker(pool);
  });
  return kNil;
}

constinit const Type kWorkerType{
    .name = "kiln.lang.QueueWorker", .interfaces = kRunnable, .calls = {.invoke0 = Work}};

// False if there are `limit` workers already, or the factory gives no thread. The caller has a
// count in `unfinished`.
bool TryToAddWorker(QueuePool* pool, Value first_task, int64_t limit) {
  {
    const Locked locked(pool->mutex);
    if (pool->is_stopping || pool->workers >= limit) return false;
    ++pool->workers;
    ++pool->unfinished;
  }
  const auto undo = [pool] {
    DropWorker(pool);
    CountOut(pool);
  };
  Value thread;
  try {
    thread = NewWorkerThread(pool, GcNew<Worker>(Object{&kWorkerType}, pool, first_task));
    if (!thread.IsNil()) ThreadStart(thread);
  } catch (const Thrown&) {
    undo();
    throw;
  }
  if (thread.IsNil()) undo();
  return !thread.IsNil();
}

bool TryToAccept(QueuePool* pool, Value task) {
  {
    const Locked locked(pool->mutex);
    if (pool->is_shut_down) return false;
    ++pool->unfinished;
  }
  bool is_accepted = true;
  ThenCountOut(pool, [&] {
    if (TryToAddWorker(pool, task, pool->core_workers)) return;
    if (QueueOffer(pool->queue, task)) return EnsureWorker(pool);
    is_accepted = TryToAddWorker(pool, task, pool->max_workers);
  });
  return is_accepted;
}

void Execute(Pool* base, Value task) {
  auto* pool = static_cast<QueuePool*>(base);
  if (TryToAccept(pool, task)) return;
  if (pool->rejection_handler.IsNil()) {
    ThrowNew(kRejectedExecutionExceptionType, "The thread pool is full, or has been shut down");
  }
  CallFunctional(pool->rejection_handler, "rejectedExecution", {{task, pool}});
}

void WindDown(Pool* base) {
  auto* pool = static_cast<QueuePool*>(base);
  {
    const Locked locked(pool->mutex);
    if (pool->is_ending) return;
    ++pool->unfinished;
    for (Sleeper* sleeper : pool->idle) Interrupt(sleeper);
  }
  CountOut(pool);
}

Value Drain(Pool* base) {
  const Value queue = static_cast<QueuePool*>(base)->queue;
  GcVector<Value> tasks;
  for (Value task = QueuePoll(queue); !task.IsNil(); task = QueuePoll(queue)) tasks.push_back(task);
  return NewVector(tasks);
}

constexpr PoolQueueing kQueueing{.execute = Execute, .wind_down = WindDown, .drain = Drain};

Value WithFactory(Value pool, Value factory) {
  pool.As<Pool>()->thread_factory = CheckReceiver(factory, kObjectType);
  return pool;
}

Value WithHandler(Value pool, Value handler) {
  pool.As<QueuePool>()->rejection_handler = CheckReceiver(handler, kObjectType);
  return pool;
}

}  // namespace

Value NewThreadPool(int64_t core, int64_t most, int64_t idle_time, Value unit, Value queue) {
  if (core < 0 || most <= 0 || most < core || idle_time < 0) {
    ThrowNew(kIllegalArgumentExceptionType,
             "A thread pool cannot have %ld to %ld threads that idle for %ld", core, most,
             idle_time);
  }
  auto* pool = GcNew<QueuePool>();
  pool->type = &kThreadPoolType;
  pool->queueing = &kQueueing;
  pool->queue = CheckReceiver(queue, kBlockingQueueType);
  pool->idle_nanoseconds = TimeUnitToNanos(unit, idle_time);
  pool->core_workers = core;
  pool->max_workers = most;
  pool->thread_prefix = NextPoolPrefix();
  pool->workers_ever = 1;
  pool->unfinished = 1;
  return pool;
}
Value NewThreadPoolWithFactory(int64_t core, int64_t most, int64_t idle_time, Value unit,
                               Value queue, Value factory) {
  return WithFactory(NewThreadPool(core, most, idle_time, unit, queue), factory);
}
Value NewThreadPoolWithHandler(int64_t core, int64_t most, int64_t idle_time, Value unit,
                               Value queue, Value handler) {
  return WithHandler(NewThreadPool(core, most, idle_time, unit, queue), handler);
}
Value NewThreadPoolWithBoth(int64_t core, int64_t most, int64_t idle_time, Value unit, Value queue,
                            Value factory, Value handler) {
  return WithHandler(NewThreadPoolWithFactory(core, most, idle_time, unit, queue, factory),
                     handler);
}

// These three are there for a subclass to override.
void PoolBeforeExecute(Value /*self*/, Value /*thread*/, Value /*task*/) {}
void PoolAfterExecute(Value /*self*/, Value /*task*/, Value /*failure*/) {}
void PoolTerminated(Value /*self*/) {}

int64_t PoolMaximumSize(Value self) { return self.As<Pool>()->max_workers; }

int64_t PoolSize(Value self) {
  const Locked locked(self.As<Pool>()->mutex);
  return self.As<Pool>()->workers;
}

int64_t PoolActiveCount(Value self) {
  const Locked locked(self.As<Pool>()->mutex);
  return std::ssize(self.As<Pool>()->running);
}

Value PoolQueue(Value self) {
  if (self.As<Pool>()->queueing != nullptr) return self.As<QueuePool>()->queue;
  ThrowNew(kNoSuchMethodErrorType, "Kiln has no queue to give for a pool that Executors made");
}

namespace {

constexpr CloseableSlots kSlots{{}, PoolClose};

constexpr Member kMembers[] = {
    KILN_MEMBER("new(int, int, long, TimeUnit, BlockingQueue)", NewThreadPool),
    KILN_MEMBER("new(int, int, long, TimeUnit, BlockingQueue, ThreadFactory)",
                NewThreadPoolWithFactory),
    KILN_MEMBER("new(int, int, long, TimeUnit, BlockingQueue, RejectedExecutionHandler)",
                NewThreadPoolWithHandler),
    KILN_MEMBER(
        "new(int, int, long, TimeUnit, BlockingQueue, ThreadFactory, RejectedExecutionHandler)",
        NewThreadPoolWithBoth),
    KILN_MEMBER("void beforeExecute(Thread, Runnable)", PoolBeforeExecute),
    KILN_MEMBER("void afterExecute(Runnable, Throwable)", PoolAfterExecute),
    KILN_MEMBER("void terminated()", PoolTerminated),
    KILN_MEMBER("int getMaximumPoolSize()", PoolMaximumSize),
    KILN_MEMBER("int getPoolSize()", PoolSize),
    KILN_MEMBER("int getActiveCount()", PoolActiveCount),
    KILN_MEMBER("BlockingQueue getQueue()", PoolQueue),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadPoolType, kMembers)};

}  // namespace

KILN_MODULE(ThreadPoolExecutor, kClasses);

constinit const Type kThreadPoolType = JvmClass(
    {.name = "java.util.concurrent.ThreadPoolExecutor", .is_extensible = true, .slots = &kSlots});

}  // namespace kiln
