// What a Thread holds, for the files that implement its members.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/subclass.h"
#include "runtime/java/lang/thread.h"

namespace kiln {

// As much as the main thread usually has. Only the pages that a thread touches take memory.
inline constexpr size_t kThreadStackBytes = size_t{8} << 20;

enum class Life : uint8_t { kNew, kRunning, kEnded };

struct Thread : Extensible {
  Value body;
  Value name;
  ThreadLocals locals;
  Value handler;     // of uncaught exceptions, or nil
  Value group;       // nil for the main group
  Value group_name;  // likewise
  Value loader;      // the context class loader, if `has_loader`
  Value blocker;     // see LockSupport
  Sleeper* sleeper;
  int64_t id;
  uint64_t inherited_loads;
  int64_t priority;  // which has no effect
  size_t stack_bytes;
  Life life;
  bool daemon;
  bool holds_process;
  bool is_virtual;
  bool has_loader;
  bool has_permit;
  Condition ended;
  Mutex parking_mutex;  // guards `has_permit`
  Condition unparked;
  Thread *earlier, *later;  // in the list of those that are running
};

Value ThreadCurrent();
// Has the calling thread run `body` as a new virtual Thread.
void RunAsVirtualThread(Value body);
void MakeThreadVirtual(Value thread);
Life LifeOf(Value thread);
// In the order in which they started.
GcVector<Value> RunningThreads();
// An object that is to take exceptions that end a thread: a handler or a group.
void StoreFailureHandler(Value& place, Value handler);

// Gives a new thread the values that it inherits. It is null until there may be any.
extern void (*inherit_thread_locals)(ThreadLocals& child);

}  // namespace kiln
