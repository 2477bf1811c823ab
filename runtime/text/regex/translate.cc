// Groups, quantifiers and anchors. The two syntaxes look alike but differ in many corners (line
// ends, case, flags, escapes), so nothing is passed through: every construct is parsed and written
// out again in a form that depends on no PCRE2 option.
#include "runtime/text/regex/translate.h"

#include <algorithm>
#include <utility>

#include "runtime/core/thread_context.h"
#include "runtime/text/regex/character_sets.h"
#include "runtime/text/unicode.h"

namespace kiln::regex {
namespace {

// The translation of a part. PCRE2 can look behind only by a fixed length, so inside a lookbehind
// a part is expanded into choices that each have one, and that each hold all of the part's groups.
// Elsewhere there is just one choice.
using Choices = std::vector<std::string>;
constexpr size_t kMaxChoices = 512;
// Each choice has its own copy of what is nested in it, so few choices can still be long.
constexpr size_t kMaxBytesOfChoices = 4 << 20;

size_t BytesOf(const Choices& choices) {
  size_t bytes = 0;
  for (const std::string& choice : choices) bytes += choice.size();
  return bytes;
}

constexpr int64_t kUnbounded = -1;
struct Quantifier {
  int64_t least;
  int64_t most;
  const char* manner;  // "", "?" for reluctant or "+" for possessive
};

constexpr char kLineCharacter[] = R"([^\n\r\x85\x{2028}\x{2029}])";
constexpr char kLineStart[] = R"((?:(?:\A|(?<=[\n\x85\x{2028}\x{2029}])|(?<=\r)(?!\n))(?!\z)))";
constexpr char kLineEnd[] = R"((?=\z|[\r\x85\x{2028}\x{2029}]|(?<!\r)\n))";
constexpr char kLastLineEnd[] = R"((?=\z|(?:\r\n|[\r\x85\x{2028}\x{2029}]|(?<!\r)\n)\z))";

// Takes up group numbers and matches nothing.
std::string UnsetGroups(size_t count) {
  std::string groups;
  for (size_t i = 0; i < count; ++i) groups += "(){0}";
  return groups;
}

Choices Enclose(std::string_view open, Choices choices, std::string_view close) {
  for (std::string& choice : choices) choice.insert(0, open).append(close);
  return choices;
}

std::string JoinAlternatives(const Choices& choices) {
  std::string joined = choices[0];
  for (size_t i = 1; i < choices.size(); ++i) joined += '|' + choices[i];
  return joined;
}

std::string Counted(const std::string& atom, int64_t least, int64_t most, const char* manner = "") {
  return atom + "{" + std::to_string(least) + "," +
         (most == kUnbounded ? "" : std::to_string(most)) + "}" + manner;
}

// PCRE2 counts only to 65,535, so a class that repeats more often does so in blocks. It refuses any
// other atom that does.
std::string Repeat(const std::string& atom, Quantifier quantifier) {
  constexpr int64_t kBlock = 65'535;
  const auto [least, asked, manner] = quantifier;
  const int64_t most = asked == INT32_MAX ? kUnbounded : asked;  // No text is longer.
  if (!atom.starts_with('[')) {
    // The JVM does not go back into a possessive repetition even to reach the least count. And
    // PCRE2's machine code keeps the capture of a bare (x)*+ after it has backed out of it.
    return Counted(*manner == '+' ? "(?>" + atom + ")" : atom, least, most, manner);
  }
  if (std::max(least, most) <= kBlock) return Counted(atom, least, most, manner);
  const std::string block = "(?:" + Counted(atom, kBlock, kBlock) + ")";
  const auto exactly = [&](int64_t count) {
    return Counted(block, count / kBlock, count / kBlock) +
           Counted(atom, count % kBlock, count % kBlock);
  };
  const int64_t more = most == kUnbounded ? kUnbounded : most - least;
  if (more <= kBlock) return exactly(least) + Counted(atom, 0, more, manner);
  // Each count can be reached in only one way, and they come in the quantifier's order.
  const char* order = *manner == '?' ? "?" : "";
  const std::string few =
      Counted(block, 0, more / kBlock - 1, order) + Counted(atom, 0, kBlock - 1, order);
  const std::string many = exactly(more - more % kBlock) + Counted(atom, 0, more % kBlock, order);
  return exactly(least) + (*manner == '+' ? "(?>" : "(?:") +
         (*manner == '?' ? few + "|" + many : many + "|" + few) + ")";
}

int FlagOfLetter(char32_t letter) {
  switch (letter) {
    case 'd': return kUnixLines;
    case 'i': return kCaseInsensitive;
    case 'm': return kMultiline;
    case 's': return kDotAll;
    case 'u': return kUnicodeCase;
    case 'x': return kComments;
    case 'U': return kUnicodeClasses | kUnicodeCase;
    default: return 0;
  }
}

class Translator {
 public:
  Translator(Value source, int flags, Stepping stepping) : scanner_(source, flags, stepping) {}

