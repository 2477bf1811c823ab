// Thread pools: those behind futures and agents, and those that Executors makes.
//
// Unless its threads are daemons, a pool keeps the process alive while it has work, and no longer.
// So a program that forgets `shutdown-agents` still ends when its work does.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kExecutorType, kExecutorServiceType;

// The pool of `send`, and the unbounded one of `send-off` and `future`.
Value SendPool();
Value SendOffPool();
// The default executor of CompletableFuture. Its threads are daemons, and it cannot be shut down.
Value CommonPool();

// Has a thread of `pool` run `task`, a Runnable. Throws RejectedExecutionException.
void PoolExecute(Value pool, Value task);

// Whether a task that is running on `pool` may go straight on to one that it would give to that
// pool: the pool would take it, and no other is waiting. If so, the thread is ready as for a new
// task.
bool PoolLetsTaskFollow(Value pool);

void SetSendPool(Value pool);
void SetSendOffPool(Value pool);

// Has one background thread, which the process does not wait for, run `task` after those before it.
// Returns false if too many are waiting.
bool OfferToTapThread(Value task);
void ShutDownAgentPools();

}  // namespace kiln
