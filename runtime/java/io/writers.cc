// Output to memory, through a buffer, through a charset, and with `print` methods.
#include "runtime/java/io/writers.h"

#include <algorithm>
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/nio/charset/charset.h"
#include "runtime/java/util/formatter.h"
#include "runtime/core/text/string_builder.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kByteArrayOutputStreamType, kDataOutputStreamType;

namespace {

constexpr StreamOperations kMemoryOperations{.write =
                                                 [](Stream& stream, TextView units) {
                                                   auto& self = static_cast<MemoryOutput&>(stream);
                                                   if (self.buffer.IsNil())
                                                     return self.units.AppendText(units);
                                                   AppendToBuilder(self.buffer, units);
                                                 },
                                             .ignores_close = true};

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
constexpr StreamOperations kDataOperations{
    .write = [](Stream& stream, TextView bytes) { WriteUnits(stream.inner, bytes); }};

void WriteNotingFailure(Stream& stream, TextView units) {
  try {
    WriteUnits(stream.inner, units);
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kIOExceptionType)) throw;
    static_cast<PrintOutput&>(stream).has_failed = true;
  }
}

void ThrowUntoldFailure(Stream& stream) {
  const auto& self = static_cast<PrintOutput&>(stream);
  if (self.has_failed && !self.has_told_failure) {
    ThrowNew(kIOExceptionType, "Output was lost: a write to this %s failed", self.type->name);
  }
}

Value NewPrintOutput(const Type& type, Value inner, bool flushes_lines) {
  auto* output = NewStream<PrintOutput>(type, kPrintOperations, inner);
  output->flushes_lines = flushes_lines;
  return output;
}

void WriteText(Value stream, TextView text) {
  if (stream.As<Stream>()->is_text) return WriteUnits(stream, text);
  WriteUnits(stream, std::string_view(ToUtf8(CopyToString(text))));
}

// Returns false if the stream, which comes first, is no proxy.
bool PassedToProxy(Values stream_and_arguments) {
  const auto call_write = stream_and_arguments[0].As<Stream>()->operations->call_write;
  if (call_write != nullptr) call_write(stream_and_arguments);
  return call_write != nullptr;
}

[[gnu::noinline]] void WriteUnitSlowly(Value stream, int64_t unit) {
  if (PassedToProxy({{stream, BoxInt(unit)}})) return;
  const auto wide = static_cast<char16_t>(unit);
  const auto narrow = static_cast<uint8_t>(unit);
  WriteUnits(stream,
             stream.As<Stream>()->is_text ? TextView(&wide, 1, true) : TextView(&narrow, 1, false));
}

void EndLine(Value stream) {
  if (stream.As<PrintOutput>()->flushes_lines) StreamFlush(stream);
}

void WriteBigEndian(Value stream, uint64_t number, size_t byte_count) {
  const uint64_t swapped = __builtin_bswap64(number);
  WriteUnits(stream, TextView(&swapped, sizeof swapped, false).From(sizeof swapped - byte_count));
}

}  // namespace

constinit const StreamOperations kEncoderOperations{.write = WriteBuffered<DrainEncoded>,
                                                    .drain = DrainEncoded};
constinit const StreamOperations kPrintOperations{.write = WriteNotingFailure,
                                                  .release = ThrowUntoldFailure};

void StreamWriteUnit(Value self, int64_t unit) {
  Stream& stream = *self.As<Stream>();
  if (stream.operations != &kMemoryOperations ||
      !AppendQuickly(stream, stream.is_text ? unit : static_cast<uint8_t>(unit))) {
    WriteUnitSlowly(self, unit);
  }
}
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

void StreamPrint(Value stream, Value value) {
  if (IsString(value)) return WriteText(stream, ViewOf(value));
  if (value.IsChar() && stream.As<Stream>()->is_text)
    return StreamWriteUnit(stream, value.AsChar());
  TextBuilder text;
  text.AppendValue(value);
  WriteText(stream, text.view());
}

Value NewStringWriter() { return NewStream<MemoryOutput>(kStringWriterType, kMemoryOperations); }
// For output to memory, a size is only a hint.
Value NewSizedStringWriter(int64_t size) {
  CheckBufferSize(size, 0);
  return NewStringWriter();
}
Value NewByteArrayOutputStream() {
  return NewStream<MemoryOutput>(kByteArrayOutputStreamType, kMemoryOperations);
}
Value NewSizedByteArrayOutputStream(int64_t size) {
  CheckBufferSize(size, 0);
  return NewByteArrayOutputStream();
}

