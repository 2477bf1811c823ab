#include "runtime/clojure/async/channel_lock.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace kiln::async {

bool ChannelLocked::LockSlowly() {
  // The holder is usually done within a microsecond.
  constexpr int kAttemptsBeforeSleep = 16;
  if (thread_tag == 0) thread_tag = static_cast<uint32_t>(syscall(SYS_gettid)) << 1;
  for (int attempt = 0; attempt < kAttemptsBeforeSleep; ++attempt) {
    uint32_t seen = 0;
    if (Replace(seen, thread_tag)) return true;
    if ((seen & ~kHasSleepers) == thread_tag) return false;
    sched_yield();
  }
  // A thread that may have slept cannot know whether others still do.
  for (uint32_t seen = 0; !Replace(seen, thread_tag | kHasSleepers); seen = 0) {
    if (Replace(seen, seen | kHasSleepers)) {
      syscall(SYS_futex, &word_, FUTEX_WAIT_PRIVATE, seen | kHasSleepers, nullptr);
    }
  }
  return true;
}

void ChannelLocked::WakeSleeper() { syscall(SYS_futex, &word_, FUTEX_WAKE_PRIVATE, 1); }

}  // namespace kiln::async
