// Puts the steps of a formatter together. It is the state of a DateTimeFormatterBuilder too.
#pragma once

#include "runtime/core/text/utf8.h"
#include "runtime/java/time/format/step.h"

namespace kiln {

class FormatBuilder {
 public:
  FormatBuilder& Add(const FormatStep* step);
  // Numbers must come this way, so that those which adjoin can share their digits.
  FormatBuilder& Number(const NumberLayout& format);
  FormatBuilder& PadNext(int64_t width, char16_t pad);
  FormatBuilder& Open();
  FormatBuilder& Close();
  // Closes the optional sections that are open, and gives all the steps as one.
  const FormatStep* Finish();

  // In pattern.cc.
  FormatBuilder& Pattern(TextView pattern);
  FormatBuilder& Localized(int64_t date_style, int64_t time_style);

  FormatBuilder& Literal(std::string_view text) { return Add(NewLiteralStep(NewString(text))); }
  FormatBuilder& Fixed(Value field, int64_t width) {
    return Number({{field}, width, width, SignStyle::kNotNegative});
  }
  FormatBuilder& Fixed(TimeField field, int64_t width) { return Fixed(FieldValue(field), width); }
  FormatBuilder& Offset(std::string_view pattern, std::string_view zero_text) {
    return Add(NewOffsetStep(pattern, NewString(zero_text)));
  }
  FormatBuilder& OffsetId() { return Offset("+HH:MM:ss", "Z"); }
  FormatBuilder& IsoYear(Value field) { return Number({{field}, 4, 10, SignStyle::kExceedsPad}); }
  FormatBuilder& IsoDate();
  FormatBuilder& IgnoreCase(bool ignores) {
    return Add(NewSettingStep(&ParseContext::ignores_case, ignores));
  }
  FormatBuilder& Strict(bool is_strict) {
    return Add(NewSettingStep(&ParseContext::is_strict, is_strict));
  }

 private:
  struct Level {
    FormatSteps steps;
    int64_t pad_width = 0;
    char16_t pad = ' ';
    // The number that leaves digits to those after it, and its place among the steps.
    std::optional<NumberLayout> leading_number;
    size_t leading_place = 0;
  };

  Level current_;
  GcVector<Level> outer_;
};

// Appends what follows an opening quote in a pattern, and gives the position after the closing one.
// Two quotes stand for one.
size_t TakeQuoted(TextView pattern, size_t at, TextBuilder& text);

}  // namespace kiln
