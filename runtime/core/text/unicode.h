// What Unicode says of a code point, as java.lang.Character has it, and changing the case of text.
// IsWhitespace and TrimWhitespace need no tables; the rest links utf8proc's.
#pragma once

#include "runtime/core/text/text_view.h"

namespace kiln {

// The general categories, numbered as Character.getType gives them.
enum class Category : uint8_t {
  kUnassigned,
  kUppercaseLetter,
  kLowercaseLetter,
  kTitlecaseLetter,
  kModifierLetter,
  kOtherLetter,
  kNonSpacingMark,
  kEnclosingMark,
  kCombiningSpacingMark,
  kDecimalDigitNumber,
  kLetterNumber,
  kOtherNumber,
  kSpaceSeparator,
  kLineSeparator,
  kParagraphSeparator,
  kControl,
  kFormat,
  kPrivateUse = 18,
  kSurrogate,
  kDashPunctuation,
  kStartPunctuation,
  kEndPunctuation,
  kConnectorPunctuation,
  kOtherPunctuation,
  kMathSymbol,
  kCurrencySymbol,
  kModifierSymbol,
  kOtherSymbol,
  kInitialQuotePunctuation,
  kFinalQuotePunctuation,
};

constexpr bool IsBetween(char32_t point, char32_t first, char32_t last) {
  return point - first <= last - first;
}

// Each function takes any number, and treats what is no code point as unassigned.
Category CategoryOf(char32_t point);

// Spaces that forbid a line break do not count.
constexpr bool IsWhitespace(char32_t point) {
  if (point <= ' ') return point >= 0x1C || IsBetween(point, '\t', '\r');
  return point >= 0x1680 &&
         (point == 0x1680 || (IsBetween(point, 0x2000, 0x200A) && point != 0x2007) ||
          point == 0x2028 || point == 0x2029 || point == 0x205F || point == 0x3000);
}
bool IsLetter(char32_t point);
bool IsDigit(char32_t point);
bool IsUpperCase(char32_t point);
bool IsLowerCase(char32_t point);
// As Character.digit: -1 if `point` is no digit in this radix.
int DigitValue(char32_t point, int64_t radix);

char32_t ToUpperCase(char32_t point);
char32_t ToLowerCase(char32_t point);
char32_t ToTitleCase(char32_t point);

// These take Strings, and the first two may change the length: "ß" becomes "SS".
Value StringToUpperCase(Value string);
Value StringToLowerCase(Value string);
int64_t CompareIgnoringCase(TextView a, TextView b);

// A String without the whitespace at the chosen ends.
Value TrimWhitespace(Value string, bool at_start, bool at_end);

// The classes and the case of ASCII characters. Those of <cctype> follow the locale, which linked C
// code may set.
namespace ascii {

constexpr bool IsDigit(int unit) { return unit >= '0' && unit <= '9'; }
constexpr bool IsLetter(int unit) { return (unit | 0x20) >= 'a' && (unit | 0x20) <= 'z'; }
constexpr bool IsLetterOrDigit(int unit) { return IsLetter(unit) || IsDigit(unit); }

constexpr char ToLower(char byte) { return IsLetter(byte) ? static_cast<char>(byte | 0x20) : byte; }
constexpr char ToUpper(char byte) {
  return IsLetter(byte) ? static_cast<char>(byte & ~0x20) : byte;
}

constexpr bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (size_t i = 0; i < a.size(); ++i) {
    if (ToLower(a[i]) != ToLower(b[i])) return false;
  }
  return true;
}

}  // namespace ascii

}  // namespace kiln
