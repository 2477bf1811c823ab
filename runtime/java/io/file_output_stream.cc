// java.io.FileOutputStream.
#include <fcntl.h>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {

Value NewAppendingFileOutputStream(Value file, bool appends) {
  return OpenFileStream(kFileOutputStreamType, file,
                        O_WRONLY | O_CREAT | (appends ? O_APPEND : O_TRUNC));
}
Value NewFileOutputStream(Value file) { return NewAppendingFileOutputStream(file, false); }

constinit const Type kFileOutputStreamType =
    JvmClass({.name = "java.io.FileOutputStream", .is_extensible = true});

namespace {

constexpr Member kFileOutputStreamMembers[] = {
    KILN_MEMBER("new(String)", NewFileOutputStream),
    KILN_MEMBER("new(File)", NewFileOutputStream),
    KILN_MEMBER("new(String, boolean)", NewAppendingFileOutputStream),
    KILN_MEMBER("new(File, boolean)", NewAppendingFileOutputStream),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileOutputStreamType, kFileOutputStreamMembers)};

}  // namespace

KILN_MODULE(FileOutputStream, kClasses);

}  // namespace kiln
