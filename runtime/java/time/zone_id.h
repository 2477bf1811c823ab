// ZoneId, ZoneOffset and TimeZone. Kiln has no table of the world's zones, so each is a fixed
// offset, and the default one is UTC.
#pragma once

#include <optional>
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

const Zone* NewZone(const Type& type, std::string_view id, int64_t offset);
bool IsUniversal(std::string_view id);

// Takes a sign and h, hh, hmm, hhmm or hhmmss, with or without colons.
std::optional<int64_t> ParseOffset(std::string_view text);
[[noreturn]] void ThrowUnknownZone(std::string_view id);
Value ZoneText(Value self);
int64_t ZoneSeconds(Value self);

}  // namespace kiln
