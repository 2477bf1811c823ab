// cctz reads each region's file and extends its rules. What it finds is kept as a table of periods.
#include "runtime/zones/database.h"

#include <cctz/time_zone.h>
#include <cctz/zone_info_source.h>
#include <tzdata.h>

#include <algorithm>
#include <vector>

namespace kiln {
namespace {

constexpr int32_t kUsualSaving = 3600;

// In the order of ASCII, which puts '_' before the small letters, whatever the C locale is.
bool PrecedesIgnoringCase(std::string_view a, std::string_view b) {
  const auto fold = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  return std::ranges::lexicographical_compare(a, b, {}, fold, fold);
}

std::vector<ZoneRegion> ListRegions() {
  constexpr std::string_view kNotInJdk[] = {"EST", "GMT+0", "GMT-0", "HST", "MST", "ROC"};
  std::vector<ZoneRegion> regions;
  const KilnTzdataExtent* extent = kiln_tzdata_extents;
  for (std::string_view id = kiln_tzdata_names; !id.empty(); id = id.data() + id.size() + 1) {
    if (std::ranges::count(kNotInJdk, id) == 0) {
      regions.push_back({id, {kiln_tzdata_files + extent->start, extent->size}});
    }
    ++extent;
  }
  std::ranges::sort(regions, PrecedesIgnoringCase, &ZoneRegion::id);
  return regions;
}

class EmbeddedFile : public cctz::ZoneInfoSource {
 public:
  explicit EmbeddedFile(std::string_view bytes) : rest_(bytes) {}

  size_t Read(void* target, size_t size) override {
    const size_t copied = rest_.copy(static_cast<char*>(target), size);
    rest_.remove_prefix(copied);
    return copied;
  }
  int Skip(size_t size) override {
    rest_.remove_prefix(std::min(size, rest_.size()));
    return 0;
  }

 private:
  std::string_view rest_;
};

// A file tells only whether a period is daylight time, so the standard offset is a neighbour's.
void FindStandardOffsets(std::vector<ZonePeriod>& periods, const std::vector<bool>& is_daylight) {
  const auto standard_near = [&](size_t from, int step, int32_t fallback) {
    size_t at = from;
    while (at < periods.size() && is_daylight[at]) at += step;
    return at < periods.size() ? periods[at].offset : fallback;
  };
  for (size_t i = 0; i < periods.size(); ++i) {
    if (!is_daylight[i]) continue;
    const int32_t offset = periods[i].offset;
    const int32_t earlier = standard_near(i, -1, offset - kUsualSaving);
    const int32_t later = standard_near(i, 1, earlier);
    if (offset < earlier && offset < later) {
      // Ireland and a few others save time in winter. The JDK calls that their standard time.
      if (i + 1 < periods.size()) periods[i + 1].standard_offset = offset;
    } else if (offset - earlier != kUsualSaving && offset - later == kUsualSaving) {
      periods[i].standard_offset = later;
    } else {
      periods[i].standard_offset = earlier < offset ? earlier : offset - kUsualSaving;
    }
  }
}

std::vector<ZonePeriod> ReadPeriods(std::string_view id) {
  cctz::time_zone zone;
  cctz::load_time_zone(std::string(id), &zone);
  // Long before the first transition.
  auto time = cctz::time_point<cctz::seconds>(cctz::seconds(-(int64_t{1} << 40)));
  std::vector<ZonePeriod> periods;
  std::vector<bool> is_daylight;
  for (int64_t start = INT64_MIN;; time = cctz::time_point<cctz::seconds>(cctz::seconds(start))) {
    const cctz::time_zone::absolute_lookup found = zone.lookup(time);
    periods.push_back({start, INT64_MAX, found.offset, found.offset});
    is_daylight.push_back(found.is_dst);
    cctz::time_zone::civil_transition next;
    if (!zone.next_transition(time, &next)) break;
    periods.back().end = start = next.from - cctz::civil_second() - found.offset;
  }
  FindStandardOffsets(periods, is_daylight);
  return periods;
}

}  // namespace

const ZoneRules& ZoneRegion::rules() const {
  const ZoneRules* known = __atomic_load_n(&loaded, __ATOMIC_ACQUIRE);
  if (known != nullptr) return *known;
  struct Table {
    std::vector<ZonePeriod> periods;
    ZoneRules rules;
  };
  auto* table = new Table{ReadPeriods(id)};
  // Only the rules that cctz has extended reach this far.
  constexpr int64_t kYear2300 = 10'413'792'000;
  table->rules = {table->periods.data(), table->periods.size(),
                  table->periods.back().start > kYear2300};
  if (__atomic_compare_exchange_n(&loaded, &known, &table->rules, false, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE)) {
    return table->rules;
  }
  delete table;
  return *known;
}

std::span<const ZoneRegion> AllRegions() {
  static const auto& regions = *new std::vector(ListRegions());
  return regions;
}

const ZoneRegion* FindRegion(std::string_view id, bool ignores_case) {
  const std::span<const ZoneRegion> regions = AllRegions();
  const auto found = std::ranges::lower_bound(regions, id, PrecedesIgnoringCase, &ZoneRegion::id);
  if (found == regions.end()) return nullptr;
  return found->id == id || (ignores_case && !PrecedesIgnoringCase(id, found->id)) ? &*found
                                                                                   : nullptr;
}

std::span<const ShortZoneId> ShortZoneIds() {
  // clang-format off
  static constexpr ShortZoneId kIds[] = {
      {"ACT", "Australia/Darwin"}, {"AET", "Australia/Sydney"},
      {"AGT", "America/Argentina/Buenos_Aires"}, {"ART", "Africa/Cairo"},
      {"AST", "America/Anchorage"}, {"BET", "America/Sao_Paulo"}, {"BST", "Asia/Dhaka"},
      {"CAT", "Africa/Harare"}, {"CNT", "America/St_Johns"}, {"CST", "America/Chicago"},
      {"CTT", "Asia/Shanghai"}, {"EAT", "Africa/Addis_Ababa"}, {"ECT", "Europe/Paris"},
      {"EST", "America/Panama"}, {"HST", "Pacific/Honolulu"},
      {"IET", "America/Indiana/Indianapolis"}, {"IST", "Asia/Kolkata"}, {"JST", "Asia/Tokyo"},
      {"MIT", "Pacific/Apia"}, {"MST", "America/Phoenix"}, {"NET", "Asia/Yerevan"},
      {"NST", "Pacific/Auckland"}, {"PLT", "Asia/Karachi"}, {"PNT", "America/Phoenix"},
      {"PRT", "America/Puerto_Rico"}, {"PST", "America/Los_Angeles"},
      {"SST", "Pacific/Guadalcanal"}, {"VST", "Asia/Ho_Chi_Minh"}};
  // clang-format on
  return kIds;
}

}  // namespace kiln

cctz_extension::ZoneInfoSourceFactory cctz_extension::zone_info_source_factory =
    [](const std::string& id,
       const std::function<std::unique_ptr<cctz::ZoneInfoSource>(const std::string&)>& /*files*/)
    -> std::unique_ptr<cctz::ZoneInfoSource> {
  const kiln::ZoneRegion* region = kiln::FindRegion(id);
  return region == nullptr ? nullptr : std::make_unique<kiln::EmbeddedFile>(region->file);
};
