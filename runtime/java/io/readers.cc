// Input from memory, through a buffer and through a charset.
#include "runtime/java/io/readers.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/core/fast_paths.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/quick_input.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

namespace {

void MarkInMemory(Stream& stream, size_t /*read_limit*/) {
  auto& self = static_cast<MemoryInput&>(stream);
  self.mark = self.next;
}

void ResetInMemory(Stream& stream) {
  auto& self = static_cast<MemoryInput&>(stream);
  self.next = self.mark;
}

// A StringReader is always ready, even at its end.
constexpr StreamOperations kStringOperations{.read = ReadFromMemory,
                                             .available = [](Stream&) -> size_t { return 1; },
                                             .mark = MarkInMemory,
                                             .reset = ResetInMemory};
constexpr StreamOperations kByteArrayOperations{.read = ReadFromMemory,
                                                .available = RemainingInMemory,
                                                .mark = MarkInMemory,
                                                .reset = ResetInMemory,
                                                .ignores_close = true};

Value NewMemoryInput(const Type& type, const StreamOperations& operations, Value owner,
                     TextView units) {
  auto* input = NewStream<MemoryInput>(type, operations);
  input->owner = owner;
  input->units = units;
  return input;
}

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

TextView Unread(const BufferedInput& self) {
  return TextView(self.buffer, self.end, self.is_text).From(self.next);
}

// Reads into an exhausted buffer, keeping what a reset would go back to.
void Refill(BufferedInput& self) {
  if (self.end - self.mark >= self.mark_limit) {
    self.mark_limit = 0;
    self.mark = self.end;
  }
  const size_t kept = self.end - self.mark;
  const size_t width = self.unit_bytes();
  const uint8_t* const marked = self.buffer + self.mark * width;
  if (self.capacity <= kept) {
    self.capacity = std::max(2 * kept, self.first_capacity);
    self.buffer = static_cast<uint8_t*>(AllocatePointerFree(self.capacity * width));
  }
  if (kept != 0) std::memmove(self.buffer, marked, kept * width);
  self.mark = 0;
  self.next = self.end = kept;
  self.end += ReadUnits(self.inner, self.buffer + kept * width, self.capacity - kept);
}

// What is in the buffer, after waiting for more if need be. It is empty only at the end.
TextView Buffered(BufferedInput& self) {
  if (self.next == self.end) Refill(self);
  if (self.next < self.end && std::exchange(self.follows_return, false) &&
      Unread(self)[0] == '\n') {
    if (++self.next == self.end) Refill(self);
  }
  return Unread(self);
}

size_t ReadBuffered(Stream& stream, void* units, size_t capacity) {
  auto& self = static_cast<BufferedInput&>(stream);
  size_t total = 0;
  do {
    const TextView buffered = Buffered(self);
    if (buffered.empty()) break;
    const size_t count = std::min(capacity - total, buffered.size());
    buffered.Slice(0, count).CopyTo(static_cast<uint8_t*>(units) + total * self.unit_bytes(),
                                    self.is_text);
    self.next += count;
    total += count;
  } while (total < capacity && StreamAvailable(self.inner) > 0);
  return total;
}

size_t AvailableBuffered(Stream& stream) {
  auto& self = static_cast<BufferedInput&>(stream);
  const TextView unread = Unread(self);
  const bool skips_one = self.follows_return && !unread.empty() && unread[0] == '\n';
  return unread.size() - skips_one + StreamAvailable(self.inner);
}

void MarkBuffered(Stream& stream, size_t read_limit) {
  auto& self = static_cast<BufferedInput&>(stream);
  if (self.follows_return) Buffered(self);
  self.mark = self.next;
  self.mark_limit = read_limit + 1;
}

void ResetBuffered(Stream& stream) {
  auto& self = static_cast<BufferedInput&>(stream);
  if (self.mark_limit == 0) ThrowNew(kIOExceptionType, "The stream has no valid mark");
  self.next = self.mark;
  self.follows_return = false;
}

Value NewBufferedInput(const Type& type, Value inner, int64_t size) {
  auto* input = NewStream<BufferedInput>(type, kBufferedInputOperations, inner);
  input->first_capacity = CheckBufferSize(size);
  return input;
}

// Passes what is left of `input` to `consume`, up to `limit` units, and returns their number.
template <typename Consumer>
int64_t Pump(Value input, int64_t limit, Consumer consume) {
  char16_t chunk[kStreamBufferSize / 2];
  int64_t total = 0;
  while (const size_t count =
             ReadUnits(input, chunk, std::min<int64_t>(std::size(chunk), limit - total))) {
    consume(TextView(chunk, count, input.As<Stream>()->is_text));
    total += count;
  }
  return total;
}

}  // namespace

