// Values that meet in boxed arithmetic tend to be of one type, so they are gathered into webs. A
// primitive that joins a web, such as the 1 of `(- n 1)`, is evidence for all of it.
#include "transpiler/passes/parameter_usage.h"

#include <numeric>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/narrowing.h"

namespace kiln::ir {
namespace {

class Webs {
 public:
  struct Evidence {
    bool of_integer = false;
    bool of_double = false;
    size_t boxed_operations = 0;
  };

  explicit Webs(size_t size) : parents_(size), evidence_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Evidence& Of(const Instruction& value) { return evidence_[Root(value.id)]; }

  void Unite(const Instruction& a, const Instruction& b) {
    for (const Instruction* value : {&a, &b}) {
      Of(*value).of_integer |= IsIntegerType(value->type);
      Of(*value).of_double |= IsFloatingType(value->type);
    }
    if (Root(a.id) == Root(b.id)) return;
    const Evidence absorbed = Of(b);
    parents_[Root(b.id)] = Root(a.id);
    Of(a).of_integer |= absorbed.of_integer;
    Of(a).of_double |= absorbed.of_double;
    Of(a).boxed_operations += absorbed.boxed_operations;
  }

 private:
  size_t Root(size_t id) {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }

  std::vector<size_t> parents_;
  std::vector<Evidence> evidence_;
};

void AddHostCall(const Instruction& call, Webs& webs) {
  const NumericRole role = RoleOf(*call.member);
  if (role == NumericRole::kNone) return;
  const Instruction& first = *call.operands[0];
  if (role == NumericRole::kTakesInteger || role == NumericRole::kTakesDouble) {
    (role == NumericRole::kTakesInteger ? webs.Of(first).of_integer : webs.Of(first).of_double) =
        true;
    return;
  }
  for (const Instruction* operand : call.operands) {
    if (role != NumericRole::kDivision || !IsIntegerType(operand->type)) webs.Unite(call, *operand);
  }
  ++webs.Of(call).boxed_operations;
}

bool GainsFromTypes(const Instruction& user) {
  switch (user.op) {
    case Op::kHostCall: return RoleOf(*user.member) != NumericRole::kNone;
    case Op::kUnbox:
    case Op::kCall:
    case Op::kJump:
    case Op::kReturn: return true;
    default: return false;
  }
}

}  // namespace

std::vector<ParameterUsage> FindParameterUsage(const Function& function) {
  const Instructions& parameters = function.entry()->parameters;
  Webs webs(function.instruction_limit());
  std::vector<bool> gains(function.instruction_limit());
  bool repeats = HasLoop(function);

  ForEachInstruction(function, [&](Instruction& instruction) {
    if (GainsFromTypes(instruction)) {
      ForEachUse(instruction, [&](const Instruction* value) { gains[value->id] = true; });
    }
    if (instruction.op == Op::kHostCall) AddHostCall(instruction, webs);
    for (const Edge& edge : instruction.edges) {
      for (size_t i = 0; i < edge.arguments.size(); ++i) {
        webs.Unite(*edge.target->parameters[i], *edge.arguments[i]);
      }
    }
    if (instruction.op == Op::kCall && instruction.callee == &function) {
      repeats = true;
      for (size_t i = 0; i < parameters.size(); ++i) {
        webs.Unite(*parameters[i], *instruction.operands[i]);
      }
    }
  });

  std::vector<ParameterUsage> usage;
  for (const Instruction* parameter : parameters) {
    ParameterUsage& entry = usage.emplace_back();
    if (parameter->type != ValueType::kObject || !gains[parameter->id]) continue;
    entry.gains_from_type = true;
    // A guard costs about what one boxed operation does.
    const Webs::Evidence& evidence = webs.Of(*parameter);
    if (evidence.boxed_operations < (repeats ? 1U : 2U)) continue;
    if (evidence.of_integer) entry.guess = ValueType::kLong;
    if (evidence.of_double) entry.guess = ValueType::kDouble;
  }
  return usage;
}

}  // namespace kiln::ir