  Translation Run() {
    std::string pattern = ReadAlternatives(false)[0];
    if (scanner_.Peek() != Scanner::kEnd) scanner_.Fail("Unmatched closing ')'");
    // The JVM lets a reference to a missing group fail to match, where PCRE2 would refuse it.
    if (highest_reference_ > group_count())
      pattern += UnsetGroups(highest_reference_ - group_count());
    return {pattern, group_names_, scanner_.flags(), scanner_.folds_unicode_case()};
  }

 private:
  size_t group_count() const { return group_names_.size(); }

  Choices ReadAlternatives(bool opens_lookbehind) {
    CheckStack();
    const size_t groups_at_start = group_count();
    Choices all;
    do {
      const size_t groups_before = group_count();
      Choices branch = ReadSequence(opens_lookbehind);
      if (looks_behind_) {
        all = Enclose("", std::move(all), UnsetGroups(group_count() - groups_before));
        branch = Enclose(UnsetGroups(groups_before - groups_at_start), std::move(branch), "");
      }
      all.insert(all.end(), branch.begin(), branch.end());
      if (looks_behind_) CheckBytes(BytesOf(all));
    } while (scanner_.Accept('|'));
    return looks_behind_ ? all : Choices{JoinAlternatives(all)};
  }

  Choices ReadSequence(bool opens_lookbehind) {
    Choices sequence{""};
    while (scanner_.Peek() != Scanner::kEnd && scanner_.Peek() != '|' && scanner_.Peek() != ')') {
      sequence = Concatenate(std::move(sequence), ReadPiece(opens_lookbehind));
      opens_lookbehind = false;
    }
    return sequence;
  }

  Choices Concatenate(Choices left, const Choices& right) const {
    if (looks_behind_) CheckBytes(BytesOf(left) * right.size() + BytesOf(right) * left.size());
    if (right.size() == 1) return Enclose("", std::move(left), right[0]);
    if (left.size() * right.size() > kMaxChoices) FailLookbehind();
    Choices product;
    for (const std::string& first : left) {
      for (const std::string& second : right) product.push_back(first + second);
    }
    return product;
  }

  // An atom and its quantifier.
  Choices ReadPiece(bool opens_lookbehind) {
    const size_t groups_before = group_count();
    const bool must_stay_inside =
        scanner_.Has(kSeesPastRegion) && !looks_ahead_ && !looks_behind_ && scanner_.Peek() != '(';
    Choices atom = ReadAtom();
    if (atom.empty()) return {""};
    if (must_stay_inside) atom[0] = "(?:" + atom[0] + Callout(Checkpoint::kWithinRegion) + ")";
    Quantifier quantifier{};
    if (!ReadQuantifier(quantifier)) return atom;
    if (!looks_behind_) return {Repeat(atom[0], quantifier)};
    const bool captures = group_count() != groups_before;
    if (quantifier.least != quantifier.most && *quantifier.manner == '+') FailLookbehind();
    // At the far end of a lookbehind, further repetitions cannot change the outcome.
    if (opens_lookbehind && !captures) quantifier.most = quantifier.least;
    return ExpandRepetition(atom, quantifier, captures);
  }

