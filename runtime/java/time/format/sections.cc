// The steps that are made of other steps or change the parser's state, and what all steps share.
#include <algorithm>

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/thread_context.h"
#include "runtime/java/time/format/builder.h"

namespace kiln {
namespace {

using enum TimeField;

class Section final : public FormatStep {
 public:
  Section(const FormatSteps& steps, bool is_optional) : steps_(steps), is_optional_(is_optional) {}

  bool Print(PrintContext& context) const override {
    CheckStack();
    const size_t start = context.text.size();
    context.optional_depth += is_optional_ ? 1 : 0;
    for (const FormatStep* step : steps_) {
      if (step->Print(context)) continue;
      context.text.Resize(start);
      break;
    }
    context.optional_depth -= is_optional_ ? 1 : 0;
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    CheckStack();
    const ParsedState before = context.parsed;
    int64_t end = at;
    for (const FormatStep* step : steps_) {
      end = step->Parse(context, end);
      if (end < 0) break;
    }
    if (end >= 0 || !is_optional_) return end;
    static_cast<ParsedState&>(context.parsed) = before;
    return at;
  }

  std::string Describe() const override {
    CheckStack();
    std::string text = is_optional_ ? "[" : "(";
    for (const FormatStep* step : steps_) text += step->Describe();
    return text + (is_optional_ ? "]" : ")");
  }

  const FormatSteps& steps() const { return steps_; }

 private:
  FormatSteps steps_;
  bool is_optional_;
};

class PaddedStep final : public FormatStep {
 public:
  PaddedStep(const FormatStep* step, int64_t width, char16_t pad)
      : step_(step), width_(width), pad_(pad) {}

  bool Print(PrintContext& context) const override {
    const size_t start = context.text.size();
    if (!step_->Print(context)) return false;
    const auto length = static_cast<int64_t>(context.text.size() - start);
    if (length > width_) {
      ThrowNew(kDateTimeExceptionType,
               "Cannot print as output of %ld characters exceeds pad width of %ld", length, width_);
    }
    context.text.Replace(start, start, std::u16string_view(std::u16string(width_ - length, pad_)));
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    const bool is_strict = context.is_strict;
    if (at == context.size() || (is_strict && at + width_ > context.size())) return ~at;
    const int64_t limit = std::min(at + width_, context.size());
    int64_t start = at;
    while (start < limit && context.Has(start, pad_)) ++start;
    const TextView whole = std::exchange(context.text, context.text.Slice(0, limit));
    const int64_t end = step_->Parse(context, start);
    context.text = whole;
    return end != limit && is_strict ? ~(at + start) : end;
  }

  std::string Describe() const override {
    const std::string pad =
        pad_ == ' ' ? "" : "," + NewLiteralStep(NewString(std::u16string(1, pad_)))->Describe();
    return "Pad(" + step_->Describe() + "," + Padded(width_, 1) + pad + ")";
  }

 private:
  const FormatStep* step_;
  int64_t width_;
  char16_t pad_;
};

class SettingStep : public FormatStep {
 public:
  SettingStep(bool ParseContext::* setting, bool value) : setting_(setting), value_(value) {}

  bool Print(PrintContext& /*context*/) const override { return true; }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    context.*setting_ = value_;
    return at;
  }
  std::string Describe() const override {
    if (setting_ == &ParseContext::is_strict)
      return value_ ? "ParseStrict(true)" : "ParseStrict(false)";
    return value_ ? "ParseCaseSensitive(false)" : "ParseCaseSensitive(true)";
  }

 private:
  bool ParseContext::* setting_;
  bool value_;
};

class AnyCaseStep final : public SettingStep {
 public:
  AnyCaseStep() : SettingStep(&ParseContext::ignores_case, true) {}

  int64_t Parse(ParseContext& context, int64_t at) const override {
    context.are_same_letter = ParseContext::AreSameInUnicode;
    return SettingStep::Parse(context, at);
  }
};

class DefaultingStep final : public FormatStep {
 public:
  DefaultingStep(Value field, int64_t value) : field_(field), value_(value) {}

  bool Print(PrintContext& /*context*/) const override { return true; }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    if (context.parsed.Find(field_) == nullptr) context.parsed.Add(field_, value_);
    return at;
  }
  std::string Describe() const override {
    return "Default(" + StrText(field_) + "," + Padded(value_, 1) + ")";
  }

 private:
  Value field_;
  int64_t value_;
};

class InstantStep final : public FormatStep {
 public:
  explicit InstantStep(int64_t digits) : digits_(digits) {
    FormatBuilder parts;
    parts.IsoDate().Literal("T").Fixed(kHourOfDay, 2).Literal(":").Fixed(kMinuteOfHour, 2);
    parts.Literal(":").Fixed(kSecondOfMinute, 2);
    parts.Number({.choice = {FieldValue(kNanoOfSecond)},
                  .least_width = std::max<int64_t>(digits, 0),
                  .most_width = digits < 0 ? 9 : digits,
                  .form = NumberLayout::kFraction,
                  .has_point = digits != 0});
    parts_ = parts.OffsetId().Finish();
  }

