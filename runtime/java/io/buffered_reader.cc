// java.io.BufferedReader and BufferedInputStream.
#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/readers.h"

namespace kiln {

namespace {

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

TextView PeekBuffered(Stream& stream) { return Buffered(static_cast<BufferedInput&>(stream)); }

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

// How many units come before the first line break, if there is one.
size_t LengthOfLine(const char16_t* units, size_t count) {
  using Block = uint16_t __attribute__((vector_size(16)));
  constexpr size_t kBlockUnits = sizeof(Block) / sizeof(char16_t);
  size_t length = 0;
  for (; length + kBlockUnits <= count; length += kBlockUnits) {
    Block block;
    std::memcpy(&block, units + length, sizeof block);
    const auto breaks = __builtin_bit_cast(__uint128_t, (block == '\n') | (block == '\r'));
    if (breaks == 0) continue;
    const auto lower = static_cast<uint64_t>(breaks);
    return length + (lower != 0 ? __builtin_ctzll(lower) : 64 + __builtin_ctzll(breaks >> 64)) / 16;
  }
  while (length < count && units[length] != '\n' && units[length] != '\r') ++length;
  return length;
}

Value NewBufferedInput(const Type& type, Value inner, int64_t size) {
  auto* input = NewStream<BufferedInput>(type, kBufferedInputOperations, inner);
  input->first_capacity = CheckBufferSize(size);
  return input;
}

}  // namespace

constinit const StreamOperations kBufferedInputOperations{.read = ReadBuffered,
                                                          .available = AvailableBuffered,
                                                          .peek = PeekBuffered,
                                                          .mark = MarkBuffered,
                                                          .reset = ResetBuffered};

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
    const size_t length = LengthOfLine(units, text.size());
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

constinit const Type kBufferedReaderType =
    JvmClass({.name = "java.io.BufferedReader", .is_extensible = true});
constinit const Type kBufferedInputStreamType =
    JvmClass({.name = "java.io.BufferedInputStream", .is_extensible = true});

namespace {

constexpr Member kBufferedInputStreamMembers[] = {
    KILN_MEMBER("new(InputStream)", NewBufferedInputStream),
    KILN_MEMBER("new(InputStream, int)", NewSizedBufferedInputStream),
};
constexpr Member kBufferedReaderMembers[] = {
    KILN_MEMBER("new(Reader)", NewBufferedReader),
    KILN_MEMBER("new(Reader, int)", NewSizedBufferedReader),
    KILN_MEMBER("String readLine()", BufferedReaderReadLine),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBufferedInputStreamType, kBufferedInputStreamMembers),
                                  KILN_CLASS(kBufferedReaderType, kBufferedReaderMembers)};

}  // namespace

KILN_MODULE(BufferedReader, kClasses);

}  // namespace kiln
