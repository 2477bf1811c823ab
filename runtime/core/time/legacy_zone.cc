#include "runtime/core/time/legacy_zone.h"

#include <algorithm>
#include <charconv>
#include <optional>

#include "runtime/core/collections/operations.h"
#include "runtime/core/declared_world.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/zones/database.h"

namespace kiln {

constinit PropertyReader read_changed_property = nullptr;

namespace {

// TimeZone knows no history before this second, and uses its raw offset.
constexpr int64_t kYear1900 = -2'208'988'800;
constexpr int64_t kUsualSaving = 3'600'000;

constexpr LegacyZone kGmt{"GMT", 0};
constinit const LegacyZone* default_zone = nullptr;

// Takes a sign, and then h, hh, hmm, hhmm, or hours and minutes and perhaps seconds with colons.
std::optional<int64_t> CustomOffset(std::string_view text) {
  if (!text.starts_with('+') && !text.starts_with('-')) return {};
  const char* at = text.data();
  const char* const end = at + text.size();
  uint32_t parts[3] = {};
  int count = 0;
  do {
    const auto [next, error] = std::from_chars(++at, end, parts[count]);
    const bool has_colon = count > 0 || next != end;
    if (error != std::errc() || next - at > (has_colon ? 2 : 4)) return {};
    if (count > 0 && next - at != 2) return {};
    if (next - at > 2) parts[1] = std::exchange(parts[0], parts[0] / 100) % 100;
    at = next;
  } while (++count < 3 && at != end && *at == ':');
  if (at != end || parts[0] > 23 || parts[1] > 59 || parts[2] > 59) return {};
  return int64_t{parts[0] * 3600 + parts[1] * 60 + parts[2]} * (text[0] == '-' ? -1 : 1);
}

const LegacyZone* FindDefaultZone() {
  const auto read = __atomic_load_n(&read_changed_property, __ATOMIC_RELAXED);
  const Value chosen = read != nullptr ? read(NewString("user.timezone")) : kNil;
  std::string id = IsString(chosen) ? ToUtf8(chosen) : "";
  if (id.empty()) id = MachineZoneId();
  if (const LegacyZone* zone = FindLegacyZone(id)) return zone;
  const int64_t offset = id.empty() ? 0 : MachineOffset();
  const LegacyZone* fixed = offset != 0 ? FindLegacyZone(GmtText(offset)) : nullptr;
  return fixed != nullptr ? fixed : &kGmt;
}

}  // namespace

LegacyOffsets LegacyZone::At(int64_t time) const {
  const int64_t second = FloorDivide(time, 1000);
  if (rules == nullptr || second < kYear1900) return {raw_offset, 0};
  const ZonePeriod period = rules->At(second);
  // setRawOffset moves all of a zone's history.
  return {raw_offset + (period.standard_offset - rules->final_standard_offset()) * 1000,
          int64_t{period.offset - period.standard_offset} * 1000};
}

LegacyOffsets LegacyZone::AtWall(int64_t local_time) const {
  if (rules == nullptr) return {raw_offset, 0};
  const int64_t second =
      FloorDivide(local_time, 1000) - raw_offset / 1000 + rules->final_standard_offset();
  const WallOffsets offsets = rules->AtWall(second);
  const int64_t utc = offsets.is_gap() ? offsets.transition - 1 : second - offsets.after;
  return At(std::clamp(utc, INT64_MIN / 1000, INT64_MAX / 1000) * 1000);
}

std::string LegacyZone::Name(ZoneNameTable table, bool is_daylight, bool is_long) const {
  const ZoneNames row = table.Find(id);
  const std::string_view name =
      row.Name(is_daylight ? ZoneNameKind::kDaylight : ZoneNameKind::kStandard, is_long);
  if (!name.empty()) return std::string(name);
  return std::string_view(id) == "GMT-00:00" ? id : OffsetName(is_daylight);
}

std::string LegacyZone::OffsetName(bool is_daylight) const {
  const int64_t added = saving() != 0 || rules == nullptr ? saving() : kUsualSaving;
  const int64_t offset = (raw_offset + (is_daylight ? added : 0)) / 1000;
  return GmtText(offset);
}

const char* CollectedCopy(std::string_view text) {
  auto* copy = static_cast<char*>(AllocatePointerFree(text.size() + 1));
  copy[text.copy(copy, text.size())] = '\0';
  return copy;
}

std::string GmtText(int64_t offset_seconds) { return "GMT" + OffsetText(offset_seconds, ":"); }

const LegacyZone* FindLegacyZone(std::string_view id) {
  const ZoneRegion* region = FindRegion(id);
  const char* kept_id = region != nullptr ? region->id.data() : nullptr;
  for (const ShortZoneId& short_id : ShortZoneIds()) {
    if (region != nullptr || id != short_id.id) continue;
    region = FindRegion(short_id.region);
    kept_id = short_id.id;
  }
  if (region != nullptr) {
    const ZoneRules& rules = region->rules();
    return GcNew<LegacyZone>(kept_id, rules.final_standard_offset() * 1000,
                             rules.count > 1 ? &rules : nullptr);
  }
  const std::optional<int64_t> offset =
      id.starts_with("GMT") ? CustomOffset(id.substr(3)) : std::nullopt;
  if (!offset) return nullptr;
  std::string text = GmtText(*offset);
  text[3] = id[3];  // "GMT-00:00" keeps its sign
  return GcNew<LegacyZone>(CollectedCopy(text), *offset * 1000);
}

const LegacyZone& DefaultZone() {
  if (declared_world != nullptr) {
    const Value id = GetOr(declared_world->Environment(), NewString("TZ"), NewString("UTC"));
    const LegacyZone* declared = FindLegacyZone(ToUtf8(id));
    return declared != nullptr ? *declared : kGmt;
  }
  const LegacyZone* known = __atomic_load_n(&default_zone, __ATOMIC_ACQUIRE);
  if (known != nullptr) return *known;
  const LegacyZone* found = FindDefaultZone();
  const bool is_first = __atomic_compare_exchange_n(&default_zone, &known, found, false,
                                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  return is_first ? *found : *known;
}

void SetDefaultZone(const LegacyZone* zone) {
  TouchOutsideWorld("the default time zone");
  __atomic_store_n(&default_zone, zone, __ATOMIC_RELEASE);
}

}  // namespace kiln
