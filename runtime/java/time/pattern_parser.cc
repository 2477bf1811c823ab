// Reading the fields of a date and time from text, by a pattern.
#include <algorithm>
#include <cstring>

#include "runtime/core/errors.h"
#include "runtime/core/text/unicode.h"
#include "runtime/java/time/pattern.h"
#include "runtime/java/time/zone_id.h"

namespace kiln {
namespace {

using enum TimeField;

constexpr int64_t kMostDigits = 18;

class Parser {
 public:
  Parser(std::string_view text, std::string_view pattern, Dialect dialect, Locale locale)
      : text_(text), tokens_(Tokenize(pattern, dialect)), dialect_(dialect), locale_(locale) {}

  ParsedFields Run() {
    struct Section {
      ParsedFields before;
      size_t start;
    };
    std::vector<Section> sections;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      const size_t start = at_;
      if (tokens_[i].letter == '[') {
        sections.push_back({fields_, at_});
      } else if (tokens_[i].letter == ']') {
        sections.pop_back();
      } else if (!Take(i)) {
        if (sections.empty()) return {.position = start};
        fields_ = sections.back().before;
        at_ = sections.back().start;
        i = EndOfSection(i) - 1;
      }
    }
    fields_.has_matched = true;
    fields_.is_whole = at_ == text_.size();
    fields_.position = at_;
    return fields_;
  }

 private:
  bool is_legacy() const { return dialect_ == Dialect::kLegacy; }

  size_t EndOfSection(size_t index) const {
    for (int depth = 0; tokens_[index].letter != ']' || depth-- > 0; ++index) {
      if (tokens_[index].letter == '[') ++depth;
    }
    return index;
  }

  bool TakeText(std::string_view wanted, bool ignores_case = false) {
    if (wanted.size() > text_.size() - at_) return false;
    for (size_t i = 0; i < wanted.size(); ++i) {
      const char next = text_[at_ + i];
      if (next != wanted[i] &&
          !(ignores_case && ascii::ToUpper(next) == ascii::ToUpper(wanted[i]))) {
        return false;
      }
    }
    at_ += wanted.size();
    return true;
  }

  int64_t DigitsAhead() const {
    size_t end = at_;
    while (end < text_.size() && ascii::IsDigit(text_[end])) ++end;
    return static_cast<int64_t>(end - at_);
  }

  bool TakeDigits(int64_t least, int64_t most, int64_t& number) {
    const int64_t count = std::min({DigitsAhead(), most, kMostDigits});
    if (count < least) return false;
    number = 0;
    for (int64_t i = 0; i < count; ++i) number = number * 10 + (text_[at_++] - '0');
    return true;
  }

  bool Set(TimeField field, int64_t value) {
    if (!is_legacy() && fields_.Or(field, value) != value) return false;
    fields_[field] = value;
    return true;
  }

  bool Take(size_t index) {
    const PatternToken& token = tokens_[index];
    if (token.letter == 0) return TakeText(token.literal, dialect_ == Dialect::kIso);
    while (is_legacy() && (TakeText(" ") || TakeText("\t"))) continue;
    if (token.is_name) return TakeName(token);
    switch (token.letter) {
      case 'f':
      case 'j': return !TakeText(".") || TakeFraction(0, 9);
      case 'S': return is_legacy() ? TakeNumber(index) : TakeFraction(token.count, token.count);
      case 'V':
      case 'R': return TakeZoneId();
      case 'Q':
      case 'q': ThrowNew(kLinkageErrorType, "Kiln cannot parse the quarter of a year");
      default: return token.field != kNone ? TakeNumber(index) : TakeOffset(token);
    }
  }

  bool TakeName(PatternToken token) {
    const TimeField field = token.field;
    // SimpleDateFormat takes the long and the short name alike.
    for (const int64_t count : {is_legacy() ? 4 : token.count, is_legacy() ? 3 : token.count}) {
      token.count = count;
      // From the last, since "12" begins with "1", and since the last of equal names counts.
      for (int64_t value = 12; value >= 0; --value) {
        if (IsInRange(field, value) &&
            TakeText(token.NameOf(value, dialect_, locale_), dialect_ != Dialect::kModern)) {
          return Set(field, value);
        }
      }
    }
    return false;
  }

  bool TakeFraction(int64_t least, int64_t most) {
    const size_t start = at_;
    int64_t nanos = 0;
    if (!TakeDigits(least, most, nanos)) return false;
    for (size_t digits = at_ - start; digits < 9; ++digits) nanos *= 10;
    return Set(kNanoOfSecond, nanos);
  }

  // The digits that the numbers straight after this token need.
  int64_t DigitsReserved(size_t index) const {
    int64_t reserved = 0;
    for (++index; index < tokens_.size(); ++index) {
      const PatternToken& next = tokens_[index];
      if (next.is_name || next.letter == 'f' || next.field == kNone) break;
      reserved += next.count;
    }
    return reserved;
  }

