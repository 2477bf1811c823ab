// Dates. They show in UTC, and in the Julian calendar before 15 October 1582, as Date does.
#include "runtime/io/instant.h"

#include <time.h>

#include <cstdio>

#include "runtime/collections/vector.h"
#include "runtime/core/memory.h"
#include "runtime/core/program.h"
#include "runtime/host/member.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

struct Date : Object {
  int64_t time;
};

constexpr int64_t kMillisecondsPerDay = 86'400'000;
constexpr int64_t kFirstGregorianDay = -141'427;

// The calendars below count days from 1 March of the year 0, which puts a leap day last.
constexpr int64_t kGregorianEpochDay = 719'468;
constexpr int64_t kJulianEpochDay = 719'470;
constexpr int64_t kDaysInFourYears = 1461;
constexpr int64_t kDaysInFourCenturies = 146'097;

int64_t FloorDivide(int64_t a, int64_t b) { return a / b - (a % b < 0); }
int64_t FloorModulo(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

struct Moment {
  int year = 0, month = 1, day = 1;
  int hour = 0, minute = 0, second = 0, millisecond = 0;
};

int64_t EpochDayOf(const Moment& moment) {
  const int64_t year = moment.year - (moment.month <= 2);
  const int64_t julian = FloorDivide(year * kDaysInFourYears, 4) +
                         (153 * ((moment.month + 9) % 12) + 2) / 5 + moment.day - 1;
  const int64_t gregorian =
      julian - FloorDivide(year, 100) + FloorDivide(year, 400) - kGregorianEpochDay;
  return gregorian >= kFirstGregorianDay ? gregorian : julian - kJulianEpochDay;
}

Moment MomentOf(int64_t time) {
  const int64_t epoch_day = FloorDivide(time, kMillisecondsPerDay);
  int64_t julian = epoch_day + kJulianEpochDay;
  if (epoch_day >= kFirstGregorianDay) {
    const int64_t centuries = (4 * (epoch_day + kGregorianEpochDay) + 3) / kDaysInFourCenturies;
    julian = epoch_day + kGregorianEpochDay + centuries - centuries / 4;
  }
  const int64_t year = FloorDivide(4 * julian + 3, kDaysInFourYears);
  const int day_of_year = julian - FloorDivide(year * kDaysInFourYears, 4);
  const int months = (5 * day_of_year + 2) / 153;
  const int clock = FloorModulo(time, kMillisecondsPerDay);
  const int common_year = year + (months >= 10);
  return {.year = common_year > 0 ? common_year : 1 - common_year,  // counted within its era
          .month = (months + 2) % 12 + 1,
          .day = day_of_year - (153 * months + 2) / 5 + 1,
          .hour = clock / 3'600'000,
          .minute = clock / 60'000 % 60,
          .second = clock / 1000 % 60,
          .millisecond = clock % 1000};
}

int DaysInMonth(int year, int month) {
  if (month != 2) return 30 + (month + month / 8) % 2;
  return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28;
}

struct Timestamp : Moment {
  int nanosecond = 0;  // of the second, so it includes `millisecond`
  int zone_sign = 0, zone_hours = 0, zone_minutes = 0;
};

bool IsInRange(const Timestamp& at) {
  return at.month >= 1 && at.month <= 12 && at.day >= 1 &&
         at.day <= DaysInMonth(at.year, at.month) && at.hour < 24 && at.minute < 60 &&
         at.second <= (at.minute == 59 ? 60 : 59) && at.zone_hours < 24 && at.zone_minutes < 60;
}

class TimestampParser {
 public:
  explicit TimestampParser(std::string_view text) : rest_(text) {}

  // Returns false if the text does not have the form of a timestamp.
  bool Parse(Timestamp& at) {
    if (!Field("", 4, at.year)) return false;
    if (Field("-", 2, at.month) && Field("-", 2, at.day) && Field("T", 2, at.hour) &&
        Field(":", 2, at.minute) && Field(":", 2, at.second) && Field(".", 1, at.nanosecond)) {
      at.nanosecond *= 100'000'000;
      for (int digit = 0, weight = 10'000'000; Field("", 1, digit); weight /= 10) {
        at.nanosecond += digit * weight;
      }
      at.millisecond = at.nanosecond / 1'000'000;
    }

    if (rest_.empty() || rest_ == "Z") return true;
    at.zone_sign = rest_.starts_with('-') ? -1 : 1;
    return Field(at.zone_sign < 0 ? "-" : "+", 2, at.zone_hours) &&
           Field(":", 2, at.zone_minutes) && rest_.empty();
  }

 private:
  // Takes `prefix` and `width` digits, if they come next.
  bool Field(std::string_view prefix, size_t width, int& field) {
    if (!rest_.starts_with(prefix) || rest_.size() < prefix.size() + width) return false;
    int number = 0;
    for (const char digit : rest_.substr(prefix.size(), width)) {
      if (digit < '0' || digit > '9') return false;
      number = number * 10 + (digit - '0');
    }
    field = number;
    rest_.remove_prefix(prefix.size() + width);
    return true;
  }

  std::string_view rest_;
};

[[noreturn]] void ThrowBadTimestamp(Value text) {
  ThrowNew(kRuntimeExceptionType, "Unrecognized date/time syntax: %s", ToUtf8(text).c_str());
}

Timestamp ParseTimestamp(Value text) {
  Timestamp timestamp;
  if (!TimestampParser(ToUtf8(text)).Parse(timestamp)) ThrowBadTimestamp(text);
  return timestamp;
}

Value DescribeDate(Value self) {
  const Moment at = MomentOf(DateTime(self));
  const int64_t weekday = FloorModulo(FloorDivide(DateTime(self), kMillisecondsPerDay), 7);
  char text[48];
  std::snprintf(text, sizeof text, "%.3s %.3s %02d %02d:%02d:%02d UTC %d",
                &"ThuFriSatSunMonTueWed"[3 * weekday],
                &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * (at.month - 1)], at.day, at.hour,
                at.minute, at.second, at.year);
  return NewString(text);
}

}  // namespace

