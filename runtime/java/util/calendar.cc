// java.util.Calendar and GregorianCalendar, with the weeks of the United States: they begin on
// Sunday, and the first one holds 1 January.
#include "runtime/core/time/calendar.h"

#include "runtime/core/errors.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/time/date.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {
namespace {

// clang-format off
#define KILN_CALENDAR_FIELDS(X) \
  X(ERA, 0) X(YEAR, 1) X(MONTH, 2) X(WEEK_OF_YEAR, 3) X(WEEK_OF_MONTH, 4) X(DATE, 5) \
  X(DAY_OF_MONTH, 5) X(DAY_OF_YEAR, 6) X(DAY_OF_WEEK, 7) X(DAY_OF_WEEK_IN_MONTH, 8) X(AM_PM, 9) \
  X(HOUR, 10) X(HOUR_OF_DAY, 11) X(MINUTE, 12) X(SECOND, 13) X(MILLISECOND, 14) \
  X(ZONE_OFFSET, 15) X(DST_OFFSET, 16)
#define KILN_CALENDAR_CONSTANTS(X) \
  KILN_CALENDAR_FIELDS(X) X(AM, 0) X(PM, 1) \
  X(SUNDAY, 1) X(MONDAY, 2) X(TUESDAY, 3) X(WEDNESDAY, 4) X(THURSDAY, 5) X(FRIDAY, 6) \
  X(SATURDAY, 7) X(JANUARY, 0) X(FEBRUARY, 1) X(MARCH, 2) X(APRIL, 3) X(MAY, 4) X(JUNE, 5) \
  X(JULY, 6) X(AUGUST, 7) X(SEPTEMBER, 8) X(OCTOBER, 9) X(NOVEMBER, 10) X(DECEMBER, 11)
// clang-format on

#define KILN_ENUMERATOR(name, number) k##name = (number),
enum Field : uint8_t { KILN_CALENDAR_FIELDS(KILN_ENUMERATOR) };
#undef KILN_ENUMERATOR

Field FieldNumbered(int64_t number) {
  if (number < kERA || number > kDST_OFFSET)
    ThrowNew(kArrayIndexOutOfBoundsExceptionType, "No field %ld", number);
  return static_cast<Field>(number);
}

WallClock& Pending(Value self) {
  GregorianCalendar& calendar = CalendarIn(self);
  if (!calendar.is_pending)
    calendar.pending = WallClock::Of(MomentOfMillis(calendar.time, calendar.zone));
  calendar.is_pending = true;
  return calendar.pending;
}

// The week that holds a day, counting from that of the day `days_before` earlier.
int64_t WeekNumber(int64_t epoch_day, int64_t days_before) {
  return (days_before + WeekdayOf(epoch_day - days_before) % 7) / 7 + 1;
}

int64_t DaysInYearOf(const Moment& at) {
  return IsLeapYear(at.date().year, at.calendar) ? 366 : 365;
}

int64_t ReadField(const Moment& at, Field field) {
  const int64_t day_of_year = at.Get(TimeField::kDayOfYear);
  const int64_t day_of_week = WeekdayOf(at.epoch_day) % 7 + 1;
  switch (field) {
    case kERA: return at.Get(TimeField::kEra);
    case kYEAR: return at.Get(TimeField::kYearOfEra);
    case kMONTH: return at.date().month - 1;
    case kWEEK_OF_YEAR:
      if (day_of_year + 7 - day_of_week > DaysInYearOf(at)) return 1;
      return WeekNumber(at.epoch_day, day_of_year - 1);
    case kWEEK_OF_MONTH: return WeekNumber(at.epoch_day, at.date().day - 1);
    case kDATE: return at.date().day;
    case kDAY_OF_YEAR: return day_of_year;
    case kDAY_OF_WEEK: return day_of_week;
    case kDAY_OF_WEEK_IN_MONTH: return at.Get(TimeField::kAlignedWeekOfMonth);
    case kAM_PM: return at.Get(TimeField::kAmPmOfDay);
    case kHOUR: return at.Get(TimeField::kHourOfAmPm);
    case kHOUR_OF_DAY: return at.Get(TimeField::kHourOfDay);
    case kMINUTE: return at.Get(TimeField::kMinuteOfHour);
    case kSECOND: return at.Get(TimeField::kSecondOfMinute);
    case kMILLISECOND: return at.Get(TimeField::kMilliOfSecond);
    case kZONE_OFFSET: return at.offset() * 1000;
    case kDST_OFFSET: break;
  }
  return 0;
}

[[noreturn]] void ThrowUnsupportedField(const char* method, int64_t field) {
  ThrowNew(kLinkageErrorType, "Kiln's Calendar.%s does not take the field %ld", method, field);
}

ChronoUnit UnitOf(Field field) {
  switch (field) {
    case kYEAR: return ChronoUnit::kYears;
    case kMONTH: return ChronoUnit::kMonths;
    case kWEEK_OF_YEAR:
    case kWEEK_OF_MONTH:
    case kDAY_OF_WEEK_IN_MONTH: return ChronoUnit::kWeeks;
    case kDATE:
    case kDAY_OF_YEAR:
    case kDAY_OF_WEEK: return ChronoUnit::kDays;
    case kAM_PM: return ChronoUnit::kHalfDays;
    case kHOUR:
    case kHOUR_OF_DAY: return ChronoUnit::kHours;
    case kMINUTE: return ChronoUnit::kMinutes;
    case kSECOND: return ChronoUnit::kSeconds;
    case kMILLISECOND: return ChronoUnit::kMillis;
    default: ThrowUnsupportedField("add or set", field);
  }
}

}  // namespace