  bool TakeNumber(size_t index) {
    const PatternToken& token = tokens_[index];
    const TimeField field = token.field;
    const bool is_year = field == kYear || field == kYearOfEra;
    const bool is_negative = (is_legacy() || field == kYear) && TakeText("-");
    const bool has_sign =
        is_negative || (is_year && !is_legacy() && token.count >= 4 && TakeText("+"));
    const size_t start = at_;
    const int64_t reserved = DigitsReserved(index);
    int64_t number = 0;
    if (is_legacy()) {
      if (!TakeDigits(1, reserved > 0 ? token.count : kMostDigits, number)) return false;
      number = static_cast<int32_t>(number);
    } else {
      const bool is_open_ended = token.count == 1 || has_sign || (is_year && token.count == 3) ||
                                 (field == kDayOfYear && token.count == 2);
      const int64_t most =
          is_open_ended ? std::max(DigitsAhead() - reserved, token.count) : token.count;
      if (!TakeDigits(token.count, most, number)) return false;
    }
    if (is_year && at_ - start == 2 && !has_sign &&
        (is_legacy() ? token.count <= 2 : token.count == 2)) {
      number = WithCentury(number);
    }
    return Set(field, is_negative ? -number : number);
  }

  // SimpleDateFormat looks back 80 years.
  int64_t WithCentury(int64_t year) const {
    const int64_t first = is_legacy() ? Moment::OfInstant(CurrentTime()).date().year - 80 : 2000;
    return first + FloorModulo(year - first, 100);
  }

  bool TakeZoneId() {
    const size_t length =
        strspn(std::string(text_.substr(at_)).c_str(),
               "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789/_+-:");
    if (length == 0) return false;
    fields_.region = ZoneNamed(text_.substr(at_, length));
    at_ += length;
    return true;
  }

  bool TakeOffset(const PatternToken& token) {
    const bool is_general =
        token.letter == 'z' || (token.letter == 'Z' && (is_legacy() || token.count == 4));
    if (is_general && !is_legacy() && token.letter == 'z') return TakeZoneId();
    const bool has_prefix =
        (is_general || token.letter == 'J') && (TakeText("GMT") || (is_general && TakeText("UTC")));
    const bool takes_z = token.letter == 'X' || (token.letter == 'Z' && token.count == 5);
    if (takes_z && TakeText("Z", dialect_ == Dialect::kIso)) return Set(kOffsetSeconds, 0);
    const bool is_negative = TakeText("-");
    if (!is_negative && !TakeText("+")) return has_prefix && Set(kOffsetSeconds, 0);

    const bool has_colons =
        has_prefix ||
        (token.letter == 'Z' ? token.count == 5 : token.count == 3 || token.count == 5);
    const auto take_part = [&](int64_t& part) {
      const size_t start = at_;
      if ((!has_colons || TakeText(":")) && TakeDigits(2, 2, part) && part < 60) return true;
      at_ = start;
      part = 0;
      return false;
    };
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t seconds = 0;
    if (!TakeDigits(has_prefix ? 1 : 2, 2, hours) || hours > 23) return false;
    const bool is_short =
        token.count == 1 && !is_general && token.letter != 'Z' && token.letter != 'J';
    if (!(is_short && is_legacy()) && !take_part(minutes) && !is_short && dialect_ != Dialect::kIso)
      return false;
    if (token.count >= 4 && !is_legacy()) take_part(seconds);
    return Set(kOffsetSeconds, (hours * 3600 + minutes * 60 + seconds) * (is_negative ? -1 : 1));
  }

  std::string_view text_;
  const std::vector<PatternToken>& tokens_;
  Dialect dialect_;
  Locale locale_;
  size_t at_ = 0;
  ParsedFields fields_;
};

}  // namespace

std::optional<int64_t> ParsedFields::Year() const {
  const std::optional<int64_t> of_era = (*this)[kYearOfEra];
  if (!of_era) return (*this)[kYear];
  return Or(kEra, 1) == 1 ? *of_era : 1 - *of_era;
}

std::optional<int64_t> ParsedFields::Hour(bool assumes_morning) const {
  if ((*this)[kHourOfDay]) return (*this)[kHourOfDay];
  if (const auto hour = (*this)[kClockHourOfDay]) return *hour == 24 ? 0 : *hour;
  std::optional<int64_t> hour = (*this)[kClockHourOfAmPm];
  if (hour == 12) hour = 0;
  if (!hour) hour = (*this)[kHourOfAmPm];
  if (!assumes_morning && (!hour || !(*this)[kAmPmOfDay])) return {};
  return hour.value_or(0) + 12 * Or(kAmPmOfDay, 0);
}

WallClock ParsedFields::ToWallClock() const {
  const WallClock epoch;
  WallClock clock{Year().value_or(epoch.year), Or(kMonthOfYear, 1),  Or(kDayOfMonth, 1),
                  Hour(true).value_or(0),      Or(kMinuteOfHour, 0), Or(kSecondOfMinute, 0),
                  Or(kMilliOfSecond, 0)};
  if (!(*this)[kDayOfMonth] && (*this)[kDayOfYear]) {
    const auto [year, month, day] = DateOf(
        EpochDayOf({clock.year, 1, Or(kDayOfYear, 1)}, Calendar::kHybrid), Calendar::kHybrid);
    clock.year = year;
    clock.month = month;
    clock.day = day;
  }
  return clock;
}

ParsedFields ParseFields(std::string_view text, std::string_view pattern, Dialect dialect,
                         Locale locale) {
  return Parser(text, pattern, dialect, locale).Run();
}

}  // namespace kiln
