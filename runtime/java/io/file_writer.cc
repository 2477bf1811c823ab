// java.io.FileWriter.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

Value NewAppendingFileWriterIn(Value file, Value charset, bool appends) {
  return NewEncodingWriter(kFileWriterType, NewAppendingFileOutputStream(file, appends), charset);
}
Value NewFileWriterIn(Value file, Value charset) {
  return NewAppendingFileWriterIn(file, charset, false);
}
Value NewAppendingFileWriter(Value file, bool appends) {
  return NewAppendingFileWriterIn(file, Utf8Charset(), appends);
}
Value NewFileWriter(Value file) { return NewAppendingFileWriter(file, false); }

constinit const Type kFileWriterType =
    JvmClass({.name = "java.io.FileWriter", .is_extensible = true});

namespace {

constexpr Member kFileWriterMembers[] = {
    KILN_MEMBER("new(String)", NewFileWriter),
    KILN_MEMBER("new(File)", NewFileWriter),
    KILN_MEMBER("new(String, boolean)", NewAppendingFileWriter),
    KILN_MEMBER("new(File, boolean)", NewAppendingFileWriter),
    KILN_MEMBER("new(String, Charset)", NewFileWriterIn),
    KILN_MEMBER("new(File, Charset)", NewFileWriterIn),
    KILN_MEMBER("new(String, Charset, boolean)", NewAppendingFileWriterIn),
    KILN_MEMBER("new(File, Charset, boolean)", NewAppendingFileWriterIn),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileWriterType, kFileWriterMembers)};

}  // namespace

KILN_MODULE(FileWriter, kClasses);

}  // namespace kiln
