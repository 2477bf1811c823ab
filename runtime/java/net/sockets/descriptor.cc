// Opening, waiting for and closing a Descriptor.
//
// A thread waits in ppoll, the only place where it accepts kWakeSignal. So a close or an interrupt
// that comes just before the wait still ends it, and a wait needs no descriptor of its own.
#include "runtime/java/net/sockets/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/interrupt_hook.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {

constinit const Type kDescriptorType{.name = "kiln.lang.Descriptor"};

namespace {

// Programs and debuggers ignore it by default.
constexpr int kWakeSignal = SIGURG;
constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

// The waiting threads, by the Descriptor or the Sleeper whose change ends their wait.
struct Waiters {
  Mutex mutex;
  std::multimap<const void*, pthread_t> threads;
};

void WakeWaiters(const void* cause);

Waiters& AllWaiters() {
  static Waiters* const kWaiters = [] {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) {};
    action.sa_flags = SA_RESTART;
    sigaction(kWakeSignal, &action, nullptr);
    SetInterruptHook([](Sleeper* sleeper) { WakeWaiters(sleeper); });
    return new Waiters;
  }();
  return *kWaiters;
}

void WakeWaiters(const void* cause) {
  Waiters& waiters = AllWaiters();
  const Locked locked(waiters.mutex);
  const auto [first, last] = waiters.threads.equal_range(cause);
  for (auto entry = first; entry != last; ++entry) pthread_kill(entry->second, kWakeSignal);
}

class WokenBy {
 public:
  explicit WokenBy(const void* cause) {
    const Locked locked(AllWaiters().mutex);
    entry_ = AllWaiters().threads.emplace(cause, pthread_self());
  }
  WokenBy(const WokenBy&) = delete;
  WokenBy& operator=(const WokenBy&) = delete;
  ~WokenBy() {
    const Locked locked(AllWaiters().mutex);
    AllWaiters().threads.erase(entry_);
  }

 private:
  decltype(Waiters::threads)::iterator entry_;
};

// Blocks kWakeSignal in this thread, and gives the mask that lets it through.
sigset_t HoldWakeSignal() {
  sigset_t wake;
  sigset_t before;
  sigemptyset(&wake);
  sigaddset(&wake, kWakeSignal);
  pthread_sigmask(SIG_BLOCK, &wake, &before);
  sigdelset(&before, kWakeSignal);
  return before;
}

struct Wait {
  pollfd wanted;
  Deadline deadline;
  sigset_t mask;
  int result = 0;

  void Run() {
    const int64_t left = std::max<int64_t>(deadline - MonotonicNanoseconds(), 0);
    const timespec time{left / kNanosecondsPerSecond, left % kNanosecondsPerSecond};
    result = ppoll(&wanted, 1, deadline == kNever ? nullptr : &time, &mask);
    if (result < 0) result = -errno;
  }
};

// The JVM does this at its start. The usual limit of 1024 is for programs that use `select`.
bool RaiseDescriptorLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur == limit.rlim_max) return false;
  limit.rlim_cur = limit.rlim_max;
  return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

}  // namespace

Value OpenDescriptor(int (*open)(void* data), void* data) {
  TouchOutsideWorld("the network");
  auto* descriptor = New<Descriptor>(kDescriptorType);
  int number = AboveStandardStreams(open(data));
  if (number < 0 && errno == EMFILE) {
    if (!RaiseDescriptorLimit()) CollectGarbage();
    number = AboveStandardStreams(open(data));
  }
  if (number < 0) return BoxLong(-errno);
  descriptor->number = number;
  try {
    ReleaseWhenCollected(descriptor, [](void* cell) {
      const auto* dropped = static_cast<Descriptor*>(cell);
      if (!dropped->is_closed) close(dropped->number);
    });
  } catch (const Thrown&) {
    close(number);
    throw;
  }
  return descriptor;
}

int64_t DescriptorAwait(Value self, int64_t events, int64_t deadline, bool is_interruptible) {
  const DescriptorUse use(self);
  Wait wait{{use.number(), static_cast<short>(events), 0}, deadline, HoldWakeSignal()};
  const WokenBy closing(self.object);
  const WokenBy interrupt(CurrentSleeper());
  // A thread that one collection has woken is likely to wait for long, so later ones pass it by.
  for (bool rests = false;; rests = true) {
    if (use.is_closed()) return -EBADF;
    if (is_interruptible && HasInterrupt()) return -EINTR;
    if (rests) {
      RestDuring([](void* data) -> void* { return static_cast<Wait*>(data)->Run(), nullptr; },
                 &wait);
    } else {
      wait.Run();
    }
    if (wait.result != -EINTR) return wait.result > 0 ? wait.wanted.revents : wait.result;
  }
}

// When it returns, the system has let go of the descriptor, so its port is free.
void DescriptorClose(Value self) {
  auto* descriptor = Expect<Descriptor>(self, kDescriptorType);
  if (__atomic_exchange_n(&descriptor->is_closed, true, __ATOMIC_SEQ_CST)) return;
  const auto is_used = [&] { return __atomic_load_n(&descriptor->users, __ATOMIC_SEQ_CST) != 0; };
  if (is_used()) {
    WakeWaiters(descriptor);
    // This ends a brief wait, and the peer cannot tell.
    if (descriptor->has_brief_waits) shutdown(descriptor->number, SHUT_RD);
    constexpr useconds_t kPause = 20;
    while (is_used()) usleep(kPause);
  }
  close(descriptor->number);
}

Value DescriptorErrorText(int64_t error) { return NewString(ErrorText(static_cast<int>(error))); }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long await(Object, long, long, boolean)", DescriptorAwait),
    KILN_MEMBER("static void close(Object)", DescriptorClose),
    KILN_MEMBER("static String errorText(long)", DescriptorErrorText),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDescriptorType, kMembers)};

}  // namespace

KILN_MODULE(Descriptor, kClasses);

}  // namespace kiln
