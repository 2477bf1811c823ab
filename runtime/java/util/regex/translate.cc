// Groups, quantifiers and anchors. The two syntaxes look alike but differ in many corners (line
// ends, case, flags, escapes), so nothing is passed through: every construct is parsed and written
// out again in a form that depends on no PCRE2 option.
#include "runtime/java/util/regex/translate.h"

#include <algorithm>
#include <utility>

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/thread_context.h"
#include "runtime/java/util/regex/character_sets.h"
#include "runtime/java/util/regex/checkpoints.h"
#include "runtime/java/util/regex/graphemes.h"

namespace kiln::regex {
namespace {

// The translation of a part. Where a lookbehind's length varies, PCRE2 tries the longest first, and
// its machine code hides the text that follows from \b and lookaheads. So inside a lookbehind a
// part is expanded into choices that each have a fixed length, and that each hold all of the part's
// groups. Elsewhere there is just one choice.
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

// Whether a part can match the empty string, and when it tries that.
enum class Emptiness : uint8_t {
  kNever,
  kLast,   // anywhere, once all longer matches have failed
  kOnly,   // it consumes nothing, but may fail
  kEarly,  // before some longer match, or only in some places
};

Emptiness OfSequence(Emptiness first, Emptiness second) {
  if (first == Emptiness::kNever || second == Emptiness::kNever) return Emptiness::kNever;
  return first == second ? first : Emptiness::kEarly;
}

Emptiness OfAlternatives(Emptiness first, Emptiness second) {
  if (first == Emptiness::kNever && second <= Emptiness::kLast) return second;
  return first == Emptiness::kOnly && second == first ? first : Emptiness::kEarly;
}

Emptiness OfRepetition(Emptiness atom, Quantifier quantifier) {
  if (*quantifier.manner == '?' && (quantifier.least == 0 || atom != Emptiness::kNever)) {
    return Emptiness::kEarly;
  }
  return atom == Emptiness::kNever && quantifier.least == 0 ? Emptiness::kLast : atom;
}

constexpr char kLineCharacter[] = R"([^\n\r\x85\x{2028}\x{2029}])";
constexpr char kTextStart[] = R"((?:\A))";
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

// PCRE2 counts only to 65,535, so a class that repeats more often does so in blocks. It rejects any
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
    traits_.needs_code_points = scanner_.folds_unicode_case();
    if (scanner_.Peek() != Scanner::kEnd) scanner_.Fail("Unmatched closing ')'");
    // The JVM lets a reference to a missing group fail to match, where PCRE2 would reject it.
    if (highest_reference_ > group_count())
      pattern += UnsetGroups(highest_reference_ - group_count());
    return {pattern, group_names_, scanner_.flags(), traits_};
  }

 private:
  size_t group_count() const { return group_names_.size(); }

  Choices ReadAlternatives(bool opens_lookbehind) {
    CheckStack();
    const size_t groups_at_start = group_count();
    Choices all;
    Emptiness emptiness = Emptiness::kNever;
    do {
      const size_t groups_before = group_count();
      Choices branch = ReadSequence(opens_lookbehind);
      emptiness = all.empty() ? emptiness_ : OfAlternatives(emptiness, emptiness_);
      if (depth_ == 0 && !all.empty()) traits_.begins_with_start = false;
      if (looks_behind_) {
        all = Enclose("", std::move(all), UnsetGroups(group_count() - groups_before));
        branch = Enclose(UnsetGroups(groups_before - groups_at_start), std::move(branch), "");
      }
      all.insert(all.end(), branch.begin(), branch.end());
      if (looks_behind_) CheckBytes(BytesOf(all));
    } while (scanner_.Accept('|'));
    emptiness_ = emptiness;
    return looks_behind_ ? all : Choices{JoinAlternatives(all)};
  }

  Choices ReadSequence(bool opens_lookbehind) {
    Choices sequence{""};
    Emptiness emptiness = Emptiness::kLast;
    while (scanner_.Peek() != Scanner::kEnd && scanner_.Peek() != '|' && scanner_.Peek() != ')') {
      const bool is_first = sequence[0].empty();
      sequence = Concatenate(std::move(sequence), ReadPiece(opens_lookbehind));
      emptiness = is_first ? emptiness_ : OfSequence(emptiness, emptiness_);
      if (is_first && depth_ == 0) traits_.begins_with_start = sequence[0] == kTextStart;
      opens_lookbehind = false;
    }
    emptiness_ = emptiness;
    return sequence;
  }

