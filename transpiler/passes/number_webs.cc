#include "transpiler/passes/number_webs.h"

#include <numeric>

#include "transpiler/ir/graph.h"
#include "transpiler/passes/count_ranges.h"
#include "transpiler/passes/narrowing.h"

namespace kiln::ir {

void Evidence::Add(const Evidence& other) {
  of_integer |= other.of_integer;
  of_double |= other.of_double;
  boxed_operations += other.boxed_operations;
}

// An integer constant is common among doubles, and a double among integers is not.
ValueType Evidence::Guess() const {
  if (of_double) return ValueType::kDouble;
  return of_integer ? ValueType::kLong : ValueType::kObject;
}

NumberWebs::NumberWebs(const Function& function)
    : parents_(function.instruction_limit()), evidence_(function.instruction_limit()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  ForEachInstruction(function, [&](const Instruction& instruction) {
    if (instruction.op == Op::kHostCall) AddHostCall(instruction);
    for (const Edge& edge : instruction.edges) {
      for (size_t i = 0; i < edge.arguments.size(); ++i) {
        Unite(*edge.target->parameters[i], *edge.arguments[i]);
      }
    }
    if (instruction.callee != &function) return;
    for (size_t i = 0; i < instruction.operands.size(); ++i) {
      Unite(*function.entry()->parameters[i], *instruction.operands[i]);
    }
  });
}

void NumberWebs::AddHostCall(const Instruction& call) {
  if (const Instruction* range = WalkedRange(call)) {
    // With bounds of a known type, the walk becomes a counted loop.
    if (!CallsMember(call, Intrinsic::kWalkItem)) return;
    Of(call).of_integer = true;
    for (const Instruction* operand : range->operands) Of(*operand).Add({true, false, 1});
  }
  const NumericRole role = RoleOf(*call.member);
  if (role == NumericRole::kNone) return;
  if (role == NumericRole::kTakesInteger || role == NumericRole::kTakesDouble) {
    Of(*call.operands[0])
        .Add({role == NumericRole::kTakesInteger, role == NumericRole::kTakesDouble,
              CallsMember(call, Intrinsic::kBitOperand) ? 1U : 0U});
    return;
  }
  for (const Instruction* operand : call.operands) {
    if (role != NumericRole::kDivision || !IsIntegerType(operand->type)) Unite(call, *operand);
  }
  // `=` is asked of anything, so by itself it does not make a number of its operands.
  const auto is_primitive = [](const Instruction* value) { return IsPrimitiveType(value->type); };
  if (!CallsMember(call, Intrinsic::kEquiv) || is_primitive(call.operands[0]) ||
      is_primitive(call.operands[1])) {
    ++Of(call).boxed_operations;
  }
}

void NumberWebs::Unite(const Instruction& a, const Instruction& b) {
  for (const Instruction* value : {&a, &b}) {
    Of(*value).Add({IsIntegerType(value->type), IsFloatingType(value->type)});
  }
  if (Root(a.id) == Root(b.id)) return;
  const Evidence absorbed = Of(b);
  parents_[Root(b.id)] = Root(a.id);
  Of(a).Add(absorbed);
}

size_t NumberWebs::Root(size_t id) {
  while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
  return id;
}

}  // namespace kiln::ir