  Choices ExpandRepetition(const Choices& atom, Quantifier quantifier, bool captures) const {
    if (static_cast<size_t>(quantifier.most - quantifier.least) > kMaxChoices ||
        quantifier.most == kUnbounded || (captures && atom.size() > 1 && quantifier.most > 1)) {
      FailLookbehind();
    }
    Choices all;
    for (int64_t count = quantifier.least; count <= quantifier.most; ++count) {
      Choices repeated{""};
      if (atom.size() == 1 || count == 0) {
        repeated[0] = atom[0] + "{" + std::to_string(count) + "}";
      } else {
        for (int64_t i = 0; i < count; ++i) repeated = Concatenate(std::move(repeated), atom);
      }
      all.insert(all.end(), repeated.begin(), repeated.end());
      CheckBytes(BytesOf(all));
    }
    return all;
  }

  void CheckBytes(size_t bytes_of_choices) const {
    if (bytes_of_choices > kMaxBytesOfChoices) FailLookbehind();
  }

  [[noreturn]] void FailLookbehind() const {
    scanner_.Fail("Kiln supports only a look-behind group that has few possible lengths");
  }

  bool ReadQuantifier(Quantifier& quantifier) {
    if (scanner_.Accept('?')) {
      quantifier = {0, 1};
    } else if (scanner_.Accept('*')) {
      quantifier = {0, kUnbounded};
    } else if (scanner_.Accept('+')) {
      quantifier = {1, kUnbounded};
    } else if (scanner_.Accept('{')) {
      quantifier = ReadCounts();
    } else {
      return false;
    }
    quantifier.manner = scanner_.Accept('?') ? "?" : scanner_.Accept('+') ? "+" : "";
    return true;
  }

  Quantifier ReadCounts() {
    if (!IsBetween(scanner_.PeekRaw(), '0', '9')) scanner_.Fail("Illegal repetition");
    const int64_t least = ReadCount();
    const int64_t most = !scanner_.Accept(',')    ? least
                         : scanner_.Peek() == '}' ? kUnbounded
                                                  : ReadCount();
    if (!scanner_.Accept('}')) scanner_.Fail("Unclosed counted closure");
    if (most != kUnbounded && most < least) scanner_.Fail("Illegal repetition range");
    return {least, most};
  }

  int64_t ReadCount() {
    int64_t count = 0;
    while (IsBetween(scanner_.Peek(), '0', '9')) {
      count = count * 10 + (scanner_.Next() - '0');
      if (count > INT32_MAX) scanner_.Fail("Illegal repetition range");
    }
    return count;
  }

  // Gives no choices for a group that only sets flags.
  Choices ReadAtom() {
    // The JVM takes a count that follows nothing as repeating the empty string.
    if (scanner_.Peek() == '{') return {"(?:)"};
    const bool unix_lines = scanner_.Has(kUnixLines);
    switch (const char32_t next = scanner_.Next()) {
      case '(': return ReadGroup();
      case '[': return {TranslateClass(scanner_)};
      case '\\': return ReadEscape();
      case '.':
        return {scanner_.Has(kDotAll) ? R"([\s\S])" : unix_lines ? R"([^\n])" : kLineCharacter};
      case '^':
        if (!scanner_.Has(kMultiline)) return {Anchor(Checkpoint::kStart, R"((?:\A))")};
        return {unix_lines ? Anchor(Checkpoint::kUnixLineStart, R"((?:(?<![^\n])(?!\z)))")
                           : Anchor(Checkpoint::kLineStart, kLineStart)};
      case '$':
        if (!scanner_.Has(kMultiline)) return {LastLineEnd()};
        return {unix_lines ? Anchor(Checkpoint::kUnixLineEnd, R"((?![^\n]))")
                           : Anchor(Checkpoint::kLineEnd, kLineEnd)};
      case '?':
      case '*':
      case '+':
        scanner_.Fail(std::string("Dangling meta character '") + static_cast<char>(next) + "'");
      default: return {TranslateLiteral(scanner_, Scanner::Unquoted(next))};
    }
  }

