// A re-entrant lock for what threads are not meant to share. It costs one compare-and-swap: waiters
// poll, so that unlocking is a plain store with nobody to wake.
#pragma once

#include <unistd.h>

#include "runtime/core/fast_paths.h"
#include "runtime/core/thread_context.h"

namespace kiln {

// Cleared memory is an unlocked one.
class PollingLock {
 public:
  class Held {
   public:
    KILN_INLINE explicit Held(PollingLock& lock) {
      const auto self = reinterpret_cast<uintptr_t>(&thread_context);
      if (__atomic_load_n(&lock.owner_, __ATOMIC_RELAXED) == self) return;
      while (KILN_UNLIKELY(!CompareAndSwap<uintptr_t>(lock.owner_, 0, self))) usleep(kPause);
      taken_ = &lock;
    }
    Held(const Held&) = delete;
    Held& operator=(const Held&) = delete;
    KILN_INLINE ~Held() {
      if (taken_ != nullptr) __atomic_store_n(&taken_->owner_, 0, __ATOMIC_RELEASE);
    }

   private:
    PollingLock* taken_ = nullptr;
  };

 private:
  static constexpr useconds_t kPause = 50;

  uintptr_t owner_;
};

}  // namespace kiln
