// PushbackReader and LineNumberingPushbackReader.
#include <cstring>
#include <utility>

#include "runtime/core/fast_paths.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/io/quick_input.h"

namespace kiln {
namespace {

size_t ReadWithPushback(Stream& stream, void* units, size_t capacity) {
  auto& self = static_cast<PushbackInput&>(stream);
  auto* const out = static_cast<char16_t*>(units);
  const size_t count = std::min(capacity, self.size);
  if (count > 0) std::memcpy(out, self.next_pushed(), count * sizeof(char16_t));
  self.size -= count;
  if (count == capacity) return count;
  const auto read_more = [&](Stream& inner) {
    return static_cast<int64_t>(ReadFromMemory(inner, out + count, capacity - count));
  };
  Stream& inner = *self.inner.As<Stream>();
  const int64_t more = inner.type == &kStringReaderType
                           ? TryQuickly<Stream>(inner, kNotAtHand, read_more)
                           : kNotAtHand;
  return count +
         (more != kNotAtHand ? more : ReadThrough(self.inner, out + count, capacity - count));
}

size_t AvailableWithPushback(Stream& stream) {
  return static_cast<PushbackInput&>(stream).size + StreamAvailable(stream.inner);
}

void CountLine(PushbackInput& self) {
  ++self.line;
  self.previous_line_length = std::exchange(self.column, 0);
}

// As on the JVM, a line ending becomes '\n' only when characters are read one at a time.
size_t ReadCountingLines(Stream& stream, void* units, size_t capacity) {
  auto& self = static_cast<PushbackInput&>(stream);
  auto* const out = static_cast<char16_t*>(units);
  const size_t count = ReadWithPushback(self, out, capacity);
  if (capacity == 1 && count == 1 && out[0] == '\r') {
    out[0] = '\n';
    self.inner.As<BufferedInput>()->follows_return = true;
  }
  if (self.captured != nullptr) self.captured->AppendText(TextView(out, count, true));
  for (size_t i = 0; i < count; ++i) {
    if (out[i] == '\n') {
      CountLine(self);
    } else {
      ++self.column;
    }
  }
  return count;
}

constexpr StreamOperations kPushbackOperations{.read = ReadWithPushback,
                                               .available = AvailableWithPushback};

[[gnu::noinline]] void UncountLines(PushbackInput& self, TextView units) {
  for (size_t i = units.size(); i-- > 0;) {
    if (self.captured != nullptr && self.captured->size() > 0) {
      self.captured->Resize(self.captured->size() - 1);
    }
    self.line -= units[i] == '\n';
    self.column = units[i] == '\n' ? self.previous_line_length : self.column - 1;
  }
}

[[gnu::noinline]] void PushBack(Value reader, TextView units) {
  const OpenStream open(reader);
  auto& self = *reader.As<PushbackInput>();
  if (self.size + units.size() > self.capacity) {
    ThrowNew(kIOExceptionType, "Pushback buffer overflow");
  }
  if (self.pushed == nullptr) {
    self.pushed = static_cast<char16_t*>(AllocatePointerFree(self.capacity * sizeof(char16_t)));
  }
  self.size += units.size();
  units.CopyTo(self.next_pushed(), true);
  if (self.operations == &kLineNumberingOperations) UncountLines(self, units);
}

[[gnu::noinline]] void UnreadSlowly(Value self, char16_t unit) {
  KILN_PREFER_OWN(IgnoreResult, "int/unread", BoxInt(unit));
  PushBack(self, TextView(&unit, 1, true));
}

}  // namespace

constinit const StreamOperations kLineNumberingOperations{.read = ReadCountingLines,
                                                          .available = AvailableWithPushback};

int64_t PushbackReaderRead(Value reader) {
  const auto take = [](PushbackInput& self) -> int64_t {
    if (self.operations != &kPushbackOperations) return kNotAtHand;
    if (self.size == 0) return TakeFromMemoryOrBuffer(*self.inner.As<Stream>());
    return self.pushed[self.capacity - self.size--];
  };
  const int64_t unit = TryQuickly<PushbackInput>(*reader.As<Stream>(), kNotAtHand, take);
  if (KILN_LIKELY(unit != kNotAtHand)) return unit;
  KILN_TAIL_CALL return ReadUnitSlowly(reader);
}

Value NewSizedPushbackReader(Value reader, int64_t capacity) {
  if (capacity <= 0) ThrowNew(kIllegalArgumentExceptionType, "The size must be positive");
  auto* self = NewStream<PushbackInput>(kPushbackReaderType, kPushbackOperations,
                                        CheckReceiver(reader, kReaderType));
  self->capacity = capacity;
  return self;
}
Value NewPushbackReader(Value reader) { return NewSizedPushbackReader(reader, 1); }
void PushbackReaderUnread(Value reader, int64_t unit) {
  const auto wide = static_cast<char16_t>(unit);
  const auto push = [wide](PushbackInput& self) {
    if (self.pushed == nullptr || self.size == self.capacity) return false;
    self.pushed[self.capacity - ++self.size] = wide;
    return true;
  };
  Stream& stream = *reader.As<Stream>();
  if (stream.type != &kPushbackReaderType || !TryQuickly<PushbackInput>(stream, false, push)) {
    UnreadSlowly(reader, wide);
  }
}
void PushbackReaderUnreadArray(Value self, Value array) { PushBack(self, ArrayUnits(array)); }
void PushbackReaderUnreadRange(Value self, Value array, int64_t offset, int64_t length) {
  PushBack(self, ArrayUnits(array, offset, length));
}

Value NewLineNumberingReader(Value reader) {
  auto* self = NewStream<PushbackInput>(kLineNumberingPushbackReaderType, kLineNumberingOperations,
                                        NewBufferedReader(reader));
  self->capacity = 1;
  return self;
}
int64_t LineNumberingReaderLine(Value reader) { return reader.As<PushbackInput>()->line + 1; }
int64_t LineNumberingReaderColumn(Value reader) { return reader.As<PushbackInput>()->column + 1; }
void LineNumberingReaderSetLine(Value self, int64_t line) {
  self.As<PushbackInput>()->line = line - 1;
}
bool LineNumberingReaderAtLineStart(Value self) { return self.As<PushbackInput>()->column == 0; }
void LineNumberingReaderCapture(Value self) {
  const OpenStream open(self);
  self.As<PushbackInput>()->captured = GcNew<TextBuilder>();
}
Value LineNumberingReaderCaptured(Value self) {
  const OpenStream open(self);
  const TextBuilder* text = std::exchange(self.As<PushbackInput>()->captured, nullptr);
  return text == nullptr ? kNil : text->Finish();
}
Value LineNumberingReaderReadLine(Value reader) {
  const OpenStream open(reader);
  auto& self = *reader.As<PushbackInput>();
  Value line;
  if (self.size == 0) {
    line = BufferedReaderReadLine(self.inner);
  } else if (const char16_t first = self.pushed[self.capacity - self.size--]; first == '\n') {
    line = EmptyString();
  } else {
    line = ConcatenateStrings({{BoxChar(first), BufferedReaderReadLine(self.inner)}});
  }
  if (!line.IsNil()) CountLine(self);
  return line;
}

constinit const Type kPushbackReaderType =
    JvmClass({.name = "java.io.PushbackReader", .is_extensible = true});
constinit const Type kLineNumberingPushbackReaderType =
    JvmClass({.name = "clojure.lang.LineNumberingPushbackReader", .is_extensible = true});

namespace {

constexpr Member kPushbackReaderMembers[] = {
    KILN_MEMBER("new(Reader)", NewPushbackReader),
    KILN_MEMBER("new(Reader, int)", NewSizedPushbackReader),
    // Listed again, so that a hinted call tests for this very class.
    KILN_MEMBER("int read()", PushbackReaderRead),
    KILN_MEMBER("int read(char[], int, int)", StreamReadArrayRange),
    KILN_MEMBER("void unread(int)", PushbackReaderUnread),
    KILN_MEMBER("void unread(char[])", PushbackReaderUnreadArray),
    KILN_MEMBER("void unread(char[], int, int)", PushbackReaderUnreadRange),
};
constexpr Member kLineNumberingReaderMembers[] = {
    KILN_MEMBER("new(Reader)", NewLineNumberingReader),
    KILN_MEMBER("int getLineNumber()", LineNumberingReaderLine),
    KILN_MEMBER("int getColumnNumber()", LineNumberingReaderColumn),
    KILN_MEMBER("void setLineNumber(int)", LineNumberingReaderSetLine),
    KILN_MEMBER("void captureString()", LineNumberingReaderCapture),
    KILN_MEMBER("String getString()", LineNumberingReaderCaptured),
    KILN_MEMBER("boolean atLineStart()", LineNumberingReaderAtLineStart),
    KILN_MEMBER("String readLine()", LineNumberingReaderReadLine),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kPushbackReaderType, kPushbackReaderMembers),
    KILN_CLASS(kLineNumberingPushbackReaderType, kLineNumberingReaderMembers),
};

}  // namespace

KILN_MODULE(PushbackReader, kClasses);

}  // namespace kiln
