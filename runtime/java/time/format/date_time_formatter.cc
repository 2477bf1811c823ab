// DateTimeFormatter, and the exceptions of dates and times.
#include "runtime/java/time/format/date_time_formatter.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/locale.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/time/pattern.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

extern const Type kDateTimeParseExceptionType;

namespace {

using enum TimeField;

#define KILN_ISO_DATE "uuuu-MM-dd"
#define KILN_ISO_TIME "HH:mm[:ssf]"
#define KILN_ISO_BOTH KILN_ISO_DATE "'T'" KILN_ISO_TIME
#define KILN_FORMATTERS(X)                               \
  X(ISO_LOCAL_DATE, KILN_ISO_DATE)                       \
  X(ISO_OFFSET_DATE, KILN_ISO_DATE "XXXXX")              \
  X(ISO_DATE, KILN_ISO_DATE "[XXXXX]")                   \
  X(ISO_LOCAL_TIME, KILN_ISO_TIME)                       \
  X(ISO_OFFSET_TIME, KILN_ISO_TIME "XXXXX")              \
  X(ISO_TIME, KILN_ISO_TIME "[XXXXX]")                   \
  X(ISO_LOCAL_DATE_TIME, KILN_ISO_BOTH)                  \
  X(ISO_OFFSET_DATE_TIME, KILN_ISO_BOTH "XXXXX")         \
  X(ISO_ZONED_DATE_TIME, KILN_ISO_BOTH "XXXXX['['R']']") \
  X(ISO_DATE_TIME, KILN_ISO_BOTH "[XXXXX['['R']']]")     \
  X(ISO_ORDINAL_DATE, "uuuu-DDD[XXXXX]")                 \
  X(ISO_INSTANT, KILN_ISO_DATE "'T'HH:mm:ssjXXXXX")      \
  X(BASIC_ISO_DATE, "uuuuMMdd[XXXX]")                    \
  X(RFC_1123_DATE_TIME, "[EEE, ]d MMM uuuu HH:mm[:ss] J")

#define KILN_DEFINE_FORMATTER(name, pattern) \
  constexpr Formatter k##name{{&kDateTimeFormatterType}, pattern};
KILN_FORMATTERS(KILN_DEFINE_FORMATTER)
#undef KILN_DEFINE_FORMATTER

const Formatter& FormatterOf(Value formatter) {
  return *Expect<Formatter>(formatter, kDateTimeFormatterType);
}

bool IsForInstants(const Formatter& formatter) {
  return formatter.built_in_pattern == kISO_INSTANT.built_in_pattern;
}

const Formatter& IsoFormatterOf(const Type& type) {
  if (&type == &kInstantType) return kISO_INSTANT;
  if (&type == &kLocalDateType) return kISO_LOCAL_DATE;
  if (&type == &kLocalTimeType) return kISO_LOCAL_TIME;
  if (&type == &kLocalDateTimeType) return kISO_LOCAL_DATE_TIME;
  return &type == &kOffsetDateTimeType ? kISO_OFFSET_DATE_TIME : kISO_ZONED_DATE_TIME;
}

// A pattern of the user's takes 31 February for that month's last day.
void ResolveDate(const ParsedFields& fields, bool is_smart, Moment& moment) {
  const std::optional<int64_t> year = fields.Year();
  if (year && fields[kMonthOfYear] && fields[kDayOfMonth]) {
    const int64_t month = CheckField(kMonthOfYear, fields.Or(kMonthOfYear, 0));
    const int64_t day = CheckField(kDayOfMonth, fields.Or(kDayOfMonth, 0));
    moment.epoch_day =
        CheckedEpochDay(*year, month, is_smart ? std::min(day, DaysInMonth(*year, month)) : day);
  } else if (year && fields[kDayOfYear]) {
    const Moment first{.epoch_day = CheckedEpochDay(*year, 1, 1), .has_date = true};
    moment.epoch_day = first.With(kDayOfYear, fields.Or(kDayOfYear, 0)).epoch_day;
  } else {
    return;
  }
  moment.has_date = true;
  if (const int64_t weekday = WeekdayOf(moment.epoch_day);
      fields.Or(kDayOfWeek, weekday) != weekday) {
    ThrowNew(kDateTimeExceptionType, "Conflict found: the date is a %s", WeekdayName(weekday));
  }
}

void ResolveTime(const ParsedFields& fields, const Formatter& formatter, Moment& moment) {
  for (const TimeField field : {kClockHourOfAmPm, kHourOfAmPm, kClockHourOfDay}) {
    if (fields.Or(field, 0) != 0) CheckField(field, fields.Or(field, 0));
  }
  moment.has_time = true;
  if (fields[kNanoOfDay] || fields[kMilliOfDay]) {
    moment.nano_of_day = CheckField(
        kNanoOfDay,
        fields.Or(kNanoOfDay, CheckField(kMilliOfDay, fields.Or(kMilliOfDay, 0)) * kNanosPerMilli));
    return;
  }
  const std::optional<int64_t> hour = fields.Hour(false);
  if (!hour) {
    moment.has_time = false;
    return;
  }
  const int64_t minute = fields.Or(kMinuteOfHour, 0);
  int64_t second = fields.Or(kSecondOfMinute, 0);
  const int64_t nano = fields.Or(kNanoOfSecond, 0);
  if (IsForInstants(formatter) && hour == 23 && minute == 59 && second == 60)
    second = 59;  // a leap second
  const bool takes_end_of_day = formatter.dialect() == Dialect::kModern || IsForInstants(formatter);
  if (takes_end_of_day && hour == 24 && (minute | second | nano) == 0) {
    moment.epoch_day += moment.has_date ? 1 : 0;
  } else {
    moment.nano_of_day = CheckedNanoOfDay(*hour, minute, second, nano);
  }
}

Moment Resolve(const ParsedFields& fields, const Formatter& formatter, const Type& wanted) {
  Moment moment;
  ResolveDate(fields, formatter.dialect() == Dialect::kModern, moment);
  ResolveTime(fields, formatter, moment);
  const Zone* named = fields.region != nullptr ? fields.region : formatter.zone;
  moment.zone = fields[kOffsetSeconds] ? OffsetZone(fields.Or(kOffsetSeconds, 0)) : named;
  if (IsForInstants(formatter)) {
    return named == nullptr ? Moment::OfInstant(moment.since_epoch())
                            : Moment::InZone(moment.since_epoch(), named, Calendar::kIso);
  }
  const bool moves_to_zone = named != nullptr && moment.Has(kInstantSeconds) &&
                             (&wanted == &kZonedDateTimeType || named->offset == moment.offset());
  return moves_to_zone ? Moment::InZone(moment.since_epoch(), named, Calendar::kIso) : moment;
}

}  // namespace

