// The names are those of the Unicode locale data, in which the root locale has only short ones.
#include "runtime/java/time/names.h"

#include <algorithm>
#include <memory>

#include "runtime/core/errors.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

using enum TimeNames::Section;

#include "runtime/java/time/english_names.def"
enum EnglishRow : uint8_t { kUs, kUk, kCanada, kRoot };

// The number of words in a row of each section.
constexpr size_t kRowSizes[kSectionCount] = {12, 7, 4, 2, 2, 2, 9, 5, 4, 4, 1};

TimeLocale EnglishNames(EnglishRow row) {
  static constinit std::atomic<TimeLocale> known[std::size(kRows)] = {};
  return TimeNames::Of(kRows[row], kSections, known[row]);
}

std::vector<TextView> SplitWords(std::u16string_view text, size_t row_size) {
  std::vector<TextView> words;
  for (size_t start = 0; start <= text.size();) {
    const std::u16string_view word = text.substr(start, text.find('|', start) - start);
    words.push_back(word == u"^" ? words[words.size() - row_size] : TextView(word));
    start += word.size() + 1;
  }
  return words;
}

int64_t NumberOf(TextView digits) {
  int64_t number = 0;
  for (size_t i = 0; i < digits.size(); ++i) number = number * 10 + (digits[i] - '0');
  return number;
}

TextView Word(TimeLocale locale, TimeNames::Section section, int64_t row, int64_t column) {
  return locale->words[section][row * kRowSizes[section] + column];
}

int64_t RowOf(NameStyle style) {
  return 2 * static_cast<int64_t>(style.width) + (style.stands_alone ? 1 : 0);
}

[[noreturn]] void RefuseLocale(const char* what, Value locale) {
  ThrowNew(kUnsupportedOperationExceptionType, "Kiln lacks the names of %s for the locale %s", what,
           StrText(locale).c_str());
}

}  // namespace

const TimeNames* TimeNames::Of(const Row& row, const char16_t* const* sections,
                               std::atomic<const TimeNames*>& known) {
  const TimeNames* earlier = known.load(std::memory_order_acquire);
  if (earlier != nullptr) return earlier;
  auto names = std::make_unique<TimeNames>();
  for (size_t i = 0; i < row.size(); ++i)
    names->words[i] = SplitWords(sections[row[i]], kRowSizes[i]);
  const std::vector<TextView>& periods = names->words[kDayPeriods];
  for (size_t i = 0; i < periods.size(); i += kRowSizes[kDayPeriods]) {
    names->day_periods.push_back({NumberOf(periods[i]),
                                  NumberOf(periods[i + 1]),
                                  {periods[i + 2], periods[i + 3], periods[i + 4]}});
  }
  return known.compare_exchange_strong(earlier, names.get()) ? names.release() : earlier;
}

constinit std::atomic<TimeLocale (*)(Value)> find_foreign_time_names = nullptr;

TimeLocale TimeLocaleOf(Value locale) {
  if (locale == LocaleUS()) return EnglishNames(kUs);
  const LocaleObject& parts = PartsOf(locale);
  const auto is = [](Value part, std::string_view text) { return ViewOf(part) == text; };
  if (!is(parts.extensions, "")) RefuseLocale("dates and times", locale);
  if (is(parts.script, "") && is(parts.variant, "")) {
    if (is(parts.language, "") && is(parts.country, "")) return EnglishNames(kRoot);
    if (is(parts.language, "en")) {
      if (is(parts.country, "") || is(parts.country, "US")) return EnglishNames(kUs);
      if (is(parts.country, "GB")) return EnglishNames(kUk);
      if (is(parts.country, "CA")) return EnglishNames(kCanada);
    }
  }
  return find_foreign_time_names.load()(locale);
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

TextView TimeName(TimeField field, int64_t value, NameStyle style, TimeLocale locale) {
  if (!IsInRange(field, value)) return {};
  switch (field) {
    case TimeField::kMonthOfYear: return Word(locale, kMonths, RowOf(style), value - 1);
    case TimeField::kDayOfWeek: return Word(locale, kWeekdays, RowOf(style), value - 1);
    case TimeField::kAmPmOfDay:
    case TimeField::kEra:
      if (style.stands_alone) return {};
      return Word(locale, field == TimeField::kEra ? kEras : kHalfDays,
                  static_cast<int64_t>(style.width), value);
    default: return {};
  }
}

TextView CalendarEraName(int64_t era, NameWidth width, TimeLocale locale) {
  if (!IsInRange(TimeField::kEra, era)) return {};
  return Word(locale, kCalendarEras, static_cast<int64_t>(width), era);
}

TextView QuarterName(int64_t quarter, NameStyle style, TimeLocale locale) {
  return quarter < 1 || quarter > 4 ? TextView()
                                    : Word(locale, kQuarters, RowOf(style), quarter - 1);
}

TextView FieldName(TimeField field, TimeLocale locale) {
  using enum TimeField;
  constexpr TimeField kNamed[] = {kSecondOfMinute, kMinuteOfHour, kHourOfDay, kAmPmOfDay,
                                  kDayOfWeek,      kMonthOfYear,  kYear,      kEra};
  const TimeField* found = std::ranges::find(kNamed, field);
  return found == std::end(kNamed) ? TextView() : locale->words[kFields][found - kNamed];
}

TextView WeekFieldName(TimeLocale locale) { return locale->words[kFields].back(); }

Value DisplayName(TimeField field, int64_t value, Value style, Value locale) {
  const TextView name = TimeName(field, value, NameStyleOf(style), TimeLocaleOf(locale));
  return name.empty() ? NewString(Padded(value, 1)) : CopyToString(name);
}

bool DayPeriod::Holds(int64_t minute) const {
  if (from == to) return minute == from;
  return from < to ? minute >= from && minute < to : minute >= from || minute < to;
}

ZoneNameTable ZoneNamesIn(Value locale) {
  const TimeLocale names = TimeLocaleOf(locale);
  if (names == EnglishNames(kUs)) return ZoneNameTable::Us();
  if (names == EnglishNames(kUk)) return ZoneNameTable::Uk();
  if (names == EnglishNames(kCanada)) return ZoneNameTable::Canada();
  if (names == EnglishNames(kRoot)) return ZoneNameTable::Root();
  RefuseLocale("time zones", locale);
}

Value LocalizedPattern(int64_t date_style, int64_t time_style, TimeLocale locale,
                       TimeNames::Section section) {
  if (time_style == kNoStyle) return CopyToString(Word(locale, section, 0, date_style));
  if (date_style == kNoStyle) return CopyToString(Word(locale, section, 1, time_style));
  const TextView joint = Word(locale, section, 2 + date_style, time_style);
  TextBuilder pattern;
  for (size_t i = 0; i < joint.size(); ++i) {
    pattern.AppendText(joint[i] == '{'   ? Word(locale, section, 0, date_style)
                       : joint[i] == '}' ? Word(locale, section, 1, time_style)
                                         : joint.Slice(i, i + 1));
  }
  return pattern.Finish();
}

}  // namespace kiln
