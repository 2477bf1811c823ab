// The members of Temporal and TemporalAccessor, and those that their classes share.
#include "runtime/java/time/temporal_members.h"

#include <algorithm>
#include <new>

#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"

namespace kiln {

namespace {

using enum TimeField;

Value Like(Value self, const Moment& moment) { return NewTemporal(*TypeOf(self), moment); }

[[gnu::noinline]] Value Added(Value self, Nanoseconds amount, ChronoUnit unit) {
  // The sum is made in its place, since a copy would have to wait for the narrow stores to it.
  const Moment& moment = MomentIn(self);
  return new (Allocate(sizeof(Temporal))) Temporal{*self.object, moment.Plus(amount, unit)};
}

// The same time on another day.
KILN_INLINE Value OnDay(const Temporal& from, int64_t epoch_day, int64_t packed_date = 0) {
  auto* moved = New<Temporal>(*from.type);
  moved->moment = {.epoch_day = epoch_day,
                   .nano_of_day = from.moment.nano_of_day,
                   .zone = from.moment.zone,
                   .has_date = true,
                   .has_time = from.moment.has_time,
                   .has_only_offset = from.moment.has_only_offset};
  moved->packed_date = packed_date;
  return moved;
}

// Days and years that are this few cannot take a date out of its range.
KILN_INLINE bool IsModest(int64_t count) { return count > -(1 << 28) && count < 1 << 28; }

// These two are for a Temporal that has a date. `sign` is 1 or -1.
Value AddedDays(Value self, int64_t amount, int64_t sign, ChronoUnit unit) {
  const Temporal& from = *self.As<Temporal>();
  if (!IsModest(amount) || !IsModest(from.moment.epoch_day)) {
    return Added(self, Nanoseconds{amount} * sign, unit);
  }
  return OnDay(from, from.moment.epoch_day + amount * sign * (unit == ChronoUnit::kWeeks ? 7 : 1));
}

Value AddedMonths(Value self, int64_t amount, int64_t sign, ChronoUnit unit) {
  Temporal& from = *self.As<Temporal>();
  if (!IsModest(amount) || !IsModest(from.moment.epoch_day)) {
    return Added(self, Nanoseconds{amount} * sign, unit);
  }
  CivilDate date = from.date();
  // The amount is split apart from the date, which takes longer to find.
  const int64_t months = amount * sign * (unit == ChronoUnit::kYears ? 12 : 1);
  date.month += FloorModulo(months, 12);
  const int64_t carried = date.month > 12 ? 1 : 0;
  date.month -= 12 * carried;
  date.year += FloorDivide(months, 12) + carried;
  if (date.day > 28) date.day = std::min(date.day, DaysInMonth(date.year, date.month));
  return OnDay(from, EpochDayOf(date, Calendar::kIso), Temporal::Packed(date));
}

// For the members that name their unit or field, which only the classes that have it offer.
KILN_INLINE Value Stepped(Value self, int64_t amount, int64_t sign, ChronoUnit unit) {
  switch (unit) {
    case ChronoUnit::kDays:
    case ChronoUnit::kWeeks: return AddedDays(self, amount, sign, unit);
    case ChronoUnit::kMonths:
    case ChronoUnit::kYears: return AddedMonths(self, amount, sign, unit);
    default: return Added(self, Nanoseconds{amount} * sign, unit);
  }
}

KILN_INLINE int64_t FieldOf(Value self, TimeField field) {
  switch (field) {
    case kYear: return self.As<Temporal>()->date().year;
    case kMonthOfYear: return self.As<Temporal>()->date().month;
    case kDayOfMonth: return self.As<Temporal>()->date().day;
    default: return MomentIn(self).Get(field);
  }
}

const Moment& Expected(Value value, const Type& type) {
  return MomentIn(CheckReceiver(value, type));
}

}  // namespace

[[gnu::noinline]] Value WithTimeField(Value self, TimeField field, int64_t value) {
  if (field != kOffsetSeconds) return Like(self, MomentIn(self).With(field, value));
  Moment moment = MomentIn(self);
  moment.Get(field);
  const Zone* zone = OffsetZone(value);
  // A ZonedDateTime keeps the offset that its zone has.
  if (self.Is(kOffsetDateTimeType)) moment.zone = zone;
  return Like(self, moment);
}

[[gnu::noinline]] Value JoinDateAndTime(const Type& type, Value date, Value time,
                                        const Zone* zone) {
  return NewTemporalFrom(type,
                         {MomentIn(date).epoch_day, MomentIn(time).nano_of_day, zone, true, true});
}

[[gnu::noinline]] Value SeenInZone(const Type& type, Nanoseconds since_epoch, Value zone) {
  return NewTemporalFrom(type, Moment::InZone(since_epoch, ZoneIdOf(zone), Calendar::kIso));
}

Nanoseconds SinceEpochOfOther(Value self, Value other) {
  return Expected(other, *TypeOf(self)).since_epoch();
}

bool TemporalHas(Value self, Value part) {
  if (part.Is(kChronoUnitType)) return MomentIn(self).Has(ChronoUnitOf(part));
  return !part.IsNil() && MomentIn(self).Has(ChronoFieldOf(part));
}
int64_t TemporalGetLong(Value self, Value field) {
  return MomentIn(self).Get(ChronoFieldOf(field));
}
int64_t TemporalGet(Value self, Value field) {
  const TimeField wanted = ChronoFieldOf(field);
  if (IsInRange(wanted, int64_t{INT32_MAX} + 1)) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType,
             "Invalid field '%s' for get() method, use getLong() instead", field.As<Enum>()->text);
  }
  return MomentIn(self).Get(wanted);
}
Value TemporalWith(Value self, Value field, int64_t value) {
  return WithTimeField(self, ChronoFieldOf(field), value);
}
Value TemporalAdjusted(Value self, Value adjuster) {
  if (adjuster.Is(kMonthType)) return WithTimeField(self, kMonthOfYear, MonthNumber(adjuster));
  if (adjuster.Is(kDayOfWeekType))
    return WithTimeField(self, kDayOfWeek, adjuster.As<Enum>()->ordinal + 1);
  if (adjuster.Is(kZoneOffsetType))
    return WithTimeField(self, kOffsetSeconds, ZoneIdOf(adjuster)->offset);
  if (adjuster.Is(*TypeOf(self))) return adjuster;
  const Moment& other = MomentIn(adjuster);
  if (other.is_instant)
    return WithTimeField(WithTimeField(self, kInstantSeconds, other.Get(kInstantSeconds)),
                         kNanoOfSecond, other.Get(kNanoOfSecond));
  if (other.has_date) self = WithTimeField(self, kEpochDay, other.epoch_day);
  return other.has_time ? WithTimeField(self, kNanoOfDay, other.nano_of_day) : self;
}
Value TemporalPlus(Value self, int64_t amount, Value unit) {
  return Added(self, amount, ChronoUnitOf(unit));
}
Value TemporalMinus(Value self, int64_t amount, Value unit) {
  return Added(self, -Nanoseconds{amount}, ChronoUnitOf(unit));
}
Value TemporalPlusAmount(Value self, Value amount) {
  return Like(self, PlusAmount(MomentIn(self), amount, 1));
}
Value TemporalMinusAmount(Value self, Value amount) {
  return Like(self, PlusAmount(MomentIn(self), amount, -1));
}
int64_t TemporalUntil(Value self, Value end, Value unit) {
  return UnitsBetween(self, end, ChronoUnitOf(unit));
}
Value TemporalTruncated(Value self, Value unit) {
  if (ChronoUnitOf(unit) > ChronoUnit::kDays) ThrowUnsupportedUnit(ChronoUnitOf(unit));
  Moment moment = MomentIn(self);
  moment.nano_of_day -= moment.nano_of_day % NanosecondsOf(ChronoUnitOf(unit));
  return Like(self, moment);
}
bool TemporalIsBefore(Value self, Value other) {
  return MomentIn(self).since_epoch() < SinceEpochOfOther(self, other);
}
bool TemporalIsAfter(Value self, Value other) {
  return MomentIn(self).since_epoch() > SinceEpochOfOther(self, other);
}
bool TemporalIsEqual(Value self, Value other) {
  return MomentIn(self).since_epoch() == SinceEpochOfOther(self, other);
}

