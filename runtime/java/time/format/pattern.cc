// The steps that the letters of a pattern such as "yyyy-MM-dd" stand for.
#include "runtime/core/text/unicode.h"
#include "runtime/java/time/format/builder.h"

namespace kiln {
namespace {

using enum TimeField;

[[noreturn]] void Reject(const char* reason, char letter) {
  ThrowNew(kIllegalArgumentExceptionType, "%s: %c", reason, letter);
}

bool IsLetter(char16_t unit) {
  return unit <= kMaxAscii && ascii::IsLetter(static_cast<char>(unit));
}

// A run of one letter.
class LetterRun {
 public:
  LetterRun(FormatBuilder& builder, char letter, int64_t count)
      : builder_(builder), letter_(letter), count_(count) {}

  FormatBuilder& Add() const {
    switch (letter_) {
      case 'G': return Name(FieldValue(kEra));
      case 'u': return Year({FieldValue(kYear)});
      case 'y': return Year({FieldValue(kYearOfEra)});
      case 'Y': return Year({kNil, Derived::kWeekYear});
      case 'Q':
      case 'q': return count_ > 2 ? Name(IsoQuarter()) : Number(IsoQuarter());
      case 'M':
      case 'L':
        return count_ > 2 ? Name(FieldValue(kMonthOfYear)) : Number(FieldValue(kMonthOfYear));
      case 'w': return Week(Derived::kWeekOfWeekYear, 2, 2);
      case 'W': return Week(Derived::kWeekOfMonth, 1, 1);
      case 'c':
        if (count_ == 2) ThrowNew(kIllegalArgumentExceptionType, "Invalid pattern \"cc\"");
        [[fallthrough]];
      case 'e':
        return count_ > 2 ? Name(FieldValue(kDayOfWeek)) : Week(Derived::kDayOfWeek, 2, count_);
      case 'E': return Name(FieldValue(kDayOfWeek));
      case 'D':
        return count_ == 1 ? Number(FieldValue(kDayOfYear)) : Unsigned(FieldValue(kDayOfYear), 3);
      case 'd': return Number(FieldValue(kDayOfMonth));
      case 'F': return AtMost(1).Number(FieldValue(kAlignedWeekOfMonth));
      case 'g': return Unsigned(ModifiedJulianDay(), NumberLayout::kMostDigits, SignStyle::kNormal);
      case 'a': return AtMost(1).Name(FieldValue(kAmPmOfDay));
      case 'B': return builder_.Add(NewDayPeriodStep(Exactly({1, 4, 5}).Width()));
      case 'H': return Number(FieldValue(kHourOfDay));
      case 'k': return Number(FieldValue(kClockHourOfDay));
      case 'K': return Number(FieldValue(kHourOfAmPm));
      case 'h': return Number(FieldValue(kClockHourOfAmPm));
      case 'm': return Number(FieldValue(kMinuteOfHour));
      case 's': return Number(FieldValue(kSecondOfMinute));
      case 'S':
        return builder_.Number({{FieldValue(kNanoOfSecond)},
                                AtMost(9).count_,
                                count_,
                                SignStyle::kNotNegative,
                                NumberLayout::kFraction});
      case 'A': return Unsigned(FieldValue(kMilliOfDay), NumberLayout::kMostDigits);
      case 'n': return Unsigned(FieldValue(kNanoOfSecond), NumberLayout::kMostDigits);
      case 'N': return Unsigned(FieldValue(kNanoOfDay), NumberLayout::kMostDigits);
      default: return Zone();
    }
  }

 private:
  FormatBuilder& Zone() const {
    switch (letter_) {
      case 'V': return Exactly({2}).builder_.Add(NewZoneIdStep(ZoneIdKind::kId));
      case 'v': return builder_.Add(NewZoneNameStep(Exactly({1, 4}).Width(), true, kNil));
      case 'z': return builder_.Add(NewZoneNameStep(AtMost(4).Width(), false, kNil));
      case 'O': return builder_.Add(NewGmtOffsetStep(Exactly({1, 4}).count_ == 4));
      case 'Z':
        if (AtMost(5).count_ == 4) return builder_.Add(NewGmtOffsetStep(true));
        return count_ == 5 ? builder_.OffsetId() : builder_.Offset("+HHMM", "+0000");
      case 'X':
      case 'x': {
        constexpr const char* kPatterns[] = {"+HHmm", "+HHMM", "+HH:MM", "+HHMMss", "+HH:MM:ss"};
        const char* zero = count_ == 1 ? "+00" : count_ % 2 == 0 ? "+0000" : "+00:00";
        return builder_.Offset(kPatterns[AtMost(5).count_ - 1], letter_ == 'X' ? "Z" : zero);
      }
      default: Reject("Unknown pattern letter", letter_);
    }
  }

  const LetterRun& AtMost(int64_t most) const {
    if (count_ > most) Reject("Too many pattern letters", letter_);
    return *this;
  }
  const LetterRun& Exactly(std::initializer_list<int64_t> counts) const {
    for (const int64_t count : counts) {
      if (count == count_) return *this;
    }
    Reject("Wrong number of pattern letters", letter_);
  }
  NameWidth Width() const {
    return AtMost(5).count_ == 5 ? NameWidth::kNarrow
           : count_ == 4         ? NameWidth::kFull
                                 : NameWidth::kShort;
  }

