// ZoneId, ZoneOffset and TimeZone. Kiln has no table of the world's zones, so each is a fixed
// offset, and the default one is UTC.
#pragma once

#include <string_view>

#include "runtime/core/time/moment.h"

namespace kiln {

extern const Type kZoneIdType, kZoneOffsetType, kTimeZoneType;

// These throw unless the value is an instance of ZoneId, or of TimeZone.
const Zone* ZoneIdOf(Value zone);
const Zone* TimeZoneOf(Value zone);

const Zone* OffsetZone(int64_t seconds);
// ZoneId.of. The name of a region throws UnsupportedOperationException.
const Zone* ZoneNamed(std::string_view id);
Value DefaultZoneId();
Value DefaultTimeZone();

// As a formatter's pattern letter `z` writes a zone.
std::string ZoneName(const Zone& zone, bool is_long);

}  // namespace kiln
