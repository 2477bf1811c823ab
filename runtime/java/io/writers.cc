// The members of Writer and OutputStream, and output through a buffer or a charset: BufferedWriter,
// BufferedOutputStream and OutputStreamWriter.
#include "runtime/java/io/writers.h"

#include <algorithm>
#include <utility>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {
namespace {

// `units` must fit.
KILN_INLINE void Collect(BufferedOutput& self, TextView units) {
  if (self.buffer == nullptr) {
    self.buffer = static_cast<uint8_t*>(AllocatePointerFree(self.capacity * self.unit_bytes()));
  }
  units.CopyTo(self.buffer + self.size * self.unit_bytes(), self.is_text);
  self.size += units.size();
}

template <void (*Drain)(Stream&)>
void WriteBuffered(Stream& stream, TextView units) {
  auto& self = static_cast<BufferedOutput&>(stream);
  while (!units.empty()) {
    const size_t count = std::min(units.size(), self.capacity - self.size);
    Collect(self, units.Slice(0, count));
    units = units.From(count);
    if (self.size == self.capacity) Drain(self);
  }
}

// Empties the buffer, so that units whose write fails are not written twice.
TextView TakeBuffered(BufferedOutput& self) {
  return {self.buffer, std::exchange(self.size, 0), self.is_text};
}

void DrainUnchanged(Stream& stream) {
  const TextView units = TakeBuffered(static_cast<BufferedOutput&>(stream));
  if (!units.empty()) WriteUnits(stream.inner, units);
}

void DrainEncoded(Stream& stream) {
  auto& self = static_cast<BufferedOutput&>(stream);
  const TextView units = TakeBuffered(self);
  if (units.empty()) return;
  // The first half of a pair waits for the second.
  const size_t held = IsHighSurrogate(units[units.size() - 1]) && !self.is_closed ? 1 : 0;
  const TextView whole = units.Slice(0, units.size() - held);
  // UTF-8 takes nothing from the heap, so that it is still written when that is full.
  std::string bytes;
  if (self.charset.IsNil()) {
    bytes.resize(3 * whole.size());
    bytes.resize(EncodeUtf8(whole, bytes.data()));
  } else {
    bytes = EncodeString(CopyToString(whole), self.charset);
  }
  WriteBuffered<DrainEncoded>(self, units.From(whole.size()));
  // UTF-16 has a byte-order mark, but only at the start.
  if (!self.charset.IsNil() && StrText(self.charset) == "UTF-16") {
    self.charset = ToCharset(NewString("UTF-16BE"));
  }
  WriteUnits(self.inner, std::string_view(bytes));
}

// A BufferedOutputStream never splits a write.
void WriteBufferedBytes(Stream& stream, TextView bytes) {
  auto& self = static_cast<BufferedOutput&>(stream);
  if (bytes.size() > self.capacity - self.size) DrainUnchanged(self);
  if (bytes.size() >= self.capacity) return WriteUnits(self.inner, bytes);
  Collect(self, bytes);
}

BufferedOutput* NewBufferedOutput(const Type& type, const StreamOperations& operations, Value inner,
                                  int64_t size) {
  auto* output = NewStream<BufferedOutput>(type, operations, inner);
  output->capacity = CheckBufferSize(size);
  return output;
}

constexpr StreamOperations kTextBufferOperations{.write = WriteBuffered<DrainUnchanged>,
                                                 .drain = DrainUnchanged};
constexpr StreamOperations kByteBufferOperations{.write = WriteBufferedBytes,
                                                 .drain = DrainUnchanged};

}  // namespace

constinit const StreamOperations kEncoderOperations{.write = WriteBuffered<DrainEncoded>,
                                                    .drain = DrainEncoded};

