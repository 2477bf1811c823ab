// Reading and writing timestamps. As in Date, those before 15 October 1582 are Julian.
#include "runtime/core/time/inst_literal.h"

#include <iterator>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/time/calendar.h"

namespace kiln {
namespace {

struct Timestamp : WallClock {
  int64_t nanosecond = 0;  // of the second, so it includes `millisecond`
  int64_t zone_sign = 0, zone_hours = 0, zone_minutes = 0;
};

bool IsValid(const Timestamp& at) {
  return at.month >= 1 && at.month <= 12 && at.day >= 1 &&
         at.day <= DaysInMonth(at.year, at.month) && at.hour < 24 && at.minute < 60 &&
         at.second <= (at.minute == 59 ? 60 : 59) && at.zone_hours < 24 && at.zone_minutes < 60;
}

class TimestampParser {
 public:
  explicit TimestampParser(std::string_view text) : rest_(text) {}

  // Returns false if the text does not have the form of a timestamp.
  bool Parse(Timestamp& at) {
    if (!Field("", 4, at.year)) return false;
    if (Field("-", 2, at.month) && Field("-", 2, at.day) && Field("T", 2, at.hour) &&
        Field(":", 2, at.minute) && Field(":", 2, at.second) && Field(".", 1, at.nanosecond)) {
      at.nanosecond *= 100'000'000;
      for (int64_t digit = 0, weight = 10'000'000; Field("", 1, digit); weight /= 10) {
        at.nanosecond += digit * weight;
      }
      at.millisecond = at.nanosecond / 1'000'000;
    }

    if (rest_.empty() || rest_ == "Z") return true;
    at.zone_sign = rest_.starts_with('-') ? -1 : 1;
    return Field(at.zone_sign < 0 ? "-" : "+", 2, at.zone_hours) &&
           Field(":", 2, at.zone_minutes) && rest_.empty();
  }

 private:
  // Takes `prefix` and `width` digits, if they come next.
  bool Field(std::string_view prefix, size_t width, int64_t& field) {
    if (!rest_.starts_with(prefix) || rest_.size() < prefix.size() + width) return false;
    int number = 0;
    for (const char digit : rest_.substr(prefix.size(), width)) {
      if (digit < '0' || digit > '9') return false;
      number = number * 10 + (digit - '0');
    }
    field = number;
    rest_.remove_prefix(prefix.size() + width);
    return true;
  }

  std::string_view rest_;
};

[[noreturn]] void ThrowBadTimestamp(Value text) {
  ThrowNew(kRuntimeExceptionType, "Unrecognized date/time syntax: %s", ToUtf8(text).c_str());
}

Timestamp ParseTimestamp(Value text) {
  Timestamp timestamp;
  if (!TimestampParser(ToUtf8(text)).Parse(timestamp)) ThrowBadTimestamp(text);
  return timestamp;
}

int64_t TimeOf(Value text) {
  const Timestamp at = ParseTimestamp(text);
  if (!IsValid(at)) ThrowBadTimestamp(text);
  return at.ToMillis() - at.zone_sign * (at.zone_hours * 60 + at.zone_minutes) * 60'000;
}

}  // namespace

Value ReadInstant(Value text) { return NewDate(TimeOf(text)); }
Value ReadBareInstant(Value text) { return NewBareDate(TimeOf(text)); }

// The vector of arguments that clojure.instant/parse-timestamp passes on, whatever their ranges.
Value TimestampFields(Value text) {
  const Timestamp at = ParseTimestamp(text);
  return NewVector({{BoxLong(at.year), BoxLong(at.month), BoxLong(at.day), BoxLong(at.hour),
                     BoxLong(at.minute), BoxLong(at.second), BoxLong(at.nanosecond),
                     BoxLong(at.zone_sign), BoxLong(at.zone_hours), BoxLong(at.zone_minutes)}});
}

Value BuildInstant(Values items) { return ReadInstant(items[0]); }

Value InstantText(Value date) {
  const bool is_calendar = IsInstance(date, kCalendarType);
  const Moment moment = is_calendar ? MomentOfCalendar(date) : MomentOfMillis(DateTime(date), 0);
  const WallClock at = WallClock::Of(moment);
  // By name, so that printing does not link the class.
  const bool has_nanos = std::string_view(TypeOf(date)->name) == "java.sql.Timestamp";
  char text[64];
  char* end = WritePadded(text, at.year > 0 ? at.year : 1 - at.year, 4);
  const int64_t fields[] = {at.month, at.day, at.hour, at.minute, at.second};
  for (size_t i = 0; i < std::size(fields); ++i) {
    *end++ = "--T::"[i];
    end = WritePadded(end, fields[i], 2);
  }
  *end++ = '.';
  end = has_nanos
            ? WritePadded(end, at.millisecond * kNanosPerMilli + date.As<Date>()->extra_nanos, 9)
            : WritePadded(end, at.millisecond, 3);
  const std::string offset = is_calendar ? OffsetText(moment.offset, ":") : "-00:00";
  return CopyToString(std::string_view(text, end + offset.copy(end, 6)));
}

extern const Type kInstantsType;
constinit const Type kInstantsType{.name = "kiln.lang.Instants"};

namespace {

constexpr Member kInstantsMembers[] = {
    KILN_MEMBER("static java.util.Date read(Object)", ReadInstant),
    KILN_MEMBER("static java.util.Date readBare(Object)", ReadBareInstant),
    KILN_MEMBER("static Object fields(Object)", TimestampFields)};
constexpr HostClass kClasses[] = {KILN_CLASS(kInstantsType, kInstantsMembers)};

}  // namespace

KILN_MODULE(Instant, kClasses);

}  // namespace kiln
