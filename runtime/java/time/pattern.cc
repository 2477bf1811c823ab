// Reading a pattern, and writing a Moment by it.
#include "runtime/java/time/pattern.h"

#include <algorithm>

#include "runtime/core/errors.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {
namespace {

using enum TimeField;

KILN_INLINE bool IsOneOf(char letter, std::string_view choices) {
  return std::ranges::any_of(choices, [letter](char choice) { return choice == letter; });
}

void CheckLetter(const PatternToken& token, Dialect dialect) {
  const bool is_legacy = dialect == Dialect::kLegacy;
  if (dialect == Dialect::kIso) return;
  if (IsOneOf(token.letter, is_legacy ? "YwW" : "YwWecgvOBp")) {
    ThrowNew(kLinkageErrorType, "Kiln does not support the pattern letter %c", token.letter);
  }
  if (token.field == kNone && !IsOneOf(token.letter, is_legacy ? "zZX" : "zZXxVQq")) {
    ThrowNew(kIllegalArgumentExceptionType,
             is_legacy ? "Illegal pattern character '%c'" : "Unknown pattern letter: %c",
             token.letter);
  }
  const int64_t most = IsOneOf(token.letter, "aF")         ? 1
                       : IsOneOf(token.letter, "dHhKkmsV") ? 2
                       : token.letter == 'D'               ? 3
                       : token.letter == 'S'               ? 9
                       : IsOneOf(token.letter, "yuAnN")    ? 19
                                                           : 5;
  if (is_legacy ? token.letter == 'X' && token.count > 3 : token.count > most) {
    ThrowNew(kIllegalArgumentExceptionType, "Too many pattern letters: %c", token.letter);
  }
}

// Takes what follows an opening quote, up to the closing one. Two quotes stand for one.
std::string TakeQuoted(std::string_view& rest) {
  if (rest.starts_with('\'') && !rest.starts_with("''")) {
    rest.remove_prefix(1);
    return "'";
  }
  for (std::string text;; text += '\'', rest.remove_prefix(1)) {
    const size_t end = rest.find('\'');
    if (end == rest.npos)
      ThrowNew(kIllegalArgumentExceptionType, "The pattern has an unterminated quote");
    text += rest.substr(0, end);
    rest.remove_prefix(end + 1);
    if (!rest.starts_with('\'')) return text;
  }
}

std::string WriteOffset(const PatternToken& token, int64_t offset, Dialect dialect) {
  std::string plain = OffsetText(offset, "");
  if (token.letter == 'J') return offset == 0 ? "GMT" : plain.substr(0, 5);
  if (token.letter == 'Z' && (token.count <= 3 || dialect == Dialect::kLegacy))
    return plain.substr(0, 5);
  if (token.letter == 'Z' && token.count == 4)
    return offset == 0 ? "GMT" : "GMT" + OffsetText(offset, ":");
  if (offset == 0 && token.letter != 'x') return "Z";
  switch (token.count) {
    case 1: return plain.substr(0, offset % 3600 == 0 || dialect == Dialect::kLegacy ? 3 : 5);
    case 2: return plain.substr(0, 5);
    case 3: return OffsetText(offset, ":").substr(0, 6);
    case 4: return plain;
    default: return OffsetText(offset, ":");
  }
}

std::string WriteQuarter(const PatternToken& token, int64_t quarter, Locale locale) {
  static constexpr const char* kOrdinals[] = {"1st", "2nd", "3rd", "4th"};
  if (locale == Locale::kRoot && (token.count == 3 || token.count == 4)) {
    return (token.count == 3 && token.letter == 'q' ? "" : "Q") + Padded(quarter, 1);
  }
  if (token.count == 4) return std::string(kOrdinals[quarter - 1]) + " quarter";
  return (token.count == 3 ? "Q" : "") + Padded(quarter, token.count == 2 ? 2 : 1);
}

std::string WriteField(const PatternToken& token, int64_t value, Dialect dialect) {
  const bool is_legacy = dialect == Dialect::kLegacy;
  if (token.letter == 'S' && !is_legacy) return Padded(value, 9).substr(0, token.count);
  if (token.letter == 'j') return FractionText(value);
  if (token.letter == 'f') {
    const std::string digits = FractionText(value);
    return digits.substr(0, digits.find_last_not_of('0') + 1);
  }
  if (token.letter != 'y' && (token.letter != 'u' || is_legacy)) return Padded(value, token.count);
  if (token.count == 2) return Padded(std::abs(value) % 100, 2);
  const std::string digits = Padded(value, token.count);
  const bool needs_plus =
      !is_legacy && token.count >= 4 && value > 0 && std::ssize(digits) > token.count;
  return needs_plus ? "+" + digits : digits;
}

bool CanWrite(const PatternToken& token, const Moment& moment) {
  if (token.field != kNone) return moment.Has(token.field);
  if (IsOneOf(token.letter, "Qq")) return moment.has_date;
  if (moment.has_only_offset && IsOneOf(token.letter, "Vz")) return false;
  return moment.zone != nullptr && (token.letter != 'R' || moment.zone->type != &kZoneOffsetType);
}

std::string Write(const PatternToken& token, const Moment& moment, Dialect dialect, Locale locale) {
  if (token.is_name) return token.NameOf(moment.Get(token.field), dialect, locale);
  if (token.field != kNone) return WriteField(token, moment.Get(token.field), dialect);
  if (IsOneOf(token.letter, "Qq"))
    return WriteQuarter(token, (moment.Get(kMonthOfYear) + 2) / 3, locale);
  const int64_t offset = moment.Get(kOffsetSeconds);
  if (moment.has_only_offset && IsOneOf(token.letter, "Vz")) {
    ThrowNew(kDateTimeExceptionType, "Unable to extract ZoneId from temporal %s",
             IsoText(moment).c_str());
  }
  if (token.letter == 'z') {
    const std::string name = ZoneName(*moment.zone, token.count >= 4);
    const bool is_spelled_out = name != ZoneName(*moment.zone, false);
    return is_spelled_out && locale == Locale::kRoot ? "GMT" : name;
  }
  return IsOneOf(token.letter, "VR") ? moment.zone->id : WriteOffset(token, offset, dialect);
}

TimeField FieldOfLetter(char letter, Dialect dialect) {
  const bool is_legacy = dialect == Dialect::kLegacy;
  switch (letter) {
    case 'G': return kEra;
    case 'y': return kYearOfEra;
    case 'u': return is_legacy ? kDayOfWeek : kYear;
    case 'M':
    case 'L': return kMonthOfYear;
    case 'd': return kDayOfMonth;
    case 'D': return kDayOfYear;
    case 'E': return kDayOfWeek;
    case 'F': return kAlignedWeekOfMonth;
    case 'a': return kAmPmOfDay;
    case 'H': return kHourOfDay;
    case 'k': return kClockHourOfDay;
    case 'K': return kHourOfAmPm;
    case 'h': return kClockHourOfAmPm;
    case 'm': return kMinuteOfHour;
    case 's': return kSecondOfMinute;
    case 'S': return is_legacy ? kMilliOfSecond : kNanoOfSecond;
    case 'A': return is_legacy ? kNone : kMilliOfDay;
    case 'n': return is_legacy ? kNone : kNanoOfSecond;
    case 'N': return is_legacy ? kNone : kNanoOfDay;
    case 'f':
    case 'j': return dialect == Dialect::kIso ? kNanoOfSecond : kNone;
    default: return kNone;
  }
}

std::vector<PatternToken> ReadPattern(std::string_view pattern, Dialect dialect) {
  std::vector<PatternToken> tokens;
  int64_t depth = 0;
  while (!pattern.empty()) {
    PatternToken& token = tokens.emplace_back();
    const char first = pattern[0];
    if (ascii::IsLetter(first)) {
      token.letter = first;
      for (; pattern.starts_with(first); pattern.remove_prefix(1)) ++token.count;
      token.field = FieldOfLetter(first, dialect);
      token.is_name = IsOneOf(first, "GEa") || (IsOneOf(first, "ML") && token.count >= 3);
      const bool is_year = token.field == kYear || token.field == kYearOfEra;
      token.is_fixed_width =
          is_year ? token.count == 4 : token.count == 2 && IsOneOf(first, "MdHhms");
      CheckLetter(token, dialect);
      continue;
    }
    pattern.remove_prefix(1);
    if (dialect == Dialect::kLegacy || !IsOneOf(first, "[]{}#")) {
      token.literal = first == '\'' ? TakeQuoted(pattern) : std::string(1, first);
      continue;
    }
    token.letter = first;
    depth += first == '[' ? 1 : -1;
    if (depth < 0 || !IsOneOf(first, "[]")) {
      ThrowNew(kIllegalArgumentExceptionType, "The pattern has a stray %c", first);
    }
  }
  tokens.resize(tokens.size() + depth, {.letter = ']'});
  return tokens;
}

// The value of a token that is a number of exactly its width, as most are. Otherwise -1.
int64_t FixedWidthNumber(const PatternToken& token, const Moment& moment, const CivilDate& date) {
  if (!token.is_fixed_width) return -1;
  if (IsOneOf(token.letter, "Hhms")) return moment.Get(token.field);
  if (!moment.has_date) return -1;
  if (token.count == 2) return token.letter == 'M' ? date.month : date.day;
  return date.year > 0 && date.year <= 9999 ? date.year : -1;
}

KILN_INLINE void AppendTwoDigits(TextBuilder& text, uint32_t number) {
  text.Append('0' + number / 10);
  text.Append('0' + number % 10);
}

}  // namespace

