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

using Candidates = std::vector<std::pair<const Block*, Instruction*>>;

void Remember(Candidates& candidates, const Block* block, Instruction* value) {
  if (candidates.size() == kMaxCandidates) candidates.erase(candidates.begin());
  candidates.emplace_back(block, value);
}

// Whether what was met earlier in `home` has certainly run to its end when `block` runs.
bool RanBefore(const Dominators& dominators, const Block* home, const Block* block) {
  return dominators.Dominates(home, block) && Encloses(home->region, block->region);
}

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

bool IsCast(const Instruction& instruction) {
  return (instruction.op == Op::kCast || instruction.op == Op::kCastReceiver) &&
         instruction.operands[0]->type == ValueType::kObject;
}

// A cast yields its operand, so what one proves holds for every other name of that value.
class PassedCasts {
 public:
  explicit PassedCasts(const Dominators& dominators) : dominators_(dominators) {}

  bool Imply(const Instruction& cast, const Block* block) {
    return std::ranges::any_of(CastsOf(cast), [&](const auto& entry) {
      const auto& [home, passed] = entry;
      return (passed->op == Op::kCastReceiver || cast.op == Op::kCast) &&
             IsSubtype(passed->tested, cast.tested) && RanBefore(dominators_, home, block);
    });
  }

  void Add(Instruction* cast, const Block* block) { Remember(CastsOf(*cast), block, cast); }

 private:
  Candidates& CastsOf(const Instruction& value) {
    const Instruction* original = &value;
    while (IsCast(*original)) original = original->operands[0];
    return casts_by_value_[original];
  }

  const Dominators& dominators_;
  std::map<const Instruction*, Candidates> casts_by_value_;
};

}  // namespace

void ShareValues(Function& function) {
  const Dominators dominators(function);
  std::map<std::vector<uint64_t>, Candidates> computed;
  PassedCasts casts(dominators);
  Replacements replacements;
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [&](Instruction* instruction) {
      replacements.ApplyTo(*instruction);
      if (!DependsOnlyOnOperands(*instruction)) return false;
      auto& earlier = computed[KeyOf(*instruction)];
      for (const auto& [home, value] : earlier) {
        if (RanBefore(dominators, home, block)) {
          replacements.Add(instruction, value);
          return true;
        }
      }
      if (IsCast(*instruction)) {
        if (casts.Imply(*instruction, block)) {
          replacements.Add(instruction, instruction->operands[0]);
          return true;
        }
        casts.Add(instruction, block);
      }
      Remember(earlier, block, instruction);
      return false;
    });
  }
  replacements.ApplyTo(function);
}

}  // namespace kiln::ir
