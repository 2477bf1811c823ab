// The threads that C++ made, and the ways in which C++ ends a process.
#include "runtime/interop/entry.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/collector.h"
#include "runtime/interop/handle.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/thread.h"

namespace kiln::interop {
namespace {

constinit bool is_expecting_calls = false;
constinit std::terminate_handler earlier_terminate = nullptr;
// Its destructor runs after those of a thread's thread_local objects, which may still call Clojure.
constinit pthread_key_t adoption_key = 0;

void ReleaseCppThread(void* adoption) {
  EndAdoptedThread(adoption);
  DetachThread();
}

// An exception from Clojure that C++ does not catch is reported as it would be in Clojure.
[[noreturn]] void Terminate() {
  if (thread_context.stack_limit == 0) AdoptCppThread();
  try {
    if (std::current_exception() != nullptr) throw;
  } catch (const ClojureError& error) {
    ReportThreadFailure(error.throwable().value());
    fflush(nullptr);
    _exit(EXIT_FAILURE);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the earlier handler describes it
  }
  FlushStandardStreams();
  earlier_terminate();
  abort();
}

// This follows the destructors of static objects, which may call Clojure too. The runtime is never
// taken down, so threads can go on calling it until the process is gone.
[[gnu::destructor]] void FinishProcess() {
  if (!__atomic_load_n(&is_expecting_calls, __ATOMIC_ACQUIRE)) return;
  EnterClojure([] { ShutDown(); });
}

}  // namespace

void ExpectCallsFromCpp() {
  static constinit pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] {
    StartRuntime();
    AllowThreads();
    pthread_key_create(&adoption_key, ReleaseCppThread);
    earlier_terminate = std::set_terminate(Terminate);
    __atomic_store_n(&is_expecting_calls, true, __ATOMIC_RELEASE);
  });
}

void AdoptCppThread() {
  ExpectCallsFromCpp();
  // The thread that starts the runtime is attached by that.
  if (thread_context.stack_limit == 0) AttachThread();
  pthread_setspecific(adoption_key, AdoptThread());
}

}  // namespace kiln::interop
