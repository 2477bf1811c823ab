// java.time.LocalDateTime.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(LocalDateTime, kDateTime)

Value LocalDateTimeOf(Value date, Value time) {
  return JoinDateAndTime(TimeShape::kDateTime, date, time);
}
Value LocalDateTimeOfNano(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                          int64_t second, int64_t nano) {
  return LocalDateAtNano(LocalDateOf(year, month, day), hour, minute, second, nano);
}
Value LocalDateTimeOfSecond(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                            int64_t second) {
  return LocalDateTimeOfNano(year, month, day, hour, minute, second, 0);
}
Value LocalDateTimeOfMinute(int64_t year, int64_t month, int64_t day, int64_t hour,
                            int64_t minute) {
  return LocalDateTimeOfSecond(year, month, day, hour, minute, 0);
}
Value LocalDateTimeOfMonthAndMinute(int64_t year, Value month, int64_t day, int64_t hour,
                                    int64_t minute) {
  return LocalDateTimeOfMinute(year, MonthNumber(month), day, hour, minute);
}
Value LocalDateTimeOfMonthAndSecond(int64_t year, Value month, int64_t day, int64_t hour,
                                    int64_t minute, int64_t second) {
  return LocalDateTimeOfSecond(year, MonthNumber(month), day, hour, minute, second);
}
Value LocalDateTimeOfMonthAndNano(int64_t year, Value month, int64_t day, int64_t hour,
                                  int64_t minute, int64_t second, int64_t nano) {
  return LocalDateTimeOfNano(year, MonthNumber(month), day, hour, minute, second, nano);
}
Value LocalDateTimeOfEpochSecond(int64_t seconds, int64_t nano, Value offset) {
  return LocalDateTimeOfInstant(
      InstantOfSecondAndNano(seconds, CheckField(TimeField::kNanoOfSecond, nano)), offset);
}
Value LocalDateTimeMin() { return LocalDateTimeOf(LocalDateMin(), LocalTimeMin()); }
Value LocalDateTimeMax() { return LocalDateTimeOf(LocalDateMax(), LocalTimeMax()); }

Value LocalDateTimeToInstant(Value self, Value offset) {
  return InstantFrom(OffsetDateTimeOfLocal(self, offset));
}
int64_t LocalDateTimeToEpochSecond(Value self, Value offset) {
  return TemporalGetInstantSeconds(OffsetDateTimeOfLocal(self, offset));
}

namespace {

constexpr Member kLocalDateTimeMembers[] = {
    KILN_DATE_AND_TIME(LocalDateTime),
    KILN_MEMBER("static LocalDateTime MIN", LocalDateTimeMin),
    KILN_MEMBER("static LocalDateTime MAX", LocalDateTimeMax),
    KILN_MEMBER("static LocalDateTime of(LocalDate, LocalTime)", LocalDateTimeOf),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int)", LocalDateTimeOfMinute),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int, int)", LocalDateTimeOfSecond),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int, int, int)", LocalDateTimeOfNano),
    KILN_MEMBER("static LocalDateTime of(int, Month, int, int, int)",
                LocalDateTimeOfMonthAndMinute),
    KILN_MEMBER("static LocalDateTime of(int, Month, int, int, int, int)",
                LocalDateTimeOfMonthAndSecond),
    KILN_MEMBER("static LocalDateTime of(int, Month, int, int, int, int, int)",
                LocalDateTimeOfMonthAndNano),
    KILN_MEMBER("static LocalDateTime ofEpochSecond(long, int, ZoneOffset)",
                LocalDateTimeOfEpochSecond),
    KILN_MEMBER("ZonedDateTime atZone(ZoneId)", ZonedDateTimeOfLocal),
    KILN_MEMBER("OffsetDateTime atOffset(ZoneOffset)", OffsetDateTimeOfLocal),
    KILN_MEMBER("Instant toInstant(ZoneOffset)", LocalDateTimeToInstant),
    KILN_MEMBER("long toEpochSecond(ZoneOffset)", LocalDateTimeToEpochSecond),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocalDateTimeType, kLocalDateTimeMembers)};

}  // namespace

KILN_MODULE(LocalDateTime, kClasses);

}  // namespace kiln
