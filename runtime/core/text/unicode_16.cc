#include "runtime/core/text/unicode_16.h"

#include <algorithm>

namespace kiln::unicode_16 {
namespace {

using enum Category;

struct Addition {
  char32_t first, last;
  Category category;
};

// In rising order.
constexpr Addition kAdditions[] = {{0x897, 0x897, kNonSpacingMark},
                                   {0x1B4E, 0x1B4F, kOtherPunctuation},
                                   {0x1B7F, 0x1B7F, kOtherPunctuation},
                                   {0x1C89, 0x1C89, kUppercaseLetter},
                                   {0x1C8A, 0x1C8A, kLowercaseLetter},
                                   {0x2427, 0x2429, kOtherSymbol},
                                   {0x31E4, 0x31E5, kOtherSymbol},
                                   {0xA7CB, 0xA7CC, kUppercaseLetter},
                                   {0xA7CD, 0xA7CD, kLowercaseLetter},
                                   {0xA7DA, 0xA7DA, kUppercaseLetter},
                                   {0xA7DB, 0xA7DB, kLowercaseLetter},
                                   {0xA7DC, 0xA7DC, kUppercaseLetter},
                                   {0x105C0, 0x105F3, kOtherLetter},
                                   {0x10D40, 0x10D49, kDecimalDigitNumber},
                                   {0x10D4A, 0x10D4D, kOtherLetter},
                                   {0x10D4E, 0x10D4E, kModifierLetter},
                                   {0x10D4F, 0x10D4F, kOtherLetter},
                                   {0x10D50, 0x10D65, kUppercaseLetter},
                                   {0x10D69, 0x10D6D, kNonSpacingMark},
                                   {0x10D6E, 0x10D6E, kDashPunctuation},
                                   {0x10D6F, 0x10D6F, kModifierLetter},
                                   {0x10D70, 0x10D85, kLowercaseLetter},
                                   {0x10D8E, 0x10D8F, kMathSymbol},
                                   {0x10EC2, 0x10EC4, kOtherLetter},
                                   {0x10EFC, 0x10EFC, kNonSpacingMark},
                                   {0x11380, 0x11389, kOtherLetter},
                                   {0x1138B, 0x1138B, kOtherLetter},
                                   {0x1138E, 0x1138E, kOtherLetter},
                                   {0x11390, 0x113B5, kOtherLetter},
                                   {0x113B7, 0x113B7, kOtherLetter},
                                   {0x113B8, 0x113BA, kCombiningSpacingMark},
                                   {0x113BB, 0x113C0, kNonSpacingMark},
                                   {0x113C2, 0x113C2, kCombiningSpacingMark},
                                   {0x113C5, 0x113C5, kCombiningSpacingMark},
                                   {0x113C7, 0x113CA, kCombiningSpacingMark},
                                   {0x113CC, 0x113CD, kCombiningSpacingMark},
                                   {0x113CE, 0x113CE, kNonSpacingMark},
                                   {0x113CF, 0x113CF, kCombiningSpacingMark},
                                   {0x113D0, 0x113D0, kNonSpacingMark},
                                   {0x113D1, 0x113D1, kOtherLetter},
                                   {0x113D2, 0x113D2, kNonSpacingMark},
                                   {0x113D3, 0x113D3, kOtherLetter},
                                   {0x113D4, 0x113D5, kOtherPunctuation},
                                   {0x113D7, 0x113D8, kOtherPunctuation},
                                   {0x113E1, 0x113E2, kNonSpacingMark},
                                   {0x116D0, 0x116E3, kDecimalDigitNumber},
                                   {0x11BC0, 0x11BE0, kOtherLetter},
                                   {0x11BE1, 0x11BE1, kOtherPunctuation},
                                   {0x11BF0, 0x11BF9, kDecimalDigitNumber},
                                   {0x11F5A, 0x11F5A, kNonSpacingMark},
                                   {0x13460, 0x143FA, kOtherLetter},
                                   {0x16100, 0x1611D, kOtherLetter},
                                   {0x1611E, 0x16129, kNonSpacingMark},
                                   {0x1612A, 0x1612C, kCombiningSpacingMark},
                                   {0x1612D, 0x1612F, kNonSpacingMark},
                                   {0x16130, 0x16139, kDecimalDigitNumber},
                                   {0x16D40, 0x16D42, kModifierLetter},
                                   {0x16D43, 0x16D6A, kOtherLetter},
                                   {0x16D6B, 0x16D6C, kModifierLetter},
                                   {0x16D6D, 0x16D6F, kOtherPunctuation},
                                   {0x16D70, 0x16D79, kDecimalDigitNumber},
                                   {0x18CFF, 0x18CFF, kOtherLetter},
                                   {0x1CC00, 0x1CCEF, kOtherSymbol},
                                   {0x1CCF0, 0x1CCF9, kDecimalDigitNumber},
                                   {0x1CD00, 0x1CEB3, kOtherSymbol},
                                   {0x1E5D0, 0x1E5ED, kOtherLetter},
                                   {0x1E5EE, 0x1E5EF, kNonSpacingMark},
                                   {0x1E5F0, 0x1E5F0, kOtherLetter},
                                   {0x1E5F1, 0x1E5FA, kDecimalDigitNumber},
                                   {0x1E5FF, 0x1E5FF, kOtherPunctuation},
                                   {0x1F8B2, 0x1F8BB, kOtherSymbol},
                                   {0x1F8C0, 0x1F8C1, kOtherSymbol},
                                   {0x1FA89, 0x1FA89, kOtherSymbol},
                                   {0x1FA8F, 0x1FA8F, kOtherSymbol},
                                   {0x1FABE, 0x1FABE, kOtherSymbol},
                                   {0x1FAC6, 0x1FAC6, kOtherSymbol},
                                   {0x1FADC, 0x1FADC, kOtherSymbol},
                                   {0x1FADF, 0x1FADF, kOtherSymbol},
                                   {0x1FAE9, 0x1FAE9, kOtherSymbol},
                                   {0x1FBCB, 0x1FBEF, kOtherSymbol}};

// The first of `count` letters in a row, in each case.
struct CasePair {
  char32_t upper, lower, count;
};

constexpr CasePair kCasePairs[] = {{0x1C89, 0x1C8A, 1}, {0xA7CB, 0x264, 1}, {0xA7CC, 0xA7CD, 1},
                                   {0xA7DA, 0xA7DB, 1}, {0xA7DC, 0x19B, 1}, {0x10D50, 0x10D70, 22}};

constexpr char32_t kAhomMedialRa = 0x1171E;
constexpr char32_t kNotEquivalentTo = 0x226D;

}  // namespace

Category AmendCategory(char32_t point, Category known) {
  if (point == kAhomMedialRa) return kCombiningSpacingMark;
  if (known != kUnassigned) return known;
  const Addition* found = std::ranges::lower_bound(kAdditions, point, {}, &Addition::last);
  return found != std::end(kAdditions) && found->first <= point ? found->category : kUnassigned;
}

char32_t AmendUpperCase(char32_t point, char32_t known) {
  for (const auto [upper, lower, count] : kCasePairs) {
    if (point - lower < count) return upper + (point - lower);
  }
  return known;
}

char32_t AmendLowerCase(char32_t point, char32_t known) {
  for (const auto [upper, lower, count] : kCasePairs) {
    if (point - upper < count) return lower + (point - upper);
  }
  return known;
}

bool AmendMirrored(char32_t point, bool known) { return known || point == kNotEquivalentTo; }

}  // namespace kiln::unicode_16
