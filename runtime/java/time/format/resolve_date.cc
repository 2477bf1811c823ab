// The ways in which parsed fields make a date.
#include <algorithm>

#include "runtime/core/text/utf8.h"
#include "runtime/java/time/format/parsed.h"
#include "runtime/java/time/temporal/derived_field.h"

namespace kiln {
namespace {

using enum TimeField;
using enum ResolverStyle;

// A lenient resolver lets a value that is out of range carry over.
int64_t TakeChecked(Parsed& parsed, TimeField field, ResolverStyle style) {
  return style == kLenient ? parsed.Take(field) : CheckField(field, parsed.Take(field));
}
int64_t TakeChecked(Parsed& parsed, Value field, ResolverStyle style) {
  const int64_t value = parsed.Take(field);
  const FieldRange range = AsDerived(field)->Range();
  return style == kLenient || range.Holds(value) ? value
                                                 : range.Check(value, StrText(field).c_str());
}

int64_t StartOfMonth(int64_t year, Nanoseconds month) {
  const Moment january{.epoch_day = CheckedEpochDay(year, 1, 1), .shape = TimeShape::kDate};
  return january.Plus(month - 1, ChronoUnit::kMonths).epoch_day;
}

// Weeks and days count from 1.
int64_t DayAfter(int64_t start, Nanoseconds week, Nanoseconds day) {
  return CheckField(kEpochDay, ExactLong(start + (week - 1) * 7 + day - 1));
}

// A strict resolver keeps a date within the month or the year that was given.
int64_t Within(int64_t day, int64_t start, int64_t end, ResolverStyle style) {
  if (style == kStrict && (day < start || day >= end)) {
    ThrowNew(kDateTimeExceptionType, "Strict mode rejected a date outside its month or year");
  }
  return day;
}

void ResolveYear(Parsed& parsed, ResolverStyle style) {
  if (parsed.Has(kProlepticMonth)) {
    const int64_t month = TakeChecked(parsed, kProlepticMonth, style);
    PutResolved(parsed, kMonthOfYear, FloorModulo(month, 12) + 1, FieldValue(kProlepticMonth));
    PutResolved(parsed, kYear, FloorDivide(month, 12), FieldValue(kProlepticMonth));
  }
  if (parsed.Has(kEra)) CheckField(kEra, parsed[kEra]);
  if (!parsed.Has(kYearOfEra)) return;
  const int64_t year = TakeChecked(parsed, kYearOfEra, style);
  if (style == kStrict && !parsed.Has(kEra) && !parsed.Has(kYear))
    return parsed.Put(kYearOfEra, year);
  const bool is_common =
      parsed.Has(kEra) ? parsed.Take(kEra) == 1 : !parsed.Has(kYear) || parsed[kYear] > 0;
  PutResolved(parsed, kYear, is_common ? year : ExactLong(1 - Nanoseconds{year}),
              FieldValue(kYearOfEra));
}

// An aligned week begins on the weekday that its month or year does.
std::optional<int64_t> ResolveAligned(Parsed& parsed, bool is_in_month, ResolverStyle style) {
  const TimeField week_field = is_in_month ? kAlignedWeekOfMonth : kAlignedWeekOfYear;
  const TimeField day_field = is_in_month ? kAlignedDayOfWeekInMonth : kAlignedDayOfWeekInYear;
  if (!parsed.Has(week_field) || (!parsed.Has(day_field) && !parsed.Has(kDayOfWeek))) return {};
  const int64_t year = parsed.Take(kYear);
  const Nanoseconds month = is_in_month ? TakeChecked(parsed, kMonthOfYear, style) : 1;
  const int64_t start = StartOfMonth(year, month);
  Nanoseconds day = 0;
  if (parsed.Has(day_field)) {
    day = TakeChecked(parsed, day_field, style);
  } else {
    // Within a month, the JDK's lenient resolver takes the day before.
    const int64_t slip = is_in_month && style == kLenient ? 1 : 0;
    const Nanoseconds weekday = Nanoseconds{TakeChecked(parsed, kDayOfWeek, style)} - slip;
    day = FloorDivide(weekday - 1, 7) * 7 + FloorModulo(weekday - WeekdayOf(start), 7) + 1;
  }
  return Within(DayAfter(start, TakeChecked(parsed, week_field, style), day), start,
                EpochDayOf({year, ExactLong(month + (is_in_month ? 1 : 12)), 1}, Calendar::kIso),
                style);
}

std::optional<int64_t> ResolveQuarter(Parsed& parsed, Value field, ResolverStyle style) {
  if (!parsed.Has(kYear) || parsed.Find(IsoQuarter()) == nullptr) return {};
  const int64_t year = parsed.Take(kYear);
  const Nanoseconds month = Nanoseconds{TakeChecked(parsed, IsoQuarter(), style)} * 3 - 2;
  const int64_t start = StartOfMonth(year, month);
  return Within(DayAfter(start, 1, TakeChecked(parsed, field, style)), start,
                EpochDayOf({year, ExactLong(month + 3), 1}, Calendar::kIso), style);
}

std::optional<int64_t> ResolveWeek(Parsed& parsed, const DerivedField& field, ResolverStyle style) {
  const WeekRule weeks = field.weeks;
  const bool is_week_year = field.kind == Derived::kWeekOfWeekYear;
  const bool is_in_month = field.kind == Derived::kWeekOfMonth;
  const Value year_field = !is_week_year                  ? FieldValue(kYear)
                           : field.type == &kIsoFieldType ? IsoWeekBasedYear()
                                                          : WeekField(weeks, Derived::kWeekYear);
  // The weekday's own field may come later in the list.
  const Value weekday_field = WeekField(weeks, Derived::kDayOfWeek);
  if (parsed.Find(weekday_field) != nullptr) ResolveDerivedDate(parsed, weekday_field, style);
  if (!parsed.Has(kDayOfWeek) || parsed.Find(year_field) == nullptr ||
      (is_in_month && !parsed.Has(kMonthOfYear))) {
    return {};
  }
  const int64_t year = parsed.Take(year_field);
  const Nanoseconds month = is_in_month ? TakeChecked(parsed, kMonthOfYear, style) : 1;
  const int64_t start = StartOfMonth(year, month);
  const int64_t end =
      EpochDayOf({year, ExactLong(month + (is_in_month ? 1 : 12)), 1}, Calendar::kIso);
  const int64_t week = TakeChecked(parsed, &field, style);
  if (is_week_year && field.type == &kWeekFieldType && style == kSmart) style = kStrict;
  const Nanoseconds weekday = TakeChecked(parsed, kDayOfWeek, style);
  const int64_t day = DayAfter(weeks.FirstWeek(start), week + FloorDivide(weekday - 1, 7),
                               FloorModulo(weekday - weeks.first_weekday, 7) + 1);
  return is_week_year ? Within(day, weeks.FirstWeek(start), weeks.FirstWeek(end), style)
                      : Within(day, start, end, style);
}

}  // namespace

std::optional<int64_t> ResolveChronoDate(Parsed& parsed, ResolverStyle style) {
  if (parsed.Has(kEpochDay)) return CheckField(kEpochDay, parsed.Take(kEpochDay));
  ResolveYear(parsed, style);
  if (!parsed.Has(kYear)) return {};
  if (parsed.Has(kMonthOfYear) && parsed.Has(kDayOfMonth)) {
    const int64_t year = CheckField(kYear, parsed.Take(kYear));
    const int64_t month = TakeChecked(parsed, kMonthOfYear, style);
    const int64_t day = TakeChecked(parsed, kDayOfMonth, style);
    if (style == kLenient) return DayAfter(StartOfMonth(year, month), 1, day);
    return CheckedEpochDay(year, month,
                           style == kSmart ? std::min(day, DaysInMonth(year, month)) : day);
  }
  if (parsed.Has(kMonthOfYear)) {
    if (const std::optional<int64_t> day = ResolveAligned(parsed, true, style)) return day;
  }
  if (!parsed.Has(kDayOfYear)) return ResolveAligned(parsed, false, style);
  const int64_t year = parsed.Take(kYear);
  const int64_t day = parsed.Take(kDayOfYear);
  return style == kLenient ? DayAfter(StartOfMonth(year, 1), 1, day) : CheckedYearDay(year, day);
}

std::optional<int64_t> ResolveDerivedDate(Parsed& parsed, Value field, ResolverStyle style) {
  const DerivedField& derived = *AsDerived(field);
  switch (derived.kind) {
    case Derived::kDayOfWeek: {
      const int64_t place = TakeChecked(parsed, field, kStrict);
      PutResolved(parsed, kDayOfWeek, (derived.weeks.first_weekday + place - 2) % 7 + 1, field);
      return {};
    }
    case Derived::kDayOfQuarter: return ResolveQuarter(parsed, field, style);
    case Derived::kDayCount: return TakeChecked(parsed, field, kStrict) - derived.count_at_epoch;
    case Derived::kQuarter:
    case Derived::kWeekYear: return {};
    default: return ResolveWeek(parsed, derived, style);
  }
}

}  // namespace kiln
