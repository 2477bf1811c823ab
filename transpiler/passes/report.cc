#include "transpiler/passes/report.h"

#include <algorithm>
#include <set>

#include "runtime/core/text/utf8.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/narrowing.h"

namespace kiln::ir {
namespace {

std::string Quoted(const std::string& name) { return "`" + name + "`"; }

// Where a value of unknown type comes from, as a sentence.
std::string Origin(const Function& function, const Instruction& value) {
  const std::string subject = value.name.empty() ? "a value" : Quoted(value.name);
  switch (value.op) {
    case Op::kRelease: return Origin(function, *value.operands[0]);
    case Op::kParameter:
      return subject + (std::ranges::count(function.entry()->parameters, &value) != 0
                            ? " is a parameter"
                            : " differs between branches or turns of a loop");
    case Op::kMethodAt:
      return "the protocol method " + QualifiedName(value.var) + " has an inline cache";
    case Op::kCapture: return subject + " is captured from an outer function";
    case Op::kReadVar:
      return "the var " + QualifiedName(value.var) + " is open, or gets its value at run time";
    case Op::kLookUp:
    case Op::kMatchedField: return subject + " is read from a map";
    case Op::kGetField: return subject + " is a field without a hint";
    case Op::kCall:
      return subject + " is the result of " +
             Quoted(value.callee->family->var_name.empty() ? value.callee->family->class_name
                                                           : value.callee->family->var_name);
    case Op::kHostCall:
      return subject + " is the result of " + Quoted(std::string(value.member->name));
    default: return subject + " is the result of a dynamic call";
  }
}

std::string BoxedArithmetic(const Function& function, const Instruction& call) {
  const NumericRole role = RoleOf(*call.member);
  if ((role != NumericRole::kArithmetic && role != NumericRole::kDivision) ||
      CallsMember(call, Intrinsic::kEquiv)) {
    return "";
  }
  const std::string operation = "boxed " + std::string(call.member->name) + ": ";
  for (const Instruction* operand : call.operands) {
    if (operand->op == Op::kBox || operand->op == Op::kConstant) continue;
    // The operation that first met the unknown value has the finding.
    if (operand->op == Op::kHostCall && IsArithmetic(*operand->member)) return "";
    return operation + Origin(function, *operand);
  }
  return operation + "the type of its result depends on the numbers";
}

std::string Finding(const Function& function, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kHostCall: return BoxedArithmetic(function, instruction);
    case Op::kInvoke: return "dynamic call: " + Origin(function, *instruction.operands[0]);
    case Op::kDynamicHostCall:
      return "member " + Quoted(ToUtf8(instruction.dynamic_call->name.As<Name>()->name)) +
             " chosen at run time: a type hint would fix it";
    case Op::kClosure:
      return "closure allocated: it is stored, or passed to code that is not inlined";
    case Op::kVector:
    case Op::kShapedMap:
      return std::string(instruction.op == Op::kVector ? "vector" : "map") +
             " allocated: it is returned, stored or passed on";
    default: return "";
  }
}

}  // namespace

std::string OptimizationReport(Unit& unit) {
  std::set<std::pair<int, std::string>> findings;
  for (const Function* function : FunctionsOf(unit)) {
    // Top-level code runs once, and the code behind a failed guard seldom.
    if (function->family == nullptr || function->is_fallback || function->guarded_version) continue;
    ForEachInstruction(*function, [&](const Instruction& instruction) {
      std::string finding = Finding(*function, instruction);
      if (!finding.empty()) findings.emplace(instruction.line, std::move(finding));
    });
  }
  std::string text;
  for (const auto& [line, finding] : findings) {
    text += unit.path + ":" + std::to_string(line) + ": " + finding + "\n";
  }
  return text;
}

}  // namespace kiln::ir
