// The part of Calendar that any program may need: #inst prints one.
#include "runtime/core/time/calendar.h"

#include "runtime/core/errors.h"
#include "runtime/core/host/hierarchy.h"

namespace kiln {

GregorianCalendar& CalendarIn(Value self) {
  return *Expect<GregorianCalendar>(self, kGregorianCalendarType);
}

int64_t CalendarMillis(Value self) {
  GregorianCalendar& calendar = CalendarIn(self);
  if (!calendar.is_pending) return calendar.time;
  if (calendar.is_strict && !calendar.pending.IsInRange()) {
    ThrowNew(kIllegalArgumentExceptionType, "A field of the calendar is out of range");
  }
  calendar.is_pending = false;
  return calendar.time = calendar.pending.ToMillis(calendar.zone->offset);
}
Moment MomentOfCalendar(Value calendar) {
  return MomentOfMillis(CalendarMillis(calendar), CalendarIn(calendar).zone);
}

Value CalendarTime(Value self) { return NewDate(CalendarMillis(self)); }
Value CalendarZone(Value self) { return CalendarIn(self).zone; }
bool CalendarIsLenient(Value self) { return !CalendarIn(self).is_strict; }

int64_t CompareCalendars(Value self, Value other) {
  return CompareDates(CalendarTime(self), CalendarTime(other));
}

namespace {

constexpr Slots kCalendarSlots{
    .equals =
        [](Value self, Value other) {
          return other.Is(kGregorianCalendarType) && CompareCalendars(self, other) == 0 &&
                 CalendarIsLenient(self) == CalendarIsLenient(other) &&
                 SlotsOf(CalendarZone(self)).equals(CalendarZone(self), CalendarZone(other));
        },
    .hash_code = [](Value self) { return DateHashCode(CalendarTime(self)); },
    .compare_to = CompareCalendars};

}  // namespace

constinit const Type kCalendarType = JvmClass({.name = "java.util.Calendar"});
constinit const Type kGregorianCalendarType =
    JvmClass({.name = "java.util.GregorianCalendar", .slots = &kCalendarSlots});

}  // namespace kiln
