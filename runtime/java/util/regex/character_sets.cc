// Literals and classes. Nested classes and intersections become alternatives and lookaheads, since
// PCRE2's own cannot hold the callout for a lone surrogate. PCRE2 has no ASCII-only case folding,
// so both cases are listed.
#include "runtime/java/util/regex/character_sets.h"

#include <algorithm>
#include <charconv>

#include "runtime/core/thread_context.h"
#include "runtime/java/util/regex/checkpoints.h"

namespace kiln::regex {
namespace {

constexpr char32_t kFirstSurrogate = 0xD800;
constexpr char32_t kLastSurrogate = 0xDFFF;

std::string Escaped(char32_t point) {
  char escape[sizeof "\\x{ffffffff}"] = "\\x{";
  char* end = std::to_chars(escape + 3, std::end(escape) - 1, uint32_t{point}, 16).ptr;
  *end++ = '}';
  return {escape, end};
}

// A stand-in whose place in the text has a unit in this range.
std::string StandInFor(char32_t first, char32_t last) {
  return "(?:" + Callout(Checkpoint::kUnitBetween, first, last) + Escaped(kSurrogateStandIn) + ")";
}

class CharacterSet {
 public:
  explicit CharacterSet(const Scanner& scanner) : scanner_(scanner) {}

  void AddRange(char32_t first, char32_t last) {
    if (scanner_.stepping() == Stepping::kByUnit) {
      AddOverlap(first, last, 0, kFirstSupplementary - 1);
    } else {
      AddOverlap(first, last, 0, kFirstSurrogate - 1);
      AddOverlap(first, last, kLastSurrogate + 1, kSurrogateStandIn - 1);
      if (!meets_stand_ins()) {
        AddOverlap(first, last, kSurrogateStandIn, kSurrogateStandIn);
      } else if (first <= kSurrogateStandIn && last >= kFirstSurrogate) {
        AddAtom(StandInFor(first, last));
      }
      AddOverlap(first, last, kSurrogateStandIn + 1, kMaxCodePoint);
    }
    if (scanner_.Has(kCaseInsensitive)) {
      AddOverlap(first, last, 'A', 'Z', 'a' - 'A');
      AddOverlap(first, last, 'a', 'z', 'A' - 'a');
    }
  }

  // `items` is as PropertyItems gives it.
  void AddItems(std::string_view items, bool is_complement) {
    if (items.starts_with('^')) return AddItems(items.substr(1), !is_complement);
    const bool has_surrogates = items.find(R"(\p{Cs})") != items.npos;
    if (meets_stand_ins() && (has_surrogates || items == R"(\p{Co})")) {
      const std::string lone = StandInFor(kFirstSurrogate, kLastSurrogate);
      const std::string others = "[" + std::string(items) + "]";
      CharacterSet exact(scanner_);
      exact.AddAtom(has_surrogates ? "(?>" + lone + "|" + others + ")"
                                   : "(?:(?!" + lone + ")" + others + ")");
      return AddAtom(is_complement ? exact.ComplementAtom() : exact.Atom());
    }
    if (is_complement) return AddAtom("[^" + std::string(items) + "]");
    items_ += items;
  }

  void AddAtom(const std::string& atom) { atoms_ += (atom_count_++ == 0 ? "" : "|") + atom; }

  void AddSet(const CharacterSet& other) {
    items_ += other.items_;
    if (other.atom_count_ != 0) AddAtom(other.OtherAtoms());
  }

  std::string Atom() const {
    if (atom_count_ == 0) return items_.empty() ? "[^\\s\\S]" : "[" + items_ + "]";
    return items_.empty() ? OtherAtoms() : "(?>[" + items_ + "]|" + atoms_ + ")";
  }

  std::string ComplementAtom() const {
    if (atom_count_ == 0 && !items_.empty()) return "[^" + items_ + "]";
    return "(?:(?!" + Atom() + ")(?s:.))";
  }

 private:
  bool meets_stand_ins() const {
    return scanner_.Has(kMeetsLoneSurrogates) && scanner_.stepping() == Stepping::kByCodePoint;
  }

  // Adds the part of a range that lies between `low` and `high`, moved by `shift`.
  void AddOverlap(char32_t first, char32_t last, char32_t low, char32_t high, int shift = 0) {
    first = std::max(first, low);
    last = std::min(last, high);
    if (first > last) return;
    items_ += Escaped(first + shift);
    if (first != last) items_ += '-' + Escaped(last + shift);
  }

  // The group is atomic, since alternatives that overlap would make backtracking exponential.
  std::string OtherAtoms() const { return atom_count_ == 1 ? atoms_ : "(?>" + atoms_ + ")"; }

