// java.time.ZonedDateTime, OffsetDateTime and OffsetTime.
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal_members.h"

namespace kiln {

KILN_DEFINE_FACTORIES(OffsetTime, kOffsetTime)
KILN_DEFINE_FACTORIES(OffsetDateTime, kOffsetDateTime)
KILN_DEFINE_FACTORIES(ZonedDateTime, kZoned)

#define KILN_DEFINE_ZONED(Class, shape)                                                         \
  Value Class##OfParts(Value date, Value time, Value zone) {                                    \
    return JoinDateAndTime(TimeShape::shape, date, time, zone);                                 \
  }                                                                                             \
  Value Class##OfLocal(Value local, Value zone) { return Class##OfParts(local, local, zone); }  \
  Value Class##OfFields(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute, \
                        int64_t second, int64_t nano, Value zone) {                             \
    return Class##OfLocal(LocalDateTimeOfNano(year, month, day, hour, minute, second, nano),    \
                          zone);                                                                \
  }
KILN_DEFINE_ZONED(OffsetDateTime, kOffsetDateTime)
KILN_DEFINE_ZONED(ZonedDateTime, kZoned)
#undef KILN_DEFINE_ZONED

Value TemporalZone(Value self) { return MomentIn(self).zone; }

Value OffsetTimeOf(Value time, Value offset) {
  return JoinDateAndTime(TimeShape::kOffsetTime, time, time, offset);
}
Value OffsetTimeOfFields(int64_t hour, int64_t minute, int64_t second, int64_t nano, Value offset) {
  return OffsetTimeOf(LocalTimeOfNano(hour, minute, second, nano), offset);
}
Value OffsetTimeMin() { return OffsetTimeOf(LocalTimeMin(), ZoneOffsetMax()); }
Value OffsetTimeMax() { return OffsetTimeOf(LocalTimeMax(), ZoneOffsetMin()); }
Value OffsetTimeAtDate(Value self, Value date) {
  return OffsetDateTimeOfParts(date, self, TemporalOffset(self));
}
int64_t OffsetTimeToEpochSecond(Value self, Value date) {
  return TemporalGetInstantSeconds(OffsetTimeAtDate(self, date));
}

Value OffsetDateTimeMin() { return OffsetTimeAtDate(OffsetTimeMin(), LocalDateMin()); }
Value OffsetDateTimeMax() { return OffsetTimeAtDate(OffsetTimeMax(), LocalDateMax()); }

Value ZonedDateTimePreferring(Value local, Value zone, Value offset) {
  return NewTemporal(MomentIn(local).OnClocksOf(
      ZoneIdOf(zone), offset.IsNil() ? INT64_MAX : ZoneIdOf(offset)->offset));
}
Value ZonedDateTimeSameLocal(Value self, Value zone) {
  return ZonedDateTimePreferring(self, zone, TemporalOffset(self));
}
Value ZonedDateTimeOfLocalInstant(Value local, Value offset, Value zone) {
  return ZonedDateTimeOfInstant(OffsetDateTimeOfLocal(local, offset), zone);
}
Value ZonedDateTimeStrict(Value local, Value offset, Value zone) {
  const WallOffsets offsets = ZoneIdOf(zone)->OffsetsAtWall(MomentIn(local).local_second());
  if (offsets.Allows(ZoneIdOf(offset)->offset)) return ZonedDateTimePreferring(local, zone, offset);
  if (offsets.is_gap()) {
    ThrowNew(kDateTimeExceptionType,
             "LocalDateTime '%s' does not exist in zone '%s', whose clocks skip it",
             StrText(local).c_str(), ZoneIdOf(zone)->id);
  }
  ThrowNew(kDateTimeExceptionType,
           "ZoneOffset '%s' is not valid for LocalDateTime '%s' in zone '%s'", ZoneIdOf(offset)->id,
           StrText(local).c_str(), ZoneIdOf(zone)->id);
}
Value ZonedDateTimeEarlier(Value self) { return ZonedDateTimeOfLocal(self, TemporalZone(self)); }
Value ZonedDateTimeLater(Value self) {
  const Moment& at = MomentIn(self);
  return NewTemporal(at.OnClocksOf(at.zone, at.zone->OffsetsAtWall(at.local_second()).after));
}
Value ZonedDateTimeFixed(Value self) { return ZonedDateTimeOfLocal(self, TemporalOffset(self)); }

