// Removes the pure instructions and the block parameters whose values nothing needs.
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

bool IsRemovable(const Instruction& instruction) {
  if (instruction.op != Op::kHostCall) return EffectOf(instruction.op) == Effect::kPure;
  const MemberEffect effect = instruction.member->native->effect;
  return (effect == MemberEffect::kTotal || effect == MemberEffect::kAllocates) &&
         !ConversionMayThrow(instruction);
}

}  // namespace

void RemoveDeadCode(Function& function) {
  // An edge's argument is needed only if the parameter that takes it is.
  std::vector<Instructions> arguments_of(function.instruction_limit());
  Instructions pending;
  ForEachInstruction(function, [&](Instruction& instruction) {
    if (!IsRemovable(instruction)) pending.push_back(&instruction);
    for (const Edge& edge : instruction.edges) {
      for (size_t i = 0; i < edge.arguments.size(); ++i) {
        arguments_of[edge.target->parameters[i]->id].push_back(edge.arguments[i]);
      }
    }
  });

  std::vector<bool> is_needed(function.instruction_limit());
  while (!pending.empty()) {
    const Instruction* value = pending.back();
    pending.pop_back();
    if (is_needed[value->id]) continue;
    is_needed[value->id] = true;
    pending.insert(pending.end(), value->operands.begin(), value->operands.end());
    pending.insert(pending.end(), arguments_of[value->id].begin(), arguments_of[value->id].end());
  }

  const auto incoming = IncomingEdges(function);
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [&](const Instruction* value) { return !is_needed[value->id]; });
    for (size_t i = block->parameters.size(); i-- > 0;) {
      const size_t id = block->parameters[i]->id;
      // The parameters of the entry block and of a handler have no arguments, and must stay.
      if (!is_needed[id] && !arguments_of[id].empty()) {
        RemoveParameter(*block, i, incoming[block->id]);
      }
    }
  }
}

}  // namespace kiln::ir