  const Scanner& scanner_;
  std::string items_;  // what fits between brackets
  std::string atoms_;  // what does not, as alternatives
  int atom_count_ = 0;
};

std::string WithCaseFolding(const Scanner& scanner, const std::string& atom) {
  return scanner.Has(kCaseInsensitive) && scanner.Has(kUnicodeCase) ? "(?i:" + atom + ")" : atom;
}

// Reads the rest of an escape that names a set, if one comes next.
bool ReadNamedSet(Scanner& scanner, CharacterSet& set) {
  const char32_t letter = scanner.PeekRaw();
  if (std::u32string_view(U"dDhHpPsSvVwW").find(letter) == std::u32string_view::npos) return false;
  scanner.NextRaw();
  const bool is_complement = letter < 'a';
  const char kind = static_cast<char>(letter | 0x20);
  if (kind == 'p') {
    const std::string name =
        scanner.Accept('{') ? scanner.ReadUntil('}') : std::string(1, scanner.Next() & kMaxAscii);
    set.AddItems(PropertyItems(scanner, name), is_complement);
  } else if (scanner.Has(kUnicodeClasses) && kind != 'h' && kind != 'v') {
    const char* name = kind == 'd' ? "IsDigit" : kind == 's' ? "IsWhite_Space" : "IsWord";
    set.AddItems(PropertyItems(scanner, name), is_complement);
  } else {
    set.AddItems(std::string{'\\', static_cast<char>(letter)}, false);
  }
  return true;
}

// Reads one character, one range or one named set inside a class.
void ReadClassMember(Scanner& scanner, CharacterSet& set) {
  const bool is_escaped = scanner.Accept('\\');
  if (is_escaped && ReadNamedSet(scanner, set)) return;
  const char32_t first =
      is_escaped ? scanner.ReadEscapedCharacter() : Scanner::Unquoted(scanner.Next());
  char32_t last = first;
  if (scanner.Peek() == '-' && scanner.PeekRaw(1) != '[' && scanner.PeekRaw(1) != ']') {
    scanner.Next();
    last =
        scanner.Accept('\\') ? scanner.ReadEscapedCharacter() : Scanner::Unquoted(scanner.Next());
    if (last < first || last == Scanner::kEnd) scanner.Fail("Illegal character range");
  }
  set.AddRange(first, last);
}

void ReadClass(Scanner& scanner, CharacterSet& into);

// Reads members up to "&&" or the end of the class. Returns whether there were any.
bool ReadUnion(Scanner& scanner, CharacterSet& set, bool opens_class) {
  for (bool is_empty = true;; is_empty = false) {
    const char32_t next = scanner.Peek();
    if (next == Scanner::kEnd) scanner.Fail("Unclosed character class");
    if (next == ']' && !(opens_class && is_empty)) return !is_empty;
    if (next == '&' && scanner.PeekRaw(1) == '&') return !is_empty;
    if (scanner.Accept('[')) {
      ReadClass(scanner, set);
    } else {
      ReadClassMember(scanner, set);
    }
  }
}

// Reads the operands of "&&" that follow `first`, of which an empty one does not count.
std::string ReadIntersection(Scanner& scanner, std::string first) {
  std::string atom = std::move(first);
  while (scanner.Accept('&') && scanner.Accept('&')) {
    CharacterSet operand(scanner);
    if (!ReadUnion(scanner, operand, false)) continue;
    atom = atom.empty() ? operand.Atom() : "(?:(?=" + operand.Atom() + ")" + atom + ")";
  }
  if (atom.empty()) scanner.Fail("Bad class syntax");
  return atom;
}

void ReadClass(Scanner& scanner, CharacterSet& into) {
  CheckStack();
  const bool is_complement = scanner.PeekRaw() == '^' && scanner.Accept('^');
  CharacterSet first(scanner);
  const bool has_first = ReadUnion(scanner, first, true);
  const bool intersects = scanner.Peek() == '&';
  CharacterSet intersection(scanner);
  if (intersects) intersection.AddAtom(ReadIntersection(scanner, has_first ? first.Atom() : ""));
  scanner.Accept(']');
  const CharacterSet& whole = intersects ? intersection : first;
  if (is_complement) {
    into.AddAtom(whole.ComplementAtom());
  } else {
    into.AddSet(whole);
  }
}

}  // namespace

std::string TranslateLiteral(const Scanner& scanner, char32_t point) {
  CharacterSet set(scanner);
  set.AddRange(point, point);
  return WithCaseFolding(scanner, set.Atom());
}

std::string TranslateClass(Scanner& scanner) {
  CharacterSet set(scanner);
  ReadClass(scanner, set);
  return WithCaseFolding(scanner, set.Atom());
}

std::string TranslateCharacterEscape(Scanner& scanner) {
  CharacterSet set(scanner);
  if (ReadNamedSet(scanner, set)) return set.Atom();
  return TranslateLiteral(scanner, scanner.ReadEscapedCharacter());
}

std::string WordCharacter(const Scanner& scanner) {
  return scanner.Has(kUnicodeClasses) ? "[" + PropertyItems(scanner, "IsWord") + "]" : "\\w";
}

}  // namespace kiln::regex
