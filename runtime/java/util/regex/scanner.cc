// Quoting, comments and character escapes in a pattern.
#include "runtime/java/util/regex/scanner.h"

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln::regex {
namespace {

bool IsBlank(char32_t point) { return point == ' ' || IsBetween(point, '\t', '\r'); }

bool EndsComment(char32_t point, bool unix_lines) {
  if (point == '\n' || point == Scanner::kEnd) return true;
  return !unix_lines && (point == '\r' || point == 0x85 || point == 0x2028 || point == 0x2029);
}

// Unlike DigitValue, this links no Unicode tables. Letters count from ten.
int AsciiDigit(char32_t point, int radix) {
  const int value = IsBetween(point, '0', '9')          ? point - '0'
                    : IsBetween(point | 0x20, 'a', 'z') ? (point | 0x20) - 'a' + 10
                                                        : radix;
  return value < radix ? value : -1;
}

}  // namespace

Scanner::Scanner(Value source, int flags, Stepping stepping)
    : source_(source), stepping_(stepping) {
  SetFlags(flags);
  const TextView text = ViewOf(source);
  bool is_quoted = Has(kLiteral);
  bool is_escaped = false;
  for (size_t i = 0; i < text.size(); i += UnitCount(text.CodePointAt(i))) {
    const std::string_view toggle = is_quoted ? "\\E" : "\\Q";
    if (!is_escaped && !Has(kLiteral) && text.HasAt(i, toggle)) {
      is_quoted = !is_quoted;
      ++i;
    } else {
      points_.push_back(text.CodePointAt(i) | (is_quoted ? kQuoted : 0));
      is_escaped = !is_escaped && points_.back() == '\\';
    }
  }
}

void Scanner::SetFlags(int flags) {
  flags_ = flags;
  folds_unicode_case_ |= Has(kCaseInsensitive) && Has(kUnicodeCase);
}

char32_t Scanner::PeekRaw(size_t ahead) const {
  return position_ + ahead < points_.size() ? points_[position_ + ahead] : kEnd;
}

char32_t Scanner::Peek() {
  while (Has(kComments) && (IsBlank(PeekRaw()) || PeekRaw() == '#')) {
    if (NextRaw() != '#') continue;
    while (!EndsComment(PeekRaw(), Has(kUnixLines))) ++position_;
  }
  return PeekRaw();
}

char32_t Scanner::NextRaw() { return position_ < points_.size() ? points_[position_++] : kEnd; }

char32_t Scanner::Next() {
  Peek();
  return NextRaw();
}

bool Scanner::Accept(char32_t expected) {
  if (Peek() != expected) return false;
  ++position_;
  return true;
}

char32_t Scanner::ReadDigits(int radix, int least, int most) {
  char32_t value = 0;
  int count = 0;
  for (; count < most && value <= kMaxCodePoint && AsciiDigit(Peek(), radix) >= 0; ++count) {
    value = value * radix + AsciiDigit(Next(), radix);
  }
  if (count < least) Fail("An escape sequence has too few digits");
  if (value > kMaxCodePoint) Fail("Hexadecimal codepoint is too big");
  return value;
}

char32_t Scanner::ReadHexEscape() {
  if (!Accept('{')) return ReadDigits(16, 2, 2);
  const char32_t point = ReadDigits(16, 1, INT32_MAX);
  if (!Accept('}')) Fail("Unclosed hexadecimal escape sequence");
  return point;
}

// Two escapes that spell a surrogate pair are one character.
char32_t Scanner::ReadUnicodeEscape() {
  const char32_t first = ReadDigits(16, 4, 4);
  if (!IsHighSurrogate(first) || PeekRaw() != '\\' || PeekRaw(1) != 'u') return first;
  const size_t after_first = position_;
  position_ += 2;
  const char32_t second = ReadDigits(16, 4, 4);
  if (IsLowSurrogate(second)) return JoinSurrogates(first, second);
  position_ = after_first;
  return first;
}

char32_t Scanner::ReadEscapedCharacter() {
  constexpr std::u32string_view kLetters = U"aefnrt";
  const char32_t letter = NextRaw();
  if (const size_t index = kLetters.find(letter); index != kLetters.npos) {
    return "\a\x1B\f\n\r\t"[index];
  }
  if (letter == 'N' && PeekRaw() == '{') {
    ThrowNew(kLinkageErrorType, "Kiln has no names of characters for \\N{name}: use \\x{code}");
  }
  switch (letter) {
    case kEnd: Fail("Unescaped trailing backslash");
    case '0': return ReadDigits(8, 1, Peek() <= '3' ? 3 : 2);
    case 'c':
      if (Peek() == kEnd) Fail("Illegal control escape sequence");
      return Unquoted(Next()) ^ 0x40;
    case 'u': return ReadUnicodeEscape();
    case 'x': return ReadHexEscape();
    default:
      if (AsciiDigit(letter, 36) >= 0) Fail("Illegal/unsupported escape sequence");
      return Unquoted(letter);
  }
}

std::string Scanner::ReadUntil(char close) {
  std::string text;
  while (!Accept(close)) {
    if (Peek() > kMaxAscii) Fail(std::string("A name is missing its trailing '") + close + "'");
    text += static_cast<char>(Next());
  }
  return text;
}

void Scanner::Fail(const std::string& description) const {
  ThrowNew(kPatternSyntaxExceptionType, "%s near index %zu\n%s", description.c_str(), position_,
           ToUtf8(source_).c_str());
}

}  // namespace kiln::regex
