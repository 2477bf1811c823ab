// How days are gathered into numbered weeks, for WeekFields, IsoFields and Calendar alike.
#pragma once

#include "runtime/core/time/civil.h"

namespace kiln {

// From 1. `date` is that of the epoch day.
inline int64_t DayOfYear(int64_t day, CivilDate date, Calendar calendar) {
  constexpr int16_t kDaysBefore[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  // Every fourth year may have a leap day, and 1582 lost some days.
  const bool is_plain = date.month <= 2 || (date.year % 4 != 0 && date.year != 1582);
  return is_plain ? kDaysBefore[date.month - 1] + date.day
                  : day - EpochDayOf({date.year, 1, 1}, calendar) + 1;
}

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
    return WeekAfter(day - start, PlaceInWeek(day));
  }
  // The same for a day that comes this many after the start, and has this place in its week.
  int64_t WeekAfter(uint32_t days, uint32_t place) const {
    const uint32_t before = (place + 6 - days % 7) % 7;
    return (days + before) / 7 + (7 - before >= minimal_days ? 1 : 0);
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
    const int64_t deciding = DecidingDay(day);
    // From 1901 to 2099, every fourth year is a leap year.
    constexpr int64_t kYear1901 = -25'202, kYear2100 = 47'482;
    if (deciding >= kYear1901 && deciding < kYear2100) {
      const uint32_t quarter_days = static_cast<uint32_t>(deciding - kYear1901) * 4 + 3;
      return quarter_days % 1461 / 4 / 7 + 1;
    }
    return (DayOfYear(deciding, DateOf(deciding, calendar), calendar) + 6) / 7;
  }

  bool operator==(const WeekRule& other) const = default;

 private:
  int64_t DecidingDay(int64_t day) const { return day - PlaceInWeek(day) + 8 - minimal_days; }
};

inline constexpr WeekRule kIsoWeeks{1, 4};

}  // namespace kiln
