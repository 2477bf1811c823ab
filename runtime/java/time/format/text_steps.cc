// The steps for literal text and for names.
#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/time/format/step.h"

namespace kiln {
namespace {

class LiteralStep final : public FormatStep {
 public:
  explicit LiteralStep(Value text) : text_(text) {}

  bool Print(PrintContext& context) const override {
    context.text.AppendString(text_);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    return context.Has(at, ViewOf(text_)) ? at + std::ssize(ViewOf(text_)) : ~at;
  }
  std::string Describe() const override {
    std::string quoted;
    for (const char byte : ToUtf8(text_)) quoted.append(byte == '\'' ? 2 : 1, byte);
    return "'" + quoted + "'";
  }

 private:
  Value text_;
};

class LetterStep final : public FormatStep {
 public:
  explicit LetterStep(char16_t unit) : unit_(unit) {}

  bool Print(PrintContext& context) const override {
    context.text.Append(unit_);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    // A lenient parser takes any kind of space for any other.
    const bool is_space = !context.is_strict && IsSpace(unit_) && IsSpace(context[at]);
    return is_space || context.Has(at, unit_) ? at + 1 : ~at;
  }
  std::string Describe() const override {
    return unit_ == '\'' ? "''" : "'" + ToUtf8(NewString(std::u16string_view(&unit_, 1))) + "'";
  }

 private:
  static bool IsSpace(char16_t unit) {
    return (unit >= 0x2000 && unit <= 0x200A) ||
           std::u16string_view(u" \u00A0\u1680\u202F\u205F\u3000").find(unit) !=
               std::u16string_view::npos;
  }

  char16_t unit_;
};

// The longest of the names that have been offered and that the text has at a position.
struct BestName {
  const ParseContext& context;
  int64_t at;
  int64_t length = -1;
  int64_t value = 0;

  void Offer(TextView name, int64_t its_value) {
    if (name.empty() || std::ssize(name) < length || !context.Has(at, name)) return;
    length = std::ssize(name);
    value = its_value;
  }
};

// A value that has no name is written as a number.
class NamedValueStep : public FormatStep {
 public:
  explicit NamedValueStep(Value field) : field_(field), number_(NewNumberStep({{field}})) {}

  bool Print(PrintContext& context) const final {
    const std::optional<int64_t> value = context.Get(field_);
    if (!value) return false;
    const TextView name = NameFor(*value, context.locale);
    if (name.empty()) return number_->Print(context);
    context.text.AppendText(name);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const final {
    BestName best{context, at};
    const bool has_names = OfferNames(best);
    if (best.length >= 0) return context.Set(field_, best.value, at, at + best.length);
    return has_names && context.is_strict ? ~at : number_->Parse(context, at);
  }

 protected:
  ~NamedValueStep() = default;
  virtual TextView NameFor(int64_t value, Value locale) const = 0;
  // Tells whether there are any.
  virtual bool OfferNames(BestName& best) const = 0;

  Value field_;

 private:
  const FormatStep* number_;
};

class NameStep final : public NamedValueStep {
 public:
  NameStep(Value field, NameStyle style) : NamedValueStep(field), style_(style) {}

  std::string Describe() const override {
    const bool is_plain = style_.width == NameWidth::kFull && !style_.stands_alone;
    return "Text(" + StrText(field_) + (is_plain ? "" : std::string(",") + NameOf(style_)) + ")";
  }

 private:
  TextView NameIn(int64_t value, NameStyle style, TimeLocale locale) const {
    if (field_.Is(kChronoFieldType)) return TimeName(ChronoFieldOf(field_), value, style, locale);
    return field_ == IsoQuarter() ? QuarterName(value, style, locale) : TextView();
  }
  TextView NameFor(int64_t value, Value locale) const override {
    return NameIn(value, style_, TimeLocaleOf(locale));
  }
  bool OfferNames(BestName& best) const override {
    const TimeLocale locale = TimeLocaleOf(best.context.locale);
    for (int64_t value = 0; value <= 12; ++value) {
      best.Offer(NameIn(value, style_, locale), value);
      if (best.context.is_strict) continue;
      for (const NameWidth width : {NameWidth::kFull, NameWidth::kShort, NameWidth::kNarrow}) {
        best.Offer(NameIn(value, {width}, locale), value);
      }
    }
    return !NameIn(1, style_, locale).empty();
  }

