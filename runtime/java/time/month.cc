// java.time.Month and DayOfWeek, and the TextStyle of their names.
#include "runtime/core/host/enum.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal.h"

namespace kiln {

extern const Type kTextStyleType;

namespace {

// clang-format off
#define KILN_MONTHS(X) \
  X(JANUARY, 1) X(FEBRUARY, 2) X(MARCH, 3) X(APRIL, 4) X(MAY, 5) X(JUNE, 6) X(JULY, 7) \
  X(AUGUST, 8) X(SEPTEMBER, 9) X(OCTOBER, 10) X(NOVEMBER, 11) X(DECEMBER, 12)
#define KILN_WEEKDAYS(X) \
  X(MONDAY, 1) X(TUESDAY, 2) X(WEDNESDAY, 3) X(THURSDAY, 4) X(FRIDAY, 5) X(SATURDAY, 6) X(SUNDAY, 7)
#define KILN_TEXT_STYLES(X) \
  X(FULL, 0) X(FULL_STANDALONE, 1) X(SHORT, 2) X(SHORT_STANDALONE, 3) X(NARROW, 4) X(NARROW_STANDALONE, 5)
// clang-format on

#define KILN_MONTH(constant, number) {{&kMonthType}, #constant, (number) - 1},
constexpr Enum kMonths[] = {KILN_MONTHS(KILN_MONTH)};
#undef KILN_MONTH
#define KILN_WEEKDAY(constant, number) {{&kDayOfWeekType}, #constant, (number) - 1},
constexpr Enum kWeekdays[] = {KILN_WEEKDAYS(KILN_WEEKDAY)};
#undef KILN_WEEKDAY
#define KILN_TEXT_STYLE(constant, ordinal) {{&kTextStyleType}, #constant, ordinal},
constexpr Enum kTextStyles[] = {KILN_TEXT_STYLES(KILN_TEXT_STYLE)};
#undef KILN_TEXT_STYLE

// In Kiln's locales, a name that stands alone is written as any other.
Value DisplayName(TimeField field, int64_t value, Value style, Value locale) {
  const auto width = static_cast<NameWidth>(OrdinalIn(kTextStyleType, style) / 2);
  return NewString(TimeName(field, value, width, LocaleOf(locale)));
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
#define KILN_TEXT_STYLE(constant, ordinal) \
  Value TextStyle##constant() { return &kTextStyles[ordinal]; }
KILN_TEXT_STYLES(KILN_TEXT_STYLE)
#undef KILN_TEXT_STYLE

KILN_DEFINE_ENUM_FUNCTIONS(Month, kMonths)
KILN_DEFINE_ENUM_FUNCTIONS(DayOfWeek, kWeekdays)
KILN_DEFINE_ENUM_FUNCTIONS(TextStyle, kTextStyles)

Value MonthNumbered(int64_t month) {
  return &kMonths[CheckField(TimeField::kMonthOfYear, month) - 1];
}
int64_t MonthNumber(Value month) { return OrdinalIn(kMonthType, month) + 1; }
Value MonthFrom(Value temporal) {
  return MonthNumbered(MomentIn(temporal).Get(TimeField::kMonthOfYear));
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
Value MonthDisplayName(Value self, Value style, Value locale) {
  return DisplayName(TimeField::kMonthOfYear, MonthNumber(self), style, locale);
}

Value DayOfWeekNumbered(int64_t weekday) {
  return &kWeekdays[CheckField(TimeField::kDayOfWeek, weekday) - 1];
}
int64_t DayOfWeekNumber(Value self) { return OrdinalIn(kDayOfWeekType, self) + 1; }
Value DayOfWeekFrom(Value temporal) {
  return DayOfWeekNumbered(MomentIn(temporal).Get(TimeField::kDayOfWeek));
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
constinit const Type kTextStyleType = EnumType("java.time.format.TextStyle");

namespace {

#define KILN_CYCLE_MEMBERS(C)                                                           \
  KILN_ENUM_MEMBERS(C), KILN_MEMBER("static " #C " of(int)", C##Numbered),              \
      KILN_MEMBER("static " #C " from(TemporalAccessor)", C##From),                     \
      KILN_MEMBER("int getValue()", C##Number), KILN_MEMBER(#C " plus(long)", C##Plus), \
      KILN_MEMBER(#C " minus(long)", C##Minus),                                         \
      KILN_MEMBER("String getDisplayName(TextStyle, Locale)", C##DisplayName)
#define KILN_MONTH(constant, number) KILN_MEMBER("static Month " #constant, Month##constant),
constexpr Member kMonthMembers[] = {
    KILN_CYCLE_MEMBERS(Month), KILN_MEMBER("int length(boolean)", MonthLength),
    KILN_MEMBER("int minLength()", MonthMinLength), KILN_MEMBER("int maxLength()", MonthMaxLength),
    KILN_MONTHS(KILN_MONTH)};
#define KILN_WEEKDAY(constant, number) \
  KILN_MEMBER("static DayOfWeek " #constant, DayOfWeek##constant),
constexpr Member kWeekdayMembers[] = {KILN_CYCLE_MEMBERS(DayOfWeek), KILN_WEEKDAYS(KILN_WEEKDAY)};
#define KILN_TEXT_STYLE(constant, ordinal) \
  KILN_MEMBER("static TextStyle " #constant, TextStyle##constant),
constexpr Member kTextStyleMembers[] = {KILN_ENUM_MEMBERS(TextStyle),
                                        KILN_TEXT_STYLES(KILN_TEXT_STYLE)};

constexpr HostClass kClasses[] = {KILN_CLASS(kMonthType, kMonthMembers),
                                  KILN_CLASS(kDayOfWeekType, kWeekdayMembers),
                                  KILN_CLASS(kTextStyleType, kTextStyleMembers)};

}  // namespace

KILN_MODULE(Month, kClasses);

}  // namespace kiln
