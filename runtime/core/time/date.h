// The representation of java.util.Date and its subclasses.
#pragma once

#include "runtime/core/subclass.h"
#include "runtime/core/time/moment.h"

namespace kiln {

extern const Type kDateType;

struct Date : Extensible {
  int64_t time;         // in milliseconds
  int64_t extra_nanos;  // of a Timestamp: those beyond `time`
};

Value NewDate(int64_t epoch_milliseconds);
// The same, but it does not link the zones that toString needs.
Value NewBareDate(int64_t epoch_milliseconds);
// `getTime`, which a subclass may override.
int64_t DateTime(Value date);
// What clocks show at an offset of this many milliseconds.
Moment MomentOfMillis(int64_t time, int64_t offset, Calendar calendar = Calendar::kHybrid);

// The fields of a wall clock, in the hybrid calendar. Any may be out of range, and carries over.
struct WallClock {
  int64_t year = 1970, month = 1, day = 1;
  int64_t hour = 0, minute = 0, second = 0, millisecond = 0;

  static WallClock Of(const Moment& moment);
  // The milliseconds since the epoch, in UTC.
  int64_t ToMillis() const;
};

// The slots of every class of Date, but for toString.
bool DatesEqual(Value self, Value other);
int64_t DateHashCode(Value self);
int64_t CompareDates(Value self, Value other);

}  // namespace kiln
