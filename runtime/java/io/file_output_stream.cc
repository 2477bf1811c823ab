// java.io.FileOutputStream and FileWriter.
#include <fcntl.h>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

extern const Type kFileWriterType;

Value NewAppendingFileOutputStream(Value file, bool appends) {
  return OpenFileStream(kFileOutputStreamType, file,
                        O_WRONLY | O_CREAT | (appends ? O_APPEND : O_TRUNC));
}
Value NewFileOutputStream(Value file) { return NewAppendingFileOutputStream(file, false); }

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

constinit const Type kFileOutputStreamType =
    JvmClass({.name = "java.io.FileOutputStream", .is_extensible = true});
constinit const Type kFileWriterType =
    JvmClass({.name = "java.io.FileWriter", .is_extensible = true});

namespace {

constexpr Member kFileOutputStreamMembers[] = {
    KILN_MEMBER("new(String)", NewFileOutputStream),
    KILN_MEMBER("new(File)", NewFileOutputStream),
    KILN_MEMBER("new(String, boolean)", NewAppendingFileOutputStream),
    KILN_MEMBER("new(File, boolean)", NewAppendingFileOutputStream),
};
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

constexpr HostClass kClasses[] = {KILN_CLASS(kFileOutputStreamType, kFileOutputStreamMembers),
                                  KILN_CLASS(kFileWriterType, kFileWriterMembers)};

}  // namespace

KILN_MODULE(FileOutputStream, kClasses);

}  // namespace kiln
