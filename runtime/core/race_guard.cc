// The lock of a guarded object that a second thread has touched.
#include "runtime/core/race_guard.h"

#include <sched.h>

#include <ctime>

#include "runtime/core/collector.h"

namespace kiln {

void RaceGuard::AwaitMaker() {
  // Now the maker either sees that the object is shared, or is seen to be inside.
  FenceAllThreads();
  // It may be waiting for input, so this must not spin.
  constexpr timespec kPause{.tv_sec = 0, .tv_nsec = 200'000};
  while (__atomic_load_n(&is_maker_inside_, __ATOMIC_ACQUIRE)) nanosleep(&kPause, nullptr);
}

void RaceGuard::ShutOutMaker() {
  const uintptr_t maker = __atomic_load_n(&owner_, __ATOMIC_RELAXED);
  if (maker == 0 || maker == ThisThread()) return;
  __atomic_store_n(&is_shared_, true, __ATOMIC_SEQ_CST);
  AwaitMaker();
  __atomic_store_n(&owner_, 0, __ATOMIC_RELAXED);
}

bool RaceGuard::Lock() {
  const uintptr_t locked = ThisThread() | kLockBit;
  if (__atomic_load_n(&owner_, __ATOMIC_RELAXED) == locked) return false;
  if (!__atomic_exchange_n(&is_shared_, true, __ATOMIC_SEQ_CST)) {
    AwaitMaker();
    __atomic_store_n(&owner_, locked, __ATOMIC_RELAXED);
    return true;
  }
  for (;; sched_yield()) {
    uintptr_t unlocked = kLockBit;
    if (__atomic_compare_exchange_n(&owner_, &unlocked, locked, false, __ATOMIC_ACQUIRE,
                                    __ATOMIC_RELAXED)) {
      return true;
    }
  }
}

}  // namespace kiln
