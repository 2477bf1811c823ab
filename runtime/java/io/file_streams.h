// The streams over a file descriptor.
#pragma once

#include <functional>
#include <optional>

#include "runtime/core/streams/stream.h"

namespace kiln {

extern const Type kFileInputStreamType, kFileOutputStreamType, kFileReaderType, kFileWriterType;

struct FileStream : Stream {
  int descriptor;
  // Channels use the descriptor without the stream's lock: see PinnedDescriptor.
  uint32_t pins = 0;
  // Of a stream that was made from a FileDescriptor: the stream whose descriptor it uses.
  FileStream* owner = nullptr;
  // What getChannel and getFD have given, or nil.
  Value channel = kNil;
  Value file_descriptor = kNil;
};

// Keeps a stream's descriptor open for a system call, so that its number cannot pass to another
// file meanwhile. Throws IOException if it is closed.
class PinnedDescriptor {
 public:
  explicit PinnedDescriptor(Stream& stream);
  PinnedDescriptor(const PinnedDescriptor&) = delete;
  PinnedDescriptor& operator=(const PinnedDescriptor&) = delete;
  ~PinnedDescriptor();

  int number() const { return stream_.descriptor; }

 private:
  FileStream& stream_;
};

// If the program was started with a standard stream closed, a new descriptor would take that
// number, and with it what is printed. This moves it. It passes -1 on.
int AboveStandardStreams(int descriptor);

// A stream that has no descriptor until AdoptDescriptor, and then closes it if it is dropped.
FileStream* NewFileStream(const Type& type);
// `make` gives a descriptor, or -1 and errno. Returns 0 or that errno.
int AdoptDescriptor(FileStream& stream, const std::function<int()>& make);
// Whether `stream` came from NewFileStream, and no program has subclassed it.
bool IsPlainFileStream(Value stream);
bool HasOpenDescriptor(FileStream& stream);
// Closes the descriptor now, or else when its last pin goes.
void CloseDescriptor(FileStream& stream);
// InputStream.transferTo of a plain file stream, in large pieces.
int64_t TransferFile(Value stream, Value output);
// InputStream.skip of a plain file stream, if it can seek.
std::optional<int64_t> SkipInFile(Value stream, int64_t count);

// The operations that the standard streams share with files.
size_t ReadDescriptor(Stream& stream, void* bytes, size_t capacity);
size_t AvailableInDescriptor(Stream& stream);
// Returns 0, or the errno of the failure.
int WriteDescriptor(int descriptor, TextView bytes);
// What an errno means, in English whatever the locale.
const char* ErrorText(int error_number);
[[noreturn, gnu::cold]] void ThrowIoError(int error_number);

// `file` is a File or a path. These throw FileNotFoundException.
Value OpenFileStream(const Type& type, Value file, int flags);
Value NewFileInputStream(Value file);
Value NewAppendingFileOutputStream(Value file, bool appends);
Value NewFileOutputStream(Value file);

}  // namespace kiln
