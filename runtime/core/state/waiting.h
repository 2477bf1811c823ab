// Blocking a thread in a way that another thread can interrupt.
#pragma once

#include <semaphore.h>

#include "runtime/core/sync.h"

namespace kiln {

// What a thread is doing, for Thread.getState.
enum Activity : uint8_t { kActive, kBlocked, kWaiting, kWaitingTimed };

// A thread's note of an object that it has locked. See monitor.cc.
struct ThinLock {
  struct Sleeper* owner;
  Value object;       // nil if the note is free
  int64_t reentries;  // only the owner reads it
};

// What one thread sleeps on. Its address also stands for that thread as the owner of a lock.
struct Sleeper {
  sem_t wake_up;
  bool interrupted;
  uint8_t activity;  // an Activity
  ThinLock thin_locks[4];
};

// A Sleeper for a thread that is about to start, which must keep it alive and adopt it.
Sleeper* NewSleeper();
void AdoptSleeper(Sleeper* sleeper);
Sleeper* CurrentSleeper();

// `sleeper` may be null.
void Wake(Sleeper* sleeper);
void Interrupt(Sleeper* sleeper);
// Whether the calling thread has an interrupt pending.
bool HasInterrupt();
// Clears the calling thread's interrupt, and tells whether there was one.
bool TakeInterrupt();
// Throws InterruptedException if TakeInterrupt finds one.
void CheckInterrupt();

int64_t MonotonicNanoseconds();

// A time on the clock of MonotonicNanoseconds.
using Deadline = int64_t;
inline constexpr Deadline kNever = INT64_MAX;
inline constexpr int64_t kNanosecondsPerMillisecond = 1'000'000;
Deadline DeadlineAfter(int64_t amount, int64_t nanoseconds_each = kNanosecondsPerMillisecond);
// Throws InterruptedException.
void SleepUntil(Deadline deadline);

// A condition variable; cleared memory is a valid one. The same Mutex must be held for every call.
class Condition {
 public:
  // Sleeps until a notice, an interrupt or the deadline, or for no reason. Returns false if the
  // deadline has passed.
  bool Wait(Mutex& mutex, Deadline deadline = kNever, Activity untimed = kWaiting);

  // Sleeps until `ready()`. Returns false if the deadline comes first. Throws InterruptedException.
  template <typename Ready>
  bool WaitUntil(Mutex& mutex, Deadline deadline, Ready ready) {
    while (!ready()) {
      CheckInterrupt();
      if (!Wait(mutex, deadline)) return ready();
    }
    return true;
  }

  void NotifyOne();
  // NotifyOne in two steps: the caller passes the result to Wake once it has let go of the mutex,
  // so that the woken thread need not wait again for that. Null if no thread waits.
  Sleeper* TakeWaiter();
  // The same for the thread that has waited least, so that threads that are not needed stay asleep.
  Sleeper* TakeLatestWaiter();
  void NotifyAll();

 private:
  Sleeper* Remove(struct Waiter* waiter);

  struct Waiter* first_ = nullptr;  // of a ring
};

}  // namespace kiln
