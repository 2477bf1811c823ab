// What the locales that Kiln has data for call the parts of dates and times, and how they order
// them.
#pragma once

#include <string>

#include "runtime/core/text/locale.h"
#include "runtime/core/time/moment.h"
#include "runtime/java/time/weeks.h"
#include "runtime/zones/zone_names.h"

namespace kiln {

extern const Type kTextStyleType;

enum class TimeLocale : uint8_t { kUs, kUk, kCanada, kRoot };
// It throws for a Locale without such data, and names it.
TimeLocale TimeLocaleOf(Value locale);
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

// These give ASCII, which is empty if there is no name. Months, days of the week, halves of the day
// and eras have names.
std::string_view TimeName(TimeField field, int64_t value, NameStyle style, TimeLocale locale);
std::string_view QuarterName(int64_t quarter, NameStyle style, TimeLocale locale);
std::string_view FieldName(TimeField field, TimeLocale locale);
std::string_view WeekFieldName(TimeLocale locale);
// A String, for a TextStyle and a Locale.
Value DisplayName(TimeField field, int64_t value, Value style, Value locale);

// Such as "in the morning". The minutes count from midnight.
struct DayPeriod {
  int64_t from, to;           // equal if it is a single minute
  std::string_view names[3];  // by NameWidth

  bool Holds(int64_t minute) const;
  int64_t middle() const { return (from + to + (to < from ? 1440 : 0)) / 2 % 1440; }
};
// Single minutes come first.
Span<DayPeriod> DayPeriodsIn(TimeLocale locale);

ZoneNameTable ZoneNamesIn(TimeLocale locale);

// In UTF-8. A style is the ordinal of a FormatStyle, or kNoStyle to leave that half out.
inline constexpr int64_t kNoStyle = -1;
std::string LocalizedPattern(int64_t date_style, int64_t time_style, TimeLocale locale);

}  // namespace kiln
