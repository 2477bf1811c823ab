// The formatters that DateTimeFormatter has as constants, and those that `parse` uses by default.
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/java/time/format/date_time_formatter.h"

namespace kiln {
namespace {

using enum TimeField;

Value Strict(FormatBuilder& builder, bool has_date) {
  TimeFormatter* formatter = NewFormatter(builder, DefaultFormatLocale());
  formatter->style = ResolverStyle::kStrict;
  if (has_date) formatter->chronology = IsoChronologyInstance();
  return formatter;
}
Value ForDates(FormatBuilder& builder) { return Strict(builder, true); }
Value ForTimes(FormatBuilder& builder) { return Strict(builder, false); }
Value Smart(FormatBuilder& builder) { return NewFormatter(builder, DefaultFormatLocale()); }

const FormatStep* StepsOf(Value formatter) { return FormatterIn(formatter).steps; }

FormatBuilder& AddRegion(FormatBuilder& builder) {
  return builder.Open()
      .Literal("[")
      .IgnoreCase(false)
      .Add(NewZoneIdStep(ZoneIdKind::kRegion))
      .Literal("]");
}

// The short English names, whatever the locale.
const FormatStep* EnglishNames(TimeField field) {
  GcVector<Value> items;
  for (int64_t value = 1; IsInRange(field, value); ++value) {
    items.insert(items.end(),
                 {BoxLong(value), CopyToString(TimeName(field, value, {NameWidth::kShort},
                                                        TimeLocaleOf(LocaleUS())))});
  }
  return NewMappedStep(FieldValue(field), NewArrayMap({items.data(), items.size()}));
}

Value NewRfc1123() {
  FormatBuilder b;
  b.IgnoreCase(true).Strict(false).Open().Add(EnglishNames(kDayOfWeek)).Literal(", ").Close();
  b.Number({{FieldValue(kDayOfMonth)}, 1, 2, SignStyle::kNotNegative}).Literal(" ");
  b.Add(EnglishNames(kMonthOfYear)).Literal(" ").Fixed(kYear, 4).Literal(" ");
  b.Fixed(kHourOfDay, 2)
      .Literal(":")
      .Fixed(kMinuteOfHour, 2)
      .Open()
      .Literal(":")
      .Fixed(kSecondOfMinute, 2)
      .Close();
  TimeFormatter* formatter =
      NewFormatter(b.Literal(" ").Offset("+HHMM", "GMT"), DefaultFormatLocale());
  formatter->chronology = IsoChronologyInstance();
  return formatter;
}

}  // namespace

// Each is made on first use, from the builder `b`.
#define KILN_FORMATTER(Name, ...)       \
  Value Name##Formatter() {             \
    static const Value formatter = [] { \
      [[maybe_unused]] FormatBuilder b; \
      return __VA_ARGS__;               \
    }();                                \
    return formatter;                   \
  }

// clang-format off
KILN_FORMATTER(LocalDate, ForDates(b.IsoDate()))
KILN_FORMATTER(OffsetDate, ForDates(b.IgnoreCase(true).Add(StepsOf(LocalDateFormatter())).OffsetId()))
KILN_FORMATTER(Date, ForDates(b.IgnoreCase(true).Add(StepsOf(LocalDateFormatter())).Open().OffsetId()))
KILN_FORMATTER(LocalTime, ForTimes(
    b.Fixed(kHourOfDay, 2).Literal(":").Fixed(kMinuteOfHour, 2).Open().Literal(":")
        .Fixed(kSecondOfMinute, 2).Open()
        .Number({{FieldValue(kNanoOfSecond)}, 0, 9, {}, NumberLayout::kFraction, 0, kNil, true})))
KILN_FORMATTER(OffsetTime, ForTimes(b.IgnoreCase(true).Add(StepsOf(LocalTimeFormatter())).OffsetId()))
KILN_FORMATTER(TimeOfDay, ForTimes(b.IgnoreCase(true).Add(StepsOf(LocalTimeFormatter())).Open().OffsetId()))
KILN_FORMATTER(LocalDateTime, ForDates(
    b.IgnoreCase(true).Add(StepsOf(LocalDateFormatter())).Literal("T").Add(StepsOf(LocalTimeFormatter()))))
KILN_FORMATTER(OffsetDateTime, ForDates(
    b.IgnoreCase(true).Add(StepsOf(LocalDateTimeFormatter())).Strict(false).OffsetId().Strict(true)))
KILN_FORMATTER(ZonedDateTime, ForDates(AddRegion(b.Add(StepsOf(OffsetDateTimeFormatter())))))
KILN_FORMATTER(DateTime, ForDates(AddRegion(b.Add(StepsOf(LocalDateTimeFormatter())).Open().OffsetId())))
KILN_FORMATTER(OrdinalDate, ForDates(
    b.IgnoreCase(true).IsoYear(FieldValue(kYear)).Literal("-").Fixed(kDayOfYear, 3).Open().OffsetId()))
KILN_FORMATTER(WeekDate, ForDates(
    b.IgnoreCase(true).IsoYear(IsoWeekBasedYear()).Literal("-W").Fixed(IsoWeekOfWeekBasedYear(), 2)
        .Literal("-").Fixed(kDayOfWeek, 1).Open().OffsetId()))
KILN_FORMATTER(Instant, ForTimes(b.IgnoreCase(true).Add(NewInstantStep(kDigitsInThrees))))
KILN_FORMATTER(BasicDate, ForDates(
    b.IgnoreCase(true).Fixed(kYear, 4).Fixed(kMonthOfYear, 2).Fixed(kDayOfMonth, 2)
        .Open().Strict(false).Offset("+HHMMss", "Z").Strict(true)))
KILN_FORMATTER(Rfc1123, NewRfc1123())
KILN_FORMATTER(Year, Smart(b.Strict(false).Number({{FieldValue(kYear)}, 1, 10})))
KILN_FORMATTER(YearMonth, Smart(b.IsoYear(FieldValue(kYear)).Literal("-").Fixed(kMonthOfYear, 2)))
KILN_FORMATTER(MonthDay, Smart(b.Literal("--").Fixed(kMonthOfYear, 2).Literal("-").Fixed(kDayOfMonth, 2)))
// clang-format on

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static DateTimeFormatter ISO_LOCAL_DATE", LocalDateFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_OFFSET_DATE", OffsetDateFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_DATE", DateFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_LOCAL_TIME", LocalTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_OFFSET_TIME", OffsetTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_TIME", TimeOfDayFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_LOCAL_DATE_TIME", LocalDateTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_OFFSET_DATE_TIME", OffsetDateTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_ZONED_DATE_TIME", ZonedDateTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_DATE_TIME", DateTimeFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_ORDINAL_DATE", OrdinalDateFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_WEEK_DATE", WeekDateFormatter),
    KILN_MEMBER("static DateTimeFormatter ISO_INSTANT", InstantFormatter),
    KILN_MEMBER("static DateTimeFormatter BASIC_ISO_DATE", BasicDateFormatter),
    KILN_MEMBER("static DateTimeFormatter RFC_1123_DATE_TIME", Rfc1123Formatter),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kDateTimeFormatterType, kMembers)};

}  // namespace

KILN_MODULE(PredefinedTimeFormatters, kClasses);

}  // namespace kiln
