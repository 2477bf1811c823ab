// java.util.UUID.
#include "runtime/core/text/uuid.h"

#include <cstdio>

#include "runtime/core/memory.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/entropy.h"
#include "runtime/core/numbers/parsing.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/text_view.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr size_t kTextLength = 36;

struct Uuid : Object {
  uint64_t high, low;
  bool is_stand_in;  // see IsStandInUuid
};

const Uuid& WithKnownBits(Value value) {
  const Uuid& uuid = *Expect<Uuid>(value, kUuidType);
  if (uuid.is_stand_in) TouchOutsideWorld("UUID/randomUUID");
  return uuid;
}

}  // namespace

Value NewUuid(int64_t high, int64_t low) {
  Uuid* uuid = New<Uuid>(kUuidType);
  uuid->high = high;
  uuid->low = low;
  return uuid;
}

int64_t UuidHighBits(Value self) { return WithKnownBits(self).high; }
int64_t UuidLowBits(Value self) { return WithKnownBits(self).low; }
int64_t UuidVersion(Value self) { return UuidHighBits(self) >> 12 & 0xF; }

// The variant takes one, two or three of the leading bits.
int64_t UuidVariant(Value self) {
  const int64_t leading = WithKnownBits(self).low >> 61;
  if (leading < 4) return 0;
  return leading < 6 ? 2 : leading;
}

static const Uuid& TimeBased(Value self) {
  if (UuidVersion(self) != 1) ThrowNew(kUnsupportedOperationExceptionType, "Not a time-based UUID");
  return *self.As<Uuid>();
}
int64_t UuidTimestamp(Value self) {
  const uint64_t high = TimeBased(self).high;
  return static_cast<int64_t>((high & 0xFFF) << 48 | (high >> 16 & 0xFFFF) << 32 | high >> 32);
}
int64_t UuidClockSequence(Value self) {
  return static_cast<int64_t>(TimeBased(self).low >> 48 & 0x3FFF);
}
int64_t UuidNode(Value self) { return static_cast<int64_t>(TimeBased(self).low << 16 >> 16); }

bool IsStandInUuid(Value value) { return value.Is(kUuidType) && value.As<Uuid>()->is_stand_in; }

// Version 4, variant 2.
Value RandomUuid() {
  if (outside_world_guard != nullptr) {
    static constinit int64_t stand_ins = 0;  // a build has one thread
    const Value uuid = NewUuid(0, ++stand_ins);
    uuid.As<Uuid>()->is_stand_in = true;
    return uuid;
  }
  return NewUuid((Entropy("UUID/randomUUID") & ~uint64_t{0xF000}) | 0x4000,
                 Entropy("UUID/randomUUID") >> 2 | uint64_t{1} << 63);
}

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

constexpr Member kMembers[] = {
    KILN_MEMBER("new(long, long)", NewUuid),
    KILN_MEMBER("static UUID randomUUID()", RandomUuid),
    KILN_MEMBER("static UUID fromString(String)", UuidFromString),
    KILN_MEMBER("long getMostSignificantBits()", UuidHighBits),
    KILN_MEMBER("long getLeastSignificantBits()", UuidLowBits),
    KILN_MEMBER("long timestamp()", UuidTimestamp),
    KILN_MEMBER("int clockSequence()", UuidClockSequence),
    KILN_MEMBER("long node()", UuidNode),
    KILN_MEMBER("int version()", UuidVersion),
    KILN_MEMBER("int variant()", UuidVariant),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kUuidType, kMembers)};

}  // namespace

constinit const Type kUuidType{
    .name = "java.util.UUID", .interfaces = kComparable | kSerializable, .slots = &kUuidSlots};

KILN_MODULE(Uuid, kClasses);

}  // namespace kiln
