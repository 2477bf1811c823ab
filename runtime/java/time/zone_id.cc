// Reading the names of zones, and the members of their classes.
#include "runtime/java/time/zone_id.h"

#include <cstring>
#include <optional>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kZoneRegionType;

namespace {

constexpr Zone kUtcOffset{{&kZoneOffsetType}, "Z", 0};
constexpr Zone kUtcRegion{{&kZoneRegionType}, "UTC", 0};
constexpr Zone kUtcTimeZone{{&kTimeZoneType}, "UTC", 0};

}  // namespace

const Zone* NewZone(const Type& type, std::string_view id, int64_t offset) {
  auto* text = static_cast<char*>(AllocatePointerFree(id.size() + 1));
  text[id.copy(text, id.size())] = '\0';
  Zone* zone = New<Zone>(type);
  zone->id = text;
  zone->offset = offset;
  return zone;
}

bool IsUniversal(std::string_view id) {
  if (id.starts_with("Etc/")) id.remove_prefix(std::strlen("Etc/"));
  return id == "UTC" || id == "GMT";
}

std::optional<int64_t> ParseOffset(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return {};
  std::string digits(text.substr(1));
  if (digits.size() == 1 || digits.find(':') == 1 || (digits.size() == 3 && digits[2] != ':')) {
    digits.insert(0, "0");
  }
  if (digits.size() == 8 && digits[2] == ':' && digits[5] == ':') digits.erase(5, 1);
  if (digits.size() > 4 && digits[2] == ':') digits.erase(2, 1);
  if (digits.empty() || digits.size() % 2 != 0 || digits.size() > 6 ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    return {};
  }
  digits.resize(6, '0');
  if (digits[2] > '5' || digits[4] > '5') return {};
  const int64_t number = std::stol(digits);
  return (number / 10'000 * 3600 + number / 100 % 100 * 60 + number % 100) *
         (text[0] == '-' ? -1 : 1);
}

namespace {

const Zone* OffsetNamed(std::string_view id) {
  const std::optional<int64_t> offset = id == "Z" ? 0 : ParseOffset(id);
  if (offset) return OffsetZone(*offset);
  ThrowNew(kDateTimeExceptionType, "Invalid ID for ZoneOffset, invalid format: %s",
           std::string(id).c_str());
}

}  // namespace

[[noreturn]] void ThrowUnknownZone(std::string_view id) {
  ThrowNew(kLinkageErrorType, "Kiln has no rules for the time zone %s: use UTC or a fixed offset",
           std::string(id).c_str());
}

const Zone* ZoneIdOf(Value zone) { return CheckReceiver(zone, kZoneIdType).As<Zone>(); }
const Zone* TimeZoneOf(Value zone) { return Expect<Zone>(zone, kTimeZoneType); }

const Zone* OffsetZone(int64_t seconds) {
  if (seconds == 0) return &kUtcOffset;
  CheckField(TimeField::kOffsetSeconds, seconds);
  return NewZone(kZoneOffsetType, OffsetText(seconds, ":"), seconds);
}

const Zone* ZoneNamed(std::string_view id) {
  if (IsUniversal(id) || id == "UT") return NewZone(kZoneRegionType, id, 0);
  const size_t sign = id.find_first_of("+-");
  if (sign == 0 || id.size() <= 1) return OffsetNamed(id);
  const std::string prefix(id.substr(0, sign));
  if (prefix != "UTC" && prefix != "GMT" && prefix != "UT") ThrowUnknownZone(id);
  const Zone* offset = OffsetNamed(id.substr(sign));
  return NewZone(kZoneRegionType, prefix + (offset->offset == 0 ? "" : offset->id), offset->offset);
}

std::string ZoneName(const Zone& zone, bool is_long) {
  if (!IsUniversal(zone.id)) return zone.id;
  if (std::string_view(zone.id).ends_with("GMT")) return is_long ? "Greenwich Mean Time" : "GMT";
  return is_long ? "Coordinated Universal Time" : "UTC";
}

Value DefaultZoneId() { return &kUtcRegion; }
Value DefaultTimeZone() { return &kUtcTimeZone; }
Value ZoneText(Value self) { return NewString(self.As<Zone>()->id); }
int64_t ZoneSeconds(Value self) { return self.As<Zone>()->offset; }

Value ZoneIdOfName(Value id) { return ZoneNamed(ToUtf8(id)); }
Value ZoneIdNormalized(Value self) { return OffsetZone(ZoneSeconds(self)); }

Value ZoneOffsetUtc() { return &kUtcOffset; }
Value ZoneOffsetOfName(Value id) { return OffsetNamed(ToUtf8(id)); }
Value ZoneOffsetOfSeconds(int64_t seconds) { return OffsetZone(seconds); }
Value ZoneOffsetOfParts(int64_t hours, int64_t minutes, int64_t seconds) {
  const bool has_both_signs =
      (hours < 0 || minutes < 0 || seconds < 0) && (hours > 0 || minutes > 0 || seconds > 0);
  if (has_both_signs || std::abs(minutes) > 59 || std::abs(seconds) > 59) {
    ThrowNew(kDateTimeExceptionType, "The parts of a zone offset must be in range and of one sign");
  }
  return OffsetZone(hours * 3600 + minutes * 60 + seconds);
}
Value ZoneOffsetOfHoursMinutes(int64_t hours, int64_t minutes) {
  return ZoneOffsetOfParts(hours, minutes, 0);
}
Value ZoneOffsetOfHours(int64_t hours) { return ZoneOffsetOfParts(hours, 0, 0); }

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
};
constexpr Member kOffsetMembers[] = {
    KILN_MEMBER("static ZoneOffset UTC", ZoneOffsetUtc),
    KILN_MEMBER("static ZoneOffset of(String)", ZoneOffsetOfName),
    KILN_MEMBER("static ZoneOffset ofHours(int)", ZoneOffsetOfHours),
    KILN_MEMBER("static ZoneOffset ofHoursMinutes(int, int)", ZoneOffsetOfHoursMinutes),
    KILN_MEMBER("static ZoneOffset ofHoursMinutesSeconds(int, int, int)", ZoneOffsetOfParts),
    KILN_MEMBER("static ZoneOffset ofTotalSeconds(int)", ZoneOffsetOfSeconds),
    KILN_MEMBER("int getTotalSeconds()", ZoneSeconds),
};
constexpr HostClass kClasses[] = {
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
constinit const Type kTimeZoneType =
    JvmClass({.name = "java.util.TimeZone", .slots = &kRegionSlots});

KILN_MODULE(Zones, kClasses);

}  // namespace kiln
