// epoll, for selectors and the HTTP server. A poller is a Descriptor, which is readable while it
// has events. So a thread waits for it as for any other.
#include <sys/epoll.h>
#include <sys/eventfd.h>

#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/java/net/sockets/descriptor.h"

namespace kiln {

Value PollerOpen() {
  return OpenDescriptor([] { return epoll_create1(EPOLL_CLOEXEC); });
}

// `operation` is one of epoll_ctl's. The events of `watched` will carry `token`.
int64_t PollerControl(Value poller, int64_t operation, Value watched, int64_t events,
                      int64_t token) {
  const DescriptorUse use(watched);
  epoll_event event{.events = static_cast<uint32_t>(events),
                    .data = {.u64 = static_cast<uint64_t>(token)}};
  return CallOn(poller, [&](int number) {
    return epoll_ctl(number, static_cast<int>(operation), use.number(), &event);
  });
}

// Stores a token and its events for each ready descriptor in a long[], and gives their number. It
// waits for up to `milliseconds`, which neither a close nor an interrupt cuts short.
int64_t PollerTake(Value poller, Value pairs, int64_t milliseconds) {
  constexpr int64_t kMostEvents = 256;
  Array* taken = Expect<Array>(pairs, kLongArrayType);
  epoll_event events[kMostEvents];
  const DescriptorUse use(poller);
  const int count =
      epoll_wait(use.number(), events, static_cast<int>(std::min(taken->length / 2, kMostEvents)),
                 static_cast<int>(milliseconds));
  if (count < 0) return errno == EINTR ? 0 : -errno;
  for (int64_t i = 0; i < count; ++i) {
    taken->elements<uint64_t>()[2 * i] = events[i].data.u64;
    taken->elements<uint64_t>()[2 * i + 1] = events[i].events;
  }
  return count;
}

// A bell is readable from when it is rung until it is silenced.
Value PollerOpenBell() {
  return OpenDescriptor([] { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); });
}

void PollerRing(Value bell) {
  CallOn(bell, [](int number) { return eventfd_write(number, 1); });
}

void PollerSilence(Value bell) {
  eventfd_t rings = 0;
  CallOn(bell, [&](int number) { return eventfd_read(number, &rings); });
}

extern const Type kPollerType;
constinit const Type kPollerType{.name = "kiln.lang.Poller"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object open()", PollerOpen),
    KILN_MEMBER("static long control(Object, long, Object, long, long)", PollerControl),
    KILN_MEMBER("static long take(Object, Object, long)", PollerTake),
    KILN_MEMBER("static Object openBell()", PollerOpenBell),
    KILN_MEMBER("static void ring(Object)", PollerRing),
    KILN_MEMBER("static void silence(Object)", PollerSilence),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPollerType, kMembers)};

}  // namespace

KILN_MODULE(Poller, kClasses);

}  // namespace kiln
