// A matcher's region whose bounds are transparent, or are no anchors.
//
// PCRE2 knows only the ends of its subject. So for such a region the translated pattern has
// checkpoints, which are callouts, in place of its anchors and after what it consumes.
#pragma once

#include "runtime/text/text_view.h"

namespace kiln::regex {

// There are at most ten, and the anchors at a start come before those at an end.
enum class Checkpoint : uint8_t {
  kWithinRegion,
  kRegionEnd,
  kStart,
  kLineStart,
  kUnixLineStart,
  kEnd,
  kLineEnd,
  kUnixLineEnd,
  kLastLineEnd,
  kUnixLastLineEnd,
};

struct Region {
  TextView text;
  int32_t start, end;
  bool is_transparent;  // lookarounds and \b see beyond it
  bool is_anchoring;    // ^ and $ match at its ends, and not at those of the text

  bool Passes(Checkpoint checkpoint, int32_t index) const;
};

}  // namespace kiln::regex
