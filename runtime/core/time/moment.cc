// The fields of a Moment, and arithmetic on it.
#include "runtime/core/time/moment.h"

#include <time.h>

#include <algorithm>
#include <cstdio>

#include "runtime/core/outside_world.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

using enum TimeField;

struct FieldRange {
  const char* name;
  int64_t least, most, step;
};
constexpr FieldRange kFields[] = {
#define KILN_TIME_FIELD(Name, constant, least, most, step) {#Name, least, most, step},
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};
const FieldRange& RangeOf(TimeField field) { return kFields[static_cast<int>(field)]; }

struct UnitLength {
  const char* name;
  int64_t nanoseconds, months;
};
constexpr UnitLength kUnits[] = {
#define KILN_TIME_UNIT(Name, constant, nanoseconds, months) {#Name, nanoseconds, months},
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT
};
const UnitLength& LengthOf(ChronoUnit unit) { return kUnits[static_cast<int>(unit)]; }

// An Instant reaches a year further each way than a date does.
constexpr int64_t kExtraDaysOfInstant = 366;

Moment AtLocalNanos(Moment moment, Nanoseconds nanos) {
  moment.nano_of_day = FloorModulo(nanos, kNanosPerDay);
  if (!moment.has_date && !moment.is_instant) return moment;
  const Nanoseconds day = FloorDivide(nanos, kNanosPerDay);
  const int64_t extra = moment.is_instant ? kExtraDaysOfInstant : 0;
  if (day < RangeOf(kEpochDay).least - extra || day > RangeOf(kEpochDay).most + extra) {
    ThrowNew(kDateTimeExceptionType, "%s exceeds its range",
             moment.is_instant ? "Instant" : "Date");
  }
  moment.epoch_day = static_cast<int64_t>(day);
  return moment;
}

// A day that the new month lacks becomes its last.
Moment InMonth(Moment moment, Nanoseconds proleptic_month) {
  const int64_t year = CheckField(kYear, ExactLong(FloorDivide(proleptic_month, 12)));
  const int64_t month = FloorModulo(proleptic_month, 12) + 1;
  const int64_t day = std::min(moment.date().day, DaysInMonth(year, month, moment.calendar));
  moment.epoch_day = EpochDayOf({year, month, day}, moment.calendar);
  return moment;
}

int64_t DateField(const Moment& moment, TimeField field) {
  const auto [year, month, day] = moment.date();
  const int64_t days_into_year = moment.epoch_day - EpochDayOf({year, 1, 1}, moment.calendar);
  switch (field) {
    case kDayOfWeek: return WeekdayOf(moment.epoch_day);
    case kAlignedDayOfWeekInMonth: return (day - 1) % 7 + 1;
    case kAlignedDayOfWeekInYear: return days_into_year % 7 + 1;
    case kDayOfMonth: return day;
    case kDayOfYear: return days_into_year + 1;
    case kAlignedWeekOfMonth: return (day - 1) / 7 + 1;
    case kAlignedWeekOfYear: return days_into_year / 7 + 1;
    case kMonthOfYear: return month;
    case kProlepticMonth: return year * 12 + month - 1;
    case kYearOfEra: return year > 0 ? year : 1 - year;
    case kYear: return year;
    case kEra: return year > 0 ? 1 : 0;
    default: return moment.epoch_day;
  }
}

Moment WithDateField(const Moment& moment, TimeField field, int64_t value, int64_t change) {
  const auto [year, month, day] = moment.date();
  const auto in_year = [&](int64_t wanted) {
    return InMonth(moment, wanted * 12 + moment.date().month - 1);
  };
  switch (field) {
    case kDayOfMonth: CheckedEpochDay(year, month, value); break;
    case kDayOfYear:
      if (value == 366 && !IsLeapYear(year)) {
        ThrowNew(kDateTimeExceptionType, "Invalid date 'DayOfYear 366' as '%ld' is not a leap year",
                 year);
      }
      break;
    case kAlignedWeekOfMonth:
    case kAlignedWeekOfYear: return moment.Plus(change, ChronoUnit::kWeeks);
    case kMonthOfYear:
    case kProlepticMonth: return moment.Plus(change, ChronoUnit::kMonths);
    case kYearOfEra: return in_year(year > 0 ? value : 1 - value);
    case kYear: return in_year(value);
    case kEra: return in_year(change == 0 ? year : 1 - year);
    default: break;
  }
  return moment.Plus(change, ChronoUnit::kDays);
}

}  // namespace

