// The classes of java.time that hold a Moment, and the amounts that are added to them.
#pragma once

#include <optional>

#include "runtime/core/errors.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/time/moment.h"

namespace kiln {

extern const Type kTemporalAccessorType, kTemporalType, kTemporalAmountType;
extern const Type kInstantType, kLocalDateType, kLocalTimeType, kLocalDateTimeType;
extern const Type kOffsetDateTimeType, kOffsetTimeType, kZonedDateTimeType;
extern const Type kYearType, kYearMonthType, kMonthDayType;
extern const Type kDurationType, kPeriodType, kChronoUnitType, kChronoFieldType;
extern const Type kMonthType, kDayOfWeekType, kIsoEraType, kIsoChronologyType;

struct Temporal : Object {
  Moment moment;
  // The moment's date in one word, so that threads need no lock. 0 until it has been asked for.
  int64_t packed_date = 0;

  static int64_t Packed(CivilDate date) { return date.year * 512 + date.month * 32 + date.day; }
  KILN_INLINE CivilDate date() {
    const int64_t packed = __atomic_load_n(&packed_date, __ATOMIC_RELAXED);
    if (packed != 0) return {packed >> 9, packed >> 5 & 15, packed & 31};
    const CivilDate found = moment.date();
    __atomic_store_n(&packed_date, Packed(found), __ATOMIC_RELAXED);
    return found;
  }
  // Moment::Get, for a field that it has.
  KILN_INLINE int64_t Get(TimeField field) {
    switch (field) {
      case TimeField::kYear: return date().year;
      case TimeField::kYearOfEra: return date().year > 0 ? date().year : 1 - date().year;
      case TimeField::kMonthOfYear: return date().month;
      case TimeField::kDayOfMonth: return date().day;
      case TimeField::kHourOfDay: return moment.nano_of_day / kNanosPerHour;
      case TimeField::kMinuteOfHour: return moment.nano_of_day / kNanosPerMinute % 60;
      case TimeField::kSecondOfMinute: return moment.nano_of_day / kNanosPerSecond % 60;
      default: return moment.Get(field);
    }
  }
};

bool TemporalsEqual(Value self, Value other);
// Whether it is a `struct Temporal`.
KILN_INLINE bool HoldsMoment(Value value) {
  return value.IsObject() && value.object->type->slots->equals == TemporalsEqual;
}
// For a value that holds one, or nil.
KILN_INLINE const Moment& MomentIn(Value temporal) {
  if (KILN_UNLIKELY(!HoldsMoment(temporal))) ThrowWrongType(temporal, kTemporalType);
  return temporal.As<Temporal>()->moment;
}
// Also for a Month, a DayOfWeek, an IsoEra or a ZoneOffset. Nothing for any other value.
std::optional<Moment> MomentOf(Value accessor);

// Of the class that has the moment's shape.
Value NewTemporal(const Moment& moment);
Value NewInstant(Nanoseconds since_epoch);
Value NewLocalDate(int64_t epoch_day);
int64_t InstantToEpochMilli(Value instant);

// What the `from` of the class with this shape makes of any TemporalAccessor.
Moment MomentFrom(TimeShape shape, Value accessor);
Value TemporalFrom(TimeShape shape, Value accessor);
[[noreturn]] void ThrowUnobtainable(const char* class_name, Value accessor);

// These throw unless the value is of the class.
inline ChronoUnit ChronoUnitOf(Value unit) {
  return static_cast<ChronoUnit>(Expect<Enum>(unit, kChronoUnitType)->ordinal);
}
inline TimeField ChronoFieldOf(Value field) {
  return static_cast<TimeField>(Expect<Enum>(field, kChronoFieldType)->ordinal);
}
Value UnitValue(ChronoUnit unit);
Value FieldValue(TimeField field);
// From 1.
Value MonthNumbered(int64_t month);
int64_t MonthNumber(Value month);
Value DayOfWeekNumbered(int64_t weekday);
int64_t DayOfWeekNumber(Value weekday);
Value IsoEraNumbered(int64_t era);
Value IsoChronologyInstance();

Value NewDuration(Nanoseconds length);
Nanoseconds DurationLength(Value duration);
Value PeriodOf(int64_t years, int64_t months, int64_t days);
Value PeriodBetween(Value start, Value end);
// TemporalAmount's `get`.
int64_t DurationPart(Value duration, Value unit);
int64_t PeriodPart(Value period, Value unit);
// TemporalAmount's addTo for a `sign` of 1, and subtractFrom for -1.
Value AddDuration(Value duration, Value temporal, int64_t sign);
Value AddPeriod(Value period, Value temporal, int64_t sign);

// `formatter` is a DateTimeFormatter.
Value ParseTemporal(TimeShape shape, Value text, Value formatter);
Value InstantFormatter();
Value TemporalFormat(Value temporal, Value formatter);
[[noreturn]] void ThrowUnparsable(Value text, int64_t index, const std::string& message,
                                  Value cause = kNil);

}  // namespace kiln
