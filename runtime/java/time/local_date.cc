// java.time.LocalDate.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(LocalDate, kDate)

Value LocalDateOf(int64_t year, int64_t month, int64_t day) {
  return NewLocalDate(CheckedEpochDay(year, month, day));
}
Value LocalDateOfMonth(int64_t year, Value month, int64_t day) {
  return LocalDateOf(year, MonthNumber(month), day);
}
Value LocalDateOfYearDay(int64_t year, int64_t day) {
  return NewLocalDate(CheckedYearDay(year, day));
}
Value LocalDateEpoch() { return NewLocalDate(0); }
Value LocalDateMin() { return LocalDateOf(-999'999'999, 1, 1); }
Value LocalDateMax() { return LocalDateOf(999'999'999, 12, 31); }
Value LocalDateEra(Value self) { return IsoEraNumbered(TemporalGetEra(self)); }
int64_t LocalDateToEpochSecond(Value self, Value time, Value offset) {
  return TemporalGetInstantSeconds(OffsetDateTimeOfParts(self, time, offset));
}
Value LocalDateUntil(Value self, Value end) { return PeriodBetween(self, LocalDateFrom(end)); }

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
// A day whose midnight is skipped starts when the gap ends, which may have begun the day before.
Value LocalDateAtStartIn(Value self, Value zone) {
  const WallOffsets offsets = ZoneIdOf(zone)->OffsetsAtWall(MomentIn(self).local_second());
  if (!offsets.is_gap()) return ZonedDateTimeOfLocal(self, zone);
  return SeenInZone(TimeShape::kZoned, Nanoseconds{offsets.transition} * kNanosPerSecond, zone);
}
Value LocalDateAtOffsetTime(Value self, Value time) {
  return OffsetDateTimeOfParts(self, time, TemporalOffset(time));
}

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
    KILN_MEMBER("static LocalDate ofEpochDay(long)", NewLocalDate),
    KILN_MEMBER("long toEpochDay()", TemporalGetEpochDay),
    KILN_MEMBER("boolean isLeapYear()", TemporalIsInLeapYear),
    KILN_MEMBER("int lengthOfMonth()", TemporalMonthLength),
    KILN_MEMBER("int lengthOfYear()", TemporalYearLength),
    KILN_MEMBER("Period until(ChronoLocalDate)", LocalDateUntil),
    KILN_MEMBER("LocalDateTime atStartOfDay()", LocalDateAtStart),
    KILN_MEMBER("ZonedDateTime atStartOfDay(ZoneId)", LocalDateAtStartIn),
    KILN_MEMBER("OffsetDateTime atTime(OffsetTime)", LocalDateAtOffsetTime),
    KILN_MEMBER("long toEpochSecond(LocalTime, ZoneOffset)", LocalDateToEpochSecond),
    KILN_MEMBER("IsoEra getEra()", LocalDateEra),
    KILN_MEMBER("IsoChronology getChronology()", TemporalChronology),
    KILN_MEMBER("LocalDateTime atTime(LocalTime)", LocalDateTimeOf),
    KILN_MEMBER("LocalDateTime atTime(int, int)", LocalDateAtMinute),
    KILN_MEMBER("LocalDateTime atTime(int, int, int)", LocalDateAtSecond),
    KILN_MEMBER("LocalDateTime atTime(int, int, int, int)", LocalDateAtNano),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocalDateType, kLocalDateMembers)};

}  // namespace

KILN_MODULE(LocalDate, kClasses);

}  // namespace kiln
