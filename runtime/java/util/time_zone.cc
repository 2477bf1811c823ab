// The members of java.util.TimeZone.
#include <optional>

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

Value TimeZoneOfName(Value name) {
  const std::string id = ToUtf8(name);
  if (IsUniversal(id)) return NewZone(kTimeZoneType, id, 0);
  if (!id.starts_with("GMT")) ThrowUnknownZone(id);
  const std::optional<int64_t> offset = ParseOffset(std::string_view(id).substr(3));
  // The JDK takes a name that it cannot read for GMT.
  if (!offset || std::abs(*offset) >= kSecondsPerDay) return NewZone(kTimeZoneType, "GMT", 0);
  return NewZone(kTimeZoneType, "GMT" + id.substr(3, 1) + OffsetText(*offset, ":").substr(1),
                 *offset);
}
Value TimeZoneOfZoneId(Value zone_id) {
  const Zone* zone = ZoneIdOf(zone_id);
  if (zone->offset != 0) return TimeZoneOfName(NewString("GMT" + OffsetText(zone->offset, ":")));
  return IsUniversal(zone->id) ? NewZone(kTimeZoneType, zone->id, 0) : DefaultTimeZone();
}
Value TimeZoneToZoneId(Value self) { return ZoneNamed(self.As<Zone>()->id); }
Value TimeZoneDisplayName(Value self) { return NewString(ZoneName(*self.As<Zone>(), true)); }
int64_t TimeZoneMillis(Value self) { return ZoneSeconds(self) * 1000; }
int64_t TimeZoneMillisAt(Value self, int64_t /*time*/) { return TimeZoneMillis(self); }
int64_t TimeZoneSavings(Value /*self*/) { return 0; }
bool TimeZoneUsesDaylight(Value /*self*/) { return false; }
bool TimeZoneInDaylight(Value /*self*/, Value /*date*/) { return false; }
bool TimeZoneHasSameRules(Value self, Value other) {
  return !other.IsNil() && ZoneSeconds(self) == ZoneSeconds(other);
}

namespace {

constexpr Member kTimeZoneMembers[] = {
    KILN_MEMBER("static TimeZone getTimeZone(String)", TimeZoneOfName),
    KILN_MEMBER("static TimeZone getTimeZone(ZoneId)", TimeZoneOfZoneId),
    KILN_MEMBER("static TimeZone getDefault()", DefaultTimeZone),
    KILN_MEMBER("String getID()", ZoneText),
    KILN_MEMBER("String getDisplayName()", TimeZoneDisplayName),
    KILN_MEMBER("int getRawOffset()", TimeZoneMillis),
    KILN_MEMBER("int getOffset(long)", TimeZoneMillisAt),
    KILN_MEMBER("int getDSTSavings()", TimeZoneSavings),
    KILN_MEMBER("boolean useDaylightTime()", TimeZoneUsesDaylight),
    KILN_MEMBER("boolean observesDaylightTime()", TimeZoneUsesDaylight),
    KILN_MEMBER("boolean inDaylightTime(java.util.Date)", TimeZoneInDaylight),
    KILN_MEMBER("boolean hasSameRules(TimeZone)", TimeZoneHasSameRules),
    KILN_MEMBER("ZoneId toZoneId()", TimeZoneToZoneId),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTimeZoneType, kTimeZoneMembers)};

}  // namespace

KILN_MODULE(TimeZone, kClasses);

}  // namespace kiln
