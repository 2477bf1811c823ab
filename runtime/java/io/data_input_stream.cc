// java.io.DataInputStream.
#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/throwable.h"
#include "runtime/java/io/readers.h"

namespace kiln {

extern const Type kDataInputStreamType, kUtfDataFormatExceptionType;

namespace {

// The methods of DataInput read from the wrapped stream, and so pass by a subclass's `read`.
Value SourceOf(Value self) { return self.As<Stream>()->inner; }

[[gnu::noinline]] uint64_t ReadBigEndian(Value self, size_t size) {
  uint64_t bits = 0;
  if (ReadUpTo(SourceOf(self), reinterpret_cast<uint8_t*>(&bits), size) < size) ThrowEndOfStream();
  return __builtin_bswap64(bits) >> (64 - 8 * size);
}

// Gives a byte that was read too early, and then the rest of the stream that it came from.
struct Lookahead : Stream {
  int64_t byte;  // or -1
};

constexpr StreamOperations kLookaheadOperations{
    .read = [](Stream& stream, void* bytes, size_t capacity) -> size_t {
      const int64_t byte = std::exchange(static_cast<Lookahead&>(stream).byte, -1);
      if (byte < 0) return ReadThrough(stream.inner, bytes, capacity);
      *static_cast<uint8_t*>(bytes) = byte;
      return 1;
    },
    .available = [](Stream& stream) -> size_t {
      return (static_cast<Lookahead&>(stream).byte < 0 ? 0 : 1) + StreamAvailable(stream.inner);
    }};

void GiveBack(Value self, int64_t byte) {
  Value& source = self.As<Stream>()->inner;
  if (source.As<Stream>()->operations != &kLookaheadOperations) {
    source = Published(NewStream<Lookahead>(kInputStreamType, kLookaheadOperations, source));
  }
  source.As<Lookahead>()->byte = byte;
}

}  // namespace

Value NewDataInputStream(Value input) {
  return NewStream<Stream>(kDataInputStreamType, kFilterInputOperations,
                           CheckReceiver(input, kInputStreamType));
}
void DataInputReadRange(Value self, Value array, int64_t offset, int64_t length) {
  if (InputStreamReadRange(SourceOf(self), array, offset, length) < length) ThrowEndOfStream();
}
void DataInputReadFully(Value self, Value array) {
  DataInputReadRange(self, array, 0, ByteArrayLength(array));
}
int64_t DataInputSkip(Value self, int64_t count) {
  return count > 0 ? StreamSkip(SourceOf(self), count) : 0;
}
bool DataInputBoolean(Value self) { return ReadBigEndian(self, 1) != 0; }
char16_t DataInputChar(Value self) { return ReadBigEndian(self, 2); }
int64_t DataInputByte(Value self) { return static_cast<int8_t>(ReadBigEndian(self, 1)); }
int64_t DataInputUnsignedByte(Value self) { return static_cast<uint8_t>(ReadBigEndian(self, 1)); }
int64_t DataInputShort(Value self) { return static_cast<int16_t>(ReadBigEndian(self, 2)); }
int64_t DataInputUnsignedShort(Value self) { return DataInputChar(self); }
int64_t DataInputInt(Value self) { return static_cast<int32_t>(ReadBigEndian(self, 4)); }
int64_t DataInputLong(Value self) { return static_cast<int64_t>(ReadBigEndian(self, 8)); }
double DataInputFloat(Value self) {
  return CanonicalDouble(__builtin_bit_cast(float, static_cast<uint32_t>(ReadBigEndian(self, 4))));
}
double DataInputDouble(Value self) {
  return CanonicalDouble(__builtin_bit_cast(double, ReadBigEndian(self, 8)));
}

Value DataInputLine(Value self) {
  TextBuilder line;
  int64_t byte = StreamReadUnit(SourceOf(self));
  if (byte < 0) return kNil;
  for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = StreamReadUnit(SourceOf(self))) {
    line.Append(static_cast<char16_t>(byte));
  }
  if (byte == '\r') byte = StreamReadUnit(SourceOf(self));
  if (byte >= 0 && byte != '\n') GiveBack(self, byte);
  return line.Finish();
}

// Java's modified UTF-8 codes each UTF-16 unit alone, so no library of UTF-8 reads it.
Value DataInputUtf(Value self) {
  const Value bytes = NewArray(kByteArrayType, DataInputUnsignedShort(self));
  DataInputReadFully(self, bytes);
  const TextView coded = ArrayUnits(bytes);
  TextBuilder text;
  for (size_t i = 0; i < coded.size();) {
    const char16_t lead = coded[i++];
    const int following = lead < 0x80 ? 0 : lead >> 5 == 6 ? 1 : 2;
    char16_t unit = lead & (following == 0 ? 0x7F : following == 1 ? 0x1F : 0x0F);
    for (int count = 0; count < following; ++count) {
      if ((following == 2 && lead >> 4 != 14) || i == coded.size() || coded[i] >> 6 != 2) {
        ThrowNew(kUtfDataFormatExceptionType, "malformed input around byte %zu", i);
      }
      unit = unit << 6 | (coded[i++] & 0x3F);
    }
    text.Append(unit);
  }
  return text.Finish();
}

Value NewUtfFailure(Value message) { return NewThrowable(kUtfDataFormatExceptionType, message); }
Value NewPlainUtfFailure() { return NewUtfFailure(kNil); }

constinit const Type kUtfDataFormatExceptionType =
    PlainThrowableType("java.io.UTFDataFormatException", kIOExceptionType);

namespace {

constexpr Member kFailureMembers[] = {KILN_MEMBER("new()", NewPlainUtfFailure),
                                      KILN_MEMBER("new(String)", NewUtfFailure)};

constexpr Member kMembers[] = {
    KILN_MEMBER("new(InputStream)", NewDataInputStream),
    KILN_MEMBER("void readFully(byte[])", DataInputReadFully),
    KILN_MEMBER("void readFully(byte[], int, int)", DataInputReadRange),
    KILN_MEMBER("int skipBytes(int)", DataInputSkip),
    KILN_MEMBER("boolean readBoolean()", DataInputBoolean),
    KILN_MEMBER("char readChar()", DataInputChar),
    KILN_MEMBER("byte readByte()", DataInputByte),
    KILN_MEMBER("int readUnsignedByte()", DataInputUnsignedByte),
    KILN_MEMBER("short readShort()", DataInputShort),
    KILN_MEMBER("int readUnsignedShort()", DataInputUnsignedShort),
    KILN_MEMBER("int readInt()", DataInputInt),
    KILN_MEMBER("long readLong()", DataInputLong),
    KILN_MEMBER("float readFloat()", DataInputFloat),
    KILN_MEMBER("double readDouble()", DataInputDouble),
    KILN_MEMBER("String readLine()", DataInputLine),
    KILN_MEMBER("String readUTF()", DataInputUtf),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDataInputStreamType, kMembers),
                                  KILN_CLASS(kUtfDataFormatExceptionType, kFailureMembers)};

}  // namespace

constinit const Type kDataInputStreamType =
    JvmClass({.name = "java.io.DataInputStream", .is_extensible = true});

KILN_MODULE(DataInput, kClasses);

}  // namespace kiln
