// Interprets a draft, by backtracking.
#include <algorithm>
#include <utility>

#include "runtime/core/text/text_view.h"
#include "runtime/java/util/regex/draft.h"

namespace kiln::regex {
namespace {

using Kind = DraftNode::Kind;
using Others = DraftNode::Others;

// Well below what each start position adds to the budget in runner.cc. So a draft finishes only
// searches that could not have met that limit. It also bounds the depth of the recursion.
constexpr int32_t kStepsPerStart = 250;
constexpr int32_t kStepsPerSearch = 16;

bool IsOtherLineEnd(char16_t unit) { return unit == 0x85 || unit == 0x2028 || unit == 0x2029; }

KILN_INLINE bool Admits(const DraftNode& node, char16_t unit) {
  if (KILN_LIKELY(unit <= kMaxAscii)) return (node.ascii[unit / 64] >> unit % 64 & 1) != 0;
  return node.others == Others::kAll ||
         (node.others == Others::kAllButLineEnds && !IsOtherLineEnd(unit));
}

class DraftMatcher {
 public:
  DraftMatcher(const char16_t* units, Window window, bool must_reach_end, int32_t* bounds)
      : units_(units), window_(window), must_reach_end_(must_reach_end), bounds_(bounds) {}

  bool MatchesAt(const DraftNode* first, int32_t index) {
    steps_ = 0;
    bounds_[0] = index;
    return Follow(first, index);
  }

  // Of the last attempt, whose outcome means nothing if they exceed kStepsPerStart.
  int32_t steps() const { return steps_; }

 private:
  bool Follow(const DraftNode* node, int32_t index) {
    for (; ++steps_ <= kStepsPerStart; ++node) {
      switch (node->kind) {
        case Kind::kGreedy:
        case Kind::kReluctant:
        case Kind::kPossessive: {
          const int32_t start = index;
          index = EndOfRun(*node, start);
          if (index - start < node->least) return false;
          if (node->kind != Kind::kPossessive && index - start > node->least) {
            return FollowBetween(node, start + node->least, index);
          }
          break;
        }
        case Kind::kTryNextFirst:
          if (Follow(node + 1, index)) return true;
          [[fallthrough]];
        case Kind::kSkip: node += node->operand - 1; break;
        case Kind::kTryNextLast:
          if (Follow(node + node->operand, index)) return true;
          break;
        case Kind::kNoteBound: {
          const int32_t before = std::exchange(bounds_[node->operand], index);
          if (Follow(node + 1, index)) return true;
          bounds_[node->operand] = before;
          return false;
        }
        case Kind::kAhead:
        case Kind::kNotAhead:
          if (Follow(node + 1, index) != (node->kind == Kind::kAhead)) return false;
          node += node->operand - 1;
          break;
        case Kind::kEndOfTest: return true;
        case Kind::kBehind:
        case Kind::kNotBehind:
          if ((index > window_.start && Admits(*node, units_[index - 1])) !=
              (node->kind == Kind::kBehind)) {
            return false;
          }
          break;
        case Kind::kStart:
          if (index != window_.start) return false;
          break;
        case Kind::kLastLineEnd:
          if (!IsLastLineEnd(index)) return false;
          break;
        case Kind::kWordBoundary:
          if (IsInWord(index - 1) == IsInWord(index)) return false;
          break;
        case Kind::kAccept: bounds_[1] = index; return !must_reach_end_ || index == window_.end;
      }
    }
    return false;
  }

  // Tries the places at which a repeat may end, in its order.
  bool FollowBetween(const DraftNode* repeat, int32_t nearest, int32_t farthest) {
    for (int32_t i = 0; i <= farthest - nearest && steps_ <= kStepsPerStart; ++i) {
      if (Follow(repeat + 1, repeat->kind == Kind::kGreedy ? farthest - i : nearest + i)) {
        return true;
      }
    }
    return false;
  }

  KILN_INLINE int32_t EndOfRun(const DraftNode& node, int32_t start) {
    const int32_t limit = start + std::min<int32_t>(node.most, window_.end - start);
    int32_t end = start;
    while (end < limit && Admits(node, units_[end])) ++end;
    steps_ += end - start;
    return end;
  }

  bool IsInWord(int32_t index) const {
    return index >= window_.start && index < window_.end && Has(kWordCharacters, units_[index]);
  }

  bool IsLastLineEnd(int32_t index) const {
    const int32_t left = window_.end - index;
    if (left == 2) return units_[index] == '\r' && units_[index + 1] == '\n';
    if (left != 1) return left == 0;
    if (units_[index] == '\n') return index == window_.start || units_[index - 1] != '\r';
    return units_[index] == '\r' || IsOtherLineEnd(units_[index]);
  }

  const char16_t* units_;
  Window window_;
  bool must_reach_end_;
  int32_t* bounds_;
  int32_t steps_ = 0;
};

}  // namespace

DraftOutcome SearchDraft(Draft& draft, Anchoring anchoring, const char16_t* units, Window window,
                         int32_t* bounds) {
  // A search that fails must leave `bounds` as they are.
  int32_t found[2 * (Draft::kMostGroups + 1)];
  std::fill(std::begin(found), std::end(found), -1);
  DraftMatcher matcher(units, window, anchoring == Anchoring::kWhole, found);
  const DraftNode& first = *draft.nodes();
  const bool moves = anchoring == Anchoring::kAnywhere && first.kind != Kind::kStart;
  int32_t steps = __atomic_load_n(&draft.steps_left, __ATOMIC_RELAXED) - kStepsPerSearch;
  // Each start position is a step too.
  const int32_t last = window.from + (moves ? std::min(window.end - window.from, steps) : 0);
  bool is_match = false;
  int64_t index = window.from;
  for (; index <= last && steps > 0 && !is_match; ++index) {
    if (first.least > 0) {
      while (index < last && !Admits(first, units[index])) ++index;
    }
    is_match = matcher.MatchesAt(&first, index);
    steps = matcher.steps() > kStepsPerStart ? 0 : steps - matcher.steps();
  }
  steps -= index - window.from;
  __atomic_store_n(&draft.steps_left, std::max(steps, 0), __ATOMIC_RELAXED);
  if (steps <= 0) return DraftOutcome::kGaveUp;
  if (!is_match) return DraftOutcome::kNoMatch;
  std::copy_n(found, 2 * (draft.group_count + 1), bounds);
  return DraftOutcome::kMatch;
}

}  // namespace kiln::regex
