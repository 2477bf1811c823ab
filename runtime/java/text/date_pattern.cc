#include "runtime/java/text/date_pattern.h"

#include <algorithm>

#include "runtime/core/text/unicode.h"
#include "runtime/java/time/format/builder.h"
#include "runtime/java/time/zone_name_match.h"
#include "runtime/java/util/locale_table.h"

namespace kiln {

using namespace calendar_field;

namespace {

using Token = DatePattern::Token;

// In the order of DateFormat's constants, as far as it has them.
constexpr std::string_view kLetters = "GyMdkHmsSEDFwWahKzZYuXL";
constexpr Field kFields[] = {
    kERA,          kYEAR,          kMONTH,       kDAY_OF_MONTH, kHOUR_OF_DAY, kHOUR_OF_DAY,
    kMINUTE,       kSECOND,        kMILLISECOND, kDAY_OF_WEEK,  kDAY_OF_YEAR, kDAY_OF_WEEK_IN_MONTH,
    kWEEK_OF_YEAR, kWEEK_OF_MONTH, kAM_PM,       kHOUR,         kHOUR,        kZONE_OFFSET,
    kZONE_OFFSET,  kYEAR,          kDAY_OF_WEEK, kZONE_OFFSET,  kMONTH};

char16_t ZeroOf(Value locale) { return locale == LocaleUS() ? '0' : FormatSymbolsOf(locale).zero; }

void AppendPadded(TextBuilder& text, int64_t number, int64_t width, char16_t zero) {
  char digits[24];
  if (number < 0) text.Append('-');
  const std::string_view plain(digits, WritePadded(digits, std::abs(number), width == 2 ? 2 : 1));
  for (int64_t zeros = width - std::ssize(plain); zeros > 0; --zeros) text.Append(zero);
  for (const char digit : plain) text.Append(zero + (digit - '0'));
}

class Parser {
 public:
  explicit Parser(DateParsing& parsing)
      : parsing_(parsing),
        calendar_(parsing.calendar),
        at_(parsing.at),
        context_{parsing.text,
                 unused_,
                 parsing.locale,
                 kStandardDecimalStyle,
                 true,
                 true,
                 ParseContext::AreSameInUnicode} {}

  std::optional<int64_t> Run(const DatePattern& pattern) {
    calendar_.Clear();
    for (size_t i = 0; i < pattern.tokens.size(); ++i) {
      const bool adjoins = i + 1 < pattern.tokens.size() && pattern.tokens[i + 1].is_number();
      if (!(pattern.tokens[i].letter == 0 ? Literal(ViewOf(pattern.tokens[i].literal))
                                          : Part(pattern.tokens[i], adjoins))) {
        return {};
      }
    }
    try {
      GregorianCalendar later = calendar_;
      const int64_t time = TimeOf(calendar_, 0);
      return is_year_ambiguous_ && time < parsing_.century_start(parsing_.format)
                 ? TimeOf(later, 100)
                 : time;
    } catch (const Thrown& thrown) {
      if (!IsInstance(thrown.value(), kIllegalArgumentExceptionType)) throw;
      return {};
    }
  }

 private:
  int64_t TimeOf(GregorianCalendar& calendar, int64_t added_years) const {
    calendar.fields[kYEAR] += static_cast<int32_t>(added_years);
    if (has_week_year_) {
      const auto given = [&](Field field, int64_t fallback) -> int64_t {
        return calendar.stamps[field] != GregorianCalendar::kUnset ? calendar.fields[field]
                                                                   : fallback;
      };
      const int64_t week = given(kWEEK_OF_YEAR, 1);
      const int64_t weekday = given(kDAY_OF_WEEK, CalendarWeekday(calendar.weeks.first_weekday));
      calendar.SetWeekDate(calendar.fields[kYEAR], week, weekday);
    }
    return calendar.Time();
  }

  bool Literal(TextView literal) {
    for (size_t i = 0; i < literal.size(); ++i, ++at_) {
      const auto is_space = [](char16_t unit) {
        return unit == ' ' || unit == 0xA0 || unit == 0x202F;
      };
      const bool are_spaces =
          calendar_.is_lenient && is_space(literal[i]) && is_space(context_[at_]);
      if (at_ == context_.size() || (context_[at_] != literal[i] && !are_spaces)) return false;
    }
    return true;
  }

  int Digit(int64_t at) const {
    const int digit = context_[at] - (context_[at] <= kMaxAscii ? '0' : ZeroOf(parsing_.locale));
    return digit >= 0 && digit <= 9 ? digit : -1;
  }

