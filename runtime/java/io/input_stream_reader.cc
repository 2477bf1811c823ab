// java.io.InputStreamReader.
#include <algorithm>
#include <string>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/quick_input.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

namespace {

// How many of `bytes` can be decoded as UTF-8 without those that follow.
size_t DecodableLength(std::string_view bytes) {
  for (size_t back = 1; back <= std::min<size_t>(3, bytes.size()); ++back) {
    const auto byte = static_cast<uint8_t>(bytes[bytes.size() - back]);
    const size_t sequence_length = __builtin_clz(~(uint32_t{byte} << 24));
    if (sequence_length != 1) return sequence_length > back ? bytes.size() - back : bytes.size();
  }
  return bytes.size();
}

// Decodes all that it can, and removes that from `bytes`.
Value TakeText(Decoder& self, std::string& bytes, bool is_at_end) {
  if (self.charset.IsNil() || (self.charset == Utf8Charset() && IsAscii(bytes))) {
    const size_t length = is_at_end ? bytes.size() : DecodableLength(bytes);
    const Value text = NewString(std::string_view(bytes).substr(0, length));
    bytes.erase(0, length);
    return text;
  }
  TextBuilder text;
  text.Reserve(bytes.size(), false);
  Coder coder{self.on_error, self.state};
  bytes.erase(0, coder.Decode(self.charset, bytes, is_at_end, text));
  self.state = coder.state;
  return text.Finish();
}

void DecodeMore(Decoder& self) {
  std::string bytes;
  if (!self.held.IsNil()) {
    const TextView held = ViewOf(self.held);
    bytes.assign(held.narrow(), held.narrow() + held.size());
  }
  Value text = EmptyString();
  for (bool is_at_end = false; StringLength(text) == 0 && !is_at_end;) {
    const size_t before = bytes.size();
    bytes.resize(before + kStreamBufferSize);
    bytes.resize(before + ReadUnits(self.inner, &bytes[before], kStreamBufferSize));
    is_at_end = bytes.size() == before;
    // If decoding throws, it does so again at the next read.
    if (!self.on_error.IsNil()) self.held = CopyToString(std::string_view(bytes));
    text = TakeText(self, bytes, is_at_end);
    self.held = CopyToString(std::string_view(bytes));
  }
  self.owner = text;
  self.units = ViewOf(self.owner);
  self.next = 0;
}

size_t ReadDecoded(Stream& stream, void* units, size_t capacity) {
  if (RemainingInMemory(stream) == 0) DecodeMore(static_cast<Decoder&>(stream));
  return ReadFromMemory(stream, units, capacity);
}

TextView PeekDecoded(Stream& stream) {
  if (RemainingInMemory(stream) == 0) DecodeMore(static_cast<Decoder&>(stream));
  return PeekInMemory(stream);
}

}  // namespace

constinit const StreamOperations kDecoderOperations{.read = ReadDecoded,
                                                    .available = [](Stream& stream) -> size_t {
                                                      return RemainingInMemory(stream) +
                                                             StreamAvailable(stream.inner);
                                                    },
                                                    .peek = PeekDecoded};

Value NewDecodingReader(const Type& type, Value input, Value charset) {
  auto* reader =
      NewStream<Decoder>(type, kDecoderOperations, CheckReceiver(input, kInputStreamType));
  reader->units = TextView();
  if (CheckReceiver(charset, kCharsetType) != Utf8Charset()) reader->charset = charset;
  return reader;
}
Value NewInputStreamReader(Value input, Value charset) {
  return NewDecodingReader(kInputStreamReaderType, input, charset);
}
Value NewReaderByName(Value input, Value name) {
  return NewInputStreamReader(input, ToCharset(name));
}
// `on_error` is that of a Coder.
Value NewCheckingReader(Value input, Value charset, Value on_error) {
  auto* reader = NewInputStreamReader(input, charset).As<Decoder>();
  reader->charset = charset;
  reader->on_error = on_error;
  return reader;
}
Value ReaderEncoding(Value self) {
  const Decoder& reader = *self.As<Decoder>();
  if (reader.is_closed) return kNil;
  return NewString(
      CharsetOf(reader.charset.IsNil() ? Utf8Charset() : reader.charset).historical_name);
}
Value NewUtf8Reader(Value input) { return NewInputStreamReader(input, Utf8Charset()); }

extern constinit const Type kCheckingReadersType{.name = "kiln.lang.CheckingReaders"};
constinit const Type kInputStreamReaderType =
    JvmClass({.name = "java.io.InputStreamReader", .is_extensible = true});

namespace {

constexpr Member kInputStreamReaderMembers[] = {
    KILN_MEMBER("new(InputStream)", NewUtf8Reader),
    KILN_MEMBER("new(InputStream, String)", NewReaderByName),
    KILN_MEMBER("new(InputStream, Charset)", NewInputStreamReader),
    KILN_MEMBER("String getEncoding()", ReaderEncoding),
};
constexpr Member kPrimitives[] = {
    KILN_MEMBER("static InputStreamReader open(InputStream, Charset, Object)", NewCheckingReader)};

constexpr HostClass kClasses[] = {KILN_CLASS(kInputStreamReaderType, kInputStreamReaderMembers),
                                  KILN_CLASS(kCheckingReadersType, kPrimitives)};

}  // namespace

KILN_MODULE(InputStreamReader, kClasses);

}  // namespace kiln
