// The fields of a Moment, and arithmetic on it.
#include "runtime/core/time/moment.h"

#include <time.h>

#include <algorithm>

#include "runtime/core/declared_world.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

using enum TimeField;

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

struct FieldFacts {
  const char* name;
  int64_t least, most;
  ChronoUnit unit;
};
constexpr FieldFacts kFields[] = {
#define KILN_TIME_FIELD(Name, constant, least, most, unit, ...) \
  {#Name, least, most, ChronoUnit::unit},
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD
};
const FieldFacts& FactsOf(TimeField field) { return kFields[static_cast<int>(field)]; }

// A bit for each field or unit from `first` to `last`.
template <typename Constant>
constexpr uint32_t Bits(Constant first, Constant last) {
  return (2U << static_cast<int>(last)) - (1U << static_cast<int>(first));
}
constexpr uint32_t Bit(TimeField field) { return Bits(field, field); }

constexpr uint32_t kTimeFields = Bits(kNanoOfSecond, kAmPmOfDay);
constexpr uint32_t kAllFields = Bits(kNanoOfSecond, kOffsetSeconds);
constexpr uint32_t kTimeUnits = Bits(ChronoUnit::kNanos, ChronoUnit::kHalfDays);
constexpr uint32_t kAllUnits = Bits(ChronoUnit::kNanos, ChronoUnit::kEras);

// By TimeShape.
constexpr struct {
  uint32_t fields, units;
} kSupported[] = {
    {Bit(kNanoOfSecond) | Bit(kMicroOfSecond) | Bit(kMilliOfSecond) | Bit(kInstantSeconds),
     Bits(ChronoUnit::kNanos, ChronoUnit::kDays)},
    {Bits(kDayOfWeek, kEra), Bits(ChronoUnit::kDays, ChronoUnit::kEras)},
    {Bits(kNanoOfSecond, kEra), kAllUnits},
    {kAllFields, kAllUnits},
    {kAllFields, kAllUnits},
    {kTimeFields, kTimeUnits},
    {kTimeFields | Bit(kOffsetSeconds), kTimeUnits},
    {Bits(kYearOfEra, kEra), Bits(ChronoUnit::kYears, ChronoUnit::kEras)},
    {Bits(kMonthOfYear, kEra), Bits(ChronoUnit::kMonths, ChronoUnit::kEras)},
    {Bit(kMonthOfYear) | Bit(kDayOfMonth), 0},
    {Bit(kMonthOfYear), 0},
    {Bit(kDayOfWeek), 0},
    {Bit(kEra), 0},
    {Bit(kOffsetSeconds), 0},
};

// `nanos` count from the start of the moment's day, which keeps most of them within 64 bits.
KILN_INLINE Moment AtNanosFromDay(Moment moment, Nanoseconds nanos) {
  const Nanoseconds days = FloorDivide(nanos, kNanosPerDay);
  const Nanoseconds day = moment.epoch_day + days;
  moment.nano_of_day = static_cast<int64_t>(nanos - days * kNanosPerDay);
  if (moment.shape == TimeShape::kInstant) {
    if (!IsInRange(kInstantSeconds, ExactLong(day * kSecondsPerDay))) {
      ThrowNew(kDateTimeExceptionType, "Instant exceeds minimum or maximum instant");
    }
    moment.epoch_day = static_cast<int64_t>(day);
  } else if (moment.has_date()) {
    moment.epoch_day = CheckField(kEpochDay, ExactLong(day));
  }
  return moment;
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

// It ignores the zone.
KILN_INLINE Moment LocalPlus(const Moment& moment, Nanoseconds amount, ChronoUnit unit) {
  const UnitLength& length = LengthOf(unit);
  if (length.months == 0) {
    return AtNanosFromDay(moment, moment.nano_of_day + amount * length.nanoseconds);
  }
  const auto [year, month, day] = moment.date();
  return InMonth(moment, year * 12 + month - 1 + amount * length.months, day);
}

Moment WithDateField(Moment moment, TimeField field, int64_t value, int64_t change) {
  const auto [year, month, day] = moment.date();
  int64_t new_year = value;
  switch (field) {
    case kDayOfMonth: moment.epoch_day = CheckedEpochDay(year, month, value); return moment;
    case kDayOfYear: moment.epoch_day = CheckedYearDay(year, value); return moment;
    case kYearOfEra: new_year = year > 0 ? value : 1 - value; break;
    case kEra: new_year = change == 0 ? year : 1 - year; break;
    case kYear: break;
    default: return LocalPlus(moment, change, FactsOf(field).unit);
  }
  return InMonth(moment, new_year * 12 + month - 1, day);
}

Moment WithTimeField(Moment moment, TimeField field, int64_t value, int64_t old) {
  const FieldFacts& facts = FactsOf(field);
  const int64_t count = facts.most - facts.least + 1;
  const int64_t step = NanosecondsOf(facts.unit);
  // Setting a part of a second drops the finer digits.
  if (step < kNanosPerSecond) moment.nano_of_day -= moment.nano_of_day % step;
  moment.nano_of_day += (value % count - old % count) * step;
  return moment;
}

}  // namespace

Moment Moment::OfInstant(Nanoseconds since_epoch) { return AtNanosFromDay({}, since_epoch); }

Moment Moment::AtOffset(Nanoseconds since_epoch, int64_t offset) {
  return AtNanosFromDay(
      {.offset = static_cast<int32_t>(offset), .shape = TimeShape::kOffsetDateTime},
      since_epoch + offset * kNanosPerSecond);
}

Moment Moment::InZone(Nanoseconds since_epoch, const Zone* zone) {
  const int64_t second = ExactLong(FloorDivide(since_epoch, kNanosPerSecond));
  Moment moment = AtOffset(since_epoch, zone->OffsetAt(second));
  moment.zone = zone;
  moment.shape = TimeShape::kZoned;
  return moment;
}

Moment Moment::As(TimeShape wanted) const {
  Moment taken{.shape = wanted};
  if (taken.has_date()) taken.epoch_day = epoch_day;
  if (taken.has_time()) taken.nano_of_day = nano_of_day;
  if (taken.Has(kOffsetSeconds)) taken.offset = offset;
  if (wanted < TimeShape::kYear) return taken;
  const auto [year, month, day] = date();
  taken.epoch_day = EpochDayOf(wanted == TimeShape::kMonthDay
                                   ? CivilDate{kLeapYear, month, day}
                                   : CivilDate{year, wanted == TimeShape::kYear ? 1 : month, 1},
                               Calendar::kIso);
  return taken;
}

Moment Moment::OnClocksOf(const Zone* clocks, int64_t preferred_offset) const {
  const WallOffsets offsets = clocks->OffsetsAtWall(local_second());
  const int64_t chosen =
      offsets.is_gap() || offsets.after == preferred_offset ? offsets.after : offsets.before;
  const Moment zoned{epoch_day, nano_of_day, clocks, static_cast<int32_t>(chosen),
                     TimeShape::kZoned};
  if (!offsets.is_gap()) return zoned;
  return AtNanosFromDay(zoned, nano_of_day + (offsets.after - offsets.before) * kNanosPerSecond);
}

bool Moment::Has(TimeField field) const {
  return (kSupported[static_cast<int>(shape)].fields >> static_cast<int>(field) & 1) != 0;
}

bool Moment::Has(ChronoUnit unit) const {
  return (kSupported[static_cast<int>(shape)].units >> static_cast<int>(unit) & 1) != 0;
}

int64_t Moment::Get(TimeField field) const {
  const auto& [name, least, most, unit] = FactsOf(field);
  if (!Has(field)) ThrowUnsupportedField(name);
  // A constant divisor saves two divisions.
  switch (field) {
    case kOffsetSeconds: return offset;
    case kInstantSeconds: return local_second() - offset;
    case kHourOfDay: return nano_of_day / kNanosPerHour;
    case kMinuteOfHour: return nano_of_day / kNanosPerMinute % 60;
    case kSecondOfMinute: return nano_of_day / kNanosPerSecond % 60;
    case kNanoOfSecond: return nano_of_day % kNanosPerSecond;
    default: break;
  }
  if (IsDateField(field)) return DateField(*this, field);
  return FloorModulo(nano_of_day / NanosecondsOf(unit) - least, most - least + 1) + least;
}

FieldRange Moment::Range(TimeField field) const {
  if (!Has(field)) ThrowUnsupportedField(NameOf(field));
  if (RangeOf(field).is_fixed()) return RangeOf(field);
  const auto [year, month, day] = date();
  const int64_t length = DaysInMonth(year, month);
  switch (field) {
    case kDayOfMonth:
      return {1, 1, shape == TimeShape::kMonthDay && month == 2 ? 28 : length, length};
    case kDayOfYear: return FieldRange::Of(1, IsLeapYear(year) ? 366 : 365);
    case kAlignedWeekOfMonth: return FieldRange::Of(1, (length + 6) / 7);
    default: return FieldRange::Of(1, FactsOf(kYear).most + (year <= 0 ? 1 : 0));
  }
}

Moment Moment::With(TimeField field, int64_t value) const {
  CheckField(field, value);
  const int64_t old = Get(field);
  if (field == kInstantSeconds) return Plus(value - old, ChronoUnit::kSeconds);
  Moment changed = *this;
  if (field != kOffsetSeconds) {
    changed = IsTimeField(field) ? WithTimeField(changed, field, value, old)
                                 : WithDateField(changed, field, value, value - old);
    return zone != nullptr ? changed.OnClocksOf(zone, offset) : changed;
  }
  if (zone == nullptr || zone->OffsetsAtWall(local_second()).Allows(value)) {
    changed.offset = static_cast<int32_t>(value);
  }
  return changed;
}

Moment Moment::Plus(Nanoseconds amount, ChronoUnit unit) const {
  if (!Has(unit)) ThrowUnsupportedUnit(unit);
  if (unit == ChronoUnit::kEras) return With(kEra, ExactLong(Get(kEra) + amount));
  if (zone == nullptr || zone->rules == nullptr) return LocalPlus(*this, amount, unit);
  if (unit >= ChronoUnit::kDays) return LocalPlus(*this, amount, unit).OnClocksOf(zone, offset);
  return InZone(since_epoch() + amount * NanosecondsOf(unit), zone);
}

int64_t Moment::Until(Moment end, ChronoUnit unit) const {
  if (!Has(unit)) ThrowUnsupportedUnit(unit);
  const UnitLength& length = LengthOf(unit);
  Nanoseconds between = end.since_epoch() - since_epoch();
  // Days are counted on the clocks of the zone.
  if (zone != nullptr && unit >= ChronoUnit::kDays) {
    between += (zone->OffsetAt(end.Get(kInstantSeconds)) - offset) * kNanosPerSecond;
  }
  if (length.months == 0) return ExactLong(between / length.nanoseconds);
  // The last day counts only if it is whole.
  end.epoch_day = epoch_day + static_cast<int64_t>(between / kNanosPerDay);
  if (unit == ChronoUnit::kEras) return end.Get(kEra) - Get(kEra);
  const auto packed = [](CivilDate date) { return (date.year * 12 + date.month) * 32 + date.day; };
  return (packed(end.date()) - packed(date())) / 32 / length.months;
}

std::string FieldRange::Text() const {
  const auto bound = [](int64_t low, int64_t high) {
    return low == high ? Padded(low, 1) : Padded(low, 1) + "/" + Padded(high, 1);
  };
  return bound(least, largest_least) + " - " + bound(smallest_most, most);
}

void FieldRange::Refuse(int64_t value, const char* field_name) const {
  ThrowNew(kDateTimeExceptionType, "Invalid value%s%s (valid values %s): %ld",
           field_name != nullptr ? " for " : "", field_name != nullptr ? field_name : "",
           Text().c_str(), value);
}

const char* NameOf(TimeField field) { return FactsOf(field).name; }

FieldRange RangeOf(TimeField field) {
  const FieldFacts& facts = FactsOf(field);
  const bool varies = field == kDayOfYear || field == kAlignedWeekOfMonth || field == kYearOfEra;
  const int64_t variation = field == kDayOfMonth ? 3 : varies ? 1 : 0;
  return {facts.least, facts.least, facts.most - variation, facts.most};
}

bool IsInRange(TimeField field, int64_t value) {
  return value >= FactsOf(field).least && value <= FactsOf(field).most;
}

int64_t CheckField(TimeField field, int64_t value) {
  return KILN_LIKELY(IsInRange(field, value)) ? value : RangeOf(field).Check(value, NameOf(field));
}

int64_t CheckedEpochDay(int64_t year, int64_t month, int64_t day) {
  const CivilDate date{CheckField(kYear, year), CheckField(kMonthOfYear, month),
                       CheckField(kDayOfMonth, day)};
  if (day <= DaysInMonth(year, month)) return EpochDayOf(date, Calendar::kIso);
  if (day == 29) {
    ThrowNew(kDateTimeExceptionType, "Invalid date 'February 29' as '%ld' is not a leap year",
             year);
  }
  std::string name = MonthName(month);
  std::ranges::transform(name, name.begin(), ascii::ToUpper);
  ThrowNew(kDateTimeExceptionType, "Invalid date '%s %ld'", name.c_str(), day);
}

int64_t CheckedYearDay(int64_t year, int64_t day_of_year) {
  const int64_t first = CheckedEpochDay(year, 1, 1);
  if (CheckField(kDayOfYear, day_of_year) == 366 && !IsLeapYear(year)) {
    ThrowNew(kDateTimeExceptionType, "Invalid date 'DayOfYear 366' as '%ld' is not a leap year",
             year);
  }
  return first + day_of_year - 1;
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

void ThrowUnsupportedField(const char* name) {
  ThrowNew(kUnsupportedTemporalTypeExceptionType, "Unsupported field: %s", name);
}

Nanoseconds CurrentTime() {
  if (declared_world != nullptr)
    return Nanoseconds{declared_world->EpochSeconds()} * kNanosPerSecond;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return Nanoseconds{now.tv_sec} * kNanosPerSecond + now.tv_nsec;
}

constinit const Type kDateTimeExceptionType =
    PlainThrowableType("java.time.DateTimeException", kRuntimeExceptionType);
constinit const Type kUnsupportedTemporalTypeExceptionType = PlainThrowableType(
    "java.time.temporal.UnsupportedTemporalTypeException", kDateTimeExceptionType);

}  // namespace kiln
