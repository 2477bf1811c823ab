// Changing the case of text, and comparing it without regard to case.
#include <utf8proc.h>

#include <algorithm>

#include "runtime/core/memory.h"
#include "runtime/core/text/blocks.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"

namespace kiln {
namespace {

constexpr char32_t kCapitalSharpS = 0x1E9E;
constexpr char32_t kCapitalDottedI = 0x130;
constexpr char32_t kCombiningDotAbove = 0x307;
constexpr char32_t kCapitalSigma = 0x3A3;
constexpr char32_t kFinalSigma = 0x3C2;
constexpr uint8_t kCaseBit = 'a' - 'A';

// Gives the other case to the ASCII letters whose alphabet begins with `kFirst`.
template <uint8_t kFirst>
KILN_INLINE Lanes<uint8_t> FlipAscii(Lanes<uint8_t> block) {
  constexpr uint8_t kLetters = 26;
  return block ^ (__builtin_bit_cast(Lanes<uint8_t>, block - kFirst < kLetters) & kCaseBit);
}

// The same for all of Latin-1, whose accented letters also lie in two rows.
template <uint8_t kFirst>
KILN_INLINE Lanes<uint8_t> FlipLatin1(Lanes<uint8_t> block) {
  constexpr uint8_t kFirstAccented = kFirst + 0x7F;
  constexpr uint8_t kAccentedLetters = 31;
  constexpr uint8_t kArithmeticSign = kFirstAccented + 23;  // for times or divided by
  const auto flips = (block - kFirstAccented < kAccentedLetters) & (block != kArithmeticSign);
  return FlipAscii<kFirst>(block) ^ (__builtin_bit_cast(Lanes<uint8_t>, flips) & kCaseBit);
}

// Converts a Latin-1 String if each unit becomes one of Latin-1. Returns nil for any other.
template <uint8_t kFirst>
Value ConvertIfLatin1(Value string) {
  const TextView text = ViewOf(string);
  if (text.is_wide()) return kNil;
  const auto block_at = [=](size_t i) { return LoadUpToBlock(text.narrow() + i, text.size() - i); };
  // The micro sign, the sharp s and the y with a diaeresis have no such capital.
  const auto lacks_answer = [](Lanes<uint8_t> block) {
    return kFirst == 'a' && HoldsInSomeLane((block == uint8_t{0xB5}) | (block == uint8_t{0xDF}) |
                                            (block == uint8_t{0xFF}));
  };
  for (size_t i = 0;; i += kBlockBytes) {
    if (i >= text.size()) return string;
    const Lanes<uint8_t> block = block_at(i);
    if (lacks_answer(block)) return kNil;
    if (HoldsInSomeLane(block != FlipLatin1<kFirst>(block))) break;
  }
  String* converted = AllocateString(text.size(), false);
  for (size_t i = 0; i < text.size(); i += kBlockBytes) {
    const Lanes<uint8_t> block = block_at(i);
    if (lacks_answer(block)) return kNil;
    StoreBlock(FlipLatin1<kFirst>(block), reinterpret_cast<uint8_t*>(converted + 1) + i);
  }
  return converted;
}

// A letter that capitalises to several, such as a ligature, also folds to those several.
void AppendUpperCase(TextBuilder& out, TextView text, size_t index) {
  const char32_t point = text.CodePointAt(index);
  int32_t folded[4];
  const auto count =
      utf8proc_decompose_char(point, folded, std::size(folded), UTF8PROC_CASEFOLD, nullptr);
  if (count <= 1 || point == kCapitalSharpS || point == kCapitalDottedI) {
    return out.AppendCodePoint(ToUpperCase(point));
  }
  for (const int32_t part : Span<int32_t>(folded, count)) out.AppendCodePoint(ToUpperCase(part));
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

void AppendLowerCase(TextBuilder& out, TextView text, size_t index) {
  const char32_t point = text.CodePointAt(index);
  const bool is_final_sigma = point == kCapitalSigma && WordHasCasedLetter(text, index, -1) &&
                              !WordHasCasedLetter(text, index, 1);
  out.AppendCodePoint(is_final_sigma ? kFinalSigma : ToLowerCase(point));
  if (point == kCapitalDottedI) out.AppendCodePoint(kCombiningDotAbove);
}

// Converts text by a function such as the two above. It remembers the answer for each unit that
// becomes one unit wherever it stands, since a look in utf8proc's tables is far slower.
class CaseMap {
 public:
  using Append = void (*)(TextBuilder& out, TextView text, size_t index);

  explicit CaseMap(Append append)
      : append_(append), known_(static_cast<char16_t*>(AllocatePointerFree(kTableBytes))) {
    std::memset(known_, 0, kTableBytes);
  }

  Value Convert(TextView text) const {
    char16_t run[512];
    TextBuilder out;
    for (size_t i = 0; i < text.size();) {
      const size_t most = std::min(std::size(run), text.size() - i);
      const size_t count = text.is_wide() ? MapKnown(text.wide() + i, most, run)
                                          : MapKnown(text.narrow() + i, most, run);
      if (count == text.size()) return CopyToString({run, count, true});
      if (i == 0) out.Reserve(text.size(), text.is_wide());
      out.AppendText({run, count, true});
      i += count;
      if (count < most) i += AppendAndLearn(out, text, i);
    }
    return out.Finish();
  }

 private:
  static constexpr size_t kTableBytes = kFirstSupplementary * sizeof(char16_t);

  // Stops at the first unit whose answer it lacks, and returns how many it has mapped.
  template <typename Unit>
  size_t MapKnown(const Unit* units, size_t count, char16_t* mapped) const {
    const char16_t* known = known_;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      const char16_t answer = __atomic_load_n(&known[units[i]], __ATOMIC_RELAXED);
      if (KILN_UNLIKELY(answer == 0)) return i;
      mapped[i] = answer;
    }
    return count;
  }

  // Returns how many units it has read.
  size_t AppendAndLearn(TextBuilder& out, TextView text, size_t index) const {
    const size_t start = out.size();
    append_(out, text, index);
    const char16_t unit = text[index];
    if (out.size() == start + 1 && !IsSurrogate(unit) && unit != kCapitalSigma) {
      __atomic_store_n(&known_[unit], out.At(start), __ATOMIC_RELAXED);
    }
    return UnitCount(text.CodePointAt(index));
  }

  Append append_;
  char16_t* known_;  // by unit; 0 where there is no answer
};

template <CaseMap::Append kAppend>
[[gnu::noinline]] Value ConvertAnyText(Value string) {
  static const CaseMap map(kAppend);
  return map.Convert(ViewOf(string));
}

[[gnu::noinline]] int64_t CompareFolded(TextView a, TextView b) {
  const auto fold = [](char32_t point) -> int64_t { return ToLowerCase(ToUpperCase(point)); };
  for (size_t i = 0; i < std::min(a.size(), b.size()); i += UnitCount(a.CodePointAt(i))) {
    if (a.CodePointAt(i) == b.CodePointAt(i)) continue;
    const int64_t difference = fold(a.CodePointAt(i)) - fold(b.CodePointAt(i));
    if (difference != 0) return difference;
  }
  return static_cast<int64_t>(a.size()) - static_cast<int64_t>(b.size());
}

}  // namespace

Value StringToUpperCase(Value string) {
  const Value upper = ConvertIfLatin1<'a'>(string);
  return upper.IsNil() ? ConvertAnyText<AppendUpperCase>(string) : upper;
}

Value StringToLowerCase(Value string) {
  const Value lower = ConvertIfLatin1<'A'>(string);
  return lower.IsNil() ? ConvertAnyText<AppendLowerCase>(string) : lower;
}

int64_t CompareIgnoringCase(TextView a, TextView b) {
  if (a.is_wide() || b.is_wide()) return CompareFolded(a, b);
  const auto lower = [](Lanes<uint8_t> block) { return FlipAscii<'A'>(block); };
  const size_t shared = std::min(a.size(), b.size());
  const size_t same = CommonPrefix(a.narrow(), b.narrow(), shared, lower);
  if (same == shared) return static_cast<int64_t>(a.size() - b.size());
  const uint8_t left = a.narrow()[same];
  const uint8_t right = b.narrow()[same];
  if ((left | right) > kMaxAscii) return CompareFolded(a.From(same), b.From(same));
  const auto lowered = lower(Lanes<uint8_t>{left, right});
  return lowered[0] - lowered[1];
}

}  // namespace kiln
