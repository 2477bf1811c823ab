// Reads the characters of a java.util.regex pattern, past its quoting and its comments.
#pragma once

#include <string>

#include "runtime/core/text/text_view.h"

namespace kiln::regex {

// The constants of Pattern.
enum Flag : int {
  kUnixLines = 1,
  kCaseInsensitive = 2,
  kComments = 4,
  kMultiline = 8,
  kLiteral = 16,
  kDotAll = 32,
  kUnicodeCase = 64,
  kCanonicalEquivalence = 128,
  kUnicodeClasses = 256,
  // Kiln's own, which ask for checkpoints. The others come only with the first.
  kChecksAnchors = 512,
  kSeesPastRegion = 1024,
  kNotesEnd = 2048,
  kMeetsLoneSurrogates = 4096,
  kMeetsMarks = 8192,
};

// Stepping by code point needs valid UTF-16, so this takes the place of a lone surrogate. It is for
// private use, and so lacks the properties that a surrogate lacks.
inline constexpr char16_t kSurrogateStandIn = 0xF8FF;

// What the PCRE2 pattern takes for one character. By unit is faster, and is right for any subject
// that has no surrogate pair.
enum class Stepping : uint8_t { kByUnit, kByCodePoint };

class Scanner {
 public:
  static constexpr char32_t kEnd = kMaxCodePoint + 1;

  Scanner(Value source, int flags, Stepping stepping);

  Stepping stepping() const { return stepping_; }
  int flags() const { return flags_; }
  bool Has(Flag flag) const { return (flags_ & flag) != 0; }
  void SetFlags(int flags);
  // Whether some part of the pattern so far ignores case beyond ASCII.
  bool folds_unicode_case() const { return folds_unicode_case_; }

  // A quoted character equals no syntax character; Unquoted gives it back. The Raw forms do not
  // skip the blanks and comments that the flag kComments allows.
  char32_t Peek();
  char32_t PeekRaw(size_t ahead = 0) const;
  char32_t Next();
  char32_t NextRaw();
  bool Accept(char32_t expected);
  static char32_t Unquoted(char32_t point) { return point & ~kQuoted; }

  // Reads what follows a backslash, where that stands for one character.
  char32_t ReadEscapedCharacter();
  // Reads ASCII up to `close`, and `close` itself.
  std::string ReadUntil(char close);

  // Throws PatternSyntaxException.
  [[noreturn]] void Fail(const std::string& description) const;

 private:
  static constexpr char32_t kQuoted = 1 << 24;

  char32_t ReadDigits(int radix, int least, int most);
  char32_t ReadHexEscape();
  char32_t ReadUnicodeEscape();

  Value source_;
  std::u32string points_;
  size_t position_ = 0;
  int flags_ = 0;
  Stepping stepping_;
  bool folds_unicode_case_ = false;
};

}  // namespace kiln::regex
