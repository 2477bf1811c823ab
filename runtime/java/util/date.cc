// The members of java.util.Date, and the types of its subclasses.
#include "runtime/java/util/date.h"

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/date.h"
#include "runtime/java/time/pattern.h"
#include "runtime/java/time/temporal.h"

namespace kiln {
namespace {

constexpr int64_t kFirstYear = 1900;  // what the year 0 means to these classes

}  // namespace

Value MakeDate(const Type& type, int64_t time, int64_t extra_nanos) {
  Date* date = New<Date>(type);
  date->time = time;
  date->extra_nanos = extra_nanos;
  return date;
}

namespace {

WallClock ClockOf(Value date) { return WallClock::Of(StoredMoment(date)); }

// As in the JDK, a java.sql.Date has no time of day.
Value WithTimeOfDay(Value date, const Type& exception = kIllegalArgumentExceptionType) {
  if (IsBuiltOn(date, kSqlDateType)) Throw(NewThrowable(exception, kNil));
  return date;
}

}  // namespace

void SetDateField(Value self, int64_t WallClock::* field, int64_t value) {
  WallClock clock = ClockOf(self);
  clock.*field = value;
  self.As<Date>()->time = clock.ToMillis();
}

namespace {

Value Formatted(Value date, const char* pattern) {
  return FormatMoment(MomentOfDate(date), pattern, Dialect::kLegacy);
}

}  // namespace

Value NewCurrentDate() { return NewDate(ExactLong(CurrentTime() / kNanosPerMilli)); }
int64_t DateUtc(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                int64_t second) {
  return WallClock{year + kFirstYear, month + 1, day, hour, minute, second}.ToMillis();
}
Value DateOfSecond(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                   int64_t second) {
  return NewDate(DateUtc(year, month, day, hour, minute, second));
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

int64_t DateYear(Value self) { return StoredMoment(self).Get(TimeField::kYearOfEra) - kFirstYear; }
int64_t DateMonth(Value self) { return ClockOf(self).month - 1; }
int64_t DateDayOfMonth(Value self) { return ClockOf(self).day; }
int64_t DateDayOfWeek(Value self) { return WeekdayOf(StoredMoment(self).epoch_day) % 7; }
int64_t DateHours(Value self) { return ClockOf(WithTimeOfDay(self)).hour; }
int64_t DateMinutes(Value self) { return ClockOf(WithTimeOfDay(self)).minute; }
int64_t DateSeconds(Value self) { return ClockOf(WithTimeOfDay(self)).second; }
int64_t DateZoneOffset(Value /*self*/) { return 0; }
void DateSetYear(Value self, int64_t year) {
  SetDateField(self, &WallClock::year, year + kFirstYear);
}
void DateSetMonth(Value self, int64_t month) { SetDateField(self, &WallClock::month, month + 1); }
void DateSetDayOfMonth(Value self, int64_t day) { SetDateField(self, &WallClock::day, day); }
void DateSetHours(Value self, int64_t hour) {
  SetDateField(WithTimeOfDay(self), &WallClock::hour, hour);
}
void DateSetMinutes(Value self, int64_t minute) {
  SetDateField(WithTimeOfDay(self), &WallClock::minute, minute);
}
void DateSetSeconds(Value self, int64_t second) {
  SetDateField(WithTimeOfDay(self), &WallClock::second, second);
}
Value DateToGmtString(Value self) { return Formatted(self, "d MMM y HH:mm:ss 'GMT'"); }
Value DateToInstant(Value self) {
  return NewInstant(
      MomentOfDate(WithTimeOfDay(self, kUnsupportedOperationExceptionType)).since_epoch());
}

int64_t TimestampNanos(Value self) { return MomentOfDate(self).nano_of_day % kNanosPerSecond; }

namespace {

int64_t CompareTimestamp(Value self, Value other) {
  const Nanoseconds difference =
      MomentOfDate(self).since_epoch() - MomentOfDate(other).since_epoch();
  return int64_t{difference > 0} - int64_t{difference < 0};
}

constexpr Slots kSqlDateSlots{.to_string = [](Value self) { return Formatted(self, "yyyy-MM-dd"); },
                              .equals = DatesEqual,
                              .hash_code = DateHashCode,
                              .compare_to = CompareDates};
constexpr Slots kTimestampSlots{
    .to_string =
        [](Value self) {
          const char* pattern =
              TimestampNanos(self) == 0 ? "yyyy-MM-dd HH:mm:ss.0" : "yyyy-MM-dd HH:mm:ssf";
          return FormatMoment(MomentOfDate(self), pattern, Dialect::kIso);
        },
    .equals =
        [](Value self, Value other) {
          return IsBuiltOn(other, kSqlTimestampType) && CompareTimestamp(self, other) == 0;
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
constinit const Type kSqlTimestampType = SqlType("java.sql.Timestamp", kTimestampSlots);

KILN_MODULE(Dates, kClasses);

}  // namespace kiln
