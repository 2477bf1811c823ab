// java.io.InputStream. The members that Reader has too are in reader.cc.
#include <algorithm>
#include <utility>

#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"

namespace kiln {

Value NewAbstractInputStream() { return NewStream<Stream>(kInputStreamType, kAbstractOperations); }

size_t ReadUpTo(Value self, uint8_t* bytes, size_t wanted) {
  size_t count = 0;
  for (size_t more = 1; count < wanted && more > 0; count += more) {
    more = ReadUnits(self, bytes + count, wanted - count);
  }
  return count;
}

void ThrowEndOfStream() { Throw(NewThrowable(kEOFExceptionType, kNil)); }

[[noreturn]] static void ThrowArrayTooLarge() {
  ThrowNew(kOutOfMemoryErrorType, "Required array size too large");
}

// Has a subclass's `read` fill one array. Each piece would otherwise need an array of its own.
static Value ReadBytesByMethod(Value self, Value method, int64_t limit) {
  constexpr int64_t kFirstRoom = 512;
  Array* room = NewArray(kByteArrayType, std::min(limit, kFirstRoom));
  int64_t total = 0;
  while (total < limit) {
    if (total == room->length) {
      if (total == INT32_MAX) ThrowArrayTooLarge();
      const int64_t wanted = std::max<int64_t>(2 * total, kStreamBufferSize);
      Array* larger = NewArray(kByteArrayType, std::min({limit, wanted, int64_t{INT32_MAX}}));
      ArrayUnits(std::exchange(room, larger)).CopyTo(larger->elements<void*>(), false);
    }
    const int64_t count =
        ToInt(Invoke(method, self, room, BoxInt(total), BoxInt(room->length - total)));
    if (count < 0) break;
    total += static_cast<int64_t>(ArrayUnits(room, total, count).size());
  }
  return total == room->length ? Value(room) : NewByteArray(ArrayUnits(room, 0, total));
}

Value InputStreamReadBytes(Value self, int64_t limit) {
  if (limit < 0) ThrowNew(kIllegalArgumentExceptionType, "The length must not be negative");
  const Value method = FindOwnMethod(self, KILN_KEYWORD("read"), 4);
  if (!method.IsNil() && limit > 0) return ReadBytesByMethod(self, method, limit);
  TextBuilder bytes;
  Pump(self, limit, [&](TextView units) { bytes.AppendText(units); });
  return NewByteArray(bytes.view());
}
Value InputStreamReadAllBytes(Value self) {
  const int64_t expected = IsPlainFileStream(self) ? StreamAvailable(self) : 0;
  if (expected == 0) return InputStreamReadBytes(self, INT64_MAX);
  // A file is read in one piece, though it may yet turn out shorter or longer.
  if (expected == INT32_MAX) ThrowArrayTooLarge();
  Array* array = NewArray(kByteArrayType, expected);
  const size_t count = ReadUpTo(self, array->elements<uint8_t>(), expected);
  const Value more = InputStreamReadBytes(self, INT64_MAX);
  if (std::cmp_equal(count, expected) && ArrayUnits(more).empty()) return array;
  TextBuilder all;
  all.AppendText(ArrayUnits(array).Slice(0, count));
  all.AppendText(ArrayUnits(more));
  return NewByteArray(all.view());
}
int64_t InputStreamReadRange(Value self, Value array, int64_t offset, int64_t length) {
  const TextView room = ArrayUnits(array, offset, length);
  return static_cast<int64_t>(ReadUpTo(self, const_cast<uint8_t*>(room.narrow()), room.size()));
}
void InputStreamSkipExactly(Value self, int64_t count) {
  if (count > 0 && StreamSkip(self, count) < count) ThrowEndOfStream();
}

namespace {

constexpr Member kInputStreamMembers[] = {
    KILN_MEMBER("new()", NewAbstractInputStream),
    KILN_MEMBER("int read(byte[])", StreamReadArray),
    KILN_MEMBER("int read(byte[], int, int)", StreamReadArrayRange),
    KILN_MEMBER("int available()", StreamAvailable),
    KILN_MEMBER("byte[] readNBytes(int)", InputStreamReadBytes),
    KILN_MEMBER("byte[] readAllBytes()", InputStreamReadAllBytes),
    KILN_MEMBER("long transferTo(OutputStream)", StreamTransferTo),
    KILN_MEMBER("int readNBytes(byte[], int, int)", InputStreamReadRange),
    KILN_MEMBER("void skipNBytes(long)", InputStreamSkipExactly),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kInputStreamType, kInputStreamMembers)};

}  // namespace

KILN_MODULE(InputStream, kClasses);

}  // namespace kiln
