// The part of UUID that any program may need: #uuid reads and prints one.
#include "runtime/core/text/uuid.h"

#include <array>
#include <cstring>

#include "runtime/core/memory.h"
#include "runtime/core/numbers/hex_digits.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/short_text.h"
#include "runtime/core/text/text_view.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr size_t kTextLength = 36;
// Where the two digits of each byte are in the usual text, and where its dashes are.
constexpr uint8_t kBytePlaces[] = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};
constexpr uint8_t kDashPlaces[] = {8, 13, 18, 23};

// -1 for what is no hexadecimal digit.
constexpr auto kDigitValues = [] {
  std::array<int8_t, 256> values{};
  values.fill(-1);
  for (int value = 0; value < 10; ++value) values['0' + value] = static_cast<int8_t>(value);
  for (int value = 10; value < 16; ++value) {
    values['a' - 10 + value] = values['A' - 10 + value] = static_cast<int8_t>(value);
  }
  return values;
}();

// Nil unless the text has the usual form.
Value ReadUsualUuid(TextView text) {
  if (text.size() != kTextLength || text.is_wide()) return kNil;
  const uint8_t* units = text.narrow();
  for (const int place : kDashPlaces) {
    if (units[place] != '-') return kNil;
  }
  uint64_t halves[2] = {};
  int all_bits = 0;
#pragma GCC unroll 16
  for (size_t i = 0; i < std::size(kBytePlaces); ++i) {
    const uint8_t* digits = units + kBytePlaces[i];
    const int byte = kDigitValues[digits[0]] * 16 | kDigitValues[digits[1]];
    all_bits |= byte;
    halves[i / 8] = halves[i / 8] << 8 | static_cast<uint8_t>(byte);
  }
  return all_bits < 0 ? kNil : NewUuid(halves[0], halves[1]);
}

}  // namespace

Value NewUuid(int64_t high, int64_t low) {
  Uuid* uuid = NewTracked<Uuid>(kUuidType);
  uuid->high = high;
  uuid->low = low;
  return uuid;
}

int64_t UuidHighBits(Value self) { return Expect<Uuid>(self, kUuidType)->high; }
int64_t UuidLowBits(Value self) { return Expect<Uuid>(self, kUuidType)->low; }

// As on the JVM, a group may be short, and loses its leading digits if it is long.
Value UuidFromString(Value string) {
  const TextView text = ViewOf(string);
  if (const Value uuid = ReadUsualUuid(text); !uuid.IsNil()) return uuid;
  constexpr std::string_view kDash = "-";
  __uint128_t bits = 0;
  int64_t start = 0;
  for (const int width : {32, 16, 16, 16, 48}) {
    const bool is_last = width == 48;
    const int64_t dash = text.Find(kDash, start);
    if (text.size() > kTextLength || is_last != (dash < 0)) {
      ThrowNew(kIllegalArgumentExceptionType, "Invalid UUID string: %s", ToUtf8(string).c_str());
    }
    const int64_t end = is_last ? text.size() : dash;
    const int64_t group = ParseInteger(Substring(string, start, end), 16, 0, INT64_MAX);
    bits = bits << width | (group & ((int64_t{1} << width) - 1));
    start = end + 1;
  }
  return NewUuid(bits >> 64, bits);
}

namespace {

Value UuidToString(Value self) {
  const Uuid& uuid = *self.As<Uuid>();
  const Lanes<uint8_t> halves[] = {HexDigits(uuid.high), HexDigits(uuid.low)};
  String* string = AllocateShortString<3>(kTextLength);
  auto* text = const_cast<uint8_t*>(string->narrow());
  // Four digits at a time, since no group is shorter.
#pragma GCC unroll 8
  for (size_t i = 0; i < std::size(kBytePlaces); i += 2) {
    const uint32_t digits = __builtin_bit_cast(Lanes<uint32_t>, halves[i / 8])[i % 8 / 2];
    std::memcpy(text + kBytePlaces[i], &digits, sizeof digits);
  }
  for (const int place : kDashPlaces) text[place] = '-';
  return string;
}

// The halves compare as signed numbers.
int64_t CompareUuids(Value self, Value other) {
  const int order = CompareBignums(UuidHighBits(self), UuidHighBits(other));
  return order != 0 ? order : CompareBignums(UuidLowBits(self), UuidLowBits(other));
}

bool UuidsEqual(Value self, Value other) {
  if (!other.Is(kUuidType)) return false;
  const Uuid& a = *self.As<Uuid>();
  const Uuid& b = *other.As<Uuid>();
  return a.high == b.high && a.low == b.low;
}

constexpr Slots kUuidSlots{
    .to_string = UuidToString,
    .equals = UuidsEqual,
    .hash_code =
        [](Value self) { return LongHashCode(self.As<Uuid>()->high ^ self.As<Uuid>()->low); },
    .compare_to = CompareUuids,
};

}  // namespace

constinit const Type kUuidType{
    .name = "java.util.UUID", .interfaces = kComparable | kSerializable, .slots = &kUuidSlots};

}  // namespace kiln