Moment Moment::OfInstant(Nanoseconds since_epoch) {
  return AtLocalNanos({.is_instant = true}, since_epoch);
}

Moment Moment::InZone(Nanoseconds since_epoch, const Zone* zone, Calendar calendar) {
  return AtLocalNanos({.zone = zone, .has_date = true, .has_time = true, .calendar = calendar},
                      since_epoch + zone->offset * kNanosPerSecond);
}

bool Moment::Has(TimeField field) const {
  if (field == kOffsetSeconds) return zone != nullptr;
  if (field == kInstantSeconds) return is_instant || (has_date && has_time && zone != nullptr);
  if (field == kNanoOfSecond || field == kMicroOfSecond || field == kMilliOfSecond) {
    return has_time || is_instant;
  }
  return RangeOf(field).step != 0 ? has_time : has_date;
}

bool Moment::Has(ChronoUnit unit) const {
  if (is_instant) return unit <= ChronoUnit::kDays;
  return unit < ChronoUnit::kDays ? has_time : has_date;
}

int64_t Moment::Get(TimeField field) const {
  const auto& [name, least, most, step] = RangeOf(field);
  if (!Has(field)) ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unsupported field: %s", name);
  if (field == kOffsetSeconds) return offset();
  if (field == kInstantSeconds) return ExactLong(FloorDivide(since_epoch(), kNanosPerSecond));
  if (step == 0) return DateField(*this, field);
  return FloorModulo(nano_of_day / step - least, most - least + 1) + least;
}

Moment Moment::With(TimeField field, int64_t value) const {
  const int64_t old = Get(field);
  CheckField(field, value);
  if (field == kInstantSeconds) return Plus(Nanoseconds{value} - old, ChronoUnit::kSeconds);
  const auto& [name, least, most, step] = RangeOf(field);
  if (step == 0) return WithDateField(*this, field, value, value - old);
  const int64_t count = most - least + 1;
  Moment changed = *this;
  changed.nano_of_day += (value % count - old % count) * step;
  // Setting a part of a second drops the finer digits.
  if (step < kNanosPerSecond) changed.nano_of_day -= nano_of_day % step;
  return changed;
}

Moment Moment::Plus(Nanoseconds amount, ChronoUnit unit) const {
  if (!Has(unit)) ThrowUnsupportedUnit(unit);
  const UnitLength& length = LengthOf(unit);
  if (length.months != 0) return InMonth(*this, Get(kProlepticMonth) + amount * length.months);
  return AtLocalNanos(*this, local_nanos() + amount * length.nanoseconds);
}

int64_t Moment::Until(Moment end, ChronoUnit unit) const {
  if (!Has(unit)) ThrowUnsupportedUnit(unit);
  const UnitLength& length = LengthOf(unit);
  const Nanoseconds between = end.since_epoch() - since_epoch();
  if (length.months == 0) return ExactLong(between / length.nanoseconds);
  // The last day counts only if it is whole.
  end.epoch_day = epoch_day + static_cast<int64_t>(between / kNanosPerDay);
  const auto packed = [](const Moment& at) { return at.Get(kProlepticMonth) * 32 + at.date().day; };
  return (packed(end) - packed(*this)) / 32 / length.months;
}

bool IsInRange(TimeField field, int64_t value) {
  return value >= RangeOf(field).least && value <= RangeOf(field).most;
}

int64_t CheckField(TimeField field, int64_t value) {
  if (IsInRange(field, value)) return value;
  const auto& [name, least, most, step] = RangeOf(field);
  ThrowNew(kDateTimeExceptionType, "Invalid value for %s (valid values %ld - %s%ld): %ld", name,
           least, field == kDayOfMonth ? "28/" : "", most, value);
}

