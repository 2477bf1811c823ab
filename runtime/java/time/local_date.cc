// java.time.LocalDate.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(LocalDate)

Value LocalDateOfEpochDay(int64_t day) {
  return NewTemporal(kLocalDateType,
                     {.epoch_day = CheckField(TimeField::kEpochDay, day), .has_date = true});
}
Value LocalDateOf(int64_t year, int64_t month, int64_t day) {
  return LocalDateOfEpochDay(CheckedEpochDay(year, month, day));
}
Value LocalDateOfMonth(int64_t year, Value month, int64_t day) {
  return LocalDateOf(year, MonthNumber(month), day);
}
Value LocalDateOfYearDay(int64_t year, int64_t day) {
  return WithTimeField(LocalDateOf(year, 1, 1), TimeField::kDayOfYear, day);
}
Value LocalDateEpoch() { return LocalDateOfEpochDay(0); }
Value LocalDateMin() { return LocalDateOf(-999'999'999, 1, 1); }
Value LocalDateMax() { return LocalDateOf(999'999'999, 12, 31); }
bool LocalDateIsLeapYear(Value self) { return IsLeapYear(TemporalGetYear(self)); }
int64_t LocalDateYearLength(Value self) { return LocalDateIsLeapYear(self) ? 366 : 365; }
int64_t LocalDateMonthLength(Value self) {
  return DaysInMonth(TemporalGetYear(self), TemporalGetMonthOfYear(self));
}

Value LocalDateAtNano(Value self, int64_t hour, int64_t minute, int64_t second, int64_t nano) {
  return LocalDateTimeOf(self, LocalTimeOfNano(hour, minute, second, nano));
}
Value LocalDateAtSecond(Value self, int64_t hour, int64_t minute, int64_t second) {
  return LocalDateAtNano(self, hour, minute, second, 0);
}
Value LocalDateAtMinute(Value self, int64_t hour, int64_t minute) {
  return LocalDateAtSecond(self, hour, minute, 0);
}
Value LocalDateAtStart(Value self) { return LocalDateTimeOf(self, self); }

namespace {

constexpr Member kLocalDateMembers[] = {
    KILN_LOCAL(LocalDate),
    KILN_DATE(LocalDate),
    KILN_MEMBER("static LocalDate EPOCH", LocalDateEpoch),
    KILN_MEMBER("static LocalDate MIN", LocalDateMin),
    KILN_MEMBER("static LocalDate MAX", LocalDateMax),
    KILN_MEMBER("static LocalDate of(int, int, int)", LocalDateOf),
    KILN_MEMBER("static LocalDate of(int, Month, int)", LocalDateOfMonth),
    KILN_MEMBER("static LocalDate ofYearDay(int, int)", LocalDateOfYearDay),
    KILN_MEMBER("static LocalDate ofEpochDay(long)", LocalDateOfEpochDay),
    KILN_MEMBER("long toEpochDay()", TemporalGetEpochDay),
    KILN_MEMBER("boolean isLeapYear()", LocalDateIsLeapYear),
    KILN_MEMBER("int lengthOfMonth()", LocalDateMonthLength),
    KILN_MEMBER("int lengthOfYear()", LocalDateYearLength),
    KILN_MEMBER("Period until(ChronoLocalDate)", PeriodBetween),
    KILN_MEMBER("LocalDateTime atStartOfDay()", LocalDateAtStart),
    KILN_MEMBER("ZonedDateTime atStartOfDay(ZoneId)", ZonedDateTimeOfLocal),
    KILN_MEMBER("LocalDateTime atTime(LocalTime)", LocalDateTimeOf),
    KILN_MEMBER("LocalDateTime atTime(int, int)", LocalDateAtMinute),
    KILN_MEMBER("LocalDateTime atTime(int, int, int)", LocalDateAtSecond),
    KILN_MEMBER("LocalDateTime atTime(int, int, int, int)", LocalDateAtNano),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocalDateType, kLocalDateMembers)};

}  // namespace

KILN_MODULE(LocalDate, kClasses);

}  // namespace kiln