void CalendarSetMillis(Value self, int64_t time) {
  CalendarIn(self).time = time;
  CalendarIn(self).is_pending = false;
}

Value CalendarOfSecond(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                       int64_t second) {
  return GcNew<GregorianCalendar>(Object{&kGregorianCalendarType}, TimeZoneOf(DefaultTimeZone()), 0,
                                  WallClock{year, month + 1, day, hour, minute, second}, true);
}
Value CalendarOfMinute(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute) {
  return CalendarOfSecond(year, month, day, hour, minute, 0);
}
Value CalendarOfDay(int64_t year, int64_t month, int64_t day) {
  return CalendarOfMinute(year, month, day, 0, 0);
}
Value CalendarNowIn(Value zone) {
  return GcNew<GregorianCalendar>(Object{&kGregorianCalendarType}, TimeZoneOf(zone),
                                  ExactLong(CurrentTime() / kNanosPerMilli));
}
Value CalendarNow() { return CalendarNowIn(DefaultTimeZone()); }
Value CalendarClone(Value self) { return GcNew<GregorianCalendar>(CalendarIn(self)); }

int64_t CalendarGet(Value self, int64_t field) {
  return ReadField(MomentOfCalendar(self), FieldNumbered(field));
}

void CalendarSet(Value self, int64_t number, int64_t value) {
  const Field field = FieldNumbered(number);
  WallClock& clock = Pending(self);
  const Moment at = MomentOfMillis(clock.ToMillis());
  const int64_t change = value - ReadField(at, field);
  switch (field) {
    case kERA: clock.year = change == 0 ? clock.year : 1 - clock.year; break;
    case kYEAR: clock.year = clock.year > 0 ? value : 1 - value; break;
    case kMONTH: clock.month = value + 1; break;
    case kDATE: clock.day = value; break;
    case kHOUR_OF_DAY: clock.hour = value; break;
    case kMINUTE: clock.minute = value; break;
    case kSECOND: clock.second = value; break;
    case kMILLISECOND: clock.millisecond = value; break;
    default: clock = WallClock::Of(at.Plus(change, UnitOf(field)));
  }
}
void CalendarSetDay(Value self, int64_t year, int64_t month, int64_t day) {
  CalendarSet(self, kYEAR, year);
  CalendarSet(self, kMONTH, month);
  CalendarSet(self, kDATE, day);
}
void CalendarSetMinute(Value self, int64_t year, int64_t month, int64_t day, int64_t hour,
                       int64_t minute) {
  CalendarSetDay(self, year, month, day);
  CalendarSet(self, kHOUR_OF_DAY, hour);
  CalendarSet(self, kMINUTE, minute);
}
void CalendarSetSecond(Value self, int64_t year, int64_t month, int64_t day, int64_t hour,
                       int64_t minute, int64_t second) {
  CalendarSetMinute(self, year, month, day, hour, minute);
  CalendarSet(self, kSECOND, second);
}
void CalendarClear(Value self) { Pending(self) = {}; }

void CalendarAdd(Value self, int64_t number, int64_t amount) {
  const Moment at = MomentOfCalendar(self);
  const Field field = FieldNumbered(number);
  // Years before the common era count backwards.
  const bool is_reversed = field == kYEAR && at.date().year <= 0;
  CalendarSetMillis(self,
                    ExactLong(at.Plus(is_reversed ? -amount : amount, UnitOf(field)).since_epoch() /
                              kNanosPerMilli));
}

int64_t CalendarActualMinimum(Value /*self*/, int64_t field) {
  if (field == kWEEK_OF_MONTH || field >= kZONE_OFFSET)
    ThrowUnsupportedField("getActualMinimum", field);
  return FieldNumbered(field) == kERA || field == kMONTH || field >= kAM_PM ? 0 : 1;
}

int64_t CalendarActualMaximum(Value self, int64_t field) {
  const Moment at = MomentOfCalendar(self);
  switch (FieldNumbered(field)) {
    case kERA:
    case kAM_PM: return 1;
    case kMONTH:
    case kHOUR: return 11;
    case kDATE: return DaysInMonth(at.date().year, at.date().month, at.calendar);
    case kDAY_OF_YEAR: return DaysInYearOf(at);
    case kDAY_OF_WEEK: return 7;
    case kHOUR_OF_DAY: return 23;
    case kMINUTE:
    case kSECOND: return 59;
    case kMILLISECOND: return 999;
    default: ThrowUnsupportedField("getActualMaximum or roll", field);
  }
}

