#include "runtime/java/util/gregorian_calendar.h"

#include <algorithm>

#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/numbers/arithmetic.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

using namespace calendar_field;

namespace {

constexpr int64_t kHour = 3'600'000;

int64_t FirstOfMonth(const Moment& at, int64_t months_later = 0) {
  const CivilDate date = at.date();
  return EpochDayOf({date.year, date.month + months_later, 1}, at.calendar);
}

}  // namespace

void GregorianCalendar::Settle(int64_t millis, const CalendarFields& its_fields) {
  time = millis;
  fields = its_fields;
  stamps.fill(kComputed);
  knows_time = knows_fields = true;
}

void GregorianCalendar::Set(CalendarField field, int64_t value) {
  fields[field] = static_cast<int32_t>(value);
  stamps[field] = ++last_stamp;
  knows_time = knows_fields = false;
}

void GregorianCalendar::SetDate(CivilDate date) {
  const auto [year, month, day] = date;
  Set(kERA, year > 0 ? 1 : 0);
  Set(kYEAR, year > 0 ? year : 1 - year);
  Set(kMONTH, month - 1);
  Set(kDAY_OF_MONTH, day);
}

void GregorianCalendar::SetWeekDate(int64_t week_year, int64_t week, int64_t weekday) {
  SetDay(weeks.FirstWeekOfYear(week_year, system) + 7 * (week - 1) +
         FloorModulo(IsoWeekday(weekday) - weeks.first_weekday, 7));
}

void GregorianCalendar::Clear(CalendarField field) {
  Set(field, 0);
  stamps[field] = kUnset;
}

void GregorianCalendar::Clear() {
  fields = {};
  stamps = {};
  knows_time = knows_fields = false;
}

CalendarFields GregorianCalendar::FieldsAt(int64_t millis, LegacyOffsets offsets) const {
  const Moment at = MomentOfMillis(millis, offsets.total(), system);
  const CivilDate date = at.date();
  const auto [year, month, day] = date;
  const auto of_day = static_cast<uint32_t>(at.nano_of_day / kNanosPerMilli);
  const uint32_t hour = of_day / 3'600'000;
  const auto into_month =
      static_cast<uint32_t>(year != 1582 ? day - 1 : at.epoch_day - FirstOfMonth(at));
  const int64_t day_of_year = DayOfYear(at.epoch_day, date, system);
  const int64_t weekday = WeekdayOf(at.epoch_day);
  const int64_t place = weekday - weeks.first_weekday + (weekday < weeks.first_weekday ? 8 : 1);
  // Only a week at either end can belong to another year.
  const int64_t week = weeks.WeekAfter(day_of_year - 1, place);
  const int64_t values[] = {
      year > 0 ? 1 : 0,
      year > 0 ? year : 1 - year,
      month - 1,
      week >= 1 && week < 51 ? week : weeks.WeekOfWeekYear(at.epoch_day, system),
      weeks.WeekAfter(into_month, place),
      day,
      day_of_year,
      weekday == 7 ? 1 : weekday + 1,
      into_month / 7 + 1,
      hour / 12,
      hour % 12,
      hour,
      of_day / 60'000 % 60,
      of_day / 1000 % 60,
      of_day % 1000,
      offsets.standard,
      offsets.saving};
  CalendarFields found;
  std::ranges::copy(values, found.begin());
  return found;
}

