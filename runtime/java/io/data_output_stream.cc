// java.io.DataOutputStream.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kDataOutputStreamType, kUtfDataFormatExceptionType;

namespace {

struct CountingOutput : Stream {
  int64_t written;
};

void PassOnAndCount(Stream& stream, TextView bytes, WriteForm form) {
  WriteUnits(stream.inner, bytes, form);
  static_cast<CountingOutput&>(stream).written += static_cast<int64_t>(bytes.size());
}

constexpr StreamOperations kCountingOperations{.pass_on = PassOnAndCount};

void WriteBigEndian(Value stream, uint64_t number, size_t byte_count) {
  const uint64_t swapped = __builtin_bswap64(number);
  WriteDirectly(stream, TextView(&swapped, sizeof swapped, false).From(sizeof swapped - byte_count),
                byte_count == 1 ? WriteForm::kUnit : WriteForm::kArrayRange);
}

}  // namespace

Value NewDataOutputStream(Value output) {
  return NewStream<CountingOutput>(kDataOutputStreamType, kCountingOperations,
                                   CheckReceiver(output, kOutputStreamType));
}
int64_t DataOutputSize(Value self) {
  return std::min<int64_t>(self.As<CountingOutput>()->written, INT32_MAX);
}
void DataOutputWriteBoolean(Value self, bool truth) { WriteBigEndian(self, truth, 1); }
void DataOutputWriteByte(Value self, int64_t number) { WriteBigEndian(self, number, 1); }
void DataOutputWriteShort(Value self, int64_t number) { WriteBigEndian(self, number, 2); }
void DataOutputWriteInt(Value self, int64_t number) { WriteBigEndian(self, number, 4); }
void DataOutputWriteLong(Value self, int64_t number) { WriteBigEndian(self, number, 8); }
void DataOutputWriteFloat(Value self, double number) {
  WriteBigEndian(self, __builtin_bit_cast(uint32_t, static_cast<float>(number)), 4);
}
void DataOutputWriteDouble(Value self, double number) {
  WriteBigEndian(self, __builtin_bit_cast(uint64_t, number), 8);
}
void DataOutputWriteChars(Value self, Value string) {
  for (const char16_t unit : ToUtf16(string)) WriteBigEndian(self, unit, 2);
}
// Java's modified UTF-8 codes each UTF-16 unit alone, and NUL in two bytes.
void DataOutputWriteUtf(Value self, Value string) {
  std::string bytes;
  for (const char16_t unit : ToUtf16(string)) {
    const int following = unit >= 0x800 ? 2 : unit >= 0x80 || unit == 0 ? 1 : 0;
    bytes += static_cast<char>((following == 2 ? 0xE0 : following * 0xC0) | unit >> 6 * following);
    for (int i = following - 1; i >= 0; --i)
      bytes += static_cast<char>(0x80 | (unit >> 6 * i & 0x3F));
  }
  if (bytes.size() > UINT16_MAX)
    ThrowNew(kUtfDataFormatExceptionType, "encoded string too long: %zu bytes", bytes.size());
  WriteBigEndian(self, bytes.size(), 2);
  WriteUnits(self, std::string_view(bytes));
}
void DataOutputWriteBytes(Value self, Value string) {
  const std::u16string units = ToUtf16(string);
  WriteUnits(self, std::string_view(std::string(units.begin(), units.end())));
}

constinit const Type kDataOutputStreamType =
    JvmClass({.name = "java.io.DataOutputStream", .is_extensible = true});

namespace {

constexpr Member kDataOutputStreamMembers[] = {
    KILN_MEMBER("new(OutputStream)", NewDataOutputStream),
    KILN_MEMBER("int size()", DataOutputSize),
    KILN_MEMBER("void writeBoolean(boolean)", DataOutputWriteBoolean),
    KILN_MEMBER("void writeByte(int)", DataOutputWriteByte),
    KILN_MEMBER("void writeShort(int)", DataOutputWriteShort),
    KILN_MEMBER("void writeChar(int)", DataOutputWriteShort),
    KILN_MEMBER("void writeInt(int)", DataOutputWriteInt),
    KILN_MEMBER("void writeLong(long)", DataOutputWriteLong),
    KILN_MEMBER("void writeFloat(float)", DataOutputWriteFloat),
    KILN_MEMBER("void writeDouble(double)", DataOutputWriteDouble),
    KILN_MEMBER("void writeChars(String)", DataOutputWriteChars),
    KILN_MEMBER("void writeUTF(String)", DataOutputWriteUtf),
    KILN_MEMBER("void writeBytes(String)", DataOutputWriteBytes),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDataOutputStreamType, kDataOutputStreamMembers)};

}  // namespace

KILN_MODULE(DataOutput, kClasses);

}  // namespace kiln
