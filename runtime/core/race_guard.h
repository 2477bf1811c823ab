// Keeps threads that race on a transient or a StringBuilder from corrupting memory. On the JVM such
// a race gives nonsense; here the calls take turns. Nearly every such object is used only by the
// thread that made it, which therefore needs no atomic instruction.
#pragma once

#include "runtime/core/thread_context.h"

namespace kiln {

class RaceGuard {
 public:
  // Must be called first, by the thread that makes the object.
  void Adopt() { owner_ = ThisThread(); }

 private:
  friend class Turn;
  static constexpr uintptr_t kLockBit = 1;

  static uintptr_t ThisThread() { return reinterpret_cast<uintptr_t>(&thread_context); }
  // False if this thread holds the lock already.
  [[gnu::cold]] bool Lock();

  // The thread that made the object. Once it is shared: kLockBit, and the thread that has the lock.
  uintptr_t owner_;
  bool is_maker_inside_;
  bool is_shared_;
};

// No other thread is inside the object while this lives. It is re-entrant.
class Turn {
 public:
  KILN_INLINE explicit Turn(RaceGuard& guard) : guard_(guard) {
    if (KILN_LIKELY(__atomic_load_n(&guard.owner_, __ATOMIC_RELAXED) == RaceGuard::ThisThread())) {
      if (KILN_UNLIKELY(guard.is_maker_inside_)) return;
      __atomic_store_n(&guard.is_maker_inside_, true, __ATOMIC_RELAXED);
      // The thread that sets is_shared_ makes this one pass a real fence.
      __atomic_signal_fence(__ATOMIC_SEQ_CST);
      exit_ = Exit::kLeave;
      if (KILN_LIKELY(!__atomic_load_n(&guard.is_shared_, __ATOMIC_RELAXED))) return;
      Leave();
    }
    exit_ = guard.Lock() ? Exit::kUnlock : Exit::kNested;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  KILN_INLINE ~Turn() {
    if (KILN_LIKELY(exit_ == Exit::kLeave)) {
      Leave();
    } else if (exit_ == Exit::kUnlock) {
      __atomic_store_n(&guard_.owner_, RaceGuard::kLockBit, __ATOMIC_RELEASE);
    }
  }

 private:
  // A whole word: a byte written over a stale pointer on the stack makes a pointer to something
  // else.
  enum class Exit : uintptr_t { kNested, kLeave, kUnlock };

  KILN_INLINE void Leave() { __atomic_store_n(&guard_.is_maker_inside_, false, __ATOMIC_RELEASE); }

  RaceGuard& guard_;
  Exit exit_ = Exit::kNested;
};

}  // namespace kiln