namespace {

constexpr Member kOffsetTimeMembers[] = {
    KILN_LOCAL(OffsetTime),
    KILN_TIME(OffsetTime),
    KILN_MEMBER("static OffsetTime MIN", OffsetTimeMin),
    KILN_MEMBER("static OffsetTime MAX", OffsetTimeMax),
    KILN_MEMBER("static OffsetTime of(LocalTime, ZoneOffset)", OffsetTimeOf),
    KILN_MEMBER("static OffsetTime of(int, int, int, int, ZoneOffset)", OffsetTimeOfFields),
    KILN_MEMBER("ZoneOffset getOffset()", TemporalOffset),
    KILN_MEMBER("boolean isEqual(OffsetTime)", TemporalIsEqual),
    KILN_MEMBER("OffsetTime withOffsetSameInstant(ZoneOffset)", OffsetTimeOfInstant),
    KILN_MEMBER("OffsetTime withOffsetSameLocal(ZoneOffset)", OffsetTimeOf),
    KILN_MEMBER("OffsetDateTime atDate(LocalDate)", OffsetTimeAtDate),
    KILN_MEMBER("LocalTime toLocalTime()", LocalTimeFrom),
    KILN_MEMBER("long toEpochSecond(LocalDate)", OffsetTimeToEpochSecond),
};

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
    KILN_MEMBER("ZonedDateTime atZoneSimilarLocal(ZoneId)", ZonedDateTimeSameLocal),
    KILN_MEMBER("ZonedDateTime toZonedDateTime()", ZonedDateTimeFrom),
    KILN_MEMBER("OffsetTime toOffsetTime()", OffsetTimeFrom),
    KILN_MEMBER("static OffsetDateTime MIN", OffsetDateTimeMin),
    KILN_MEMBER("static OffsetDateTime MAX", OffsetDateTimeMax),
};

constexpr Member kZonedDateTimeMembers[] = {
    KILN_ZONED(ZonedDateTime, "ZoneId"),
    KILN_MEMBER("ZoneId getZone()", TemporalZone),
    KILN_MEMBER("ZonedDateTime withZoneSameInstant(ZoneId)", ZonedDateTimeOfInstant),
    KILN_MEMBER("ZonedDateTime withZoneSameLocal(ZoneId)", ZonedDateTimeSameLocal),
    KILN_MEMBER("OffsetDateTime toOffsetDateTime()", OffsetDateTimeFrom),
    KILN_MEMBER("static ZonedDateTime ofLocal(LocalDateTime, ZoneId, ZoneOffset)",
                ZonedDateTimePreferring),
    KILN_MEMBER("static ZonedDateTime ofInstant(LocalDateTime, ZoneOffset, ZoneId)",
                ZonedDateTimeOfLocalInstant),
    KILN_MEMBER("static ZonedDateTime ofStrict(LocalDateTime, ZoneOffset, ZoneId)",
                ZonedDateTimeStrict),
    KILN_MEMBER("ZonedDateTime withEarlierOffsetAtOverlap()", ZonedDateTimeEarlier),
    KILN_MEMBER("ZonedDateTime withLaterOffsetAtOverlap()", ZonedDateTimeLater),
    KILN_MEMBER("ZonedDateTime withFixedOffsetZone()", ZonedDateTimeFixed),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kOffsetTimeType, kOffsetTimeMembers),
                                  KILN_CLASS(kOffsetDateTimeType, kOffsetDateTimeMembers),
                                  KILN_CLASS(kZonedDateTimeType, kZonedDateTimeMembers)};

}  // namespace

KILN_MODULE(ZonedDateTime, kClasses);

}  // namespace kiln
