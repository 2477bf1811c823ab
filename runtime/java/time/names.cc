// The names are those of the Unicode locale data, in which the root locale has only short ones.
#include "runtime/java/time/names.h"

#include "runtime/core/errors.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

using enum TimeLocale;

constexpr int64_t kSeptember = 9;
constexpr std::string_view kNumbers[] = {"1", "2", "3", "4",  "5",  "6",
                                         "7", "8", "9", "10", "11", "12"};

std::string_view HalfDayName(bool is_morning, NameWidth width, TimeLocale locale) {
  const bool is_narrow = width == NameWidth::kNarrow;
  if (locale == kUk || (locale == kCanada && is_narrow)) return is_morning ? "am" : "pm";
  if (locale == kCanada) return is_morning ? "a.m." : "p.m.";
  if (locale == kUs && is_narrow) return is_morning ? "a" : "p";
  return is_morning ? "AM" : "PM";
}

std::string_view EraName(bool is_common, NameWidth width, TimeLocale locale) {
  if (locale == kRoot) return is_common ? "CE" : "BCE";
  if (width == NameWidth::kFull) return is_common ? "Anno Domini" : "Before Christ";
  return {is_common ? "AD" : "BC", width == NameWidth::kNarrow ? 1U : 2U};
}

}  // namespace

TimeLocale TimeLocaleOf(Value locale) {
  if (locale == LocaleUS()) return kUs;
  const LocaleObject& parts = PartsOf(locale);
  const auto is = [](Value part, std::string_view text) { return ViewOf(part) == text; };
  if (is(parts.script, "") && is(parts.variant, "") && is(parts.extensions, "")) {
    if (is(parts.language, "") && is(parts.country, "")) return kRoot;
    if (is(parts.language, "en")) {
      if (is(parts.country, "") || is(parts.country, "US")) return kUs;
      if (is(parts.country, "GB")) return kUk;
      if (is(parts.country, "CA")) return kCanada;
    }
  }
  ThrowNew(kUnsupportedOperationExceptionType,
           "Kiln lacks the names of dates and times for the locale %s", StrText(locale).c_str());
}

WeekRule WeekRuleOf(Value locale) {
  const std::string country = ToUtf8(PartsOf(locale).country);
  static constexpr struct {
    WeekRule weeks;
    std::string_view countries;
  } kRules[] = {
      {{7, 1},
       "AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN JM JP KE KH KR LA MH MM MO MT "
       "MX MZ NI NP PA PE PH PK PR PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW"},
      {kIsoWeeks,
       "AD AT AX BE BG CH CZ DE DK EE ES FI FJ FO FR GB GF GG GI GP GR HU IE IM IS IT JE LI LT LU "
       "MC MQ NL NO PL RE RU SE SJ SK SM VA"},
      {{6, 1}, "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY"},
      {{5, 1}, "MV"},
      {{7, 4}, "PT"}};
  // No country at all is found in the first.
  for (const auto& [weeks, countries] : kRules) {
    if (countries.find(country) != countries.npos) return weeks;
  }
  return {1, 1};
}

NameStyle NameStyleOf(Value text_style) {
  const int64_t ordinal = OrdinalIn(kTextStyleType, text_style);
  return {static_cast<NameWidth>(ordinal / 2), ordinal % 2 != 0};
}

std::string_view TimeName(TimeField field, int64_t value, NameStyle style, TimeLocale locale) {
  const NameWidth width = style.width;
  if (!IsInRange(field, value)) return {};
  if (field == TimeField::kAmPmOfDay || field == TimeField::kEra) {
    if (style.stands_alone) return {};
    return field == TimeField::kEra ? EraName(value != 0, width, locale)
                                    : HalfDayName(value == 0, width, locale);
  }
  const bool is_month = field == TimeField::kMonthOfYear;
  if (!is_month && field != TimeField::kDayOfWeek) return {};
  const char* name = is_month ? MonthName(value) : WeekdayName(value);
  if (width == NameWidth::kNarrow) {
    return is_month && locale == kRoot ? kNumbers[value - 1] : std::string_view(name, 1);
  }
  if (width == NameWidth::kFull && locale != kRoot) return name;
  return {name, is_month && value == kSeptember && locale == kUk ? 4U : 3U};
}

