// Hoists the test of an array's type, and the load of its length, to where the array is defined,
// and so out of every loop that does not change it. The C++ compiler cannot: for all it knows, a
// store to an element changes both.
#include <map>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

const ArrayAccess* CheckedAccess(const Instruction& step) {
  return step.op == Op::kHostCall ? FindArrayAccess(*step.member, &ArrayAccess::checked) : nullptr;
}

}  // namespace

void HoistArrayChecks(Function& function) {
  if (!HasLoop(function)) return;
  // An index that is also used elsewhere must stay an int, or it would box as a Long.
  std::vector<bool> has_other_use(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    if (CheckedAccess(user) != nullptr) return;
    ForEachUse(user, [&](const Instruction* value) { has_other_use[value->id] = true; });
  });

  Replacements replacements;
  std::map<size_t, std::map<Intrinsic, Instruction*>> bounds;  // by the array's id and element
  for (Block* block : function.blocks) {
    Instructions code;
    for (Instruction* access : block->code) {
      const ArrayAccess* forms = CheckedAccess(*access);
      if (forms != nullptr && !IsFloating(*access->operands[0])) {
        Instruction*& bound = bounds[access->operands[0]->id][forms->bound];
        if (bound == nullptr) {
          bound = function.NewInstruction({.op = Op::kHostCall,
                                           .type = ValueType::kLong,
                                           .operands = {access->operands[0]},
                                           .member = &MemberOf(forms->bound),
                                           .name = "bound",
                                           .line = access->line});
        }
        access->member = &MemberOf(forms->bounded);
        access->operands.push_back(bound);
        // The same compare catches an index that is no int, if nothing comes between the two. Once
        // it has passed, the long is that int.
        Instruction* index = access->operands[1];
        if (CallsMember(*index, Intrinsic::kLongToInt) && !code.empty() && code.back() == index &&
            !has_other_use[index->id]) {
          replacements.Add(index, index->operands[0]);
          code.pop_back();
        }
      }
      code.push_back(access);
    }
    block->code = std::move(code);
  }
  replacements.ApplyTo(function);

  for (Block* block : function.blocks) {
    Instructions code;
    const auto add_bounds_of = [&](const Instruction* array) {
      if (!bounds.contains(array->id)) return;
      for (const auto& [element, bound] : bounds[array->id]) code.push_back(bound);
    };
    for (const Instruction* parameter : block->parameters) add_bounds_of(parameter);
    for (Instruction* instruction : block->code) add_bounds_of(code.emplace_back(instruction));
    block->code = std::move(code);
  }
}

}  // namespace kiln::ir
