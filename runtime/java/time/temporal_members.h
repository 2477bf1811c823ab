// The members that the classes which hold a Moment share. Each keeps the class of its receiver.
#pragma once

#include "runtime/core/host/member.h"
#include "runtime/core/text/names.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

// The date of one moment at the time of another, and in a ZoneId if the shape has an offset.
Value JoinDateAndTime(TimeShape shape, Value date, Value time, Value zone = kNil);
Value SeenInZone(TimeShape shape, Nanoseconds since_epoch, Value zone);
Nanoseconds SinceEpochOfOther(Value self, Value other);

Value PlusChronoUnits(Value self, int64_t amount, ChronoUnit unit);
Value TemporalTruncated(Value self, Value unit);
bool TemporalIsBefore(Value self, Value other);
bool TemporalIsAfter(Value self, Value other);
bool TemporalIsEqual(Value self, Value other);
Value TemporalMonth(Value self);
Value TemporalWeekday(Value self);
Value TemporalOffset(Value self);
Value TemporalChronology(Value self);
bool TemporalIsInLeapYear(Value self);
int64_t TemporalMonthLength(Value self);
int64_t TemporalYearLength(Value self);

#define KILN_TIME_UNIT(Name, ...)                       \
  Value TemporalPlus##Name(Value self, int64_t amount); \
  Value TemporalMinus##Name(Value self, int64_t amount);
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT

#define KILN_TIME_FIELD(Name, ...)       \
  int64_t TemporalGet##Name(Value self); \
  Value TemporalWith##Name(Value self, int64_t value);
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

// The functions of one class that another uses too.
Value InstantFrom(Value temporal);
Value LocalDateFrom(Value temporal);
Value LocalTimeFrom(Value temporal);
Value LocalDateTimeFrom(Value temporal);
Value InstantOfSecondAndNano(int64_t seconds, int64_t nanos);
Value LocalDateOf(int64_t year, int64_t month, int64_t day);
Value LocalDateOfYearDay(int64_t year, int64_t day);
Value LocalDateMin();
Value LocalDateMax();
Value LocalTimeOfNano(int64_t hour, int64_t minute, int64_t second, int64_t nano);
Value LocalTimeMin();
Value LocalTimeMax();
Value LocalDateTimeOf(Value date, Value time);
Value LocalDateAtNano(Value self, int64_t hour, int64_t minute, int64_t second, int64_t nano);
Value LocalDateTimeOfNano(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                          int64_t second, int64_t nano);
Value OffsetDateTimeOfParts(Value date, Value time, Value zone);
Value OffsetTimeOf(Value time, Value offset);
Value OffsetDateTimeOfInstant(Value instant, Value zone);
Value OffsetDateTimeOfLocal(Value local, Value zone);
Value ZonedDateTimeOfInstant(Value instant, Value zone);
Value ZonedDateTimeOfLocal(Value local, Value zone);

#define KILN_DEFINE_FACTORIES(Class, shape)                                                    \
  Value Class##From(Value temporal) { return TemporalFrom(TimeShape::shape, temporal); }       \
  Value Class##NowIn(Value zone) { return SeenInZone(TimeShape::shape, CurrentTime(), zone); } \
  Value Class##Now() { return Class##NowIn(DefaultZoneId()); }                                 \
  Value Class##OfInstant(Value instant, Value zone) {                                          \
    return SeenInZone(TimeShape::shape, MomentIn(instant).since_epoch(), zone);                \
  }                                                                                            \
  Value Class##Formatter(); /* in format/predefined.cc */                                      \
  Value Class##Parse(Value text) {                                                             \
    return ParseTemporal(TimeShape::shape, text, Class##Formatter());                          \
  }                                                                                            \
  Value Class##ParseWith(Value text, Value formatter) {                                        \
    return ParseTemporal(TimeShape::shape, text, formatter);                                   \
  }

// What each class is compared with.
#define KILN_PEER_Instant "Instant"
#define KILN_PEER_LocalDate "ChronoLocalDate"
#define KILN_PEER_LocalTime "LocalTime"
#define KILN_PEER_LocalDateTime "ChronoLocalDateTime"
#define KILN_PEER_OffsetDateTime "OffsetDateTime"
#define KILN_PEER_OffsetTime "OffsetTime"
#define KILN_PEER_Year "Year"
#define KILN_PEER_YearMonth "YearMonth"
#define KILN_PEER_MonthDay "MonthDay"
#define KILN_PEER_ZonedDateTime "ChronoZonedDateTime"

