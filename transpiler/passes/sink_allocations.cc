// An object that only one branch needs is made in that branch. The commonest is the closure of a
// reduction that has become a loop, which is wanted only for a collection that cannot be walked.
#include <algorithm>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// The one block that uses a value.
struct Users {
  Block* block = nullptr;
  bool has_others = false;
};

std::vector<Users> FindUsers(const Function& function) {
  std::vector<Users> users(function.instruction_limit());
  for (Block* block : function.blocks) {
    for (Instruction* user : block->code) {
      ForEachUse(*user, [&](const Instruction* value) {
        Users& known = users[value->id];
        known.has_others |= known.block != nullptr && known.block != block;
        known.block = block;
      });
    }
  }
  return users;
}

// By block id: the block before it, if there is just one way in, and that within one region.
std::vector<const Block*> FindOnlyPredecessors(const Function& function) {
  const auto incoming = IncomingEdges(function);
  std::vector<const Block*> predecessors(function.block_limit());
  for (const Block* block : function.blocks) {
    const Instruction& last = *block->terminator();
    if (last.op == Op::kTry) continue;
    for (const Edge& edge : last.edges) {
      if (incoming[edge.target->id].size() == 1 && edge.target->region == block->region) {
        predecessors[edge.target->id] = block;
      }
    }
  }
  return predecessors;
}

}  // namespace

void SinkAllocations(Function& function) {
  const std::vector<Users> users = FindUsers(function);
  const std::vector<const Block*> predecessors = FindOnlyPredecessors(function);
  for (Block* block : function.blocks) {
    // Such a block runs at most once for each run of this one, so the object keeps its identity.
    const auto follows = [&](const Block* later) {
      do later = predecessors[later->id];
      while (later != nullptr && later != block);
      return later == block;
    };
    std::erase_if(block->code, [&](Instruction* value) {
      const auto [user, has_others] = users[value->id];
      const bool allocates = value->op == Op::kClosure || IsAggregate(*value);
      if (!allocates || user == nullptr || has_others || !follows(user)) return false;
      user->code.insert(user->code.begin(), value);
      return true;
    });
  }
}

}  // namespace kiln::ir
