// DateTimeFormatter, and the exceptions of dates and times.
#include "runtime/java/time/format/date_time_formatter.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/throwable.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

extern const Type kDateTimeParseExceptionType, kTimeParsingType;

namespace {

[[noreturn]] void ThrowNotParsed(Value text, int64_t index, const std::string& reason,
                                 Value cause = kNil) {
  constexpr size_t kMostShown = 64;
  const TextView whole = ViewOfSequence(text);
  const std::string shown =
      ToUtf8(CopyToString(whole.Slice(0, std::min(whole.size(), kMostShown))));
  ThrowUnparsable(text, index,
                  "Text '" + shown + (whole.size() > kMostShown ? "..." : "") +
                      "' could not be parsed" + reason,
                  cause);
}

// Whatever goes wrong in `work` becomes a DateTimeParseException.
template <typename Work>
auto WhileParsing(Value text, Work work) {
  CheckReceiver(text, kCharSequenceType);
  try {
    return work();
  } catch (const Thrown& thrown) {
    const Value cause = thrown.value();
    if (!IsInstance(cause, kRuntimeExceptionType) ||
        IsInstance(cause, kDateTimeParseExceptionType) ||
        IsInstance(cause, kUnsupportedOperationExceptionType)) {  // a locale without data
      throw;
    }
    ThrowNotParsed(text, 0, ": " + StrText(ThrowableMessage(cause)), cause);
  }
}

// As FormatStep::Parse.
int64_t ReadFields(const TimeFormatter& formatter, TextView text, int64_t at, Parsed& parsed) {
  ParseContext context{text, parsed, formatter.locale, *formatter.digits};
  return formatter.steps->Parse(context, at);
}

void Resolve(const TimeFormatter& formatter, Parsed& parsed) {
  if (parsed.zone == nullptr) parsed.zone = formatter.zone;
  parsed.Resolve(formatter.style, formatter.resolver_fields);
}

void ParseWhole(const TimeFormatter& formatter, Value text, Parsed& parsed) {
  const TextView units = ViewOfSequence(text);
  const int64_t end = ReadFields(formatter, units, 0, parsed);
  if (end < 0) ThrowNotParsed(text, ~end, " at index " + Padded(~end, 1));
  if (end < std::ssize(units))
    ThrowNotParsed(text, end, ", unparsed text found at index " + Padded(end, 1));
  Resolve(formatter, parsed);
}

template <typename Part>
Value WithPart(Value self, Part TimeFormatter::* part, std::type_identity_t<Part> value) {
  auto* copy = GcNew<TimeFormatter>(FormatterIn(self));
  copy->*part = value;
  return copy;
}

Value NewLocalized(int64_t date_style, int64_t time_style) {
  TimeFormatter* formatter =
      NewFormatter(FormatBuilder().Localized(date_style, time_style), DefaultFormatLocale());
  formatter->chronology = IsoChronologyInstance();
  return formatter;
}

int64_t StyleIn(Value style) { return FormatStyleOrNone(CheckReceiver(style, kObjectType)); }

}  // namespace

TimeFormatter* NewFormatter(FormatBuilder& builder, Value locale) {
  return GcNew<TimeFormatter>(Object{&kDateTimeFormatterType}, builder.Finish(),
                              CheckReceiver(locale, kLocaleType));
}

Value WithThrowableData(Value throwable, Value data) {
  throwable.As<Throwable>()->data = data;
  return throwable;
}

Value NewParseFailureWithCause(Value message, Value text, int64_t index, Value cause) {
  return WithThrowableData(NewThrowable(kDateTimeParseExceptionType, message, cause),
                           NewVector({{BoxLong(index), CharSequenceToString(text)}}));
}
Value NewParseFailure(Value message, Value text, int64_t index) {
  return NewParseFailureWithCause(message, text, index, kNil);
}
void ThrowUnparsable(Value text, int64_t index, const std::string& message, Value cause) {
  Throw(NewParseFailureWithCause(NewString(message), text, index, cause));
}

