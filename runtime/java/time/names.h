// What locales call the parts of dates and times, and how they order them.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "runtime/core/text/locale.h"
#include "runtime/core/text/text_view.h"
#include "runtime/core/time/moment.h"
#include "runtime/java/time/weeks.h"
#include "runtime/zones/zone_names.h"

namespace kiln {

extern const Type kTextStyleType;

// Such as "in the morning". The minutes count from midnight.
struct DayPeriod {
  int64_t from, to;   // equal if it is a single minute
  TextView names[3];  // by NameWidth

  bool Holds(int64_t minute) const;
  int64_t middle() const { return (from + to + (to < from ? 1440 : 0)) / 2 % 1440; }
};

// One locale's data, from the tables that tests/golden/reference/time_names.clj writes. A section
// there is rows of words with bars between them, in which a caret repeats the word above it.
struct TimeNames {
  enum Section : uint8_t {
    kMonths,  // these three have a row for each TextStyle
    kWeekdays,
    kQuarters,
    kHalfDays,  // and these for each NameWidth
    kEras,
    kCalendarEras,
    kFields,
    kDayPeriods,  // single minutes come first
    // By FormatStyle: a row for dates, one for times, and then for each style of date, one of the
    // ways to join them, in which "{" is the date and "}" the time.
    kPatterns,
    kCalendarPatterns,
    kSymbols,  // one word: the zero, the minus and the decimal point
    kSectionCount
  };
  using Row = std::array<uint16_t, kSectionCount>;

  // The names of a row of a table, which are decoded once and kept in `known` for good.
  static const TimeNames* Of(const Row& row, const char16_t* const* sections,
                             std::atomic<const TimeNames*>& known);

  std::vector<TextView> words[kSectionCount];
  std::vector<DayPeriod> day_periods;
};

using TimeLocale = const TimeNames*;
// It throws for a Locale that asks for another calendar or other digits.
TimeLocale TimeLocaleOf(Value locale);
// Finds those other than US, UK, CANADA, ENGLISH and ROOT. Whatever makes such a Locale sets this,
// so that other programs need not link the table.
extern constinit std::atomic<TimeLocale (*)(Value locale)> find_foreign_time_names;

// Of any Locale, since weeks depend only on its country.
WeekRule WeekRuleOf(Value locale);

// In the order of TextStyle.
enum class NameWidth : uint8_t { kFull, kShort, kNarrow };
struct NameStyle {
  NameWidth width;
  bool stands_alone = false;
};
NameStyle NameStyleOf(Value text_style);
inline NameWidth WidthOf(Value text_style) { return NameStyleOf(text_style).width; }

// These give an empty text if there is no name. Months, days of the week, halves of the day and
// eras have names.
TextView TimeName(TimeField field, int64_t value, NameStyle style, TimeLocale locale);
TextView CalendarEraName(int64_t era, NameWidth width, TimeLocale locale);
TextView QuarterName(int64_t quarter, NameStyle style, TimeLocale locale);
TextView FieldName(TimeField field, TimeLocale locale);
TextView WeekFieldName(TimeLocale locale);
// A String, for a TextStyle and a Locale.
Value DisplayName(TimeField field, int64_t value, Value style, Value locale);

// Only English and the root have these. It throws for another Locale, and names it.
ZoneNameTable ZoneNamesIn(Value locale);

// A String. A style is the ordinal of a FormatStyle, or kNoStyle to leave that half out.
inline constexpr int64_t kNoStyle = -1;
Value LocalizedPattern(int64_t date_style, int64_t time_style, TimeLocale locale,
                       TimeNames::Section section = TimeNames::kPatterns);

}  // namespace kiln
