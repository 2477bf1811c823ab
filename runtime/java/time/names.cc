// The names are those of the Unicode locale data, in which the root locale has only short ones.
#include "runtime/java/time/names.h"

namespace kiln {
namespace {

constexpr int64_t kSeptember = 9;

std::string HalfDayName(bool is_morning, Locale locale) {
  if (locale == Locale::kUk) return is_morning ? "am" : "pm";
  if (locale == Locale::kCanada) return is_morning ? "a.m." : "p.m.";
  return is_morning ? "AM" : "PM";
}

std::string EraName(bool is_common, NameWidth width, Locale locale) {
  if (locale == Locale::kRoot) return is_common ? "CE" : "BCE";
  if (width == NameWidth::kFull) return is_common ? "Anno Domini" : "Before Christ";
  return std::string(is_common ? "AD" : "BC", width == NameWidth::kNarrow ? 1 : 2);
}

}  // namespace

std::string TimeName(TimeField field, int64_t value, NameWidth width, Locale locale) {
  if (field == TimeField::kAmPmOfDay) return HalfDayName(value == 0, locale);
  if (field == TimeField::kEra) return EraName(value != 0, width, locale);
  const bool is_month = field == TimeField::kMonthOfYear;
  const char* name = is_month ? MonthName(value) : WeekdayName(value);
  if (width == NameWidth::kNarrow) {
    return is_month && locale == Locale::kRoot ? Padded(value, 1) : std::string(name, 1);
  }
  if (width == NameWidth::kFull && locale != Locale::kRoot) return name;
  return {name, is_month && value == kSeptember && locale == Locale::kUk ? 4U : 3U};
}

}  // namespace kiln
