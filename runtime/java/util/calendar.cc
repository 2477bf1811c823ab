// The members of java.util.Calendar and GregorianCalendar.
#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/time/zone_id.h"
#include "runtime/java/util/gregorian_calendar.h"
#include "runtime/java/util/hash_map.h"

namespace kiln {

using namespace calendar_field;

namespace {

// clang-format off
#define KILN_CALENDAR_CONSTANTS(X) \
  KILN_CALENDAR_FIELDS(X) X(DATE, 5) X(FIELD_COUNT, 17) X(AM, 0) X(PM, 1) \
  X(SUNDAY, 1) X(MONDAY, 2) X(TUESDAY, 3) X(WEDNESDAY, 4) X(THURSDAY, 5) X(FRIDAY, 6) \
  X(SATURDAY, 7) X(JANUARY, 0) X(FEBRUARY, 1) X(MARCH, 2) X(APRIL, 3) X(MAY, 4) X(JUNE, 5) \
  X(JULY, 6) X(AUGUST, 7) X(SEPTEMBER, 8) X(OCTOBER, 9) X(NOVEMBER, 10) X(DECEMBER, 11) \
  X(UNDECIMBER, 12) X(ALL_STYLES, 0) X(SHORT, 1) X(LONG, 2) X(SHORT_FORMAT, 1) X(LONG_FORMAT, 2) \
  X(NARROW_FORMAT, 4) X(SHORT_STANDALONE, 0x8001) X(LONG_STANDALONE, 0x8002) \
  X(NARROW_STANDALONE, 0x8004)
// clang-format on

constexpr int64_t kAllStyles = 0;
constexpr int64_t kStandalone = 0x8000;
constexpr int64_t kHour = 3'600'000;
constexpr int64_t kUsualGregorianChange = -12'219'292'800'000;

Field FieldNumbered(int64_t number, const Type& exception = kArrayIndexOutOfBoundsExceptionType) {
  if (number < 0 || number >= kFieldCount) ThrowNew(exception, "No field %ld", number);
  return static_cast<Field>(number);
}

NameStyle NameStyleNumbered(int64_t style) {
  const bool stands_alone = (style & kStandalone) != 0;
  switch (style & ~kStandalone) {
    case 1: return {NameWidth::kShort, stands_alone};
    case 2: return {NameWidth::kFull, stands_alone};
    case 4: return {NameWidth::kNarrow, stands_alone};
    default: ThrowNew(kIllegalArgumentExceptionType, "No style %ld", style);
  }
}

// For add and roll.
Field MovableField(int64_t number) {
  if (number >= kZONE_OFFSET)
    ThrowNew(kIllegalArgumentExceptionType, "An offset cannot be added to");
  return FieldNumbered(number, kIllegalArgumentExceptionType);
}

// A day that the new month lacks becomes its last.
void MoveToMonth(GregorianCalendar& calendar, int64_t year, int64_t month_from_zero) {
  year += FloorDivide(month_from_zero, 12);
  const int64_t month = FloorModulo(month_from_zero, 12) + 1;
  calendar.SetDate(
      {year, month,
       std::min(calendar.Get(kDAY_OF_MONTH), DaysInMonth(year, month, calendar.system))});
}

// It keeps the time on the wall, unless that would change the day.
void AddOnWall(GregorianCalendar& calendar, int64_t millis) {
  const auto offset = [&] { return calendar.Get(kZONE_OFFSET) + calendar.Get(kDST_OFFSET); };
  const int64_t old_offset = offset();
  const int64_t moved = WrappingAddLong(calendar.Time(), millis);
  calendar.SetTime(moved);
  if (offset() == old_offset) return;
  calendar.SetTime(moved + old_offset - offset());
  if (calendar.Local().epoch_day != MomentOfMillis(moved, old_offset).epoch_day)
    calendar.SetTime(moved);
}

// The value that `amount` steps lead to, in a circle from `least` to `most`.
int64_t Rolled(int64_t value, int64_t amount, int64_t least, int64_t most) {
  return FloorModulo(value - least + amount, most - least + 1) + least;
}

// The day stays within its month or year, and keeps its weekday if it can.
void RollWeek(GregorianCalendar& calendar, Field field, int64_t amount) {
  const Moment at = calendar.Local();
  const auto [year, month, day] = at.date();
  const bool is_in_month = field == kWEEK_OF_MONTH;
  const int64_t first = EpochDayOf({year, is_in_month ? month : 1, 1}, calendar.system);
  const int64_t last = EpochDayOf({year, is_in_month ? month + 1 : 13, 1}, calendar.system) - 1;
  const WeekRule weeks = calendar.weeks;
  const int64_t week = weeks.WeekSince(first, at.epoch_day);
  int64_t least = 1, most = calendar.ActualLimits(field).most;
  if (!is_in_month) {
    // The weeks in which this weekday is of this year.
    const int64_t earliest = week - (at.epoch_day - first) / 7,
                  latest = week + (last - at.epoch_day) / 7;
    const bool is_in_own_year = week >= least && week <= most;
    least = is_in_own_year ? std::max(least, earliest) : earliest;
    most = is_in_own_year ? std::min(most, latest) : latest;
  }
  calendar.SetDay(
      std::clamp(at.epoch_day + 7 * (Rolled(week, amount, least, most) - week), first, last));
}

}  // namespace

Value CalendarNowInBoth(Value zone, Value locale) {
  GregorianCalendar* calendar = NewCalendar(zone, WeekRuleOf(locale));
  calendar->SetTime(ExactLong(CurrentTime() / kNanosPerMilli));
  return calendar;
}
Value CalendarNowIn(Value zone) { return CalendarNowInBoth(zone, DefaultFormatLocale()); }
Value CalendarNowFor(Value locale) { return CalendarNowInBoth(DefaultTimeZone(), locale); }
Value CalendarNow() { return CalendarNowIn(DefaultTimeZone()); }

int64_t CalendarGet(Value self, int64_t field) {
  return CalendarIn(self).Get(FieldNumbered(field));
}
bool CalendarIsSet(Value self, int64_t field) {
  return CalendarIn(self).stamps[FieldNumbered(field)] != GregorianCalendar::kUnset;
}
void CalendarSet(Value self, int64_t field, int64_t value) {
  CalendarIn(self).Set(FieldNumbered(field), value);
}
void CalendarSetDay(Value self, int64_t year, int64_t month, int64_t day) {
  CalendarSet(self, kYEAR, year);
  CalendarSet(self, kMONTH, month);
  CalendarSet(self, kDAY_OF_MONTH, day);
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
void CalendarClear(Value self) { CalendarIn(self).Clear(); }
void CalendarClearField(Value self, int64_t field) { CalendarIn(self).Clear(FieldNumbered(field)); }

Value CalendarOfSecond(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                       int64_t second) {
  GregorianCalendar* calendar = NewCalendar(DefaultTimeZone(), WeekRuleOf(DefaultFormatLocale()));
  const bool is_afternoon = hour >= 12 && hour <= 23;
  calendar->fields[kAM_PM] = is_afternoon ? 1 : 0;
  calendar->fields[kHOUR] = static_cast<int32_t>(is_afternoon ? hour - 12 : hour);
  calendar->stamps[kAM_PM] = calendar->stamps[kHOUR] = GregorianCalendar::kComputed;
  CalendarSetSecond(calendar, year, month, day, hour, minute, second);
  return calendar;
}
Value CalendarOfMinute(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute) {
  return CalendarOfSecond(year, month, day, hour, minute, 0);
}
Value CalendarOfDay(int64_t year, int64_t month, int64_t day) {
  return CalendarOfMinute(year, month, day, 0, 0);
}
Value CalendarOfZoned(Value zoned) {
  const Moment& at = MomentIn(zoned);
  GregorianCalendar* calendar = NewCalendar(TimeZoneOfZoneId(at.zone), kIsoWeeks);
  calendar->system = Calendar::kIso;
  const Nanoseconds millis = FloorDivide(at.since_epoch(), kNanosPerMilli);
  if (millis != static_cast<int64_t>(millis))
    ThrowNew(kIllegalArgumentExceptionType, "The time is too far off for a Calendar");
  calendar->SetTime(static_cast<int64_t>(millis));
  return calendar;
}

void CalendarAdd(Value self, int64_t number, int64_t amount) {
  if (amount == 0) return;
  GregorianCalendar& calendar = CalendarIn(self);
  const Field field = MovableField(number);
  const int64_t year = calendar.Get(kERA) == 1 ? calendar.Get(kYEAR) : 1 - calendar.Get(kYEAR);
  const int64_t month = calendar.Get(kMONTH) + 1;
  const auto pass = [&](int64_t unit) {
    calendar.SetTime(WrappingAddLong(calendar.Time(), amount * unit));
  };
  switch (field) {
    case kERA: return calendar.Set(kERA, std::clamp<int64_t>(calendar.Get(kERA) + amount, 0, 1));
    // Years before the common era count backwards.
    case kYEAR: return MoveToMonth(calendar, year > 0 ? year + amount : year - amount, month - 1);
    case kMONTH: return MoveToMonth(calendar, year, month - 1 + amount);
    case kWEEK_OF_YEAR:
    case kWEEK_OF_MONTH:
    case kDAY_OF_WEEK_IN_MONTH: return AddOnWall(calendar, amount * 7 * kMillisPerDay);
    case kAM_PM: return AddOnWall(calendar, amount * 12 * kHour);
    case kHOUR:
    case kHOUR_OF_DAY: return pass(kHour);
    case kMINUTE: return pass(60'000);
    case kSECOND: return pass(1000);
    case kMILLISECOND: return pass(1);
    default: return AddOnWall(calendar, amount * kMillisPerDay);
  }
}

void CalendarRoll(Value self, int64_t number, int64_t amount) {
  if (amount == 0) return;
  GregorianCalendar& calendar = CalendarIn(self);
  const Field field = MovableField(number);
  const Moment at = calendar.Local();
  const int64_t old = calendar.Get(field);
  const FieldRange limits = calendar.ActualLimits(field);
  const int64_t value = Rolled(old, amount, limits.least, limits.most);
  switch (field) {
    case kMONTH: return MoveToMonth(calendar, at.date().year, value);
    case kWEEK_OF_YEAR:
    case kWEEK_OF_MONTH: return RollWeek(calendar, field, amount);
    case kDAY_OF_WEEK: {
      const int64_t place = calendar.weeks.PlaceInWeek(at.epoch_day);
      return calendar.SetDay(at.epoch_day + Rolled(place, amount, 1, 7) - place);
    }
    case kHOUR:
    case kHOUR_OF_DAY: {
      calendar.Set(field, value);
      // An hour that clocks skip is passed in the direction of the roll.
      if (calendar.is_lenient && calendar.Get(field) == old && value != old) {
        calendar.Set(field, Rolled(value, amount > 0 ? 1 : -1, limits.least, limits.most));
      }
      return;
    }
    default: return calendar.Set(field, value);
  }
}
void CalendarRollOnce(Value self, int64_t field, bool is_up) {
  CalendarRoll(self, field, is_up ? 1 : -1);
}

static FieldRange LimitsOf(Value self, int64_t field) {
  return CalendarIn(self).Limits(FieldNumbered(field));
}
int64_t CalendarMinimum(Value self, int64_t field) { return LimitsOf(self, field).least; }
int64_t CalendarGreatestMinimum(Value self, int64_t field) {
  return LimitsOf(self, field).largest_least;
}
int64_t CalendarLeastMaximum(Value self, int64_t field) {
  return LimitsOf(self, field).smallest_most;
}
int64_t CalendarMaximum(Value self, int64_t field) { return LimitsOf(self, field).most; }
int64_t CalendarActualMaximum(Value self, int64_t field) {
  GregorianCalendar copy = CalendarIn(self);
  copy.is_lenient = true;
  return copy.ActualLimits(FieldNumbered(field)).most;
}

int64_t CalendarMillis(Value self) { return CalendarIn(self).Time(); }
void CalendarSetMillis(Value self, int64_t time) { CalendarIn(self).SetTime(time); }
Value CalendarTime(Value self) { return NewDate(CalendarMillis(self)); }
void CalendarSetTime(Value self, Value date) { CalendarSetMillis(self, DateTime(date)); }
Value CalendarToInstant(Value self) {
  return NewInstant(Nanoseconds{CalendarMillis(self)} * kNanosPerMilli);
}
Value CalendarToZoned(Value self) {
  return NewTemporal(Moment::InZone(Nanoseconds{CalendarMillis(self)} * kNanosPerMilli,
                                    ZoneOfLegacy(LegacyZoneOf(CalendarIn(self).zone))));
}

// After a change of its settings, the time stays and the fields follow.
static GregorianCalendar& Unsettled(Value self) {
  CalendarIn(self).knows_fields = false;
  return CalendarIn(self);
}

Value CalendarZone(Value self) { return CalendarIn(self).zone; }
void CalendarSetZone(Value self, Value zone) {
  Unsettled(self).zone = Published(CheckReceiver(zone, kTimeZoneType));
}
bool CalendarIsLenient(Value self) { return CalendarIn(self).is_lenient; }
void CalendarSetLenient(Value self, bool is_lenient) { CalendarIn(self).is_lenient = is_lenient; }
int64_t CalendarFirstDayOfWeek(Value self) {
  return CalendarWeekday(CalendarIn(self).weeks.first_weekday);
}
void CalendarSetFirstDayOfWeek(Value self, int64_t day) {
  Unsettled(self).weeks.first_weekday = IsoWeekday(day);
}
int64_t CalendarMinimalDays(Value self) { return CalendarIn(self).weeks.minimal_days; }
void CalendarSetMinimalDays(Value self, int64_t days) { Unsettled(self).weeks.minimal_days = days; }

Value CalendarGregorianChange(Value self) {
  return NewDate(CalendarIn(self).system == Calendar::kIso ? INT64_MIN : kUsualGregorianChange);
}
void CalendarSetGregorianChange(Value self, Value date) {
  const int64_t time = DateTime(date);
  if (time != INT64_MIN && time != kUsualGregorianChange) {
    ThrowNew(kLinkageErrorType,
             "Kiln's Gregorian calendar starts on 15 October 1582, or else at Long/MIN_VALUE");
  }
  Unsettled(self).system = time == INT64_MIN ? Calendar::kIso : Calendar::kHybrid;
}
bool CalendarIsLeapYear(Value self, int64_t year) {
  return IsLeapYear(year, CalendarIn(self).system);
}
Value CalendarKind(Value /*self*/) { return NewString("gregory"); }

bool CalendarHasWeekDates(Value /*self*/) { return true; }
int64_t CalendarWeekYear(Value self) {
  GregorianCalendar& calendar = CalendarIn(self);
  return calendar.weeks.WeekYear(calendar.Local().epoch_day, calendar.system);
}
int64_t CalendarWeeksInWeekYear(Value self) {
  return CalendarIn(self).weeks.WeeksInYear(CalendarWeekYear(self), CalendarIn(self).system);
}
void CalendarSetWeekDate(Value self, int64_t year, int64_t week, int64_t weekday) {
  GregorianCalendar& calendar = CalendarIn(self);
  const WeekRule weeks = calendar.weeks;
  if (weekday < 1 || weekday > 7 ||
      (!calendar.is_lenient && (week < 1 || week > weeks.WeeksInYear(year)))) {
    ThrowNew(kIllegalArgumentExceptionType, "No day %ld in week %ld of %ld", weekday, week, year);
  }
  calendar.SetWeekDate(year, week, weekday);
  calendar.Time();
}

Value CalendarDisplayName(Value self, int64_t number, int64_t style, Value locale) {
  const Field field = FieldNumbered(number, kIllegalArgumentExceptionType);
  const TextView name = CalendarValueName(field, CalendarGet(self, field), NameStyleNumbered(style),
                                          TimeLocaleOf(locale));
  return name.empty() ? kNil : CopyToString(name);
}

Value CalendarDisplayNames(Value self, int64_t number, int64_t style, Value locale) {
  const Field field = FieldNumbered(number, kIllegalArgumentExceptionType);
  const FieldRange range = LimitsOf(self, field);
  if (CalendarValueName(field, range.least, {NameWidth::kShort}, TimeLocaleOf(locale)).empty())
    return kNil;
  const Value names = NewJavaHashMap();
  const auto add = [&](int64_t one_style) {
    for (int64_t value = range.least; value <= range.most; ++value) {
      const TextView name =
          CalendarValueName(field, value, NameStyleNumbered(one_style), TimeLocaleOf(locale));
      JavaMapPut(names, CopyToString(name), BoxInt(value));
    }
  };
  if (style != kAllStyles) {
    add(style);
    return names;
  }
  for (const int64_t width : {1, 2}) {
    add(width);
    add(width | kStandalone);
  }
  return names;
}

bool CalendarBefore(Value self, Value other) {
  return other.Is(kGregorianCalendarType) && SlotsOf(self).compare_to(self, other) < 0;
}
bool CalendarAfter(Value self, Value other) {
  return other.Is(kGregorianCalendarType) && SlotsOf(self).compare_to(self, other) > 0;
}

#define KILN_CONSTANT(name, number) \
  int64_t Calendar##name() { return number; }
KILN_CALENDAR_CONSTANTS(KILN_CONSTANT)
KILN_CONSTANT(BC, 0)
KILN_CONSTANT(AD, 1)
#undef KILN_CONSTANT

namespace {

#define KILN_CONSTANT(name, number) KILN_MEMBER("static int " #name, Calendar##name),
constexpr Member kCalendarMembers[] = {
    KILN_MEMBER("static Calendar getInstance()", CalendarNow),
    KILN_MEMBER("static Calendar getInstance(TimeZone)", CalendarNowIn),
    KILN_MEMBER("static Calendar getInstance(Locale)", CalendarNowFor),
    KILN_MEMBER("static Calendar getInstance(TimeZone, Locale)", CalendarNowInBoth),
    KILN_MEMBER("int get(int)", CalendarGet),
    KILN_MEMBER("boolean isSet(int)", CalendarIsSet),
    KILN_MEMBER("void set(int, int)", CalendarSet),
    KILN_MEMBER("void set(int, int, int)", CalendarSetDay),
    KILN_MEMBER("void set(int, int, int, int, int)", CalendarSetMinute),
    KILN_MEMBER("void set(int, int, int, int, int, int)", CalendarSetSecond),
    KILN_MEMBER("void add(int, int)", CalendarAdd),
    KILN_MEMBER("void roll(int, int)", CalendarRoll),
    KILN_MEMBER("void roll(int, boolean)", CalendarRollOnce),
    KILN_MEMBER("void clear()", CalendarClear),
    KILN_MEMBER("void clear(int)", CalendarClearField),
    KILN_MEMBER("int getMinimum(int)", CalendarMinimum),
    KILN_MEMBER("int getActualMinimum(int)", CalendarMinimum),
    KILN_MEMBER("int getGreatestMinimum(int)", CalendarGreatestMinimum),
    KILN_MEMBER("int getLeastMaximum(int)", CalendarLeastMaximum),
    KILN_MEMBER("int getActualMaximum(int)", CalendarActualMaximum),
    KILN_MEMBER("int getMaximum(int)", CalendarMaximum),
    KILN_MEMBER("int getFirstDayOfWeek()", CalendarFirstDayOfWeek),
    KILN_MEMBER("void setFirstDayOfWeek(int)", CalendarSetFirstDayOfWeek),
    KILN_MEMBER("int getMinimalDaysInFirstWeek()", CalendarMinimalDays),
    KILN_MEMBER("void setMinimalDaysInFirstWeek(int)", CalendarSetMinimalDays),
    KILN_MEMBER("boolean isWeekDateSupported()", CalendarHasWeekDates),
    KILN_MEMBER("int getWeekYear()", CalendarWeekYear),
    KILN_MEMBER("int getWeeksInWeekYear()", CalendarWeeksInWeekYear),
    KILN_MEMBER("void setWeekDate(int, int, int)", CalendarSetWeekDate),
    KILN_MEMBER("java.util.Date getTime()", CalendarTime),
    KILN_MEMBER("void setTime(java.util.Date)", CalendarSetTime),
    KILN_MEMBER("long getTimeInMillis()", CalendarMillis),
    KILN_MEMBER("void setTimeInMillis(long)", CalendarSetMillis),
    KILN_MEMBER("TimeZone getTimeZone()", CalendarZone),
    KILN_MEMBER("void setTimeZone(TimeZone)", CalendarSetZone),
    KILN_MEMBER("boolean isLenient()", CalendarIsLenient),
    KILN_MEMBER("void setLenient(boolean)", CalendarSetLenient),
    KILN_MEMBER("String getCalendarType()", CalendarKind),
    KILN_MEMBER("String getDisplayName(int, int, Locale)", CalendarDisplayName),
    KILN_MEMBER("Map getDisplayNames(int, int, Locale)", CalendarDisplayNames),
    KILN_MEMBER("boolean before(Object)", CalendarBefore),
    KILN_MEMBER("boolean after(Object)", CalendarAfter),
    KILN_MEMBER("Object clone()", CalendarClone),
    KILN_MEMBER("Instant toInstant()", CalendarToInstant),
    KILN_CALENDAR_CONSTANTS(KILN_CONSTANT)};

constexpr Member kGregorianMembers[] = {
    KILN_MEMBER("new()", CalendarNow),
    KILN_MEMBER("new(TimeZone)", CalendarNowIn),
    KILN_MEMBER("new(Locale)", CalendarNowFor),
    KILN_MEMBER("new(TimeZone, Locale)", CalendarNowInBoth),
    KILN_MEMBER("new(int, int, int)", CalendarOfDay),
    KILN_MEMBER("new(int, int, int, int, int)", CalendarOfMinute),
    KILN_MEMBER("new(int, int, int, int, int, int)", CalendarOfSecond),
    KILN_MEMBER("static GregorianCalendar from(ZonedDateTime)", CalendarOfZoned),
    KILN_MEMBER("boolean isLeapYear(int)", CalendarIsLeapYear),
    KILN_MEMBER("java.util.Date getGregorianChange()", CalendarGregorianChange),
    KILN_MEMBER("void setGregorianChange(java.util.Date)", CalendarSetGregorianChange),
    KILN_MEMBER("ZonedDateTime toZonedDateTime()", CalendarToZoned),
    KILN_CONSTANT(BC, 0) KILN_CONSTANT(AD, 1)};
#undef KILN_CONSTANT

constexpr HostClass kClasses[] = {KILN_CLASS(kCalendarType, kCalendarMembers),
                                  KILN_CLASS(kGregorianCalendarType, kGregorianMembers)};

}  // namespace

KILN_MODULE(Calendars, kClasses);

}  // namespace kiln
