// The forms that contain no others: numbers, symbols, keywords, strings and characters.
#include <algorithm>
#include <array>

#include "runtime/core/numbers/numbers.h"
#include "runtime/core/printer/character_names.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/utf8.h"
#include "runtime/edn/data_reader.h"

namespace kiln {
namespace {

using std::u16string_view;

enum CharacterClass : uint8_t {
  kSpace = 1,
  kDelimiter = 2,
  kCodeDelimiter = 4,  // EDN forbids these
  kNumberDelimiter = 8,
  kCodeNumberDelimiter = 16,
};

constexpr std::array<uint8_t, 128> kAsciiClasses = [] {
  std::array<uint8_t, 128> classes{};
  const auto mark = [&](std::string_view members, CharacterClass kind) {
    for (const char member : members) classes[member] = kind;
  };
  mark(" ,\t\n\v\f\r\x1C\x1D\x1E\x1F", kSpace);
  mark("\";^()[]{}\\", kDelimiter);
  mark("@`~", kCodeDelimiter);
  mark("#", kNumberDelimiter);
  mark("'%", kCodeNumberDelimiter);
  return classes;
}();

// Outside ASCII, the spaces are Unicode's separators but for the non-breaking ones.
uint8_t Classify(int unit) {
  if (KILN_LIKELY(static_cast<unsigned>(unit) < kAsciiClasses.size())) return kAsciiClasses[unit];
  if (unit == Scanner::kEnd) return kDelimiter;
  const bool is_space = (unit >= 0x2000 && unit <= 0x200A && unit != 0x2007) || unit == 0x1680 ||
                        unit == 0x2028 || unit == 0x2029 || unit == 0x205F || unit == 0x3000;
  return is_space ? kSpace : 0;
}

// The value of a digit, or -1.
int DigitValue(int unit, int radix) {
  const int letter = unit | 0x20;
  const int value = IsDecimalDigit(unit)             ? unit - '0'
                    : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10
                                                     : -1;
  return value < radix ? value : -1;
}

// Whether a token spells a symbol or a keyword. Code also has array classes, such as `String/2`.
bool IsWellFormedName(u16string_view token, bool allow_array_class) {
  if (token == u"/" || token == u":/") return true;
  if (token.front() == '/' || token.back() == ':') return false;
  if (token.find(u"::", 1) != u16string_view::npos) return false;

  const size_t slash = token.ends_with(u"//") ? token.size() - 2 : token.rfind('/');
  if (slash == u16string_view::npos) return true;
  const u16string_view name = token.substr(slash + 1);
  if (name.empty() || token[slash - 1] == ':') return false;
  if (!IsDecimalDigit(name[0])) return true;
  return allow_array_class && token[0] != ':' && name.size() == 1 && name[0] != '0';
}

struct NameParts {
  Value ns;
  Value name;
};

NameParts SplitName(u16string_view text) {
  const size_t slash = text.find('/');
  if (slash == u16string_view::npos || text.size() == 1) return {kNil, NewString(text)};
  return {NewString(text.substr(0, slash)), NewString(text.substr(slash + 1))};
}

}  // namespace

std::string Utf8Of(u16string_view units) { return ToUtf8(NewString(units)); }

bool DataReader::EndsToken(int unit) const {
  return (Classify(unit) & (kSpace | kDelimiter | (is_code_ ? kCodeDelimiter : 0))) != 0;
}

bool DataReader::EndsNumber(int unit) const {
  return EndsToken(unit) ||
         (Classify(unit) & (kNumberDelimiter | (is_code_ ? kCodeNumberDelimiter : 0))) != 0;
}

void DataReader::SkipWhitespace() {
  while (Classify(scanner_.Peek()) == kSpace) scanner_.Take();
}

void DataReader::SkipLine() {
  int unit = 0;
  do {
    unit = scanner_.Take();
  } while (unit != '\n' && unit != '\r' && unit != Scanner::kEnd);
}

u16string_view DataReader::ReadToken(char16_t first) {
  buffer_.clear();
  buffer_.push_back(first);
  while (!EndsToken(scanner_.Peek())) {
    if (Classify(scanner_.Peek()) == kCodeDelimiter) {
      Fail(scanner_.position(),
           std::string("Invalid constituent character: ") + static_cast<char>(scanner_.Take()));
    }
    buffer_.push_back(scanner_.Take());
  }
  return {buffer_.data(), buffer_.size()};
}

Value DataReader::InterpretToken(u16string_view token, Position start) {
  if (token == u"nil") return kNil;
  if (token == u"true") return kTrue;
  if (token == u"false") return kFalse;
  if (!IsWellFormedName(token, is_code_)) Fail(start, "Invalid token: " + Utf8Of(token));

  if (token[0] != ':') {
    const auto [ns, name] = SplitName(token);
    // The JVM's compiler interns the text of a quoted symbol, and libraries compare it by identity.
    return Located(NewSymbol(ns, is_source_file_ ? StringIntern(name) : name), start);
  }
  if (token[1] != ':') {
    const auto [ns, name] = SplitName(token.substr(1));
    return InternKeyword(ns, name);
  }
  const auto [alias, name] = SplitName(token.substr(2));
  const Value ns = ResolveAlias(alias);
  if (ns.IsNil()) {
    Fail(start, "Invalid token: " + Utf8Of(token) +
                    (is_source_file_ ? " (no namespace has the alias " + ToUtf8(alias) + ")" : ""));
  }
  return InternKeyword(ns, name);
}

Value DataReader::ReadNumberFrom(char16_t first, Position start) {
  buffer_.assign(1, first);
  while (!EndsNumber(scanner_.Peek())) buffer_.push_back(scanner_.Take());

  const bool is_ascii = std::all_of(buffer_.begin(), buffer_.end(), [](int u) { return u < 128; });
  const Value number = is_ascii ? ReadNumber(std::string(buffer_.begin(), buffer_.end())) : kAbsent;
  if (number == kAbsent) {
    Fail(start, kNumberFormatExceptionType,
         "Invalid number: " + Utf8Of({buffer_.data(), buffer_.size()}));
  }
  return number;
}

Value DataReader::ReadStringLiteral(Position start) {
  buffer_.clear();
  for (int unit = scanner_.Take(); unit != '"'; unit = scanner_.Take()) {
    if (unit == Scanner::kEnd || (unit == '\\' && scanner_.Peek() == Scanner::kEnd)) {
      FailAtEnd(overlong_string_.line > 0 ? overlong_string_ : start, " string",
                "unterminated string: its closing quote is missing");
    }
    const Position after = scanner_.position();
    buffer_.push_back(unit == '\\' ? ReadEscape({after.line, after.column - 1}) : unit);
  }
  if (overlong_string_.line == 0 && scanner_.position().line > start.line) {
    const int next = scanner_.Peek();
    if ((next | 0x20) >= 'a' && (next | 0x20) <= 'z') overlong_string_ = start;
  }
  return NewString(u16string_view(buffer_.data(), buffer_.size()));
}

char16_t DataReader::ReadEscape(Position start) {
  const char16_t letter = scanner_.Take();
  for (const StringEscape& escape : kStringEscapes) {
    if (escape.letter == letter) return escape.unit;
  }
  if (letter == 'u') return ReadEscapeDigits(0, 4, 16, start);
  if (DigitValue(letter, 8) >= 0) return ReadEscapeDigits(letter - '0', 2, 8, start);
  Fail(start, IsDecimalDigit(letter) ? kIllegalArgumentExceptionType : kRuntimeExceptionType,
       "Unsupported escape character: \\" + Utf8Of({&letter, 1}));
}

// An octal escape may stop short, but only where a number would end.
char16_t DataReader::ReadEscapeDigits(int value, int digits, int radix, Position start) {
  for (; digits > 0 && !(radix == 8 && EndsNumber(scanner_.Peek())); --digits) {
    const int digit = DigitValue(scanner_.Take(), radix);
    if (digit < 0) {
      Fail(start, kIllegalArgumentExceptionType,
           radix == 8 ? "Invalid digit in an octal escape" : "A \\u escape needs four hex digits");
    }
    value = value * radix + digit;
  }
  if (radix == 8 && value > 0377) Fail(start, "An octal escape must be in the range [0, 377]");
  return value;
}

Value DataReader::ReadCharacter(Position start) {
  const int first = scanner_.Take();
  if (first == Scanner::kEnd) FailAtEnd(start, " character", "a character must follow `\\`");
  const u16string_view token = ReadToken(first);
  if (token.size() == 1) return BoxChar(token[0]);
  for (const CharacterName& named : kCharacterNames) {
    if (std::equal(token.begin(), token.end(), named.name.begin(), named.name.end())) {
      return BoxChar(named.unit);
    }
  }

  const std::string unsupported = "Unsupported character: \\" + Utf8Of(token);
  const bool is_octal = first == 'o' && token.size() <= 4;
  if (!is_octal && first != 'u') Fail(start, unsupported);
  if (!is_octal && token.size() != 5) Fail(start, kIllegalArgumentExceptionType, unsupported);
  const int radix = is_octal ? 8 : 16;
  int value = 0;
  for (const char16_t unit : token.substr(1)) {
    const int digit = DigitValue(unit, radix);
    if (digit < 0) Fail(start, kIllegalArgumentExceptionType, unsupported);
    value = value * radix + digit;
  }
  if (is_octal ? value > 0377 : value >= 0xD800 && value <= 0xDFFF) Fail(start, unsupported);
  return BoxChar(value);
}

}  // namespace kiln
