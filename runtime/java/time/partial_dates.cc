// java.time.Year, YearMonth and MonthDay.
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(Year, kYear)
KILN_DEFINE_FACTORIES(YearMonth, kYearMonth)
KILN_DEFINE_FACTORIES(MonthDay, kMonthDay)

Value YearMonthOf(int64_t year, int64_t month) {
  return NewTemporal(
      {.epoch_day = CheckedEpochDay(year, month, 1), .shape = TimeShape::kYearMonth});
}
Value YearMonthOfMonth(int64_t year, Value month) { return YearMonthOf(year, MonthNumber(month)); }
bool YearMonthHasDay(Value self, int64_t day) {
  return day >= 1 && day <= TemporalMonthLength(self);
}
Value YearMonthAtDay(Value self, int64_t day) {
  return LocalDateOf(TemporalGetYear(self), TemporalGetMonthOfYear(self), day);
}
Value YearMonthAtEnd(Value self) { return YearMonthAtDay(self, TemporalMonthLength(self)); }

Value MonthDayOfMonth(Value month, int64_t day) {
  if (CheckField(TimeField::kDayOfMonth, day) > DaysInMonth(kLeapYear, MonthNumber(month))) {
    ThrowNew(kDateTimeExceptionType,
             "Illegal value for DayOfMonth field, value %ld is not valid for month %s", day,
             StrText(month).c_str());
  }
  return NewTemporal({.epoch_day = CheckedEpochDay(kLeapYear, MonthNumber(month), day),
                      .shape = TimeShape::kMonthDay});
}
Value MonthDayOf(int64_t month, int64_t day) { return MonthDayOfMonth(MonthNumbered(month), day); }
Value MonthDayWithDay(Value self, int64_t day) { return MonthDayOfMonth(TemporalMonth(self), day); }
Value MonthDayWithMonth(Value self, Value month) {
  return TemporalWithMonthOfYear(self, MonthNumber(month));
}
bool MonthDayIsInYear(Value self, int64_t year) {
  return TemporalGetDayOfMonth(self) <= DaysInMonth(year, TemporalGetMonthOfYear(self));
}
Value MonthDayAtYear(Value self, int64_t year) {
  return LocalDateOf(year, TemporalGetMonthOfYear(self),
                     MonthDayIsInYear(self, year) ? TemporalGetDayOfMonth(self) : 28);
}

int64_t YearLeast() { return RangeOf(TimeField::kYear).least; }
int64_t YearMost() { return RangeOf(TimeField::kYear).most; }
Value YearOf(int64_t year) {
  return NewTemporal({.epoch_day = CheckedEpochDay(year, 1, 1), .shape = TimeShape::kYear});
}
bool YearIsLeap(int64_t year) { return IsLeapYear(year); }
bool YearHasMonthDay(Value self, Value month_day) {
  return !month_day.IsNil() && MonthDayIsInYear(month_day, TemporalGetYear(self));
}
Value YearAtDay(Value self, int64_t day) { return LocalDateOfYearDay(TemporalGetYear(self), day); }
Value YearAtMonthNumber(Value self, int64_t month) {
  return YearMonthOf(TemporalGetYear(self), month);
}
Value YearAtMonth(Value self, Value month) { return YearAtMonthNumber(self, MonthNumber(month)); }
Value YearAtMonthDay(Value self, Value month_day) {
  return MonthDayAtYear(CheckReceiver(month_day, kMonthDayType), TemporalGetYear(self));
}

namespace {

constexpr Member kYearMembers[] = {
    KILN_FORMATTED(Year),
    KILN_ARITHMETIC(Year),
    KILN_STEPS(Year, Years),
    KILN_MEMBER("static int MIN_VALUE", YearLeast),
    KILN_MEMBER("static int MAX_VALUE", YearMost),
    KILN_MEMBER("static Year of(int)", YearOf),
    KILN_MEMBER("static boolean isLeap(long)", YearIsLeap),
    KILN_MEMBER("boolean isLeap()", TemporalIsInLeapYear),
    KILN_MEMBER("int getValue()", TemporalGetYear),
    KILN_MEMBER("int length()", TemporalYearLength),
    KILN_MEMBER("boolean isValidMonthDay(MonthDay)", YearHasMonthDay),
    KILN_MEMBER("LocalDate atDay(int)", YearAtDay),
    KILN_MEMBER("YearMonth atMonth(int)", YearAtMonthNumber),
    KILN_MEMBER("YearMonth atMonth(Month)", YearAtMonth),
    KILN_MEMBER("LocalDate atMonthDay(MonthDay)", YearAtMonthDay),
};

#define KILN_MONTH(C)                                             \
  KILN_MEMBER("int getMonthValue()", TemporalGetMonthOfYear),     \
      KILN_MEMBER(#C " withMonth(int)", TemporalWithMonthOfYear), \
      KILN_MEMBER("Month getMonth()", TemporalMonth)

constexpr Member kYearMonthMembers[] = {
    KILN_FORMATTED(YearMonth),
    KILN_ARITHMETIC(YearMonth),
    KILN_STEPS(YearMonth, Years),
    KILN_STEPS(YearMonth, Months),
    KILN_FIELD(YearMonth, "Year", Year),
    KILN_MONTH(YearMonth),
    KILN_MEMBER("static YearMonth of(int, int)", YearMonthOf),
    KILN_MEMBER("static YearMonth of(int, Month)", YearMonthOfMonth),
    KILN_MEMBER("boolean isLeapYear()", TemporalIsInLeapYear),
    KILN_MEMBER("boolean isValidDay(int)", YearMonthHasDay),
    KILN_MEMBER("int lengthOfMonth()", TemporalMonthLength),
    KILN_MEMBER("int lengthOfYear()", TemporalYearLength),
    KILN_MEMBER("LocalDate atDay(int)", YearMonthAtDay),
    KILN_MEMBER("LocalDate atEndOfMonth()", YearMonthAtEnd),
};

constexpr Member kMonthDayMembers[] = {
    KILN_FORMATTED(MonthDay),
    KILN_MONTH(MonthDay),
    KILN_MEMBER("static MonthDay of(int, int)", MonthDayOf),
    KILN_MEMBER("static MonthDay of(Month, int)", MonthDayOfMonth),
    KILN_MEMBER("int getDayOfMonth()", TemporalGetDayOfMonth),
    KILN_MEMBER("MonthDay withDayOfMonth(int)", MonthDayWithDay),
    KILN_MEMBER("MonthDay with(Month)", MonthDayWithMonth),
    KILN_MEMBER("boolean isValidYear(int)", MonthDayIsInYear),
    KILN_MEMBER("LocalDate atYear(int)", MonthDayAtYear),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kYearType, kYearMembers),
                                  KILN_CLASS(kYearMonthType, kYearMonthMembers),
                                  KILN_CLASS(kMonthDayType, kMonthDayMembers)};

}  // namespace

KILN_MODULE(PartialDates, kClasses);

}  // namespace kiln
