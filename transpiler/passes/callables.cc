#include "transpiler/passes/callables.h"

#include <algorithm>
#include <map>

#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// How many calls or closures deep a question is followed. This also ends recursion.
constexpr int kMaxDepth = 6;
// How many functions one Callable describes. Closures that wrap one another could go on for ever.
constexpr size_t kMaxDescribed = 24;

// What a clone has been told of a parameter, or of something captured by one.
const Callable* Told(const Instruction& value) {
  if (value.op == Op::kParameter) return value.known.get();
  const Callable* closure = value.op == Op::kCapture ? Told(*value.operands[0]) : nullptr;
  return closure != nullptr && value.index < closure->captures.size()
             ? &closure->captures[value.index]
             : nullptr;
}

Callable Truncated(const Callable& whole, size_t& room) {
  if (whole.family == nullptr || room == 0) return {};
  --room;
  Callable part{whole.family};
  for (const Callable& capture : whole.captures) part.captures.push_back(Truncated(capture, room));
  return part;
}

Callable Describe(const Instruction& value, size_t& room) {
  if (const Callable* told = Told(value)) return Truncated(*told, room);
  Callable callable{KnownFunction(value)};
  if (callable.family == nullptr || room == 0) return {};
  --room;
  for (const Instruction* capture : value.operands) {
    callable.captures.push_back(Describe(*capture, room));
  }
  return callable;
}

// Other units see the exported body, so that their code does not depend on later passes here.
const Function& StableBody(const Function& function) {
  return function.exported_copy != nullptr ? *function.exported_copy : function;
}

// One inquiry. It remembers its answers, or its time would grow with the number of paths.
class CallFinder {
 public:
  const std::vector<bool>& CalledValues(const Function& function, int depth) {
    const auto [known, is_new] =
        answers_.try_emplace({&function, depth}, function.instruction_limit());
    std::vector<bool>& is_called = known->second;
    if (!is_new || depth == kMaxDepth) return is_called;
    ForEachInstruction(function, [&](const Instruction& user) {
      for (size_t i = 0; i < user.operands.size(); ++i) {
        const Instruction& value = *user.operands[i];
        // Deeper down, only what comes from the caller matters.
        const bool matters = depth == 0 || value.op == Op::kParameter || value.op == Op::kCapture;
        if (!matters || is_called[value.id] || !Calls(user, i, depth + 1)) continue;
        is_called[value.id] = true;
        if (value.op == Op::kCapture) is_called[value.operands[0]->id] = true;
      }
    });
    return is_called;
  }

 private:
  bool Calls(const Instruction& user, size_t operand, int depth) {
    if (user.op == Op::kInvoke || IsReduction(user)) return operand == 0;
    if (user.op == Op::kClosure) {
      return std::ranges::any_of(user.family->arities, [&](const auto& arity) {
        return CallsCapture(StableBody(*arity), operand, depth);
      });
    }
    if (user.op != Op::kCall || user.callee->blocks.empty()) return false;
    const Function& callee = StableBody(*user.callee);
    return CalledValues(callee, depth)[callee.entry()->parameters[operand]->id];
  }

  bool CallsCapture(const Function& arity, size_t index, int depth) {
    return !arity.blocks.empty() &&
           std::ranges::any_of(arity.entry()->code, [&](const Instruction* value) {
             return value->op == Op::kCapture && value->index == index &&
                    CalledValues(arity, depth)[value->id];
           });
  }

  std::map<std::pair<const Function*, int>, std::vector<bool>> answers_;
};

// `answers` is by function and depth, for the same reason as a CallFinder's.
bool ReturnsFunction(const Function& function, int depth,
                     std::map<std::pair<const Function*, int>, bool>& answers) {
  const auto [known, is_new] = answers.try_emplace({&function, depth}, false);
  bool& returns = known->second;
  if (!is_new || function.blocks.empty() || depth == kMaxDepth) return returns;
  for (const Block* block : StableBody(function).blocks) {
    if (block->terminator()->op != Op::kReturn) continue;
    const Instruction& result = *block->terminator()->operands[0];
    returns = result.op == Op::kClosure || result.op == Op::kFunctionObject ||
              (result.op == Op::kCall && ReturnsFunction(*result.callee, depth + 1, answers));
    if (!returns) break;
  }
  return returns;
}

}  // namespace

Family* KnownFunction(const Instruction& value) {
  if (value.op == Op::kFunctionObject || value.op == Op::kClosure) return value.family;
  const Callable* told = Told(value);
  return told != nullptr ? told->family : nullptr;
}

Callable Describe(const Instruction& value) {
  size_t room = kMaxDescribed;
  return Describe(value, room);
}

bool KnowsCapture(const Callable& callable) {
  return std::ranges::any_of(callable.captures, &Callable::family);
}

bool IsReduction(const Instruction& instruction) {
  return CallsAny(instruction, {Intrinsic::kReduce, Intrinsic::kReduceFromFirst});
}

const HostMember& WithoutLoop(const Instruction& reduction) {
  return MemberOf(CallsMember(reduction, Intrinsic::kReduce) ? Intrinsic::kReduceUnwalked
                                                             : Intrinsic::kReduceUnwalkedFromFirst);
}

std::vector<bool> FindCalledValues(const Function& function) {
  return CallFinder().CalledValues(function, 0);
}

std::vector<bool> FindCalledParameters(const Function& function) {
  std::vector<bool> is_called(function.parameter_types.size());
  if (function.blocks.empty()) return is_called;
  const Function& body = StableBody(function);
  CallFinder finder;
  for (size_t i = 0; i < is_called.size(); ++i) {
    is_called[i] = finder.CalledValues(body, 1)[body.entry()->parameters[i]->id];
  }
  return is_called;
}

std::vector<Callable> FunctionArguments(const Instruction& call) {
  std::vector<Callable> arguments;
  for (const Instruction* operand : call.operands) arguments.push_back(Describe(*operand));
  // A closure's code knows its own form.
  if (!call.callee->family->is_static && !KnowsCapture(arguments[0])) arguments[0] = {};
  if (std::ranges::none_of(arguments, &Callable::family)) return {};

  const std::vector<bool> is_called = FindCalledParameters(SourceOf(*call.callee));
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!is_called[i]) arguments[i] = {};
  }
  if (std::ranges::none_of(arguments, &Callable::family)) arguments.clear();
  return arguments;
}

bool PassesFunction(const Function& function) {
  bool passes = false;
  ForEachInstruction(function, [&](const Instruction& user) {
    passes |= user.op == Op::kClosure ||
              std::ranges::count(user.operands, Op::kFunctionObject, &Instruction::op) != 0;
  });
  return passes;
}

bool ReturnsFunction(const Function& function) {
  std::map<std::pair<const Function*, int>, bool> answers;
  return ReturnsFunction(function, 0, answers);
}

}  // namespace kiln::ir
