// Each thread sleeps on a semaphore of its own, so an interrupt need not know what it waits for.
#include "runtime/core/state/waiting.h"

#include <sched.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

#include "runtime/core/collector.h"
#include "runtime/core/errors.h"
#include "runtime/core/machine.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/state/interrupt_hook.h"

namespace kiln {

// The collector suspends a waiting thread by a signal, whose frames it then scans, gaps and all.
constexpr size_t kSuspensionBytes = 8192;

// A place in a Condition's queue, on the stack of the thread that waits.
struct Waiter {
  Sleeper* sleeper;
  Waiter* previous;
  Waiter* next;  // null once it has left the queue
};

namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

constinit thread_local Sleeper* current_sleeper = nullptr;
constinit void (*interrupt_hook)(Sleeper* sleeper) = nullptr;

Sleeper* MakeSleeper(void* cell) {
  auto* sleeper = static_cast<Sleeper*>(cell);
  sem_init(&sleeper->wake_up, 0, 0);
  return sleeper;
}

struct Sleep {
  Sleeper* sleeper;
  Deadline deadline;

  // Only a wait with a time limit is ended by a signal.
  bool EndsBySignal() const {
    const timespec time{deadline / kNanosecondsPerSecond, deadline % kNanosecondsPerSecond};
    return sem_clockwait(&sleeper->wake_up, CLOCK_MONOTONIC, &time) != 0 && errno == EINTR;
  }
};

// About what it costs to put a thread to sleep and to wake it.
constexpr int64_t kBriefNanoseconds = 50'000;
constinit thread_local bool was_last_wait_brief = true;

// Looks for a notice for a moment, if a processor is spare. False if none has come.
bool PollBriefly(Sleeper* sleeper, Deadline deadline) {
  static const int kMostPollers = std::max(UsableProcessors() / 2, UsableProcessors() > 1 ? 2 : 0);
  static constinit int pollers = 0;
  bool is_noticed = false;
  if (__atomic_add_fetch(&pollers, 1, __ATOMIC_RELAXED) <= kMostPollers) {
    while (!(is_noticed = sem_trywait(&sleeper->wake_up) == 0) &&
           MonotonicNanoseconds() < deadline) {
      sched_yield();
    }
  }
  __atomic_sub_fetch(&pollers, 1, __ATOMIC_RELAXED);
  return is_noticed;
}

// A thread that one collection has woken is likely to be idle for long, so later ones pass it by.
void SleepOn(Sleep sleep) {
  SweepStack(kSuspensionBytes);
  if (!sleep.EndsBySignal()) return;
  SweepStack();
  RestDuring(
      [](void* data) -> void* {
        static_cast<Sleep*>(data)->EndsBySignal();
        return nullptr;
      },
      &sleep);
}

void AwaitNotice(Sleeper* sleeper, Deadline deadline) {
  const Deadline soon = DeadlineAfter(1, kBriefNanoseconds);
  if (was_last_wait_brief && PollBriefly(sleeper, std::min(soon, deadline))) return;
  SleepOn({sleeper, deadline});
  was_last_wait_brief = MonotonicNanoseconds() < soon + 2 * kBriefNanoseconds;
}

}  // namespace

Sleeper* NewSleeper() { return MakeSleeper(Allocate(sizeof(Sleeper))); }

void AdoptSleeper(Sleeper* sleeper) { current_sleeper = sleeper; }

Sleeper* CurrentSleeper() {
  if (current_sleeper == nullptr) current_sleeper = MakeSleeper(AllocateRoot(sizeof(Sleeper)));
  return current_sleeper;
}

void Wake(Sleeper* sleeper) {
  if (sleeper != nullptr) sem_post(&sleeper->wake_up);
}

void Interrupt(Sleeper* sleeper) {
  __atomic_store_n(&sleeper->interrupted, true, __ATOMIC_SEQ_CST);
  sem_post(&sleeper->wake_up);
  if (const auto hook = __atomic_load_n(&interrupt_hook, __ATOMIC_SEQ_CST)) hook(sleeper);
}

void SetInterruptHook(void (*hook)(Sleeper* sleeper)) {
  __atomic_store_n(&interrupt_hook, hook, __ATOMIC_SEQ_CST);
}

bool HasInterrupt() { return __atomic_load_n(&CurrentSleeper()->interrupted, __ATOMIC_SEQ_CST); }

bool TakeInterrupt() {
  return HasInterrupt() &&
         __atomic_exchange_n(&CurrentSleeper()->interrupted, false, __ATOMIC_SEQ_CST);
}

void CheckInterrupt() {
  if (TakeInterrupt()) Throw(NewThrowable(kInterruptedExceptionType, kNil));
}

int64_t MonotonicNanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * kNanosecondsPerSecond + now.tv_nsec;
}

Deadline DeadlineAfter(int64_t amount, int64_t nanoseconds_each) {
  int64_t span = 0;
  Deadline deadline = 0;
  const bool too_far = __builtin_mul_overflow(amount < 0 ? 0 : amount, nanoseconds_each, &span) ||
                       __builtin_add_overflow(MonotonicNanoseconds(), span, &deadline);
  return too_far ? kNever : deadline;
}

void SleepUntil(Deadline deadline) {
  TouchOutsideWorld("Thread/sleep");
  Mutex mutex;
  const Locked locked(mutex);
  Condition().WaitUntil(mutex, deadline, [] { return false; });
}

bool Condition::Wait(Mutex& mutex, Deadline deadline, Activity untimed) {
  Waiter waiter{CurrentSleeper(), &waiter, &waiter};
  if (first_ == nullptr) first_ = &waiter;
  waiter.previous = first_->previous;
  waiter.next = first_;
  waiter.previous->next = first_->previous = &waiter;

  pthread_mutex_unlock(&mutex.native);
  __atomic_store_n(&waiter.sleeper->activity, deadline == kNever ? untimed : kWaitingTimed,
                   __ATOMIC_RELAXED);
  AwaitNotice(waiter.sleeper, deadline);
  __atomic_store_n(&waiter.sleeper->activity, kActive, __ATOMIC_RELAXED);
  LockBusy(mutex);  // The thread that gave the notice is about to let go of it.

  // A notice has taken the waiter out of the queue, but nothing else has.
  if (waiter.next != nullptr) Remove(&waiter);
  return deadline == kNever || MonotonicNanoseconds() < deadline;
}

Sleeper* Condition::Remove(Waiter* waiter) {
  if (first_ == waiter) first_ = waiter->next == waiter ? nullptr : waiter->next;
  waiter->previous->next = waiter->next;
  waiter->next->previous = waiter->previous;
  waiter->next = nullptr;
  return waiter->sleeper;
}

Sleeper* Condition::TakeWaiter() { return first_ == nullptr ? nullptr : Remove(first_); }

Sleeper* Condition::TakeLatestWaiter() {
  return first_ == nullptr ? nullptr : Remove(first_->previous);
}

void Condition::NotifyOne() { Wake(TakeWaiter()); }

void Condition::NotifyAll() {
  while (first_ != nullptr) NotifyOne();
}

}  // namespace kiln