// In these, C is the name of the class.
#define KILN_STEPS(C, Unit)                                   \
  KILN_MEMBER(#C " plus" #Unit "(long)", TemporalPlus##Unit), \
      KILN_MEMBER(#C " minus" #Unit "(long)", TemporalMinus##Unit)
#define KILN_FIELD(C, name, Field)                      \
  KILN_MEMBER("int get" name "()", TemporalGet##Field), \
      KILN_MEMBER(#C " with" name "(int)", TemporalWith##Field)
#define KILN_ARITHMETIC(C)                                           \
  KILN_MEMBER(#C " plus(long, TemporalUnit)", TemporalPlus),         \
      KILN_MEMBER(#C " minus(long, TemporalUnit)", TemporalMinus),   \
      KILN_MEMBER(#C " plus(TemporalAmount)", TemporalPlusAmount),   \
      KILN_MEMBER(#C " minus(TemporalAmount)", TemporalMinusAmount), \
      KILN_MEMBER(#C " with(TemporalField, long)", TemporalWith),    \
      KILN_MEMBER(#C " with(TemporalAdjuster)", TemporalAdjusted)
#define KILN_COMMON(C)                                                      \
  KILN_MEMBER("static " #C " now()", C##Now),                               \
      KILN_MEMBER("static " #C " from(TemporalAccessor)", C##From),         \
      KILN_MEMBER("static " #C " parse(CharSequence)", C##Parse),           \
      KILN_MEMBER("boolean isBefore(" KILN_PEER_##C ")", TemporalIsBefore), \
      KILN_MEMBER("boolean isAfter(" KILN_PEER_##C ")", TemporalIsAfter)
#define KILN_FORMATTED(C)                                                                \
  KILN_COMMON(C), KILN_MEMBER("static " #C " now(ZoneId)", C##NowIn),                    \
      KILN_MEMBER("static " #C " parse(CharSequence, DateTimeFormatter)", C##ParseWith), \
      KILN_MEMBER("String format(DateTimeFormatter)", TemporalFormat)
#define KILN_LOCAL(C)                    \
  KILN_FORMATTED(C), KILN_ARITHMETIC(C), \
      KILN_MEMBER("static " #C " ofInstant(Instant, ZoneId)", C##OfInstant)
#define KILN_DATE(C)                                                                      \
  KILN_STEPS(C, Years), KILN_STEPS(C, Months), KILN_STEPS(C, Weeks), KILN_STEPS(C, Days), \
      KILN_FIELD(C, "Year", Year), KILN_FIELD(C, "DayOfMonth", DayOfMonth),               \
      KILN_FIELD(C, "DayOfYear", DayOfYear),                                              \
      KILN_MEMBER("int getMonthValue()", TemporalGetMonthOfYear),                         \
      KILN_MEMBER(#C " withMonth(int)", TemporalWithMonthOfYear),                         \
      KILN_MEMBER("Month getMonth()", TemporalMonth),                                     \
      KILN_MEMBER("DayOfWeek getDayOfWeek()", TemporalWeekday),                           \
      KILN_MEMBER("boolean isEqual(" KILN_PEER_##C ")", TemporalIsEqual)
#define KILN_TIME(C)                                                                          \
  KILN_STEPS(C, Hours), KILN_STEPS(C, Minutes), KILN_STEPS(C, Seconds), KILN_STEPS(C, Nanos), \
      KILN_FIELD(C, "Hour", HourOfDay), KILN_FIELD(C, "Minute", MinuteOfHour),                \
      KILN_FIELD(C, "Second", SecondOfMinute), KILN_FIELD(C, "Nano", NanoOfSecond),           \
      KILN_MEMBER(#C " truncatedTo(TemporalUnit)", TemporalTruncated)
#define KILN_DATE_AND_TIME(C)                                \
  KILN_LOCAL(C), KILN_DATE(C), KILN_TIME(C),                 \
      KILN_MEMBER("LocalDate toLocalDate()", LocalDateFrom), \
      KILN_MEMBER("LocalTime toLocalTime()", LocalTimeFrom)

}  // namespace kiln