  NameStyle style_;
};

class MappedStep final : public NamedValueStep {
 public:
  MappedStep(Value field, Value texts) : NamedValueStep(field) {
    for (Cursor entries(texts); entries.Advance();) {
      names_.emplace_back(ToLong(Nth(entries.item(), 0)),
                          CheckReceiver(Nth(entries.item(), 1), kStringType));
    }
  }

  std::string Describe() const override { return "Text(" + StrText(field_) + ")"; }

 private:
  TextView NameFor(int64_t value, Value /*locale*/) const override {
    for (const auto& [number, name] : names_) {
      if (number == value) return ViewOf(name);
    }
    return {};
  }
  bool OfferNames(BestName& best) const override {
    for (const auto& [number, name] : names_) best.Offer(ViewOf(name), number);
    return true;
  }

  GcVector<std::pair<int64_t, Value>> names_;
};

class DayPeriodStep final : public FormatStep {
 public:
  explicit DayPeriodStep(NameWidth width) : width_(width) {}

  bool Print(PrintContext& context) const override {
    const std::optional<int64_t> hour = context.Get(FieldValue(TimeField::kHourOfDay));
    if (!hour) return false;
    const bool has_minute = Supports(context.temporal, TimeField::kMinuteOfHour);
    const int64_t minute = has_minute ? Read(context.temporal, TimeField::kMinuteOfHour) : 0;
    for (const DayPeriod& period : TimeLocaleOf(context.locale)->day_periods) {
      if (!period.Holds(FloorModulo(*hour, 24) * 60 + FloorModulo(minute, 60))) continue;
      context.text.AppendText(period.names[static_cast<int>(width_)]);
      break;
    }
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    const std::vector<DayPeriod>& periods = TimeLocaleOf(context.locale)->day_periods;
    BestName best{context, at};
    for (int64_t i = 0; i < std::ssize(periods); ++i) {
      for (int width = 0; width < std::ssize(periods[i].names); ++width) {
        if (!context.is_strict || width == static_cast<int>(width_))
          best.Offer(periods[i].names[width], i);
      }
    }
    if (best.length < 0) return ~at;
    context.parsed.day_period = &periods[best.value];
    return at + best.length;
  }
  std::string Describe() const override {
    return std::string("DayPeriod(") + NameOf(NameStyle{width_}) + ")";
  }

 private:
  NameWidth width_;
};

class ChronologyStep final : public FormatStep {
 public:
  explicit ChronologyStep(bool is_text) : is_text_(is_text) {}

  bool Print(PrintContext& context) const override {
    if (context.Find(Question::kChronology, "Chronology").IsNil()) return false;
    context.text.AppendAscii(kName);
    return true;
  }
  int64_t Parse(ParseContext& context, int64_t at) const override {
    return context.Has(at, kName) ? at + std::ssize(kName) : ~at;
  }
  std::string Describe() const override { return is_text_ ? "ChronologyText()" : "ChronologyId()"; }

 private:
  static constexpr std::string_view kName = "ISO";

  bool is_text_;
};

}  // namespace

const char* NameOf(NameStyle style) {
  constexpr const char* kNames[][2] = {
      {"FULL", "FULL_STANDALONE"}, {"SHORT", "SHORT_STANDALONE"}, {"NARROW", "NARROW_STANDALONE"}};
  return kNames[static_cast<int>(style.width)][style.stands_alone ? 1 : 0];
}

const FormatStep* NewLiteralStep(Value text) {
  if (ViewOf(text).size() == 1) return GcNew<LetterStep>(ViewOf(text)[0]);
  return GcNew<LiteralStep>(text);
}
const FormatStep* NewNameStep(Value field, NameStyle style) {
  return GcNew<NameStep>(field, style);
}
const FormatStep* NewMappedStep(Value field, Value texts) {
  return GcNew<MappedStep>(field, texts);
}
const FormatStep* NewDayPeriodStep(NameWidth width) { return GcNew<DayPeriodStep>(width); }
const FormatStep* NewChronologyStep(bool is_text) { return GcNew<ChronologyStep>(is_text); }

}  // namespace kiln
