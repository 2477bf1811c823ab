// Reads a draft: ASCII literals, flat classes, groups, repeats, alternatives, ^, $, \b and plain
// lookarounds. It declines whatever is rare or has corners, which translate.cc knows.
#include <algorithm>
#include <cstring>

#include "runtime/core/memory.h"
#include "runtime/core/text/unicode.h"
#include "runtime/java/util/regex/draft.h"
#include "runtime/java/util/regex/scanner.h"

namespace kiln::regex {
namespace {

using Kind = DraftNode::Kind;
using Others = DraftNode::Others;

// About as long as compiling takes.
constexpr int32_t kStepsOfDraft = 6000;
// No character makes more than two nodes.
constexpr size_t kLongestSource = 200;
constexpr int kDeepestGroup = 8;
constexpr int kHighestCount = 999;
constexpr int kCaseDistance = 'a' - 'A';

struct UnitSet {
  AsciiSet ascii;
  Others others;

  UnitSet Complement() const {
    return {~ascii, others == Others::kNone ? Others::kAll : Others::kNone};
  }
};

// Each Read function gives false to decline the pattern.
class DraftReader {
 public:
  DraftReader(TextView source, int flags)
      : next_(source.narrow()), end_(next_ + source.size()), flags_(flags) {}

  Draft* Run() {
    if (Accept("(?i)")) flags_ |= kCaseInsensitive;
    traits_.begins_with_start = Peek() == '^';
    if (!ReadAlternatives(0) || next_ != end_) return nullptr;
    Add(Kind::kAccept);
    const size_t bytes = count_ * sizeof(DraftNode);
    auto* draft = static_cast<Draft*>(AllocatePointerFree(sizeof(Draft) + bytes));
    *draft = {kStepsOfDraft, flags_, group_count_, traits_};
    std::memcpy(draft + 1, nodes_, bytes);
    return draft;
  }

 private:
  static constexpr int kEnd = -1;

  int Peek() const { return next_ < end_ ? *next_ : kEnd; }
  int Next() { return next_ < end_ ? *next_++ : kEnd; }
  KILN_INLINE bool Accept(std::string_view text) {
    if (end_ - next_ < std::ssize(text) || std::memcmp(next_, text.data(), text.size()) != 0) {
      return false;
    }
    next_ += text.size();
    return true;
  }

  void Add(Kind kind, int16_t operand = 0) {
    nodes_[count_++] = {.kind = kind, .operand = operand};
  }

  // Puts a node before those from `first` on, whose operand leads past them.
  void InsertBefore(size_t first, Kind kind) {
    std::copy_backward(nodes_ + first, nodes_ + count_, nodes_ + count_ + 1);
    ++count_;
    nodes_[first] = {.kind = kind, .operand = static_cast<int16_t>(count_ - first)};
  }

  KILN_INLINE AsciiSet WithBothCases(AsciiSet set) const {
    if ((flags_ & kCaseInsensitive) == 0) return set;
    return set | (set & AsciiRange('A', 'Z')) << kCaseDistance |
           (set & AsciiRange('a', 'z')) >> kCaseDistance;
  }

  KILN_INLINE void AddSet(UnitSet set) {
    nodes_[count_++] = {
        .ascii = {static_cast<uint64_t>(set.ascii), static_cast<uint64_t>(set.ascii >> 64)},
        .others = set.others,
        .kind = Kind::kPossessive,
        .least = 1,
        .most = 1};
  }

  KILN_INLINE bool AddLiteral(int unit) {
    if (unit < 0 || unit > kMaxAscii) return false;
    AddSet({WithBothCases(AsciiSet{1} << unit)});
    return true;
  }

  bool ReadAlternatives(int depth) {
    const size_t first = count_;
    bool consumes = false;
    while (Peek() != kEnd && Peek() != '|' && Peek() != ')') {
      const bool is_group = Peek() == '(';
      if (!ReadPiece(depth)) return false;
      consumes |= !is_group && nodes_[count_ - 1].least > 0;
    }
    always_consumes_ = consumes;
    if (!Accept("|")) return true;
    if (depth == 0) traits_.begins_with_start = false;
    Add(Kind::kSkip);
    InsertBefore(first, Kind::kTryNextFirst);
    const size_t skip = count_ - 1;
    if (!ReadAlternatives(depth)) return false;
    nodes_[skip].operand = count_ - skip;
    always_consumes_ &= consumes;
    return true;
  }

  // A quantifier that this leaves unread is declined as the start of the next piece.
  KILN_INLINE bool ReadPiece(int depth) {
    switch (const int unit = Next()) {
      case '(': return depth < kDeepestGroup && ReadGroup(depth + 1);
      case '[': return ReadClass() && ReadQuantifier();
      case '\\': return ReadEscape();
      case '^': Add(Kind::kStart); return true;
      case '$': Add(Kind::kLastLineEnd); return true;
      case '.':
        AddSet({~(AsciiRange('\n', '\n') | AsciiRange('\r', '\r')), Others::kAllButLineEnds});
        return ReadQuantifier();
      case '?':
      case '*':
      case '+':
      case '{': return false;
      default: return AddLiteral(unit) && ReadQuantifier();
    }
  }