int64_t CheckedEpochDay(int64_t year, int64_t month, int64_t day) {
  const CivilDate date{CheckField(kYear, year), CheckField(kMonthOfYear, month),
                       CheckField(kDayOfMonth, day)};
  if (day > DaysInMonth(year, month)) {
    ThrowNew(kDateTimeExceptionType, "Invalid date '%s %ld' in %ld", MonthName(month), day, year);
  }
  return EpochDayOf(date, Calendar::kIso);
}

int64_t CheckedNanoOfDay(int64_t hour, int64_t minute, int64_t second, int64_t nano) {
  int64_t nanos = CheckField(kHourOfDay, hour) * kNanosPerHour;
  nanos += CheckField(kMinuteOfHour, minute) * kNanosPerMinute;
  nanos += CheckField(kSecondOfMinute, second) * kNanosPerSecond;
  return nanos + CheckField(kNanoOfSecond, nano);
}

int64_t NanosecondsOf(ChronoUnit unit) { return LengthOf(unit).nanoseconds; }

int64_t ExactLong(Nanoseconds number) {
  if (number < INT64_MIN || number > INT64_MAX) ThrowNew(kArithmeticExceptionType, "long overflow");
  return static_cast<int64_t>(number);
}

void ThrowUnsupportedUnit(ChronoUnit unit) {
  ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unsupported unit: %s", LengthOf(unit).name);
}

Nanoseconds CurrentTime() {
  TouchOutsideWorld("the clock");
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return Nanoseconds{now.tv_sec} * kNanosPerSecond + now.tv_nsec;
}

std::string FractionText(int64_t nanos) {
  if (nanos == 0) return "";
  return "." + Padded(nanos, 9).substr(0, nanos % kNanosPerMilli == 0 ? 3
                                          : nanos % 1000 == 0         ? 6
                                                                      : 9);
}

std::string OffsetText(int64_t offset, const char* separator) {
  const int64_t size = std::abs(offset);
  char text[32];
  const int length =
      std::snprintf(text, sizeof text, "%c%02d%s%02d", offset < 0 ? '-' : '+',
                    static_cast<int>(size / 3600), separator, static_cast<int>(size / 60 % 60));
  return std::string(text, length) + (size % 60 == 0 ? "" : separator + Padded(size % 60, 2));
}

std::string IsoText(const Moment& moment) {
  char date[48] = "";
  if (moment.has_date || moment.is_instant) {
    const auto [year, month, day] = moment.date();
    const char* sign = year < 0 ? "-" : year > 9999 ? "+" : "";
    std::snprintf(date, sizeof date, "%s%04ld-%02ld-%02ld", sign, std::abs(year), month, day);
  }
  if (!moment.has_time && !moment.is_instant) return date;
  const int64_t nanos = moment.nano_of_day;
  char seconds[32] = "";
  if (moment.is_instant || nanos % kNanosPerMinute != 0) {
    std::snprintf(seconds, sizeof seconds, ":%02ld%s", nanos / kNanosPerSecond % 60,
                  FractionText(nanos % kNanosPerSecond).c_str());
  }
  const bool is_placed = moment.is_instant || moment.zone != nullptr;
  const std::string offset = moment.offset() != 0 ? OffsetText(moment.offset(), ":")
                             : is_placed          ? "Z"
                                                  : "";
  const bool has_region = moment.zone != nullptr && offset != moment.zone->id;
  char text[192];
  std::snprintf(text, sizeof text, has_region ? "%s%s%02ld:%02ld%s%s[%s]" : "%s%s%02ld:%02ld%s%s%s",
                date, date[0] != '\0' ? "T" : "", nanos / kNanosPerHour,
                nanos / kNanosPerMinute % 60, seconds, offset.c_str(),
                has_region ? moment.zone->id : "");
  return text;
}

constinit const Type kDateTimeExceptionType =
    PlainThrowableType("java.time.DateTimeException", kRuntimeExceptionType);
constinit const Type kUnsupportedTemporalTypeExceptionType = PlainThrowableType(
    "java.time.temporal.UnsupportedTemporalTypeException", kDateTimeExceptionType);

}  // namespace kiln
