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
template <typename Answer>
using Answers = std::map<std::pair<const Function*, int>, Answer>;

const std::vector<bool>& FindCalledParameters(const Function& function, int depth,
                                              Answers<std::vector<bool>>& answers) {
  const auto [known, is_new] =
      answers.try_emplace({&function, depth}, function.parameter_types.size());
  std::vector<bool>& is_called = known->second;
  if (!is_new) return is_called;
  if (function.blocks.empty() || depth == kMaxDepth) return is_called;
  const Instructions& parameters = function.entry()->parameters;
  const auto index_of = [&](const Instruction* value) -> size_t {
    return std::ranges::find(parameters, value) - parameters.begin();
  };

  ForEachInstruction(function, [&](const Instruction& user) {
    if (user.op == Op::kInvoke && index_of(user.operands[0]) < parameters.size()) {
      is_called[index_of(user.operands[0])] = true;
    }
    if (user.op != Op::kCall || user.callee == &function) return;
    for (size_t i = 0; i < user.operands.size(); ++i) {
      const size_t index = index_of(user.operands[i]);
      if (index == parameters.size() || is_called[index]) continue;
      is_called[index] = FindCalledParameters(*user.callee, depth + 1, answers)[i];
    }
  });
  return is_called;
}

bool IsFormula(const Function& function, int depth, Answers<bool>& answers) {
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

Family* KnownFunction(const Instruction& value) {
  const bool names_itself =
      value.op == Op::kFunctionObject || value.op == Op::kClosure || value.op == Op::kParameter;
  return names_itself ? value.family : nullptr;
}

std::vector<bool> FindCalledParameters(const Function& function) {
  Answers<std::vector<bool>> answers;
  return FindCalledParameters(function, 0, answers);
}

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
  Answers<bool> answers;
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

bool HasTry(const Function& function) {
  return std::ranges::any_of(function.blocks, [](const Block* block) { return block->region; });
}

bool CallsItself(const Function& function) {
  bool calls = false;
  ForEachInstruction(function, [&](const Instruction& call) { calls |= call.callee == &function; });
  return calls;
}

}  // namespace kiln::ir
