// The lock of a channel. It is one word, since a program may have millions of them, and reentrant,
// since a transducer or its handler of exceptions may use the channel that it runs in.
#pragma once

#include <cstdint>

namespace kiln::async {

class ChannelLocked {
 public:
  // The word is 0, or else the tag of the thread that holds it, perhaps with kHasSleepers.
  explicit ChannelLocked(uint32_t& word) : word_(word) {
    uint32_t seen = 0;
    if (thread_tag == 0 || !Replace(seen, thread_tag)) is_outermost_ = LockSlowly();
  }
  ChannelLocked(const ChannelLocked&) = delete;
  ChannelLocked& operator=(const ChannelLocked&) = delete;
  ~ChannelLocked() {
    if (is_outermost_ && (__atomic_exchange_n(&word_, 0, __ATOMIC_RELEASE) & kHasSleepers) != 0) {
      WakeSleeper();
    }
  }

 private:
  static constexpr uint32_t kHasSleepers = 1;
  static inline constinit thread_local uint32_t thread_tag = 0;

  bool Replace(uint32_t& seen, uint32_t next) {
    return __atomic_compare_exchange_n(&word_, &seen, next, /*weak=*/false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
  }
  // False if the thread holds the lock already.
  bool LockSlowly();
  void WakeSleeper();

  uint32_t& word_;
  bool is_outermost_ = true;
};

}  // namespace kiln::async
