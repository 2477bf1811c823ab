// Calendar arithmetic. An epoch day counts from 1 January 1970, and the year 0 is 1 BC.
#pragma once

#include <cstdint>
#include <string>

namespace kiln {

inline constexpr int64_t kNanosPerMilli = 1'000'000;
inline constexpr int64_t kNanosPerSecond = 1'000'000'000;
inline constexpr int64_t kNanosPerMinute = 60 * kNanosPerSecond;
inline constexpr int64_t kNanosPerHour = 60 * kNanosPerMinute;
inline constexpr int64_t kNanosPerDay = 24 * kNanosPerHour;
inline constexpr int64_t kSecondsPerDay = 86'400;
inline constexpr int64_t kMillisPerDay = 86'400'000;

// `divisor` is positive.
template <typename Integer>
constexpr Integer FloorDivide(Integer number, int64_t divisor) {
  // Dividing 128 bits takes a call, where 64 take a multiplication.
  if constexpr (sizeof(Integer) > sizeof(int64_t)) {
    if (const auto narrow = static_cast<int64_t>(number); narrow == number) {
      return FloorDivide(narrow, divisor);
    }
  }
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}
template <typename Integer>
constexpr int64_t FloorModulo(Integer number, int64_t divisor) {
  return static_cast<int64_t>(number - FloorDivide(number, divisor) * divisor);
}

enum class Calendar : uint8_t {
  kIso,     // Gregorian throughout, as in java.time
  kHybrid,  // Julian before 15 October 1582, as in java.util
};

struct CivilDate {
  int64_t year;
  int64_t month;  // from 1
  int64_t day;
};

// A month or day that is out of range carries over.
int64_t EpochDayOf(CivilDate date, Calendar calendar);
CivilDate DateOf(int64_t epoch_day, Calendar calendar);
int64_t DaysInMonth(int64_t year, int64_t month, Calendar calendar = Calendar::kIso);
inline bool IsLeapYear(int64_t year, Calendar calendar = Calendar::kIso) {
  return DaysInMonth(year, 2, calendar) == 29;
}
// From 1 for Monday to 7.
inline int64_t WeekdayOf(int64_t epoch_day) { return FloorModulo(epoch_day + 3, 7) + 1; }

// In English. The first three letters are the short name.
const char* MonthName(int64_t month);
const char* WeekdayName(int64_t weekday);

// With zeros in front, after any minus sign, to at least this many digits.
std::string Padded(int64_t number, int64_t digits);

// Writes a number that is not negative in the same way, and returns the end.
inline char* WritePadded(char* at, uint64_t number, int digits) {
  if (digits == 2 && number < 100) {
    at[0] = static_cast<char>('0' + number / 10);
    at[1] = static_cast<char>('0' + number % 10);
    return at + 2;
  }
  int needed = 1;
  for (uint64_t rest = number; rest >= 10; rest /= 10) ++needed;
  char* const end = at + (needed > digits ? needed : digits);
  for (char* place = end; place != at; number /= 10)
    *--place = static_cast<char>('0' + number % 10);
  return end;
}

}  // namespace kiln