  bool ReadGroup(int depth) {
    if (Accept("?=")) return ReadLookahead(depth, Kind::kAhead);
    if (Accept("?!")) return ReadLookahead(depth, Kind::kNotAhead);
    if (Accept("?<=")) return ReadLookbehind(depth, Kind::kBehind);
    if (Accept("?<!")) return ReadLookbehind(depth, Kind::kNotBehind);
    const size_t first = count_;
    const uint16_t group = Accept("?:") ? 0 : ++group_count_;
    if (group > Draft::kMostGroups) return false;
    if (group != 0) Add(Kind::kNoteBound, 2 * group);
    if (!ReadAlternatives(depth) || !Accept(")")) return false;
    if (group != 0) Add(Kind::kNoteBound, 2 * group + 1);
    const int quantifier = Peek();
    if (quantifier != '?' && quantifier != '*' && quantifier != '+') return true;
    ++next_;
    const bool is_reluctant = Accept("?");
    if (quantifier != '?') {
      if (!always_consumes_) return false;
      Add(is_reluctant ? Kind::kTryNextFirst : Kind::kTryNextLast,
          static_cast<int16_t>(first - count_));
    }
    if (quantifier != '+')
      InsertBefore(first, is_reluctant ? Kind::kTryNextLast : Kind::kTryNextFirst);
    return true;
  }

  // One that captures nothing.
  bool ReadLookahead(int depth, Kind kind) {
    const size_t first = count_;
    const uint16_t groups_before = group_count_;
    if (!ReadAlternatives(depth) || !Accept(")") || group_count_ != groups_before) return false;
    Add(Kind::kEndOfTest);
    InsertBefore(first, kind);
    return true;
  }

  // One of a single unit.
  bool ReadLookbehind(int depth, Kind kind) {
    const size_t first = count_;
    if (!ReadAlternatives(depth) || count_ != first + 1) return false;
    DraftNode& node = nodes_[first];
    if (node.least != 1 || node.most != 1) return false;
    node.kind = kind;
    node.least = 0;
    return Accept(")");
  }

  bool ReadEscape() {
    if (Accept("b")) {
      traits_.has_word_boundary = true;
      Add(Kind::kWordBoundary);
      return true;
    }
    if (Accept("Q")) {
      if (Accept("\\E")) return false;
      do {
        if (!AddLiteral(Next())) return false;
      } while (!Accept("\\E"));
    } else if (UnitSet set; AcceptNamedSet(set)) {
      AddSet(set);
    } else if (!AddLiteral(NextEscaped())) {
      return false;
    }
    return ReadQuantifier();
  }

  // These two follow a backslash. The second gives kEnd to decline.
  KILN_INLINE bool AcceptNamedSet(UnitSet& set) {
    switch (Peek() | kCaseDistance) {
      case 'd': set = {AsciiRange('0', '9')}; break;
      case 's': set = {AsciiRange('\t', '\r') | AsciiRange(' ', ' ')}; break;
      case 'w': set = {kWordCharacters}; break;
      default: return false;
    }
    if (Next() < 'a') set = set.Complement();
    return true;
  }
  int NextEscaped() {
    switch (const int unit = Next()) {
      case 'n': return '\n';
      case 'r': return '\r';
      case 't': return '\t';
      default: return unit == kEnd || ascii::IsLetterOrDigit(unit) ? kEnd : unit;
    }
  }

  int NextInClass() {
    const int unit = Next();
    if (unit == '\\') return NextEscaped();
    return unit == '[' || unit == ']' || (unit == '&' && Peek() == '&') ? kEnd : unit;
  }

  bool ReadClass() {
    const bool is_complement = Accept("^");
    UnitSet all{};
    do {
      const uint8_t* member = next_;
      if (UnitSet named; Accept("\\") && AcceptNamedSet(named)) {
        all = {all.ascii | named.ascii, std::max(all.others, named.others)};
        continue;
      }
      next_ = member;
      const int first = NextInClass();
      const bool is_range = end_ - next_ > 1 && next_[1] != ']' && Accept("-");
      const int last = is_range ? NextInClass() : first;
      if (first == kEnd || last < first || last > kMaxAscii) return false;
      all.ascii |= WithBothCases(AsciiRange(first, last));
    } while (!Accept("]"));
    AddSet(is_complement ? all.Complement() : all);
    return true;
  }

  // Applies one, if it comes next, to the last node.
  KILN_INLINE bool ReadQuantifier() {
    const int unit = Peek();
    if (unit != '?' && unit != '*' && unit != '+' && unit != '{') return true;
    ++next_;
    DraftNode& node = nodes_[count_ - 1];
    node.least = unit == '+';
    node.most = unit == '?' ? 1 : DraftNode::kUnbounded;
    if (unit == '{' && !ReadCounts(node)) return false;
    node.kind = Accept("?") ? Kind::kReluctant : Accept("+") ? Kind::kPossessive : Kind::kGreedy;
    return true;
  }

  bool ReadCounts(DraftNode& node) {
    if (!ReadCount(node.least)) return false;
    if (Accept(",}")) return true;
    node.most = node.least;
    return (!Accept(",") || ReadCount(node.most)) && Accept("}") && node.least <= node.most;
  }

  bool ReadCount(uint16_t& count) {
    const uint8_t* first = next_;
    for (count = 0; count <= kHighestCount && Peek() >= '0' && Peek() <= '9';) {
      count = count * 10 + (Next() - '0');
    }
    return next_ != first && count <= kHighestCount;
  }

  const uint8_t* next_;
  const uint8_t* end_;
  int flags_;
  uint16_t group_count_ = 0;
  Traits traits_{};
  bool always_consumes_ = false;  // of the alternatives that were read last; if in doubt, false
  size_t count_ = 0;
  DraftNode nodes_[2 * kLongestSource + 1];
};

}  // namespace

Draft* ReadDraft(Value source, int flags) {
  const TextView text = ViewOf(source);
  if (text.is_wide() || text.size() > kLongestSource || (flags & ~kCaseInsensitive) != 0) {
    return nullptr;
  }
  return DraftReader(text, flags).Run();
}

}  // namespace kiln::regex