constinit const StreamOperations kDecoderOperations{
    .read = ReadDecoded, .available = [](Stream& stream) -> size_t {
      return RemainingInMemory(stream) + StreamAvailable(stream.inner);
    }};
constinit const StreamOperations kBufferedInputOperations{.read = ReadBuffered,
                                                          .available = AvailableBuffered,
                                                          .mark = MarkBuffered,
                                                          .reset = ResetBuffered};
[[gnu::noinline]] int64_t ReadUnitSlowly(Value stream) {
  char16_t unit = 0;  // a byte lands in its low half on both targets
  return ReadUnits(stream, &unit, 1) == 0 ? -1 : unit;
}

int64_t StreamReadUnit(Value stream) {
  if (stream.object->type == &kPushbackReaderType) {
    KILN_TAIL_CALL return PushbackReaderRead(stream);
  }
  const int64_t unit = TakeFromMemoryOrBuffer(*stream.As<Stream>());
  if (KILN_LIKELY(unit != kNotAtHand)) return unit;
  KILN_TAIL_CALL return ReadUnitSlowly(stream);
}

std::optional<TextView> PeekUnits(Value reader) {
  Stream& stream = CheckDepth(*reader.As<Stream>());
  const auto read = stream.operations->read;
  if (IsInstance(reader, kPushbackReaderType)) {
    const auto& self = static_cast<PushbackInput&>(stream);
    if (self.size == 0) {
      if (const std::optional<TextView> inner = PeekUnits(self.inner)) return inner;
      const int64_t unit = StreamReadUnit(reader);
      if (unit < 0) return TextView();
      PushbackReaderUnread(reader, unit);
    }
    return TextView(self.next_pushed(), 1, true);
  }
  const OpenStream open(reader);
  if (read == ReadBuffered) return Buffered(static_cast<BufferedInput&>(stream));
  if (read != ReadFromMemory && read != ReadDecoded) return std::nullopt;
  if (read == ReadDecoded && RemainingInMemory(stream) == 0) {
    DecodeMore(static_cast<Decoder&>(stream));
  }
  const auto& self = static_cast<MemoryInput&>(stream);
  return self.units.From(self.next);
}

int64_t StreamReadArrayRange(Value self, Value array, int64_t offset, int64_t length) {
  const TextView room = ArrayUnits(array, offset, length);
  const size_t count = ReadUnits(self, const_cast<uint8_t*>(room.narrow()), room.size());
  return count == 0 && length > 0 ? -1 : static_cast<int64_t>(count);
}
int64_t StreamReadArray(Value self, Value array) {
  return StreamReadArrayRange(self, array, 0, ArrayUnits(array).size());
}
int64_t StreamSkip(Value self, int64_t count) {
  if (count < 0 && self.As<Stream>()->is_text && !self.Is(kStringReaderType)) {
    ThrowNew(kIllegalArgumentExceptionType, "skip value is negative");
  }
  if (count < 0 && self.Is(kStringReaderType)) {
    const OpenStream open(self);
    auto& text = *self.As<MemoryInput>();
    const int64_t step =
        RemainingInMemory(text) == 0 ? 0 : std::max(count, -static_cast<int64_t>(text.next));
    text.next += step;
    return step;
  }
  return Pump(self, std::max<int64_t>(count, 0), [](TextView) {});
}
int64_t StreamTransferTo(Value self, Value output) {
  CheckReceiver(output, self.As<Stream>()->is_text ? kWriterType : kOutputStreamType);
  return Pump(self, INT64_MAX, [&](TextView units) { WriteUnits(output, units); });
}
bool StreamMarkSupported(Value self) { return self.As<Stream>()->operations->mark != nullptr; }
void StreamMark(Value self, int64_t read_limit) {
  const OpenStream open(self);
  Stream& stream = *self.As<Stream>();
  if (StreamMarkSupported(self)) {
    if (stream.is_text && read_limit < 0) {
      ThrowNew(kIllegalArgumentExceptionType, "Read-ahead limit < 0");
    }
    stream.operations->mark(stream, std::max<int64_t>(read_limit, 0));
  } else if (stream.is_text) {
    ThrowNew(kIOExceptionType, "mark() not supported");
  }
}
void StreamReset(Value self) {
  const OpenStream open(self);
  if (!StreamMarkSupported(self)) ThrowNew(kIOExceptionType, "reset() not supported");
  self.As<Stream>()->operations->reset(*self.As<Stream>());
}

