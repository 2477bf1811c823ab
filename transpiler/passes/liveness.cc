#include "transpiler/passes/liveness.h"

#include "transpiler/ir/graph.h"

namespace kiln::ir {

Liveness::Liveness(const Function& function, const std::vector<bool>& is_tracked)
    : at_start_(function.block_limit()), successors_(function.block_limit()) {
  const std::vector<const Block*> handlers = Handlers(function);
  for (const Block* block : function.blocks) {
    const Instruction& terminator = *block->terminator();
    for (const Edge& edge : terminator.edges) successors_[block->id].push_back(edge.target);
    if (handlers[block->id] != nullptr) successors_[block->id].push_back(handlers[block->id]);
  }

  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
      ValueSet live = AtEnd(**block);
      for (auto user = (*block)->code.rbegin(); user != (*block)->code.rend(); ++user) {
        live.erase(*user);
        ForEachUse(**user, [&](Instruction* value) {
          if (is_tracked[value->id]) live.insert(value);
        });
      }
      for (Instruction* parameter : (*block)->parameters) live.erase(parameter);
      changed |= live.size() != at_start_[(*block)->id].size();
      at_start_[(*block)->id] = std::move(live);
    }
  }
}

ValueSet Liveness::AtEnd(const Block& block) const {
  ValueSet live;
  for (const Block* successor : successors_[block.id]) {
    live.insert(AtStart(*successor).begin(), AtStart(*successor).end());
  }
  return live;
}

}  // namespace kiln::ir
