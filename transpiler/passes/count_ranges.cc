#include "transpiler/passes/count_ranges.h"

#include <algorithm>
#include <map>

#include "runtime/clojure/core/walk.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

bool IsSmallConstant(const Instruction& value) {
  return value.op == Op::kConstant && value.constant.IsFixnum() &&
         std::abs(value.constant.AsFixnum()) <= kSmallRangeLimit;
}

bool IsConstant(const Instruction& value, int64_t number) {
  return value.op == Op::kConstant && value.constant == Fixnum(number);
}

std::vector<ValueType> OperandTypes(const Instruction& range) {
  return {range.operands[0]->type, range.operands[1]->type, range.operands[2]->type};
}

// It throws what making the range would have.
Instruction* CountOf(Builder& code, const Instruction& range) {
  return code.Member(
      IsIntegerType(range.operands[1]->type) ? Intrinsic::kLongRangeCount : Intrinsic::kRangeCount,
      range.operands);
}

Instruction* ItemOf(Builder& code, const Instruction& range, Instruction* index) {
  if (!IsConstant(*range.operands[2], 1)) {
    index = code.Member(Intrinsic::kWrappingMultiplyLong, {index, range.operands[2]});
  }
  if (IsConstant(*range.operands[0], 0)) return index;
  return code.Member(Intrinsic::kWrappingAddLong, {index, range.operands[0]});
}

}  // namespace

Instruction* WalkedRange(const Instruction& step) {
  if (!CallsAny(step, {Intrinsic::kWalkHas, Intrinsic::kWalkItem})) return nullptr;
  const Instruction& walk = *step.operands[0];
  return CallsMember(walk, Intrinsic::kStartWalk) &&
                 CallsMember(*walk.operands[0], Intrinsic::kNewRange)
             ? walk.operands[0]
             : nullptr;
}

bool IsCountable(const Instruction& range, const std::vector<ValueType>& types) {
  return std::ranges::all_of(types, IsIntegerType) ||
         (IsSmallConstant(*range.operands[0]) && IsSmallConstant(*range.operands[2]) &&
          !IsConstant(*range.operands[2], 0));
}

void CountRanges(Function& function) {
  std::map<const Instruction*, Instruction*> counts;  // by range
  ForEachInstruction(function, [&](const Instruction& step) {
    const Instruction* range = WalkedRange(step);
    if (range != nullptr && IsCountable(*range, OperandTypes(*range))) counts[range] = nullptr;
  });
  if (counts.empty()) return;

  Replacements replacements;
  for (Block* block : function.blocks) {
    for (Instruction* step : std::exchange(block->code, {})) {
      Builder code{function, block, step->line};
      if (counts.contains(step)) counts[step] = CountOf(code, *step);
      const Instruction* range = WalkedRange(*step);
      if (!counts.contains(range)) {
        block->code.push_back(step);
      } else if (CallsMember(*step, Intrinsic::kWalkHas)) {
        replacements.Add(step,
                         code.Member(Intrinsic::kLessLong, {step->operands[1], counts[range]}));
      } else {
        replacements.Add(step, ItemOf(code, *range, step->operands[1]));
      }
    }
  }
  replacements.ApplyTo(function);
  RemoveDeadCode(function);

  std::vector<bool> is_used(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    ForEachUse(user, [&](const Instruction* value) { is_used[value->id] = true; });
  });
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [&](const Instruction* range) {
      return counts.contains(range) && !is_used[range->id];
    });
  }
}

}  // namespace kiln::ir
