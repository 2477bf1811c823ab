// java.text.DateFormat, SimpleDateFormat and ParseException.
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"
#include "runtime/core/throwable.h"
#include "runtime/java/text/date_pattern.h"
#include "runtime/java/time/format/date_time_formatter.h"

namespace kiln {

extern const Type kDateFormatType, kSimpleDateFormatType, kDateFormatsType;
extern const Type kParseExceptionType;

namespace {

// clang-format off
#define KILN_DATE_FORMAT_CONSTANTS(X) \
  X(FULL, 0) X(LONG, 1) X(MEDIUM, 2) X(SHORT, 3) X(DEFAULT, 2) X(ERA_FIELD, 0) X(YEAR_FIELD, 1) \
  X(MONTH_FIELD, 2) X(DATE_FIELD, 3) X(HOUR_OF_DAY1_FIELD, 4) X(HOUR_OF_DAY0_FIELD, 5) \
  X(MINUTE_FIELD, 6) X(SECOND_FIELD, 7) X(MILLISECOND_FIELD, 8) X(DAY_OF_WEEK_FIELD, 9) \
  X(DAY_OF_YEAR_FIELD, 10) X(DAY_OF_WEEK_IN_MONTH_FIELD, 11) X(WEEK_OF_YEAR_FIELD, 12) \
  X(WEEK_OF_MONTH_FIELD, 13) X(AM_PM_FIELD, 14) X(HOUR1_FIELD, 15) X(HOUR0_FIELD, 16) \
  X(TIMEZONE_FIELD, 17)
// clang-format on

constexpr int64_t kMedium = 2, kShort = 3;

// Formatting and parsing work on copies of its calendar.
struct DateFormat : Object {
  const DatePattern* pattern;
  Value locale;
  Value calendar;
  std::optional<int64_t> century_start;
};

DateFormat& DateFormatOf(Value format) {
  return *Expect<DateFormat>(format, kSimpleDateFormatType);
}
GregorianCalendar& CalendarOf(Value format) { return CalendarIn(DateFormatOf(format).calendar); }

int64_t CenturyStart(Value self) {
  std::optional<int64_t>& start = DateFormatOf(self).century_start;
  if (!start) {
    const Moment now = Moment::AtOffset(CurrentTime(), 0);
    start = ExactLong(now.Plus(-80, ChronoUnit::kYears).since_epoch() / kNanosPerMilli);
  }
  return *start;
}

int64_t CheckedStyle(int64_t style) {
  if (style < 0 || style > kShort)
    ThrowNew(kIllegalArgumentExceptionType, "Illegal style %ld", style);
  return style;
}

int64_t TimeToFormat(Value date) {
  if (IsInstance(date, kDateType)) return DateTime(date);
  if (IsInstance(date, kNumberType)) return ToLong(date);
  ThrowNew(kIllegalArgumentExceptionType, "Cannot format given Object as a Date");
}

// `note` is told of each token, and where its text starts and ends.
template <typename Note>
Value Formatted(Value self, int64_t time, Note note) {
  const DateFormat& format = DateFormatOf(self);
  const GregorianCalendar& calendar = CalendarIn(format.calendar);
  const CalendarFields fields = calendar.FieldsAt(time);
  TextBuilder text;
  for (const DatePattern::Token& token : format.pattern->tokens) {
    const size_t start = text.size();
    FormatToken(token, calendar, fields, format.locale, text);
    note(token, start, text.size());
  }
  return text.Finish();
}

// Nil if the text does not match. Either way, `at` tells how far it came.
Value ParsedDate(Value self, Value text, int64_t& at) {
  const DateFormat& format = DateFormatOf(self);
  DateParsing parsing{ViewOf(text), at, format.locale, CenturyStart, self, CalendarOf(self)};
  const std::optional<int64_t> time = parsing.Parse(*format.pattern);
  at = parsing.at;
  // As in the JDK, a zone that the text names becomes the format's.
  if (parsing.calendar.zone != CalendarOf(self).zone)
    CalendarOf(self).zone = Published(parsing.calendar.zone);
  return time ? NewDate(*time) : kNil;
}

}  // namespace

Value NewDateFormatIn(Value pattern, Value locale) {
  if (ViewOf(PartsOf(locale).language) == std::string_view("th") &&
      ViewOf(PartsOf(locale).country) == std::string_view("TH")) {
    ThrowNew(kUnsupportedOperationExceptionType,
             "Kiln lacks the Buddhist calendar of the locale th_TH");
  }
  return GcNew<DateFormat>(Object{&kSimpleDateFormatType}, GcNew<DatePattern>(pattern), locale,
                           NewCalendar(DefaultTimeZone(), WeekRuleOf(locale)));
}
Value NewDateFormat(Value pattern) { return NewDateFormatIn(pattern, DefaultFormatLocale()); }

static Value NewLocalized(int64_t date_style, int64_t time_style, Value locale) {
  return NewDateFormatIn(
      LocalizedPattern(date_style, time_style, TimeLocaleOf(locale), TimeNames::kCalendarPatterns),
      locale);
}
Value DateFormatForBothIn(int64_t date_style, int64_t time_style, Value locale) {
  return NewLocalized(CheckedStyle(date_style), CheckedStyle(time_style), locale);
}
Value DateFormatForBoth(int64_t date_style, int64_t time_style) {
  return DateFormatForBothIn(date_style, time_style, DefaultFormatLocale());
}
Value DateFormatForDatesIn(int64_t style, Value locale) {
  return NewLocalized(CheckedStyle(style), kNoStyle, locale);
}
Value DateFormatForTimesIn(int64_t style, Value locale) {
  return NewLocalized(kNoStyle, CheckedStyle(style), locale);
}
Value DateFormatForDates(int64_t style) {
  return DateFormatForDatesIn(style, DefaultFormatLocale());
}
Value DateFormatForTimes(int64_t style) {
  return DateFormatForTimesIn(style, DefaultFormatLocale());
}
Value UsualDateFormat() { return DateFormatForDates(kMedium); }
Value UsualTimeFormat() { return DateFormatForTimes(kMedium); }
Value UsualDateTimeFormat() { return DateFormatForBoth(kMedium, kMedium); }
Value ShortDateTimeFormat() { return DateFormatForBoth(kShort, kShort); }

Value DateFormatClone(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kObjectType>, "clone");
  auto* copy = GcNew<DateFormat>(DateFormatOf(self));
  copy->calendar = CalendarClone(copy->calendar);
  return copy;
}