bool ReaderReady(Value self) { return StreamAvailable(self) > 0; }
Value ReaderReadAll(Value self) {
  TextBuilder text;
  Pump(self, INT64_MAX, [&](TextView units) { text.AppendText(units); });
  return text.Finish();
}
Value InputStreamReadBytes(Value self, int64_t limit) {
  if (limit < 0) ThrowNew(kIllegalArgumentExceptionType, "The length must not be negative");
  TextBuilder bytes;
  Pump(self, limit, [&](TextView units) { bytes.AppendText(units); });
  return NewByteArray(bytes.view());
}
Value InputStreamReadAllBytes(Value self) { return InputStreamReadBytes(self, INT64_MAX); }

Value NewStringReader(Value string) {
  return NewMemoryInput(kStringReaderType, kStringOperations, string, ViewOf(string));
}
Value NewByteArrayInputStream(Value array) {
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, array, ArrayUnits(array));
}
Value NewStaticBytesInputStream(std::string_view bytes) {
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, kNil, bytes);
}
Value NewByteRangeInputStream(Value array, int64_t offset, int64_t length) {
  const int64_t size = ArrayUnits(array).size();
  offset = std::min(offset, size);
  return NewMemoryInput(kByteArrayInputStreamType, kByteArrayOperations, array,
                        ArrayUnits(array, offset, std::min(length, size - offset)));
}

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

Value NewSizedBufferedInputStream(Value input, int64_t size) {
  return NewBufferedInput(kBufferedInputStreamType, CheckReceiver(input, kInputStreamType), size);
}
Value NewBufferedInputStream(Value input) {
  return NewSizedBufferedInputStream(input, kStreamBufferSize);
}
Value NewSizedBufferedReader(Value reader, int64_t size) {
  return NewBufferedInput(kBufferedReaderType, CheckReceiver(reader, kReaderType), size);
}
Value NewBufferedReader(Value reader) { return NewSizedBufferedReader(reader, kStreamBufferSize); }

Value BufferedReaderReadLine(Value reader) {
  const OpenStream open(reader);
  auto& self = *reader.As<BufferedInput>();
  TextBuilder line;
  for (TextView text = Buffered(self); !text.empty(); text = Buffered(self)) {
    const char16_t* const units = text.wide();
    size_t length = 0;
    while (length < text.size() && units[length] != '\n' && units[length] != '\r') ++length;
    self.next += length;
    if (length == text.size()) {
      line.AppendText(text);
      continue;
    }
    ++self.next;
    self.follows_return = units[length] == '\r';
    if (line.size() == 0) return CopyToString(text.Slice(0, length));
    line.AppendText(text.Slice(0, length));
    break;
  }
  return line.size() == 0 ? kNil : line.Finish();
}

