// A zone as java.util.TimeZone sees it, and the default one. Times and offsets are in milliseconds.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/time/moment.h"
#include "runtime/zones/zone_names.h"

namespace kiln {

struct LegacyOffsets {
  int64_t standard, saving;

  int64_t total() const { return standard + saving; }
};

// It never changes: a TimeZone that is changed takes another.
struct LegacyZone {
  const char* id;
  int64_t raw_offset;
  const ZoneRules* rules = nullptr;  // null if the offset never changes

  LegacyOffsets At(int64_t time) const;
  // A time that clocks skip is read as before they changed, and one that they repeat as after.
  LegacyOffsets AtWall(int64_t local_time) const;
  int64_t saving() const { return rules != nullptr ? rules->final_saving() * 1000 : 0; }
  // In UTF-8.
  std::string Name(ZoneNameTable table, bool is_daylight, bool is_long) const;
  // What stands for a name that a region lacks.
  std::string OffsetName(bool is_daylight) const;
};

const char* CollectedCopy(std::string_view text);
// Such as "GMT+01:00".
std::string GmtText(int64_t offset_seconds);

// By the id of a region, a short id, or "GMT" with an offset. Null for any other.
const LegacyZone* FindLegacyZone(std::string_view id);

const LegacyZone& DefaultZone();
// With null, it is found anew.
void SetDefaultZone(const LegacyZone* zone);

using PropertyReader = Value (*)(Value name);
// System sets this once a property has been changed, since a program may so choose its zone.
extern constinit PropertyReader read_changed_property;

}  // namespace kiln
