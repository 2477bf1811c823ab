// Character properties and case mappings from utf8proc, adjusted where the JVM differs.
#include "runtime/core/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "runtime/core/text/unicode_16.h"

namespace kiln {
namespace {

constexpr char32_t kSharpS = 0xDF;
constexpr char32_t kFullwidthOffset = 0xFF21 - 'A';

struct PointRange {
  char32_t first, last;
};

// Unicode's Other_Uppercase and Other_Lowercase, which utf8proc does not carry, in rising order.
constexpr PointRange kOtherUppercase[] = {
    {0x2160, 0x216F}, {0x24B6, 0x24CF}, {0x1F130, 0x1F149}, {0x1F150, 0x1F169}, {0x1F170, 0x1F189}};
constexpr PointRange kOtherLowercase[] = {
    {0xAA, 0xAA},       {0xBA, 0xBA},       {0x2B0, 0x2B8},     {0x2C0, 0x2C1},
    {0x2E0, 0x2E4},     {0x345, 0x345},     {0x37A, 0x37A},     {0x10FC, 0x10FC},
    {0x1D2C, 0x1D6A},   {0x1D78, 0x1D78},   {0x1D9B, 0x1DBF},   {0x2071, 0x2071},
    {0x207F, 0x207F},   {0x2090, 0x209C},   {0x2170, 0x217F},   {0x24D0, 0x24E9},
    {0x2C7C, 0x2C7D},   {0xA69C, 0xA69D},   {0xA770, 0xA770},   {0xA7F2, 0xA7F4},
    {0xA7F8, 0xA7F9},   {0xAB5C, 0xAB5F},   {0xAB69, 0xAB69},   {0x10780, 0x10780},
    {0x10783, 0x10785}, {0x10787, 0x107B0}, {0x107B2, 0x107BA}, {0x1E030, 0x1E06D}};

bool IsAmong(char32_t point, Span<PointRange> ranges) {
  const PointRange* next = std::find_if(ranges.begin(), ranges.end(),
                                        [=](PointRange range) { return point <= range.last; });
  return next != ranges.end() && point >= next->first;
}

constexpr char32_t AsciiUpper(char32_t point) {
  return IsBetween(point, 'a', 'z') ? point - 'a' + 'A' : point;
}
constexpr char32_t AsciiLower(char32_t point) {
  return IsBetween(point, 'A', 'Z') ? point - 'A' + 'a' : point;
}

}  // namespace

Category CategoryOf(char32_t point) {
  using enum Category;
  // In the order of utf8proc_category_t.
  static constexpr Category kCategories[] = {kUnassigned,
                                             kUppercaseLetter,
                                             kLowercaseLetter,
                                             kTitlecaseLetter,
                                             kModifierLetter,
                                             kOtherLetter,
                                             kNonSpacingMark,
                                             kCombiningSpacingMark,
                                             kEnclosingMark,
                                             kDecimalDigitNumber,
                                             kLetterNumber,
                                             kOtherNumber,
                                             kConnectorPunctuation,
                                             kDashPunctuation,
                                             kStartPunctuation,
                                             kEndPunctuation,
                                             kInitialQuotePunctuation,
                                             kFinalQuotePunctuation,
                                             kOtherPunctuation,
                                             kMathSymbol,
                                             kCurrencySymbol,
                                             kModifierSymbol,
                                             kOtherSymbol,
                                             kSpaceSeparator,
                                             kLineSeparator,
                                             kParagraphSeparator,
                                             kControl,
                                             kFormat,
                                             kSurrogate,
                                             kPrivateUse};
  return unicode_16::AmendCategory(point, kCategories[utf8proc_category(point)]);
}

bool IsLetter(char32_t point) {
  if (point <= kMaxAscii) return IsBetween(AsciiLower(point), 'a', 'z');
  const Category category = CategoryOf(point);
  return category >= Category::kUppercaseLetter && category <= Category::kOtherLetter;
}

bool IsDigit(char32_t point) {
  if (point <= kMaxAscii) return IsBetween(point, '0', '9');
  return CategoryOf(point) == Category::kDecimalDigitNumber;
}

bool IsUpperCase(char32_t point) {
  if (point <= kMaxAscii) return IsBetween(point, 'A', 'Z');
  return CategoryOf(point) == Category::kUppercaseLetter || IsAmong(point, kOtherUppercase);
}

bool IsLowerCase(char32_t point) {
  if (point <= kMaxAscii) return IsBetween(point, 'a', 'z');
  return CategoryOf(point) == Category::kLowercaseLetter || IsAmong(point, kOtherLowercase);
}

int DigitValue(char32_t point, int64_t radix) {
  if (IsBetween(point, '0' + kFullwidthOffset, 'z' + kFullwidthOffset)) point -= kFullwidthOffset;
  // A branch between digits and letters would often be mispredicted.
  static constexpr auto kAsciiValues = [] {
    std::array<int16_t, 0x80> values;
    for (char32_t unit = 0; unit < values.size(); ++unit) {
      values[unit] = IsBetween(unit, '0', '9')               ? unit - '0'
                     : IsBetween(AsciiLower(unit), 'a', 'z') ? AsciiLower(unit) - 'a' + 10
                                                             : -1;
    }
    return values;
  }();
  int value = -1;
  if (point < kAsciiValues.size()) {
    value = kAsciiValues[point];
  } else if (IsDigit(point)) {
    // Every script's digits are ten in a row, from zero.
    char32_t first = point;
    while (IsDigit(first - 1)) --first;
    value = (point - first) % 10;
  }
  return radix >= 2 && radix <= 36 && value < radix ? value : -1;
}

char32_t ToUpperCase(char32_t point) {
  if (point <= kMaxAscii || point == kSharpS) return AsciiUpper(point);
  return unicode_16::AmendUpperCase(point, utf8proc_toupper(point));
}

char32_t ToLowerCase(char32_t point) {
  if (point <= kMaxAscii) return AsciiLower(point);
  return unicode_16::AmendLowerCase(point, utf8proc_tolower(point));
}

char32_t ToTitleCase(char32_t point) {
  return point == kSharpS ? point : unicode_16::AmendUpperCase(point, utf8proc_totitle(point));
}

Value TrimWhitespace(Value string, bool at_start, bool at_end) {
  const TextView text = ViewOf(string);
  size_t start = 0;
  size_t end = text.size();
  while (at_start && start < end && IsWhitespace(text[start])) ++start;
  while (at_end && start < end && IsWhitespace(text[end - 1])) --end;
  return Substring(string, start, end);
}

}  // namespace kiln
