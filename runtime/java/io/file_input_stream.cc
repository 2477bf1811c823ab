// java.io.FileInputStream.
#include <fcntl.h>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {

Value NewFileInputStream(Value file) {
  return OpenFileStream(kFileInputStreamType, file, O_RDONLY);
}

constinit const Type kFileInputStreamType =
    JvmClass({.name = "java.io.FileInputStream", .is_extensible = true});

namespace {

constexpr Member kFileInputStreamMembers[] = {
    KILN_MEMBER("new(String)", NewFileInputStream),
    KILN_MEMBER("new(File)", NewFileInputStream),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kFileInputStreamType, kFileInputStreamMembers)};

}  // namespace

KILN_MODULE(FileInputStream, kClasses);

}  // namespace kiln