Value NewDate(int64_t epoch_milliseconds) {
  Date* date = New<Date>(kDateType);
  date->time = epoch_milliseconds;
  return date;
}

Value NewCurrentDate() {
  TouchOutsideWorld("the clock");
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return NewDate(now.tv_sec * 1000 + now.tv_nsec / 1'000'000);
}

int64_t DateTime(Value date) { return Expect<Date>(date, kDateType)->time; }
void DateSetTime(Value self, int64_t time) { self.As<Date>()->time = time; }
bool DateBefore(Value self, Value other) { return DateTime(self) < DateTime(other); }
bool DateAfter(Value self, Value other) { return DateTime(self) > DateTime(other); }

Value ReadInstant(Value text) {
  const Timestamp at = ParseTimestamp(text);
  if (!IsInRange(at)) ThrowBadTimestamp(text);
  const int minutes =
      at.hour * 60 + at.minute - at.zone_sign * (at.zone_hours * 60 + at.zone_minutes);
  return NewDate(EpochDayOf(at) * kMillisecondsPerDay + (minutes * 60 + at.second) * 1000 +
                 at.millisecond);
}

// The vector of arguments that clojure.instant/parse-timestamp passes on, whatever their ranges.
Value TimestampFields(Value text) {
  const Timestamp at = ParseTimestamp(text);
  return NewVector({{BoxLong(at.year), BoxLong(at.month), BoxLong(at.day), BoxLong(at.hour),
                     BoxLong(at.minute), BoxLong(at.second), BoxLong(at.nanosecond),
                     BoxLong(at.zone_sign), BoxLong(at.zone_hours), BoxLong(at.zone_minutes)}});
}

Value BuildInstant(Values items) { return ReadInstant(items[0]); }

Value InstantText(Value date) {
  const Moment at = MomentOf(DateTime(date));
  char text[96];
  std::snprintf(text, sizeof text, "%04d-%02d-%02dT%02d:%02d:%02d.%03d-00:00", at.year, at.month,
                at.day, at.hour, at.minute, at.second, at.millisecond);
  return NewString(text);
}

extern const Type kInstantsType;
constinit const Type kInstantsType{.name = "kiln.lang.Instants"};

namespace {

constexpr Slots kDateSlots{
    .to_string = DescribeDate,
    .equals = [](Value self,
                 Value other) { return other.Is(kDateType) && DateTime(self) == DateTime(other); },
    .hash_code = [](Value self) -> int64_t {
      return static_cast<int32_t>(DateTime(self) ^ DateTime(self) >> 32);
    },
    .compare_to = [](Value self, Value other) -> int64_t {
      return DateAfter(self, other) - DateBefore(self, other);
    },
};

constexpr Member kDateMembers[] = {
    KILN_MEMBER("new()", NewCurrentDate),
    KILN_MEMBER("new(long)", NewDate),
    KILN_MEMBER("long getTime()", DateTime),
    KILN_MEMBER("void setTime(long)", DateSetTime),
    KILN_MEMBER("boolean before(Date)", DateBefore),
    KILN_MEMBER("boolean after(Date)", DateAfter),
};
constexpr Member kInstantsMembers[] = {
    KILN_MEMBER("static Date read(Object)", ReadInstant),
    KILN_MEMBER("static Object fields(Object)", TimestampFields)};
constexpr HostClass kClasses[] = {KILN_CLASS(kDateType, kDateMembers),
                                  KILN_CLASS(kInstantsType, kInstantsMembers)};

}  // namespace

constinit const Type kDateType{.name = "java.util.Date",
                               .interfaces = kComparable | kCloneable | kSerializable,
                               .slots = &kDateSlots};

KILN_MODULE(Instant, kClasses);

}  // namespace kiln
