// java.time.ZoneId and ZoneOffset.
#pragma once

#include <string_view>

#include "runtime/core/time/legacy_zone.h"

namespace kiln {

extern const Type kZoneIdType, kZoneOffsetType, kZoneRulesExceptionType;
struct ZoneRegion;

// Throws unless the value is a ZoneId.
const Zone* ZoneIdOf(Value zone);

const Zone* OffsetZone(int64_t seconds);
const Zone* RegionZone(const ZoneRegion& region);
// ZoneId.ofOffset, for a prefix that is "UTC", "GMT" or "UT".
const Zone* PrefixedZone(std::string_view prefix, int64_t offset);
// ZoneId.of, and TimeZone's toZoneId.
const Zone* ZoneNamed(std::string_view id);
const Zone* ZoneOfLegacy(const LegacyZone& zone);

Value DefaultZoneId();
Value ZoneIdFrom(Value accessor);
Value ZoneOffsetFrom(Value accessor);
Value ZoneOffsetMin();
Value ZoneOffsetMax();

// In UTF-8. A zone that has no name gives its id.
std::string ZoneName(const Zone& zone, ZoneNameTable table, ZoneNameKind kind, bool is_long);

}  // namespace kiln
