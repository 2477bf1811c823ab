// java.lang.Thread, and what keeps the process alive after -main has returned.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

extern const Type kThreadType;

// `body` is a Runnable or nil, and `name` a String.
Value NewThread(Value body, Value name);
void ThreadSetDaemon(Value thread, bool daemon);
bool ThreadIsDaemon(Value thread);
void ThreadStart(Value thread);
// The same, but even a thread that is no daemon does not hold the process until it asks to.
void StartWithoutHold(Value thread);
void HoldProcessUntilThreadEnds();

// What the ThreadLocals hold for one thread.
struct ThreadLocals {
  Value cells;         // a map, or nil
  Value last_cell;     // the one that was used last, or nil
  uint32_t pruned_at;  // a CollectionNumber
};
ThreadLocals& CurrentThreadLocals();

// The calling thread's Thread, or nil if nothing has needed it yet.
Value ThreadIfKnown();
// Lets those who join the calling thread go on, since all that it has left to do is to exit.
void EndCurrentThread();
// Waits until a thread is not running. No interrupt stops that.
void AwaitThread(Value thread);

// Gives a Thread to the calling thread, which C++ made and which is attached. The thread passes the
// result to EndAdoptedThread before it detaches itself.
void* AdoptThread();
void EndAdoptedThread(void* adoption);

// Runnable.run and Callable.call.
void RunnableRun(Value self);
Value CallableCall(Value self);

// Reports an exception that ended the work of the calling thread.
void ReportThreadFailure(Value throwable);

void RuntimeAddShutdownHook(Value self, Value hook);

// The process does not end by itself until every hold has been released.
void HoldProcess();
void ReleaseProcess();

}  // namespace kiln