  // Through transparent bounds, a lookaround finds its anchors at the end of the whole text.
  std::string Anchor(Checkpoint checkpoint, const char* in_subject) const {
    const bool looks_that_way = checkpoint < Checkpoint::kEnd ? looks_behind_ : looks_ahead_;
    if (!scanner_.Has(kChecksAnchors) || (scanner_.Has(kSeesPastRegion) && looks_that_way)) {
      return in_subject;
    }
    return "(?:" + Callout(checkpoint) + ")";
  }

  std::string LastLineEnd() const {
    return scanner_.Has(kUnixLines) ? Anchor(Checkpoint::kUnixLastLineEnd, R"((?=\n?\z))")
                                    : Anchor(Checkpoint::kLastLineEnd, kLastLineEnd);
  }

  Choices ReadEscape() {
    const char32_t letter = scanner_.PeekRaw();
    if (std::u32string_view(U"123456789ABGRXZbkz").find(letter) == std::u32string_view::npos) {
      return {TranslateCharacterEscape(scanner_)};
    }
    scanner_.NextRaw();
    switch (letter) {
      case 'A': return {Anchor(Checkpoint::kStart, R"((?:\A))")};
      case 'z': return {Anchor(Checkpoint::kEnd, R"((?:\z))")};
      case 'G':
      case 'X': return {std::string("(?:\\") + static_cast<char>(letter) + ")"};
      case 'Z': return {LastLineEnd()};
      case 'R': return LineBreak();
      case 'b':
      case 'B': return {WordBoundary(letter == 'b')};
      case 'k': return {Reference(ReadNamedReference())};
      default: return {Reference(ReadNumberedReference(letter - '0'))};
    }
  }

  // On the JVM, a repeated \R never takes "\r\n" for two breaks.
  Choices LineBreak() {
    if (looks_behind_) return {R"((?:\r\n))", R"(\v)"};
    const bool repeats =
        std::u32string_view(U"?*+{").find(scanner_.Peek()) != std::u32string_view::npos;
    return {repeats ? R"((?>\r\n|\v))" : R"((?:\r\n|\v))"};
  }

  std::string WordBoundary(bool wanted) const {
    if (!scanner_.Has(kUnicodeClasses)) return wanted ? R"((?:\b))" : R"((?:\B))";
    const std::string word = WordCharacter(scanner_) + ")";
    return (wanted ? "(?=(?<=" : "(?!(?<=") + word + "(?!" + word + "|(?<!" + word + "(?=" + word +
           ")";
  }

  // A further digit belongs to the number only if that many groups have opened.
  size_t ReadNumberedReference(size_t group) {
    while (IsBetween(scanner_.Peek(), '0', '9') &&
           group * 10 + (scanner_.Peek() - '0') <= group_count()) {
      group = group * 10 + (scanner_.Next() - '0');
    }
    return group;
  }

  size_t ReadNamedReference() {
    if (!scanner_.Accept('<')) scanner_.Fail("\\k is not followed by '<' and a group's name");
    const std::string name = ReadGroupName();
    const size_t group = GroupNamed(name);
    if (group == 0) scanner_.Fail("Named capturing group <" + name + "> does not exist");
    return group;
  }

  std::string Reference(size_t group) {
    highest_reference_ = std::max(highest_reference_, group);
    return (scanner_.Has(kCaseInsensitive) ? "(?i:\\g{" : "(?:\\g{") + std::to_string(group) + "})";
  }

