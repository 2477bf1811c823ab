// java.io.Reader, and the members that InputStream has too.
#include <algorithm>
#include <optional>

#include "runtime/core/fast_paths.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/quick_input.h"

namespace kiln {

Value NewAbstractReader() { return NewStream<Stream>(kReaderType, kAbstractOperations); }

size_t ReadThrough(Value inner, void* units, size_t capacity) {
  if (capacity != 1 || !IsSubclassInstance(inner)) return ReadUnits(inner, units, capacity);
  const int64_t unit = ReadUnitSlowly(inner);
  if (unit < 0) return 0;
  const auto wide = static_cast<char16_t>(unit);  // a byte is its low half on both targets
  const bool is_text = inner.As<Stream>()->is_text;
  TextView(&wide, 1, is_text).CopyTo(units, is_text);
  return 1;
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
  if (IsSubclassInstance(reader)) return std::nullopt;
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
  KILN_PREFER_OWN(ToInt, "read", array, BoxInt(0), BoxInt(ArrayUnits(array).size()));
  return StreamReadArrayRange(self, array, 0, ArrayUnits(array).size());
}
int64_t StreamSkip(Value self, int64_t count) {
  KILN_PREFER_OWN(ToLong, "skip", BoxLong(count));
  const Stream& stream = CheckDepth(*self.As<Stream>());
  if (stream.operations == &kFilterInputOperations) return StreamSkip(stream.inner, count);
  if (const std::optional<int64_t> skipped = SkipInFile(self, count)) return *skipped;
  if (count < 0 && stream.is_text && !IsBuiltOn(self, kStringReaderType)) {
    ThrowNew(kIllegalArgumentExceptionType, "skip value is negative");
  }
  if (count < 0 && IsBuiltOn(self, kStringReaderType)) {
    const OpenStream open(self);
    auto& text = *self.As<MemoryInput>();
    const int64_t step =
        RemainingInMemory(text) == 0 ? 0 : std::max(count, -static_cast<int64_t>(text.next));
    text.next += step;
    return step;
  }
  // The other classes have a `skip` of their own, which calls no `read`.
  const bool reads =
      stream.operations == &kAbstractOperations || stream.operations == &kDecoderOperations;
  return Pump(self, std::max<int64_t>(count, 0), [](TextView) {}, reads ? ReadUnits : ReadDirectly);
}
int64_t StreamTransferTo(Value self, Value output) {
  CheckReceiver(output, self.As<Stream>()->is_text ? kWriterType : kOutputStreamType);
  if (IsPlainFileStream(self)) return TransferFile(self, output);
  return Pump(self, INT64_MAX,
              [&](TextView units) { WriteUnits(output, units, WriteForm::kArrayRange); });
}
bool StreamMarkSupported(Value self) {
  KILN_PREFER_OWN(ToBoolean, "markSupported");
  Stream& stream = CheckDepth(*self.As<Stream>());
  if (stream.operations == &kFilterInputOperations) return StreamMarkSupported(stream.inner);
  return stream.operations->mark != nullptr;
}
void StreamMark(Value self, int64_t read_limit) {
  KILN_PREFER_OWN(IgnoreResult, "mark", BoxInt(read_limit));
  const OpenStream open(self);
  Stream& stream = *self.As<Stream>();
  if (stream.operations->mark != nullptr) {
    if (stream.is_text && read_limit < 0) {
      ThrowNew(kIllegalArgumentExceptionType, "Read-ahead limit < 0");
    }
    stream.operations->mark(stream, std::max<int64_t>(read_limit, 0));
  } else if (stream.is_text) {
    ThrowNew(kIOExceptionType, "mark() not supported");
  }
}
void StreamReset(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "reset");
  const OpenStream open(self);
  Stream& stream = *self.As<Stream>();
  if (stream.operations->reset == nullptr) ThrowNew(kIOExceptionType, "reset() not supported");
  stream.operations->reset(stream);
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
    KILN_MEMBER("new()", NewAbstractReader),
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
