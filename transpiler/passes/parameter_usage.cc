#include "transpiler/passes/parameter_usage.h"

#include "transpiler/ir/graph.h"
#include "transpiler/passes/narrowing.h"
#include "transpiler/passes/number_webs.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

bool GainsFromTypes(const Instruction& user) {
  switch (user.op) {
    case Op::kHostCall:
      return RoleOf(*user.member) != NumericRole::kNone || CallsMember(user, Intrinsic::kNewRange);
    case Op::kCall: return !user.callee->is_fallback;
    case Op::kJump:
    case Op::kReturn: return true;
    default: return false;
  }
}

}  // namespace

std::vector<ParameterUsage> FindParameterUsage(const Function& function) {
  std::vector<bool> gains(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& instruction) {
    if (!GainsFromTypes(instruction)) return;
    ForEachUse(instruction, [&](const Instruction* value) { gains[value->id] = true; });
  });

  NumberWebs webs(function);
  // A guard costs about what one boxed operation does.
  const size_t worthwhile_operations = HasLoop(function) || CallsItself(function) ? 1 : 2;
  std::vector<ParameterUsage> usage;
  for (const Instruction* parameter : function.entry()->parameters) {
    ParameterUsage& entry = usage.emplace_back();
    if (parameter->type != ValueType::kObject || !gains[parameter->id]) continue;
    entry.gains_from_type = true;
    const Evidence& evidence = webs.Of(*parameter);
    if (evidence.boxed_operations >= worthwhile_operations) entry.guess = evidence.Guess();
  }
  return usage;
}

}  // namespace kiln::ir