  FormatBuilder& Name(Value field) const {
    return builder_.Add(
        NewNameStep(field, {Width(), letter_ == 'L' || letter_ == 'q' || letter_ == 'c'}));
  }
  FormatBuilder& Number(Value field) const {
    return AtMost(2).count_ == 1 ? builder_.Number({{field}}) : builder_.Fixed(field, 2);
  }
  FormatBuilder& Unsigned(Value field, int64_t most,
                          SignStyle sign = SignStyle::kNotNegative) const {
    return builder_.Number({{field}, AtMost(most).count_, most, sign});
  }
  FormatBuilder& Week(Derived kind, int64_t most_letters, int64_t most_digits) const {
    return builder_.Number(
        {{kNil, kind}, AtMost(most_letters).count_, most_digits, SignStyle::kNotNegative});
  }
  FormatBuilder& Year(FieldChoice choice) const {
    if (count_ == 2) {
      return builder_.Number({choice, 2, 2, SignStyle::kNotNegative, NumberLayout::kReduced, 0,
                              NewLocalDate(CheckedEpochDay(2000, 1, 1))});
    }
    return builder_.Number({choice, AtMost(NumberLayout::kMostDigits).count_,
                            NumberLayout::kMostDigits,
                            count_ < 4 ? SignStyle::kNormal : SignStyle::kExceedsPad});
  }

  FormatBuilder& builder_;
  char letter_;
  int64_t count_;
};

// The pattern depends on the locale, which a formatter may change.
class LocalizedStep final : public FormatStep {
 public:
  LocalizedStep(int64_t date_style, int64_t time_style)
      : date_style_(date_style), time_style_(time_style) {}

  bool Print(PrintContext& context) const override {
    return StepsIn(context.locale).Print(context);
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    return StepsIn(context.locale).Parse(context, at);
  }
  std::string Describe() const override {
    return std::string("Localized(") + FormatStyleName(date_style_) + "," +
           FormatStyleName(time_style_) + ")";
  }

 private:
  struct Compiled {
    TimeLocale names;
    const FormatStep* steps;
  };

  const FormatStep& StepsIn(Value locale) const {
    const TimeLocale names = TimeLocaleOf(locale);
    const Compiled* recent = __atomic_load_n(&recent_, __ATOMIC_ACQUIRE);
    if (recent == nullptr || recent->names != names) {
      const Value pattern = LocalizedPattern(date_style_, time_style_, names);
      recent = GcNew<Compiled>(names, FormatBuilder().Pattern(ViewOf(pattern)).Finish());
      __atomic_store_n(&recent_, recent, __ATOMIC_RELEASE);
    }
    return *recent->steps;
  }

  int64_t date_style_, time_style_;
  mutable const Compiled* recent_ = nullptr;
};

}  // namespace

size_t TakeQuoted(TextView pattern, size_t at, TextBuilder& text) {
  const auto is_quote = [&](size_t place) {
    return place < pattern.size() && pattern[place] == '\'';
  };
  const size_t start = at;
  for (; !is_quote(at) || is_quote(at + 1); at += is_quote(at) ? 2 : 1) {
    if (at == pattern.size()) ThrowNew(kIllegalArgumentExceptionType, "Unterminated quote");
    text.Append(pattern[at]);
  }
  if (at == start) text.Append('\'');
  return at + 1;
}

FormatBuilder& FormatBuilder::Pattern(TextView pattern) {
  for (size_t at = 0; at < pattern.size();) {
    const size_t start = at;
    const char16_t first = pattern[at++];
    if (IsLetter(first)) {
      while (at < pattern.size() && pattern[at] == first) ++at;
      const auto count = static_cast<int64_t>(at - start);
      if (first != 'p') {
        LetterRun(*this, static_cast<char>(first), count).Add();
      } else if (at < pattern.size() && IsLetter(pattern[at])) {
        PadNext(count, ' ');
      } else {
        Reject("A pattern letter must follow the pad letter", 'p');
      }
    } else if (first == '\'') {
      TextBuilder text;
      at = TakeQuoted(pattern, at, text);
      Add(NewLiteralStep(text.Finish()));
    } else if (first == '[') {
      Open();
    } else if (first == ']') {
      if (outer_.empty())
        ThrowNew(kIllegalArgumentExceptionType,
                 "Pattern invalid as it contains ] without previous [");
      Close();
    } else if (first == '{' || first == '}' || first == '#') {
      ThrowNew(kIllegalArgumentExceptionType, "Pattern includes reserved character: '%c'", first);
    } else {
      Add(NewLiteralStep(CopyToString(pattern.Slice(start, at))));
    }
  }
  return *this;
}

FormatBuilder& FormatBuilder::Localized(int64_t date_style, int64_t time_style) {
  return Add(GcNew<LocalizedStep>(date_style, time_style));
}

}  // namespace kiln