void CalendarRoll(Value self, int64_t field, int64_t amount) {
  if (field == kYEAR) return CalendarAdd(self, field, amount);
  const int64_t most = CalendarActualMaximum(self, field);
  const int64_t least = CalendarActualMinimum(self, field);
  const int64_t old = CalendarGet(self, field) - least;
  CalendarAdd(self, field, FloorModulo(old + amount, most - least + 1) - old);
}

void CalendarSetTime(Value self, Value date) { CalendarSetMillis(self, DateTime(date)); }
void CalendarSetZone(Value self, Value zone) {
  CalendarIn(self).zone = Published(TimeZoneOf(zone));
}
void CalendarSetLenient(Value self, bool is_lenient) { CalendarIn(self).is_strict = !is_lenient; }
int64_t CalendarFirstDayOfWeek(Value /*self*/) { return 1; }
bool CalendarIsLeapYear(Value /*self*/, int64_t year) {
  return IsLeapYear(year, Calendar::kHybrid);
}
Value CalendarToInstant(Value self) { return NewInstant(MomentOfCalendar(self).since_epoch()); }
Value CalendarToZoned(Value self) {
  return NewTemporalFrom(kZonedDateTimeType,
                         Moment::InZone(MomentOfCalendar(self).since_epoch(),
                                        ZoneNamed(CalendarIn(self).zone->id), Calendar::kIso));
}

bool CalendarBefore(Value self, Value other) {
  return other.Is(kGregorianCalendarType) && CompareCalendars(self, other) < 0;
}
bool CalendarAfter(Value self, Value other) {
  return other.Is(kGregorianCalendarType) && CompareCalendars(self, other) > 0;
}

#define KILN_CONSTANT(name, number) \
  int64_t Calendar##name() { return number; }
KILN_CALENDAR_CONSTANTS(KILN_CONSTANT)
#undef KILN_CONSTANT

namespace {

#define KILN_CONSTANT(name, number) KILN_MEMBER("static int " #name, Calendar##name),
constexpr Member kCalendarMembers[] = {
    KILN_MEMBER("static Calendar getInstance()", CalendarNow),
    KILN_MEMBER("static Calendar getInstance(TimeZone)", CalendarNowIn),
    KILN_MEMBER("int get(int)", CalendarGet),
    KILN_MEMBER("void set(int, int)", CalendarSet),
    KILN_MEMBER("void set(int, int, int)", CalendarSetDay),
    KILN_MEMBER("void set(int, int, int, int, int)", CalendarSetMinute),
    KILN_MEMBER("void set(int, int, int, int, int, int)", CalendarSetSecond),
    KILN_MEMBER("void add(int, int)", CalendarAdd),
    KILN_MEMBER("void roll(int, int)", CalendarRoll),
    KILN_MEMBER("void clear()", CalendarClear),
    KILN_MEMBER("int getActualMinimum(int)", CalendarActualMinimum),
    KILN_MEMBER("int getActualMaximum(int)", CalendarActualMaximum),
    KILN_MEMBER("int getFirstDayOfWeek()", CalendarFirstDayOfWeek),
    KILN_MEMBER("java.util.Date getTime()", CalendarTime),
    KILN_MEMBER("void setTime(java.util.Date)", CalendarSetTime),
    KILN_MEMBER("long getTimeInMillis()", CalendarMillis),
    KILN_MEMBER("void setTimeInMillis(long)", CalendarSetMillis),
    KILN_MEMBER("TimeZone getTimeZone()", CalendarZone),
    KILN_MEMBER("void setTimeZone(TimeZone)", CalendarSetZone),
    KILN_MEMBER("boolean isLenient()", CalendarIsLenient),
    KILN_MEMBER("void setLenient(boolean)", CalendarSetLenient),
    KILN_MEMBER("boolean before(Object)", CalendarBefore),
    KILN_MEMBER("boolean after(Object)", CalendarAfter),
    KILN_MEMBER("Object clone()", CalendarClone),
    KILN_MEMBER("Instant toInstant()", CalendarToInstant),
    KILN_CALENDAR_CONSTANTS(KILN_CONSTANT)};
#undef KILN_CONSTANT

constexpr Member kGregorianMembers[] = {
    KILN_MEMBER("new()", CalendarNow),
    KILN_MEMBER("new(TimeZone)", CalendarNowIn),
    KILN_MEMBER("new(int, int, int)", CalendarOfDay),
    KILN_MEMBER("new(int, int, int, int, int)", CalendarOfMinute),
    KILN_MEMBER("new(int, int, int, int, int, int)", CalendarOfSecond),
    KILN_MEMBER("boolean isLeapYear(int)", CalendarIsLeapYear),
    KILN_MEMBER("ZonedDateTime toZonedDateTime()", CalendarToZoned),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCalendarType, kCalendarMembers),
                                  KILN_CLASS(kGregorianCalendarType, kGregorianMembers)};

}  // namespace

KILN_MODULE(Calendars, kClasses);

}  // namespace kiln
