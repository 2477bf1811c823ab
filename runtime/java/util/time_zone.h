// The representation of java.util.TimeZone and SimpleTimeZone.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/time/legacy_zone.h"

namespace kiln {

extern const Type kTimeZoneType;

struct TimeZone : Object {
  const LegacyZone* zone;
};

Value NewTimeZone(const LegacyZone& zone);
// Throws unless the value is a TimeZone.
const LegacyZone& LegacyZoneOf(Value time_zone);
Value DefaultTimeZone();
Value TimeZoneOfZoneId(Value zone_id);
Value TimeZoneClone(Value self);

}  // namespace kiln
