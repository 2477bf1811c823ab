// Reading the ids of zones, and the members of ZoneId and ZoneOffset.
#include "runtime/java/time/zone_id.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/zones/database.h"

namespace kiln {

extern const Type kZoneRegionType, kZonesType;

namespace {

constexpr int64_t kMostHours = 18;
constexpr int64_t kQuarterHour = 900;
constexpr Zone kUtcOffset{{&kZoneOffsetType}, "Z", 0};

[[noreturn]] void ThrowBadId(const char* kind, std::string_view id) {
  ThrowNew(kDateTimeExceptionType, "Invalid ID for %s, invalid format: %s", kind,
           std::string(id).c_str());
}

const Zone* OffsetOfParts(int64_t hours, int64_t minutes, int64_t seconds) {
  if (std::abs(hours) > kMostHours) {
    ThrowNew(kDateTimeExceptionType,
             "Zone offset hours not in valid range: value %ld is not in the range -18 to 18",
             hours);
  }
  const bool has_both_signs =
      (hours < 0 || minutes < 0 || seconds < 0) && (hours > 0 || minutes > 0 || seconds > 0);
  if (has_both_signs || std::abs(minutes) > 59 || std::abs(seconds) > 59) {
    ThrowNew(kDateTimeExceptionType, "The parts of a zone offset must be in range and of one sign");
  }
  return OffsetZone(hours * 3600 + minutes * 60 + seconds);
}

// Takes Z, or a sign and h, hh, hhmm or hhmmss, with or without colons.
const Zone* OffsetNamed(std::string_view id) {
  if (id == "Z") return &kUtcOffset;
  std::string form(id), digits;
  for (char& letter : form) {
    if (ascii::IsDigit(letter)) digits += std::exchange(letter, '0');
  }
  const int64_t sign = form.starts_with('-') ? -1 : 1;
  if (sign < 0) form[0] = '+';
  constexpr std::string_view kForms[] = {"+0", "+00", "+0000", "+00:00", "+000000", "+00:00:00"};
  if (std::ranges::count(kForms, form) == 0) ThrowBadId("ZoneOffset", id);
  if (digits.size() == 1) digits.insert(0, "0");
  digits.resize(6, '0');
  const int64_t number = std::stol(digits) * sign;
  return OffsetOfParts(number / 10'000, number / 100 % 100, number % 100);
}

bool IsPrefix(std::string_view text) { return text == "UTC" || text == "GMT" || text == "UT"; }

}  // namespace

const Zone* ZoneIdOf(Value zone) {
  return (zone.Is(kZoneRegionType) || zone.Is(kZoneOffsetType) ? zone
                                                               : CheckReceiver(zone, kZoneIdType))
      .As<Zone>();
}

const Zone* OffsetZone(int64_t seconds) {
  if (seconds == 0) return &kUtcOffset;
  if (!IsInRange(TimeField::kOffsetSeconds, seconds)) {
    ThrowNew(kDateTimeExceptionType, "Zone offset not in valid range: -18:00 to +18:00");
  }
  const auto make = [seconds] {
    return GcNew<Zone>(Object{&kZoneOffsetType}, CollectedCopy(OffsetText(seconds, ":")), seconds);
  };
  if (seconds % kQuarterHour != 0) return make();
  static constinit Value usual[8 * kMostHours + 1];
  Value& place = usual[seconds / kQuarterHour + 4 * kMostHours];
  if (LoadShared(place).IsNil()) ReplaceShared(place, kNil, make());
  return LoadShared(place).As<Zone>();
}

const Zone* RegionZone(const ZoneRegion& region) {
  const ZoneRules& rules = region.rules();
  return GcNew<Zone>(Object{&kZoneRegionType}, region.id.data(), rules.periods[0].offset,
                     rules.count > 1 ? &rules : nullptr);
}

const Zone* PrefixedZone(std::string_view prefix, int64_t offset) {
  const std::string id = std::string(prefix) + (offset == 0 ? "" : OffsetZone(offset)->id);
  return GcNew<Zone>(Object{&kZoneRegionType}, CollectedCopy(id), offset);
}

const Zone* ZoneNamed(std::string_view id) {
  const size_t sign = id.find_first_of("+-");
  if (sign == 0 || id.size() <= 1) return OffsetNamed(id);
  if (const std::string_view prefix = id.substr(0, sign); IsPrefix(prefix)) {
    return PrefixedZone(prefix, sign == id.npos ? 0 : OffsetNamed(id.substr(sign))->offset);
  }
  if (const ZoneRegion* region = FindRegion(id)) return RegionZone(*region);
  if (!ascii::IsLetter(id[0]) || !std::ranges::all_of(id, CanBeInRegionId)) {
    ThrowBadId("region-based ZoneId", id);
  }
  ThrowNew(kZoneRulesExceptionType, "Unknown time-zone ID: %s", std::string(id).c_str());
}

const Zone* ZoneOfLegacy(const LegacyZone& zone) {
  for (const ShortZoneId& short_id : ShortZoneIds()) {
    if (std::strcmp(short_id.id, zone.id) == 0) return ZoneNamed(short_id.region);
  }
  return ZoneNamed(zone.id);
}

std::string ZoneName(const Zone& zone, ZoneNameTable table, ZoneNameKind kind, bool is_long) {
  const ZoneNames row = zone.type == &kZoneRegionType ? table.Find(zone.id) : ZoneNames{};
  if (row.zones.empty()) return zone.id;
  if (const std::string_view name = row.Name(kind, is_long); !name.empty())
    return std::string(name);
  const int64_t standard =
      zone.rules != nullptr ? zone.rules->final_standard_offset() : zone.offset;
  return LegacyZone{"", standard * 1000, zone.rules}.OffsetName(kind == ZoneNameKind::kDaylight);
}

Value DefaultZoneId() {
  struct Known {
    const LegacyZone* legacy;
    const Zone* zone;
  };
  static constinit const Known* latest = nullptr;
  const LegacyZone* legacy = &DefaultZone();
  const Known* known = __atomic_load_n(&latest, __ATOMIC_ACQUIRE);
  if (known == nullptr || known->legacy != legacy) {
    known = GcNew<Known>(legacy, ZoneOfLegacy(*legacy));
    __atomic_store_n(&latest, known, __ATOMIC_RELEASE);
  }
  return known->zone;
}

Value ZoneText(Value self) { return NewString(self.As<Zone>()->id); }
int64_t ZoneSeconds(Value self) { return self.As<Zone>()->offset; }

Value ZoneIdOfName(Value id) { return ZoneNamed(ToUtf8(id)); }
Value ZoneIdOfAlias(Value id, Value aliases) {
  const Value other = Get(CheckReceiver(aliases, kMapType), CheckReceiver(id, kStringType));
  return ZoneIdOfName(other.IsNil() ? id : other);
}
Value ZoneIdOfOffset(Value prefix, Value offset) {
  const std::string text = ToUtf8(prefix);
  const int64_t seconds = ZoneIdOf(offset)->offset;
  if (text.empty()) return offset;
  if (IsPrefix(text)) return PrefixedZone(text, seconds);
  ThrowNew(kIllegalArgumentExceptionType, "prefix should be GMT, UTC or UT, is: %s", text.c_str());
}
Value ZoneIdFrom(Value accessor) {
  const Value zone = Ask(accessor, Question::kZone);
  if (zone.IsNil()) ThrowUnobtainable("ZoneId", accessor);
  return zone;
}
Value ZoneIdNormalized(Value self) {
  return ZoneIdOf(self)->rules != nullptr ? self : Value(OffsetZone(ZoneSeconds(self)));
}
Value ZoneIdDisplayName(Value self, Value style, Value locale) {
  return NewString(ZoneName(*ZoneIdOf(self), ZoneNamesIn(locale), ZoneNameKind::kGeneric,
                            WidthOf(style) == NameWidth::kFull));
}

Value ZoneOffsetUtc() { return &kUtcOffset; }
Value ZoneOffsetMin() { return OffsetOfParts(-kMostHours, 0, 0); }
Value ZoneOffsetMax() { return OffsetOfParts(kMostHours, 0, 0); }
Value ZoneOffsetOfName(Value id) { return OffsetNamed(ToUtf8(id)); }
Value ZoneOffsetOfSeconds(int64_t seconds) { return OffsetZone(seconds); }
Value ZoneOffsetOfParts(int64_t hours, int64_t minutes, int64_t seconds) {
  return OffsetOfParts(hours, minutes, seconds);
}
Value ZoneOffsetFrom(Value accessor) {
  const Value offset = Ask(accessor, Question::kOffset);
  if (offset.IsNil()) ThrowUnobtainable("ZoneOffset", accessor);
  return offset;
}
Value ZoneOffsetOfHoursMinutes(int64_t hours, int64_t minutes) {
  return ZoneOffsetOfParts(hours, minutes, 0);
}
Value ZoneOffsetOfHours(int64_t hours) { return ZoneOffsetOfParts(hours, 0, 0); }

// For the members in Clojure that make collections of these.
Value RegionIds() {
  GcVector<Value> ids;
  for (const ZoneRegion& region : AllRegions()) ids.push_back(NewString(region.id));
  return NewVector({ids.data(), ids.size()});
}
Value RegionsByShortId() {
  GcVector<Value> items;
  for (const auto& [id, region] : ShortZoneIds())
    items.insert(items.end(), {NewString(id), NewString(region)});
  return NewArrayMap({items.data(), items.size()});
}

Value NewZoneRulesExceptionWithCause(Value message, Value cause) {
  return NewThrowable(kZoneRulesExceptionType, message, cause);
}
Value NewZoneRulesException(Value message) { return NewZoneRulesExceptionWithCause(message, kNil); }

namespace {

bool ZonesEqual(Value self, Value other) {
  return other.Is(*TypeOf(self)) && std::strcmp(self.As<Zone>()->id, other.As<Zone>()->id) == 0;
}

constexpr Slots kRegionSlots{
    .to_string = ZoneText, .equals = ZonesEqual, .hash_code = [](Value self) {
      return StringHashCode(ZoneText(self));
    }};
constexpr Slots kOffsetSlots{.to_string = ZoneText,
                             .equals = ZonesEqual,
                             .hash_code = ZoneSeconds,
                             .compare_to = [](Value self, Value other) {
                               return Expect<Zone>(other, kZoneOffsetType)->offset -
                                      ZoneSeconds(self);
                             }};

constexpr Member kZoneIdMembers[] = {
    KILN_MEMBER("static ZoneId of(String)", ZoneIdOfName),
    KILN_MEMBER("static ZoneId systemDefault()", DefaultZoneId),
    KILN_MEMBER("String getId()", ZoneText),
    KILN_MEMBER("ZoneId normalized()", ZoneIdNormalized),
    KILN_MEMBER("static ZoneId of(String, Map)", ZoneIdOfAlias),
    KILN_MEMBER("static ZoneId ofOffset(String, ZoneOffset)", ZoneIdOfOffset),
    KILN_MEMBER("static ZoneId from(TemporalAccessor)", ZoneIdFrom),
    KILN_MEMBER("String getDisplayName(TextStyle, Locale)", ZoneIdDisplayName),
};
constexpr Member kOffsetMembers[] = {
    KILN_MEMBER("static ZoneOffset UTC", ZoneOffsetUtc),
    KILN_MEMBER("static ZoneOffset MIN", ZoneOffsetMin),
    KILN_MEMBER("static ZoneOffset MAX", ZoneOffsetMax),
    KILN_MEMBER("static ZoneOffset from(TemporalAccessor)", ZoneOffsetFrom),
    KILN_MEMBER("static ZoneOffset of(String)", ZoneOffsetOfName),
    KILN_MEMBER("static ZoneOffset ofHours(int)", ZoneOffsetOfHours),
    KILN_MEMBER("static ZoneOffset ofHoursMinutes(int, int)", ZoneOffsetOfHoursMinutes),
    KILN_MEMBER("static ZoneOffset ofHoursMinutesSeconds(int, int, int)", ZoneOffsetOfParts),
    KILN_MEMBER("static ZoneOffset ofTotalSeconds(int)", ZoneOffsetOfSeconds),
    KILN_MEMBER("int getTotalSeconds()", ZoneSeconds),
};
constexpr Member kZonesMembers[] = {
    KILN_MEMBER("static Object regionIds()", RegionIds),
    KILN_MEMBER("static Object regionsByShortId()", RegionsByShortId)};
constexpr Member kExceptionMembers[] = {
    KILN_MEMBER("new(String)", NewZoneRulesException),
    KILN_MEMBER("new(String, Throwable)", NewZoneRulesExceptionWithCause)};
constexpr HostClass kClasses[] = {
    KILN_CLASS(kZonesType, kZonesMembers),
    KILN_CLASS(kZoneRulesExceptionType, kExceptionMembers),
    KILN_CLASS(kZoneIdType, kZoneIdMembers),
    KILN_CLASS(kZoneOffsetType, kOffsetMembers),
    KILN_CLASS(kZoneRegionType),
};

}  // namespace

constinit const Type kZoneIdType = JvmClass({.name = "java.time.ZoneId"});
constinit const Type kZoneRegionType{.name = "java.time.ZoneRegion",
                                     .superclass = &kZoneIdType,
                                     .interfaces = kSerializable,
                                     .slots = &kRegionSlots};
constinit const Type kZoneOffsetType =
    JvmClass({.name = "java.time.ZoneOffset", .slots = &kOffsetSlots});
constinit const Type kZonesType{.name = "kiln.lang.Zones"};
constinit const Type kZoneRulesExceptionType =
    PlainThrowableType("java.time.zone.ZoneRulesException", kDateTimeExceptionType);

KILN_MODULE(Zones, kClasses);

}  // namespace kiln