#define KILN_TIME_UNIT(Name, ...)                          \
  Value TemporalPlus##Name(Value self, int64_t amount) {   \
    return Stepped(self, amount, 1, ChronoUnit::k##Name);  \
  }                                                        \
  Value TemporalMinus##Name(Value self, int64_t amount) {  \
    return Stepped(self, amount, -1, ChronoUnit::k##Name); \
  }
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT

#define KILN_TIME_FIELD(Name, ...)                                         \
  int64_t TemporalGet##Name(Value self) { return FieldOf(self, k##Name); } \
  Value TemporalWith##Name(Value self, int64_t value) {                    \
    return WithTimeField(self, k##Name, value);                            \
  }
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

Value TemporalMonth(Value self) { return MonthNumbered(TemporalGetMonthOfYear(self)); }
Value TemporalWeekday(Value self) { return DayOfWeekNumbered(TemporalGetDayOfWeek(self)); }

namespace {

constexpr Member kAccessorMembers[] = {
    KILN_MEMBER("boolean isSupported(TemporalField)", TemporalHas),
    KILN_MEMBER("int get(TemporalField)", TemporalGet),
    KILN_MEMBER("long getLong(TemporalField)", TemporalGetLong),
};

constexpr Member kTemporalMembers[] = {
    KILN_ARITHMETIC(Temporal), KILN_MEMBER("boolean isSupported(TemporalUnit)", TemporalHas),
    KILN_MEMBER("long until(Temporal, TemporalUnit)", TemporalUntil)};

constexpr HostClass kClasses[] = {KILN_CLASS(kTemporalAccessorType, kAccessorMembers),
                                  KILN_CLASS(kTemporalType, kTemporalMembers)};

}  // namespace

KILN_MODULE(Temporal, kClasses);

}  // namespace kiln
