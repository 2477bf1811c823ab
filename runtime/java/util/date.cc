// The members of java.util.Date, and the types of its subclasses.
#include "runtime/java/util/date.h"

#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/legacy_zone.h"
#include "runtime/java/time/temporal.h"

namespace kiln {
namespace {

constexpr int64_t kFirstYear = 1900;  // what the year 0 means to these classes

WallClock ClockOfFields(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                        int64_t second) {
  return {year + kFirstYear, month + 1, day, hour, minute, second};
}

// Date's own methods do not ask `getTime`.
Moment LocalMoment(Value date) {
  const int64_t time = date.As<Date>()->time;
  return MomentOfMillis(time, DefaultZone().At(time).total());
}

// As in the JDK, a java.sql.Date has no time of day, and a java.sql.Time no day.
Value Unless(const Type& type, Value date, const Type& exception = kIllegalArgumentExceptionType) {
  if (IsBuiltOn(date, type)) Throw(NewThrowable(exception, kNil));
  return date;
}
Value WithTimeOfDay(Value date) { return Unless(kSqlDateType, date); }
Value WithDay(Value date) { return Unless(kSqlTimeType, date); }

int64_t YearOfEra(const WallClock& clock) { return clock.year > 0 ? clock.year : 1 - clock.year; }

std::string DayText(const WallClock& clock) {
  return Padded(YearOfEra(clock), 4) + "-" + Padded(clock.month, 2) + "-" + Padded(clock.day, 2);
}
std::string TimeText(const WallClock& clock) {
  return Padded(clock.hour, 2) + ":" + Padded(clock.minute, 2) + ":" + Padded(clock.second, 2);
}

Nanoseconds SinceEpoch(Value date) {
  return Nanoseconds{DateTime(date)} * kNanosPerMilli + date.As<Date>()->extra_nanos;
}

}  // namespace

Value MakeDate(const Type& type, int64_t time, int64_t extra_nanos) {
  Date* date = NewDate(time).As<Date>();
  date->type = &type;
  date->extra_nanos = extra_nanos;
  return date;
}

WallClock ClockOf(Value date) { return WallClock::Of(LocalMoment(date)); }

int64_t LocalMillis(const WallClock& clock) {
  const int64_t local = clock.ToMillis();
  return WrappingAddLong(local, -DefaultZone().AtWall(local).total());
}
int64_t LocalMillis(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                    int64_t second) {
  return LocalMillis(ClockOfFields(year, month, day, hour, minute, second));
}

static void SetDateField(Value self, int64_t WallClock::* field, int64_t value) {
  WallClock clock = ClockOf(self);
  clock.*field = value;
  self.As<Date>()->time = LocalMillis(clock);
}

Value NewCurrentDate() { return NewDate(ExactLong(CurrentTime() / kNanosPerMilli)); }
int64_t DateUtc(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                int64_t second) {
  return ClockOfFields(year, month, day, hour, minute, second).ToMillis();
}
Value DateOfSecond(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                   int64_t second) {
  return NewDate(LocalMillis(year, month, day, hour, minute, second));
}
Value DateOfMinute(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute) {
  return DateOfSecond(year, month, day, hour, minute, 0);
}
Value DateOfDay(int64_t year, int64_t month, int64_t day) {
  return DateOfMinute(year, month, day, 0, 0);
}
Value DateOfInstant(Value instant) {
  return NewDate(InstantToEpochMilli(CheckReceiver(instant, kInstantType)));
}
Value DateClone(Value self) {
  const Date* date = self.As<Date>();
  return OfSameClass(MakeDate(*BuiltInTypeOf(date), date->time, date->extra_nanos), self);
}

void DateSetTime(Value self, int64_t time) {
  self.As<Date>()->time = time;
  self.As<Date>()->extra_nanos = 0;
}
bool DateBefore(Value self, Value other) {
  return InheritedSlot<&Slots::compare_to>(self)(self, other) < 0;
}
bool DateAfter(Value self, Value other) {
  return InheritedSlot<&Slots::compare_to>(self)(self, other) > 0;
}

int64_t DateYear(Value self) { return YearOfEra(ClockOf(WithDay(self))) - kFirstYear; }
int64_t DateMonth(Value self) { return ClockOf(WithDay(self)).month - 1; }
int64_t DateDayOfMonth(Value self) { return ClockOf(WithDay(self)).day; }
int64_t DateDayOfWeek(Value self) { return WeekdayOf(LocalMoment(WithDay(self)).epoch_day) % 7; }
int64_t DateHours(Value self) { return ClockOf(WithTimeOfDay(self)).hour; }
int64_t DateMinutes(Value self) { return ClockOf(WithTimeOfDay(self)).minute; }
int64_t DateSeconds(Value self) { return ClockOf(WithTimeOfDay(self)).second; }
int64_t DateZoneOffset(Value self) { return -LocalMoment(self).offset / 60; }
void DateSetYear(Value self, int64_t year) {
  SetDateField(WithDay(self), &WallClock::year, year + kFirstYear);
}
void DateSetMonth(Value self, int64_t month) {
  SetDateField(WithDay(self), &WallClock::month, month + 1);
}
void DateSetDayOfMonth(Value self, int64_t day) {
  SetDateField(WithDay(self), &WallClock::day, day);
}
void DateSetHours(Value self, int64_t hour) {
  SetDateField(WithTimeOfDay(self), &WallClock::hour, hour);
}
void DateSetMinutes(Value self, int64_t minute) {
  SetDateField(WithTimeOfDay(self), &WallClock::minute, minute);
}
void DateSetSeconds(Value self, int64_t second) {
  SetDateField(WithTimeOfDay(self), &WallClock::second, second);
}
Value DateToGmtString(Value self) {
  const WallClock clock = WallClock::Of(MomentOfMillis(DateTime(self), 0));
  return NewString(Padded(clock.day, 1) + " " + std::string(MonthName(clock.month), 3) + " " +
                   Padded(YearOfEra(clock), 1) + " " + TimeText(clock) + " GMT");
}
Value DateToInstant(Value self) {
  for (const Type* type : {&kSqlDateType, &kSqlTimeType})
    Unless(*type, self, kUnsupportedOperationExceptionType);
  return NewInstant(SinceEpoch(self));
}

int64_t TimestampNanos(Value self) { return FloorModulo(SinceEpoch(self), kNanosPerSecond); }

namespace {

int64_t CompareTimestamp(Value self, Value other) {
  const Nanoseconds difference = SinceEpoch(self) - SinceEpoch(other);
  return int64_t{difference > 0} - int64_t{difference < 0};
}

Value DescribeTimestamp(Value self) {
  const WallClock clock = ClockOf(self);
  std::string fraction = Padded(TimestampNanos(self), 9);
  fraction.resize(std::max<size_t>(fraction.find_last_not_of('0') + 1, 1));
  return NewString(DayText(clock) + " " + TimeText(clock) + "." + fraction);
}

constexpr Slots kSqlTimeSlots{
    .to_string = [](Value self) { return NewString(TimeText(ClockOf(self))); },
    .equals = DatesEqual,
    .hash_code = DateHashCode,
    .compare_to = CompareDates};
constexpr Slots kSqlDateSlots{
    .to_string = [](Value self) { return NewString(DayText(ClockOf(self))); },
    .equals = DatesEqual,
    .hash_code = DateHashCode,
    .compare_to = CompareDates};
constexpr Slots kTimestampSlots{.to_string = DescribeTimestamp,
                                .equals =
                                    [](Value self, Value other) {
                                      return IsBuiltOn(other, kSqlTimestampType) &&
                                             CompareTimestamp(self, other) == 0;
                                    },
                                .hash_code = DateHashCode,
                                .compare_to = CompareTimestamp};

#define KILN_DATE_FIELD(name, Field)             \
  KILN_MEMBER("int get" name "()", Date##Field), \
      KILN_MEMBER("void set" name "(int)", DateSet##Field)
constexpr Member kDateMembers[] = {
    KILN_MEMBER("new()", NewCurrentDate),
    KILN_MEMBER("new(long)", NewDate),
    KILN_MEMBER("new(int, int, int)", DateOfDay),
    KILN_MEMBER("new(int, int, int, int, int)", DateOfMinute),
    KILN_MEMBER("new(int, int, int, int, int, int)", DateOfSecond),
    KILN_MEMBER("static long UTC(int, int, int, int, int, int)", DateUtc),
    KILN_MEMBER("static java.util.Date from(Instant)", DateOfInstant),
    KILN_MEMBER("long getTime()", DateTime),
    KILN_MEMBER("void setTime(long)", DateSetTime),
    KILN_MEMBER("boolean before(java.util.Date)", DateBefore),
    KILN_MEMBER("boolean after(java.util.Date)", DateAfter),
    KILN_MEMBER("Object clone()", DateClone),
    KILN_DATE_FIELD("Year", Year),
    KILN_DATE_FIELD("Month", Month),
    KILN_DATE_FIELD("Date", DayOfMonth),
    KILN_DATE_FIELD("Hours", Hours),
    KILN_DATE_FIELD("Minutes", Minutes),
    KILN_DATE_FIELD("Seconds", Seconds),
    KILN_MEMBER("int getDay()", DateDayOfWeek),
    KILN_MEMBER("int getTimezoneOffset()", DateZoneOffset),
    KILN_MEMBER("String toGMTString()", DateToGmtString),
    KILN_MEMBER("Instant toInstant()", DateToInstant),
};
#undef KILN_DATE_FIELD

constexpr HostClass kClasses[] = {KILN_CLASS(kDateType, kDateMembers)};

constexpr Type SqlType(const char* name, const Slots& slots) {
  return {.name = name,
          .superclass = &kDateType,
          .is_extensible = true,
          .interfaces = kComparable | kCloneable | kSerializable,
          .slots = &slots};
}

}  // namespace

constinit const Type kSqlDateType = SqlType("java.sql.Date", kSqlDateSlots);
constinit const Type kSqlTimeType = SqlType("java.sql.Time", kSqlTimeSlots);
constinit const Type kSqlTimestampType = SqlType("java.sql.Timestamp", kTimestampSlots);

KILN_MODULE(Dates, kClasses);

}  // namespace kiln
