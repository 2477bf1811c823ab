// The members of java.util.UUID.
#include "runtime/core/text/uuid.h"

#include "runtime/core/errors.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/decimal.h"
#include "runtime/java/util/entropy.h"

namespace kiln {

int64_t UuidVersion(Value self) { return UuidHighBits(self) >> 12 & 0xF; }

// The variant takes one, two or three of the leading bits.
int64_t UuidVariant(Value self) {
  const int64_t leading = static_cast<uint64_t>(UuidLowBits(self)) >> 61;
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

// Version 4, variant 2.
Value RandomUuid() {
  return NewUuid((Entropy("UUID/randomUUID") & ~uint64_t{0xF000}) | 0x4000,
                 Entropy("UUID/randomUUID") >> 2 | uint64_t{1} << 63);
}

namespace {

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

KILN_MODULE(Uuid, kClasses);

}  // namespace kiln
