// java.time.LocalTime.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(LocalTime, kTime)

Value LocalTimeOfNanoOfDay(int64_t nanos) {
  return NewTemporal(
      {.nano_of_day = CheckField(TimeField::kNanoOfDay, nanos), .shape = TimeShape::kTime});
}
Value LocalTimeOfSecondOfDay(int64_t seconds) {
  return LocalTimeOfNanoOfDay(CheckField(TimeField::kSecondOfDay, seconds) * kNanosPerSecond);
}
Value LocalTimeOfNano(int64_t hour, int64_t minute, int64_t second, int64_t nano) {
  return LocalTimeOfNanoOfDay(CheckedNanoOfDay(hour, minute, second, nano));
}
Value LocalTimeOfSecond(int64_t hour, int64_t minute, int64_t second) {
  return LocalTimeOfNano(hour, minute, second, 0);
}
Value LocalTimeOfMinute(int64_t hour, int64_t minute) { return LocalTimeOfSecond(hour, minute, 0); }
Value LocalTimeMin() { return LocalTimeOfNanoOfDay(0); }
Value LocalTimeNoon() { return LocalTimeOfNanoOfDay(kNanosPerDay / 2); }
Value LocalTimeMax() { return LocalTimeOfNanoOfDay(kNanosPerDay - 1); }
Value LocalTimeAtDate(Value self, Value date) { return LocalDateTimeOf(date, self); }
int64_t LocalTimeToEpochSecond(Value self, Value date, Value offset) {
  return TemporalGetInstantSeconds(OffsetDateTimeOfParts(date, self, offset));
}

namespace {

constexpr Member kLocalTimeMembers[] = {
    KILN_LOCAL(LocalTime),
    KILN_TIME(LocalTime),
    KILN_MEMBER("static LocalTime MIN", LocalTimeMin),
    KILN_MEMBER("static LocalTime MIDNIGHT", LocalTimeMin),
    KILN_MEMBER("static LocalTime NOON", LocalTimeNoon),
    KILN_MEMBER("static LocalTime MAX", LocalTimeMax),
    KILN_MEMBER("static LocalTime of(int, int)", LocalTimeOfMinute),
    KILN_MEMBER("static LocalTime of(int, int, int)", LocalTimeOfSecond),
    KILN_MEMBER("static LocalTime of(int, int, int, int)", LocalTimeOfNano),
    KILN_MEMBER("static LocalTime ofSecondOfDay(long)", LocalTimeOfSecondOfDay),
    KILN_MEMBER("static LocalTime ofNanoOfDay(long)", LocalTimeOfNanoOfDay),
    KILN_MEMBER("int toSecondOfDay()", TemporalGetSecondOfDay),
    KILN_MEMBER("long toNanoOfDay()", TemporalGetNanoOfDay),
    KILN_MEMBER("LocalDateTime atDate(LocalDate)", LocalTimeAtDate),
    KILN_MEMBER("OffsetTime atOffset(ZoneOffset)", OffsetTimeOf),
    KILN_MEMBER("long toEpochSecond(LocalDate, ZoneOffset)", LocalTimeToEpochSecond),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocalTimeType, kLocalTimeMembers)};

}  // namespace

KILN_MODULE(LocalTime, kClasses);

}  // namespace kiln