// Of the combinations of fields that name a day, the one that was completed last counts.
int64_t GregorianCalendar::DayFromFields() const {
  const auto field_or = [&](Field field, int64_t fallback) -> int64_t {
    return stamps[field] != kUnset ? fields[field] : fallback;
  };
  const int64_t weekday_stamp = stamps[kDAY_OF_WEEK];
  const auto with_weekday = [&](Field field) {
    return stamps[field] == kUnset || weekday_stamp == kUnset
               ? kUnset
               : std::max(stamps[field], weekday_stamp);
  };
  int64_t by_week = with_weekday(kWEEK_OF_MONTH), by_nth = with_weekday(kDAY_OF_WEEK_IN_MONTH);
  int64_t best = std::max(
      {stamps[kDAY_OF_MONTH], by_week, by_nth, stamps[kDAY_OF_YEAR], with_weekday(kWEEK_OF_YEAR)});
  if (best == kUnset) {
    by_week = stamps[kWEEK_OF_MONTH];
    by_nth = std::max(stamps[kDAY_OF_WEEK_IN_MONTH], weekday_stamp);
    best = std::max({by_week, by_nth, stamps[kWEEK_OF_YEAR]});
  }

  const int64_t year = field_or(kERA, 1) == 1 ? field_or(kYEAR, 1970) : 1 - field_or(kYEAR, 1970);
  const int64_t month = int64_t{fields[kMONTH]} + 1;
  if (best == stamps[kDAY_OF_MONTH])
    return EpochDayOf({year, month, field_or(kDAY_OF_MONTH, 1)}, system);

  const int64_t weekday = IsoWeekday(field_or(kDAY_OF_WEEK, CalendarWeekday(weeks.first_weekday)));
  const auto in_week = [&](int64_t start, Field field) {
    return weeks.FirstWeek(start) + 7 * (int64_t{fields[field]} - 1) +
           FloorModulo(weekday - weeks.first_weekday, 7);
  };
  const auto wins = [&](int64_t stamp, Field field) {
    return best == stamp && stamps[field] >= stamps[kWEEK_OF_YEAR];
  };
  if (!wins(by_week, kWEEK_OF_MONTH) && !wins(by_nth, kDAY_OF_WEEK_IN_MONTH)) {
    const int64_t new_year = EpochDayOf({year, 1, 1}, system);
    return best == stamps[kDAY_OF_YEAR] ? new_year + fields[kDAY_OF_YEAR] - 1
                                        : in_week(new_year, kWEEK_OF_YEAR);
  }
  const int64_t first = EpochDayOf({year, month, 1}, system);
  if (by_week == by_nth ? stamps[kWEEK_OF_MONTH] >= stamps[kDAY_OF_WEEK_IN_MONTH]
                        : best == by_week) {
    return in_week(first, kWEEK_OF_MONTH);
  }
  // A negative number counts from the month's end.
  const int64_t nth = field_or(kDAY_OF_WEEK_IN_MONTH, 1);
  const int64_t latest =
      (nth >= 0 ? first : EpochDayOf({year, month + 1, 1}, system) + 7) + 7 * nth - 1;
  return latest - FloorModulo(WeekdayOf(latest) - weekday, 7);
}

int64_t GregorianCalendar::TimeFromFields() const {
  if (stamps[kERA] != kUnset && fields[kERA] != 0 && fields[kERA] != 1) {
    ThrowNew(kIllegalArgumentExceptionType, "Invalid era");
  }
  const bool has_both = stamps[kHOUR] != kUnset && stamps[kAM_PM] != kUnset;
  const bool is_by_half =
      stamps[kHOUR_OF_DAY] == kUnset ||
      (has_both && std::max(stamps[kHOUR], stamps[kAM_PM]) > stamps[kHOUR_OF_DAY]);
  const int64_t hour =
      is_by_half ? fields[kHOUR] + int64_t{12} * fields[kAM_PM] : fields[kHOUR_OF_DAY];
  const int64_t local = WrappingAddLong(
      WrappingMultiplyLong(DayFromFields(), kMillisPerDay),
      ((hour * 60 + fields[kMINUTE]) * 60 + fields[kSECOND]) * 1000 + fields[kMILLISECOND]);
  return WrappingAddLong(local, -WithGivenOffsets(LegacyZoneOf(zone).AtWall(local)).total());
}

LegacyOffsets GregorianCalendar::WithGivenOffsets(LegacyOffsets offsets) const {
  if (stamps[kZONE_OFFSET] > kComputed) offsets.standard = fields[kZONE_OFFSET];
  if (stamps[kDST_OFFSET] > kComputed) offsets.saving = fields[kDST_OFFSET];
  return offsets;
}

