// Locking a Mutex that many threads take often, and hold only for a moment.
#pragma once

#include <sched.h>

#include "runtime/core/sync.h"

namespace kiln {

// A thread that sleeps on the mutex costs its holder a system call, so this first tries again.
inline void LockBusy(Mutex& mutex) {
  constexpr int kAttempts = 16;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (pthread_mutex_trylock(&mutex.native) == 0) return;
    sched_yield();
  }
  pthread_mutex_lock(&mutex.native);
}

class BusyLocked {
 public:
  explicit BusyLocked(Mutex& mutex) : mutex_(mutex) { LockBusy(mutex); }
  BusyLocked(const BusyLocked&) = delete;
  BusyLocked& operator=(const BusyLocked&) = delete;
  ~BusyLocked() { pthread_mutex_unlock(&mutex_.native); }

 private:
  Mutex& mutex_;
};

}  // namespace kiln
