// The calendars here count days from 1 March of the year 0, which puts a leap day last.
#include "runtime/core/time/civil.h"

namespace kiln {
namespace {

constexpr int64_t kFirstGregorianDay = -141'427;
constexpr int64_t kFirstGregorianYear = 1582;
constexpr int64_t kGregorianEpochDay = 719'468;
constexpr int64_t kJulianEpochDay = 719'470;
constexpr int64_t kDaysInFourYears = 1461;
constexpr int64_t kDaysInFourCenturies = 146'097;

}  // namespace

int64_t EpochDayOf(CivilDate date, Calendar calendar) {
  const int64_t year = date.year + FloorDivide(date.month - 3, 12);
  const int64_t julian = FloorDivide(year * kDaysInFourYears, 4) +
                         (153 * FloorModulo(date.month - 3, 12) + 2) / 5 + date.day - 1;
  const int64_t gregorian =
      julian - FloorDivide(year, 100) + FloorDivide(year, 400) - kGregorianEpochDay;
  const bool is_gregorian = calendar == Calendar::kIso || gregorian >= kFirstGregorianDay;
  return is_gregorian ? gregorian : julian - kJulianEpochDay;
}

CivilDate DateOf(int64_t epoch_day, Calendar calendar) {
  int64_t julian = epoch_day + kJulianEpochDay;
  if (calendar == Calendar::kIso || epoch_day >= kFirstGregorianDay) {
    const int64_t day = epoch_day + kGregorianEpochDay;
    const int64_t centuries = FloorDivide(4 * day + 3, kDaysInFourCenturies);
    julian = day + centuries - FloorDivide(centuries, 4);
  }
  const int64_t year = FloorDivide(4 * julian + 3, kDaysInFourYears);
  const int64_t day_of_year = julian - FloorDivide(year * kDaysInFourYears, 4);
  const int64_t months = (5 * day_of_year + 2) / 153;
  return {year + (months >= 10 ? 1 : 0), (months + 2) % 12 + 1,
          day_of_year - (153 * months + 2) / 5 + 1};
}

int64_t DaysInMonth(int64_t year, int64_t month, Calendar calendar) {
  if (month != 2) return 30 + (month + month / 8) % 2;
  const bool is_julian = calendar == Calendar::kHybrid && year < kFirstGregorianYear;
  return year % 4 == 0 && (is_julian || year % 100 != 0 || year % 400 == 0) ? 29 : 28;
}

const char* MonthName(int64_t month) {
  static constexpr const char* kNames[] = {"January",   "February", "March",    "April",
                                           "May",       "June",     "July",     "August",
                                           "September", "October",  "November", "December"};
  return kNames[month - 1];
}

const char* WeekdayName(int64_t weekday) {
  static constexpr const char* kNames[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};
  return kNames[weekday - 1];
}

std::string Padded(int64_t number, int64_t digits) {
  std::string text = std::to_string(number);
  const int64_t sign = number < 0 ? 1 : 0;
  if (const int64_t zeros = digits + sign - std::ssize(text); zeros > 0)
    text.insert(sign, zeros, '0');
  return text;
}

}  // namespace kiln
