#include "transpiler/passes/traits.h"

#include <algorithm>
#include <map>

#include "runtime/clojure/core/pipeline.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/narrowing.h"

namespace kiln::ir {
namespace {

// How many calls deep a trait is followed. This also ends recursion.
constexpr int kMaxDepth = 4;

// What one inquiry has found so far, by function and depth. Without it, the time would grow with
// the number of paths through the calls.
using Answers = std::map<std::pair<const Function*, int>, bool>;

// Whether a function has no loop or `try`, and only steps that are allowed or call such functions.
bool ConsistsOf(const Function& function, bool (*is_allowed)(const Instruction&), int depth,
                Answers& answers) {
  const auto [known, is_new] = answers.try_emplace({&function, depth}, false);
  if (!is_new) return known->second;
  if (function.blocks.empty() || depth == kMaxDepth || HasLoop(function) || HasTry(function)) {
    return false;
  }
  known->second = std::ranges::all_of(function.blocks, [&](const Block* block) {
    return std::ranges::all_of(block->code, [&](const Instruction* step) {
      return step->op == Op::kCall ? ConsistsOf(*step->callee, is_allowed, depth + 1, answers)
                                   : is_allowed(*step);
    });
  });
  return known->second;
}

bool IsFormulaStep(const Instruction& step) {
  return IsRepeatable(step) || (step.op == Op::kLookUp && step.operands.size() == 1) ||
         CallsMember(step, Intrinsic::kMapToDestructure);
}

// `=` on anything but numbers may call a user's method, or realise a seq.
bool IsComputingStep(const Instruction& step) {
  const auto is_number = [](const Instruction* value) {
    return IsPrimitiveType(value->type) ||
           (value->op == Op::kHostCall && RoleOf(*value->member) == NumericRole::kArithmetic);
  };
  return IsRepeatable(step) ||
         (CallsMember(step, Intrinsic::kEquiv) && std::ranges::all_of(step.operands, is_number));
}

}  // namespace

bool IsRepeatable(const Instruction& instruction) {
  if (instruction.op == Op::kHostCall) return IsPure(*instruction.member);
  return EffectOf(instruction.op) != Effect::kEffect && instruction.op != Op::kScope &&
         instruction.op != Op::kTry;
}

bool ConversionMayThrow(const Instruction& call) {
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const ValueType given = call.operands[i]->type;
    const ValueType wanted = ValueTypeOf(call.member->parameters[i]);
    const bool is_safe = wanted == ValueType::kObject || wanted == ValueType::kBoolean ||
                         SameRepresentation(given, wanted) ||
                         (IsIntegerType(given) && IsFloatingType(wanted));
    if (!is_safe) return true;
  }
  return false;
}

bool IsFormula(const Function& function) {
  Answers answers;
  return ConsistsOf(function, IsFormulaStep, 0, answers);
}

bool OnlyComputes(const Function& function) {
  Answers answers;
  return ConsistsOf(function, IsComputingStep, 0, answers);
}

bool IsAggregate(const Instruction& value) {
  return value.op == Op::kShapedMap || value.op == Op::kVector || value.op == Op::kRestArguments ||
         (value.op == Op::kNewInstance && value.tested->kind == TypeKind::kRecord);
}

bool ReadsPart(const Instruction& user) {
  if (CallsAny(user, {Intrinsic::kNth, Intrinsic::kNthOr})) {
    return user.operands[1]->op == Op::kConstant;
  }
  return user.op == Op::kLookUp ||
         CallsAny(user, {Intrinsic::kMapToDestructure, Intrinsic::kFirst, Intrinsic::kCount});
}

bool IsStage(const Instruction& value) {
  return value.op == Op::kHostCall && value.member->owner == &kPipelinesType;
}

bool IsWalkable(const Instruction& collection) {
  return collection.op == Op::kVector || CallsMember(collection, Intrinsic::kNewRange) ||
         IsStage(collection);
}

bool HasTry(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block* block) { return block->region; });
}

bool Calls(const Function& function, const Function& callee) {
  bool calls = false;
  ForEachInstruction(function, [&](const Instruction& call) { calls |= call.callee == &callee; });
  return calls;
}

bool MakesLazySeq(const Function& function) {
  bool makes = false;
  ForEachInstruction(function, [&](const Instruction& call) {
    makes |= CallsMember(call, Intrinsic::kNewLazySeq);
  });
  return makes;
}

}  // namespace kiln::ir