Value DateFormatPattern(Value self) { return DateFormatOf(self).pattern->text; }
void DateFormatApplyPattern(Value self, Value pattern) {
  DateFormatOf(self).pattern = Published(GcNew<DatePattern>(pattern));
}
Value DateFormatCalendar(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kCalendarType>, "getCalendar");
  return DateFormatOf(self).calendar;
}
void DateFormatSetCalendar(Value self, Value calendar) {
  KILN_PREFER_OWN(static_cast<void>, "setCalendar", calendar);
  DateFormatOf(self).calendar = Published(&CalendarIn(calendar));
}
Value DateFormatZone(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kTimeZoneType>, "getTimeZone");
  return CalendarOf(self).zone;
}
void DateFormatSetZone(Value self, Value zone) {
  KILN_PREFER_OWN(static_cast<void>, "setTimeZone", zone);
  CalendarSetZone(DateFormatCalendar(self), zone);
}
bool DateFormatIsLenient(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isLenient");
  return CalendarOf(self).is_lenient;
}
void DateFormatSetLenient(Value self, bool is_lenient) {
  KILN_PREFER_OWN(static_cast<void>, "setLenient", BoxBoolean(is_lenient));
  CalendarOf(self).is_lenient = is_lenient;
}
Value DateFormatCenturyStart(Value self) { return NewDate(CenturyStart(self)); }
void DateFormatSetCenturyStart(Value self, Value date) {
  DateFormatOf(self).century_start = DateTime(date);
}

Value DateFormatFormat(Value self, Value date) {
  KILN_PREFER_OWN(AsInstanceOf<kStringType>, "format", date);
  return Formatted(self, TimeToFormat(date), [](auto&&...) {});
}
Value DateFormatFormatDate(Value self, Value date) {
  return DateFormatFormat(self, CheckReceiver(date, kDateType));
}

Value NewParseException(Value message, int64_t offset) {
  return WithThrowableData(NewThrowable(kParseExceptionType, message),
                           NewVector({{BoxLong(offset)}}));
}

Value DateFormatParse(Value self, Value text) {
  KILN_PREFER_OWN(AsInstanceOf<kDateType>, "parse", text);
  int64_t at = 0;
  const Value date = ParsedDate(self, text, at);
  if (!date.IsNil() && at > 0) return date;
  Throw(NewParseException(NewString("Unparseable date: \"" + ToUtf8(text) + "\""), at));
}

// For the members in Clojure that take positions. This gives the Date or nil, and how far it came.
Value DateFormatsParseAt(Value format, Value text, int64_t at) {
  if (at < 0) ThrowNew(kStringIndexOutOfBoundsExceptionType, "No position %ld in the text", at);
  const Value date = at <= StringLength(text) ? ParsedDate(format, text, at) : kNil;
  return NewVector({{date, BoxLong(at)}});
}
// The text, and where the first occurrence of a field starts and ends in it.
Value DateFormatsFormatField(Value format, Value date, int64_t field) {
  Value start = kNil, end = kNil;
  const Value text = Formatted(format, TimeToFormat(date),
                               [&](const DatePattern::Token& token, size_t from, size_t to) {
                                 if (token.letter == 0 || token.number() != field || !start.IsNil())
                                   return;
                                 start = BoxLong(static_cast<int64_t>(from));
                                 end = BoxLong(static_cast<int64_t>(to));
                               });
  return NewVector({{text, start, end}});
}

#define KILN_CONSTANT(name, number) \
  int64_t DateFormat##name() { return number; }
KILN_DATE_FORMAT_CONSTANTS(KILN_CONSTANT)
#undef KILN_CONSTANT