  Choices Concatenate(Choices left, const Choices& right) const {
    if (looks_behind_) CheckBytes(BytesOf(left) * right.size() + BytesOf(right) * left.size());
    if (right.size() == 1) return Enclose("", std::move(left), right[0]);
    if (left.size() * right.size() > kMaxChoices) ThrowTooManyChoices();
    Choices product;
    for (const std::string& first : left) {
      for (const std::string& second : right) product.push_back(first + second);
    }
    return product;
  }

  // An atom and its quantifier.
  Choices ReadPiece(bool opens_lookbehind) {
    const size_t groups_before = group_count();
    const bool is_group = scanner_.Peek() == '(';
    emptiness_ = Emptiness::kNever;
    Choices atom = ReadAtom();
    if (atom.empty()) {
      emptiness_ = Emptiness::kLast;
      return {""};
    }
    if (!is_group && !looks_behind_) {
      const bool must_stay_inside = scanner_.Has(kSeesPastRegion) && !looks_ahead_;
      const std::string before = emptiness_ == Emptiness::kNever ? NoteOfReading() : "";
      const std::string after = must_stay_inside ? Callout(Checkpoint::kWithinRegion) : "";
      if (!before.empty() || !after.empty()) atom[0] = "(?:" + before + atom[0] + after + ")";
    }
    Quantifier quantifier{};
    if (!ReadQuantifier(quantifier)) return atom;
    const bool is_early = is_group && emptiness_ == Emptiness::kEarly;
    emptiness_ = OfRepetition(emptiness_, quantifier);
    if (!looks_behind_) {
      return {is_early ? RepeatUntilEmpty(atom[0], quantifier) : Repeat(atom[0], quantifier)};
    }
    const bool captures = group_count() != groups_before;
    if (quantifier.least != quantifier.most && *quantifier.manner == '+') FailLookbehind();
    // At the far end of a lookbehind, further repetitions cannot change the outcome.
    if (opens_lookbehind && !captures) quantifier.most = quantifier.least;
    return ExpandRepetition(atom, quantifier, captures);
  }

  // On the JVM an empty repetition ends a group whatever its count, and in PCRE2 only one beyond
  // the least count of an unbounded group does. That shows only if the empty match comes early.
  std::string RepeatUntilEmpty(const std::string& atom, Quantifier quantifier) {
    const int64_t counted = quantifier.most == kUnbounded ? quantifier.least : quantifier.most;
    if (counted <= 1 || *quantifier.manner == '+') return Repeat(atom, quantifier);
    traits_.needs_checkpoints = true;
    if (!scanner_.Has(kChecksAnchors)) return Repeat(atom, quantifier);
    const size_t loop = loop_count_++;
    const std::string undo = Callout(Checkpoint::kUndoInLoop, loop);
    const auto undoable = [&](Checkpoint step) {
      return Callout(step, loop) + "(?:|" + undo + ")";
    };
    return undoable(Checkpoint::kEnterLoop) +
           Repeat("(?:" + Callout(Checkpoint::kRepeatedNothing, loop) + "|" +
                      undoable(Checkpoint::kBeginRepetition) + atom + ")",
                  quantifier);
  }

  // What hitEnd needs before a part reads a character, or the text of a group.
  std::string NoteOfReading(size_t group = 0) const {
    if (!scanner_.Has(kNotesEnd) || looks_behind_) return "";
    return Callout(looks_ahead_ ? Checkpoint::kReadsVisibleText : Checkpoint::kReadsRegion, group);
  }

  Choices ExpandRepetition(const Choices& atom, Quantifier quantifier, bool captures) const {
    if (quantifier.most == kUnbounded || (captures && atom.size() > 1 && quantifier.most > 1)) {
      FailLookbehind();
    }
    if (static_cast<size_t>(quantifier.most - quantifier.least) > kMaxChoices)
      ThrowTooManyChoices();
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
    if (bytes_of_choices > kMaxBytesOfChoices) ThrowTooManyChoices();
  }

