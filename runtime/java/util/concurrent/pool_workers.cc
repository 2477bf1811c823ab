// The threads of a pool, which start when there is work and end after a minute without any.
//
// Waking or starting a thread takes longer than a small task. So only a few workers are summoned at
// a time, and each that finds further tasks waiting summons the next.
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "runtime/core/collections/operations.h"
#include "runtime/core/errors.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/machine.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/java/lang/thread.h"
#include "runtime/java/lang/thread_state.h"
#include "runtime/java/util/concurrent/pool.h"

namespace kiln {
namespace {

struct Worker : Object {
  Pool* pool;
  Value first_task;  // or nil
  bool has_arrived;
};

// Up to TakeTask, the caller holds the pool's mutex.
void UpdateHold(Pool* pool) {
  const bool holds = pool->unfinished > 0 && !pool->has_daemons;
  if (std::exchange(pool->holds_process, holds) != holds) holds ? HoldProcess() : ReleaseProcess();
}

void FinishTask(Pool* pool) {
  if (--pool->unfinished > 0) return;
  UpdateHold(pool);
  pool->went_quiet.NotifyAll();
}

void NoteSummons(Pool* pool) {
  ++pool->summoned;
  pool->lately_taken = 0;
}

void NoteArrival(Pool* pool) { pool->summoned = std::max<int64_t>(pool->summoned - 1, 0); }

bool HasSummonedEnough(const Pool* pool) {
  static const int kMostSummoned = std::max(UsableProcessors() / 2, 1);
  return pool->summoned >= kMostSummoned;
}

// It is decided under the pool's mutex, and carried out after that is released.
struct Summons {
  Sleeper* idle = nullptr;
  bool starts_worker = false;
};

Summons SummonNew(Pool* pool) {
  pool->most_workers_seen = std::max(pool->most_workers_seen, ++pool->workers);
  NoteSummons(pool);
  return {.starts_worker = true};
}

bool LacksWorkers(const Pool* pool) {
  return pool->unfinished > pool->workers && pool->workers < pool->max_workers;
}

Summons SummonIfWanted(Pool* pool) {
  if (pool->tasks.empty() || HasSummonedEnough(pool)) return {};
  // As on the JVM, the threads of a fixed pool take turns.
  Sleeper* idle = pool->max_workers == kUnbounded ? pool->has_work.TakeLatestWaiter()
                                                  : pool->has_work.TakeWaiter();
  if (idle == nullptr) return LacksWorkers(pool) ? SummonNew(pool) : Summons();
  NoteSummons(pool);
  return {.idle = idle};
}

// While busy workers get through the queue quickly, one more would only be in their way.
void StandBy(Pool* pool) {
  static const size_t kEnoughRunning = std::max(UsableProcessors() - 1, 1);
  constexpr int64_t kLeastProgress = 8;
  constexpr useconds_t kPause = 50;
  while (!pool->tasks.empty() && pool->running.size() >= kEnoughRunning &&
         std::exchange(pool->lately_taken, 0) >= kLeastProgress) {
    pthread_mutex_unlock(&pool->mutex.native);
    usleep(kPause);
    LockBusy(pool->mutex);
  }
}

void LeaveTask(Pool* pool) {
  std::erase(pool->running, CurrentSleeper());
  ++pool->completed;
  FinishTask(pool);
}

// A fixed pool has no time of its own unless its threads may time out.
int64_t IdleNanoseconds(const Pool* pool) {
  return pool->is_cached || pool->core_times_out ? pool->idle_nanoseconds : kDefaultIdleNanoseconds;
}

bool HasTooManyWorkers(const Pool* pool) { return pool->workers > pool->max_workers; }

// Leaves the task before, if there was one. Returns nil when the worker is to end.
Value TakeTask(Worker* worker, Summons& next) {
  Pool* pool = worker->pool;
  const BusyLocked locked(pool->mutex);
  Value task = std::exchange(worker->first_task, kNil);
  if (std::exchange(worker->has_arrived, true)) {
    LeaveTask(pool);
  } else {
    if (task.IsNil()) StandBy(pool);
    NoteArrival(pool);
  }
  if (task.IsNil()) {
    const Deadline deadline =
        pool->tasks.empty() ? DeadlineAfter(IdleNanoseconds(pool), 1) : kNever;
    bool in_time = true;
    while (pool->tasks.empty() && !pool->is_shut_down && in_time && !HasTooManyWorkers(pool)) {
      in_time = pool->has_work.Wait(pool->mutex, deadline);
      StandBy(pool);
      NoteArrival(pool);
    }
    if (pool->tasks.empty() || HasTooManyWorkers(pool)) {
      --pool->workers;
      if (!pool->tasks.empty()) pool->has_work.NotifyOne();
      return kNil;
    }
    task = pool->tasks.Pop();
    ++pool->lately_taken;
  }
  TakeInterrupt();  // it was meant for the task before
  if (pool->is_stopping) Interrupt(CurrentSleeper());
  pool->running.push_back(CurrentSleeper());
  next = SummonIfWanted(pool);
  return task;
}

void StartWorker(Pool* pool, Value first_task);

// A task that throws ends its thread, whose handler gets the exception. Another takes its place.
void ReplaceFailedWorker(Pool* pool) {
  HoldProcessUntilThreadEnds();
  {
    const Locked locked(pool->mutex);
    LeaveTask(pool);
    if (pool->is_shut_down && pool->tasks.empty()) {
      --pool->workers;
      return;
    }
  }
  StartWorker(pool, kNil);
}

// The task that wanted the thread stays in the queue, and its submitter has gone on.
void SummonFromWorker(Pool* pool, Summons summons) {
  try {
    summons.starts_worker ? StartWorker(pool, kNil) : Wake(summons.idle);
  } catch (const Thrown& thrown) {
    ReportThreadFailure(thrown.value());
  }
}

// Out of line, so that an idle worker holds nothing of its last task.
[[gnu::noinline]] bool RunNextTask(Worker* worker) {
  Summons next;
  const Value task = TakeTask(worker, next);
  if (task.IsNil()) return false;
  SummonFromWorker(worker->pool, next);
  try {
    const UsingBindingFrame undoes_bindings(CurrentBindingFrame());
    worker->pool->is_virtual ? RunAsVirtualThread(task) : RunnableRun(task);
  } catch (const Thrown&) {
    ReplaceFailedWorker(worker->pool);
    throw;
  }
  return true;
}

Value Work(Value self) {
  while (RunNextTask(self.As<Worker>())) continue;
  return kNil;
}

constinit const Type kWorkerType{
    .name = "kiln.lang.Worker", .interfaces = kRunnable, .calls = {.invoke0 = Work}};

Value StartableThread(Pool* pool, Value worker) {
  const Value thread = CheckReceiver(NewWorkerThread(pool, worker), kThreadType);
  if (pool->thread_factory.IsNil()) return thread;
  const Locked locked(pool->mutex);
  pool->has_daemons = ThreadIsDaemon(thread);
  UpdateHold(pool);
  return thread;
}

// The pool has counted the worker and its task already. The caller must not hold the mutex, since a
// factory is the program's code.
void StartWorker(Pool* pool, Value first_task) {
  try {
    StartWithoutHold(StartableThread(pool, GcNew<Worker>(Object{&kWorkerType}, pool, first_task)));
  } catch (const Thrown&) {
    const Locked locked(pool->mutex);
    --pool->workers;
    NoteArrival(pool);
    if (!first_task.IsNil()) FinishTask(pool);
    pool->has_work.NotifyOne();  // Tasks may have counted on this worker.
    throw;
  }
}

}  // namespace

bool GiveToWorkers(Pool* pool, Value task) {
  Summons summons;
  {
    const BusyLocked locked(pool->mutex);
    if (pool->is_shut_down) return false;
    // The program can tell when a fixed pool's threads start, and who calls its factory. A
    // worker that has only been summoned may yet fail to start.
    const bool may_defer = pool->max_workers == kUnbounded && pool->thread_factory.IsNil() &&
                           pool->workers > pool->summoned;
    const bool starts_worker = pool->unfinished >= pool->workers &&
                               pool->workers < pool->max_workers &&
                               !(may_defer && HasSummonedEnough(pool));
    if (!starts_worker) pool->tasks.Push(task);
    ++pool->unfinished;
    UpdateHold(pool);
    summons = starts_worker ? SummonNew(pool) : SummonIfWanted(pool);
  }
  summons.starts_worker ? StartWorker(pool, task) : Wake(summons.idle);
  return true;
}

bool AddIdleWorker(Pool* pool, int64_t limit) {
  {
    const Locked locked(pool->mutex);
    if (pool->is_shut_down || pool->workers >= limit) return false;
    SummonNew(pool);
  }
  StartWorker(pool, kNil);
  return true;
}

bool WithdrawTask(Pool* pool, Value task) {
  const Locked locked(pool->mutex);
  if (!pool->tasks.Remove(task)) return false;
  FinishTask(pool);
  return true;
}

Value StopTasks(Pool* pool) {
  const Locked locked(pool->mutex);
  const Value dropped = NewVector(pool->tasks.Items());
  while (!pool->tasks.empty()) {
    pool->tasks.Pop();
    FinishTask(pool);
  }
  pool->is_stopping = true;
  for (Sleeper* sleeper : pool->running) Interrupt(sleeper);
  return dropped;
}

}  // namespace kiln