Value ParseTemporal(TimeShape shape, Value text, Value formatter) {
  const TimeFormatter& parser = FormatterIn(formatter);
  return WhileParsing(text, [&] {
    Parsed parsed;
    ParseWhole(parser, text, parsed);
    return NewTemporal(parsed.ToMoment(shape));
  });
}

Value FormatterParse(Value self, Value text) {
  return WhileParsing(text, [&] {
    auto* parsed = GcNew<Parsed>();
    ParseWhole(FormatterIn(self), text, *parsed);
    return Value(parsed);
  });
}
Value FormatterParseAndAsk(Value self, Value text, Value query) {
  CheckReceiver(query, kObjectType);
  return WhileParsing(text, [&] { return TemporalQuery(FormatterParse(self, text), query); });
}
Value FormatterParseBest(Value self, Value text, Value queries) {
  if (Count(CheckReceiver(queries, kObjectType)) < 2) {
    ThrowNew(kIllegalArgumentExceptionType, "At least two queries must be specified");
  }
  return WhileParsing(text, [&] {
    const Value parsed = FormatterParse(self, text);
    for (Cursor each(queries); each.Advance();) {
      try {
        return CheckCast(TemporalQuery(parsed, each.item()), kTemporalAccessorType);
      } catch (const Thrown& thrown) {
        if (!IsInstance(thrown.value(), kRuntimeExceptionType)) throw;
      }
    }
    ThrowNew(kDateTimeExceptionType,
             "Unable to convert parsed text using any of the specified queries");
  });
}

// For the members in Clojure that take a ParsePosition. It gives a vector of what FormatStep::Parse
// does, and the fields.
Value TimeParsingRead(Value formatter, Value text, int64_t at) {
  const TextView units = ViewOfSequence(text);
  if (at < 0 || at > std::ssize(units))
    ThrowNew(kStringIndexOutOfBoundsExceptionType, "No position %ld in the text", at);
  auto* parsed = GcNew<Parsed>();
  return NewVector({{BoxLong(ReadFields(FormatterIn(formatter), units, at, *parsed)), parsed}});
}
Value TimeParsingResolve(Value formatter, Value text, int64_t end, Value fields) {
  if (end < 0) ThrowNotParsed(text, ~end, " at index " + Padded(~end, 1));
  WhileParsing(text,
               [&] { Resolve(FormatterIn(formatter), *Expect<Parsed>(fields, kParsedType)); });
  return fields;
}
int64_t TimeParsingExcessDays(Value accessor) {
  return accessor.Is(kParsedType) ? accessor.As<Parsed>()->excess_days : 0;
}
bool TimeParsingHadLeapSecond(Value accessor) {
  return accessor.Is(kParsedType) && accessor.As<Parsed>()->has_leap_second;
}

Value FormatterFormat(Value self, Value temporal) {
  const TimeFormatter& formatter = FormatterIn(self);
  const Zone* zone = formatter.zone;
  CheckReceiver(temporal, kObjectType);
  if (zone != nullptr && Supports(temporal, TimeField::kInstantSeconds)) {
    temporal =
        NewTemporal(Moment::InZone(MomentFrom(TimeShape::kInstant, temporal).since_epoch(), zone));
  } else if (zone != nullptr && zone->rules == nullptr &&
             Supports(temporal, TimeField::kOffsetSeconds) &&
             Read(temporal, TimeField::kOffsetSeconds) != zone->offset) {
    ThrowNew(kDateTimeExceptionType,
             "Unable to apply override zone '%s' to %s, which has another offset but no instant",
             zone->id, StrText(temporal).c_str());
  }
  PrintContext context{temporal, zone, formatter.locale, *formatter.digits};
  formatter.steps->Print(context);
  return context.text.Finish();
}
Value TemporalFormat(Value temporal, Value formatter) {
  return FormatterFormat(formatter, temporal);
}

Value FormatterOfPatternIn(Value pattern, Value locale) {
  return NewFormatter(FormatBuilder().Pattern(ViewOf(pattern)), locale);
}
Value FormatterOfPattern(Value pattern) {
  return FormatterOfPatternIn(pattern, DefaultFormatLocale());
}
Value FormatterOfDateStyle(Value style) { return NewLocalized(StyleIn(style), kNoStyle); }
Value FormatterOfTimeStyle(Value style) { return NewLocalized(kNoStyle, StyleIn(style)); }
Value FormatterOfStyles(Value date, Value time) {
  return NewLocalized(StyleIn(date), StyleIn(time));
}
Value FormatterOfStyle(Value style) { return FormatterOfStyles(style, style); }

