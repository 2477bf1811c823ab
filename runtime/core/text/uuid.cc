// The part of UUID that any program may need: #uuid reads and prints one.
#include "runtime/core/text/uuid.h"

#include <cstdio>

#include "runtime/core/memory.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/text_view.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr size_t kTextLength = 36;

}  // namespace

const Uuid& WithKnownBits(Value value) {
  const Uuid& uuid = *Expect<Uuid>(value, kUuidType);
  if (uuid.is_stand_in) TouchOutsideWorld("UUID/randomUUID");
  return uuid;
}

Value NewUuid(int64_t high, int64_t low) {
  Uuid* uuid = New<Uuid>(kUuidType);
  uuid->high = high;
  uuid->low = low;
  return uuid;
}

int64_t UuidHighBits(Value self) { return WithKnownBits(self).high; }
int64_t UuidLowBits(Value self) { return WithKnownBits(self).low; }

bool IsStandInUuid(Value value) { return value.Is(kUuidType) && value.As<Uuid>()->is_stand_in; }

// As on the JVM, a group may be short, and loses its leading digits if it is long.
Value UuidFromString(Value string) {
  const TextView text = ViewOf(string);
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
  const Uuid& uuid = WithKnownBits(self);
  char text[kTextLength + 1];
  std::snprintf(text, sizeof text, "%08lx-%04lx-%04lx-%04lx-%012lx", uuid.high >> 32,
                uuid.high >> 16 & 0xFFFF, uuid.high & 0xFFFF, uuid.low >> 48, uuid.low << 16 >> 16);
  return NewString(text);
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
  return a.high == b.high && a.low == b.low && a.is_stand_in == b.is_stand_in;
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
