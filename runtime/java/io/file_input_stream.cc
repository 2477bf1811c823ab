// java.io.FileInputStream and FileReader.
#include <fcntl.h>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

extern const Type kFileReaderType;

Value NewFileInputStream(Value file) {
  return OpenFileStream(kFileInputStreamType, file, O_RDONLY);
}

Value NewFileReaderIn(Value file, Value charset) {
  return NewDecodingReader(kFileReaderType, NewFileInputStream(file), charset);
}
Value NewFileReader(Value file) { return NewFileReaderIn(file, Utf8Charset()); }

constinit const Type kFileInputStreamType =
    JvmClass({.name = "java.io.FileInputStream", .is_extensible = true});
constinit const Type kFileReaderType =
    JvmClass({.name = "java.io.FileReader", .is_extensible = true});

namespace {

constexpr Member kFileInputStreamMembers[] = {
    KILN_MEMBER("new(String)", NewFileInputStream),
    KILN_MEMBER("new(File)", NewFileInputStream),
};
constexpr Member kFileReaderMembers[] = {
    KILN_MEMBER("new(String)", NewFileReader),
    KILN_MEMBER("new(File)", NewFileReader),
    KILN_MEMBER("new(String, Charset)", NewFileReaderIn),
    KILN_MEMBER("new(File, Charset)", NewFileReaderIn),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileInputStreamType, kFileInputStreamMembers),
                                  KILN_CLASS(kFileReaderType, kFileReaderMembers)};

}  // namespace

KILN_MODULE(FileInputStream, kClasses);

}  // namespace kiln
