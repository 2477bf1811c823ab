// The system calls on sockets. Only sendAll blocks for long: others wait with Descriptor/await.
// An address is a byte[] that holds a sockaddr.
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/streams/stream.h"
#include "runtime/java/net/sockets/descriptor.h"

namespace kiln {
namespace {

constexpr int kOpenFlags = SOCK_CLOEXEC | SOCK_NONBLOCK;
constexpr int kSendFlags = MSG_DONTWAIT | MSG_NOSIGNAL;

struct Address {
  sockaddr* data = nullptr;
  socklen_t size = 0;

  // `array` may be nil.
  explicit Address(Value array) {
    if (array.IsNil()) return;
    Array* bytes = Expect<Array>(array, kByteArrayType);
    data = bytes->elements<sockaddr>();
    size = static_cast<socklen_t>(bytes->length);
  }
};

iovec RangeOf(Value array, int64_t offset, int64_t length) {
  Expect<Array>(array, kByteArrayType);
  return {const_cast<uint8_t*>(ArrayUnits(array, offset, length).narrow()),
          static_cast<size_t>(length)};
}

void AllowBriefWaits(Value socket, int number) {
  bool& is_allowed = socket.As<Descriptor>()->has_brief_waits;
  if (__atomic_load_n(&is_allowed, __ATOMIC_RELAXED)) return;
  constexpr timeval kBrief{.tv_sec = 0, .tv_usec = 10'000};
  if (setsockopt(number, SOL_SOCKET, SO_RCVTIMEO, &kBrief, sizeof kBrief) != 0) return;
  fcntl(number, F_SETFL, 0);
  __atomic_store_n(&is_allowed, true, __ATOMIC_RELAXED);
}

}  // namespace

// As the JVM decides it: some interface has an IPv6 address.
bool SocketHasIpv6() {
  TouchOutsideWorld("the network");
  static const bool kHasIpv6 = [] {
    const int file = TEMP_FAILURE_RETRY(open("/proc/net/if_inet6", O_RDONLY | O_CLOEXEC));
    if (file < 0) return false;
    char first = 0;
    const bool has_line = TEMP_FAILURE_RETRY(read(file, &first, 1)) == 1;
    close(file);
    return has_line;
  }();
  return kHasIpv6;
}

Value SocketOpen(int64_t family, int64_t kind) {
  return OpenDescriptor(
      [=] { return socket(static_cast<int>(family), static_cast<int>(kind) | kOpenFlags, 0); });
}

// Returns one of two connected sockets, and stores the other in the Object[] `other`.
Value SocketOpenPair(Value other) {
  int pair[2] = {-1, -1};
  const Value first = OpenDescriptor(
      [&] { return socketpair(AF_UNIX, SOCK_STREAM | kOpenFlags, 0, pair) < 0 ? -1 : pair[0]; });
  if (pair[1] >= 0) ObjectArraySet(other, 0, OpenDescriptor([&] { return pair[1]; }));
  return first;
}

// `peer` gets the address of the other end.
Value SocketAccept(Value listener, Value peer) {
  Address address(peer);
  const DescriptorUse use(listener);
  return OpenDescriptor(
      [&] { return accept4(use.number(), address.data, &address.size, kOpenFlags); });
}

int64_t SocketBind(Value socket, Value local) {
  const Address address(local);
  return CallOn(socket, [&](int number) { return bind(number, address.data, address.size); });
}

int64_t SocketListen(Value socket, int64_t backlog) {
  return CallOn(socket, [&](int number) { return listen(number, static_cast<int>(backlog)); });
}

int64_t SocketConnect(Value socket, Value remote) {
  const Address address(remote);
  return CallOn(socket, [&](int number) { return connect(number, address.data, address.size); });
}

int64_t SocketLocalAddress(Value socket, Value local) {
  Address address(local);
  return CallOn(socket,
                [&](int number) { return getsockname(number, address.data, &address.size); });
}

int64_t SocketShutdown(Value socket, int64_t how) {
  return CallOn(socket, [&](int number) { return shutdown(number, static_cast<int>(how)); });
}

int64_t SocketAvailable(Value socket) {
  return CallOn(socket, [](int number) {
    int count = 0;
    return ioctl(number, FIONREAD, &count) < 0 ? -1 : count;
  });
}

// The value of an option is an int[].
int64_t SocketGetOption(Value socket, int64_t level, int64_t name, Value value) {
  Array* words = Expect<Array>(value, kIntArrayType);
  auto size = static_cast<socklen_t>(words->length * sizeof(int));
  return CallOn(socket, [&](int number) {
    return getsockopt(number, static_cast<int>(level), static_cast<int>(name),
                      words->elements<int>(), &size);
  });
}

int64_t SocketSetOption(Value socket, int64_t level, int64_t name, Value value) {
  Array* words = Expect<Array>(value, kIntArrayType);
  return CallOn(socket, [&](int number) {
    return setsockopt(number, static_cast<int>(level), static_cast<int>(name),
                      words->elements<int>(), words->length * sizeof(int));
  });
}

// With `waits_briefly` it blocks for up to 10 ms, so that a prompt answer costs one system call and
// not three. That is only for a connected stream.
int64_t SocketReceive(Value socket, Value array, int64_t offset, int64_t length,
                      bool waits_briefly) {
  const iovec room = RangeOf(array, offset, length);
  const DescriptorUse use(socket);
  if (waits_briefly) AllowBriefWaits(socket, use.number());
  const ssize_t count =
      recv(use.number(), room.iov_base, room.iov_len, waits_briefly ? 0 : MSG_DONTWAIT);
  if (count > 0) return count;
  if (use.is_closed()) return -EBADF;
  return count == 0 ? 0 : errno == EINTR ? -EAGAIN : -errno;
}

int64_t SocketReceiveFrom(Value socket, Value array, int64_t offset, int64_t length, Value sender) {
  const iovec room = RangeOf(array, offset, length);
  Address address(sender);
  return CallOn(socket, [&](int number) {
    return recvfrom(number, room.iov_base, room.iov_len, MSG_DONTWAIT, address.data, &address.size);
  });
}

// `receiver` is nil for a connected socket.
int64_t SocketSend(Value socket, Value array, int64_t offset, int64_t length, Value receiver) {
  const iovec bytes = RangeOf(array, offset, length);
  const Address address(receiver);
  return CallOn(socket, [&](int number) {
    return sendto(number, bytes.iov_base, bytes.iov_len, kSendFlags, address.data, address.size);
  });
}

// Waits until all is sent. It is one call so that a REPL, which stops a thread at its next check of
// the stack, cannot cut a message in two.
int64_t SocketSendAll(Value socket, Value array, int64_t offset, int64_t length,
                      bool is_interruptible) {
  for (int64_t done = 0; done < length;) {
    int64_t result = SocketSend(socket, array, offset + done, length - done, kNil);
    if (result > 0) done += result;
    if (result == -EAGAIN) result = DescriptorAwait(socket, POLLOUT, kNever, is_interruptible);
    if (result < 0) return result;
  }
  return length;
}

int64_t SocketSendUrgent(Value socket, int64_t data) {
  const auto byte = static_cast<uint8_t>(data);
  return CallOn(socket, [&](int number) { return send(number, &byte, 1, kSendFlags | MSG_OOB); });
}

extern const Type kSocketsType;
constinit const Type kSocketsType{.name = "kiln.lang.Sockets"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static boolean hasIpv6()", SocketHasIpv6),
    KILN_MEMBER("static Object open(long, long)", SocketOpen),
    KILN_MEMBER("static Object openPair(Object)", SocketOpenPair),
    KILN_MEMBER("static Object accept(Object, Object)", SocketAccept),
    KILN_MEMBER("static long bind(Object, Object)", SocketBind),
    KILN_MEMBER("static long listen(Object, long)", SocketListen),
    KILN_MEMBER("static long connect(Object, Object)", SocketConnect),
    KILN_MEMBER("static long localAddress(Object, Object)", SocketLocalAddress),
    KILN_MEMBER("static long shutdown(Object, long)", SocketShutdown),
    KILN_MEMBER("static long available(Object)", SocketAvailable),
    KILN_MEMBER("static long getOption(Object, long, long, Object)", SocketGetOption),
    KILN_MEMBER("static long setOption(Object, long, long, Object)", SocketSetOption),
    KILN_MEMBER("static long receive(Object, Object, long, long, boolean)", SocketReceive),
    KILN_MEMBER("static long receiveFrom(Object, Object, long, long, Object)", SocketReceiveFrom),
    KILN_MEMBER("static long send(Object, Object, long, long, Object)", SocketSend),
    KILN_MEMBER("static long sendAll(Object, Object, long, long, boolean)", SocketSendAll),
    KILN_MEMBER("static long sendUrgent(Object, long)", SocketSendUrgent),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kSocketsType, kMembers)};

}  // namespace

KILN_MODULE(Sockets, kClasses);

}  // namespace kiln