  size_t GroupNamed(const std::string& name) const {
    const auto found = std::find(group_names_.begin(), group_names_.end(), name);
    return found == group_names_.end() ? 0 : found - group_names_.begin() + 1;
  }

  std::string ReadGroupName() {
    std::string name = scanner_.ReadUntil('>');
    const auto is_letter = [](char each) { return IsBetween(each | 0x20, 'a', 'z'); };
    const auto is_allowed = [&](char each) { return is_letter(each) || IsBetween(each, '0', '9'); };
    if (!is_letter(name[0]) || !std::all_of(name.begin(), name.end(), is_allowed)) {
      scanner_.Fail("A group's name must be a Latin letter, then letters and digits");
    }
    return name;
  }

  Choices ReadGroup() {
    const int outer_flags = scanner_.flags();
    const auto read_body = [&](bool looks_behind, bool opens_lookbehind = false) {
      const bool outer_looks_behind = std::exchange(looks_behind_, looks_behind);
      Choices body = ReadAlternatives(opens_lookbehind);
      if (!scanner_.Accept(')')) scanner_.Fail("Unclosed group");
      looks_behind_ = outer_looks_behind;
      scanner_.SetFlags(outer_flags);
      return body;
    };
    const auto read_lookahead = [&] {
      const bool outer_looks_ahead = std::exchange(looks_ahead_, true);
      Choices body = read_body(false);
      looks_ahead_ = outer_looks_ahead;
      return body;
    };
    const auto read_capture = [&](std::string name) {
      group_names_.push_back(std::move(name));
      return Enclose("(", read_body(looks_behind_), ")");
    };

    if (!scanner_.Accept('?')) return read_capture("");
    if (scanner_.Accept('=')) return Enclose("(?=", read_lookahead(), ")");
    if (scanner_.Accept('!')) return Enclose("(?!", read_lookahead(), ")");
    if (scanner_.Accept('>')) {
      Choices body = read_body(looks_behind_);
      if (body.size() > 1) FailLookbehind();
      return Enclose("(?>", std::move(body), ")");
    }
    if (scanner_.Accept('<')) {
      if (scanner_.Accept('=')) return {Lookbehind("(?>", read_body(true, true))};
      if (scanner_.Accept('!')) return {Lookbehind("(?!", read_body(true, true))};
      std::string name = ReadGroupName();
      if (GroupNamed(name) != 0)
        scanner_.Fail("Named capturing group <" + name + "> is already defined");
      return read_capture(std::move(name));
    }
    ReadFlags();
    if (scanner_.Accept(')')) return {};
    if (!scanner_.Accept(':')) scanner_.Fail("Unknown inline modifier");
    return Enclose("(?:", read_body(looks_behind_), ")");
  }

  // In a (?| group, every alternative numbers its groups alike.
  static std::string Lookbehind(const char* open, Choices body) {
    return open + ("(?|" + JoinAlternatives(Enclose("(?<=", std::move(body), ")"))) + "))";
  }

  void ReadFlags() {
    while (const int flag = FlagOfLetter(scanner_.Peek())) {
      scanner_.Next();
      scanner_.SetFlags(scanner_.flags() | flag);
    }
    if (!scanner_.Accept('-')) return;
    while (const int flag = FlagOfLetter(scanner_.Peek())) {
      scanner_.Next();
      scanner_.SetFlags(scanner_.flags() & ~flag);
    }
  }

  Scanner scanner_;
  std::vector<std::string> group_names_;
  size_t highest_reference_ = 0;
  bool looks_ahead_ = false;
  bool looks_behind_ = false;
};

}  // namespace

std::string Callout(Checkpoint checkpoint) {
  return {'(', '?', 'C', static_cast<char>('0' + static_cast<int>(checkpoint)), ')'};
}

Translation Translate(Value source, int flags, Stepping stepping) {
  return Translator(source, flags, stepping).Run();
}

}  // namespace kiln::regex
