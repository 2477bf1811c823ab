// The enums of java.time.format, and DecimalStyle.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

enum class SignStyle : uint8_t { kNormal, kAlways, kNever, kNotNegative, kExceedsPad };
enum class ResolverStyle : uint8_t { kStrict, kSmart, kLenient };

// These throw unless the value is of the class.
SignStyle SignStyleOf(Value style);
ResolverStyle ResolverStyleOf(Value style);
Value ResolverStyleValue(ResolverStyle style);
const char* NameOf(SignStyle style);
// The ordinal, or kNoStyle for nil.
int64_t FormatStyleOrNone(Value style);
const char* FormatStyleName(int64_t ordinal);

struct DecimalStyle : Object {
  char16_t zero, plus, minus, point;

  // -1 if it is no digit.
  int DigitOf(char16_t unit) const { return unit >= zero && unit <= zero + 9 ? unit - zero : -1; }
};

extern const Type kDecimalStyleType;
extern const DecimalStyle kStandardDecimalStyle;
Value DecimalStyleOfLocale(Value locale);

}  // namespace kiln