int64_t GregorianCalendar::Time() {
  if (knows_fields) return time;
  if (knows_time) {
    SetTime(time);
    return time;
  }
  const auto was_given = [&](int field) { return stamps[field] > kComputed; };
  for (int field = 0; field < kFieldCount && !is_lenient; ++field) {
    if (was_given(field) && !Limits(Field(field)).Holds(fields[field])) {
      ThrowNew(kIllegalArgumentExceptionType, "%s", NameOf(Field(field)));
    }
  }
  const int64_t found = TimeFromFields();
  // Offsets that were given stay, whatever the zone says.
  const CalendarFields seen = FieldsAt(found, WithGivenOffsets(LegacyZoneOf(zone).At(found)));
  for (int field = 0; field < kFieldCount && !is_lenient; ++field) {
    if (was_given(field) && seen[field] != fields[field]) {
      ThrowNew(kIllegalArgumentExceptionType, "%s: %d -> %d", NameOf(Field(field)), fields[field],
               seen[field]);
    }
  }
  Settle(found, seen);
  return time;
}

Moment GregorianCalendar::Local() {
  const int64_t millis = Time();
  return MomentOfMillis(millis, int64_t{fields[kZONE_OFFSET]} + fields[kDST_OFFSET], system);
}

FieldRange GregorianCalendar::Limits(CalendarField field) const {
  // October 1582 has only three weeks.
  const bool is_hybrid = system == Calendar::kHybrid;
  switch (field) {
    case kERA:
    case kAM_PM: return FieldRange::Of(0, 1);
    case kYEAR: return {1, 1, 292'269'054, 292'278'994};
    case kMONTH:
    case kHOUR: return FieldRange::Of(0, 11);
    case kWEEK_OF_YEAR: return {1, 1, is_hybrid ? 50 : 52, 53};
    case kWEEK_OF_MONTH: return {0, 0, is_hybrid ? 3 : 4, 6};
    case kDAY_OF_MONTH: return {1, 1, 28, 31};
    case kDAY_OF_YEAR: return {1, 1, is_hybrid ? 355 : 365, 366};
    case kDAY_OF_WEEK: return FieldRange::Of(1, 7);
    case kDAY_OF_WEEK_IN_MONTH: return {1, 1, is_hybrid ? 3 : 4, 6};
    case kHOUR_OF_DAY: return FieldRange::Of(0, 23);
    case kMILLISECOND: return FieldRange::Of(0, 999);
    case kZONE_OFFSET: return FieldRange::Of(-13 * kHour, 14 * kHour);
    case kDST_OFFSET: return {0, 0, kHour / 3, 2 * kHour};
    default: return FieldRange::Of(0, 59);
  }
}

FieldRange GregorianCalendar::ActualLimits(CalendarField field) {
  const Moment at = Local();
  const auto [year, month, day] = at.date();
  const int64_t first = FirstOfMonth(at), last = FirstOfMonth(at, 1) - 1;
  int64_t most = Limits(field).most;
  switch (field) {
    case kYEAR: {
      // The last year and the first are not whole.
      const int64_t edge = FieldsAt(year > 0 ? INT64_MAX : INT64_MIN)[kDAY_OF_YEAR];
      const int64_t today = fields[kDAY_OF_YEAR];
      most = year > 0 ? most - (today > edge ? 1 : 0)
                      : Limits(field).smallest_most + (today >= edge ? 1 : 0);
      break;
    }
    case kDAY_OF_MONTH: most = DaysInMonth(year, month, system); break;
    case kDAY_OF_YEAR:
      most = EpochDayOf({year + 1, 1, 1}, system) - EpochDayOf({year, 1, 1}, system);
      break;
    case kWEEK_OF_YEAR: most = weeks.WeeksInYear(year, system); break;
    case kWEEK_OF_MONTH: most = weeks.WeekSince(first, last); break;
    case kDAY_OF_WEEK_IN_MONTH:
      most = (at.epoch_day - first) / 7 + (last - at.epoch_day) / 7 + 1;
      break;
    default: break;
  }
  return FieldRange::Of(Limits(field).least, most);
}