  // The JVM has no such limit, so this is a gap and no fault of the pattern.
  [[noreturn]] static void ThrowTooManyChoices() {
    ThrowNew(kLinkageErrorType, "Kiln supports only a look-behind group with few ways to match");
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
    if (scanner_.Peek() == '{') return {Assertion("")};
    const bool unix_lines = scanner_.Has(kUnixLines);
    switch (const char32_t next = scanner_.Next()) {
      case '(': return ReadGroup();
      case '[': return {TranslateClass(scanner_)};
      case '\\': return ReadEscape();
      case '.':
        return {scanner_.Has(kDotAll) ? R"([\s\S])" : unix_lines ? R"([^\n])" : kLineCharacter};
      case '^':
        if (!scanner_.Has(kMultiline)) return {Anchor(Checkpoint::kStart, kTextStart)};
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

  // Makes an atom of what consumes nothing.
  std::string Assertion(const std::string& test) {
    emptiness_ = Emptiness::kOnly;
    return "(?:" + test + ")";
  }

  // Through transparent bounds, a lookaround finds its anchors at the end of the whole text.
  std::string Anchor(Checkpoint checkpoint, const char* in_subject) {
    emptiness_ = Emptiness::kOnly;
    if (!scanner_.Has(kChecksAnchors)) return in_subject;
    const bool looks_that_way = checkpoint < Checkpoint::kEnd ? looks_behind_ : looks_ahead_;
    return Assertion(scanner_.Has(kSeesPastRegion) && looks_that_way ? NoteOfReading() + in_subject
                                                                     : Callout(checkpoint));
  }

  std::string LastLineEnd() {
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
      case 'A': return {Anchor(Checkpoint::kStart, kTextStart)};
      case 'z': return {Anchor(Checkpoint::kEnd, R"((?:\z))")};
      case 'G':
        traits_.has_previous_end = true;
        return {
            Assertion(scanner_.Has(kChecksAnchors) ? Callout(Checkpoint::kPreviousEnd) : "\\G")};
      case 'X':
        return {Translate(NewString(GraphemePattern()), scanner_.flags() & kMeetsLoneSurrogates,
                          scanner_.stepping())
                    .pattern};
      case 'Z': return {LastLineEnd()};
      case 'R': return LineBreak();
      case 'b':
        return {Assertion(AcceptGraphemeSuffix() ? GraphemeBoundary() : WordBoundary(true))};
      case 'B': return {Assertion(WordBoundary(false))};
      case 'k': return {Reference(ReadNamedReference())};
      default: return {Reference(ReadNumberedReference(letter - '0'))};
    }
  }

  // On the JVM, a repeated \R never takes "\r\n" for two breaks.
  Choices LineBreak() {
    if (looks_behind_) return {R"((?:\r\n))", R"(\v)"};
    const bool repeats =
        std::u32string_view(U"?*+{").find(scanner_.Peek()) != std::u32string_view::npos;
    return {(repeats ? R"((?>\r)" : R"((?:\r)") + NoteOfReading() + R"(\n|\v))"};
  }

  bool AcceptGraphemeSuffix() {
    if (scanner_.Peek() != '{' || scanner_.PeekRaw(1) != 'g') return false;
    if (scanner_.ReadUntil('}') != "{g") scanner_.Fail("Illegal/unsupported escape sequence");
    return true;
  }

  std::string GraphemeBoundary() {
    traits_.needs_checkpoints = traits_.has_grapheme_boundary = true;
    return Callout(Checkpoint::kGraphemeBoundary);
  }

  std::string WordBoundary(bool wanted) {
    traits_.has_word_boundary = true;
    const std::string note = scanner_.Has(kNotesEnd) ? Callout(Checkpoint::kReadsVisibleText) : "";
    const bool is_ascii = !scanner_.Has(kUnicodeClasses);
    if (is_ascii && !scanner_.Has(kMeetsMarks)) return note + (wanted ? R"(\b)" : R"(\B)");
    // A mark on any letter or digit is part of a word.
    const std::string word =
        WordCharacter(scanner_) + (is_ascii ? R"(|(?<=[\p{L}\p{Nd}\p{Mn}])\p{Mn}))" : ")");
    return note + (wanted ? "(?=(?<=" : "(?!(?<=") + word + "(?!" + word + "|(?<!" + word +
           "(?=" + word + ")";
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
    emptiness_ = Emptiness::kEarly;
    return (scanner_.Has(kCaseInsensitive) ? "(?i:" : "(?:") + NoteOfReading(group) + "\\g{" +
           std::to_string(group) + "})";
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
      ++depth_;
      Choices body = ReadAlternatives(opens_lookbehind);
      --depth_;
      if (opens_lookbehind) emptiness_ = Emptiness::kOnly;
      if (!scanner_.Accept(')')) scanner_.Fail("Unclosed group");
      looks_behind_ = outer_looks_behind;
      scanner_.SetFlags(outer_flags);
      return body;
    };
    const auto read_lookahead = [&] {
      const bool outer_looks_ahead = std::exchange(looks_ahead_, true);
      Choices body = read_body(false);
      looks_ahead_ = outer_looks_ahead;
      emptiness_ = Emptiness::kOnly;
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
  size_t loop_count_ = 0;
  size_t depth_ = 0;                         // in groups
  Emptiness emptiness_ = Emptiness::kNever;  // of the part that was read last
  Traits traits_{};
  bool looks_ahead_ = false;
  bool looks_behind_ = false;
};

}  // namespace

Translation Translate(Value source, int flags, Stepping stepping) {
  return Translator(source, flags, stepping).Run();
}

}  // namespace kiln::regex