  // `adjoins` tells that a number follows at once, so that this takes only its own width.
  bool Part(const Token& token, bool adjoins) {
    const int64_t start = at_;
    while (context_[at_] == ' ' || context_[at_] == '\t') ++at_;
    return token.is_name()     ? Name(token)
           : token.is_number() ? Number(token, adjoins ? start + token.count : context_.size())
                               : Zone(token);
  }

  bool Name(const Token& token) {
    const Field field = token.field();
    const FieldRange range = calendar_.Limits(field);
    int64_t longest = 0;
    for (int64_t value = range.least; value <= range.most; ++value) {
      for (const bool is_long : {true, false}) {
        const TextView name = token.NameOf(value, is_long, TimeLocaleOf(parsing_.locale));
        if (std::ssize(name) <= longest || !context_.Has(at_, name)) continue;
        longest = std::ssize(name);
        calendar_.Set(field, value);
      }
    }
    at_ += longest;
    return longest > 0;
  }

  bool Number(const Token& token, int64_t limit) {
    const bool is_negative = context_[at_] == '-';
    const int64_t start = at_ + (is_negative ? 1 : 0);
    int64_t end = start;
    uint32_t digits = 0;
    for (; end < limit && Digit(end) >= 0; ++end) digits = digits * 10 + Digit(end);
    if (end == start || limit > context_.size()) return false;
    at_ = end;
    int64_t value = static_cast<int32_t>(is_negative ? -digits : digits);
    const auto allows = [&](int64_t most) {
      return calendar_.is_lenient || (value >= 1 && value <= most);
    };
    switch (token.letter) {
      case 'y':
      case 'Y':
        has_week_year_ = token.letter == 'Y';
        if (token.count <= 2 && end - start == 2 && !is_negative) value = InCentury(value);
        break;
      case 'M':
      case 'L': --value; break;
      case 'k':
      case 'h': {
        const int64_t last = token.letter == 'k' ? 24 : 12;
        if (!allows(last)) return false;
        if (value == last) value = 0;
        break;
      }
      case 'u': value = value >= 1 && value <= 7 ? CalendarWeekday(value) : value; break;
      default: break;
    }
    calendar_.Set(token.field(), value);
    return true;
  }

  int64_t InCentury(int64_t last_digits) {
    const int64_t first = calendar_.FieldsAt(parsing_.century_start(parsing_.format))[kYEAR];
    is_year_ambiguous_ = last_digits == first % 100;
    return first - first % 100 + last_digits + (last_digits < first % 100 ? 100 : 0);
  }

  bool Zone(const Token& token) {
    const auto has_sign = [&] { return context_[at_] == '+' || context_[at_] == '-'; };
    if (token.letter == 'X') {
      if (context_[at_] != 'Z')
        return has_sign() && Offset(false, token.count == 3, token.count > 1);
      ++at_;
      return SetOffset(0);
    }
    if (has_sign()) return Offset(false, false, true);
    if (!context_.Has(at_, std::string_view("GMT"))) return ZoneName();
    at_ += 3;
    return has_sign() ? Offset(true, true, true) : SetOffset(0);
  }