GregorianCalendar* NewCalendar(Value zone, WeekRule weeks) {
  LegacyZoneOf(zone);
  const CalendarHead head{{&kGregorianCalendarType},
                          [](Value self) { return CalendarIn(self).Local(); }};
  return GcNew<GregorianCalendar>(head, zone, weeks);
}

Value CalendarClone(Value self) {
  auto* copy = GcNew<GregorianCalendar>(CalendarIn(self));
  copy->zone = TimeZoneClone(copy->zone);
  return copy;
}

const char* NameOf(CalendarField field) {
#define KILN_NAME(name, number) #name,
  constexpr const char* kNames[] = {KILN_CALENDAR_FIELDS(KILN_NAME)};
#undef KILN_NAME
  return kNames[field];
}

TextView CalendarValueName(CalendarField field, int64_t value, NameStyle style, TimeLocale locale) {
  switch (field) {
    case kERA: return CalendarEraName(value, style.width, locale);
    case kMONTH: return TimeName(TimeField::kMonthOfYear, value + 1, style, locale);
    case kDAY_OF_WEEK: return TimeName(TimeField::kDayOfWeek, IsoWeekday(value), style, locale);
    case kAM_PM: return TimeName(TimeField::kAmPmOfDay, value, {style.width}, locale);
    default: return {};
  }
}

namespace {

// Comparing changes neither calendar, and never fails.
int64_t LenientTime(Value calendar) {
  GregorianCalendar copy = CalendarIn(calendar);
  copy.is_lenient = true;
  return copy.Time();
}

Value Describe(Value self) {
  const GregorianCalendar& calendar = CalendarIn(self);
  const std::string knows_fields = calendar.knows_fields ? "true" : "false";
  std::string text =
      "java.util.GregorianCalendar[time=" + (calendar.knows_time ? Padded(calendar.time, 1) : "?") +
      ",areFieldsSet=" + knows_fields + ",areAllFieldsSet=" + knows_fields +
      ",lenient=" + (calendar.is_lenient ? "true" : "false") + ",zone=" + StrText(calendar.zone) +
      ",firstDayOfWeek=" + Padded(CalendarWeekday(calendar.weeks.first_weekday), 1) +
      ",minimalDaysInFirstWeek=" + Padded(calendar.weeks.minimal_days, 1);
  for (int field = 0; field < kFieldCount; ++field) {
    const bool is_set = calendar.stamps[field] != GregorianCalendar::kUnset;
    text.append(",")
        .append(NameOf(Field(field)))
        .append("=")
        .append(is_set ? Padded(calendar.fields[field], 1) : "?");
  }
  return NewString(text + "]");
}

constexpr Slots kSlots{.to_string = Describe,
                       .equals =
                           [](Value self, Value other) {
                             if (!other.Is(kGregorianCalendarType)) return false;
                             const GregorianCalendar& a = CalendarIn(self);
                             const GregorianCalendar& b = CalendarIn(other);
                             return LenientTime(self) == LenientTime(other) &&
                                    a.is_lenient == b.is_lenient && a.weeks == b.weeks &&
                                    a.system == b.system && Equals(a.zone, b.zone);
                           },
                       .hash_code = [](Value self) -> int64_t {
                         return static_cast<int32_t>(LenientTime(self) ^ LenientTime(self) >> 32);
                       },
                       .compare_to =
                           [](Value self, Value other) {
                             return int64_t{LenientTime(self) > LenientTime(other)} -
                                    int64_t{LenientTime(self) < LenientTime(other)};
                           }};

}  // namespace

constinit const Type kGregorianCalendarType =
    JvmClass({.name = "java.util.GregorianCalendar", .slots = &kSlots});

}  // namespace kiln
