// java.time.ZonedDateTime and OffsetDateTime.
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(OffsetDateTime)
KILN_DEFINE_FACTORIES(ZonedDateTime)

#define KILN_DEFINE_ZONED(Class)                                                                \
  Value Class##OfParts(Value date, Value time, Value zone) {                                    \
    return JoinDateAndTime(k##Class##Type, date, time, ZoneIdOf(zone));                         \
  }                                                                                             \
  Value Class##OfLocal(Value local, Value zone) { return Class##OfParts(local, local, zone); }  \
  Value Class##OfFields(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute, \
                        int64_t second, int64_t nano, Value zone) {                             \
    return Class##OfLocal(LocalDateTimeOfNano(year, month, day, hour, minute, second, nano),    \
                          zone);                                                                \
  }
KILN_DEFINE_ZONED(OffsetDateTime)
KILN_DEFINE_ZONED(ZonedDateTime)
#undef KILN_DEFINE_ZONED

Value TemporalZone(Value self) { return MomentIn(self).zone; }
Value TemporalOffset(Value self) { return OffsetZone(MomentIn(self).offset()); }

namespace {

#define KILN_ZONED(C, zone)                                                                      \
  KILN_DATE_AND_TIME(C), KILN_MEMBER("static " #C " of(LocalDateTime, " zone ")", C##OfLocal),   \
      KILN_MEMBER("static " #C " of(LocalDate, LocalTime, " zone ")", C##OfParts),               \
      KILN_MEMBER("static " #C " of(int, int, int, int, int, int, int, " zone ")", C##OfFields), \
      KILN_MEMBER("LocalDateTime toLocalDateTime()", LocalDateTimeFrom),                         \
      KILN_MEMBER("Instant toInstant()", InstantFrom),                                           \
      KILN_MEMBER("long toEpochSecond()", TemporalGetInstantSeconds),                            \
      KILN_MEMBER("ZoneOffset getOffset()", TemporalOffset)

constexpr Member kOffsetDateTimeMembers[] = {
    KILN_ZONED(OffsetDateTime, "ZoneOffset"),
    KILN_MEMBER("OffsetDateTime withOffsetSameInstant(ZoneOffset)", OffsetDateTimeOfInstant),
    KILN_MEMBER("OffsetDateTime withOffsetSameLocal(ZoneOffset)", OffsetDateTimeOfLocal),
    KILN_MEMBER("ZonedDateTime atZoneSameInstant(ZoneId)", ZonedDateTimeOfInstant),
    KILN_MEMBER("ZonedDateTime atZoneSimilarLocal(ZoneId)", ZonedDateTimeOfLocal),
    KILN_MEMBER("ZonedDateTime toZonedDateTime()", ZonedDateTimeFrom),
};

constexpr Member kZonedDateTimeMembers[] = {
    KILN_ZONED(ZonedDateTime, "ZoneId"),
    KILN_MEMBER("ZoneId getZone()", TemporalZone),
    KILN_MEMBER("ZonedDateTime withZoneSameInstant(ZoneId)", ZonedDateTimeOfInstant),
    KILN_MEMBER("ZonedDateTime withZoneSameLocal(ZoneId)", ZonedDateTimeOfLocal),
    KILN_MEMBER("OffsetDateTime toOffsetDateTime()", OffsetDateTimeFrom),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOffsetDateTimeType, kOffsetDateTimeMembers),
                                  KILN_CLASS(kZonedDateTimeType, kZonedDateTimeMembers)};

}  // namespace

KILN_MODULE(ZonedDateTime, kClasses);

}  // namespace kiln
