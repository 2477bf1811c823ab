// Opening, reading and writing a file descriptor.
#include "runtime/java/io/file_streams.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstring>
#include <string>

#include "runtime/core/collector.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file.h"

namespace kiln {

namespace {

int DescriptorOf(Stream& stream) { return static_cast<FileStream&>(stream).descriptor; }

// Whether to make a failed call again. An inherited descriptor may be non-blocking.
bool ShouldRetry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{.fd = descriptor, .events = event, .revents = 0};
  poll(&wanted, 1, -1);
  return true;
}

void CloseDescriptor(Stream& stream) {
  if (close(DescriptorOf(stream)) != 0 && errno != EINTR) ThrowIoError(errno);
}

void WriteToFile(Stream& stream, TextView bytes) {
  if (const int error = WriteDescriptor(DescriptorOf(stream), bytes)) ThrowIoError(error);
}

constexpr StreamOperations kFileOperations{.read = ReadDescriptor,
                                           .available = AvailableInDescriptor,
                                           .write = WriteToFile,
                                           .release = CloseDescriptor};

// Libraries take a path or the text itself, and tell them apart by trying to open it. A macro can
// learn, without a look at the build machine, that no file has such a name.
void RefuseTextAsPathInBuild(Value file) {
  if (outside_world_guard == nullptr) return;
  const std::string name = StrText(file);
  if (name.size() >= PATH_MAX || name.find_first_of("\n\t\"'<>|*?:=;") != std::string::npos) {
    ThrowNew(kFileNotFoundExceptionType, "%s (%s)", name.c_str(), ErrorText(ENOENT));
  }
}

// As on the JVM, a file that the program has dropped without closing it is closed in the end.
void CloseIfOpen(void* cell) {
  const auto* stream = static_cast<FileStream*>(cell);
  if (!stream->is_closed) close(stream->descriptor);
}

// If the program was started with a standard stream closed, a file would take that number, and
// with it what is printed.
int OpenAboveStandardStreams(const std::string& path, int flags) {
  const int descriptor = TEMP_FAILURE_RETRY(open(path.c_str(), flags | O_CLOEXEC, 0666));
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

int OpenDescriptor(const std::string& path, int flags) {
  const int descriptor = OpenAboveStandardStreams(path, flags);
  if (descriptor >= 0 || errno != EMFILE) return descriptor;
  CollectGarbage();
  return OpenAboveStandardStreams(path, flags);
}

}  // namespace

Value OpenFileStream(const Type& type, Value file, int flags) {
  if (flags == O_RDONLY) RefuseTextAsPathInBuild(file);
  const std::string path = SystemPath(NewFile(IsInstance(file, kFileType) ? FilePath(file) : file));
  auto* stream = NewStream<FileStream>(type, kFileOperations);
  stream->is_closed = true;
  ReleaseWhenCollected(stream, CloseIfOpen);
  const int descriptor = OpenDescriptor(path, flags);
  int error = descriptor < 0 ? errno : 0;
  if (struct stat status{};
      error == 0 && fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    close(descriptor);
    error = EISDIR;
  }
  if (error != 0) ThrowNew(kFileNotFoundExceptionType, "%s (%s)", path.c_str(), ErrorText(error));
  stream->descriptor = descriptor;
  stream->is_closed = false;
  return stream;
}

const char* ErrorText(int error_number) {
  const char* text = strerrordesc_np(error_number);
  return text != nullptr ? text : "Unknown error";
}

void ThrowIoError(int error_number) { ThrowNew(kIOExceptionType, "%s", ErrorText(error_number)); }

size_t ReadDescriptor(Stream& stream, void* bytes, size_t capacity) {
  TouchOutsideWorld("reading input");
  while (true) {
    const ssize_t count = read(DescriptorOf(stream), bytes, capacity);
    if (count >= 0) return count;
    if (!ShouldRetry(DescriptorOf(stream), POLLIN)) ThrowIoError(errno);
  }
}

size_t AvailableInDescriptor(Stream& stream) {
  TouchOutsideWorld("reading input");
  int count = 0;
  return ioctl(DescriptorOf(stream), FIONREAD, &count) == 0 && count > 0 ? count : 0;
}

int WriteDescriptor(int descriptor, TextView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.narrow(), bytes.size());
    if (count >= 0) {
      bytes = bytes.From(count);
    } else if (!ShouldRetry(descriptor, POLLOUT)) {
      return errno;
    }
  }
  return 0;
}

}  // namespace kiln
