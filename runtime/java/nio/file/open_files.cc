// kiln.lang.OpenFiles: the system calls on an open file, for channels, RandomAccessFile and
// watching. An open file is a FileStream, which owns the descriptor. A failure throws IOException,
// except where a call takes a path: see raw_path.h.
#include <fcntl.h>
#include <sys/inotify.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <utility>
#include <vector>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/nio/buffer.h"
#include "runtime/java/nio/charset/charset.h"
#include "runtime/java/nio/file/raw_path.h"
#include "runtime/java/nio/mapped_byte_buffer.h"

namespace kiln {

namespace {

// The streams of java.nio.file are no FileInputStreams or FileOutputStreams.
constinit const Type kPathInputType{
    .name = "kiln.lang.PathInputStream", .superclass = &kInputStreamType, .interfaces = kCloseable};
constinit const Type kPathOutputType{.name = "kiln.lang.PathOutputStream",
                                     .superclass = &kOutputStreamType,
                                     .interfaces = kCloseable | kFlushable};

FileStream& FileOf(Value file) {
  const bool is_file = file.Is(kPathInputType) || file.Is(kPathOutputType) ||
                       IsInstance(file, kFileOutputStreamType);
  return *(is_file ? file : CheckReceiver(file, kFileInputStreamType)).As<FileStream>();
}

// Makes a call on the descriptor until no signal interrupts it.
template <typename Call, typename... Arguments>
int64_t CallOn(Value file, Call call, Arguments... arguments) {
  const PinnedDescriptor pinned(FileOf(file));
  const int64_t result = TEMP_FAILURE_RETRY(call(pinned.number(), arguments...));
  if (result < 0) ThrowIoError(errno);
  return result;
}

int64_t ReadAt(Value file, void* bytes, size_t capacity, int64_t position) {
  TouchOutsideWorld("reading input");
  return position < 0 ? CallOn(file, read, bytes, capacity)
                      : CallOn(file, pread, bytes, capacity, position);
}

iovec RestOf(const Buffer& buffer) {
  const int64_t position = buffer.position;
  const int64_t count = buffer.limit - position;
  return {ElementsAt(buffer, position, count), static_cast<size_t>(count)};
}

struct stat StatusOf(Value file) {
  struct stat status{};
  CallOn(file, fstat, &status);
  return status;
}

// The system's flags differ between the targets, so these go by letters.
int OpenFlags(Value letters) {
  static constexpr std::pair<char, int> kFlags[] = {
      {'a', O_APPEND},   {'c', O_CREAT}, {'x', O_EXCL}, {'t', O_TRUNC},
      {'n', O_NOFOLLOW}, {'s', O_SYNC},  {'d', O_DSYNC}};
  const auto has = [&](char letter) { return ViewOf(letters).FindUnit(letter) >= 0; };
  int flags = !has('w') ? O_RDONLY : has('r') ? O_RDWR : O_WRONLY;
  for (const auto& [letter, flag] : kFlags) flags |= has(letter) ? flag : 0;
  return flags;
}

// Stores `value` unless the field has one, and gives what it has then.
Value Remember(Value& field, Value value) {
  return ReplaceShared(field, kNil, value) ? value : LoadShared(field);
}

}  // namespace

// An InputStream if it is only for reading, and otherwise an OutputStream.
Value OpenPath(Value path, Value letters, int64_t mode) {
  const std::string name = SystemName(path);
  const int flags = OpenFlags(letters) | O_CLOEXEC;
  FileStream* file =
      NewFileStream((flags & O_ACCMODE) == O_RDONLY ? kPathInputType : kPathOutputType);
  const int error = AdoptDescriptor(*file, [&] { return open(name.c_str(), flags, mode); });
  return error != 0 ? BoxLong(error) : Value(file);
}

// A FileInputStream. Throws FileNotFoundException.
Value OpenIoFile(Value file, Value letters) {
  return OpenFileStream(kFileInputStreamType, file, OpenFlags(letters));
}

Value OpenStandardFile(int64_t number) {
  TouchOutsideWorld("using a standard stream");
  FileStream* file = NewFileStream(kPathInputType);
  file->descriptor = static_cast<int>(std::clamp<int64_t>(number, STDIN_FILENO, STDERR_FILENO));
  file->pins = 0;
  return file;
}

// Another stream on the descriptor of `file`. If that is nil, the stream is closed.
Value ShareOpenFile(Value file, bool is_output) {
  FileStream* stream = NewFileStream(is_output ? kFileOutputStreamType : kFileInputStreamType);
  if (file.IsNil()) return stream;
  FileStream& original = FileOf(file);
  stream->owner = original.owner != nullptr ? original.owner : &original;
  stream->descriptor = original.descriptor;
  return stream;
}

Value NewReaderOfFile(Value input) {
  return NewDecodingReader(kFileReaderType, input, Utf8Charset());
}
Value NewWriterOfFile(Value output) {
  return NewEncodingWriter(kFileWriterType, output, Utf8Charset());
}

Value OpenFileChannel(Value file) { return LoadShared(FileOf(file).channel); }
Value RememberFileChannel(Value file, Value channel) {
  return Remember(FileOf(file).channel, channel);
}
Value RememberFileDescriptor(Value file, Value descriptor) {
  return Remember(FileOf(file).file_descriptor, descriptor);
}

bool OpenFileIsOpen(Value file) { return HasOpenDescriptor(FileOf(file)); }
void OpenFileClose(Value file) { CloseDescriptor(FileOf(file)); }
bool OpenFileAppends(Value file) { return (CallOn(file, fcntl, F_GETFL) & O_APPEND) != 0; }
int64_t OpenFilePosition(Value file) { return CallOn(file, lseek, 0, SEEK_CUR); }
void OpenFileSeek(Value file, int64_t position) { CallOn(file, lseek, position, SEEK_SET); }
void OpenFileResize(Value file, int64_t size) { CallOn(file, ftruncate, size); }
void OpenFileSync(Value file, bool with_metadata) {
  CallOn(file, with_metadata ? fsync : fdatasync);
}
int64_t OpenFileSize(Value file) { return StatusOf(file).st_size; }
// Equal for the descriptors of one file.
Value OpenFileKey(Value file) {
  const struct stat status = StatusOf(file);
  return NewString(std::to_string(status.st_dev) + ":" + std::to_string(status.st_ino));
}

// A negative position means the file's own, which moves. This read gives 0 at the end.
int64_t OpenFileRead(Value file, Value array, int64_t offset, int64_t length, int64_t position) {
  const TextView room = ArrayUnits(CheckReceiver(array, kByteArrayType), offset, length);
  return ReadAt(file, const_cast<uint8_t*>(room.narrow()), room.size(), position);
}

// These move the position of the buffer. A read gives -1 at the end.
int64_t OpenFileReadBuffer(Value file, Value target, int64_t position) {
  Buffer& buffer = Writable(BufferOf(target));
  const iovec room = RestOf(buffer);
  if (room.iov_len == 0) return 0;
  const int64_t count = ReadAt(file, room.iov_base, room.iov_len, position);
  buffer.position += count;
  return count == 0 ? -1 : count;
}
int64_t OpenFileWriteBuffer(Value file, Value source, int64_t position) {
  Buffer& buffer = BufferOf(source);
  const iovec bytes = RestOf(buffer);
  const int64_t count = position < 0
                            ? CallOn(file, write, bytes.iov_base, bytes.iov_len)
                            : CallOn(file, pwrite, bytes.iov_base, bytes.iov_len, position);
  buffer.position += count;
  return count;
}
// One call writes them, so that an appended record stays in one piece.
int64_t OpenFileWriteBuffers(Value file, Value sources, int64_t offset, int64_t length) {
  GcVector<Buffer*> buffers;
  std::vector<iovec> parts;
  for (int64_t i = offset; i < offset + length && parts.size() < IOV_MAX; ++i) {
    buffers.push_back(&BufferOf(ObjectArrayGet(sources, i)));
    parts.push_back(RestOf(*buffers.back()));
  }
  const int64_t total = CallOn(file, writev, parts.data(), static_cast<int>(parts.size()));
  int64_t left = total;
  for (size_t i = 0; i < parts.size(); ++i) {
    const int64_t count = std::min<int64_t>(left, parts[i].iov_len);
    buffers[i]->position += count;
    left -= count;
  }
  return total;
}

Value OpenFileMap(Value file, int64_t position, int64_t size, bool is_writable, bool is_shared) {
  const PinnedDescriptor pinned(FileOf(file));
  return MapFile(pinned.number(), position, size, is_writable, is_shared);
}

// Copies inside the kernel, to the target's own position. Gives the number of bytes, which is 0 at
// the end, or -1 if the kernel cannot do it for these files.
int64_t OpenFileTransfer(Value source, int64_t position, int64_t count, Value target) {
  const PinnedDescriptor from(FileOf(source));
  const PinnedDescriptor to(FileOf(target));
  const size_t size = std::min<int64_t>(count, INT32_MAX);
  off64_t offset = position;
  // This one can share the blocks. It sees no bytes in a file of /proc, and refuses much else.
  const ssize_t copied = copy_file_range(from.number(), &offset, to.number(), nullptr, size, 0);
  if (copied > 0) return copied;
  return TEMP_FAILURE_RETRY(sendfile64(to.number(), from.number(), &offset, size));
}

// `kind` is 'r' for a shared lock, 'w' for an exclusive one, or 'u' to unlock. Gives false if
// another process is in the way.
bool OpenFileTryLock(Value file, int64_t position, int64_t size, char16_t kind) {
  struct flock range{};
  range.l_type = kind == 'r' ? F_RDLCK : kind == 'w' ? F_WRLCK : F_UNLCK;
  range.l_whence = SEEK_SET;
  range.l_start = position;
  range.l_len = size == INT64_MAX ? 0 : size;
  const PinnedDescriptor pinned(FileOf(file));
  if (TEMP_FAILURE_RETRY(fcntl(pinned.number(), F_SETLK, &range)) == 0) return true;
  if (errno != EAGAIN && errno != EACCES) ThrowIoError(errno);
  return false;
}

// A file from which inotify's events are read.
Value OpenWatcher() {
  TouchOutsideWorld("watching files");
  FileStream* file = NewFileStream(kPathInputType);
  if (const int error = AdoptDescriptor(*file, [] { return inotify_init1(IN_CLOEXEC); })) {
    ThrowIoError(error);
  }
  return file;
}
// The number of the watch, or the errno negated.
int64_t AddWatch(Value watcher, Value path, int64_t events) {
  const std::string name = SystemName(path);
  const PinnedDescriptor pinned(FileOf(watcher));
  const int watch = inotify_add_watch(pinned.number(), name.c_str(), events | IN_ONLYDIR);
  return watch < 0 ? -errno : watch;
}
// The kernel may have removed it already.
void RemoveWatch(Value watcher, int64_t watch) {
  const PinnedDescriptor pinned(FileOf(watcher));
  inotify_rm_watch(pinned.number(), static_cast<int>(watch));
}

extern const Type kOpenFilesType;
constinit const Type kOpenFilesType{.name = "kiln.lang.OpenFiles"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object open(String, String, long)", OpenPath),
    KILN_MEMBER("static FileInputStream openFile(File, String)", OpenIoFile),
    KILN_MEMBER("static Object standard(long)", OpenStandardFile),
    KILN_MEMBER("static Object share(Object, boolean)", ShareOpenFile),
    KILN_MEMBER("static FileReader reader(InputStream)", NewReaderOfFile),
    KILN_MEMBER("static FileWriter writer(OutputStream)", NewWriterOfFile),
    KILN_MEMBER("static Object channel(Object)", OpenFileChannel),
    KILN_MEMBER("static Object rememberChannel(Object, Object)", RememberFileChannel),
    KILN_MEMBER("static Object rememberDescriptor(Object, Object)", RememberFileDescriptor),
    KILN_MEMBER("static boolean isOpen(Object)", OpenFileIsOpen),
    KILN_MEMBER("static void close(Object)", OpenFileClose),
    KILN_MEMBER("static boolean appends(Object)", OpenFileAppends),
    KILN_MEMBER("static long position(Object)", OpenFilePosition),
    KILN_MEMBER("static void seek(Object, long)", OpenFileSeek),
    KILN_MEMBER("static void resize(Object, long)", OpenFileResize),
    KILN_MEMBER("static void sync(Object, boolean)", OpenFileSync),
    KILN_MEMBER("static long size(Object)", OpenFileSize),
    KILN_MEMBER("static String key(Object)", OpenFileKey),
    KILN_MEMBER("static long read(Object, byte[], long, long, long)", OpenFileRead),
    KILN_MEMBER("static long readBuffer(Object, ByteBuffer, long)", OpenFileReadBuffer),
    KILN_MEMBER("static long writeBuffer(Object, ByteBuffer, long)", OpenFileWriteBuffer),
    KILN_MEMBER("static long writeBuffers(Object, Object, long, long)", OpenFileWriteBuffers),
    KILN_MEMBER("static MappedByteBuffer map(Object, long, long, boolean, boolean)", OpenFileMap),
    KILN_MEMBER("static long transfer(Object, long, long, Object)", OpenFileTransfer),
    KILN_MEMBER("static boolean tryLock(Object, long, long, char)", OpenFileTryLock),
    KILN_MEMBER("static Object watcher()", OpenWatcher),
    KILN_MEMBER("static long addWatch(Object, String, long)", AddWatch),
    KILN_MEMBER("static void removeWatch(Object, long)", RemoveWatch),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOpenFilesType, kMembers)};

}  // namespace

KILN_MODULE(OpenFiles, kClasses);

}  // namespace kiln