namespace {

constexpr Type ReaderType(const char* name, const Type& superclass = kReaderType) {
  return {.name = name, .superclass = &superclass, .interfaces = kReaderInterfaces};
}
constexpr Type InputStreamType(const char* name) {
  return {.name = name, .superclass = &kInputStreamType, .interfaces = kCloseable};
}

}  // namespace

constinit const Type kStringReaderType = ReaderType("java.io.StringReader");
constinit const Type kInputStreamReaderType = ReaderType("java.io.InputStreamReader");
constinit const Type kBufferedReaderType = ReaderType("java.io.BufferedReader");
constinit const Type kByteArrayInputStreamType = InputStreamType("java.io.ByteArrayInputStream");
constinit const Type kBufferedInputStreamType = JvmClass({.name = "java.io.BufferedInputStream"});

namespace {

constexpr Member kInputMembers[] = {
    KILN_MEMBER("int read()", StreamReadUnit),
    KILN_MEMBER("long skip(long)", StreamSkip),
    KILN_MEMBER("boolean markSupported()", StreamMarkSupported),
    KILN_MEMBER("void mark(int)", StreamMark),
    KILN_MEMBER("void reset()", StreamReset),
};
constexpr Member kReaderMembers[] = {
    KILN_MEMBER("int read(char[])", StreamReadArray),
    KILN_MEMBER("int read(char[], int, int)", StreamReadArrayRange),
    KILN_MEMBER("boolean ready()", ReaderReady),
    KILN_MEMBER("String readAllAsString()", ReaderReadAll),
    KILN_MEMBER("long transferTo(Writer)", StreamTransferTo),
};
constexpr Member kInputStreamMembers[] = {
    KILN_MEMBER("int read(byte[])", StreamReadArray),
    KILN_MEMBER("int read(byte[], int, int)", StreamReadArrayRange),
    KILN_MEMBER("int available()", StreamAvailable),
    KILN_MEMBER("byte[] readNBytes(int)", InputStreamReadBytes),
    KILN_MEMBER("byte[] readAllBytes()", InputStreamReadAllBytes),
    KILN_MEMBER("long transferTo(OutputStream)", StreamTransferTo),
};
constexpr Member kStringReaderMembers[] = {KILN_MEMBER("new(String)", NewStringReader)};
constexpr Member kByteArrayInputStreamMembers[] = {
    KILN_MEMBER("new(byte[])", NewByteArrayInputStream),
    KILN_MEMBER("new(byte[], int, int)", NewByteRangeInputStream),
};
constexpr Member kInputStreamReaderMembers[] = {
    KILN_MEMBER("new(InputStream)", NewUtf8Reader),
    KILN_MEMBER("new(InputStream, String)", NewInputStreamReader),
    KILN_MEMBER("new(InputStream, Charset)", NewInputStreamReader),
};
constexpr Member kBufferedInputStreamMembers[] = {
    KILN_MEMBER("new(InputStream)", NewBufferedInputStream),
    KILN_MEMBER("new(InputStream, int)", NewSizedBufferedInputStream),
};
constexpr Member kBufferedReaderMembers[] = {
    KILN_MEMBER("new(Reader)", NewBufferedReader),
    KILN_MEMBER("new(Reader, int)", NewSizedBufferedReader),
    KILN_MEMBER("String readLine()", BufferedReaderReadLine),
};
constexpr HostClass kClasses[] = {
    KILN_CLASS(kReaderType, kInputMembers),
    KILN_CLASS(kReaderType, kReaderMembers),
    KILN_CLASS(kInputStreamType, kInputMembers),
    KILN_CLASS(kInputStreamType, kInputStreamMembers),
    KILN_CLASS(kStringReaderType, kStringReaderMembers),
    KILN_CLASS(kByteArrayInputStreamType, kByteArrayInputStreamMembers),
    KILN_CLASS(kInputStreamReaderType, kInputStreamReaderMembers),
    KILN_CLASS(kBufferedInputStreamType, kBufferedInputStreamMembers),
    KILN_CLASS(kBufferedReaderType, kBufferedReaderMembers),
};

}  // namespace

KILN_MODULE(Readers, kClasses);

}  // namespace kiln
