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

}  // namespace

constinit const StreamOperations kEncoderOperations{.write = WriteBuffered<DrainEncoded>,
                                                    .drain = DrainEncoded};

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

constinit const Type kOutputStreamWriterType =
    JvmClass({.name = "java.io.OutputStreamWriter", .is_extensible = true});

namespace {

constexpr Member kOutputStreamWriterMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewUtf8Writer),
    KILN_MEMBER("new(OutputStream, String)", NewOutputStreamWriter),
    KILN_MEMBER("new(OutputStream, Charset)", NewOutputStreamWriter),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOutputStreamWriterType, kOutputStreamWriterMembers)};

}  // namespace

KILN_MODULE(OutputStreamWriter, kClasses);

}  // namespace kiln
