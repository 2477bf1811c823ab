// What the anchors of a pattern mean in a region.
#include "runtime/text/regex/region.h"

namespace kiln::regex {
namespace {

bool EndsLine(char16_t unit) {
  return unit == '\n' || unit == '\r' || unit == 0x85 || unit == 0x2028 || unit == 0x2029;
}

bool SplitsLineBreak(TextView text, int32_t index) {
  return index > 0 && text[index - 1] == '\r' && text[index] == '\n';
}

}  // namespace

bool Region::Passes(Checkpoint checkpoint, int32_t index) const {
  const int32_t first = is_anchoring ? start : 0;
  const int32_t left = (is_anchoring ? end : static_cast<int32_t>(text.size())) - index;
  const bool is_at_break = left > 0 && EndsLine(text[index]) && !SplitsLineBreak(text, index);
  switch (checkpoint) {
    case Checkpoint::kWithinRegion: return index <= end;
    case Checkpoint::kRegionEnd: return index == end;
    case Checkpoint::kStart: return index == first;
    case Checkpoint::kLineStart:
      return left > 0 &&
             (index <= first || (EndsLine(text[index - 1]) && !SplitsLineBreak(text, index)));
    case Checkpoint::kUnixLineStart: return left > 0 && (index <= first || text[index - 1] == '\n');
    case Checkpoint::kEnd: return left == 0;
    case Checkpoint::kLineEnd: return left == 0 || is_at_break;
    case Checkpoint::kUnixLineEnd: return left == 0 || (left > 0 && text[index] == '\n');
    case Checkpoint::kLastLineEnd:
      return left == 0 || (left == 1 && is_at_break) ||
             (left == 2 && SplitsLineBreak(text, index + 1));
    case Checkpoint::kUnixLastLineEnd: return left == 0 || (left == 1 && text[index] == '\n');
  }
  return false;
}

}  // namespace kiln::regex
