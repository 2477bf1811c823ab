// Tidies the graph that lowering and inlining leave: needless parameters and needless jumps.
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// The one value, other than itself, that every edge gives a parameter; else null.
Instruction* OnlyArgument(const Instruction* parameter, size_t index,
                          const std::vector<Edge*>& edges, const Replacements& replacements) {
  Instruction* only = nullptr;
  for (const Edge* edge : edges) {
    if (edge->arguments.empty()) return nullptr;  // a handler
    Instruction* argument = replacements.Resolve(edge->arguments[index]);
    if (argument == parameter) continue;
    if (only != nullptr && only != argument) return nullptr;
    only = argument;
  }
  return only;
}

bool RemoveNeedlessParameters(Function& function) {
  const auto incoming = IncomingEdges(function);
  std::vector<bool> follows_region(function.block_limit());
  for (const Block* block : function.blocks) {
    for (const Edge& edge : block->terminator()->edges) {
      if (edge.target->region != block->region) follows_region[edge.target->id] = true;
    }
  }

  Replacements replacements;
  bool changed = false;
  for (Block* block : function.blocks) {
    for (size_t i = block->parameters.size(); i-- > 0;) {
      const Instruction* parameter = block->parameters[i];
      Instruction* only = OnlyArgument(parameter, i, incoming[block->id], replacements);
      if (only == nullptr || (follows_region[block->id] && !IsFloating(*only))) continue;
      replacements.Add(parameter, only);
      RemoveParameter(*block, i, incoming[block->id]);
      changed = true;
    }
  }
  if (changed) replacements.ApplyTo(function);
  return changed;
}

// A jump to a block that only returns its parameter becomes a return, which shows tail calls.
bool ReturnEarly(const Block& block) {
  Instruction& jump = *block.terminator();
  if (jump.op != Op::kJump) return false;
  const Block& target = *jump.edges[0].target;
  const Instruction& exit = *target.terminator();
  if (target.code.size() != 1 || exit.op != Op::kReturn || exit.operands != target.parameters) {
    return false;
  }
  jump.op = Op::kReturn;
  jump.operands = std::move(jump.edges[0].arguments);
  jump.edges.clear();
  return true;
}

bool RemoveNeedlessJumps(Function& function) {
  const auto incoming = IncomingEdges(function);
  std::vector<bool> is_absorbed(function.block_limit());
  bool changed = false;
  for (Block* block : function.blocks) {
    if (is_absorbed[block->id]) continue;
    while (block->terminator()->op == Op::kJump) {
      const Block* next = block->terminator()->edges[0].target;
      if (incoming[next->id].size() != 1 || !next->parameters.empty() ||
          next->region != block->region) {
        break;
      }
      block->code.pop_back();
      block->code.insert(block->code.end(), next->code.begin(), next->code.end());
      is_absorbed[next->id] = changed = true;
    }
    changed |= ReturnEarly(*block);
  }
  if (changed) OrderBlocks(function);
  return changed;
}

}  // namespace

bool SimplifyBlocks(Function& function) {
  const bool changed = RemoveNeedlessParameters(function);
  return RemoveNeedlessJumps(function) || changed;
}

}  // namespace kiln::ir
