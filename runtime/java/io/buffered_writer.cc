// java.io.BufferedWriter and BufferedOutputStream.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/java/io/buffered_output.h"

namespace kiln {

namespace {

void DrainUnchanged(Stream& stream) {
  const TextView units = TakeBuffered(static_cast<BufferedOutput&>(stream));
  if (!units.empty()) WriteUnits(stream.inner, units, WriteForm::kArrayRange);
}

// A BufferedOutputStream never splits a write.
void WriteBufferedBytes(Stream& stream, TextView bytes) {
  auto& self = static_cast<BufferedOutput&>(stream);
  if (bytes.size() > self.capacity - self.size) DrainUnchanged(self);
  if (bytes.size() >= self.capacity) return WriteUnits(self.inner, bytes);
  Collect(self, bytes);
}

constexpr StreamOperations kTextBufferOperations{.write = WriteBuffered<DrainUnchanged>,
                                                 .drain = DrainUnchanged};
constexpr StreamOperations kByteBufferOperations{.write = WriteBufferedBytes,
                                                 .drain = DrainUnchanged};

}  // namespace

Value NewSizedBufferedWriter(Value writer, int64_t size) {
  return NewBufferedOutput(kBufferedWriterType, kTextBufferOperations,
                           CheckReceiver(writer, kWriterType), size);
}
Value NewBufferedWriter(Value writer) { return NewSizedBufferedWriter(writer, kStreamBufferSize); }
void BufferedWriterNewLine(Value self) { WriteUnits(self, std::string_view("\n")); }

Value NewSizedBufferedOutputStream(Value output, int64_t size) {
  return NewBufferedOutput(kBufferedOutputStreamType, kByteBufferOperations,
                           CheckReceiver(output, kOutputStreamType), size);
}
Value NewBufferedOutputStream(Value output) {
  return NewSizedBufferedOutputStream(output, kStreamBufferSize);
}

constinit const Type kBufferedWriterType =
    JvmClass({.name = "java.io.BufferedWriter", .is_extensible = true});
constinit const Type kBufferedOutputStreamType =
    JvmClass({.name = "java.io.BufferedOutputStream", .is_extensible = true});

namespace {

constexpr Member kBufferedWriterMembers[] = {
    KILN_MEMBER("new(Writer)", NewBufferedWriter),
    KILN_MEMBER("new(Writer, int)", NewSizedBufferedWriter),
    KILN_MEMBER("void newLine()", BufferedWriterNewLine),
};
constexpr Member kBufferedOutputStreamMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewBufferedOutputStream),
    KILN_MEMBER("new(OutputStream, int)", NewSizedBufferedOutputStream),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kBufferedWriterType, kBufferedWriterMembers),
    KILN_CLASS(kBufferedOutputStreamType, kBufferedOutputStreamMembers)};

}  // namespace

KILN_MODULE(BufferedWriter, kClasses);

}  // namespace kiln