  bool Offset(bool takes_one_digit, bool has_colon, bool has_minutes) {
    const int64_t sign = context_[at_++] == '-' ? -1 : 1;
    const auto take = [&](int64_t width, int64_t most) -> int64_t {
      if (Digit(at_) < 0 || Digit(at_ + width - 1) < 0) return -1;
      const int64_t number = width == 1 ? Digit(at_) : Digit(at_) * 10 + Digit(at_ + 1);
      at_ += width;
      return number <= most ? number : -1;
    };
    const int64_t hours = take(takes_one_digit && Digit(at_ + 1) < 0 ? 1 : 2, 23);
    if (hours < 0 || (has_colon && !Literal(std::string_view(":")))) return false;
    const int64_t minutes = has_minutes ? take(2, 59) : 0;
    return minutes >= 0 && SetOffset(sign * (hours * 60 + minutes) * 60'000);
  }

  bool SetOffset(int64_t offset) {
    calendar_.Set(kZONE_OFFSET, offset);
    calendar_.Set(kDST_OFFSET, 0);
    return true;
  }

  // The format's own zone comes first, and then the default one.
  bool ZoneName() {
    const ZoneNameTable table = ZoneNamesIn(parsing_.locale);
    const auto matches = [&](TextView name) { return context_.Has(at_, name); };
    ZoneNameMatch<decltype(matches)> best{matches, context_[at_], context_[at_ + 1]};
    for (const LegacyZone* zone : {&LegacyZoneOf(calendar_.zone), &DefaultZone()}) {
      for (const bool is_long : {true, false}) best.OfferZone(table, zone->id, is_long);
    }
    for (const bool is_long : {true, false}) best.OfferAll(table, is_long);
    if (best.length == 0) return false;
    at_ += best.length;
    if (best.zone != LegacyZoneOf(calendar_.zone).id)
      calendar_.zone = NewTimeZone(*FindLegacyZone(best.zone));
    const int64_t saving =
        best.kind == ZoneNameKind::kDaylight ? LegacyZoneOf(calendar_.zone).saving() : 0;
    if (best.kind == ZoneNameKind::kStandard || saving != 0) calendar_.Set(kDST_OFFSET, saving);
    return true;
  }

  DateParsing& parsing_;
  GregorianCalendar& calendar_;
  int64_t& at_;
  Parsed unused_;
  const ParseContext context_;
  bool has_week_year_ = false;
  bool is_year_ambiguous_ = false;
};

}  // namespace

CalendarField Token::field() const { return kFields[kLetters.find(letter)]; }
bool Token::is_name() const {
  return letter == 'G' || letter == 'E' || letter == 'a' ||
         ((letter == 'M' || letter == 'L') && count >= 3);
}
bool Token::is_number() const { return letter != 0 && !is_name() && field() != kZONE_OFFSET; }
int64_t Token::number() const {
  return letter == 0 ? -1
                     : std::ranges::find(
                           kFields + (letter == 'H' || letter == 'K' ? kLetters.find(letter) : 0),
                           std::end(kFields), field()) -
                           kFields;
}
TextView Token::NameOf(int64_t value, bool is_long, TimeLocale locale) const {
  return CalendarValueName(
      field(), value,
      {is_long && letter != 'G' ? NameWidth::kFull : NameWidth::kShort, stands_alone}, locale);
}

DatePattern::DatePattern(Value text) : text(text) {
  const TextView pattern = ViewOf(text);
  for (size_t at = 0; at < pattern.size();) {
    const size_t start = at;
    const char16_t first = pattern[at++];
    if (first > kMaxAscii || !ascii::IsLetter(static_cast<char>(first))) {
      TextBuilder literal;
      if (first != '\'') {
        literal.Append(first);
      } else if (at < pattern.size() && pattern[at] == '\'') {
        literal.Append(pattern[at++]);
      } else {
        at = TakeQuoted(pattern, at, literal);
      }
      tokens.push_back({0, 0, literal.Finish()});
      continue;
    }
    const auto letter = static_cast<char>(first);
    if (kLetters.find(letter) == kLetters.npos)
      ThrowNew(kIllegalArgumentExceptionType, "Illegal pattern character '%c'", letter);
    while (at < pattern.size() && pattern[at] == first) ++at;
    if (letter == 'X' && at - start > 3) {
      ThrowNew(kIllegalArgumentExceptionType, "invalid ISO 8601 format: length=%zu", at - start);
    }
    tokens.push_back({letter, static_cast<int64_t>(at - start), kNil, letter == 'L'});
  }
  if (std::ranges::count_if(tokens, &Token::letter) != 1) return;
  for (Token& token : tokens) token.stands_alone |= token.letter == 'M';
}

void FormatToken(const Token& token, const GregorianCalendar& calendar,
                 const CalendarFields& fields, Value locale, TextBuilder& text) {
  if (token.letter == 0) return text.AppendString(token.literal);
  int64_t value = fields[token.field()];
  if (token.is_name())
    return text.AppendText(token.NameOf(value, token.count >= 4, TimeLocaleOf(locale)));
  switch (token.letter) {
    case 'Y':
      if (fields[kWEEK_OF_YEAR] == 1 && fields[kMONTH] == 11) ++value;
      if (fields[kWEEK_OF_YEAR] >= 52 && fields[kMONTH] == 0) --value;
      [[fallthrough]];
    case 'y': value = token.count == 2 ? value % 100 : value; break;
    case 'M':
    case 'L': ++value; break;
    case 'k': value = value == 0 ? 24 : value; break;
    case 'h': value = value == 0 ? 12 : value; break;
    case 'u': value = IsoWeekday(value); break;
    case 'z':
      return text.AppendUtf8(
          LegacyZoneOf(calendar.zone)
              .Name(ZoneNamesIn(locale), fields[kDST_OFFSET] != 0, token.count >= 4));
    case 'Z':
    case 'X': {
      const bool is_iso = token.letter == 'X';
      const int64_t offset = value + fields[kDST_OFFSET];
      if (is_iso && offset == 0) return text.Append('Z');
      const std::string whole =
          OffsetText(offset / 60'000 * 60, is_iso && token.count == 3 ? ":" : "");
      return text.AppendAscii(
          std::string_view(whole).substr(0, is_iso && token.count == 1 ? 3 : 6));
    }
    default: break;
  }
  AppendPadded(text, value, token.count, ZeroOf(locale));
}

std::optional<int64_t> DateParsing::Parse(const DatePattern& pattern) {
  return Parser(*this).Run(pattern);
}

}  // namespace kiln
