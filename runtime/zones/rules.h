// How a region's offset from UTC changes. Times and offsets are in seconds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace kiln {

// A stretch of time with one offset. The first starts at INT64_MIN, and the last ends at INT64_MAX.
struct ZonePeriod {
  int64_t start, end;
  int32_t offset, standard_offset;

  bool operator==(const ZonePeriod& other) const = default;
};

// The offsets around a time on the wall. They differ if clocks skip it or show it twice.
struct WallOffsets {
  int64_t before, after;
  int64_t transition = 0;  // when the offset changes, if it does

  bool is_gap() const { return after > before; }
  bool Allows(int64_t offset) const { return !is_gap() && (offset == before || offset == after); }
  bool operator==(const WallOffsets& other) const = default;
};

struct ZoneRules {
  const ZonePeriod* periods;
  size_t count;
  // Whether clocks go on changing for ever. The periods then hold a whole cycle of the calendar.
  bool repeats;

  ZonePeriod At(int64_t second) const;
  WallOffsets AtWall(int64_t local_second) const;

  int64_t final_standard_offset() const { return periods[count - 1].standard_offset; }
  // What daylight time adds under the rules that are in force for ever.
  int64_t final_saving() const;
  bool operator==(const ZoneRules& other) const;
};

}  // namespace kiln
