// Calls of protocol methods and multimethods. A protocol call tests for the unit's own types and
// calls their methods directly, and has an inline cache for the rest. A multimethod's call is taken
// apart, so that each site has jumps of its own for the processor to predict.
#include <algorithm>
#include <map>

#include "runtime/clojure/lang/multi_fn.h"
#include "runtime/core/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxProtocolTargets = 6;
constexpr size_t kMaxCachedArguments = 4;

// The var that an instruction calls with at least one argument, or null.
Var* CalledVar(const Instruction& invoke) {
  const bool calls_var = invoke.op == Op::kInvoke && invoke.operands.size() > 1 &&
                         invoke.operands[0]->op == Op::kReadVar;
  return calls_var ? invoke.operands[0]->var : nullptr;
}

struct ProtocolTarget {
  const UserType* type;
  Function* method;
};

// A method that a type defines itself wins over metadata and every extension.
std::vector<ProtocolTarget> ProtocolTargets(const Unit& unit, const Var* var, size_t arity) {
  const auto is_protocol = [&](const Type* type) { return type->name == unit.protocols.at(var); };
  std::vector<ProtocolTarget> targets;
  for (const TypeDefinition& definition : unit.types) {
    if (std::ranges::none_of(definition.type->listed_interfaces(), is_protocol)) continue;
    if (definition.type->form == ClassForm::kProxy) continue;  // `update-proxy` replaces methods
    for (const auto& [name, family] : definition.methods) {
      Function* method = family->ArityFor(arity);
      if (method != nullptr && StringsEqual(name.As<Name>()->name, var->name)) {
        targets.push_back({definition.type, method});
      }
    }
  }
  return targets;
}

// Whether `value` is the instance that `function`, a method of exactly this type, was called on.
bool IsOwnInstance(const Function& function, const Instruction& value, const UserType* type) {
  const Instructions& parameters = function.entry()->parameters;
  if (parameters.empty() || parameters[0] != &value || type->MayHaveSubclasses()) return false;
  const auto definition =
      std::ranges::find(function.family->unit->types, type, &TypeDefinition::type);
  return std::ranges::count(definition->methods, function.family,
                            &TypeDefinition::Method::function) != 0;
}

void GuardProtocolCall(Builder& code, const Instruction& call, Block* after) {
  Var* var = CalledVar(call);
  const Instructions arguments(call.operands.begin() + 1, call.operands.end());
  std::vector<ProtocolTarget> targets =
      ProtocolTargets(*code.function.family->unit, var, arguments.size());
  for (const auto& [type, method] : targets) {
    if (IsOwnInstance(code.function, *arguments[0], type)) {
      return code.Jump(after, {code.Call(*method, nullptr, arguments)});
    }
  }
  if (targets.size() > kMaxProtocolTargets) targets.clear();
  for (const auto& [type, method] : targets) {
    Block* next = code.NewBlock();
    // Among several targets, none is the likely one.
    const Op test = type->MayHaveSubclasses() ? Op::kHasType : Op::kInstanceOf;
    code.Require(code.Test(test, arguments[0], type), next)->is_guard = type == targets.back().type;
    code.Jump(after, {code.Call(*method, nullptr, arguments)});
    code.block = next;
  }
  // The method's var is linked, so reading it can wait until it is needed.
  Instruction general = call;
  general.operands[0] =
      arguments.size() <= kMaxCachedArguments
          ? code.Add({.op = Op::kMethodAt, .operands = {arguments[0]}, .var = var})
          : code.Add(*call.operands[0]);
  code.Jump(after, {code.Add(std::move(general))});
}

// The dispatch function of each multimethod that the unit defines: likely, but not certain.
using Multimethods = std::map<const Var*, const Instruction*>;

Multimethods FindMultimethods(const Unit& unit) {
  Multimethods multimethods;
  for (const Function& form : unit.forms) {
    ForEachInstruction(form, [&](const Instruction& def) {
      if (def.op != Op::kDefineRoot || !CallsMember(*def.operands[0], Intrinsic::kNewMultiFn))
        return;
      const Instruction* dispatch = def.operands[0]->operands[1];
      multimethods[def.var] = dispatch->op == Op::kCast ? dispatch->operands[0] : dispatch;
    });
  }
  return multimethods;
}

void SplitMultimethodCall(Builder& code, const Instruction& call, const Instruction& likely,
                          Block* after) {
  const auto call_on_arguments = [&](Builder& place, Instruction* function) {
    Instruction invoke = call;
    invoke.operands[0] = function;
    return place.Add(std::move(invoke));
  };
  Instruction* multimethod = call.operands[0];
  Builder other{code.function, code.NewBlock(), code.line};
  other.Jump(after, {call_on_arguments(other, multimethod)});

  code.Require(code.Test(Op::kHasType, multimethod, &kMultiFnType), other.block);
  Instruction* dispatch = code.Member(Intrinsic::kMultiFnDispatchFn, {multimethod});
  if (IsFloating(likely)) {
    Instruction* known = code.function.NewInstruction(likely);
    code.Require(
        code.Add({.op = Op::kSame, .type = ValueType::kBoolean, .operands = {dispatch, known}}),
        other.block);
    dispatch = known;
  }
  Instruction* method = code.Member(Intrinsic::kMultiFnRequireMethod,
                                    {multimethod, call_on_arguments(code, dispatch)});
  code.Jump(after, {call_on_arguments(code, method)});
}

}  // namespace

void GuardDispatch(Program& program) {
  for (Unit& unit : program.units) {
    const Multimethods multimethods = FindMultimethods(unit);
    for (Function* function : FunctionsOf(unit)) {
      if (function->family == nullptr) continue;
      ExpandWhere(
          *function,
          [&](const Instruction& call) { return unit.protocols.contains(CalledVar(call)); },
          GuardProtocolCall);
      ExpandWhere(
          *function,
          [&](const Instruction& call) { return multimethods.contains(CalledVar(call)); },
          [&](Builder& code, const Instruction& call, Block* after) {
            SplitMultimethodCall(code, call, *multimethods.at(CalledVar(call)), after);
          });
    }
  }
}

}  // namespace kiln::ir
