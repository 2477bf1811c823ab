// Shutdown hooks, and the thread that runs them when a signal asks the program to end.
#include <unistd.h>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/sync.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/thread.h"

namespace kiln {
namespace {

// Guards the two variables below, which do not change once a thread has begun to shut down.
constinit Mutex shutdown_mutex;
constinit Value hooks;  // a list of Threads
constinit pid_t exiting_thread = 0;

bool IsHook(Value thread) {
  for (const Value hook : Each(hooks)) {
    if (hook == thread) return true;
  }
  return false;
}

// The thread that had begun before, or 0.
pid_t BeginShutdown() {
  const Locked locked(shutdown_mutex);
  const pid_t earlier = exiting_thread;
  if (earlier == 0) exiting_thread = gettid();
  return earlier;
}

void RunShutdownHooks() {
  const pid_t earlier = BeginShutdown();
  const Value self = ThreadIfKnown();
  if (earlier == gettid() || (earlier != 0 && IsHook(self))) return;
  // A hook may wait for the main thread, or for one that ends meanwhile. But whoever waits for a
  // worker that has called System/exit must not go on as if it had finished.
  if (earlier != 0 || gettid() == getpid()) EndCurrentThread();
  // The first thread ends the process, once the hooks have finished.
  if (earlier != 0) {
    for (;;) pause();
  }

  for (const Value hook : Each(hooks)) {
    try {
      ThreadStart(hook);
    } catch (const Thrown& thrown) {
      ReportThreadFailure(thrown.value());
    }
  }
  for (const Value hook : Each(hooks)) AwaitThread(hook);
}

void* ExitOnSignal(void* /*unused*/) {
  const int status = AwaitExitSignal();
  AttachThread();
  RunShutdownHooks();
  ExitSoon(status);
  ExitProgram(status);
}

void WatchForSignals() {
  AllowThreads();
  if (!HandlesSignals()) return;
  DeferExitSignals();
  pthread_t watcher;
  if (pthread_create(&watcher, nullptr, ExitOnSignal, nullptr) != 0) {
    ThrowNew(kOutOfMemoryErrorType, "The system refused to create another thread");
  }
  pthread_detach(watcher);
}

}  // namespace

void RuntimeAddShutdownHook(Value /*self*/, Value hook) {
  TouchOutsideWorld("Runtime/addShutdownHook");
  CheckReceiver(hook, kThreadType);
  const Locked locked(shutdown_mutex);
  if (exiting_thread != 0) ThrowNew(kIllegalStateExceptionType, "Shutdown in progress");
  if (IsHook(hook)) ThrowNew(kIllegalArgumentExceptionType, "Hook previously registered");
  if (run_shutdown_hooks == nullptr) WatchForSignals();
  hooks = Cons(hook, hooks);
  run_shutdown_hooks = RunShutdownHooks;
}

bool RuntimeRemoveShutdownHook(Value /*self*/, Value hook) {
  CheckReceiver(hook, kThreadType);
  const Locked locked(shutdown_mutex);
  if (exiting_thread != 0) ThrowNew(kIllegalStateExceptionType, "Shutdown in progress");
  if (!IsHook(hook)) return false;
  Value others;
  for (const Value each : Each(hooks)) {
    if (each != hook) others = Cons(each, others);
  }
  hooks = others;
  return true;
}

}  // namespace kiln
