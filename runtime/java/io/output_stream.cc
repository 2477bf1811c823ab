// java.io.OutputStream. Its functions that take an array serve Writer too.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/writers.h"

namespace kiln {

void StreamWriteArray(Value self, Value array) {
  if (!PassedToProxy({{self, array}})) WriteUnits(self, ArrayUnits(array));
}
void StreamWriteArrayRange(Value self, Value array, int64_t offset, int64_t length) {
  if (PassedToProxy({{self, array, BoxInt(offset), BoxInt(length)}})) return;
  WriteUnits(self, ArrayUnits(array, offset, length));
}

namespace {

constexpr Member kOutputStreamMembers[] = {
    KILN_MEMBER("void write(int)", StreamWriteUnit),
    KILN_MEMBER("void write(byte[])", StreamWriteArray),
    KILN_MEMBER("void write(byte[], int, int)", StreamWriteArrayRange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOutputStreamType, kOutputStreamMembers)};

}  // namespace

KILN_MODULE(OutputStream, kClasses);

}  // namespace kiln
