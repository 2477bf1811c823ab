#include "transpiler/passes/traits.h"

#include <algorithm>
#include <map>

#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// How many calls deep a trait is followed. This also ends recursion.
constexpr int kMaxDepth = 4;

// What one inquiry has found so far, by function and depth. Without it, the time would grow with
// the number of paths through the calls.
using Answers = std::map<std::pair<const Function*, int>, bool>;

bool IsFormula(const Function& function, int depth, Answers& answers) {
  const auto [known, is_new] = answers.try_emplace({&function, depth}, false);
  if (!is_new) return known->second;
  if (function.blocks.empty() || depth == kMaxDepth || HasLoop(function) || HasTry(function)) {
    return false;
  }
  known->second = std::ranges::all_of(function.blocks, [&](const Block* block) {
    return std::ranges::all_of(block->code, [&](const Instruction* step) {
      if (step->op == Op::kCall) return IsFormula(*step->callee, depth + 1, answers);
      return IsRepeatable(*step) || (step->op == Op::kLookUp && step->operands.size() == 1) ||
             CallsMember(*step, "MapToDestructure");
    });
  });
  return known->second;
}

}  // namespace

bool IsRepeatable(const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kHostCall: return IsPure(*instruction.member);
    case Op::kUnbox:
    case Op::kCast:
    case Op::kCastReceiver: return true;
    case Op::kTry: return false;
    default: return EffectOf(instruction.op) != Effect::kEffect;
  }
}

bool IsFormula(const Function& function) {
  Answers answers;
  return IsFormula(function, 0, answers);
}

bool IsAggregate(const Instruction& value) {
  return value.op == Op::kShapedMap || value.op == Op::kVector || value.op == Op::kRestArguments ||
         (value.op == Op::kNewInstance && value.tested->kind == TypeKind::kRecord);
}

bool ReadsPart(const Instruction& user) {
  if (CallsMember(user, "Nth") || CallsMember(user, "NthOr")) {
    return user.operands[1]->op == Op::kConstant;
  }
  return user.op == Op::kLookUp || CallsMember(user, "MapToDestructure") ||
         CallsMember(user, "First") || CallsMember(user, "Count");
}

bool IsWalkable(const Instruction& collection) {
  return collection.op == Op::kVector || CallsMember(collection, "NewRange") ||
         (collection.op == Op::kHostCall &&
          std::string_view(collection.member->owner->name) == "kiln.lang.Pipelines");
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
  ForEachInstruction(function,
                     [&](const Instruction& call) { makes |= CallsMember(call, "NewLazySeq"); });
  return makes;
}

}  // namespace kiln::ir
