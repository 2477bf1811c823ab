// The members of the classes that hold a Moment. Most serve several, and keep the receiver's class.
#include "runtime/core/errors.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/time/zone.h"

namespace kiln {
namespace {

using enum TimeField;

Value Like(Value self, const Moment& moment) { return NewTemporal(*TypeOf(self), moment); }

[[gnu::noinline]] Value Added(Value self, Nanoseconds amount, ChronoUnit unit) {
  return Like(self, MomentIn(self).Plus(amount, unit));
}

[[gnu::noinline]] Value Changed(Value self, TimeField field, int64_t value) {
  if (field != kOffsetSeconds) return Like(self, MomentIn(self).With(field, value));
  Moment moment = MomentIn(self);
  moment.Get(field);
  const Zone* zone = OffsetZone(value);
  // A ZonedDateTime keeps the offset that its zone has.
  if (self.Is(kOffsetDateTimeType)) moment.zone = zone;
  return Like(self, moment);
}

const Moment& Expected(Value value, const Type& type) {
  return MomentIn(CheckReceiver(value, type));
}

// The date of one moment at the time of another, in a zone or none.
[[gnu::noinline]] Value Joined(const Type& type, Value date, Value time,
                               const Zone* zone = nullptr) {
  return NewTemporalFrom(type,
                         {MomentIn(date).epoch_day, MomentIn(time).nano_of_day, zone, true, true});
}

[[gnu::noinline]] Value SeenIn(const Type& type, Nanoseconds since_epoch, Value zone) {
  return NewTemporalFrom(type, Moment::InZone(since_epoch, ZoneIdOf(zone), Calendar::kIso));
}

Nanoseconds SinceEpochOfOther(Value self, Value other) {
  return Expected(other, *TypeOf(self)).since_epoch();
}

}  // namespace

bool TemporalHas(Value self, Value part) {
  if (part.Is(kChronoUnitType)) return MomentIn(self).Has(ChronoUnitOf(part));
  return !part.IsNil() && MomentIn(self).Has(ChronoFieldOf(part));
}
int64_t TemporalGetLong(Value self, Value field) {
  return MomentIn(self).Get(ChronoFieldOf(field));
}
int64_t TemporalGet(Value self, Value field) {
  const TimeField wanted = ChronoFieldOf(field);
  if (IsInRange(wanted, int64_t{INT32_MAX} + 1)) {
    ThrowNew(kUnsupportedTemporalTypeExceptionType,
             "Invalid field '%s' for get() method, use getLong() instead", field.As<Enum>()->text);
  }
  return MomentIn(self).Get(wanted);
}
Value TemporalWith(Value self, Value field, int64_t value) {
  return Changed(self, ChronoFieldOf(field), value);
}
Value TemporalAdjusted(Value self, Value adjuster) {
  if (adjuster.Is(kMonthType)) return Changed(self, kMonthOfYear, MonthNumber(adjuster));
  if (adjuster.Is(kDayOfWeekType))
    return Changed(self, kDayOfWeek, adjuster.As<Enum>()->ordinal + 1);
  if (adjuster.Is(kZoneOffsetType))
    return Changed(self, kOffsetSeconds, ZoneIdOf(adjuster)->offset);
  if (adjuster.Is(*TypeOf(self))) return adjuster;
  const Moment& other = MomentIn(adjuster);
  if (other.is_instant)
    return Changed(Changed(self, kInstantSeconds, other.Get(kInstantSeconds)), kNanoOfSecond,
                   other.Get(kNanoOfSecond));
  if (other.has_date) self = Changed(self, kEpochDay, other.epoch_day);
  return other.has_time ? Changed(self, kNanoOfDay, other.nano_of_day) : self;
}
Value TemporalPlus(Value self, int64_t amount, Value unit) {
  return Added(self, amount, ChronoUnitOf(unit));
}
Value TemporalMinus(Value self, int64_t amount, Value unit) {
  return Added(self, -Nanoseconds{amount}, ChronoUnitOf(unit));
}
Value TemporalPlusAmount(Value self, Value amount) {
  return Like(self, PlusAmount(MomentIn(self), amount, 1));
}
Value TemporalMinusAmount(Value self, Value amount) {
  return Like(self, PlusAmount(MomentIn(self), amount, -1));
}
int64_t TemporalUntil(Value self, Value end, Value unit) {
  return UnitsBetween(self, end, ChronoUnitOf(unit));
}
Value TemporalTruncated(Value self, Value unit) {
  if (ChronoUnitOf(unit) > ChronoUnit::kDays) ThrowUnsupportedUnit(ChronoUnitOf(unit));
  Moment moment = MomentIn(self);
  moment.nano_of_day -= moment.nano_of_day % NanosecondsOf(ChronoUnitOf(unit));
  return Like(self, moment);
}
bool TemporalIsBefore(Value self, Value other) {
  return MomentIn(self).since_epoch() < SinceEpochOfOther(self, other);
}
bool TemporalIsAfter(Value self, Value other) {
  return MomentIn(self).since_epoch() > SinceEpochOfOther(self, other);
}
bool TemporalIsEqual(Value self, Value other) {
  return MomentIn(self).since_epoch() == SinceEpochOfOther(self, other);
}

#define KILN_TIME_UNIT(Name, ...)                                  \
  Value TemporalPlus##Name(Value self, int64_t amount) {           \
    return Added(self, amount, ChronoUnit::k##Name);               \
  }                                                                \
  Value TemporalMinus##Name(Value self, int64_t amount) {          \
    return Added(self, -Nanoseconds{amount}, ChronoUnit::k##Name); \
  }
#include "runtime/core/time/units.def"
#undef KILN_TIME_UNIT

#define KILN_TIME_FIELD(Name, ...)                                              \
  int64_t TemporalGet##Name(Value self) { return MomentIn(self).Get(k##Name); } \
  Value TemporalWith##Name(Value self, int64_t value) { return Changed(self, k##Name, value); }
#include "runtime/core/time/fields.def"
#undef KILN_TIME_FIELD

#define KILN_DEFINE_FACTORIES(Class)                                                     \
  Value Class##From(Value temporal) {                                                    \
    return NewTemporalFrom(k##Class##Type, MomentIn(temporal));                          \
  }                                                                                      \
  Value Class##NowIn(Value zone) { return SeenIn(k##Class##Type, CurrentTime(), zone); } \
  Value Class##Now() { return Class##NowIn(DefaultZoneId()); }                           \
  Value Class##OfInstant(Value instant, Value zone) {                                    \
    return SeenIn(k##Class##Type, MomentIn(instant).since_epoch(), zone);                \
  }                                                                                      \
  Value Class##Parse(Value text) { return ParseTemporal(k##Class##Type, text, kNil); }   \
  Value Class##ParseWith(Value text, Value formatter) {                                  \
    return ParseTemporal(k##Class##Type, text, CheckReceiver(formatter, kObjectType));   \
  }
KILN_DEFINE_FACTORIES(Instant)
KILN_DEFINE_FACTORIES(LocalDate)
KILN_DEFINE_FACTORIES(LocalTime)
KILN_DEFINE_FACTORIES(LocalDateTime)
KILN_DEFINE_FACTORIES(OffsetDateTime)
KILN_DEFINE_FACTORIES(ZonedDateTime)
#undef KILN_DEFINE_FACTORIES

Value InstantOfSecondAndNano(int64_t seconds, int64_t nanos) {
  return NewInstant(Nanoseconds{seconds} * kNanosPerSecond + nanos);
}
Value InstantOfSecond(int64_t seconds) { return InstantOfSecondAndNano(seconds, 0); }
Value InstantOfMilli(int64_t millis) { return NewInstant(Nanoseconds{millis} * kNanosPerMilli); }
Value InstantEpoch() { return NewInstant(0); }
Value InstantMin() { return InstantOfSecond(-31'557'014'167'219'200); }
Value InstantMax() { return InstantOfSecondAndNano(31'556'889'864'403'199, kNanosPerSecond - 1); }
Value InstantUntil(Value self, Value end) {
  return NewDuration(SinceEpochOfOther(self, end) - MomentIn(self).since_epoch());
}

Value LocalDateOfEpochDay(int64_t day) {
  return NewTemporal(kLocalDateType, {.epoch_day = CheckField(kEpochDay, day), .has_date = true});
}
Value LocalDateOf(int64_t year, int64_t month, int64_t day) {
  return LocalDateOfEpochDay(CheckedEpochDay(year, month, day));
}
Value LocalDateOfMonth(int64_t year, Value month, int64_t day) {
  return LocalDateOf(year, MonthNumber(month), day);
}
Value LocalDateOfYearDay(int64_t year, int64_t day) {
  return Changed(LocalDateOf(year, 1, 1), kDayOfYear, day);
}
Value LocalDateEpoch() { return LocalDateOfEpochDay(0); }
Value LocalDateMin() { return LocalDateOf(-999'999'999, 1, 1); }
Value LocalDateMax() { return LocalDateOf(999'999'999, 12, 31); }
Value TemporalMonth(Value self) { return MonthNumbered(TemporalGetMonthOfYear(self)); }
Value TemporalWeekday(Value self) { return DayOfWeekNumbered(TemporalGetDayOfWeek(self)); }
bool LocalDateIsLeapYear(Value self) { return IsLeapYear(TemporalGetYear(self)); }
int64_t LocalDateYearLength(Value self) { return LocalDateIsLeapYear(self) ? 366 : 365; }
int64_t LocalDateMonthLength(Value self) {
  return DaysInMonth(TemporalGetYear(self), TemporalGetMonthOfYear(self));
}

Value LocalTimeOfNanoOfDay(int64_t nanos) {
  return NewTemporal(kLocalTimeType,
                     {.nano_of_day = CheckField(kNanoOfDay, nanos), .has_time = true});
}
Value LocalTimeOfSecondOfDay(int64_t seconds) {
  return LocalTimeOfNanoOfDay(CheckField(kSecondOfDay, seconds) * kNanosPerSecond);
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

Value LocalDateTimeOf(Value date, Value time) { return Joined(kLocalDateTimeType, date, time); }
Value LocalTimeAtDate(Value self, Value date) { return LocalDateTimeOf(date, self); }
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
Value LocalDateTimeOfEpochSecond(int64_t seconds, int64_t nano, Value offset) {
  return LocalDateTimeOfInstant(InstantOfSecondAndNano(seconds, CheckField(kNanoOfSecond, nano)),
                                offset);
}
Value LocalDateTimeMin() { return LocalDateTimeOf(LocalDateMin(), LocalTimeMin()); }
Value LocalDateTimeMax() { return LocalDateTimeOf(LocalDateMax(), LocalTimeMax()); }

#define KILN_DEFINE_ZONED(Class)                                                                \
  Value Class##OfParts(Value date, Value time, Value zone) {                                    \
    return Joined(k##Class##Type, date, time, ZoneIdOf(zone));                                  \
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

Value LocalDateTimeToInstant(Value self, Value offset) {
  return InstantFrom(OffsetDateTimeOfLocal(self, offset));
}
int64_t LocalDateTimeToEpochSecond(Value self, Value offset) {
  return TemporalGetInstantSeconds(OffsetDateTimeOfLocal(self, offset));
}
Value TemporalZone(Value self) { return MomentIn(self).zone; }
Value TemporalOffset(Value self) { return OffsetZone(MomentIn(self).offset()); }

namespace {

// What each class is compared with.
#define KILN_PEER_Instant "Instant"
#define KILN_PEER_LocalDate "ChronoLocalDate"
#define KILN_PEER_LocalTime "LocalTime"
#define KILN_PEER_LocalDateTime "ChronoLocalDateTime"
#define KILN_PEER_OffsetDateTime "OffsetDateTime"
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
  KILN_ARITHMETIC(C), KILN_MEMBER("static " #C " now()", C##Now),           \
      KILN_MEMBER("static " #C " from(TemporalAccessor)", C##From),         \
      KILN_MEMBER("static " #C " parse(CharSequence)", C##Parse),           \
      KILN_MEMBER("boolean isBefore(" KILN_PEER_##C ")", TemporalIsBefore), \
      KILN_MEMBER("boolean isAfter(" KILN_PEER_##C ")", TemporalIsAfter)
#define KILN_LOCAL(C)                                                                    \
  KILN_COMMON(C), KILN_MEMBER("static " #C " now(ZoneId)", C##NowIn),                    \
      KILN_MEMBER("static " #C " ofInstant(Instant, ZoneId)", C##OfInstant),             \
      KILN_MEMBER("static " #C " parse(CharSequence, DateTimeFormatter)", C##ParseWith), \
      KILN_MEMBER("String format(DateTimeFormatter)", TemporalFormat)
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
#define KILN_ZONED(C, zone)                                                                      \
  KILN_DATE_AND_TIME(C), KILN_MEMBER("static " #C " of(LocalDateTime, " zone ")", C##OfLocal),   \
      KILN_MEMBER("static " #C " of(LocalDate, LocalTime, " zone ")", C##OfParts),               \
      KILN_MEMBER("static " #C " of(int, int, int, int, int, int, int, " zone ")", C##OfFields), \
      KILN_MEMBER("LocalDateTime toLocalDateTime()", LocalDateTimeFrom),                         \
      KILN_MEMBER("Instant toInstant()", InstantFrom),                                           \
      KILN_MEMBER("long toEpochSecond()", TemporalGetInstantSeconds),                            \
      KILN_MEMBER("ZoneOffset getOffset()", TemporalOffset)

constexpr Member kAccessorMembers[] = {
    KILN_MEMBER("boolean isSupported(TemporalField)", TemporalHas),
    KILN_MEMBER("int get(TemporalField)", TemporalGet),
    KILN_MEMBER("long getLong(TemporalField)", TemporalGetLong),
};

constexpr Member kTemporalMembers[] = {
    KILN_ARITHMETIC(Temporal), KILN_MEMBER("boolean isSupported(TemporalUnit)", TemporalHas),
    KILN_MEMBER("long until(Temporal, TemporalUnit)", TemporalUntil)};

constexpr Member kInstantMembers[] = {
    KILN_COMMON(Instant),
    KILN_STEPS(Instant, Seconds),
    KILN_STEPS(Instant, Millis),
    KILN_STEPS(Instant, Nanos),
    KILN_MEMBER("static Instant EPOCH", InstantEpoch),
    KILN_MEMBER("static Instant MIN", InstantMin),
    KILN_MEMBER("static Instant MAX", InstantMax),
    KILN_MEMBER("static Instant ofEpochSecond(long)", InstantOfSecond),
    KILN_MEMBER("static Instant ofEpochSecond(long, long)", InstantOfSecondAndNano),
    KILN_MEMBER("static Instant ofEpochMilli(long)", InstantOfMilli),
    KILN_MEMBER("long getEpochSecond()", TemporalGetInstantSeconds),
    KILN_MEMBER("int getNano()", TemporalGetNanoOfSecond),
    KILN_MEMBER("long toEpochMilli()", InstantToEpochMilli),
    KILN_MEMBER("Instant truncatedTo(TemporalUnit)", TemporalTruncated),
    KILN_MEMBER("Duration until(Instant)", InstantUntil),
    KILN_MEMBER("ZonedDateTime atZone(ZoneId)", ZonedDateTimeOfInstant),
    KILN_MEMBER("OffsetDateTime atOffset(ZoneOffset)", OffsetDateTimeOfInstant),
};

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
};

constexpr Member kLocalDateTimeMembers[] = {
    KILN_DATE_AND_TIME(LocalDateTime),
    KILN_MEMBER("static LocalDateTime MIN", LocalDateTimeMin),
    KILN_MEMBER("static LocalDateTime MAX", LocalDateTimeMax),
    KILN_MEMBER("static LocalDateTime of(LocalDate, LocalTime)", LocalDateTimeOf),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int)", LocalDateTimeOfMinute),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int, int)", LocalDateTimeOfSecond),
    KILN_MEMBER("static LocalDateTime of(int, int, int, int, int, int, int)", LocalDateTimeOfNano),
    KILN_MEMBER("static LocalDateTime ofEpochSecond(long, int, ZoneOffset)",
                LocalDateTimeOfEpochSecond),
    KILN_MEMBER("ZonedDateTime atZone(ZoneId)", ZonedDateTimeOfLocal),
    KILN_MEMBER("OffsetDateTime atOffset(ZoneOffset)", OffsetDateTimeOfLocal),
    KILN_MEMBER("Instant toInstant(ZoneOffset)", LocalDateTimeToInstant),
    KILN_MEMBER("long toEpochSecond(ZoneOffset)", LocalDateTimeToEpochSecond),
};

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

constexpr HostClass kClasses[] = {
    KILN_CLASS(kTemporalAccessorType, kAccessorMembers),
    KILN_CLASS(kTemporalType, kTemporalMembers),
    KILN_CLASS(kInstantType, kInstantMembers),
    KILN_CLASS(kLocalDateType, kLocalDateMembers),
    KILN_CLASS(kLocalTimeType, kLocalTimeMembers),
    KILN_CLASS(kLocalDateTimeType, kLocalDateTimeMembers),
    KILN_CLASS(kOffsetDateTimeType, kOffsetDateTimeMembers),
    KILN_CLASS(kZonedDateTimeType, kZonedDateTimeMembers),
};

}  // namespace

KILN_MODULE(Temporals, kClasses);

}  // namespace kiln