  bool Print(PrintContext& context) const override {
    const std::optional<int64_t> second = context.Get(FieldValue(kInstantSeconds));
    if (!second) return false;
    const bool has_nano = Supports(context.temporal, kNanoOfSecond);
    const int64_t nano =
        has_nano ? CheckField(kNanoOfSecond, Read(context.temporal, kNanoOfSecond)) : 0;
    const TextView whole =
        ViewOf(IsoString(Moment::OfInstant(Nanoseconds{*second} * kNanosPerSecond)));
    context.text.AppendText(whole.Slice(0, whole.size() - 1));
    char fraction[10] = {'.'};
    char* end = digits_ == kDigitsInThrees ? WriteFraction(fraction, nano)
                                           : WritePadded(fraction + 1, nano, 9);
    if (digits_ >= 0) end = fraction + 1 + digits_;
    while (digits_ == kDigitsAsNeeded && end[-1] == '0') --end;
    if (end > fraction + 1) context.text.AppendAscii({fraction, end});
    context.text.Append('Z');
    return true;
  }

  int64_t Parse(ParseContext& context, int64_t at) const override {
    Parsed parts;
    ParseContext inner{context.text,      parts,
                       context.locale,    context.digits,
                       context.is_strict, context.ignores_case};
    const int64_t end = parts_->Parse(inner, at);
    if (end < 0) return end;
    const int64_t year = parts[kYear], month = parts[kMonthOfYear], day = parts[kDayOfMonth];
    const int64_t hour = parts[kHourOfDay], minute = parts[kMinuteOfHour];
    const int64_t nano = parts.Has(kNanoOfSecond) ? parts[kNanoOfSecond] : 0;
    const bool is_leap_second = hour == 23 && minute == 59 && parts[kSecondOfMinute] == 60;
    const int64_t second = parts[kSecondOfMinute] - (is_leap_second ? 1 : 0);
    const bool is_end_of_day = hour == 24 && (minute | second | nano) == 0;
    const bool is_valid =
        IsInRange(kMonthOfYear, month) && day >= 1 && day <= DaysInMonth(year, month) &&
        (is_end_of_day || IsInRange(kHourOfDay, hour)) && IsInRange(kMinuteOfHour, minute) &&
        IsInRange(kSecondOfMinute, second) && IsInRange(kOffsetSeconds, parts[kOffsetSeconds]);
    if (!is_valid) return ~at;
    context.parsed.has_leap_second |= is_leap_second;
    const int64_t local = EpochDayOf({year, month, day}, Calendar::kIso) * kSecondsPerDay +
                          (hour * 60 + minute) * 60 + second;
    const int64_t result =
        context.Set(FieldValue(kInstantSeconds), local - parts[kOffsetSeconds], at, end);
    return context.Set(FieldValue(kNanoOfSecond), nano, at, result);
  }

  std::string Describe() const override { return "Instant()"; }

 private:
  int64_t digits_;
  const FormatStep* parts_;
};

}  // namespace

bool ParseContext::AreSameInUnicode(char16_t a, char16_t b) {
  return ToUpperCase(a) == ToUpperCase(b) || ToLowerCase(a) == ToLowerCase(b);
}

std::optional<int64_t> PrintContext::GetSlowly(Value field) {
  if (optional_depth > 0 && !TemporalHasField(temporal, field)) return {};
  return TemporalGetLong(temporal, field);
}

Value PrintContext::Find(Question question, const char* description) {
  const bool is_supplied = zone != nullptr && question != Question::kChronology;
  const Value answer = is_supplied ? Value(zone) : Ask(temporal, question);
  if (answer.IsNil() && optional_depth == 0) {
    ThrowNew(kDateTimeExceptionType, "Unable to extract %s from temporal %s", description,
             StrText(temporal).c_str());
  }
  return answer;
}

bool ParseContext::AreSameInAscii(char16_t a, char16_t b) {
  return (a ^ b) == 'a' - 'A' && (a | b) >= 'a' && (a | b) <= 'z';
}

bool ParseContext::Has(int64_t at, TextView part) const {
  for (size_t i = 0; i < part.size(); ++i) {
    if (!Has(at++, part[i])) return false;
  }
  return true;
}

int64_t ParseContext::Set(Value field, int64_t value, int64_t start, int64_t end) {
  if (const int64_t* old = parsed.Find(field)) return *old == value ? end : ~start;
  parsed.Add(field, value);
  return end;
}

const FormatStep* NewSection(const FormatSteps& steps, bool is_optional) {
  return GcNew<Section>(steps, is_optional);
}
const FormatStep* AsOptional(const FormatStep* section) {
  return NewSection(static_cast<const Section*>(section)->steps(), true);
}
const FormatStep* NewPaddedStep(const FormatStep* step, int64_t width, char16_t pad) {
  return GcNew<PaddedStep>(step, width, pad);
}
const FormatStep* NewSettingStep(bool ParseContext::* setting, bool value) {
  return GcNew<SettingStep>(setting, value);
}
const FormatStep* NewAnyCaseStep() { return GcNew<AnyCaseStep>(); }
const FormatStep* NewDefaultingStep(Value field, int64_t value) {
  return GcNew<DefaultingStep>(field, value);
}
const FormatStep* NewInstantStep(int64_t digits) { return GcNew<InstantStep>(digits); }

}  // namespace kiln
