// Character properties and case mappings from utf8proc, adjusted where the JVM differs.
#include "runtime/core/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>

#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode_16.h"

namespace kiln {
namespace {

constexpr char32_t kSharpS = 0xDF;
constexpr char32_t kCapitalSharpS = 0x1E9E;
constexpr char32_t kCapitalDottedI = 0x130;
constexpr char32_t kCombiningDotAbove = 0x307;
constexpr char32_t kCapitalSigma = 0x3A3;
constexpr char32_t kFinalSigma = 0x3C2;
constexpr char32_t kFullwidthOffset = 0xFF21 - 'A';

struct PointRange {
  char32_t first, last;
};

// Unicode's Other_Uppercase and Other_Lowercase, which utf8proc does not carry.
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
  return std::any_of(ranges.begin(), ranges.end(),
                     [=](PointRange range) { return IsBetween(point, range.first, range.last); });
}

constexpr char32_t AsciiUpper(char32_t point) {
  return IsBetween(point, 'a', 'z') ? point - 'a' + 'A' : point;
}
constexpr char32_t AsciiLower(char32_t point) {
  return IsBetween(point, 'A', 'Z') ? point - 'A' + 'a' : point;
}

// Converts a String that is all ASCII. Returns nil for any other.
template <char32_t (*kConvert)(char32_t)>
Value ConvertIfAscii(Value string) {
  const TextView text = ViewOf(string);
  if (text.is_wide()) return kNil;
  uint8_t all_bits = 0;
  uint8_t changed_bits = 0;
  for (const uint8_t unit : Span<uint8_t>(text.narrow(), text.size())) {
    all_bits |= unit;
    changed_bits |= unit ^ kConvert(unit);
  }
  if (all_bits > kMaxAscii) return kNil;
  if (changed_bits == 0) return string;
  String* converted = AllocateString(text.size(), false);
  std::transform(text.narrow(), text.narrow() + text.size(),
                 reinterpret_cast<uint8_t*>(converted + 1), kConvert);
  return converted;
}

// A letter that capitalises to several, such as a ligature, also folds to those several.
void AppendUpperCase(TextBuilder& text, char32_t point) {
  int32_t folded[4];
  const auto count =
      utf8proc_decompose_char(point, folded, std::size(folded), UTF8PROC_CASEFOLD, nullptr);
  if (count <= 1 || point == kCapitalSharpS || point == kCapitalDottedI) {
    return text.AppendCodePoint(ToUpperCase(point));
  }
  for (const int32_t part : Span<int32_t>(folded, count)) text.AppendCodePoint(ToUpperCase(part));
}

bool IsCased(char32_t point) {
  return IsUpperCase(point) || IsLowerCase(point) ||
         CategoryOf(point) == Category::kTitlecaseLetter;
}

// Whether a cased letter lies between `index` and the edge of its word, in this direction.
bool WordHasCasedLetter(TextView text, size_t index, int step) {
  for (size_t i = index + step; i < text.size(); i += step) {
    const char32_t point = text[i];
    if (IsCased(point)) return true;
    const bool continues_word = IsLetter(point) || IsDigit(point) || point == '\'' ||
                                CategoryOf(point) == Category::kNonSpacingMark;
    if (!continues_word) break;
  }
  return false;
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
  int value = -1;
  if (IsBetween(point, '0', '9')) {
    value = point - '0';
  } else if (IsBetween(AsciiLower(point), 'a', 'z')) {
    value = AsciiLower(point) - 'a' + 10;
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

Value StringToUpperCase(Value string) {
  if (const Value upper = ConvertIfAscii<AsciiUpper>(string); !upper.IsNil()) return upper;
  const TextView text = ViewOf(string);
  TextBuilder upper;
  for (size_t i = 0; i < text.size(); i += UnitCount(text.CodePointAt(i))) {
    AppendUpperCase(upper, text.CodePointAt(i));
  }
  return upper.Finish();
}

Value StringToLowerCase(Value string) {
  if (const Value lower = ConvertIfAscii<AsciiLower>(string); !lower.IsNil()) return lower;
  const TextView text = ViewOf(string);
  TextBuilder lower;
  for (size_t i = 0; i < text.size(); i += UnitCount(text.CodePointAt(i))) {
    const char32_t point = text.CodePointAt(i);
    const bool is_final_sigma = point == kCapitalSigma && WordHasCasedLetter(text, i, -1) &&
                                !WordHasCasedLetter(text, i, 1);
    lower.AppendCodePoint(is_final_sigma ? kFinalSigma : ToLowerCase(point));
    if (point == kCapitalDottedI) lower.AppendCodePoint(kCombiningDotAbove);
  }
  return lower.Finish();
}

int64_t CompareIgnoringCase(TextView a, TextView b) {
  const auto fold = [](char32_t point) -> int64_t { return ToLowerCase(ToUpperCase(point)); };
  for (size_t i = 0; i < std::min(a.size(), b.size()); i += UnitCount(a.CodePointAt(i))) {
    const int64_t difference = fold(a.CodePointAt(i)) - fold(b.CodePointAt(i));
    if (difference != 0) return difference;
  }
  return static_cast<int64_t>(a.size()) - static_cast<int64_t>(b.size());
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