std::string_view Formatter::text() const {
  if (built_in_pattern != nullptr) return built_in_pattern;
  const TextView units = ViewOf(pattern);
  if (!units.is_wide() && IsAscii(units.latin1())) return units.latin1();
  auto* bytes = static_cast<char*>(AllocatePointerFree(3 * units.size()));
  return {bytes, EncodeUtf8(units, bytes)};
}

Value WithThrowableData(Value throwable, Value data) {
  throwable.As<Throwable>()->data = data;
  return throwable;
}

void ThrowUnparsable(Value text, int64_t index, const std::string& message, Value cause) {
  Throw(WithThrowableData(NewThrowable(kDateTimeParseExceptionType, NewString(message), cause),
                          NewVector({{BoxLong(index), ToString(text)}})));
}

Value ParseTemporal(const Type& type, Value text, Value given) {
  const Formatter& formatter = given.IsNil() ? IsoFormatterOf(type) : FormatterOf(given);
  const std::string utf8 = ToUtf8(ToString(CheckReceiver(text, kCharSequenceType)));
  const auto failure = [&] { return "Text '" + utf8 + "' could not be parsed"; };
  int64_t index = 0;
  bool has_matched = false;
  try {
    const ParsedFields fields =
        ParseFields(utf8, formatter.text(), formatter.dialect(), formatter.locale);
    if (fields.is_whole) {
      const Moment moment = Resolve(fields, formatter, type);
      return &type == &kParsedType ? NewTemporal(type, moment) : NewTemporalFrom(type, moment);
    }
    index = static_cast<int64_t>(fields.position);
    has_matched = fields.has_matched;
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kDateTimeExceptionType)) throw;
    ThrowUnparsable(text, 0, failure() + ": " + ToUtf8(ThrowableMessage(thrown.value())),
                    thrown.value());
  }
  ThrowUnparsable(
      text, index,
      failure() + (has_matched ? ", unparsed text found" : "") + " at index " + Padded(index, 1));
}

