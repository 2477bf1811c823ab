// What each checkpoint means on the JVM.
#include "runtime/java/util/regex/checkpoints.h"

namespace kiln::regex {
namespace {

bool EndsLine(char16_t unit) {
  return unit == '\n' || unit == '\r' || unit == 0x85 || unit == 0x2028 || unit == 0x2029;
}

// Removes a number and the space after it.
size_t TakeNumber(std::u16string_view& callout) {
  size_t number = 0;
  for (; callout[0] != ' '; callout.remove_prefix(1)) number = number * 10 + (callout[0] - '0');
  callout.remove_prefix(1);
  return number;
}

}  // namespace

std::string Callout(Checkpoint checkpoint, size_t first_operand, size_t second_operand) {
  std::string callout = "(?C'";
  for (const size_t number : {static_cast<size_t>(checkpoint), first_operand, second_operand}) {
    callout += std::to_string(number) + ' ';
  }
  return callout + "')";
}

bool Checker::Passes(std::u16string_view callout, size_t position, const size_t* offsets,
                     size_t pairs) {
  const auto checkpoint = static_cast<Checkpoint>(TakeNumber(callout));
  const size_t operand = TakeNumber(callout);
  const int32_t index = visible_start() + position;
  switch (checkpoint) {
    case Checkpoint::kWithinRegion: return index <= region_.end;
    case Checkpoint::kRegionEnd: return index == region_.end;
    case Checkpoint::kPreviousEnd: return index == region_.previous_end;
    case Checkpoint::kGraphemeBoundary:
      return index == visible_start() || NoteEnd(index == visible_end()) ||
             (index >= grapheme_end_ && text_.CodePointAt(index - 1) < kFirstSupplementary);
    case Checkpoint::kReadsRegion:
    case Checkpoint::kReadsVisibleText: {
      const int64_t length = operand == 0      ? 1
                             : operand < pairs ? offsets[2 * operand + 1] - offsets[2 * operand]
                                               : 0;
      NoteEnd(index + length >
              (checkpoint == Checkpoint::kReadsRegion ? region_.end : visible_end()));
      return true;
    }
    case Checkpoint::kUnitBetween:
      return index < visible_end() && text_[index] >= operand &&
             text_[index] <= TakeNumber(callout);
    case Checkpoint::kEnterLoop:
    case Checkpoint::kBeginRepetition:
    case Checkpoint::kUndoInLoop:
    case Checkpoint::kRepeatedNothing: return PassesInLoop(checkpoint, operand, index);
    default: return PassesAnchor(checkpoint, index);
  }
}

bool Checker::PassesAnchor(Checkpoint checkpoint, int32_t index) {
  const int32_t first = region_.is_anchoring ? region_.start : 0;
  const int32_t left =
      (region_.is_anchoring ? region_.end : static_cast<int32_t>(text_.size())) - index;
  if (checkpoint == Checkpoint::kStart) return index == first;
  if (NoteEnd(left == 0)) return checkpoint >= Checkpoint::kEnd;
  if (left < 0) return false;
  const bool is_at_break = EndsLine(text_[index]) && !SplitsLineBreak(text_, index);
  switch (checkpoint) {
    case Checkpoint::kLineStart:
      return index <= first || (EndsLine(text_[index - 1]) && !SplitsLineBreak(text_, index));
    case Checkpoint::kUnixLineStart: return index <= first || text_[index - 1] == '\n';
    case Checkpoint::kLineEnd: return is_at_break;
    case Checkpoint::kUnixLineEnd: return text_[index] == '\n';
    case Checkpoint::kLastLineEnd:
      return NoteEnd(left == 1 ? is_at_break : left == 2 && SplitsLineBreak(text_, index + 1));
    case Checkpoint::kUnixLastLineEnd: return NoteEnd(left == 1 && text_[index] == '\n');
    default: return false;
  }
}

bool Checker::PassesInLoop(Checkpoint checkpoint, size_t loop, int32_t index) {
  if (loop >= repetitions_.size()) repetitions_.resize(loop + 1);
  std::vector<int32_t>& starts = repetitions_[loop];
  if (checkpoint == Checkpoint::kUndoInLoop) {
    starts.pop_back();
    return false;
  }
  if (checkpoint == Checkpoint::kEnterLoop) {
    starts.push_back(-1);
    return true;
  }
  if (starts.back() == index) return checkpoint == Checkpoint::kRepeatedNothing;
  if (checkpoint == Checkpoint::kBeginRepetition) starts.push_back(index);
  return checkpoint == Checkpoint::kBeginRepetition;
}

bool Checker::NoteEnd(bool is_hit) {
  has_hit_end_ |= is_hit;
  return is_hit;
}

}  // namespace kiln::regex