void StreamWriteArray(Value self, Value array) {
  if (!PassedToProxy({{self, array}})) WriteUnits(self, ArrayUnits(array));
}
void StreamWriteArrayRange(Value self, Value array, int64_t offset, int64_t length) {
  if (PassedToProxy({{self, array, BoxInt(offset), BoxInt(length)}})) return;
  WriteUnits(self, ArrayUnits(array, offset, length));
}
void WriterWriteString(Value self, Value string) { WriteUnits(self, ViewOf(string)); }
void WriterWriteStringRange(Value self, Value string, int64_t offset, int64_t length) {
  if (PassedToProxy({{self, string, BoxInt(offset), BoxInt(length)}})) return;
  const TextView text = ViewOf(string);
  CheckTextRange(offset, offset + length, text.size());
  WriteUnits(self, text.Slice(offset, offset + length));
}

Value NewSizedBufferedWriter(Value writer, int64_t size) {
  return NewBufferedOutput(kBufferedWriterType, kTextBufferOperations,
                           CheckReceiver(writer, kWriterType), size);
}
Value NewBufferedWriter(Value writer) { return NewSizedBufferedWriter(writer, kStreamBufferSize); }
void BufferedWriterNewLine(Value self) { StreamWriteUnit(self, '\n'); }

Value NewSizedBufferedOutputStream(Value output, int64_t size) {
  return NewBufferedOutput(kBufferedOutputStreamType, kByteBufferOperations,
                           CheckReceiver(output, kOutputStreamType), size);
}
Value NewBufferedOutputStream(Value output) {
  return NewSizedBufferedOutputStream(output, kStreamBufferSize);
}

Value NewEncodingWriter(const Type& type, Value output, Value charset) {
  auto* writer = NewBufferedOutput(type, kEncoderOperations,
                                   CheckReceiver(output, kOutputStreamType), kStreamBufferSize);
  if (ToCharset(charset) != Utf8Charset()) writer->charset = ToCharset(charset);
  return writer;
}
Value NewOutputStreamWriter(Value output, Value charset) {
  return NewEncodingWriter(kOutputStreamWriterType, output, charset);
}
Value NewUtf8Writer(Value output) { return NewOutputStreamWriter(output, Utf8Charset()); }

constinit const Type kBufferedWriterType = WriterType("java.io.BufferedWriter");
constinit const Type kOutputStreamWriterType = WriterType("java.io.OutputStreamWriter");
constinit const Type kBufferedOutputStreamType = JvmClass({.name = "java.io.BufferedOutputStream"});

namespace {

constexpr Member kWriterMembers[] = {
    KILN_MEMBER("void write(String)", WriterWriteString),
    KILN_MEMBER("void write(int)", StreamWriteUnit),
    KILN_MEMBER("void write(char[])", StreamWriteArray),
    KILN_MEMBER("void write(String, int, int)", WriterWriteStringRange),
    KILN_MEMBER("void write(char[], int, int)", StreamWriteArrayRange),
};
constexpr Member kOutputStreamMembers[] = {
    KILN_MEMBER("void write(int)", StreamWriteUnit),
    KILN_MEMBER("void write(byte[])", StreamWriteArray),
    KILN_MEMBER("void write(byte[], int, int)", StreamWriteArrayRange),
};
constexpr Member kBufferedWriterMembers[] = {
    KILN_MEMBER("new(Writer)", NewBufferedWriter),
    KILN_MEMBER("new(Writer, int)", NewSizedBufferedWriter),
    KILN_MEMBER("void newLine()", BufferedWriterNewLine),
};
constexpr Member kBufferedOutputStreamMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewBufferedOutputStream),
    KILN_MEMBER("new(OutputStream, int)", NewSizedBufferedOutputStream),
};
constexpr Member kOutputStreamWriterMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewUtf8Writer),
    KILN_MEMBER("new(OutputStream, String)", NewOutputStreamWriter),
    KILN_MEMBER("new(OutputStream, Charset)", NewOutputStreamWriter),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kWriterType, kWriterMembers),
    KILN_CLASS(kOutputStreamType, kOutputStreamMembers),
    KILN_CLASS(kBufferedWriterType, kBufferedWriterMembers),
    KILN_CLASS(kBufferedOutputStreamType, kBufferedOutputStreamMembers),
    KILN_CLASS(kOutputStreamWriterType, kOutputStreamWriterMembers),
};

}  // namespace

KILN_MODULE(Writers, kClasses);

}  // namespace kiln
