// java.text.DateFormat, SimpleDateFormat and ParseException.
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/time/format/date_time_formatter.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {

extern const Type kDateFormatType, kSimpleDateFormatType;
extern const Type kParseExceptionType;

namespace {

using enum TimeField;

Formatter& DateFormatOf(Value format) { return *Expect<Formatter>(format, kSimpleDateFormatType); }

}  // namespace

void DateFormatApplyPattern(Value self, Value pattern) {
  Tokenize(ToUtf8(pattern), Dialect::kLegacy);
  DateFormatOf(self).pattern = Published(pattern);
}
Value NewDateFormat(Value pattern) {
  const Value format = GcNew<Formatter>(Object{&kSimpleDateFormatType}, nullptr, kNil,
                                        TimeZoneOf(DefaultTimeZone()));
  DateFormatApplyPattern(format, pattern);
  return format;
}
Value NewDateFormatIn(Value pattern, Value locale) {
  return FormatterWithLocale(NewDateFormat(pattern), locale);
}
Value DateFormatPattern(Value self) { return DateFormatOf(self).pattern; }
void DateFormatSetZone(Value self, Value zone) {
  DateFormatOf(self).zone = Published(TimeZoneOf(zone));
}
bool DateFormatIsLenient(Value self) { return !DateFormatOf(self).is_strict; }
void DateFormatSetLenient(Value self, bool is_lenient) {
  DateFormatOf(self).is_strict = !is_lenient;
}

Value DateFormatFormat(Value self, Value date) {
  const Formatter& format = DateFormatOf(self);
  if (!IsLong(date) && !IsInstance(date, kDateType))
    ThrowNew(kIllegalArgumentExceptionType, "Cannot format given Object as a Date");
  const Moment moment =
      MomentOfMillis(IsLong(date) ? UnboxLong(date) : DateTime(date), format.zone);
  return FormatMoment(moment, format.text(), Dialect::kLegacy, format.locale);
}

Value NewParseException(Value message, int64_t offset) {
  return WithThrowableData(NewThrowable(kParseExceptionType, message),
                           NewVector({{BoxLong(offset)}}));
}

Value DateFormatParse(Value self, Value text) {
  const Formatter& format = DateFormatOf(self);
  const ParsedFields fields =
      ParseFields(ToUtf8(text), format.text(), Dialect::kLegacy, format.locale);
  const WallClock clock = fields.ToWallClock();
  if (!fields.has_matched || fields.position == 0 || (format.is_strict && !clock.IsInRange())) {
    Throw(NewParseException(NewString("Unparseable date: \"" + ToUtf8(text) + "\""),
                            static_cast<int64_t>(fields.position)));
  }
  return NewDate(clock.ToMillis(fields.Or(kOffsetSeconds, format.zone->offset)));
}

namespace {

constexpr Member kDateFormatMembers[] = {
    KILN_MEMBER("String format(java.util.Date)", DateFormatFormat),
    KILN_MEMBER("String format(Object)", DateFormatFormat),
    KILN_MEMBER("java.util.Date parse(String)", DateFormatParse),
    KILN_MEMBER("TimeZone getTimeZone()", FormatterZone),
    KILN_MEMBER("void setTimeZone(TimeZone)", DateFormatSetZone),
    KILN_MEMBER("boolean isLenient()", DateFormatIsLenient),
    KILN_MEMBER("void setLenient(boolean)", DateFormatSetLenient),
    KILN_MEMBER("Object clone()", FormatterClone),
};
constexpr Member kSimpleDateFormatMembers[] = {
    KILN_MEMBER("new(String)", NewDateFormat),
    KILN_MEMBER("new(String, Locale)", NewDateFormatIn),
    KILN_MEMBER("String toPattern()", DateFormatPattern),
    KILN_MEMBER("void applyPattern(String)", DateFormatApplyPattern),
};

constexpr Member kParseMembers[] = {KILN_MEMBER("new(String, int)", NewParseException),
                                    KILN_MEMBER("int getErrorOffset()", ParseFailureIndex)};

constexpr Slots kDateFormatSlots{
    .equals =
        [](Value self, Value other) {
          if (!other.Is(kSimpleDateFormatType)) return false;
          const Formatter& a = DateFormatOf(self);
          const Formatter& b = DateFormatOf(other);
          return StringsEqual(a.pattern, b.pattern) && Equiv(a.zone, b.zone) &&
                 a.is_strict == b.is_strict && a.locale == b.locale;
        },
    .hash_code = [](Value self) { return StringHashCode(DateFormatPattern(self)); }};

constexpr HostClass kClasses[] = {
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
constinit const Type kParseExceptionType =
    PlainThrowableType("java.text.ParseException", kExceptionType);

KILN_MODULE(DateFormats, kClasses);

}  // namespace kiln
