// Common subexpressions. A check or a computation on primitives that has already run on every path
// here would give the same result again, and cannot throw now if it did not then.
#include <algorithm>
#include <map>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// How many earlier copies of a computation are kept, when each is in a branch of its own.
constexpr size_t kMaxCandidates = 64;

// Boxed arithmetic is left out: a BigDecimal's result depends on *math-context*.
bool DependsOnlyOnOperands(const Instruction& instruction) {
  if (instruction.op != Op::kHostCall) {
    return EffectOf(instruction.op) == Effect::kCheck || instruction.op == Op::kHolds ||
           instruction.op == Op::kInstanceOf;
  }
  const auto is_primitive = [](const Type* type) { return type->kind == TypeKind::kPrimitive; };
  return IsPure(*instruction.member) && IsPrimitiveType(instruction.type) &&
         (instruction.operands.size() == 1 ||
          std::ranges::all_of(instruction.member->parameters, is_primitive));
}

std::vector<uint64_t> KeyOf(const Instruction& instruction) {
  std::vector<uint64_t> key = {static_cast<uint64_t>(instruction.op),
                               static_cast<uint64_t>(instruction.type),
                               reinterpret_cast<uint64_t>(instruction.member),
                               reinterpret_cast<uint64_t>(instruction.tested)};
  for (const Instruction* operand : instruction.operands) {
    const bool is_constant = operand->op == Op::kConstant;
    key.insert(key.end(),
               {is_constant ? 1U : 0U, is_constant ? operand->constant.bits : operand->id});
  }
  return key;
}

}  // namespace

void ShareValues(Function& function) {
  const Dominators dominators(function);
  std::map<std::vector<uint64_t>, std::vector<std::pair<const Block*, Instruction*>>> computed;
  Replacements replacements;
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [&](Instruction* instruction) {
      replacements.ApplyTo(*instruction);
      if (!DependsOnlyOnOperands(*instruction)) return false;
      auto& earlier = computed[KeyOf(*instruction)];
      for (const auto& [home, value] : earlier) {
        if (dominators.Dominates(home, block) && Encloses(home->region, block->region)) {
          replacements.Add(instruction, value);
          return true;
        }
      }
      if (earlier.size() == kMaxCandidates) earlier.erase(earlier.begin());
      earlier.emplace_back(block, instruction);
      return false;
    });
  }
  replacements.ApplyTo(function);
}

}  // namespace kiln::ir
