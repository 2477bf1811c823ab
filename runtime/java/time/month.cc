// java.time.Month and DayOfWeek.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

namespace {

// clang-format off
#define KILN_MONTHS(X) \
  X(JANUARY, 1) X(FEBRUARY, 2) X(MARCH, 3) X(APRIL, 4) X(MAY, 5) X(JUNE, 6) X(JULY, 7) \
  X(AUGUST, 8) X(SEPTEMBER, 9) X(OCTOBER, 10) X(NOVEMBER, 11) X(DECEMBER, 12)
#define KILN_WEEKDAYS(X) \
  X(MONDAY, 1) X(TUESDAY, 2) X(WEDNESDAY, 3) X(THURSDAY, 4) X(FRIDAY, 5) X(SATURDAY, 6) X(SUNDAY, 7)
// clang-format on

#define KILN_MONTH(constant, number) {{&kMonthType}, #constant, (number) - 1},
constexpr Enum kMonths[] = {KILN_MONTHS(KILN_MONTH)};
#undef KILN_MONTH
#define KILN_WEEKDAY(constant, number) {{&kDayOfWeekType}, #constant, (number) - 1},
constexpr Enum kWeekdays[] = {KILN_WEEKDAYS(KILN_WEEKDAY)};
#undef KILN_WEEKDAY

int64_t Obtain(const char* class_name, Value accessor, TimeField field) {
  if (!Supports(accessor, field)) ThrowUnobtainable(class_name, accessor);
  return Read(accessor, field);
}

}  // namespace

#define KILN_MONTH(constant, number) \
  Value Month##constant() { return &kMonths[(number) - 1]; }
KILN_MONTHS(KILN_MONTH)
#undef KILN_MONTH
#define KILN_WEEKDAY(constant, number) \
  Value DayOfWeek##constant() { return &kWeekdays[(number) - 1]; }
KILN_WEEKDAYS(KILN_WEEKDAY)
#undef KILN_WEEKDAY

KILN_DEFINE_ENUM_FUNCTIONS(Month, kMonths)
KILN_DEFINE_ENUM_FUNCTIONS(DayOfWeek, kWeekdays)

Value MonthNumbered(int64_t month) {
  if (month < 1 || month > 12)
    ThrowNew(kDateTimeExceptionType, "Invalid value for MonthOfYear: %ld", month);
  return &kMonths[month - 1];
}
int64_t MonthNumber(Value month) { return OrdinalIn(kMonthType, month) + 1; }
Value MonthFrom(Value temporal) {
  return MonthNumbered(Obtain("Month", temporal, TimeField::kMonthOfYear));
}
Value MonthPlus(Value self, int64_t months) {
  return &kMonths[FloorModulo(MonthNumber(self) - 1 + months % 12, 12)];
}
Value MonthMinus(Value self, int64_t months) { return MonthPlus(self, -(months % 12)); }
int64_t MonthLength(Value self, bool is_leap_year) {
  return DaysInMonth(is_leap_year ? 4 : 1, MonthNumber(self));
}
int64_t MonthMinLength(Value self) { return MonthLength(self, false); }
int64_t MonthMaxLength(Value self) { return MonthLength(self, true); }
int64_t MonthFirstDayOfYear(Value self, bool is_leap_year) {
  const int64_t year = is_leap_year ? 4 : 1;
  return CheckedEpochDay(year, MonthNumber(self), 1) - CheckedEpochDay(year, 1, 1) + 1;
}
Value MonthFirstOfQuarter(Value self) { return &kMonths[EnumOrdinal(self) / 3 * 3]; }
Value MonthDisplayName(Value self, Value style, Value locale) {
  return DisplayName(TimeField::kMonthOfYear, MonthNumber(self), style, locale);
}

Value DayOfWeekNumbered(int64_t weekday) {
  if (weekday < 1 || weekday > 7)
    ThrowNew(kDateTimeExceptionType, "Invalid value for DayOfWeek: %ld", weekday);
  return &kWeekdays[weekday - 1];
}
int64_t DayOfWeekNumber(Value self) { return OrdinalIn(kDayOfWeekType, self) + 1; }
Value DayOfWeekFrom(Value temporal) {
  return DayOfWeekNumbered(Obtain("DayOfWeek", temporal, TimeField::kDayOfWeek));
}
Value DayOfWeekPlus(Value self, int64_t days) {
  return &kWeekdays[FloorModulo(DayOfWeekNumber(self) - 1 + days % 7, 7)];
}
Value DayOfWeekMinus(Value self, int64_t days) { return DayOfWeekPlus(self, -(days % 7)); }
Value DayOfWeekDisplayName(Value self, Value style, Value locale) {
  return DisplayName(TimeField::kDayOfWeek, DayOfWeekNumber(self), style, locale);
}

constinit const Type kMonthType = JvmClass(EnumType("java.time.Month"));
constinit const Type kDayOfWeekType = JvmClass(EnumType("java.time.DayOfWeek"));

namespace {

#define KILN_CYCLE_MEMBERS(C)                                                           \
  KILN_ENUM_MEMBERS(C), KILN_MEMBER("static " #C " of(int)", C##Numbered),              \
      KILN_MEMBER("static " #C " from(TemporalAccessor)", C##From),                     \
      KILN_MEMBER("int getValue()", C##Number), KILN_MEMBER(#C " plus(long)", C##Plus), \
      KILN_MEMBER(#C " minus(long)", C##Minus),                                         \
      KILN_MEMBER("String getDisplayName(TextStyle, Locale)", C##DisplayName)
#define KILN_MONTH(constant, number) KILN_MEMBER("static Month " #constant, Month##constant),
constexpr Member kMonthMembers[] = {KILN_CYCLE_MEMBERS(Month),
                                    KILN_MEMBER("int length(boolean)", MonthLength),
                                    KILN_MEMBER("int minLength()", MonthMinLength),
                                    KILN_MEMBER("int maxLength()", MonthMaxLength),
                                    KILN_MEMBER("int firstDayOfYear(boolean)", MonthFirstDayOfYear),
                                    KILN_MEMBER("Month firstMonthOfQuarter()", MonthFirstOfQuarter),
                                    KILN_MONTHS(KILN_MONTH)};
#define KILN_WEEKDAY(constant, number) \
  KILN_MEMBER("static DayOfWeek " #constant, DayOfWeek##constant),
constexpr Member kWeekdayMembers[] = {KILN_CYCLE_MEMBERS(DayOfWeek), KILN_WEEKDAYS(KILN_WEEKDAY)};

constexpr HostClass kClasses[] = {KILN_CLASS(kMonthType, kMonthMembers),
                                  KILN_CLASS(kDayOfWeekType, kWeekdayMembers)};

}  // namespace

KILN_MODULE(Month, kClasses);

}  // namespace kiln
