// java.util.concurrent.ThreadPoolExecutor, as its constructors make it: tasks wait in the
// program's queue, and the threads keep the process alive as any others do. The pools that
// Executors makes are of this class too, and work as executors.cc says.
#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/outside_world.h"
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

static Pool* PoolOf(Value pool) { return CheckReceiver(pool, kThreadPoolType).As<Pool>(); }

void PoolSetFactory(Value self, Value factory) {
  StoreShared(PoolOf(self)->thread_factory, CheckReceiver(factory, kObjectType));
}
void PoolSetHandler(Value self, Value handler) {
  StoreShared(PoolOf(self)->rejection_handler, CheckReceiver(handler, kObjectType));
}

namespace {

// `unfinished` counts the workers, each call that may yet start one, and 1 until the pool has
// ended.
struct QueuePool : Pool {
  Value queue;
  GcVector<Sleeper*> idle;
  bool is_ending;
};

struct Settings {
  int64_t core_size;
  int64_t maximum_size;
  int64_t idle_nanoseconds;
  bool core_times_out;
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
    if (&list_ == &pool_->running) ++pool_->completed;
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
  // A queue may hold tasks that are not yet due. Nothing tells a worker when it has emptied.
  constexpr int64_t kRecheckNanoseconds = 10 * kNanosecondsPerMillisecond;
  for (bool found_none = false;;) {
    const bool has_later_tasks = found_none && !CollectionIsEmpty(pool->queue);
    std::optional<Listed> listed;
    std::optional<int64_t> patience;
    {
      const Locked locked(pool->mutex);
      const bool is_spare =
          pool->is_shut_down || pool->core_times_out || pool->workers > pool->core_size;
      const bool is_needed = has_later_tasks && (pool->is_shut_down || pool->workers == 1);
      if (pool->is_stopping || pool->workers > pool->maximum_size ||
          (is_spare && found_none && !is_needed)) {
        --pool->workers;
        return kNil;
      }
      if (is_spare) patience = pool->is_shut_down ? 0 : pool->idle_nanoseconds;
      if (is_spare && is_needed) patience = std::max(*patience, kRecheckNanoseconds);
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
      TryToAddWorker(pool, kNil, pool->maximum_size);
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
    pool->most_workers_seen = std::max(pool->most_workers_seen, ++pool->workers);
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
    if (TryToAddWorker(pool, task, pool->core_size)) return;
    if (QueueOffer(pool->queue, task)) return EnsureWorker(pool);
    is_accepted = TryToAddWorker(pool, task, pool->maximum_size);
  });
  return is_accepted;
}

void Execute(Pool* base, Value task) {
  auto* pool = static_cast<QueuePool*>(base);
  if (!TryToAccept(pool, task)) RejectTask(pool, task);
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
  // Those that are not yet due.
  for (const Value task : CollectionItems(queue)) {
    if (CollectionRemove(queue, task)) tasks.push_back(task);
  }
  return NewVector(tasks);
}

constexpr PoolQueueing kQueueing{.execute = Execute, .wind_down = WindDown, .drain = Drain};

Value WithFactory(Value pool, Value factory) {
  PoolSetFactory(pool, factory);
  return pool;
}

Value WithHandler(Value pool, Value handler) {
  PoolSetHandler(pool, handler);
  return pool;
}

void CheckSettings(int64_t core, int64_t most, int64_t idle_time) {
  if (core < 0 || most <= 0 || most < core || idle_time < 0) {
    ThrowNew(kIllegalArgumentExceptionType,
             "A thread pool cannot have %ld to %ld threads that idle for %ld", core, most,
             idle_time);
  }
}

// Applies a change of the settings, and has the idle workers follow it.
template <typename Change>
void Reconfigure(Value self, Change change) {
  Pool* pool = PoolOf(self);
  const Locked locked(pool->mutex);
  Settings next{pool->core_size, pool->maximum_size, pool->idle_nanoseconds, pool->core_times_out};
  change(next);
  CheckSettings(next.core_size, next.maximum_size, next.idle_nanoseconds);
  if (next.core_times_out && next.idle_nanoseconds == 0) {
    ThrowNew(kIllegalArgumentExceptionType, "Core threads must have nonzero keep alive times");
  }
  pool->core_size = next.core_size;
  pool->maximum_size = next.maximum_size;
  pool->idle_nanoseconds = next.idle_nanoseconds;
  pool->core_times_out = next.core_times_out;
  pool->max_workers = pool->is_cached ? next.maximum_size : std::max<int64_t>(next.core_size, 1);
  pool->has_work.NotifyAll();
  if (pool->queueing == nullptr) return;
  for (Sleeper* sleeper : self.As<QueuePool>()->idle) Interrupt(sleeper);
}

template <typename Field>
Field Setting(Value self, Field Pool::* field) {
  const Locked locked(PoolOf(self)->mutex);
  return PoolOf(self)->*field;
}

}  // namespace

