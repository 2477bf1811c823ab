// What the pools that Executors makes share with one that a constructor makes.
#pragma once

#include "runtime/core/state/value_queue.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/subclass.h"

namespace kiln {

extern const Type kThreadPoolType;

inline constexpr int64_t kUnbounded = INT32_MAX;  // as `max_workers`
inline constexpr int64_t kDefaultIdleNanoseconds = 60'000 * kNanosecondsPerMillisecond;

struct Pool;

// How a pool differs whose tasks wait in the program's own queue. No lock is held.
struct PoolQueueing {
  void (*execute)(Pool* pool, Value task);
  // It is called once `is_shut_down` is set.
  void (*wind_down)(Pool* pool);
  // Empties the queue into a vector.
  Value (*drain)(Pool* pool);
};

struct Pool : Extensible {
  Value thread_prefix;
  int64_t max_workers;
  int64_t workers;
  int64_t workers_ever;
  int64_t summoned;  // at most the workers that have been woken or started, and have yet to look
  int64_t lately_taken;  // tasks, since a worker was summoned
  int64_t unfinished;  // tasks that are queued or running; at 0, a pool that is shut down has ended
  bool has_daemons;
  bool holds_process;
  bool is_shut_down;
  bool is_stopping;  // its tasks are to be interrupted
  ValueQueue tasks;
  GcVector<Sleeper*> running;
  Mutex mutex;
  Condition has_work;
  Condition went_quiet;
  Value thread_factory;          // or nil
  const PoolQueueing* queueing;  // or null
  Value rejection_handler;       // or nil
  int64_t completed;             // tasks
  int64_t most_workers_seen;
  // The settings of ThreadPoolExecutor. Without `queueing`, `max_workers` follows from them.
  int64_t core_size;
  int64_t maximum_size;
  int64_t idle_nanoseconds;
  bool core_times_out;
  bool is_cached;   // it starts a thread rather than let a task wait
  bool is_virtual;  // each task is a virtual thread
};

// The start of the names of a new pool's threads.
Value NextPoolPrefix();
// An unstarted thread that runs `worker`, or nil if the pool's factory refuses.
Value NewWorkerThread(Pool* pool, Value worker);
// These three are for a pool without `queueing`. The first gives false if it is shut down.
bool GiveToWorkers(Pool* pool, Value task);
// Starts a worker, unless there are `limit` already.
bool AddIdleWorker(Pool* pool, int64_t limit);
bool WithdrawTask(Pool* pool, Value task);
void RejectTask(Pool* pool, Value task);
// Interrupts the running tasks, and returns those that were waiting in the pool itself.
Value StopTasks(Pool* pool);
void PoolShutdown(Value self);
void PoolClose(Value self);

}  // namespace kiln
