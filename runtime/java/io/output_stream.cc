// java.io.OutputStream. Its functions that take an array serve Writer too.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/writers.h"

namespace kiln {

Value NewAbstractOutputStream() {
  return NewStream<Stream>(kOutputStreamType, kAbstractOperations);
}

void StreamWriteArray(Value self, Value array) {
  WriteUnits(self, ArrayUnits(array), WriteForm::kArray);
}
void StreamWriteArrayRange(Value self, Value array, int64_t offset, int64_t length) {
  WriteUnits(self, ArrayUnits(array, offset, length), WriteForm::kArrayRange);
}

namespace {

constexpr Member kOutputStreamMembers[] = {
    KILN_MEMBER("new()", NewAbstractOutputStream),
    KILN_MEMBER("void write(int)", StreamWriteUnit),
    KILN_MEMBER("void write(byte[])", StreamWriteArray),
    KILN_MEMBER("void write(byte[], int, int)", StreamWriteArrayRange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOutputStreamType, kOutputStreamMembers)};

}  // namespace

KILN_MODULE(OutputStream, kClasses);

}  // namespace kiln