Value NewThreadPool(int64_t core, int64_t most, int64_t idle_time, Value unit, Value queue) {
  CheckSettings(core, most, idle_time);
  auto* pool = GcNew<QueuePool>();
  pool->type = &kThreadPoolType;
  pool->queueing = &kQueueing;
  pool->queue = CheckReceiver(queue, kBlockingQueueType);
  pool->idle_nanoseconds = TimeUnitToNanos(unit, idle_time);
  pool->core_size = core;
  pool->maximum_size = most;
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

int64_t PoolCoreSize(Value self) { return Setting(self, &Pool::core_size); }
int64_t PoolMaximumSize(Value self) { return Setting(self, &Pool::maximum_size); }
int64_t PoolSize(Value self) { return Setting(self, &Pool::workers); }
int64_t PoolLargestSize(Value self) { return Setting(self, &Pool::most_workers_seen); }
int64_t PoolCompletedCount(Value self) { return Setting(self, &Pool::completed); }
int64_t PoolIdleNanoseconds(Value self) { return Setting(self, &Pool::idle_nanoseconds); }
bool PoolCoreTimesOut(Value self) { return Setting(self, &Pool::core_times_out); }
Value PoolFactory(Value self) { return LoadShared(PoolOf(self)->thread_factory); }
Value PoolHandler(Value self) { return LoadShared(PoolOf(self)->rejection_handler); }
Value PoolThreadPrefix(Value self) { return PoolOf(self)->thread_prefix; }

void PoolSetMaximumSize(Value self, int64_t size) {
  Reconfigure(self, [size](Settings& next) { next.maximum_size = size; });
}
void PoolSetIdleTime(Value self, int64_t time, Value unit) {
  const int64_t nanoseconds = TimeUnitToNanos(CheckReceiver(unit, kObjectType), time);
  Reconfigure(self, [nanoseconds](Settings& next) { next.idle_nanoseconds = nanoseconds; });
}
void PoolLetCoreTimeOut(Value self, bool times_out) {
  Reconfigure(self, [times_out](Settings& next) { next.core_times_out = times_out; });
}

// Starts a worker, unless there are `limit` already.
bool PoolStartWorker(Value self, int64_t limit) {
  TouchOutsideWorld("a thread pool");
  if (PoolOf(self)->queueing == nullptr) return AddIdleWorker(PoolOf(self), limit);
  auto* pool = self.As<QueuePool>();
  {
    const Locked locked(pool->mutex);
    if (pool->is_ending || pool->workers >= limit) return false;
    ++pool->unfinished;
  }
  bool has_started = false;
  ThenCountOut(pool, [&] { has_started = TryToAddWorker(pool, kNil, limit); });
  return has_started;
}
bool PoolPrestart(Value self) { return PoolStartWorker(self, PoolCoreSize(self)); }

int64_t PoolActiveCount(Value self) {
  const Locked locked(PoolOf(self)->mutex);
  return std::ssize(PoolOf(self)->running);
}

// Nil for a pool that Executors made. The next two serve that.
Value PoolQueue(Value self) {
  return PoolOf(self)->queueing != nullptr ? self.As<QueuePool>()->queue : kNil;
}
Value PoolWaitingTasks(Value self) {
  const Locked locked(PoolOf(self)->mutex);
  return NewVector(PoolOf(self)->tasks.Items());
}
bool PoolWithdraw(Value self, Value task) { return WithdrawTask(PoolOf(self), task); }

int64_t PoolWaitingCount(Value self) {
  if (const Value queue = PoolQueue(self); !queue.IsNil()) return CollectionSize(queue);
  const Locked locked(PoolOf(self)->mutex);
  return PoolOf(self)->tasks.size();
}

void PoolSetCoreSize(Value self, int64_t size) {
  Reconfigure(self, [size](Settings& next) { next.core_size = size; });
  for (int64_t waiting = PoolWaitingCount(self); waiting > 0 && PoolPrestart(self);) --waiting;
}

extern constinit const Type kThreadPoolsType{.name = "kiln.lang.ThreadPools"};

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
    KILN_MEMBER("int getCorePoolSize()", PoolCoreSize),
    KILN_MEMBER("int getLargestPoolSize()", PoolLargestSize),
    KILN_MEMBER("long getCompletedTaskCount()", PoolCompletedCount),
    KILN_MEMBER("boolean allowsCoreThreadTimeOut()", PoolCoreTimesOut),
    KILN_MEMBER("void allowCoreThreadTimeOut(boolean)", PoolLetCoreTimeOut),
    KILN_MEMBER("void setCorePoolSize(int)", PoolSetCoreSize),
    KILN_MEMBER("void setMaximumPoolSize(int)", PoolSetMaximumSize),
    KILN_MEMBER("void setKeepAliveTime(long, TimeUnit)", PoolSetIdleTime),
    KILN_MEMBER("void setThreadFactory(ThreadFactory)", PoolSetFactory),
    KILN_MEMBER("void setRejectedExecutionHandler(RejectedExecutionHandler)", PoolSetHandler),
    KILN_MEMBER("boolean prestartCoreThread()", PoolPrestart),
};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static String nextPrefix()", NextPoolPrefix),
    KILN_MEMBER("static BlockingQueue queue(ThreadPoolExecutor)", PoolQueue),
    KILN_MEMBER("static Object waitingTasks(ThreadPoolExecutor)", PoolWaitingTasks),
    KILN_MEMBER("static long waitingCount(ThreadPoolExecutor)", PoolWaitingCount),
    KILN_MEMBER("static boolean withdraw(ThreadPoolExecutor, Object)", PoolWithdraw),
    KILN_MEMBER("static boolean startWorker(ThreadPoolExecutor, long)", PoolStartWorker),
    KILN_MEMBER("static long idleNanos(ThreadPoolExecutor)", PoolIdleNanoseconds),
    KILN_MEMBER("static Object factory(ThreadPoolExecutor)", PoolFactory),
    KILN_MEMBER("static Object handler(ThreadPoolExecutor)", PoolHandler),
    KILN_MEMBER("static String prefix(ThreadPoolExecutor)", PoolThreadPrefix),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadPoolType, kMembers),
                                  KILN_CLASS(kThreadPoolsType, kPrimitives)};

}  // namespace

KILN_MODULE(ThreadPoolExecutor, kClasses);

constinit const Type kThreadPoolType = JvmClass(
    {.name = "java.util.concurrent.ThreadPoolExecutor", .is_extensible = true, .slots = &kSlots});

}  // namespace kiln
