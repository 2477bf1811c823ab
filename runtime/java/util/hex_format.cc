// The inner loops of java.util.HexFormat, which is written in Clojure. They have no branches, so
// that the compiler takes many bytes at a time.
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"

namespace kiln {

Value HexOfBytes(Value array, int64_t offset, int64_t length, bool is_upper_case) {
  ByteArrayLength(array);
  const uint8_t* __restrict bytes = ArrayUnits(array, offset, length).narrow();
  String* text = AllocateString(2 * length, false);
  auto* __restrict digits = reinterpret_cast<uint8_t*>(text + 1);
  const uint8_t to_letters = (is_upper_case ? 'A' : 'a') - '0' - 10;
  const auto digit = [=](uint8_t value) -> uint8_t {
    return '0' + value + (value > 9 ? to_letters : 0);
  };
  for (int64_t i = 0; i < length; ++i) {
    digits[2 * i] = digit(bytes[i] >> 4);
    digits[2 * i + 1] = digit(bytes[i] & 15);
  }
  return text;
}

// nil unless the text is pairs of digits.
Value BytesOfHex(Value string) {
  const TextView text = ViewOf(string);
  if (text.is_wide() || text.size() % 2 != 0) return kNil;
  const size_t length = text.size() / 2;
  Array* array = NewArray(kByteArrayType, length);
  const uint8_t* __restrict digits = text.narrow();
  auto* __restrict bytes = array->elements<uint8_t>();
  const auto value_of = [](uint8_t digit) -> uint8_t {
    const uint8_t number = digit - '0';
    const uint8_t letter = (digit | 0x20) - 'a';
    return number < 10 ? number : letter < 6 ? letter + 10 : 0xFF;
  };
  uint8_t all_values = 0;
  for (size_t i = 0; i < length; ++i) {
    const uint8_t high = value_of(digits[2 * i]);
    const uint8_t low = value_of(digits[2 * i + 1]);
    all_values |= high | low;
    bytes[i] = high << 4 | low;
  }
  return all_values < 16 ? Value(array) : kNil;
}

extern constinit const Type kHexDigitsType{.name = "kiln.lang.HexDigits"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static String format(byte[], int, int, boolean)", HexOfBytes, kInert),
    KILN_MEMBER("static byte[] parse(String)", BytesOfHex, kInert)};

constexpr HostClass kClasses[] = {KILN_CLASS(kHexDigitsType, kMembers)};

}  // namespace

KILN_MODULE(HexDigits, kClasses);

}  // namespace kiln
