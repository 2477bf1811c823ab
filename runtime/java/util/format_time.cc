// The conversions of `format` that begin with %t. Every program that formats links this, so it
// names only abstract classes.
#include <algorithm>

#include "runtime/core/errors.h"
#include "runtime/core/text/locale.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/time/calendar.h"
#include "runtime/core/time/date.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal.h"
#include "runtime/java/util/format_specifier.h"

namespace kiln {
namespace {

using enum TimeField;

struct NumericConversion {
  char letter;
  TimeField field;
  int digits;
};
constexpr NumericConversion kNumeric[] = {
    {'H', kHourOfDay, 2},       {'k', kHourOfDay, 1},    {'I', kClockHourOfAmPm, 2},
    {'l', kClockHourOfAmPm, 1}, {'M', kMinuteOfHour, 2}, {'S', kSecondOfMinute, 2},
    {'L', kMilliOfSecond, 3},   {'N', kNanoOfSecond, 9}, {'s', kInstantSeconds, 1},
    {'Y', kYearOfEra, 4},       {'j', kDayOfYear, 3},    {'m', kMonthOfYear, 2},
    {'d', kDayOfMonth, 2},      {'e', kDayOfMonth, 1}};

// The conversions that one stands for, with the text between them.
const char* ExpansionOf(char letter) {
  switch (letter) {
    case 'R': return "H:M";
    case 'T': return "H:M:S";
    case 'r': return "I:M:S P";
    case 'D': return "m/d/y";
    case 'F': return "Y-m-d";
    case 'c': return "a b d T Z Y";
    default: return nullptr;
  }
}

std::string Convert(char letter, const Moment& at, Locale locale) {
  for (const auto& [known, field, digits] : kNumeric) {
    if (letter == known) return Padded(at.Get(field), digits);
  }
  if (const char* expansion = ExpansionOf(letter)) {
    std::string text;
    for (; *expansion != '\0'; ++expansion) text += Convert(*expansion, at, locale);
    return text;
  }
  const auto name = [&](TimeField field, NameWidth width) {
    return TimeName(field, at.Get(field), width, locale);
  };
  switch (letter) {
    case 'p':
    case 'P': {
      std::string half = name(kAmPmOfDay, NameWidth::kShort);
      std::ranges::transform(half, half.begin(), letter == 'p' ? ascii::ToLower : ascii::ToUpper);
      return half;
    }
    case 'z': return OffsetText(at.Get(kOffsetSeconds), "").substr(0, 5);
    case 'Z': return at.zone != nullptr ? at.zone->id : Convert('z', at, locale);
    case 'Q':
      return Padded(ExactLong(Nanoseconds{at.Get(kInstantSeconds)} * 1000 + at.Get(kMilliOfSecond)),
                    1);
    case 'B': return name(kMonthOfYear, NameWidth::kFull);
    case 'b':
    case 'h': return name(kMonthOfYear, NameWidth::kShort);
    case 'A': return name(kDayOfWeek, NameWidth::kFull);
    case 'a': return name(kDayOfWeek, NameWidth::kShort);
    case 'C': return Padded(at.Get(kYearOfEra) / 100, 2);
    case 'y': return Padded(at.Get(kYearOfEra) % 100, 2);
    default: return {letter};
  }
}

Moment MomentOfArgument(const FormatSpecifier& specifier, Value argument) {
  if (IsLong(argument)) return MomentOfMillis(UnboxLong(argument));
  if (IsInstance(argument, kDateType)) return MomentOfMillis(DateTime(argument));
  if (IsInstance(argument, kCalendarType)) return MomentOfCalendar(argument);
  if (!IsInstance(argument, kTemporalAccessorType)) specifier.RejectArgument(argument);
  return MomentIn(argument);
}

}  // namespace

std::string FormatTime(const FormatSpecifier& specifier, Value argument, Locale locale) {
  const Moment moment = MomentOfArgument(specifier, argument);
  try {
    return Convert(specifier.time_conversion, moment, locale);
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kDateTimeExceptionType)) throw;
    specifier.RejectArgument(argument);
  }
}

}  // namespace kiln
