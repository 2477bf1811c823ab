// java.io.Reader, and the members that InputStream has too.
#include <algorithm>
#include <optional>

#include "runtime/core/fast_paths.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/quick_input.h"

namespace kiln {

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
  if (stream.operations->peek == nullptr) return std::nullopt;
  return stream.operations->peek(stream);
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

constexpr HostClass kClasses[] = {KILN_CLASS(kReaderType, kInputMembers),
                                  KILN_CLASS(kReaderType, kReaderMembers),
                                  KILN_CLASS(kInputStreamType, kInputMembers)};

}  // namespace

KILN_MODULE(JavaReader, kClasses);

}  // namespace kiln
