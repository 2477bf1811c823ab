// The members of java.sql.Date, Time and Timestamp.
#include <charconv>

#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/util/date.h"

namespace kiln {
namespace {

Value MakeTimestamp(Nanoseconds since_epoch) {
  return MakeDate(kSqlTimestampType, ExactLong(FloorDivide(since_epoch, kNanosPerMilli)),
                  FloorModulo(since_epoch, kNanosPerMilli));
}

// The same fields in the ISO calendar.
Value LocalOf(Value date, TimeShape shape) {
  const WallClock at = ClockOf(date);
  const Moment moment{
      .epoch_day = shape == TimeShape::kTime
                       ? 0
                       : CheckedEpochDay(at.year > 0 ? at.year : 1 - at.year, at.month, at.day),
      .nano_of_day = CheckedNanoOfDay(at.hour, at.minute, at.second,
                                      shape == TimeShape::kDateTime ? TimestampNanos(date) : 0)};
  return NewTemporal(moment.As(shape));
}

// Takes apart the text of a JDBC escape. A day that its month lacks carries over.
class JdbcReader {
 public:
  JdbcReader(Value text, const char* form) : text_(text.IsNil() ? "" : ToUtf8(text)), form_(form) {}

  JdbcReader& Trimmed() {
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_.erase(0, text_.find_first_not_of(' '));
    return *this;
  }
  void Day(WallClock& clock) {
    clock.year = Number("", 4, 4);
    clock.month = Number("-", 1, 2);
    clock.day = Number("-", 1, 2);
    if (!IsInRange(TimeField::kMonthOfYear, clock.month) ||
        !IsInRange(TimeField::kDayOfMonth, clock.day))
      Fail();
  }
  void Time(std::string_view before, WallClock& clock) {
    clock.hour = Number(before, 1, 9);
    clock.minute = Number(":", 1, 9);
    clock.second = Number(":", 1, 9);
  }
  int64_t Nanos() {
    if (at_ == text_.size()) return 0;
    const size_t start = at_;
    int64_t nanos = Number(".", 1, 9);
    for (size_t digits = at_ - start - 1; digits < 9; ++digits) nanos *= 10;
    return nanos;
  }
  void Finish() const {
    if (at_ != text_.size()) Fail();
  }

 private:
  int64_t Number(std::string_view before, int least_digits, int most_digits) {
    if (text_.compare(at_, before.size(), before) != 0) Fail();
    const char* start = &text_[at_ + before.size()];
    uint32_t number = 0;
    const char* end = std::from_chars(start, text_.data() + text_.size(), number).ptr;
    if (end - start < least_digits || end - start > most_digits) Fail();
    at_ = end - text_.data();
    return number;
  }
  [[noreturn]] void Fail() const {
    ThrowNew(kIllegalArgumentExceptionType, "The text must have the form %s", form_);
  }

  std::string text_;
  const char* form_;
  size_t at_ = 0;
};

}  // namespace

Value NewSqlTime(int64_t time) { return MakeDate(kSqlTimeType, time); }
Value SqlTimeOfFields(int64_t hour, int64_t minute, int64_t second) {
  return NewSqlTime(LocalMillis({.hour = hour, .minute = minute, .second = second}));
}
Value SqlTimeOfText(Value text) {
  JdbcReader reader(text, "hh:mm:ss");
  WallClock clock;
  reader.Time("", clock);
  reader.Finish();
  return NewSqlTime(LocalMillis(clock));
}
Value SqlTimeOfLocal(Value time) {
  return SqlTimeOfFields(0, 0, MomentIn(time).Get(TimeField::kSecondOfDay));
}
Value SqlTimeToLocal(Value self) { return LocalOf(self, TimeShape::kTime); }

Value NewSqlDate(int64_t time) { return MakeDate(kSqlDateType, time); }
Value SqlDateOfDay(int64_t year, int64_t month, int64_t day) {
  return NewSqlDate(LocalMillis(year, month, day, 0, 0, 0));
}
Value SqlDateOfText(Value text) {
  JdbcReader reader(text, "yyyy-mm-dd");
  WallClock clock;
  reader.Day(clock);
  reader.Finish();
  return NewSqlDate(LocalMillis(clock));
}
Value SqlDateOfLocal(Value date) { return NewSqlDate(LocalMillis(WallClock::Of(MomentIn(date)))); }
Value SqlDateToLocal(Value self) { return LocalOf(self, TimeShape::kDate); }

Value NewTimestamp(int64_t time) { return MakeDate(kSqlTimestampType, time); }
void TimestampSetNanos(Value self, int64_t nanos) {
  if (!IsInRange(TimeField::kNanoOfSecond, nanos))
    ThrowNew(kIllegalArgumentExceptionType, "nanos > 999999999 or < 0");
  int64_t& time = self.As<Date>()->time;
  time += nanos / kNanosPerMilli - FloorModulo(time, 1000);
  self.As<Date>()->extra_nanos = nanos % kNanosPerMilli;
}
Value TimestampOfFields(int64_t year, int64_t month, int64_t day, int64_t hour, int64_t minute,
                        int64_t second, int64_t nanos) {
  const Value timestamp = NewTimestamp(LocalMillis(year, month, day, hour, minute, second));
  TimestampSetNanos(timestamp, nanos);
  return timestamp;
}
Value TimestampOfText(Value text) {
  JdbcReader reader(text, "yyyy-mm-dd hh:mm:ss[.fffffffff]");
  WallClock clock;
  reader.Trimmed().Day(clock);
  reader.Time(" ", clock);
  const int64_t nanos = reader.Nanos();
  reader.Finish();
  return MakeTimestamp(Nanoseconds{LocalMillis(clock)} * kNanosPerMilli + nanos);
}
Value TimestampOfInstant(Value instant) {
  return MakeTimestamp(MomentIn(CheckReceiver(instant, kInstantType)).since_epoch());
}
Value TimestampOfLocal(Value local) {
  const Moment& at = MomentIn(local);
  return MakeDate(kSqlTimestampType, LocalMillis(WallClock::Of(at)),
                  at.nano_of_day % kNanosPerMilli);
}
Value TimestampToLocal(Value self) { return LocalOf(self, TimeShape::kDateTime); }

namespace {

constexpr Member kSqlDateMembers[] = {
    KILN_MEMBER("new(long)", NewSqlDate),
    KILN_MEMBER("new(int, int, int)", SqlDateOfDay),
    KILN_MEMBER("static java.sql.Date valueOf(String)", SqlDateOfText),
    KILN_MEMBER("static java.sql.Date valueOf(LocalDate)", SqlDateOfLocal),
    KILN_MEMBER("LocalDate toLocalDate()", SqlDateToLocal),
};

constexpr Member kSqlTimeMembers[] = {
    KILN_MEMBER("new(long)", NewSqlTime),
    KILN_MEMBER("new(int, int, int)", SqlTimeOfFields),
    KILN_MEMBER("static Time valueOf(String)", SqlTimeOfText),
    KILN_MEMBER("static Time valueOf(LocalTime)", SqlTimeOfLocal),
    KILN_MEMBER("LocalTime toLocalTime()", SqlTimeToLocal),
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

constexpr HostClass kClasses[] = {KILN_CLASS(kSqlTimeType, kSqlTimeMembers),
                                  KILN_CLASS(kSqlDateType, kSqlDateMembers),
                                  KILN_CLASS(kSqlTimestampType, kTimestampMembers)};

}  // namespace

KILN_MODULE(SqlDates, kClasses);

}  // namespace kiln
