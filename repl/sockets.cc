// The nREPL server's sockets.
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "repl/natives.h"
#include "runtime/core/collections/operations.h"
#include "runtime/java/io/file_streams.h"

namespace kiln::repl {
namespace {

constexpr int kOn = 1;

int DescriptorOf(Stream& stream) { return static_cast<FileStream&>(stream).descriptor; }

void Send(Stream& stream, TextView bytes) {
  if (const int error = WriteDescriptor(DescriptorOf(stream), bytes)) ThrowIoError(error);
}

// Closing the input also ends a write that waits for the peer, and that holds the output's lock.
constexpr StreamOperations kInputOperations{
    .read = ReadDescriptor, .available = AvailableInDescriptor, .release = [](Stream& stream) {
      shutdown(DescriptorOf(stream), SHUT_RDWR);
    }};
constexpr StreamOperations kOutputOperations{
    .write = Send, .release = [](Stream& stream) { close(DescriptorOf(stream)); }};

Value NewSocketStream(const Type& type, const StreamOperations& operations, int descriptor) {
  auto* stream = NewStream<FileStream>(type, operations);
  stream->descriptor = descriptor;
  return stream;
}

}  // namespace

Value ListenOnLoopback(int64_t port) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (listener < 0) ThrowIoError(errno);
  sockaddr_in address{.sin_family = AF_INET,
                      .sin_port = htons(static_cast<uint16_t>(port)),
                      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &kOn, sizeof kOn) != 0 ||
      bind(listener, generic, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, generic, &size) != 0) {
    const int error = errno;
    close(listener);
    ThrowIoError(error);
  }
  return NewVector({{Fixnum(listener), Fixnum(ntohs(address.sin_port))}});
}

Value AcceptConnection(int64_t listener) {
  const int connection =
      TEMP_FAILURE_RETRY(accept4(static_cast<int>(listener), nullptr, nullptr, SOCK_CLOEXEC));
  if (connection < 0) ThrowIoError(errno);
  // An answer is several small messages, which must not wait for each other.
  setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  return NewVector({{NewSocketStream(kFileInputStreamType, kInputOperations, connection),
                     NewSocketStream(kFileOutputStreamType, kOutputOperations, connection)}});
}

}  // namespace kiln::repl
