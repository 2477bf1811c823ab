// The part of java.util.Calendar that any program may need: #inst prints one.
#pragma once

#include "runtime/core/time/date.h"

namespace kiln {

extern const Type kCalendarType;

// How each Calendar begins. Through it, only a program that makes one links its arithmetic.
struct CalendarHead : Object {
  Moment (*moment_of)(Value self);
};

inline Moment MomentOfCalendar(Value calendar) {
  return calendar.As<CalendarHead>()->moment_of(calendar);
}

}  // namespace kiln