Value FormatterLocale(Value self) { return FormatterIn(self).locale; }
Value FormatterZone(Value self) {
  return FormatterIn(self).zone != nullptr ? Value(FormatterIn(self).zone) : kNil;
}
Value FormatterChronology(Value self) { return FormatterIn(self).chronology; }
Value FormatterDecimalStyle(Value self) { return FormatterIn(self).digits; }
Value FormatterResolverStyle(Value self) { return ResolverStyleValue(FormatterIn(self).style); }
Value FormatterResolverFields(Value self) { return FormatterIn(self).resolver_fields; }

Value FormatterWithLocale(Value self, Value locale) {
  return WithPart(self, &TimeFormatter::locale, CheckReceiver(locale, kLocaleType));
}
Value FormatterWithZone(Value self, Value zone) {
  return WithPart(self, &TimeFormatter::zone, zone.IsNil() ? nullptr : ZoneIdOf(zone));
}
Value FormatterWithChronology(Value self, Value chronology) {
  return WithPart(self, &TimeFormatter::chronology, CheckCast(chronology, kIsoChronologyType));
}
Value FormatterWithDecimalStyle(Value self, Value style) {
  return WithPart(self, &TimeFormatter::digits, Expect<DecimalStyle>(style, kDecimalStyleType));
}
Value FormatterWithResolverStyle(Value self, Value style) {
  return WithPart(self, &TimeFormatter::style, ResolverStyleOf(style));
}
Value FormatterWithResolverFields(Value self, Value fields) {
  GcVector<Value> kept;
  for (Cursor each(fields); each.Advance();) kept.push_back(each.item());
  return WithPart(self, &TimeFormatter::resolver_fields,
                  fields.IsNil() ? kNil : NewHashSet({kept.data(), kept.size()}));
}
Value FormatterLocalizedBy(Value self, Value locale) {
  const Value copy =
      FormatterWithDecimalStyle(FormatterWithLocale(self, locale), DecimalStyleOfLocale(locale));
  return FormatterWithChronology(copy, IsoChronologyInstance());
}

Value NewDateTimeExceptionWithCause(Value message, Value cause) {
  return NewThrowable(kDateTimeExceptionType, message, cause);
}
Value NewDateTimeException(Value message) { return NewDateTimeExceptionWithCause(message, kNil); }
int64_t ParseFailureIndex(Value self) { return UnboxLong(First(self.As<Throwable>()->data)); }
Value ParseFailureText(Value self) { return Nth(self.As<Throwable>()->data, 1); }

Value NewUnsupportedTemporalWithCause(Value message, Value cause) {
  return NewThrowable(kUnsupportedTemporalTypeExceptionType, message, cause);
}
Value NewUnsupportedTemporal(Value message) {
  return NewUnsupportedTemporalWithCause(message, kNil);
}

