// java.io.FileReader.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

Value NewFileReaderIn(Value file, Value charset) {
  return NewDecodingReader(kFileReaderType, NewFileInputStream(file), charset);
}
Value NewFileReader(Value file) { return NewFileReaderIn(file, Utf8Charset()); }

constinit const Type kFileReaderType =
    JvmClass({.name = "java.io.FileReader", .is_extensible = true});

namespace {

constexpr Member kFileReaderMembers[] = {
    KILN_MEMBER("new(String)", NewFileReader),
    KILN_MEMBER("new(File)", NewFileReader),
    KILN_MEMBER("new(String, Charset)", NewFileReaderIn),
    KILN_MEMBER("new(File, Charset)", NewFileReaderIn),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileReaderType, kFileReaderMembers)};

}  // namespace

KILN_MODULE(FileReader, kClasses);

}  // namespace kiln
