// The members that the classes which hold a Moment share.
#include "runtime/java/time/temporal_members.h"

#include <algorithm>
#include <new>

#include "runtime/core/memory.h"

namespace kiln {

namespace {

using enum TimeField;

[[gnu::noinline]] Value Added(Value self, Nanoseconds amount, ChronoUnit unit) {
  // The sum is made in its place, since a copy would have to wait for the narrow stores to it.
  const Moment& moment = MomentIn(self);
  return new (Allocate(sizeof(Temporal))) Temporal{*self.object, moment.Plus(amount, unit)};
}

// The same time on another day.
KILN_INLINE Value OnDay(const Temporal& from, int64_t epoch_day, int64_t packed_date = 0) {
  auto* moved = New<Temporal>(*from.type);
  moved->moment = from.moment;
  moved->moment.epoch_day = epoch_day;
  moved->packed_date = packed_date;
  if (KILN_LIKELY(from.moment.zone == nullptr)) return moved;
  return NewTemporal(moved->moment.OnClocksOf(from.moment.zone, from.moment.offset));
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

[[gnu::noinline]] Value WithTimeField(Value self, TimeField field, int64_t value) {
  return NewTemporal(MomentIn(self).With(field, value));
}

}  // namespace

[[gnu::noinline]] Value JoinDateAndTime(TimeShape shape, Value date, Value time, Value zone) {
  Moment moment{.epoch_day = MomentIn(date).epoch_day,
                .nano_of_day = MomentIn(time).nano_of_day,
                .shape = shape};
  if (shape == TimeShape::kZoned) return NewTemporal(moment.OnClocksOf(ZoneIdOf(zone)));
  if (shape != TimeShape::kDateTime) moment.offset = static_cast<int32_t>(ZoneIdOf(zone)->offset);
  return NewTemporal(moment.As(shape));
}

[[gnu::noinline]] Value SeenInZone(TimeShape shape, Nanoseconds since_epoch, Value zone) {
  const Moment zoned = Moment::InZone(since_epoch, ZoneIdOf(zone));
  return NewTemporal(shape == TimeShape::kZoned ? zoned : zoned.As(shape));
}

Nanoseconds SinceEpochOfOther(Value self, Value other) {
  if (other.Is(*TypeOf(self))) return MomentIn(other).since_epoch();
  return MomentFrom(MomentIn(self).shape, other).since_epoch();
}

Value PlusChronoUnits(Value self, int64_t amount, ChronoUnit unit) {
  return MomentIn(self).has_date() ? Stepped(self, amount, 1, unit) : Added(self, amount, unit);
}

Value TemporalTruncated(Value self, Value unit) {
  const Moment& moment = MomentIn(self);
  Moment cut = moment;
  cut.nano_of_day -= cut.nano_of_day % TruncationLength(unit);
  return NewTemporal(cut.zone != nullptr ? cut.OnClocksOf(cut.zone, cut.offset) : cut);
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

#define KILN_TIME_FIELD(Name, ...)                                                    \
  int64_t TemporalGet##Name(Value self) { return self.As<Temporal>()->Get(k##Name); } \
  Value TemporalWith##Name(Value self, int64_t value) {                               \
    return WithTimeField(self, k##Name, value);                                       \
  }
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

Value TemporalMonth(Value self) { return MonthNumbered(TemporalGetMonthOfYear(self)); }
Value TemporalWeekday(Value self) { return DayOfWeekNumbered(TemporalGetDayOfWeek(self)); }
Value TemporalOffset(Value self) { return OffsetZone(MomentIn(self).offset); }
Value TemporalChronology(Value /*self*/) { return IsoChronologyInstance(); }
bool TemporalIsInLeapYear(Value self) { return IsLeapYear(TemporalGetYear(self)); }
int64_t TemporalYearLength(Value self) { return TemporalIsInLeapYear(self) ? 366 : 365; }
int64_t TemporalMonthLength(Value self) {
  return DaysInMonth(TemporalGetYear(self), TemporalGetMonthOfYear(self));
}

}  // namespace kiln
