// What the Clojure parts of Thread, ThreadGroup and LockSupport need of a Thread.
#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/thread_state.h"

namespace kiln {

static Thread* ThreadOf(Value thread) { return CheckReceiver(thread, kThreadType).As<Thread>(); }

// An ordinal of Thread.State, whose middle constants are those of Activity.
int64_t ThreadStateNumber(Value thread) {
  const Sleeper* sleeper = ThreadOf(thread)->sleeper;
  switch (LifeOf(thread)) {
    case Life::kNew: return 0;
    case Life::kRunning: return 1 + __atomic_load_n(&sleeper->activity, __ATOMIC_RELAXED);
    case Life::kEnded: break;
  }
  return 2 + kWaitingTimed;
}

Value RunningThreadVector() {
  TouchOutsideWorld("listing threads");
  return NewVector(RunningThreads());
}

Value ThreadOwnHandler(Value thread) { return LoadShared(ThreadOf(thread)->handler); }
Value ThreadOwnGroup(Value thread) { return ThreadOf(thread)->group; }

// These three are for a thread that is yet to start.
void ThreadJoinGroup(Value thread, Value group, Value name) {
  ThreadOf(thread)->group_name = name;
  StoreFailureHandler(ThreadOf(thread)->group, group);
}
void ThreadReserveStack(Value thread, int64_t bytes) {
  constexpr int64_t kMostBytes = int64_t{1} << 30;
  ThreadOf(thread)->stack_bytes = std::clamp<int64_t>(bytes, kThreadStackBytes, kMostBytes);
}
void ThreadDropLocals(Value thread) { ThreadOf(thread)->locals = {}; }

Value NewVirtualThread(Value body, Value name) {
  const Value thread = NewThread(body, name);
  MakeThreadVirtual(thread);
  return thread;
}

void PrintThreadFailure(Value throwable, Value name) {
  ReportUncaught(CheckReceiver(throwable, kThrowableType), ToUtf8(name).c_str());
}

// An interrupt ends the wait, and stays pending.
void ParkThread(int64_t nanoseconds) {
  TouchOutsideWorld("waiting for another thread");
  Thread* thread = ThreadOf(ThreadCurrent());
  const Deadline deadline = DeadlineAfter(nanoseconds, 1);
  const Locked locked(thread->parking_mutex);
  while (!thread->has_permit && !HasInterrupt()) {
    if (!thread->unparked.Wait(thread->parking_mutex, deadline)) break;
  }
  thread->has_permit = false;
}

void UnparkThread(Value thread) {
  const Locked locked(ThreadOf(thread)->parking_mutex);
  ThreadOf(thread)->has_permit = true;
  ThreadOf(thread)->unparked.NotifyOne();
}

Value ThreadBlocker(Value thread) { return LoadShared(ThreadOf(thread)->blocker); }
void SetThreadBlocker(Value blocker) { StoreShared(ThreadOf(ThreadCurrent())->blocker, blocker); }

extern constinit const Type kThreadsType{.name = "kiln.lang.Threads"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long state(Thread)", ThreadStateNumber),
    KILN_MEMBER("static Object running()", RunningThreadVector),
    KILN_MEMBER("static Object handler(Thread)", ThreadOwnHandler),
    KILN_MEMBER("static Object group(Thread)", ThreadOwnGroup),
    KILN_MEMBER("static void joinGroup(Thread, Object, String)", ThreadJoinGroup),
    KILN_MEMBER("static void reserveStack(Thread, long)", ThreadReserveStack),
    KILN_MEMBER("static void dropLocals(Thread)", ThreadDropLocals),
    KILN_MEMBER("static Thread newVirtual(Runnable, String)", NewVirtualThread),
    KILN_MEMBER("static void printFailure(Throwable, String)", PrintThreadFailure),
    KILN_MEMBER("static void park(long)", ParkThread),
    KILN_MEMBER("static void unpark(Thread)", UnparkThread),
    KILN_MEMBER("static Object blocker(Thread)", ThreadBlocker),
    KILN_MEMBER("static void setBlocker(Object)", SetThreadBlocker),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadsType, kMembers)};

}  // namespace

KILN_MODULE(ThreadPrimitives, kClasses);

}  // namespace kiln
