#include "runtime/zones/rules.h"

#include <algorithm>
#include <cstdlib>
#include <functional>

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
  const int64_t wanted = second - shift;
  // Times that a thread asks for tend to be near one another.
  thread_local constinit const ZonePeriod* latest = nullptr;
  const ZonePeriod* found = latest;
  const bool is_own = std::less_equal()(periods, found) && std::less()(found, periods + count);
  if (!is_own || wanted < found->start || wanted >= found->end) {
    latest = found =
        std::ranges::upper_bound(periods, periods + count, wanted, {}, &ZonePeriod::start) - 1;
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
