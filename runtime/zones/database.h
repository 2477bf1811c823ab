// The regions of the IANA database. A program that calls any of this carries all their data, so
// that it gives the same answers on every machine.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/zones/rules.h"

namespace kiln {

struct ZoneRegion {
  std::string_view id;  // a NUL follows it
  std::string_view file;
  mutable const ZoneRules* loaded = nullptr;

  // They are read on first use, and kept.
  const ZoneRules& rules() const;
};

constexpr bool CanBeInRegionId(char letter) {
  return ((letter | 32) >= 'a' && (letter | 32) <= 'z') || (letter >= '0' && letter <= '9') ||
         std::string_view("/_+-~.").find(letter) != std::string_view::npos;
}

// Those that the JDK has, in the order of their ids without regard to case.
std::span<const ZoneRegion> AllRegions();
// Null if there is none.
const ZoneRegion* FindRegion(std::string_view id, bool ignores_case = false);

// ZoneId.SHORT_IDS, the old ids that TimeZone still takes.
struct ShortZoneId {
  const char* id;
  const char* region;
};
std::span<const ShortZoneId> ShortZoneIds();

// What TZ or /etc/localtime names, which may be no region. Empty if neither says.
std::string MachineZoneId();
// The present offset as the C library has it, which also reads a TZ that spells out its rules.
int64_t MachineOffset();

}  // namespace kiln