namespace {

constexpr Slots kFormatterSlots{.to_string = [](Value self) {
  const std::string section = FormatterIn(self).steps->Describe();
  return NewString(std::string_view(section).substr(1, section.size() - 2));
}};

constexpr Member kFormatterMembers[] = {
    KILN_MEMBER("static DateTimeFormatter ofPattern(String)", FormatterOfPattern),
    KILN_MEMBER("static DateTimeFormatter ofPattern(String, Locale)", FormatterOfPatternIn),
    KILN_MEMBER("static DateTimeFormatter ofLocalizedDate(FormatStyle)", FormatterOfDateStyle),
    KILN_MEMBER("static DateTimeFormatter ofLocalizedTime(FormatStyle)", FormatterOfTimeStyle),
    KILN_MEMBER("static DateTimeFormatter ofLocalizedDateTime(FormatStyle)", FormatterOfStyle),
    KILN_MEMBER("static DateTimeFormatter ofLocalizedDateTime(FormatStyle, FormatStyle)",
                FormatterOfStyles),
    KILN_MEMBER("String format(TemporalAccessor)", FormatterFormat),
    KILN_MEMBER("TemporalAccessor parse(CharSequence)", FormatterParse),
    KILN_MEMBER("Object parse(CharSequence, TemporalQuery)", FormatterParseAndAsk),
    KILN_MEMBER("TemporalAccessor parseBest(CharSequence, TemporalQuery[])", FormatterParseBest),
    KILN_MEMBER("Locale getLocale()", FormatterLocale),
    KILN_MEMBER("ZoneId getZone()", FormatterZone),
    KILN_MEMBER("Chronology getChronology()", FormatterChronology),
    KILN_MEMBER("DecimalStyle getDecimalStyle()", FormatterDecimalStyle),
    KILN_MEMBER("ResolverStyle getResolverStyle()", FormatterResolverStyle),
    KILN_MEMBER("Set getResolverFields()", FormatterResolverFields),
    KILN_MEMBER("DateTimeFormatter withLocale(Locale)", FormatterWithLocale),
    KILN_MEMBER("DateTimeFormatter localizedBy(Locale)", FormatterLocalizedBy),
    KILN_MEMBER("DateTimeFormatter withZone(ZoneId)", FormatterWithZone),
    KILN_MEMBER("DateTimeFormatter withChronology(Chronology)", FormatterWithChronology),
    KILN_MEMBER("DateTimeFormatter withDecimalStyle(DecimalStyle)", FormatterWithDecimalStyle),
    KILN_MEMBER("DateTimeFormatter withResolverStyle(ResolverStyle)", FormatterWithResolverStyle),
    KILN_MEMBER("DateTimeFormatter withResolverFields(Set)", FormatterWithResolverFields),
    KILN_MEMBER("DateTimeFormatter withResolverFields(TemporalField[])",
                FormatterWithResolverFields),
};

constexpr Member kTimeParsingMembers[] = {
    KILN_MEMBER("static Object read(Object, CharSequence, long)", TimeParsingRead),
    KILN_MEMBER("static Object resolve(Object, CharSequence, long, Object)", TimeParsingResolve),
    KILN_MEMBER("static long excessDays(Object)", TimeParsingExcessDays),
    KILN_MEMBER("static boolean hadLeapSecond(Object)", TimeParsingHadLeapSecond),
};

constexpr Member kUnsupportedMembers[] = {
    KILN_MEMBER("new(String)", NewUnsupportedTemporal),
    KILN_MEMBER("new(String, Throwable)", NewUnsupportedTemporalWithCause)};
constexpr Member kExceptionMembers[] = {
    KILN_MEMBER("new(String)", NewDateTimeException),
    KILN_MEMBER("new(String, Throwable)", NewDateTimeExceptionWithCause)};
constexpr Member kDateTimeParseMembers[] = {
    KILN_MEMBER("new(String, CharSequence, int)", NewParseFailure),
    KILN_MEMBER("new(String, CharSequence, int, Throwable)", NewParseFailureWithCause),
    KILN_MEMBER("int getErrorIndex()", ParseFailureIndex),
    KILN_MEMBER("String getParsedString()", ParseFailureText)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kDateTimeFormatterType, kFormatterMembers),
    KILN_CLASS(kParsedType),
    KILN_CLASS(kDateTimeExceptionType, kExceptionMembers),
    KILN_CLASS(kTimeParsingType, kTimeParsingMembers),
    KILN_CLASS(kUnsupportedTemporalTypeExceptionType, kUnsupportedMembers),
    KILN_CLASS(kDateTimeParseExceptionType, kDateTimeParseMembers),
};

}  // namespace

constinit const Type kDateTimeFormatterType =
    JvmClass({.name = "java.time.format.DateTimeFormatter", .slots = &kFormatterSlots});
constinit const Type kTimeParsingType{.name = "kiln.lang.TimeParsing"};
constinit const Type kDateTimeParseExceptionType =
    PlainThrowableType("java.time.format.DateTimeParseException", kDateTimeExceptionType);

KILN_MODULE(TimeFormatters, kClasses);

}  // namespace kiln
