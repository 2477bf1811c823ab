#include "runtime/zones/rules.h"

#include <algorithm>
#include <cstdlib>

namespace kiln {
namespace {

constexpr int64_t kDay = 86'400;
// Dates fall on the same weekdays again after 400 years.
constexpr int64_t kCycle = 146'097 * kDay;

}  // namespace

ZonePeriod ZoneRules::At(int64_t second) const {
  const int64_t last_start = periods[count - 1].start;
  const int64_t shift =
      repeats && second >= last_start ? ((second - last_start) / kCycle + 1) * kCycle : 0;
  const ZonePeriod* found = periods;
  for (size_t rest = count; rest > 1; rest -= rest / 2) {
    found += found[rest / 2].start <= second - shift ? rest / 2 : 0;
  }
  return {found->start + shift, found->end + shift, found->offset, found->standard_offset};
}

WallOffsets ZoneRules::AtWall(int64_t local_second) const {
  // No offset is as long as a day.
  ZonePeriod period = At(local_second - kDay);
  while (period.end <= local_second + kDay) {
    const ZonePeriod next = At(period.end);
    if (local_second < period.end + std::min(period.offset, next.offset)) break;
    if (local_second < period.end + std::max(period.offset, next.offset)) {
      return {period.offset, next.offset, period.end};
    }
    period = next;
  }
  return {period.offset, period.offset};
}

int64_t ZoneRules::final_saving() const {
  return repeats ? std::abs(periods[count - 1].offset - periods[count - 2].offset) : 0;
}

bool ZoneRules::operator==(const ZoneRules& other) const {
  return std::equal(periods, periods + count, other.periods, other.periods + other.count);
}

}  // namespace kiln
