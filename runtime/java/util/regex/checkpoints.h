// What PCRE2 cannot tell by itself. It knows only the ends of its subject and where its search
// began. So where more counts, the translated pattern has checkpoints, which are callouts.
#pragma once

#include <string>
#include <vector>

#include "runtime/core/text/text_view.h"

namespace kiln::regex {

// The anchors at a start come before those at an end.
enum class Checkpoint : uint8_t {
  kWithinRegion,
  kRegionEnd,
  kPreviousEnd,
  kGraphemeBoundary,
  kStart,
  kLineStart,
  kUnixLineStart,
  kEnd,
  kLineEnd,
  kUnixLineEnd,
  kLastLineEnd,
  kUnixLastLineEnd,
  // These always pass, and note whether the pattern is about to look past the end. The operands
  // are a group whose text it looks for, or 0 for one character.
  kReadsRegion,
  kReadsVisibleText,
  // Whether the next unit lies between the two operands, where kSurrogateStandIn may hide it.
  kUnitBetween,
  // For a counted group, which ends with its first empty repetition. The operand numbers it.
  kEnterLoop,
  kBeginRepetition,
  kUndoInLoop,  // takes back the latest of those two, and fails
  kRepeatedNothing,
};

// The PCRE2 syntax for a checkpoint.
std::string Callout(Checkpoint checkpoint, size_t first_operand = 0, size_t second_operand = 0);

inline bool SplitsLineBreak(TextView text, size_t index) {
  return index > 0 && index < text.size() && text[index] == '\n' && text[index - 1] == '\r';
}

// Where a matcher searches.
struct Region {
  int32_t start, end;
  bool is_transparent;   // lookarounds and \b see beyond it
  bool is_anchoring;     // ^ and $ match at its ends, and not at those of the text
  int32_t previous_end;  // where \G matches
  int32_t last_end;      // of the latest match, or 0; \b{g} counts from there

  // Whether the text outside has a say in where its anchors match.
  bool DependsOnSurroundings(Value string) const {
    return is_transparent || !is_anchoring || (start > 0 && SplitsLineBreak(ViewOf(string), start));
  }
};

// Judges the checkpoints of one search.
class Checker {
 public:
  // The first grapheme cluster from the region's `last_end` on ends at `grapheme_end`.
  Checker(TextView text, const Region& region, int32_t grapheme_end)
      : text_(text), region_(region), grapheme_end_(grapheme_end) {}

  // `callout` is the text of one. `offsets` are the bounds of the first `pairs` groups. They and
  // `position` count from the start of the visible text.
  bool Passes(std::u16string_view callout, size_t position, const size_t* offsets, size_t pairs);

  bool has_hit_end() const { return has_hit_end_; }

 private:
  int32_t visible_start() const { return region_.is_transparent ? 0 : region_.start; }
  int32_t visible_end() const { return region_.is_transparent ? text_.size() : region_.end; }
  bool PassesAnchor(Checkpoint checkpoint, int32_t index);
  bool PassesInLoop(Checkpoint checkpoint, size_t loop, int32_t index);
  // Gives `is_hit`.
  bool NoteEnd(bool is_hit);

  TextView text_;
  const Region& region_;
  int32_t grapheme_end_;
  bool has_hit_end_ = false;
  // For each counted group, where its repetitions began, with -1 for each entry into it.
  std::vector<std::vector<int32_t>> repetitions_;
};

}  // namespace kiln::regex