std::string PatternToken::NameOf(int64_t value, Dialect dialect, Locale locale) const {
  const bool is_legacy = dialect == Dialect::kLegacy;
  const NameWidth width = count <= 3 || (is_legacy && letter == 'G') ? NameWidth::kShort
                          : count == 5 && !is_legacy                 ? NameWidth::kNarrow
                                                                     : NameWidth::kFull;
  // The built-in formatters have names of their own.
  return TimeName(field, value, width, dialect == Dialect::kIso ? Locale::kUs : locale);
}

const std::vector<PatternToken>& Tokenize(std::string_view pattern, Dialect dialect) {
  struct Known {
    std::string pattern;
    Dialect dialect;
    std::vector<PatternToken> tokens;
  };
  // A program has few patterns, and uses each many times.
  constexpr size_t kMostKnown = 16;
  thread_local std::vector<Known> known;
  for (const Known& each : known) {
    if (each.dialect == dialect && each.pattern == pattern) return each.tokens;
  }
  if (known.size() == kMostKnown) known.erase(known.begin());
  known.push_back({std::string(pattern), dialect, ReadPattern(pattern, dialect)});
  return known.back().tokens;
}

Value FormatMoment(const Moment& moment, std::string_view pattern, Dialect dialect, Locale locale) {
  struct Section {
    size_t start;
    bool is_writable;
  };
  std::vector<Section> sections;
  TextBuilder text;  // each of its units is a byte of UTF-8
  const CivilDate date = moment.has_date ? moment.date() : CivilDate{};
  for (const PatternToken& token : Tokenize(pattern, dialect)) {
    if (token.letter == '[') {
      sections.push_back({text.size(), true});
    } else if (token.letter == ']') {
      if (!sections.back().is_writable) text.Resize(sections.back().start);
      sections.pop_back();
    } else if (token.letter == 0) {
      for (const char byte : token.literal) text.Append(static_cast<uint8_t>(byte));
    } else if (!sections.empty() && !CanWrite(token, moment)) {
      sections.back().is_writable = false;
    } else if (const int64_t number = FixedWidthNumber(token, moment, date); number >= 0) {
      if (token.count == 4) AppendTwoDigits(text, number / 100);
      AppendTwoDigits(text, static_cast<uint32_t>(number) % 100);
    } else {
      text.AppendText(std::string_view(Write(token, moment, dialect, locale)));
    }
  }
  return NewString(text.view().latin1());
}

}  // namespace kiln
