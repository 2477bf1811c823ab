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

// How many of `bytes` can be decoded without those that follow. UTF-16 waits for the end.
size_t DecodableLength(std::string_view bytes, Value charset) {
  if (!charset.IsNil()) return StrText(charset).starts_with("UTF-16") ? 0 : bytes.size();
  for (size_t back = 1; back <= std::min<size_t>(3, bytes.size()); ++back) {
    const auto byte = static_cast<uint8_t>(bytes[bytes.size() - back]);
    const size_t sequence_length = __builtin_clz(~(uint32_t{byte} << 24));
    if (sequence_length != 1) return sequence_length > back ? bytes.size() - back : bytes.size();
  }
  return bytes.size();
}

void DecodeMore(Decoder& self) {
  std::string bytes;
  if (!self.held.IsNil()) {
    const TextView held = ViewOf(self.held);
    bytes.assign(held.narrow(), held.narrow() + held.size());
  }
  size_t length = 0;
  for (bool is_at_end = false; length == 0 && !is_at_end;) {
    const size_t before = bytes.size();
    bytes.resize(before + kStreamBufferSize);
    bytes.resize(before + ReadUnits(self.inner, &bytes[before], kStreamBufferSize));
    is_at_end = bytes.size() == before;
    length = is_at_end ? before : DecodableLength(bytes, self.charset);
  }
  const std::string_view whole = std::string_view(bytes).substr(0, length);
  self.held = CopyToString(std::string_view(bytes).substr(length));
  self.owner = self.charset.IsNil() ? NewString(whole) : DecodeBytes(whole, self.charset);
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
  if (ToCharset(charset) != Utf8Charset()) reader->charset = ToCharset(charset);
  return reader;
}
Value NewInputStreamReader(Value input, Value charset) {
  return NewDecodingReader(kInputStreamReaderType, input, charset);
}
Value NewUtf8Reader(Value input) { return NewInputStreamReader(input, Utf8Charset()); }

constinit const Type kInputStreamReaderType =
    JvmClass({.name = "java.io.InputStreamReader", .is_extensible = true});

namespace {

constexpr Member kInputStreamReaderMembers[] = {
    KILN_MEMBER("new(InputStream)", NewUtf8Reader),
    KILN_MEMBER("new(InputStream, String)", NewInputStreamReader),
    KILN_MEMBER("new(InputStream, Charset)", NewInputStreamReader),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kInputStreamReaderType, kInputStreamReaderMembers)};

}  // namespace

KILN_MODULE(InputStreamReader, kClasses);

}  // namespace kiln
