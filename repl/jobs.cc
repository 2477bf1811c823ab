// Work that another thread can interrupt. It is asked first, by the thread's interrupt, which ends
// any wait. If it goes on, its stack limit is raised beyond every address, so that its next
// CheckStack fails. Programs therefore need no check of their own.
#include <ctime>

#include "repl/natives.h"
#include "runtime/core/call.h"
#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/state/waiting.h"

namespace kiln {
namespace repl {
namespace {

constexpr uintptr_t kBeyondEveryStack = UINTPTR_MAX;
// A job that computes for this long without noticing its interrupt never will. On a busy machine
// the clock on the wall would not tell that from a thread that has yet to wake.
constexpr int64_t kNanosecondsToNotice = 10 * kNanosecondsPerMillisecond;
// The most that a job has to end by itself, `finally` clauses and all.
constexpr int64_t kMillisecondsToEnd = 1000;

constinit const Type kJobType{.name = "kiln.lang.Job"};

struct Job : Object {
  Mutex mutex;  // guards all that follows
  Condition ended;
  int64_t interrupts;
  // Of the thread that runs it. The context is null before and after.
  ThreadContext* context;
  Sleeper* sleeper;
  clockid_t clock;
  uintptr_t stack_limit;
};

constinit thread_local Job* current_job = nullptr;

void SetStackLimit(const Job& job, uintptr_t limit) {
  __atomic_store_n(&job.context->stack_limit, limit, __ATOMIC_SEQ_CST);
}

[[noreturn]] void ThrowStopped() { Throw(NewThrowable(kThreadDeathType, kNil)); }

// While it lives, the calling thread runs the job. No interrupt outlasts it.
class Running {
 public:
  explicit Running(Job& job) : job_(job) {
    const Locked locked(job.mutex);
    if (job.interrupts > 0) ThrowStopped();
    job.context = &thread_context;
    job.sleeper = CurrentSleeper();
    pthread_getcpuclockid(pthread_self(), &job.clock);
    job.stack_limit = thread_context.stack_limit;
    current_job = &job;
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    const Locked locked(job_.mutex);
    SetStackLimit(job_, job_.stack_limit);
    TakeInterrupt();
    job_.context = nullptr;
    current_job = nullptr;
    job_.ended.NotifyAll();
  }

 private:
  Job& job_;
};

int64_t NanosecondsComputed(const Job& job) {
  timespec time{};
  clock_gettime(job.clock, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

bool EndsWhenAsked(Job& job) {
  Interrupt(job.sleeper);
  const int64_t computed_before = NanosecondsComputed(job);
  for (const Deadline end = DeadlineAfter(kMillisecondsToEnd); MonotonicNanoseconds() < end;) {
    job.ended.Wait(job.mutex, DeadlineAfter(kNanosecondsToNotice, 1));
    if (job.context == nullptr) return true;
    const bool has_noticed = !__atomic_load_n(&job.sleeper->interrupted, __ATOMIC_SEQ_CST);
    if (!has_noticed && NanosecondsComputed(job) - computed_before > kNanosecondsToNotice) break;
  }
  return false;
}

}  // namespace

Value NewJob() { return New<Job>(kJobType); }

Value RunJob(Value job, Value function) {
  const UsingBindingFrame restore(CurrentBindingFrame());
  const Running running(*Expect<Job>(job, kJobType));
  return Invoke(function);
}

void InterruptJob(Value job) {
  Job& state = *Expect<Job>(job, kJobType);
  const Locked locked(state.mutex);
  const bool is_first = ++state.interrupts == 1;
  if (state.context == nullptr || (is_first && EndsWhenAsked(state))) return;
  SetStackLimit(state, kBeyondEveryStack);
  Interrupt(state.sleeper);
}

bool IsJobInterrupted(Value job) {
  Job& state = *Expect<Job>(job, kJobType);
  const Locked locked(state.mutex);
  return state.interrupts > 0;
}

}  // namespace repl

// The runtime calls this when a stack check has failed.
void ThrowIfStopRequested() {
  repl::Job* job = repl::current_job;
  if (job == nullptr) return;
  {
    const Locked locked(job->mutex);
    if (thread_context.stack_limit != repl::kBeyondEveryStack) return;
    // From the second interrupt on the limit stays, so that no `catch` can keep the job going.
    if (job->interrupts == 1) repl::SetStackLimit(*job, job->stack_limit);
    TakeInterrupt();
  }
  repl::ThrowStopped();
}

}  // namespace kiln
