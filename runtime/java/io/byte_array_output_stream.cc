// java.io.ByteArrayOutputStream.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

extern const Type kByteArrayOutputStreamType;

Value NewByteArrayOutputStream() {
  return NewStream<MemoryOutput>(kByteArrayOutputStreamType, kMemoryOperations);
}
Value NewSizedByteArrayOutputStream(int64_t size) {
  CheckBufferSize(size, 0);
  return NewByteArrayOutputStream();
}

Value MemoryOutputBytes(Value self) { return NewByteArray(ViewOf(MemoryOutputText(self))); }
Value MemoryOutputDecode(Value self, Value charset) {
  const TextView bytes = ViewOf(MemoryOutputText(self));
  return DecodeBytes({reinterpret_cast<const char*>(bytes.narrow()), bytes.size()},
                     ToCharset(charset));
}
int64_t MemoryOutputSize(Value self) { return self.As<MemoryOutput>()->units.size(); }
void MemoryOutputReset(Value self) {
  const OpenStream open(self);
  self.As<MemoryOutput>()->units.Clear();
}
void MemoryOutputWriteTo(Value self, Value output) {
  WriteUnits(CheckReceiver(output, kOutputStreamType), ViewOf(MemoryOutputText(self)));
}

namespace {

constexpr Slots kByteArrayOutputSlots{
    .to_string = [](Value self) { return MemoryOutputDecode(self, Utf8Charset()); }};

}  // namespace

constinit const Type kByteArrayOutputStreamType = JvmClass({.name = "java.io.ByteArrayOutputStream",
                                                            .is_extensible = true,
                                                            .slots = &kByteArrayOutputSlots});

namespace {

constexpr Member kByteArrayOutputStreamMembers[] = {
    KILN_MEMBER("new()", NewByteArrayOutputStream),
    KILN_MEMBER("new(int)", NewSizedByteArrayOutputStream),
    KILN_MEMBER("byte[] toByteArray()", MemoryOutputBytes),
    KILN_MEMBER("String toString(String)", MemoryOutputDecode),
    KILN_MEMBER("String toString(Charset)", MemoryOutputDecode),
    KILN_MEMBER("int size()", MemoryOutputSize),
    KILN_MEMBER("void reset()", MemoryOutputReset),
    KILN_MEMBER("void writeBytes(byte[])", StreamWriteArray),
    KILN_MEMBER("void writeTo(OutputStream)", MemoryOutputWriteTo),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kByteArrayOutputStreamType, kByteArrayOutputStreamMembers)};

}  // namespace

KILN_MODULE(ByteArrayOutput, kClasses);

}  // namespace kiln
