// java.lang.Thread.
#include "runtime/java/lang/thread.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/stack_trace.h"
#include "runtime/core/state/loading.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/system.h"
#include "runtime/java/lang/thread_state.h"

namespace kiln {

namespace {

constexpr int64_t kLeastPriority = 1, kNormalPriority = 5, kMostPriority = 10;

// Guards every Thread's `life`, and the variables below.
constinit Mutex threads_mutex;
constinit int64_t last_id = 0;
constinit int64_t unnamed_threads = 0;
constinit int64_t process_holds = 0;
constinit Condition process_released;
constinit Thread* latest_running = nullptr;
constinit int64_t ended_threads = 0;

constinit Value default_handler;
// Set with the first handler, so that other programs do not link the call.
void (*call_handler)(Value handler, Value throwable) = nullptr;

// A started thread keeps its Thread on its stack, and any other thread keeps it in a root.
constinit thread_local Thread* current_thread = nullptr;

Thread* AsThread(Value self) { return self.As<Thread>(); }

Thread* MakeThread(void* cell, Value name, Sleeper* sleeper) {
  auto* thread = static_cast<Thread*>(cell);
  thread->type = &kThreadType;
  thread->name = name;
  thread->priority = kNormalPriority;
  thread->sleeper = sleeper;
  thread->stack_bytes = kThreadStackBytes;
  const Locked locked(threads_mutex);
  thread->id = ++last_id;
  return thread;
}

// The caller holds the mutex.
void MarkRunning(Thread* thread) {
  thread->life = Life::kRunning;
  thread->earlier = std::exchange(latest_running, thread);
  if (thread->earlier != nullptr) thread->earlier->later = thread;
}

void BecomeThread(Thread* thread) {
  const Locked locked(threads_mutex);
  MarkRunning(current_thread = thread);
}

Thread* Current() {
  if (current_thread == nullptr) {
    BecomeThread(MakeThread(AllocateRoot(sizeof(Thread)), NewString("main"), CurrentSleeper()));
  }
  return current_thread;
}

Value NextThreadName() {
  const Locked locked(threads_mutex);
  return NewString("Thread-" + std::to_string(unnamed_threads++));
}

void MarkEnded(Thread* thread) {
  const Locked locked(threads_mutex);
  if (std::exchange(thread->life, Life::kEnded) == Life::kRunning) {
    (thread->later != nullptr ? thread->later->earlier : latest_running) = thread->earlier;
    if (thread->earlier != nullptr) thread->earlier->later = thread->later;
    thread->earlier = thread->later = nullptr;
  }
  thread->body = kNil;
  thread->locals = {};
  thread->ended.NotifyAll();
}

// `root` holds the Thread until this thread's stack is known to the collector.
[[gnu::noinline]] void RunThread(void* root, void* outer_frame) {
  AttachThread(outer_frame);
  Thread* volatile thread = *static_cast<Thread**>(root);
  InheritLoads(thread->inherited_loads);
  FreeRoot(root);
  current_thread = thread;
  AdoptSleeper(thread->sleeper);
  try {
    RunnableRun(thread);
  } catch (const Thrown& thrown) {
    ReportThreadFailure(thrown.value());
  }
  MarkEnded(thread);
  __atomic_add_fetch(&ended_threads, 1, __ATOMIC_RELAXED);
  const bool held_process = thread->holds_process;
  DetachThread();
  if (held_process) ReleaseProcess();
}

// Above this frame lies the thread's local storage, which collections need not scan.
void* ThreadMain(void* root) {
  RunThread(root, __builtin_frame_address(0));
  return nullptr;
}

void WaitForHolds() {
  EndCurrentThread();
  const Locked locked(threads_mutex);
  while (process_holds > 0) process_released.Wait(threads_mutex);
}

void CheckNotNegative(int64_t milliseconds) {
  if (milliseconds < 0) ThrowNew(kIllegalArgumentExceptionType, "timeout value is negative");
}

Value DescribeThread(Value self) {
  const Thread* thread = AsThread(self);
  const std::string id = std::to_string(thread->id);
  const std::string name = ToUtf8(LoadShared(AsThread(self)->name));
  const Life life = LifeOf(self);
  if (thread->is_virtual) {
    const char* state = life == Life::kNew     ? "new"
                        : life == Life::kEnded ? "terminated"
                                               : "runnable";
    return NewString("VirtualThread[#" + id + (name.empty() ? "" : ",") + name + "]/" + state);
  }
  const std::string group = thread->group.IsNil() ? "main" : ToUtf8(thread->group_name);
  return NewString("Thread[#" + id + "," + name + "," + std::to_string(thread->priority) + "," +
                   (life == Life::kEnded ? "" : group) + "]");
}

constexpr Slots kThreadSlots{.to_string = DescribeThread};

Value RunBody(Value self) {
  if (const Value body = AsThread(self)->body; !body.IsNil()) RunnableRun(body);
  return kNil;
}

}  // namespace

constinit const Type kThreadType = JvmClass({.name = "java.lang.Thread",
                                             .is_extensible = true,
                                             .slots = &kThreadSlots,
                                             .calls = {.invoke0 = RunBody}});

constinit void (*inherit_thread_locals)(ThreadLocals& child) = nullptr;

Life LifeOf(Value thread) {
  const Locked locked(threads_mutex);
  return AsThread(thread)->life;
}

GcVector<Value> RunningThreads() {
  Current();
  GcVector<Value> threads;
  const Locked locked(threads_mutex);
  for (Thread* each = latest_running; each != nullptr; each = each->earlier)
    threads.push_back(each);
  std::ranges::reverse(threads);
  return threads;
}

ThreadLocals& CurrentThreadLocals() { return Current()->locals; }

Value ThreadIfKnown() { return current_thread != nullptr ? Value(current_thread) : kNil; }

void EndCurrentThread() {
  if (current_thread != nullptr) MarkEnded(current_thread);
}

void AwaitThread(Value self) {
  const Locked locked(threads_mutex);
  while (AsThread(self)->life == Life::kRunning) AsThread(self)->ended.Wait(threads_mutex);
}

void HoldProcess() {
  const Locked locked(threads_mutex);
  wait_for_threads = WaitForHolds;
  ++process_holds;
}

void ReleaseProcess() {
  const Locked locked(threads_mutex);
  if (--process_holds == 0) process_released.NotifyAll();
}

void ReportThreadFailure(Value throwable) {
  Value handler = LoadShared(Current()->handler);
  if (handler.IsNil()) handler = Current()->group;
  if (handler.IsNil()) handler = LoadShared(default_handler);
  if (!handler.IsNil()) return call_handler(handler, throwable);
  ReportUncaught(throwable, ToUtf8(LoadShared(Current()->name)).c_str());
}

Value NewThread(Value body, Value name) {
  Thread* thread =
      MakeThread(Allocate(sizeof(Thread)), CheckReceiver(name, kStringType), NewSleeper());
  thread->body = body;
  const Thread* parent = Current();
  thread->daemon = parent->daemon;
  thread->priority = parent->priority;
  thread->group = parent->group;
  thread->group_name = parent->group_name;
  thread->loader = parent->loader;
  thread->has_loader = parent->has_loader;
  if (inherit_thread_locals != nullptr) inherit_thread_locals(thread->locals);
  return thread;
}

void MakeThreadVirtual(Value self) {
  Thread* thread = AsThread(self);
  thread->is_virtual = thread->daemon = true;
  thread->priority = kNormalPriority;
  thread->group = thread->group_name = kNil;
}

void RunAsVirtualThread(Value body) {
  Thread* volatile carrier = Current();
  Thread* thread = MakeThread(Allocate(sizeof(Thread)), NewString(""), carrier->sleeper);
  MakeThreadVirtual(thread);
  BecomeThread(thread);
  try {
    RunnableRun(body);
  } catch (const Thrown& thrown) {
    ReportThreadFailure(thrown.value());
  }
  MarkEnded(thread);
  // A late interrupt must not reach the carrier's next task.
  __atomic_store_n(&thread->sleeper, NewSleeper(), __ATOMIC_RELEASE);
  current_thread = carrier;
}

void* AdoptThread() {
  const Value name = gettid() == getpid() ? NewString("main") : NextThreadName();
  auto* root = static_cast<Thread**>(AllocateRoot(sizeof(Thread*)));
  *root = MakeThread(Allocate(sizeof(Thread)), name, NewSleeper());
  BecomeThread(*root);
  AdoptSleeper(current_thread->sleeper);
  return root;
}

void EndAdoptedThread(void* adoption) {
  MarkEnded(*static_cast<Thread**>(adoption));
  FreeRoot(adoption);
}

Value NewIdleThread() { return NewThread(kNil, NextThreadName()); }
Value NewNamedIdleThread(Value name) { return NewThread(kNil, name); }
Value NewUnnamedThread(Value body) { return NewThread(body, NextThreadName()); }

// Programs start more virtual threads than the system allows at once. False if none ends in time.
static bool AwaitAnyThreadEnd() {
  constexpr useconds_t kPause = 1000;
  const Deadline deadline = DeadlineAfter(10'000);
  const int64_t before = __atomic_load_n(&ended_threads, __ATOMIC_RELAXED);
  while (__atomic_load_n(&ended_threads, __ATOMIC_RELAXED) == before) {
    if (MonotonicNanoseconds() > deadline) return false;
    usleep(kPause);
  }
  return true;
}

static void Start(Thread* thread, bool may_hold_process) {
  TouchOutsideWorld("Thread/start");
  Thread** root = nullptr;
  {
    const Locked locked(threads_mutex);
    if (thread->life != Life::kNew) {
      ThrowNew(kIllegalThreadStateExceptionType, "The thread has already been started");
    }
    root = static_cast<Thread**>(AllocateRoot(sizeof(Thread*)));  // first, since it may throw
    MarkRunning(thread);
  }
  *root = thread;
  thread->inherited_loads = MarkOfLoadsUnderWay();
  thread->holds_process = may_hold_process && !thread->daemon;
  if (thread->holds_process) HoldProcess();
  AllowThreads();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, thread->stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t native;
  int error = 0;
  do {
    error = pthread_create(&native, &attributes, ThreadMain, root);
  } while (error == EAGAIN && thread->is_virtual && AwaitAnyThreadEnd());
  pthread_attr_destroy(&attributes);
  if (error == 0) return;
  FreeRoot(root);
  MarkEnded(thread);
  if (thread->holds_process) ReleaseProcess();
  ThrowNew(kOutOfMemoryErrorType, "The system refused to create another thread");
}

void ThreadStart(Value self) { Start(AsThread(self), /*may_hold_process=*/true); }
void StartWithoutHold(Value thread) { Start(AsThread(thread), /*may_hold_process=*/false); }

void HoldProcessUntilThreadEnds() {
  Thread* thread = Current();
  if (!thread->daemon && !std::exchange(thread->holds_process, true)) HoldProcess();
}

void ThreadJoinWithin(Value self, int64_t milliseconds) {
  CheckNotNegative(milliseconds);
  Thread* thread = AsThread(self);
  const Locked locked(threads_mutex);
  thread->ended.WaitUntil(threads_mutex, milliseconds == 0 ? kNever : DeadlineAfter(milliseconds),
                          [thread] { return thread->life != Life::kRunning; });
}

void ThreadJoin(Value self) { ThreadJoinWithin(self, 0); }

bool ThreadIsAlive(Value self) { return LifeOf(self) == Life::kRunning; }

void ThreadSetDaemon(Value self, bool daemon) {
  if (AsThread(self)->is_virtual && !daemon) {
    ThrowNew(kIllegalArgumentExceptionType, "A virtual thread is always a daemon");
  }
  const Locked locked(threads_mutex);
  if (AsThread(self)->life == Life::kRunning) {
    ThrowNew(kIllegalThreadStateExceptionType, "The thread has already been started");
  }
  AsThread(self)->daemon = daemon;
}

void ThreadSleep(int64_t milliseconds) {
  CheckNotNegative(milliseconds);
  SleepUntil(DeadlineAfter(milliseconds));
}

void ThreadSleepPrecisely(int64_t milliseconds, int64_t nanoseconds) {
  ThreadSleep(milliseconds);
  SleepUntil(DeadlineAfter(nanoseconds, 1));
}

Value ThreadCurrent() { return Current(); }
void ThreadYield() { sched_yield(); }
bool ThreadIsDaemon(Value self) { return AsThread(self)->daemon; }
int64_t ThreadId(Value self) { return AsThread(self)->id; }
Value ThreadName(Value self) { return LoadShared(AsThread(self)->name); }
void ThreadInterrupt(Value self) { Interrupt(AsThread(self)->sleeper); }

void ThreadSetName(Value self, Value name) {
  StoreShared(AsThread(self)->name, CheckReceiver(name, kStringType));
}

bool ThreadIsInterrupted(Value self) {
  return __atomic_load_n(&AsThread(self)->sleeper->interrupted, __ATOMIC_SEQ_CST);
}

void StoreFailureHandler(Value& place, Value handler) {
  call_handler = [](Value callee, Value throwable) {
    try {
      CallFunctional(callee, "uncaughtException", {{Current(), throwable}});
    } catch (const Thrown& thrown) {
      ReportUncaught(thrown.value(), ToUtf8(ThreadName(Current())).c_str());
    }
  };
  StoreShared(place, handler);
}
void ThreadSetHandler(Value self, Value handler) {
  StoreFailureHandler(AsThread(self)->handler, handler);
}
void ThreadSetDefaultHandler(Value handler) {
  TouchOutsideWorld("Thread/setDefaultUncaughtExceptionHandler");
  StoreFailureHandler(default_handler, handler);
}
Value ThreadDefaultHandler() { return LoadShared(default_handler); }

int64_t ThreadLeastPriority() { return kLeastPriority; }
int64_t ThreadNormalPriority() { return kNormalPriority; }
int64_t ThreadMostPriority() { return kMostPriority; }
int64_t ThreadPriority(Value self) { return AsThread(self)->priority; }
void ThreadSetPriority(Value self, int64_t priority) {
  if (priority < kLeastPriority || priority > kMostPriority)
    Throw(NewThrowable(kIllegalArgumentExceptionType, kNil));
  if (!AsThread(self)->is_virtual) AsThread(self)->priority = priority;
}
bool ThreadIsVirtual(Value self) { return AsThread(self)->is_virtual; }

// A thread can walk only its own stack.
Value ThreadStackTrace(Value self) {
  if (self == ThreadCurrent()) return CurrentStackTrace();
  return NewArray(*ArrayTypeOf(kStackTraceElementType), 0);
}

namespace {

constexpr Member kThreadMembers[] = {
    KILN_MEMBER("new()", NewIdleThread),
    KILN_MEMBER("new(String)", NewNamedIdleThread),
    KILN_MEMBER("new(Runnable)", NewUnnamedThread),
    KILN_MEMBER("new(Runnable, String)", NewThread),
    KILN_MEMBER("static Thread currentThread()", ThreadCurrent),
    KILN_MEMBER("static void sleep(long)", ThreadSleep),
    KILN_MEMBER("static void sleep(long, int)", ThreadSleepPrecisely),
    KILN_MEMBER("static void yield()", ThreadYield),
    KILN_MEMBER("static void onSpinWait()", ThreadYield),
    KILN_MEMBER("static boolean interrupted()", TakeInterrupt),
    KILN_MEMBER("static boolean holdsLock(Object)", MonitorIsHeld),
    KILN_MEMBER("void start()", ThreadStart),
    KILN_MEMBER("void join()", ThreadJoin),
    KILN_MEMBER("void join(long)", ThreadJoinWithin),
    KILN_MEMBER("void interrupt()", ThreadInterrupt),
    KILN_MEMBER("boolean isInterrupted()", ThreadIsInterrupted),
    KILN_MEMBER("boolean isAlive()", ThreadIsAlive),
    KILN_MEMBER("boolean isDaemon()", ThreadIsDaemon),
    KILN_MEMBER("void setDaemon(boolean)", ThreadSetDaemon),
    KILN_MEMBER("String getName()", ThreadName),
    KILN_MEMBER("void setName(String)", ThreadSetName),
    KILN_MEMBER("static int MIN_PRIORITY", ThreadLeastPriority),
    KILN_MEMBER("static int NORM_PRIORITY", ThreadNormalPriority),
    KILN_MEMBER("static int MAX_PRIORITY", ThreadMostPriority),
    KILN_MEMBER("int getPriority()", ThreadPriority),
    KILN_MEMBER("void setPriority(int)", ThreadSetPriority),
    KILN_MEMBER("boolean isVirtual()", ThreadIsVirtual),
    KILN_MEMBER("void setUncaughtExceptionHandler(Thread$UncaughtExceptionHandler)",
                ThreadSetHandler),
    KILN_MEMBER("static Thread$UncaughtExceptionHandler getDefaultUncaughtExceptionHandler()",
                ThreadDefaultHandler),
    KILN_MEMBER("static void setDefaultUncaughtExceptionHandler(Thread$UncaughtExceptionHandler)",
                ThreadSetDefaultHandler),
    KILN_MEMBER("long getId()", ThreadId),
    KILN_MEMBER("long threadId()", ThreadId),
    KILN_MEMBER("StackTraceElement[] getStackTrace()", ThreadStackTrace),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kThreadType, kThreadMembers)};

}  // namespace

KILN_MODULE(Thread, kClasses);

}  // namespace kiln
