// What java.util.Date shares with its subclasses in java.sql, some of which its members must know.
#pragma once

#include "runtime/core/time/date.h"

namespace kiln {

extern const Type kSqlDateType, kSqlTimeType, kSqlTimestampType;

Value MakeDate(const Type& type, int64_t time, int64_t extra_nanos = 0);
// In the default zone.
WallClock ClockOf(Value date);
int64_t LocalMillis(const WallClock& clock);
// As the constructors of Date take the fields.
int64_t LocalMillis(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                    int64_t second);
int64_t TimestampNanos(Value self);
bool DateBefore(Value self, Value other);
bool DateAfter(Value self, Value other);

}  // namespace kiln
