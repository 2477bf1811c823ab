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
#include <memory>
#include <string>

#include "runtime/core/collector.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/own_method.h"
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

// In FileStream::pins, beside the count.
constexpr uint32_t kClosed = 1U << 31;

FileStream& OwnerOf(Stream& stream) {
  auto& self = static_cast<FileStream&>(stream);
  return self.owner != nullptr ? *self.owner : self;
}

// The standard descriptors stay open, so that no file ever takes their numbers.
int CloseNumber(int descriptor) { return descriptor > STDERR_FILENO ? close(descriptor) : 0; }

size_t ReadFile(Stream& stream, void* bytes, size_t capacity) {
  const PinnedDescriptor pinned(stream);
  return ReadDescriptor(stream, bytes, capacity);
}

size_t AvailableInFile(Stream& stream) {
  const PinnedDescriptor pinned(stream);
  // The ioctl overflows for a large file.
  if (struct stat status{}; fstat(pinned.number(), &status) == 0 && S_ISREG(status.st_mode)) {
    return std::max<off_t>(0, status.st_size - lseek(pinned.number(), 0, SEEK_CUR));
  }
  return AvailableInDescriptor(stream);
}

void WriteToFile(Stream& stream, TextView bytes) {
  const PinnedDescriptor pinned(stream);
  if (const int error = WriteDescriptor(pinned.number(), bytes)) ThrowIoError(error);
}

void ReleaseFile(Stream& stream) {
  auto& self = static_cast<FileStream&>(stream);
  if (const Value channel = LoadShared(self.channel); !channel.IsNil()) {
    CallMethodOf(channel, KILN_KEYWORD("close"));
  }
  CloseDescriptor(self);
}

constexpr StreamOperations kFileOperations{
    .read = ReadFile, .available = AvailableInFile, .write = WriteToFile, .release = ReleaseFile};

// As on the JVM, a file that the program has dropped without closing it is closed in the end.
void CloseIfOpen(void* cell) {
  const auto* stream = static_cast<FileStream*>(cell);
  if ((stream->pins & kClosed) == 0) CloseNumber(stream->descriptor);
}

}  // namespace

int AboveStandardStreams(int descriptor) {
  if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(descriptor);
  return moved;
}

PinnedDescriptor::PinnedDescriptor(Stream& stream) : stream_(OwnerOf(stream)) {
  uint32_t pins = __atomic_load_n(&stream_.pins, __ATOMIC_RELAXED);
  do {
    if ((pins & kClosed) != 0) ThrowNew(kIOExceptionType, "Stream Closed");
  } while (!__atomic_compare_exchange_n(&stream_.pins, &pins, pins + 1, true, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED));
}

PinnedDescriptor::~PinnedDescriptor() {
  if (__atomic_sub_fetch(&stream_.pins, 1, __ATOMIC_ACQ_REL) == kClosed) CloseNumber(number());
}

bool HasOpenDescriptor(FileStream& stream) {
  return (__atomic_load_n(&OwnerOf(stream).pins, __ATOMIC_ACQUIRE) & kClosed) == 0;
}

void CloseDescriptor(FileStream& stream) {
  FileStream& owner = OwnerOf(stream);
  if (__atomic_fetch_or(&owner.pins, kClosed, __ATOMIC_ACQ_REL) != 0) return;
  if (CloseNumber(owner.descriptor) != 0 && errno != EINTR) ThrowIoError(errno);
}

FileStream* NewFileStream(const Type& type) {
  auto* stream = NewStream<FileStream>(type, kFileOperations);
  stream->descriptor = -1;
  stream->pins = kClosed;
  return stream;
}

int AdoptDescriptor(FileStream& stream, const std::function<int()>& make) {
  ReleaseWhenCollected(&stream, CloseIfOpen);
  int descriptor = AboveStandardStreams(TEMP_FAILURE_RETRY(make()));
  if (descriptor < 0 && errno == EMFILE) {
    CollectGarbage();
    descriptor = AboveStandardStreams(TEMP_FAILURE_RETRY(make()));
  }
  if (descriptor < 0) return errno;
  stream.descriptor = descriptor;
  stream.pins = 0;
  return 0;
}

bool IsPlainFileStream(Value stream) {
  return stream.As<Stream>()->operations == &kFileOperations && !IsSubclassInstance(stream);
}

int64_t TransferFile(Value stream, Value output) {
  constexpr size_t kPieceBytes = 128 * 1024;
  TouchOutsideWorld("reading input");
  int64_t total = 0;
  if (IsPlainFileStream(output)) {
    const PinnedDescriptor from(*stream.As<Stream>());
    const PinnedDescriptor to(*output.As<Stream>());
    // What the kernel refuses or fails to copy is left to the loop below.
    for (ssize_t count = 1; count > 0; total += std::max<ssize_t>(count, 0)) {
      count = copy_file_range(from.number(), nullptr, to.number(), nullptr, INT32_MAX, 0);
    }
  }
  const std::unique_ptr<char[]> piece(new char[kPieceBytes]);
  while (const size_t count = ReadUnits(stream, piece.get(), kPieceBytes)) {
    WriteUnits(output, std::string_view(piece.get(), count), WriteForm::kArrayRange);
    total += count;
  }
  return total;
}

std::optional<int64_t> SkipInFile(Value stream, int64_t count) {
  if (!IsPlainFileStream(stream)) return std::nullopt;
  const PinnedDescriptor pinned(*stream.As<Stream>());
  const off_t start = lseek(pinned.number(), 0, SEEK_CUR);
  if (start < 0) return std::nullopt;
  // Only a FileInputStream passes the ends of its file.
  if (struct stat status{};
      !stream.Is(kFileInputStreamType) && fstat(pinned.number(), &status) == 0) {
    count = std::clamp<int64_t>(count, -start, std::max<int64_t>(status.st_size - start, 0));
  }
  if (lseek(pinned.number(), count, SEEK_CUR) < 0) ThrowIoError(errno);
  return count;
}

Value OpenFileStream(const Type& type, Value file, int flags) {
  const Value name = IsInstance(file, kFileType) ? FilePath(file) : file;
  if (flags == O_RDONLY && IsAbsentFromBuild(NewFile(name))) {
    ThrowNew(kFileNotFoundExceptionType, "%s (%s)", StrText(name).c_str(), ErrorText(ENOENT));
  }
  const std::string path = SystemPath(NewFile(name));
  if (path.empty() && StringLength(name) > 0) {
    ThrowNew(kFileNotFoundExceptionType, "Invalid file path");
  }
  FileStream* stream = NewFileStream(type);
  int error = AdoptDescriptor(*stream, [&] { return open(path.c_str(), flags | O_CLOEXEC, 0666); });
  if (struct stat status{};
      error == 0 && fstat(stream->descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
    CloseDescriptor(*stream);
    error = EISDIR;
  }
  if (error != 0) ThrowNew(kFileNotFoundExceptionType, "%s (%s)", path.c_str(), ErrorText(error));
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
