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

  // For an object that has a lock of its own. Its maker may do without that lock if this gives
  // true, and must then call LeaveAsMaker.
  KILN_INLINE bool EnterAsMaker() {
    if (__atomic_load_n(&owner_, __ATOMIC_RELAXED) != ThisThread() || is_maker_inside_)
      return false;
    return EnterUnlessShared();
  }
  KILN_INLINE void LeaveAsMaker() { __atomic_store_n(&is_maker_inside_, false, __ATOMIC_RELEASE); }
  // Everyone else calls this once they hold the lock. It waits until the maker has left for good.
  void ShutOutMaker();

 private:
  friend class Turn;
  static constexpr uintptr_t kLockBit = 1;

  static uintptr_t ThisThread() { return reinterpret_cast<uintptr_t>(&thread_context); }
  KILN_INLINE bool EnterUnlessShared() {
    __atomic_store_n(&is_maker_inside_, true, __ATOMIC_RELAXED);
    // The thread that sets is_shared_ makes this one pass a real fence.
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (KILN_LIKELY(!__atomic_load_n(&is_shared_, __ATOMIC_RELAXED))) return true;
    LeaveAsMaker();
    return false;
  }
  // Call it after setting is_shared_.
  void AwaitMaker();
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
      exit_ = Exit::kLeave;
      if (KILN_LIKELY(guard.EnterUnlessShared())) return;
    }
    exit_ = guard.Lock() ? Exit::kUnlock : Exit::kNested;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  KILN_INLINE ~Turn() {
    if (KILN_LIKELY(exit_ == Exit::kLeave)) {
      guard_.LeaveAsMaker();
    } else if (exit_ == Exit::kUnlock) {
      __atomic_store_n(&guard_.owner_, RaceGuard::kLockBit, __ATOMIC_RELEASE);
    }
  }

 private:
  // A whole word: a byte written over a stale pointer on the stack makes a pointer to something
  // else.
  enum class Exit : uintptr_t { kNested, kLeave, kUnlock };

  RaceGuard& guard_;
  Exit exit_ = Exit::kNested;
};

}  // namespace kiln
