// java.time.temporal.IsoFields, WeekFields and JulianFields.
#include "runtime/java/time/temporal/derived_field.h"

#include <algorithm>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

extern const Type kIsoFieldsType, kJulianFieldsType, kWeekFieldsType;

namespace {

using enum Derived;

constexpr DerivedField kIsoFields[] = {
    {{{&kIsoFieldType}, "DAY_OF_QUARTER", 0, "DayOfQuarter"}, kDayOfQuarter},
    {{{&kIsoFieldType}, "QUARTER_OF_YEAR", 1, "QuarterOfYear"}, kQuarter},
    {{{&kIsoFieldType}, "WEEK_OF_WEEK_BASED_YEAR", 2, "WeekOfWeekBasedYear"}, kWeekOfWeekYear},
    {{{&kIsoFieldType}, "WEEK_BASED_YEAR", 3, "WeekBasedYear"}, kWeekYear}};
constexpr DerivedField kJulianFields[] = {
    {{{&kJulianFieldType}, "JULIAN_DAY", 0, "JulianDay"}, kDayCount, {}, 2'440'588},
    {{{&kJulianFieldType}, "MODIFIED_JULIAN_DAY", 1, "ModifiedJulianDay"}, kDayCount, {}, 40'587},
    {{{&kJulianFieldType}, "RATA_DIE", 2, "RataDie"}, kDayCount, {}, 719'163}};
constexpr const char* kWeekFieldNames[] = {"DayOfWeek", "WeekOfMonth", "WeekOfYear",
                                           "WeekOfWeekBasedYear", "WeekBasedYear"};

struct WeekFields : Object {
  WeekRule weeks;
  Value fields[std::size(kWeekFieldNames)];
};

// There is one for each rule, so that it and its fields are equal only to themselves.
Value WeekFieldsFor(WeekRule weeks) {
  static constinit Value known[7][7];
  Value& place = known[weeks.first_weekday - 1][weeks.minimal_days - 1];
  if (LoadShared(place).IsNil()) {
    auto* made = GcNew<WeekFields>(Object{&kWeekFieldsType}, weeks);
    for (int i = 0; i < std::ssize(kWeekFieldNames); ++i) {
      made->fields[i] = GcNew<DerivedField>(Enum{{&kWeekFieldType}, kWeekFieldNames[i], i},
                                            static_cast<Derived>(i), weeks);
    }
    ReplaceShared(place, kNil, made);
  }
  return LoadShared(place);
}

// The first day of the month, quarter or year in which a field counts, and of the next one.
std::pair<int64_t, int64_t> SpanAround(int64_t day, Derived kind) {
  const auto [year, month, day_of_month] = DateOf(day, Calendar::kIso);
  const int64_t months = kind == kWeekOfMonth ? 1 : kind == kDayOfQuarter ? 3 : 12;
  const int64_t first = month - (month - 1) % months;
  return {EpochDayOf({year, first, 1}, Calendar::kIso),
          EpochDayOf({year, first + months, 1}, Calendar::kIso)};
}

int64_t SourceOf(const DerivedField& field, Value accessor) {
  if (HoldsMoment(accessor) && MomentIn(accessor).has_date()) return MomentIn(accessor).epoch_day;
  if (field.kind == kDayOfWeek) {
    // Any day with this weekday will do, and 5 January 1970 was a Monday.
    return Read(accessor, TimeField::kDayOfWeek) + 3;
  }
  if (field.type == &kIsoFieldType && !Supports(accessor, field.source())) {
    ThrowUnsupportedField(field.text);
  }
  return CheckField(field.source(), Read(accessor, field.source()));
}

std::string DescribeRule(WeekRule weeks) {
  return "WeekFields[" + StrText(DayOfWeekNumbered(weeks.first_weekday)) + "," +
         Padded(weeks.minimal_days, 1) + "]";
}

}  // namespace

FieldRange DerivedField::Range() const {
  const FieldRange days = RangeOf(TimeField::kEpochDay);
  switch (kind) {
    case kDayOfWeek: return FieldRange::Of(1, 7);
    case kWeekOfMonth: return {0, 1, 4, 6};
    case kWeekOfYear: return {0, 1, 52, 54};
    case kWeekOfWeekYear: return {1, 1, 52, 53};
    case kWeekYear: return RangeOf(TimeField::kYear);
    case kDayOfQuarter: return {1, 1, 90, 92};
    case kQuarter: return FieldRange::Of(1, 4);
    case kDayCount: break;
  }
  return FieldRange::Of(days.least + count_at_epoch, days.most + count_at_epoch);
}

FieldRange DerivedField::RangeIn(Value accessor) const {
  if (kind == kDayCount && !Supports(accessor, source()))
    ThrowNew(kDateTimeExceptionType, "Unsupported field: %s", text);
  const int64_t day = SourceOf(*this, accessor);
  if (Range().is_fixed()) return Range();
  if (kind == kWeekOfWeekYear) return FieldRange::Of(1, weeks.WeeksInYear(weeks.WeekYear(day)));
  const auto [start, end] = SpanAround(day, kind);
  if (kind == kDayOfQuarter) return FieldRange::Of(1, end - start);
  return FieldRange::Of(weeks.WeekSince(start, start), weeks.WeekSince(start, end - 1));
}

int64_t DerivedField::GetFrom(Value accessor) const {
  const int64_t day = SourceOf(*this, accessor);
  switch (kind) {
    case kDayOfWeek: return weeks.PlaceInWeek(day);
    case kWeekOfMonth:
    case kWeekOfYear: return weeks.WeekSince(SpanAround(day, kind).first, day);
    case kWeekOfWeekYear: return weeks.WeekOfWeekYear(day);
    case kWeekYear: return weeks.WeekYear(day);
    case kDayOfQuarter: return day - SpanAround(day, kind).first + 1;
    case kQuarter: return (Read(accessor, TimeField::kMonthOfYear) + 2) / 3;
    case kDayCount: break;
  }
  return day + count_at_epoch;
}

Value DerivedField::AdjustInto(Value temporal, int64_t value) const {
  const int64_t old = GetFrom(temporal);
  if (!Range().Holds(value)) Range().Refuse(value, StrText(this).c_str());
  const auto shift = [&](TimeField field, int64_t change) {
    return TemporalWith(temporal, FieldValue(field), Read(temporal, field) + change);
  };
  if (kind == kQuarter) return shift(TimeField::kMonthOfYear, (value - old) * 3);
  if (kind == kDayOfQuarter) return shift(TimeField::kDayOfYear, value - old);
  if (kind != kWeekYear) return TemporalPlus(temporal, value - old, BaseUnit());
  const int64_t day = SourceOf(*this, temporal);
  const int64_t week = std::min(weeks.WeekOfWeekYear(day), weeks.WeeksInYear(value));
  const Value date =
      NewLocalDate(weeks.FirstWeekOfYear(value) + (week - 1) * 7 + weeks.PlaceInWeek(day) - 1);
  // As in the JDK, the field of a WeekFields gives a date whatever it was given.
  return type == &kWeekFieldType ? date : TemporalAdjusted(temporal, date);
}

Value DerivedField::BaseUnit() const {
  if (kind == kWeekYear) return WeekBasedYearsUnit();
  if (kind == kQuarter) return QuarterYearsUnit();
  const bool counts_weeks = kind >= kWeekOfMonth && kind <= kWeekOfWeekYear;
  return UnitValue(counts_weeks ? ChronoUnit::kWeeks : ChronoUnit::kDays);
}

Value DerivedField::RangeUnit() const {
  switch (kind) {
    case kDayOfWeek: return UnitValue(ChronoUnit::kWeeks);
    case kWeekOfMonth: return UnitValue(ChronoUnit::kMonths);
    case kWeekOfYear:
    case kQuarter: return UnitValue(ChronoUnit::kYears);
    case kWeekOfWeekYear: return WeekBasedYearsUnit();
    case kDayOfQuarter: return QuarterYearsUnit();
    default: return UnitValue(ChronoUnit::kForever);
  }
}

Value IsoDayOfQuarter() { return &kIsoFields[0]; }
Value IsoQuarter() { return &kIsoFields[1]; }
Value IsoWeekOfWeekBasedYear() { return &kIsoFields[2]; }
Value IsoWeekBasedYear() { return &kIsoFields[3]; }
Value JulianDay() { return &kJulianFields[0]; }
Value ModifiedJulianDay() { return &kJulianFields[1]; }
Value RataDie() { return &kJulianFields[2]; }

Value WeekField(WeekRule weeks, Derived kind) {
  return WeekFieldsFor(weeks).As<WeekFields>()->fields[static_cast<int>(kind)];
}

static WeekRule RuleOf(Value self) { return self.As<WeekFields>()->weeks; }

Value WeekFieldsIso() { return WeekFieldsFor(kIsoWeeks); }
Value WeekFieldsSundayStart() { return WeekFieldsFor({7, 1}); }
Value WeekFieldsOfLocale(Value locale) { return WeekFieldsFor(WeekRuleOf(locale)); }
Value WeekFieldsOf(Value first_day, int64_t minimal_days) {
  const int64_t weekday = DayOfWeekNumber(first_day);
  if (minimal_days < 1 || minimal_days > 7) {
    ThrowNew(kIllegalArgumentExceptionType, "Minimal number of days is invalid");
  }
  return WeekFieldsFor({weekday, minimal_days});
}
Value WeekFieldsFirstDay(Value self) { return DayOfWeekNumbered(RuleOf(self).first_weekday); }
int64_t WeekFieldsMinimalDays(Value self) { return RuleOf(self).minimal_days; }
Value WeekFieldsDayOfWeek(Value self) { return WeekField(RuleOf(self), kDayOfWeek); }
Value WeekFieldsWeekOfMonth(Value self) { return WeekField(RuleOf(self), kWeekOfMonth); }
Value WeekFieldsWeekOfYear(Value self) { return WeekField(RuleOf(self), kWeekOfYear); }
Value WeekFieldsWeekOfWeekYear(Value self) { return WeekField(RuleOf(self), kWeekOfWeekYear); }
Value WeekFieldsWeekYear(Value self) { return WeekField(RuleOf(self), kWeekYear); }

namespace {

constexpr Slots kWeekFieldsSlots{
    .to_string = [](Value self) { return NewString(DescribeRule(RuleOf(self))); },
    .hash_code =
        [](Value self) {
          return (RuleOf(self).first_weekday - 1) * 7 + RuleOf(self).minimal_days;
        }};
constexpr Slots kWeekFieldSlots{.to_string = [](Value self) {
  const DerivedField& field = *self.As<DerivedField>();
  return NewString(field.name + ("[" + DescribeRule(field.weeks)) + "]");
}};

constexpr Member kIsoMembers[] = {
    KILN_MEMBER("static TemporalField DAY_OF_QUARTER", IsoDayOfQuarter),
    KILN_MEMBER("static TemporalField QUARTER_OF_YEAR", IsoQuarter),
    KILN_MEMBER("static TemporalField WEEK_OF_WEEK_BASED_YEAR", IsoWeekOfWeekBasedYear),
    KILN_MEMBER("static TemporalField WEEK_BASED_YEAR", IsoWeekBasedYear),
    KILN_MEMBER("static TemporalUnit WEEK_BASED_YEARS", WeekBasedYearsUnit),
    KILN_MEMBER("static TemporalUnit QUARTER_YEARS", QuarterYearsUnit),
};
constexpr Member kJulianMembers[] = {
    KILN_MEMBER("static TemporalField JULIAN_DAY", JulianDay),
    KILN_MEMBER("static TemporalField MODIFIED_JULIAN_DAY", ModifiedJulianDay),
    KILN_MEMBER("static TemporalField RATA_DIE", RataDie),
};
constexpr Member kWeekMembers[] = {
    KILN_MEMBER("static WeekFields ISO", WeekFieldsIso),
    KILN_MEMBER("static WeekFields SUNDAY_START", WeekFieldsSundayStart),
    KILN_MEMBER("static TemporalUnit WEEK_BASED_YEARS", WeekBasedYearsUnit),
    KILN_MEMBER("static WeekFields of(Locale)", WeekFieldsOfLocale),
    KILN_MEMBER("static WeekFields of(DayOfWeek, int)", WeekFieldsOf),
    KILN_MEMBER("DayOfWeek getFirstDayOfWeek()", WeekFieldsFirstDay),
    KILN_MEMBER("int getMinimalDaysInFirstWeek()", WeekFieldsMinimalDays),
    KILN_MEMBER("TemporalField dayOfWeek()", WeekFieldsDayOfWeek),
    KILN_MEMBER("TemporalField weekOfMonth()", WeekFieldsWeekOfMonth),
    KILN_MEMBER("TemporalField weekOfYear()", WeekFieldsWeekOfYear),
    KILN_MEMBER("TemporalField weekOfWeekBasedYear()", WeekFieldsWeekOfWeekYear),
    KILN_MEMBER("TemporalField weekBasedYear()", WeekFieldsWeekYear),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kIsoFieldsType, kIsoMembers),
                                  KILN_CLASS(kJulianFieldsType, kJulianMembers),
                                  KILN_CLASS(kWeekFieldsType, kWeekMembers),
                                  KILN_CLASS(kIsoFieldType),
                                  KILN_CLASS(kJulianFieldType),
                                  KILN_CLASS(kWeekFieldType)};

}  // namespace

constinit const Type kIsoFieldsType = JvmClass({.name = "java.time.temporal.IsoFields"});
constinit const Type kJulianFieldsType = JvmClass({.name = "java.time.temporal.JulianFields"});
constinit const Type kWeekFieldsType =
    JvmClass({.name = "java.time.temporal.WeekFields", .slots = &kWeekFieldsSlots});
constinit const Type kIsoFieldType = JvmClass(EnumType("java.time.temporal.IsoFields$Field"));
constinit const Type kJulianFieldType = JvmClass(EnumType("java.time.temporal.JulianFields$Field"));
constinit const Type kWeekFieldType = JvmClass(
    {.name = "java.time.temporal.WeekFields$ComputedDayOfField", .slots = &kWeekFieldSlots});

KILN_MODULE(DerivedFields, kClasses);

}  // namespace kiln
