// The classes of java.time that hold a Moment, and the amounts that are added to them.
#pragma once

#include "runtime/core/time/moment.h"

namespace kiln {

// Programs cannot implement these three, so they are abstract classes here.
extern const Type kTemporalAccessorType, kTemporalType, kTemporalAmountType, kParsedType;
extern const Type kInstantType, kLocalDateType, kLocalTimeType, kLocalDateTimeType;
extern const Type kOffsetDateTimeType, kZonedDateTimeType;
extern const Type kDurationType, kPeriodType, kChronoUnitType, kChronoFieldType;
extern const Type kMonthType, kDayOfWeekType;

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
};

// Throws unless the value is a TemporalAccessor.
const Moment& MomentIn(Value temporal);
Value NewTemporal(const Type& type, const Moment& moment);
// The `from` of a class: it takes the parts that the class has, and throws if one is missing.
Value NewTemporalFrom(const Type& type, const Moment& moment);
Value NewInstant(Nanoseconds since_epoch);
int64_t InstantToEpochMilli(Value instant);
// The Moment of `temporal` once it is made one of the class of `model`.
const Moment& MomentLike(Value model, Value temporal);
// The whole units from `start` to `end`, which is first made one of start's class.
int64_t UnitsBetween(Value start, Value end, ChronoUnit unit);

// These throw unless the value is of the class.
ChronoUnit ChronoUnitOf(Value unit);
TimeField ChronoFieldOf(Value field);
// From 1.
Value MonthNumbered(int64_t month);
int64_t MonthNumber(Value month);
Value DayOfWeekNumbered(int64_t weekday);

Value NewDuration(Nanoseconds length);
// Adds a Duration or a Period `sign` times.
Moment PlusAmount(const Moment& moment, Value amount, int64_t sign);
Value PeriodBetween(Value start, Value end);
int64_t PeriodTotalMonths(Value self);
int64_t PeriodDays(Value self);

// `formatter` is a DateTimeFormatter, or nil for the ISO form of the class.
Value ParseTemporal(const Type& type, Value text, Value formatter);
Value TemporalFormat(Value temporal, Value formatter);
[[noreturn]] void ThrowUnparsable(Value text, int64_t index, const std::string& message,
                                  Value cause = kNil);

}  // namespace kiln