Value FormatterFormat(Value self, Value temporal) {
  const Formatter& formatter = FormatterOf(self);
  Moment moment = MomentIn(temporal);
  if (IsForInstants(formatter)) {
    moment.Get(kInstantSeconds);
    return IsoString(Moment::OfInstant(moment.since_epoch()));
  }
  if (formatter.zone != nullptr && moment.Has(kInstantSeconds)) {
    moment = Moment::InZone(moment.since_epoch(), formatter.zone, Calendar::kIso);
  }
  return FormatMoment(moment, formatter.text(), formatter.dialect(), formatter.locale);
}
Value TemporalFormat(Value temporal, Value formatter) {
  return FormatterFormat(formatter, temporal);
}
Value FormatterParse(Value self, Value text) { return ParseTemporal(kParsedType, text, self); }
Value FormatterOfPattern(Value pattern) {
  Tokenize(ToUtf8(pattern), Dialect::kModern);
  return GcNew<Formatter>(Object{&kDateTimeFormatterType}, nullptr, pattern);
}
Value FormatterClone(Value self) { return GcNew<Formatter>(*self.As<Formatter>()); }
Value FormatterWithLocale(Value self, Value locale) {
  const Value copy = FormatterClone(self);
  copy.As<Formatter>()->locale = LocaleOf(locale);
  return copy;
}
Value FormatterOfPatternIn(Value pattern, Value locale) {
  return FormatterWithLocale(FormatterOfPattern(pattern), locale);
}
Value FormatterWithZone(Value self, Value zone) {
  const Value copy = FormatterClone(self);
  copy.As<Formatter>()->zone = zone.IsNil() ? nullptr : ZoneIdOf(zone);
  return copy;
}
Value FormatterZone(Value self) {
  return self.As<Formatter>()->zone != nullptr ? Value(self.As<Formatter>()->zone) : kNil;
}

#define KILN_DEFINE_FIELD(name, pattern) \
  Value Formatter##name() { return &k##name; }
KILN_FORMATTERS(KILN_DEFINE_FIELD)
#undef KILN_DEFINE_FIELD

Value NewDateTimeExceptionWithCause(Value message, Value cause) {
  return NewThrowable(kDateTimeExceptionType, message, cause);
}
Value NewDateTimeException(Value message) { return NewDateTimeExceptionWithCause(message, kNil); }
int64_t ParseFailureIndex(Value self) { return UnboxLong(First(self.As<Throwable>()->data)); }
Value ParseFailureText(Value self) { return Nth(self.As<Throwable>()->data, 1); }

namespace {

#define KILN_FIELD(name, pattern) KILN_MEMBER("static DateTimeFormatter " #name, Formatter##name),
constexpr Member kFormatterMembers[] = {
    KILN_MEMBER("static DateTimeFormatter ofPattern(String)", FormatterOfPattern),
    KILN_MEMBER("static DateTimeFormatter ofPattern(String, Locale)", FormatterOfPatternIn),
    KILN_MEMBER("String format(TemporalAccessor)", FormatterFormat),
    KILN_MEMBER("TemporalAccessor parse(CharSequence)", FormatterParse),
    KILN_MEMBER("DateTimeFormatter withZone(ZoneId)", FormatterWithZone),
    KILN_MEMBER("DateTimeFormatter withLocale(Locale)", FormatterWithLocale),
    KILN_MEMBER("ZoneId getZone()", FormatterZone),
    KILN_FORMATTERS(KILN_FIELD)};
#undef KILN_FIELD

constexpr Member kExceptionMembers[] = {
    KILN_MEMBER("new(String)", NewDateTimeException),
    KILN_MEMBER("new(String, Throwable)", NewDateTimeExceptionWithCause)};
constexpr Member kDateTimeParseMembers[] = {
    KILN_MEMBER("int getErrorIndex()", ParseFailureIndex),
    KILN_MEMBER("String getParsedString()", ParseFailureText)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kDateTimeFormatterType, kFormatterMembers),
    KILN_CLASS(kParsedType),
    KILN_CLASS(kDateTimeExceptionType, kExceptionMembers),
    KILN_CLASS(kUnsupportedTemporalTypeExceptionType),
    KILN_CLASS(kDateTimeParseExceptionType, kDateTimeParseMembers),
};

}  // namespace

constinit const Type kDateTimeFormatterType{.name = "java.time.format.DateTimeFormatter"};
constinit const Type kDateTimeParseExceptionType =
    PlainThrowableType("java.time.format.DateTimeParseException", kDateTimeExceptionType);

KILN_MODULE(TimeFormatters, kClasses);

}  // namespace kiln
