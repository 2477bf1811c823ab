// The lock of a guarded object that a second thread has touched.
#include "runtime/core/race_guard.h"

#include <sched.h>

#include "runtime/core/collector.h"

namespace kiln {

bool RaceGuard::Lock() {
  const uintptr_t locked = ThisThread() | kLockBit;
  if (__atomic_load_n(&owner_, __ATOMIC_RELAXED) == locked) return false;
  if (!__atomic_exchange_n(&is_shared_, true, __ATOMIC_SEQ_CST)) {
    // Now the maker either sees that the object is shared, or is seen to be inside.
    FenceAllThreads();
    while (__atomic_load_n(&is_maker_inside_, __ATOMIC_ACQUIRE)) sched_yield();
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
