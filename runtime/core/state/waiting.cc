// Each thread sleeps on a semaphore of its own, so an interrupt need not know what it waits for.
#include "runtime/core/state/waiting.h"

#include <ctime>

#include "runtime/core/collector.h"
#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"

namespace kiln {

// The collector suspends a waiting thread by a signal, whose frames it then scans, gaps and all.
constexpr size_t kSuspensionBytes = 8192;

// A place in a Condition's queue, on the stack of the thread that waits.
struct Waiter {
  Sleeper* sleeper;
  Waiter* next;
};

namespace {

constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

constinit thread_local Sleeper* current_sleeper = nullptr;

Sleeper* MakeSleeper(void* cell) {
  auto* sleeper = static_cast<Sleeper*>(cell);
  sem_init(&sleeper->wake_up, 0, 0);
  return sleeper;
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

bool Condition::Wait(Mutex& mutex, Deadline deadline) {
  Waiter waiter{CurrentSleeper(), nullptr};
  Waiter** link = &first_;
  while (*link != nullptr) link = &(*link)->next;
  *link = &waiter;

  pthread_mutex_unlock(&mutex.native);
  SweepStack(kSuspensionBytes);
  if (deadline == kNever) {
    sem_wait(&waiter.sleeper->wake_up);
  } else {
    const timespec time{deadline / kNanosecondsPerSecond, deadline % kNanosecondsPerSecond};
    sem_clockwait(&waiter.sleeper->wake_up, CLOCK_MONOTONIC, &time);
  }
  pthread_mutex_lock(&mutex.native);

  // A notice has taken the waiter out of the queue, but nothing else has.
  link = &first_;
  while (*link != nullptr && *link != &waiter) link = &(*link)->next;
  if (*link != nullptr) *link = waiter.next;
  return deadline == kNever || MonotonicNanoseconds() < deadline;
}

Sleeper* Condition::TakeWaiter() {
  if (first_ == nullptr) return nullptr;
  Sleeper* sleeper = first_->sleeper;
  first_ = first_->next;
  return sleeper;
}

void Condition::NotifyOne() { Wake(TakeWaiter()); }

void Condition::NotifyAll() {
  while (first_ != nullptr) NotifyOne();
}

}  // namespace kiln
