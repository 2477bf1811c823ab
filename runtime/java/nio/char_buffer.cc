// java.nio.CharBuffer, and java.lang.Readable, which fills one.
#include <algorithm>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/user_call.h"
#include "runtime/core/own_method.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/java/nio/buffer.h"

namespace kiln {
namespace {

Value TextOrNull(Value text) { return text.IsNil() ? NewString("null") : ToString(text); }

void PutText(Value self, TextView text) {
  Buffer& buffer = BufferOf(self);
  const auto count = static_cast<int64_t>(text.size());
  const int64_t index = NextToWrite(buffer, count);
  if (buffer.owner.Is(kCharArrayType)) return text.CopyTo(ElementsAt(buffer, index, count), true);
  for (int64_t i = 0; i < count; ++i) StoreNumber<char16_t, uint16_t>(buffer, index + i, text[i]);
}

}  // namespace

Value CharBufferWrap(Value array) {
  CharArrayLength(array);
  return Published(&NewBuffer(kHeapCharBufferType, array));
}
Value CharBufferWrapRange(Value array, int64_t offset, int64_t length) {
  return BufferNarrowTo(CharBufferWrap(array), offset, length);
}
Value CharBufferWrapText(Value text) {
  Buffer& buffer = NewBuffer(kHeapCharBufferType, NewCharArray(ViewOfSequence(text)));
  buffer.is_read_only = true;
  return Published(&buffer);
}
Value CharBufferWrapTextRange(Value text, int64_t start, int64_t end) {
  return BufferNarrowTo(CharBufferWrapText(text), start, end - start);
}
Value CharBufferAllocate(int64_t capacity) {
  return CharBufferWrap(NewBufferArray(kCharArrayType, capacity));
}
Value ByteBufferAsChars(Value self) {
  return ViewOfBytes(kHeapCharBufferType, self, Element::kChar);
}

char16_t CharBufferGetUnitAt(Value self, int64_t index) {
  return LoadNumber<char16_t, uint16_t>(*self.As<Buffer>(), index);
}
char16_t CharBufferGetUnit(Value self) {
  return CharBufferGetUnitAt(self, NextToRead(*self.As<Buffer>(), 1));
}
Value CharBufferPutUnitAt(Value self, int64_t index, char16_t unit) {
  StoreNumber<char16_t, uint16_t>(*self.As<Buffer>(), index, unit);
  return self;
}
Value CharBufferPutUnit(Value self, char16_t unit) {
  return CharBufferPutUnitAt(self, NextToWrite(*self.As<Buffer>(), 1), unit);
}
Value CharBufferPutString(Value self, Value string) {
  PutText(self, ViewOf(string));
  return self;
}
Value CharBufferPutStringRange(Value self, Value string, int64_t start, int64_t end) {
  CheckTextRange(start, end, ExpectString(string)->length, kIndexOutOfBoundsExceptionType);
  PutText(self, ViewOf(string).Slice(start, end));
  return self;
}
Value CharBufferAppend(Value self, Value text) {
  return CharBufferPutString(self, TextOrNull(text));
}
Value CharBufferAppendRange(Value self, Value text, int64_t start, int64_t end) {
  return CharBufferPutStringRange(self, TextOrNull(text), start, end);
}

// As a CharSequence, a buffer is what remains of it.
char16_t CharBufferCharAt(Value self, int64_t index) {
  CheckTextRange(index, index + 1, BufferRemaining(self), kIndexOutOfBoundsExceptionType);
  return CharBufferGetUnitAt(self, BufferOf(self).position + index);
}
Value CharBufferSubSequence(Value self, int64_t start, int64_t end) {
  CheckTextRange(start, end, BufferRemaining(self), kIndexOutOfBoundsExceptionType);
  const Value part = BufferDuplicate(self);
  BufferOf(part).mark = Buffer::kNoMark;
  return BufferNarrowTo(part, BufferOf(self).position + start, end - start);
}
void CharBufferGetChars(Value self, int64_t start, int64_t end, Value array, int64_t offset) {
  CheckTextRange(start, end, BufferRemaining(self), kIndexOutOfBoundsExceptionType);
  BufferGetRangeAt(self, BufferOf(self).position + start, array, offset, end - start);
}
Value CharBufferToString(Value self) {
  const Buffer buffer = BufferOf(self);
  if (buffer.owner.Is(kCharArrayType)) {
    return CopyToString({ElementsAt(buffer, buffer.position, buffer.remaining()),
                         static_cast<size_t>(buffer.remaining()), true});
  }
  const Value units = NewArray(kCharArrayType, BufferRemaining(self));
  BufferGetArrayAt(self, buffer.position, units);
  return CopyToString(ViewOfChars(units));
}

int64_t CharBufferRead(Value self, Value target) {
  const int64_t available = BufferRemaining(self);
  const int64_t count = std::min(available, BufferRemaining(target));
  if (available == 0) return -1;
  if (count == 0) return 0;
  BufferPutBuffer(target,
                  self == target ? self : BufferSliceAt(self, BufferOf(self).position, count));
  NextToRead(BufferOf(self), count);
  return count;
}

int64_t ReaderReadBuffer(Value self, Value target) {
  const int64_t room = Writable(BufferOf(target)).remaining();
  char16_t units[kStreamBufferSize];
  const size_t count = ReadUnits(self, units, std::clamp<int64_t>(room, 0, std::size(units)));
  PutText(target, {units, count, true});
  return count == 0 && room > 0 ? -1 : static_cast<int64_t>(count);
}

int64_t ReadableRead(Value self, Value target) {
  if (self.Is(kHeapCharBufferType)) return CharBufferRead(self, target);
  if (IsStream(self)) return ReaderReadBuffer(self, target);
  return ToInt(CallMethodOf(self, KILN_KEYWORD("read"), target));
}

namespace {

constexpr AppendableSlots kSlots{{.to_string = CharBufferToString,
                                  .equals = BufferEquals,
                                  .hash_code = BufferHashCode,
                                  .compare_to = BufferCompare,
                                  .length = BufferRemaining,
                                  .char_at = CharBufferCharAt,
                                  .sub_sequence = CharBufferSubSequence},
                                 PutText};

constexpr Member kMembers[] = {
    KILN_CHAINED_BUFFER_MEMBERS("CharBuffer"),
    KILN_BULK_BUFFER_MEMBERS("CharBuffer", "char[]"),
    KILN_MEMBER("static CharBuffer allocate(int)", CharBufferAllocate, kInert),
    KILN_MEMBER("static CharBuffer wrap(char[])", CharBufferWrap, kInert),
    KILN_MEMBER("static CharBuffer wrap(char[], int, int)", CharBufferWrapRange, kInert),
    KILN_MEMBER("static CharBuffer wrap(CharSequence)", CharBufferWrapText),
    KILN_MEMBER("static CharBuffer wrap(CharSequence, int, int)", CharBufferWrapTextRange),
    KILN_MEMBER("char get()", CharBufferGetUnit),
    KILN_MEMBER("char get(int)", CharBufferGetUnitAt),
    KILN_MEMBER("CharBuffer put(char)", CharBufferPutUnit),
    KILN_MEMBER("CharBuffer put(int, char)", CharBufferPutUnitAt),
    KILN_MEMBER("CharBuffer put(String)", CharBufferPutString),
    KILN_MEMBER("CharBuffer put(String, int, int)", CharBufferPutStringRange),
    KILN_MEMBER("CharBuffer append(char)", CharBufferPutUnit),
    KILN_MEMBER("CharBuffer append(CharSequence)", CharBufferAppend),
    KILN_MEMBER("CharBuffer append(CharSequence, int, int)", CharBufferAppendRange),
    KILN_MEMBER("CharBuffer subSequence(int, int)", CharBufferSubSequence),
    KILN_MEMBER("void getChars(int, int, char[], int)", CharBufferGetChars),
    KILN_MEMBER("int read(CharBuffer)", CharBufferRead),
};
constexpr Member kViewMembers[] = {KILN_MEMBER("CharBuffer asCharBuffer()", ByteBufferAsChars)};
constexpr Member kReadableMembers[] = {KILN_MEMBER("int read(CharBuffer)", ReadableRead)};
constexpr Member kReaderMembers[] = {KILN_MEMBER("int read(CharBuffer)", ReaderReadBuffer)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kCharBufferType, kMembers), KILN_CLASS(kHeapCharBufferType),
    KILN_CLASS(kByteBufferType, kViewMembers), KILN_CLASS(kReadableType, kReadableMembers),
    KILN_CLASS(kReaderType, kReaderMembers)};

}  // namespace

constinit const Type kCharBufferType = JvmClass({.name = "java.nio.CharBuffer"});
constinit const Type kHeapCharBufferType =
    JvmClass({.name = "java.nio.HeapCharBuffer", .slots = &kSlots});

KILN_MODULE(CharBuffers, kClasses);

}  // namespace kiln
