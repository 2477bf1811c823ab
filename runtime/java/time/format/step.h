// A DateTimeFormatter is a list of steps, each of which prints and parses one thing.
#pragma once

#include "runtime/core/text/text_builder.h"
#include "runtime/java/time/format/parsed.h"
#include "runtime/java/time/temporal/derived_field.h"
#include "runtime/java/time/temporal/protocol.h"

namespace kiln {

struct PrintContext {
  Value temporal;
  const Zone* zone;  // what the formatter supplies for a temporal that has no instant, or null
  Value locale;
  const DecimalStyle& digits;
  int64_t optional_depth = 0;
  TextBuilder text;

  // These give nothing in an optional section if the temporal lacks the part, and otherwise throw.
  KILN_INLINE std::optional<int64_t> Get(Value field);
  Value Find(Question question, const char* description);

 private:
  std::optional<int64_t> GetSlowly(Value field);
};

struct ParseContext {
  TextView text;
  Parsed& parsed;
  Value locale;
  const DecimalStyle& digits;
  bool is_strict = true;
  bool ignores_case = false;
  // The predefined formatters need no more than ASCII, and so link no tables of Unicode.
  bool (*are_same_letter)(char16_t a, char16_t b) = AreSameInAscii;

  int64_t size() const { return static_cast<int64_t>(text.size()); }
  // NUL beyond the end.
  char16_t operator[](int64_t at) const { return at < size() ? text[at] : 0; }
  bool Has(int64_t at, char16_t unit) const {
    return at < size() && (text[at] == unit || (ignores_case && are_same_letter(text[at], unit)));
  }
  bool Has(int64_t at, TextView part) const;
  // Gives `end`, or fails at `start` if the field has another value already.
  int64_t Set(Value field, int64_t value, int64_t start, int64_t end);

  static bool AreSameInAscii(char16_t a, char16_t b);
  static bool AreSameInUnicode(char16_t a, char16_t b);
};

// Steps live in collected memory, and do not change once a formatter has them.
class FormatStep {
 public:
  // False if an optional section must be left out.
  virtual bool Print(PrintContext& context) const = 0;
  // The position after what it has read, or the complement of that of the mismatch.
  virtual int64_t Parse(ParseContext& context, int64_t at) const = 0;
  // Its part of the formatter's toString.
  virtual std::string Describe() const = 0;

 protected:
  ~FormatStep() = default;
};

using FormatSteps = GcVector<const FormatStep*>;

// A field, or else one of the WeekFields of whatever locale is in use.
struct FieldChoice {
  Value field;
  Derived week_field = Derived::kDayOfWeek;

  Value In(Value locale) const {
    return KILN_LIKELY(!field.IsNil()) ? field : WeekField(WeekRuleOf(locale), week_field);
  }
};

// A step that reads digits. Several in a row can share a run of them, as in "yyyyMMdd".
struct NumberLayout {
  enum Form : uint8_t { kWhole, kReduced, kFraction };
  static constexpr int64_t kMostDigits = 19;

  FieldChoice choice;
  int64_t least_width = 1, most_width = kMostDigits;
  SignStyle sign = SignStyle::kNormal;
  Form form = kWhole;
  int64_t base = 0;          // of a reduced number: the least that its last digits can stand for
  Value base_date = kNil;    // if `base` was taken from one
  bool has_point = false;    // of a fraction
  int64_t digits_left = 0;   // for the numbers that follow at once
  bool keeps_width = false;  // even when parsing is lenient

  bool is_fixed() const { return least_width == most_width && sign == SignStyle::kNotNegative; }
};
const FormatStep* NewNumberStep(const NumberLayout& format);

// In text_steps.cc. `texts` is a Map of numbers to Strings.
const FormatStep* NewLiteralStep(Value text);
const FormatStep* NewNameStep(Value field, NameStyle style);
const FormatStep* NewMappedStep(Value field, Value texts);
const FormatStep* NewDayPeriodStep(NameWidth width);
const FormatStep* NewChronologyStep(bool is_text);

// In zone_steps.cc. An offset's pattern is such as "+HH:MM".
const FormatStep* NewOffsetStep(std::string_view pattern, Value zero_text);
const FormatStep* NewGmtOffsetStep(bool is_full);
enum class ZoneIdKind : uint8_t { kId, kRegion, kIdOrOffset };
const FormatStep* NewZoneIdStep(ZoneIdKind kind);
// `preferred` is a vector of ZoneIds, or nil.
const FormatStep* NewZoneNameStep(NameWidth width, bool is_generic, Value preferred);

// In sections.cc.
const FormatStep* NewSection(const FormatSteps& steps, bool is_optional);
// The same steps as those of a section, but optional.
const FormatStep* AsOptional(const FormatStep* section);
const FormatStep* NewPaddedStep(const FormatStep* step, int64_t width, char16_t pad);
const FormatStep* NewSettingStep(bool ParseContext::* setting, bool value);
const FormatStep* NewAnyCaseStep();
const FormatStep* NewDefaultingStep(Value field, int64_t value);
// `digits` is how many the fraction has, or else one of these.
inline constexpr int64_t kDigitsAsNeeded = -1, kDigitsInThrees = -2;
const FormatStep* NewInstantStep(int64_t digits);

const char* NameOf(NameStyle style);

std::optional<int64_t> PrintContext::Get(Value field) {
  if (KILN_LIKELY(HoldsMoment(temporal) && field.Is(kChronoFieldType))) {
    Temporal& whole = *temporal.As<Temporal>();
    const auto chrono = static_cast<TimeField>(field.As<Enum>()->ordinal);
    if (whole.moment.Has(chrono)) return whole.Get(chrono);
  }
  return GetSlowly(field);
}

}  // namespace kiln