Value MemoryOutputText(Value self) {
  const OpenStream open(self);
  const auto* output = self.As<MemoryOutput>();
  return output->buffer.IsNil() ? output->units.Finish() : ToString(output->buffer);
}
Value StringWriterBuffer(Value self) {
  const OpenStream open(self);
  auto* output = self.As<MemoryOutput>();
  if (output->buffer.IsNil())
    output->buffer = AppendToBuilder(NewStringBuffer(), output->units.view());
  return output->buffer;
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

Value NewDataOutputStream(Value output) {
  return NewStream<Stream>(kDataOutputStreamType, kDataOperations,
                           CheckReceiver(output, kOutputStreamType));
}
void DataOutputWriteBoolean(Value self, bool truth) { WriteBigEndian(self, truth, 1); }
void DataOutputWriteShort(Value self, int64_t number) { WriteBigEndian(self, number, 2); }
void DataOutputWriteInt(Value self, int64_t number) { WriteBigEndian(self, number, 4); }
void DataOutputWriteLong(Value self, int64_t number) { WriteBigEndian(self, number, 8); }
void DataOutputWriteFloat(Value self, double number) {
  WriteBigEndian(self, __builtin_bit_cast(uint32_t, static_cast<float>(number)), 4);
}
void DataOutputWriteDouble(Value self, double number) {
  WriteBigEndian(self, __builtin_bit_cast(uint64_t, number), 8);
}
void DataOutputWriteChars(Value self, Value string) {
  for (const char16_t unit : ToUtf16(string)) WriteBigEndian(self, unit, 2);
}
// Java's modified UTF-8 codes each UTF-16 unit alone, and NUL in two bytes.
void DataOutputWriteUtf(Value self, Value string) {
  std::string bytes;
  for (const char16_t unit : ToUtf16(string)) {
    const int following = unit >= 0x800 ? 2 : unit >= 0x80 || unit == 0 ? 1 : 0;
    bytes += static_cast<char>((following == 2 ? 0xE0 : following * 0xC0) | unit >> 6 * following);
    for (int i = following - 1; i >= 0; --i)
      bytes += static_cast<char>(0x80 | (unit >> 6 * i & 0x3F));
  }
  if (bytes.size() > UINT16_MAX)
    ThrowNew(kIOExceptionType, "encoded string too long: %zu bytes", bytes.size());
  WriteBigEndian(self, bytes.size(), 2);
  WriteUnits(self, std::string_view(bytes));
}
void DataOutputWriteBytes(Value self, Value string) {
  const std::u16string units = ToUtf16(string);
  WriteUnits(self, std::string_view(std::string(units.begin(), units.end())));
}

// `target` is a Writer, an OutputStream, a File or a path.
Value NewFlushingPrintWriter(Value target, bool flushes_lines) {
  if (!IsInstance(target, kWriterType)) {
    const bool is_stream = IsInstance(target, kOutputStreamType);
    target = NewUtf8Writer(is_stream ? target : NewFileOutputStream(target));
  }
  return NewPrintOutput(kPrintWriterType, target, flushes_lines);
}
Value NewPrintWriter(Value target) { return NewFlushingPrintWriter(target, false); }
Value NewFlushingPrintStream(Value output, bool flushes_lines) {
  return NewPrintOutput(kPrintStreamType, CheckReceiver(output, kOutputStreamType), flushes_lines);
}
Value NewPrintStream(Value output) { return NewFlushingPrintStream(output, false); }

void PrintOutputPrint(Value self, Value value) {
  StreamPrint(self, value.Is(kCharArrayType) ? CopyToString(ArrayUnits(value)) : value);
}
void PrintOutputNewLine(Value self) {
  StreamWriteUnit(self, '\n');
  EndLine(self);
}
void PrintOutputPrintLine(Value self, Value value) {
  TextBuilder line;  // one write, so that the lines of threads stay whole
  line.AppendValue(value.Is(kCharArrayType) ? CopyToString(ArrayUnits(value)) : value);
  line.Append('\n');
  WriteText(self, line.view());
  EndLine(self);
}
Value PrintOutputFormat(Value self, Value pattern, Value arguments) {
  StreamPrint(self, StringFormat(pattern, arguments));
  EndLine(self);
  return self;
}
bool PrintOutputCheckError(Value self) {
  try {
    StreamFlush(self);
  } catch (const Thrown&) {
    self.As<PrintOutput>()->has_failed = true;
  }
  return self.As<PrintOutput>()->has_told_failure = self.As<PrintOutput>()->has_failed;
}

namespace {

constexpr Slots kStringWriterSlots{.to_string = MemoryOutputText};
constexpr Slots kByteArrayOutputSlots{
    .to_string = [](Value self) { return MemoryOutputDecode(self, Utf8Charset()); }};

constexpr Type WriterType(const char* name, const Slots& slots = kNoSlots) {
  return {
      .name = name, .superclass = &kWriterType, .interfaces = kWriterInterfaces, .slots = &slots};
}
constexpr Type OutputStreamType(const char* name, const Slots& slots = kNoSlots,
                                InterfaceSet others = kNoInterfaces) {
  return {.name = name,
          .superclass = &kOutputStreamType,
          .interfaces = kOutputStreamInterfaces | others,
          .slots = &slots};
}

}  // namespace

constinit const Type kStringWriterType = WriterType("java.io.StringWriter", kStringWriterSlots);
constinit const Type kBufferedWriterType = WriterType("java.io.BufferedWriter");
constinit const Type kOutputStreamWriterType = WriterType("java.io.OutputStreamWriter");
constinit const Type kPrintWriterType = WriterType("java.io.PrintWriter");
constinit const Type kByteArrayOutputStreamType =
    OutputStreamType("java.io.ByteArrayOutputStream", kByteArrayOutputSlots);
constinit const Type kBufferedOutputStreamType = OutputStreamType("java.io.BufferedOutputStream");
constinit const Type kDataOutputStreamType = OutputStreamType("java.io.DataOutputStream");
constinit const Type kPrintStreamType =
    OutputStreamType("java.io.PrintStream", kNoSlots, kAppendable);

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
constexpr Member kStringWriterMembers[] = {
    KILN_MEMBER("new()", NewStringWriter),
    KILN_MEMBER("new(int)", NewSizedStringWriter),
    KILN_MEMBER("StringBuffer getBuffer()", StringWriterBuffer),
};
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
constexpr Member kDataOutputStreamMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewDataOutputStream),
    KILN_MEMBER("void writeBoolean(boolean)", DataOutputWriteBoolean),
    KILN_MEMBER("void writeByte(int)", StreamWriteUnit),
    KILN_MEMBER("void writeShort(int)", DataOutputWriteShort),
    KILN_MEMBER("void writeChar(int)", DataOutputWriteShort),
    KILN_MEMBER("void writeInt(int)", DataOutputWriteInt),
    KILN_MEMBER("void writeLong(long)", DataOutputWriteLong),
    KILN_MEMBER("void writeFloat(float)", DataOutputWriteFloat),
    KILN_MEMBER("void writeDouble(double)", DataOutputWriteDouble),
    KILN_MEMBER("void writeChars(String)", DataOutputWriteChars),
    KILN_MEMBER("void writeUTF(String)", DataOutputWriteUtf),
    KILN_MEMBER("void writeBytes(String)", DataOutputWriteBytes),
};
constexpr Member kPrintWriterConstructors[] = {
    KILN_MEMBER("new(Writer)", NewPrintWriter),
    KILN_MEMBER("new(OutputStream)", NewPrintWriter),
    KILN_MEMBER("new(File)", NewPrintWriter),
    KILN_MEMBER("new(String)", NewPrintWriter),
    KILN_MEMBER("new(Writer, boolean)", NewFlushingPrintWriter),
    KILN_MEMBER("new(OutputStream, boolean)", NewFlushingPrintWriter),
};
constexpr Member kPrintStreamConstructors[] = {
    KILN_MEMBER("new(OutputStream)", NewPrintStream),
    KILN_MEMBER("new(OutputStream, boolean)", NewFlushingPrintStream),
};
constexpr Member kPrintMembers[] = {
    KILN_MEMBER("void print(Object)", PrintOutputPrint),
    KILN_MEMBER("void println()", PrintOutputNewLine),
    KILN_MEMBER("void println(Object)", PrintOutputPrintLine),
    KILN_MEMBER("Appendable printf(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("Appendable format(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("boolean checkError()", PrintOutputCheckError),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kWriterType, kWriterMembers),
    KILN_CLASS(kOutputStreamType, kOutputStreamMembers),
    KILN_CLASS(kStringWriterType, kStringWriterMembers),
    KILN_CLASS(kByteArrayOutputStreamType, kByteArrayOutputStreamMembers),
    KILN_CLASS(kBufferedWriterType, kBufferedWriterMembers),
    KILN_CLASS(kBufferedOutputStreamType, kBufferedOutputStreamMembers),
    KILN_CLASS(kOutputStreamWriterType, kOutputStreamWriterMembers),
    KILN_CLASS(kDataOutputStreamType, kDataOutputStreamMembers),
    KILN_CLASS(kPrintWriterType, kPrintWriterConstructors),
    KILN_CLASS(kPrintWriterType, kPrintMembers),
    KILN_CLASS(kPrintStreamType, kPrintStreamConstructors),
    KILN_CLASS(kPrintStreamType, kPrintMembers),
};

}  // namespace

KILN_MODULE(Writers, kClasses);

}  // namespace kiln
