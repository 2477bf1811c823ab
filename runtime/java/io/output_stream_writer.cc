// java.io.OutputStreamWriter.
#include <string>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/buffered_output.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

namespace {

void DrainEncoded(Stream& stream) {
  auto& self = static_cast<BufferedOutput&>(stream);
  const TextView units = TakeBuffered(self);
  if (units.empty() && (!self.is_closed || Charset::Ending(self.state).empty())) return;
  // The first half of a pair waits for the second.
  const size_t held = !self.is_closed && IsHighSurrogate(units[units.size() - 1]) ? 1 : 0;
  const TextView whole = units.Slice(0, units.size() - held);
  // UTF-8 takes nothing from the heap, so that it is still written when that is full.
  std::string bytes;
  if (self.charset.IsNil()) {
    bytes.resize(3 * whole.size());
    bytes.resize(EncodeUtf8(whole, bytes.data()));
  } else {
    Coder coder{self.on_error, self.state};
    coder.Encode(self.charset, whole, true, bytes);
    if (self.is_closed) coder.Finish(bytes);
    self.state = coder.state;
  }
  WriteBuffered<DrainEncoded>(self, units.From(whole.size()));
  WriteUnits(self.inner, std::string_view(bytes));
}

}  // namespace

constinit const StreamOperations kEncoderOperations{.write = WriteBuffered<DrainEncoded>,
                                                    .drain = DrainEncoded};

Value NewEncodingWriter(const Type& type, Value output, Value charset) {
  auto* writer = NewBufferedOutput(type, kEncoderOperations,
                                   CheckReceiver(output, kOutputStreamType), kStreamBufferSize);
  if (CheckReceiver(charset, kCharsetType) != Utf8Charset()) writer->charset = charset;
  return writer;
}
Value NewOutputStreamWriter(Value output, Value charset) {
  return NewEncodingWriter(kOutputStreamWriterType, output, charset);
}
Value NewWriterByName(Value output, Value name) {
  return NewOutputStreamWriter(output, ToCharset(name));
}
// `on_error` is that of a Coder.
Value NewCheckingWriter(Value output, Value charset, Value on_error) {
  auto* writer = NewOutputStreamWriter(output, charset).As<BufferedOutput>();
  writer->charset = charset;
  writer->on_error = on_error;
  return writer;
}
Value WriterEncoding(Value self) {
  const BufferedOutput& writer = *self.As<BufferedOutput>();
  if (writer.is_closed) return kNil;
  return NewString(
      CharsetOf(writer.charset.IsNil() ? Utf8Charset() : writer.charset).historical_name);
}
Value NewUtf8Writer(Value output) { return NewOutputStreamWriter(output, Utf8Charset()); }

extern constinit const Type kCheckingWritersType{.name = "kiln.lang.CheckingWriters"};
constinit const Type kOutputStreamWriterType =
    JvmClass({.name = "java.io.OutputStreamWriter", .is_extensible = true});

namespace {

constexpr Member kOutputStreamWriterMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewUtf8Writer),
    KILN_MEMBER("new(OutputStream, String)", NewWriterByName),
    KILN_MEMBER("new(OutputStream, Charset)", NewOutputStreamWriter),
    KILN_MEMBER("String getEncoding()", WriterEncoding),
};
constexpr Member kPrimitives[] = {KILN_MEMBER(
    "static OutputStreamWriter open(OutputStream, Charset, Object)", NewCheckingWriter)};

constexpr HostClass kClasses[] = {KILN_CLASS(kOutputStreamWriterType, kOutputStreamWriterMembers),
                                  KILN_CLASS(kCheckingWritersType, kPrimitives)};

}  // namespace

KILN_MODULE(OutputStreamWriter, kClasses);

}  // namespace kiln
