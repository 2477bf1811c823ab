// The streams over a file descriptor.
#pragma once

#include "runtime/core/streams/stream.h"

namespace kiln {

extern const Type kFileInputStreamType, kFileOutputStreamType;

struct FileStream : Stream {
  int descriptor;
};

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
