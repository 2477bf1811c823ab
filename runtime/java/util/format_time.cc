// The conversions of `format` that begin with %t.
#include <algorithm>

#include "runtime/core/errors.h"
#include "runtime/core/text/locale.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/names.h"
#include "runtime/java/time/temporal/protocol.h"
#include "runtime/java/time/zone_id.h"
#include "runtime/java/util/format_specifier.h"
#include "runtime/java/util/gregorian_calendar.h"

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

// A TemporalAccessor, or else a time of the older classes.
struct Subject {
  Value accessor;
  const LegacyZone* zone = nullptr;
  int64_t time = 0;
  Moment moment;

  int64_t Get(TimeField field) const {
    return zone != nullptr ? moment.Get(field) : Read(accessor, field);
  }
};

std::string ShortZoneName(const Subject& at, Value locale) {
  const ZoneNameTable names = ZoneNamesIn(locale);
  if (at.zone != nullptr) return at.zone->Name(names, at.zone->At(at.time).saving != 0, false);
  const Zone& zone = *ZoneIdOf(ZoneIdFrom(at.accessor));
  if (zone.type == &kZoneOffsetType || !Supports(at.accessor, kInstantSeconds)) return zone.id;
  const bool is_daylight = zone.rules != nullptr && [&] {
    const ZonePeriod period = zone.rules->At(CheckField(kInstantSeconds, at.Get(kInstantSeconds)));
    return period.offset != period.standard_offset;
  }();
  return ZoneName(zone, names, is_daylight ? ZoneNameKind::kDaylight : ZoneNameKind::kStandard,
                  false);
}

std::string Convert(char letter, const Subject& at, Value locale) {
  for (const auto& [known, field, digits] : kNumeric) {
    if (letter == known) return Padded(at.Get(field), digits);
  }
  if (const char* expansion = ExpansionOf(letter)) {
    std::string text;
    for (; *expansion != '\0'; ++expansion) text += Convert(*expansion, at, locale);
    return text;
  }
  const auto name = [&](TimeField field, NameWidth width) {
    return CopyToString(TimeName(field, at.Get(field), {width}, TimeLocaleOf(locale)));
  };
  switch (letter) {
    case 'p': return ToUtf8(StringToLowerCase(name(kAmPmOfDay, NameWidth::kShort)));
    case 'P': return ToUtf8(StringToUpperCase(name(kAmPmOfDay, NameWidth::kShort)));
    case 'z': return OffsetText(at.Get(kOffsetSeconds), "").substr(0, 5);
    case 'Z': return ShortZoneName(at, locale);
    case 'Q':
      return Padded(ExactLong(Nanoseconds{at.Get(kInstantSeconds)} * 1000 + at.Get(kMilliOfSecond)),
                    1);
    case 'B': return ToUtf8(name(kMonthOfYear, NameWidth::kFull));
    case 'b':
    case 'h': return ToUtf8(name(kMonthOfYear, NameWidth::kShort));
    case 'A': return ToUtf8(name(kDayOfWeek, NameWidth::kFull));
    case 'a': return ToUtf8(name(kDayOfWeek, NameWidth::kShort));
    case 'C': return Padded(at.Get(kYearOfEra) / 100, 2);
    case 'y': return Padded(at.Get(kYearOfEra) % 100, 2);
    default: return {letter};
  }
}

Subject SubjectOf(const FormatSpecifier& specifier, Value argument) {
  if (IsInstance(argument, kTemporalAccessorType)) return {argument};
  if (IsInstance(argument, kCalendarType)) {
    const Moment moment = MomentOfCalendar(argument);
    const GregorianCalendar& calendar = *argument.As<GregorianCalendar>();
    return {kNil, calendar.zone.As<TimeZone>()->zone, calendar.time, moment};
  }
  if (!IsLong(argument) && !IsInstance(argument, kDateType)) specifier.RejectArgument(argument);
  const int64_t time = IsLong(argument) ? UnboxLong(argument) : DateTime(argument);
  const LegacyZone& zone = DefaultZone();
  return {kNil, &zone, time, MomentOfMillis(time, zone.At(time).total())};
}

}  // namespace

std::string FormatTime(const FormatSpecifier& specifier, Value argument, Value locale) {
  const Subject subject = SubjectOf(specifier, argument);
  try {
    return Convert(specifier.time_conversion, subject, locale);
  } catch (const Thrown& thrown) {
    if (!IsInstance(thrown.value(), kDateTimeExceptionType)) throw;
    specifier.RejectArgument(argument);
  }
}

}  // namespace kiln
