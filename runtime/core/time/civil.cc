// The calendars here count days from 1 March of the year 0, which puts a leap day last.
#include "runtime/core/time/civil.h"

#include <algorithm>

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
  const bool is_in_range = date.month >= 1 && date.month <= 12;
  const int64_t carried = is_in_range ? (date.month - 3) >> 4 : FloorDivide(date.month - 3, 12);
  const int64_t year = date.year + carried;
  const auto months = static_cast<uint32_t>(date.month - 3 - 12 * carried);
  const int64_t julian = (year * kDaysInFourYears >> 2) + (153 * months + 2) / 5 + date.day - 1;
  // Counting from far enough back makes the division unsigned, and so shorter.
  constexpr uint64_t kCenturiesBack = uint64_t{1} << 55;
  const auto centuries = static_cast<int64_t>((year + 100 * kCenturiesBack) / 100 - kCenturiesBack);
  const int64_t gregorian = julian - centuries + (centuries >> 2) - kGregorianEpochDay;
  const bool is_gregorian = calendar == Calendar::kIso || gregorian >= kFirstGregorianDay;
  return is_gregorian ? gregorian : julian - kJulianEpochDay;
}

CivilDate DateOf(int64_t epoch_day, Calendar calendar) {
  // Counting from far enough back leaves only unsigned divisions, which are shorter.
  constexpr int64_t kCyclesBack = int64_t{1} << 32;
  uint64_t year = 0;
  uint64_t quarter_days =
      4 * (epoch_day + kJulianEpochDay + 100 * kCyclesBack * kDaysInFourYears) + 3;
  if (calendar == Calendar::kIso || epoch_day >= kFirstGregorianDay) {
    quarter_days = 4 * (epoch_day + kGregorianEpochDay + kCyclesBack * kDaysInFourCenturies) + 3;
    year = quarter_days / kDaysInFourCenturies * 100;
    quarter_days = quarter_days % kDaysInFourCenturies | 3;
  }
  year += quarter_days / kDaysInFourYears;
  const auto day_of_year = static_cast<uint32_t>(quarter_days % kDaysInFourYears / 4);
  const uint32_t months = (5 * day_of_year + 2) / 153;
  const bool is_next_year = months >= 10;
  return {static_cast<int64_t>(year) - 400 * kCyclesBack + (is_next_year ? 1 : 0),
          is_next_year ? months - 9 : months + 3, day_of_year - (153 * months + 2) / 5 + 1};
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
  constexpr int64_t kMostDigits = 19;
  char text[1 + kMostDigits] = {'-'};
  const int sign = number < 0 ? 1 : 0;
  const uint64_t size = number < 0 ? -static_cast<uint64_t>(number) : number;
  std::string padded(text, WritePadded(text + sign, size, std::min(digits, kMostDigits)));
  if (digits > kMostDigits) padded.insert(sign, digits - kMostDigits, '0');
  return padded;
}

}  // namespace kiln