std::string_view QuarterName(int64_t quarter, NameStyle style, TimeLocale locale) {
  constexpr std::string_view kShort[] = {"Q1", "Q2", "Q3", "Q4"};
  constexpr std::string_view kFull[] = {"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"};
  if (quarter < 1 || quarter > 4) return {};
  if (style.width == NameWidth::kFull) return (locale == kRoot ? kShort : kFull)[quarter - 1];
  const bool is_number =
      style.width == NameWidth::kNarrow || (locale == kRoot && style.stands_alone);
  return is_number ? kNumbers[quarter - 1] : kShort[quarter - 1];
}

std::string_view FieldName(TimeField field, TimeLocale locale) {
  const bool is_root = locale == kRoot;
  switch (field) {
    case TimeField::kSecondOfMinute: return is_root ? "Second" : "second";
    case TimeField::kMinuteOfHour: return is_root ? "Minute" : "minute";
    case TimeField::kHourOfDay: return is_root ? "Hour" : "hour";
    case TimeField::kDayOfWeek: return is_root ? "Day of the Week" : "day of the week";
    case TimeField::kMonthOfYear: return is_root ? "Month" : "month";
    case TimeField::kYear: return is_root ? "Year" : "year";
    case TimeField::kEra: return is_root ? "Era" : "era";
    case TimeField::kAmPmOfDay:
      return is_root         ? "Dayperiod"
             : locale == kUs ? "AM/PM"
             : locale == kUk ? "am/pm"
                             : "a.m./p.m.";
    default: return {};
  }
}

std::string_view WeekFieldName(TimeLocale locale) { return locale == kRoot ? "Week" : "week"; }

Value DisplayName(TimeField field, int64_t value, Value style, Value locale) {
  const std::string_view name = TimeName(field, value, NameStyleOf(style), TimeLocaleOf(locale));
  return name.empty() ? NewString(Padded(value, 1)) : NewString(name);
}

bool DayPeriod::Holds(int64_t minute) const {
  if (from == to) return minute == from;
  return from < to ? minute >= from && minute < to : minute >= from || minute < to;
}

Span<DayPeriod> DayPeriodsIn(TimeLocale locale) {
  static constexpr DayPeriod kHalves[] = {{0, 720, {"AM", "AM", "AM"}},
                                          {720, 1440, {"PM", "PM", "PM"}}};
#define KILN_PERIODS(midnight, morning, afternoon, evening, night)                 \
  {                                                                                \
    {0, 0, {"midnight", "midnight", midnight}}, {720, 720, {"noon", "noon", "n"}}, \
        {0, 720, {"in the morning", "in the morning", morning}},                   \
        {720, 1080, {"in the afternoon", "in the afternoon", afternoon}},          \
        {1080, 1260, {"in the evening", "in the evening", evening}}, {             \
      1260, 1440, { "at night", "at night", night }                                \
    }                                                                              \
  }
  static constexpr DayPeriod kEnglish[] =
      KILN_PERIODS("mi", "in the morning", "in the afternoon", "in the evening", "at night");
  static constexpr DayPeriod kCanadian[] = KILN_PERIODS("mid", "mor", "aft", "eve", "night");
#undef KILN_PERIODS
  if (locale == kRoot) return kHalves;
  return locale == kCanada ? kCanadian : kEnglish;
}

ZoneNameTable ZoneNamesIn(TimeLocale locale) {
  if (locale == kUs) return ZoneNameTable::Us();
  if (locale == kUk) return ZoneNameTable::Uk();
  return locale == kCanada ? ZoneNameTable::Canada() : ZoneNameTable::Root();
}

std::string LocalizedPattern(int64_t date_style, int64_t time_style, TimeLocale locale) {
  // By locale, and then by style.
  constexpr const char* kDates[][4] = {{"EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "M/d/yy"},
                                       {"EEEE, d MMMM y", "d MMMM y", "d MMM y", "dd/MM/y"},
                                       {"EEEE, MMMM d, y", "MMMM d, y", "MMM d, y", "y-MM-dd"},
                                       {"y MMMM d, EEEE", "y MMMM d", "y MMM d", "y-MM-dd"}};
  constexpr const char* kTimes[][4] = {
      {"h:mm:ss\u202Fa zzzz", "h:mm:ss\u202Fa z", "h:mm:ss\u202Fa", "h:mm\u202Fa"},
      {"HH:mm:ss zzzz", "HH:mm:ss z", "HH:mm:ss", "HH:mm"}};
  std::string pattern = date_style != kNoStyle ? kDates[static_cast<int>(locale)][date_style] : "";
  if (time_style == kNoStyle) return pattern;
  if (!pattern.empty()) pattern += locale == kRoot ? " " : ", ";
  return pattern + kTimes[locale == kUk || locale == kRoot ? 1 : 0][time_style];
}

}  // namespace kiln