namespace {

#define KILN_CONSTANT(name, number) KILN_MEMBER("static int " #name, DateFormat##name),
constexpr Member kDateFormatMembers[] = {
    KILN_MEMBER("static DateFormat getInstance()", ShortDateTimeFormat),
    KILN_MEMBER("static DateFormat getDateInstance()", UsualDateFormat),
    KILN_MEMBER("static DateFormat getDateInstance(int)", DateFormatForDates),
    KILN_MEMBER("static DateFormat getDateInstance(int, Locale)", DateFormatForDatesIn),
    KILN_MEMBER("static DateFormat getTimeInstance()", UsualTimeFormat),
    KILN_MEMBER("static DateFormat getTimeInstance(int)", DateFormatForTimes),
    KILN_MEMBER("static DateFormat getTimeInstance(int, Locale)", DateFormatForTimesIn),
    KILN_MEMBER("static DateFormat getDateTimeInstance()", UsualDateTimeFormat),
    KILN_MEMBER("static DateFormat getDateTimeInstance(int, int)", DateFormatForBoth),
    KILN_MEMBER("static DateFormat getDateTimeInstance(int, int, Locale)", DateFormatForBothIn),
    KILN_MEMBER("String format(java.util.Date)", DateFormatFormatDate),
    KILN_MEMBER("String format(Object)", DateFormatFormat),
    KILN_MEMBER("java.util.Date parse(String)", DateFormatParse),
    KILN_MEMBER("Object parseObject(String)", DateFormatParse),
    KILN_MEMBER("Calendar getCalendar()", DateFormatCalendar),
    KILN_MEMBER("void setCalendar(Calendar)", DateFormatSetCalendar),
    KILN_MEMBER("TimeZone getTimeZone()", DateFormatZone),
    KILN_MEMBER("void setTimeZone(TimeZone)", DateFormatSetZone),
    KILN_MEMBER("boolean isLenient()", DateFormatIsLenient),
    KILN_MEMBER("void setLenient(boolean)", DateFormatSetLenient),
    KILN_MEMBER("Object clone()", DateFormatClone),
    KILN_DATE_FORMAT_CONSTANTS(KILN_CONSTANT)};
#undef KILN_CONSTANT

constexpr Member kSimpleDateFormatMembers[] = {
    KILN_MEMBER("new()", ShortDateTimeFormat),
    KILN_MEMBER("new(String)", NewDateFormat),
    KILN_MEMBER("new(String, Locale)", NewDateFormatIn),
    KILN_MEMBER("String toPattern()", DateFormatPattern),
    KILN_MEMBER("void applyPattern(String)", DateFormatApplyPattern),
    // Every locale has the same letters.
    KILN_MEMBER("String toLocalizedPattern()", DateFormatPattern),
    KILN_MEMBER("void applyLocalizedPattern(String)", DateFormatApplyPattern),
    KILN_MEMBER("java.util.Date get2DigitYearStart()", DateFormatCenturyStart),
    KILN_MEMBER("void set2DigitYearStart(java.util.Date)", DateFormatSetCenturyStart),
};

constexpr Member kDateFormatsMembers[] = {
    KILN_MEMBER("static Object parseAt(Object, String, long)", DateFormatsParseAt),
    KILN_MEMBER("static Object formatField(Object, Object, long)", DateFormatsFormatField)};

constexpr Member kParseMembers[] = {KILN_MEMBER("new(String, int)", NewParseException),
                                    KILN_MEMBER("int getErrorOffset()", ParseFailureIndex)};

constexpr Slots kDateFormatSlots{
    .equals =
        [](Value self, Value other) {
          if (!other.Is(kSimpleDateFormatType)) return false;
          const GregorianCalendar& a = CalendarOf(self);
          const GregorianCalendar& b = CalendarOf(other);
          return StringsEqual(DateFormatPattern(self), DateFormatPattern(other)) &&
                 Equals(a.zone, b.zone) && a.is_lenient == b.is_lenient && a.weeks == b.weeks &&
                 Equals(DateFormatOf(self).locale, DateFormatOf(other).locale);
        },
    .hash_code = [](Value self) { return StringHashCode(DateFormatPattern(self)); }};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kDateFormatsType, kDateFormatsMembers),
    KILN_CLASS(kDateFormatType, kDateFormatMembers),
    KILN_CLASS(kSimpleDateFormatType, kSimpleDateFormatMembers),
    KILN_CLASS(kParseExceptionType, kParseMembers),
};

}  // namespace

constinit const Type kDateFormatType = JvmClass({.name = "java.text.DateFormat"});
constinit const Type kSimpleDateFormatType{.name = "java.text.SimpleDateFormat",
                                           .superclass = &kDateFormatType,
                                           .interfaces = kCloneable | kSerializable,
                                           .slots = &kDateFormatSlots};
constinit const Type kDateFormatsType{.name = "kiln.lang.DateFormats"};
constinit const Type kParseExceptionType =
    PlainThrowableType("java.text.ParseException", kExceptionType);

KILN_MODULE(DateFormats, kClasses);

}  // namespace kiln
