// How days are gathered into numbered weeks, for WeekFields, IsoFields and Calendar alike.
#pragma once

#include "runtime/core/time/civil.h"

namespace kiln {

// All days are epoch days.
struct WeekRule {
  int64_t first_weekday;  // from 1 for Monday
  int64_t minimal_days;   // that the first week of a month or a year has in it

  // From 1 for the first day of a week.
  int64_t PlaceInWeek(int64_t day) const {
    return FloorModulo(WeekdayOf(day) - first_weekday, 7) + 1;
  }
  // Where week 1 starts, of the month or the year that starts on `start`.
  int64_t FirstWeek(int64_t start) const {
    const int64_t before = PlaceInWeek(start) - 1;
    return start - before + (7 - before < minimal_days ? 7 : 0);
  }
  int64_t WeekSince(int64_t start, int64_t day) const {
    return FloorDivide(day - FirstWeek(start), 7) + 1;
  }

  int64_t FirstWeekOfYear(int64_t year, Calendar calendar = Calendar::kIso) const {
    return FirstWeek(EpochDayOf({year, 1, 1}, calendar));
  }
  int64_t WeeksInYear(int64_t year, Calendar calendar = Calendar::kIso) const {
    return (FirstWeekOfYear(year + 1, calendar) - FirstWeekOfYear(year, calendar)) / 7;
  }
  // The year to which the whole week of a day belongs, and the week's number in it.
  int64_t WeekYear(int64_t day, Calendar calendar = Calendar::kIso) const {
    return DateOf(DecidingDay(day), calendar).year;
  }
  int64_t WeekOfWeekYear(int64_t day, Calendar calendar = Calendar::kIso) const {
    return (DecidingDay(day) - EpochDayOf({WeekYear(day, calendar), 1, 1}, calendar)) / 7 + 1;
  }

  bool operator==(const WeekRule& other) const = default;

 private:
  int64_t DecidingDay(int64_t day) const { return day - PlaceInWeek(day) + 8 - minimal_days; }
};

inline constexpr WeekRule kIsoWeeks{1, 4};

}  // namespace kiln
