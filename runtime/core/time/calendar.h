// The representation of java.util.GregorianCalendar.
#pragma once

#include "runtime/core/time/date.h"

namespace kiln {

extern const Type kCalendarType, kGregorianCalendarType;

// `set` changes only `pending`, so that its calls may come in any order.
struct GregorianCalendar : Object {
  const Zone* zone;
  int64_t time;
  WallClock pending;
  bool is_pending;
  bool is_strict;
};

GregorianCalendar& CalendarIn(Value self);
int64_t CalendarMillis(Value self);
Value CalendarTime(Value self);
Value CalendarZone(Value self);
bool CalendarIsLenient(Value self);
int64_t CompareCalendars(Value self, Value other);

Moment MomentOfCalendar(Value calendar);

}  // namespace kiln
