// What the pools that Executors makes share with one that a constructor makes.
#pragma once

#include "runtime/core/state/value_queue.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/subclass.h"

namespace kiln {

extern const Type kThreadPoolType;

inline constexpr int64_t kUnbounded = INT32_MAX;  // as `max_workers`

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
};

// The start of the names of a new pool's threads.
Value NextPoolPrefix();
// An unstarted thread that runs `worker`, or nil if the pool's factory refuses.
Value NewWorkerThread(Pool* pool, Value worker);
// For a pool without `queueing`. Throws RejectedExecutionException.
void GiveToWorkers(Pool* pool, Value task);
// Interrupts the running tasks, and returns those that were waiting in the pool itself.
Value StopTasks(Pool* pool);
void PoolShutdown(Value self);
void PoolClose(Value self);

}  // namespace kiln
