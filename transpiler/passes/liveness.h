// Which values are still needed where.
#pragma once

#include <set>
#include <vector>

#include "transpiler/ir/ir.h"

namespace kiln::ir {

// Ordered by id, so that what a pass makes of it does not depend on addresses.
struct ById {
  bool operator()(const Instruction* a, const Instruction* b) const { return a->id < b->id; }
};
using ValueSet = std::set<Instruction*, ById>;

// Tracks only the values that `is_tracked` marks, by id.
class Liveness {
 public:
  Liveness(const Function& function, const std::vector<bool>& is_tracked);

  // Before a block's first instruction; its own parameters are not included.
  const ValueSet& AtStart(const Block& block) const { return at_start_[block.id]; }
  // After its terminator. What a handler needs is needed all through its region.
  ValueSet AtEnd(const Block& block) const;

 private:
  std::vector<ValueSet> at_start_;
  std::vector<std::vector<const Block*>> successors_;
};

}  // namespace kiln::ir
