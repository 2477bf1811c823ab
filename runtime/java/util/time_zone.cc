// java.util.TimeZone, and SimpleTimeZone for a fixed offset.
#include "runtime/java/util/time_zone.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "runtime/core/collections/array.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/date.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/zone_id.h"
#include "runtime/zones/database.h"

namespace kiln {

extern const Type kZoneInfoType, kSimpleTimeZoneType;

namespace {

constexpr int64_t kShort = 0, kLong = 1;

template <typename Part>
void Change(Value self, Part LegacyZone::* part, Part value) {
  auto* changed = GcNew<LegacyZone>(LegacyZoneOf(self));
  changed->*part = value;
  self.As<TimeZone>()->zone = Published(changed);
}

Value IdsWithOffset(std::optional<int64_t> raw_offset) {
  std::vector<std::string_view> ids;
  for (const ZoneRegion& region : AllRegions()) ids.push_back(region.id);
  for (const ShortZoneId& short_id : ShortZoneIds()) ids.emplace_back(short_id.id);
  if (raw_offset) {
    std::erase_if(
        ids, [&](std::string_view id) { return FindLegacyZone(id)->raw_offset != *raw_offset; });
  }
  std::ranges::sort(ids);
  Array* array = NewArray(*ArrayTypeOf(kStringType), ids.size());
  for (size_t i = 0; i < ids.size(); ++i) array->elements<Value>()[i] = NewString(ids[i]);
  return array;
}

Value ZoneOrGmt(std::string_view id) {
  const LegacyZone* zone = FindLegacyZone(id);
  return NewTimeZone(zone != nullptr ? *zone : *FindLegacyZone("GMT"));
}

}  // namespace

Value NewTimeZone(const LegacyZone& zone) { return GcNew<TimeZone>(Object{&kZoneInfoType}, &zone); }
const LegacyZone& LegacyZoneOf(Value time_zone) {
  return *(time_zone.Is(kZoneInfoType) ? time_zone : CheckReceiver(time_zone, kTimeZoneType))
              .As<TimeZone>()
              ->zone;
}

Value NewSimpleTimeZone(int64_t raw_offset, Value id) {
  return GcNew<TimeZone>(Object{&kSimpleTimeZoneType},
                         GcNew<LegacyZone>(CollectedCopy(ToUtf8(id)), raw_offset));
}
Value TimeZoneClone(Value self) { return GcNew<TimeZone>(*self.As<TimeZone>()); }

Value DefaultTimeZone() { return NewTimeZone(DefaultZone()); }
void TimeZoneSetDefault(Value zone) {
  SetDefaultZone(zone.IsNil() ? nullptr : &LegacyZoneOf(zone));
}
Value TimeZoneOfName(Value id) { return ZoneOrGmt(ToUtf8(id)); }
Value TimeZoneOfZoneId(Value zone_id) {
  const std::string id = ZoneIdOf(zone_id)->id;
  const size_t sign = id.find_first_of("+-");
  if (id == "Z" || id == "UT") return ZoneOrGmt("UTC");
  return ZoneOrGmt(sign != id.npos && FindRegion(id) == nullptr ? "GMT" + id.substr(sign) : id);
}
Value TimeZoneIds() { return IdsWithOffset({}); }
Value TimeZoneIdsWithOffset(int64_t raw_offset) { return IdsWithOffset(raw_offset); }

Value TimeZoneToZoneId(Value self) { return ZoneOfLegacy(LegacyZoneOf(self)); }
Value TimeZoneId(Value self) { return NewString(LegacyZoneOf(self).id); }
void TimeZoneSetId(Value self, Value id) {
  Change(self, &LegacyZone::id, CollectedCopy(ToUtf8(id)));
}
int64_t TimeZoneRawOffset(Value self) { return LegacyZoneOf(self).raw_offset; }
void TimeZoneSetRawOffset(Value self, int64_t offset) {
  Change(self, &LegacyZone::raw_offset, offset);
}

int64_t TimeZoneOffsetAt(Value self, int64_t time) { return LegacyZoneOf(self).At(time).total(); }
int64_t TimeZoneOffsetOn(Value self, int64_t era, int64_t year, int64_t month, int64_t day,
                         int64_t weekday, int64_t millis) {
  if (era < 0 || era > 1 || month < 0 || month > 11 || weekday < 1 || weekday > 7 || millis < 0 ||
      millis >= kMillisPerDay || day < 1 || day > DaysInMonth(year, month + 1)) {
    ThrowNew(kIllegalArgumentExceptionType, "A field of the date is out of range");
  }
  const WallClock clock{.year = era == 1 ? year : 1 - year,
                        .month = month + 1,
                        .day = day,
                        .millisecond = millis - TimeZoneRawOffset(self)};
  return TimeZoneOffsetAt(self, clock.ToMillis());
}
int64_t TimeZoneSaving(Value self) { return LegacyZoneOf(self).saving(); }
bool TimeZoneUsesDaylight(Value self) { return TimeZoneSaving(self) != 0; }
bool TimeZoneObservesDaylight(Value self) {
  const ZoneRules* rules = LegacyZoneOf(self).rules;
  if (rules == nullptr) return false;
  return std::any_of(rules->periods, rules->periods + rules->count,
                     [now = CurrentTime() / kNanosPerSecond](const ZonePeriod& period) {
                       return period.end > now && period.offset != period.standard_offset;
                     });
}
bool TimeZoneInDaylight(Value self, Value date) {
  return LegacyZoneOf(self).At(DateTime(date)).saving != 0;
}
bool TimeZoneHasSameRules(Value self, Value other) {
  if (other.IsNil() || TimeZoneRawOffset(self) != TimeZoneRawOffset(other)) return false;
  const ZoneRules* a = LegacyZoneOf(self).rules;
  const ZoneRules* b = LegacyZoneOf(other).rules;
  return a == b || (a != nullptr && b != nullptr && *a == *b);
}

Value TimeZoneStyledNameIn(Value self, bool is_daylight, int64_t style, Value locale) {
  if (style != kShort && style != kLong)
    ThrowNew(kIllegalArgumentExceptionType, "Illegal style: %ld", style);
  return NewString(LegacyZoneOf(self).Name(ZoneNamesIn(locale), is_daylight, style == kLong));
}
Value TimeZoneStyledName(Value self, bool is_daylight, int64_t style) {
  return TimeZoneStyledNameIn(self, is_daylight, style, DefaultFormatLocale());
}
Value TimeZoneNameIn(Value self, Value locale) {
  return TimeZoneStyledNameIn(self, false, kLong, locale);
}
Value TimeZoneName(Value self) { return TimeZoneStyledName(self, false, kLong); }
int64_t TimeZoneShort() { return kShort; }
int64_t TimeZoneLong() { return kLong; }

namespace {

constexpr Slots kTimeZoneSlots{
    .to_string =
        [](Value self) {
          const LegacyZone& zone = LegacyZoneOf(self);
          return NewString(std::string(TypeOf(self)->name) + "[id=\"" + zone.id + "\",offset=" +
                           Padded(zone.raw_offset, 1) + ",dstSavings=" + Padded(zone.saving(), 1) +
                           ",useDaylight=" + (zone.saving() != 0 ? "true" : "false") +
                           (zone.rules == nullptr ? ",transitions=0,lastRule=null]" : "]"));
        },
    .equals =
        [](Value self, Value other) {
          return other.Is(*TypeOf(self)) &&
                 std::strcmp(LegacyZoneOf(self).id, LegacyZoneOf(other).id) == 0 &&
                 TimeZoneHasSameRules(self, other);
        },
    .hash_code = TimeZoneRawOffset};

constexpr Member kTimeZoneMembers[] = {
    KILN_MEMBER("static int SHORT", TimeZoneShort),
    KILN_MEMBER("static int LONG", TimeZoneLong),
    KILN_MEMBER("static TimeZone getTimeZone(String)", TimeZoneOfName),
    KILN_MEMBER("static TimeZone getTimeZone(ZoneId)", TimeZoneOfZoneId),
    KILN_MEMBER("static TimeZone getDefault()", DefaultTimeZone),
    KILN_MEMBER("static void setDefault(TimeZone)", TimeZoneSetDefault),
    KILN_MEMBER("static String[] getAvailableIDs()", TimeZoneIds),
    KILN_MEMBER("static String[] getAvailableIDs(int)", TimeZoneIdsWithOffset),
    KILN_MEMBER("String getID()", TimeZoneId),
    KILN_MEMBER("void setID(String)", TimeZoneSetId),
    KILN_MEMBER("String getDisplayName()", TimeZoneName),
    KILN_MEMBER("String getDisplayName(Locale)", TimeZoneNameIn),
    KILN_MEMBER("String getDisplayName(boolean, int)", TimeZoneStyledName),
    KILN_MEMBER("String getDisplayName(boolean, int, Locale)", TimeZoneStyledNameIn),
    KILN_MEMBER("int getRawOffset()", TimeZoneRawOffset),
    KILN_MEMBER("void setRawOffset(int)", TimeZoneSetRawOffset),
    KILN_MEMBER("int getOffset(long)", TimeZoneOffsetAt),
    KILN_MEMBER("int getOffset(int, int, int, int, int, int)", TimeZoneOffsetOn),
    KILN_MEMBER("int getDSTSavings()", TimeZoneSaving),
    KILN_MEMBER("boolean useDaylightTime()", TimeZoneUsesDaylight),
    KILN_MEMBER("boolean observesDaylightTime()", TimeZoneObservesDaylight),
    KILN_MEMBER("boolean inDaylightTime(java.util.Date)", TimeZoneInDaylight),
    KILN_MEMBER("boolean hasSameRules(TimeZone)", TimeZoneHasSameRules),
    KILN_MEMBER("ZoneId toZoneId()", TimeZoneToZoneId),
    KILN_MEMBER("Object clone()", TimeZoneClone),
};
constexpr Member kSimpleMembers[] = {KILN_MEMBER("new(int, String)", NewSimpleTimeZone)};

constexpr HostClass kClasses[] = {KILN_CLASS(kTimeZoneType, kTimeZoneMembers),
                                  KILN_CLASS(kSimpleTimeZoneType, kSimpleMembers)};

}  // namespace

constinit const Type kTimeZoneType = JvmClass({.name = "java.util.TimeZone"});
constinit const Type kZoneInfoType{.name = "sun.util.calendar.ZoneInfo",
                                   .superclass = &kTimeZoneType,
                                   .interfaces = kCloneable | kSerializable,
                                   .slots = &kTimeZoneSlots};
constinit const Type kSimpleTimeZoneType =
    JvmClass({.name = "java.util.SimpleTimeZone", .slots = &kTimeZoneSlots});

KILN_MODULE(TimeZone, kClasses);

}  // namespace kiln
