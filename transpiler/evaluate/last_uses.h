// Finds where the evaluator can clear each register, so that a frame keeps no head of a lazy seq.
#pragma once

#include <vector>

#include "transpiler/evaluate/listing.h"

namespace kiln::evaluate {

struct LastUses {
  // For each label, the registers that only another way on would have needed.
  std::vector<std::vector<int>> dead_at;
  bool needs_self;
};

// It also marks each operand that is a last use, each result that nothing uses, and the flag of
// each last read of a capture.
LastUses MarkLastUses(Listing& listing);

}  // namespace kiln::evaluate
