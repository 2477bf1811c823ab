// The members of java.sql.Date and Timestamp.
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/pattern.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/util/date.h"

namespace kiln {
namespace {

Value MakeTimestamp(Nanoseconds since_epoch) {
  return MakeDate(kSqlTimestampType, ExactLong(FloorDivide(since_epoch, kNanosPerMilli)),
                  FloorModulo(since_epoch, kNanosPerMilli));
}

// The same fields in the other calendar.
Moment InCalendar(Moment moment, Calendar calendar) {
  moment.epoch_day = EpochDayOf(moment.date(), calendar);
  moment.calendar = calendar;
  moment.zone = nullptr;
  return moment;
}

// The JDBC form: a day that its month lacks carries over.
Nanoseconds ParseJdbcText(Value text, const char* pattern) {
  const ParsedFields parsed = ParseFields(text.IsNil() ? "" : ToUtf8(text), pattern, Dialect::kIso);
  const WallClock clock = parsed.ToWallClock();
  if (!parsed.is_whole || !IsInRange(TimeField::kMonthOfYear, clock.month) ||
      !IsInRange(TimeField::kDayOfMonth, clock.day)) {
    ThrowNew(kIllegalArgumentExceptionType, "The text must have the form %s", pattern);
  }
  return Nanoseconds{clock.ToMillis()} * kNanosPerMilli + parsed.Or(TimeField::kNanoOfSecond, 0);
}

}  // namespace

Value NewSqlDate(int64_t time) { return MakeDate(kSqlDateType, time); }
Value SqlDateOfDay(int64_t year, int64_t month, int64_t day) {
  return NewSqlDate(DateUtc(year, month, day, 0, 0, 0));
}
Value SqlDateOfText(Value text) {
  return NewSqlDate(ExactLong(ParseJdbcText(text, "uuuu-M-d") / kNanosPerMilli));
}
Value SqlDateOfLocal(Value date) {
  return NewSqlDate(WallClock::Of(MomentIn(CheckReceiver(date, kLocalDateType))).ToMillis());
}
Value SqlDateToLocal(Value self) {
  return NewTemporalFrom(kLocalDateType, InCalendar(MomentOfDate(self), Calendar::kIso));
}

Value NewTimestamp(int64_t time) { return MakeDate(kSqlTimestampType, time); }
void TimestampSetNanos(Value self, int64_t nanos) {
  if (!IsInRange(TimeField::kNanoOfSecond, nanos))
    ThrowNew(kIllegalArgumentExceptionType, "nanos > 999999999 or < 0");
  SetDateField(self, &WallClock::millisecond, nanos / kNanosPerMilli);
  self.As<Date>()->extra_nanos = nanos % kNanosPerMilli;
}
Value TimestampOfFields(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                        int64_t second, int64_t nanos) {
  const Value timestamp = NewTimestamp(DateUtc(year, month, day, hour, minute, second));
  TimestampSetNanos(timestamp, nanos);
  return timestamp;
}
Value TimestampOfText(Value text) { return MakeTimestamp(ParseJdbcText(text, "uuuu-M-d H:m:sf")); }
Value TimestampOfInstant(Value instant) {
  return MakeTimestamp(MomentIn(CheckReceiver(instant, kInstantType)).since_epoch());
}
Value TimestampOfLocal(Value local) {
  return MakeTimestamp(
      InCalendar(MomentIn(CheckReceiver(local, kLocalDateTimeType)), Calendar::kHybrid)
          .since_epoch());
}
Value TimestampToLocal(Value self) {
  return NewTemporalFrom(kLocalDateTimeType, InCalendar(MomentOfDate(self), Calendar::kIso));
}

namespace {

constexpr Member kSqlDateMembers[] = {
    KILN_MEMBER("new(long)", NewSqlDate),
    KILN_MEMBER("new(int, int, int)", SqlDateOfDay),
    KILN_MEMBER("static java.sql.Date valueOf(String)", SqlDateOfText),
    KILN_MEMBER("static java.sql.Date valueOf(LocalDate)", SqlDateOfLocal),
    KILN_MEMBER("LocalDate toLocalDate()", SqlDateToLocal),
};

constexpr Member kTimestampMembers[] = {
    KILN_MEMBER("new(long)", NewTimestamp),
    KILN_MEMBER("new(int, int, int, int, int, int, int)", TimestampOfFields),
    KILN_MEMBER("static Timestamp valueOf(String)", TimestampOfText),
    KILN_MEMBER("static Timestamp valueOf(LocalDateTime)", TimestampOfLocal),
    KILN_MEMBER("static Timestamp from(Instant)", TimestampOfInstant),
    KILN_MEMBER("boolean before(Timestamp)", DateBefore),
    KILN_MEMBER("boolean after(Timestamp)", DateAfter),
    KILN_MEMBER("boolean equals(Timestamp)", Equals),
    KILN_MEMBER("int getNanos()", TimestampNanos),
    KILN_MEMBER("void setNanos(int)", TimestampSetNanos),
    KILN_MEMBER("LocalDateTime toLocalDateTime()", TimestampToLocal),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kSqlDateType, kSqlDateMembers),
                                  KILN_CLASS(kSqlTimestampType, kTimestampMembers)};

}  // namespace

KILN_MODULE(SqlDates, kClasses);

}  // namespace kiln
