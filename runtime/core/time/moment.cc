// The fields of a Moment, and arithmetic on it.
#include "runtime/core/time/moment.h"

#include <time.h>

#include <algorithm>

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

KILN_INLINE Moment OnDay(Moment moment, Nanoseconds day) {
  const int64_t extra = moment.is_instant ? kExtraDaysOfInstant : 0;
  if (day < RangeOf(kEpochDay).least - extra || day > RangeOf(kEpochDay).most + extra) {
    ThrowNew(kDateTimeExceptionType, "%s exceeds its range",
             moment.is_instant ? "Instant" : "Date");
  }
  moment.epoch_day = static_cast<int64_t>(day);
  return moment;
}

// `nanos` count from the start of the moment's day, which keeps most of them within 64 bits.
KILN_INLINE Moment AtNanosFromDay(Moment moment, Nanoseconds nanos) {
  const Nanoseconds days = FloorDivide(nanos, kNanosPerDay);
  moment.nano_of_day = static_cast<int64_t>(nanos - days * kNanosPerDay);
  return moment.has_date || moment.is_instant ? OnDay(moment, moment.epoch_day + days) : moment;
}

// A day that the new month lacks becomes its last.
KILN_INLINE Moment InMonth(Moment moment, Nanoseconds proleptic_month, int64_t wanted_day) {
  const int64_t year = CheckField(kYear, ExactLong(FloorDivide(proleptic_month, 12)));
  const int64_t month = FloorModulo(proleptic_month, 12) + 1;
  const int64_t day = std::min(wanted_day, DaysInMonth(year, month, moment.calendar));
  moment.epoch_day = EpochDayOf({year, month, day}, moment.calendar);
  return moment;
}

int64_t DateField(const Moment& moment, TimeField field) {
  if (field == kEpochDay) return moment.epoch_day;
  if (field == kDayOfWeek) return WeekdayOf(moment.epoch_day);
  const auto [year, month, day] = moment.date();
  switch (field) {
    case kAlignedDayOfWeekInMonth: return (day - 1) % 7 + 1;
    case kDayOfMonth: return day;
    case kAlignedWeekOfMonth: return (day - 1) / 7 + 1;
    case kMonthOfYear: return month;
    case kProlepticMonth: return year * 12 + month - 1;
    case kYearOfEra: return year > 0 ? year : 1 - year;
    case kYear: return year;
    case kEra: return year > 0 ? 1 : 0;
    default: break;
  }
  const int64_t days_into_year = moment.epoch_day - EpochDayOf({year, 1, 1}, moment.calendar);
  if (field == kDayOfYear) return days_into_year + 1;
  return (field == kAlignedWeekOfYear ? days_into_year / 7 : days_into_year % 7) + 1;
}

Moment WithDateField(const Moment& moment, TimeField field, int64_t value, int64_t change) {
  const auto [year, month, day] = moment.date();
  const auto in_year = [&](int64_t wanted) {
    const CivilDate date = moment.date();
    return InMonth(moment, wanted * 12 + date.month - 1, date.day);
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
  return AtNanosFromDay({.is_instant = true}, since_epoch);
}

Moment Moment::InZone(Nanoseconds since_epoch, const Zone* zone, Calendar calendar) {
  return AtNanosFromDay({.zone = zone, .has_date = true, .has_time = true, .calendar = calendar},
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
  // A constant divisor saves two divisions.
  switch (field) {
    case kHourOfDay: return nano_of_day / kNanosPerHour;
    case kMinuteOfHour: return nano_of_day / kNanosPerMinute % 60;
    case kSecondOfMinute: return nano_of_day / kNanosPerSecond % 60;
    case kNanoOfSecond: return nano_of_day % kNanosPerSecond;
    default: break;
  }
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
  if (unit == ChronoUnit::kDays) return OnDay(*this, epoch_day + amount);
  if (length.months == 0) return AtNanosFromDay(*this, nano_of_day + amount * length.nanoseconds);
  const auto [year, month, day] = date();
  return InMonth(*this, year * 12 + month - 1 + amount * length.months, day);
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

constinit const Type kDateTimeExceptionType =
    PlainThrowableType("java.time.DateTimeException", kRuntimeExceptionType);
constinit const Type kUnsupportedTemporalTypeExceptionType = PlainThrowableType(
    "java.time.temporal.UnsupportedTemporalTypeException", kDateTimeExceptionType);

}  // namespace kiln
