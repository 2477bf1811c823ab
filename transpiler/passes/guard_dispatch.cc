// Calls that choose their target at run time test for the likely targets first, and call those
// directly: protocol methods that the unit's own types implement, and unhinted host members.
#include <algorithm>

#include "runtime/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxProtocolTargets = 6;
constexpr size_t kMaxHostTargets = 2;

struct ProtocolTarget {
  const UserType* type;
  Function* method;
};

// A method that a type defines itself wins over metadata and every extension.
std::vector<ProtocolTarget> ProtocolTargets(const Unit& unit, const Instruction& invoke) {
  const Var* var = invoke.operands[0]->var;
  if (invoke.operands[0]->op != Op::kReadVar || !unit.protocols.contains(var)) return {};
  const auto is_protocol = [&](const Type* type) { return type->name == unit.protocols.at(var); };
  std::vector<ProtocolTarget> targets;
  for (const TypeDefinition& definition : unit.types) {
    if (std::ranges::none_of(definition.type->other_interfaces, is_protocol)) continue;
    for (const auto& [name, family] : definition.methods) {
      Function* arity = family->ArityFor(invoke.operands.size() - 1);
      if (arity != nullptr && StringsEqual(name.As<Name>()->name, var->name)) {
        targets.push_back({definition.type, arity});
      }
    }
  }
  if (targets.size() > kMaxProtocolTargets) targets.clear();
  return targets;
}

// Whether arguments of exactly this member's types, a Long standing for an int, certainly select
// it.
bool IsCertainChoice(const HostMember& member, const ast::DynamicHostCall& call) {
  const size_t first = call.has_receiver ? 1 : 0;
  if (call.has_receiver && member.owner != &kStringType) return false;
  const auto parameters = member.parameters.From(first);
  const auto is_exact = [](const Type* type) {
    return type == &kPrimitiveLong || type == &kPrimitiveDouble;
  };
  const auto is_rival = [&](const HostMember* other) {
    return (!call.has_receiver || IsSubtype(member.owner, other->owner)) &&
           !std::ranges::equal(parameters, other->parameters.From(first));
  };
  if (std::ranges::all_of(parameters, is_exact)) return true;
  return std::ranges::none_of(call.candidates, is_rival) &&
         std::ranges::all_of(parameters, [&](const Type* type) {
           return is_exact(type) || type == &kPrimitiveInt || type->kind != TypeKind::kPrimitive;
         });
}

std::vector<const HostMember*> HostTargets(const Instruction& call) {
  std::vector<const HostMember*> targets;
  for (const HostMember* member : call.dynamic_call->candidates) {
    if (targets.size() < kMaxHostTargets && member->parameters.size == call.operands.size() &&
        member->result != &kPrimitiveVoid && IsCertainChoice(*member, *call.dynamic_call)) {
      targets.push_back(member);
    }
  }
  return targets;
}

Instruction* IsA(Builder& code, Instruction* value, const Type* type) {
  return code.Add(
      {.op = Op::kInstanceOf, .type = ValueType::kBoolean, .operands = {value}, .tested = type});
}

Instruction* CallIfTypesFit(Builder& code, const HostMember& member, Instructions arguments,
                            Block* otherwise) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type* type = member.parameters[i];
    if (type == &kObjectType) continue;
    code.Require(type->kind == TypeKind::kPrimitive ? code.Holds(arguments[i], ValueTypeOf(type))
                                                    : IsA(code, arguments[i], type),
                 otherwise);
    if (type != &kPrimitiveInt) continue;
    arguments[i] = code.Add({.op = Op::kHostCall,
                             .type = ValueType::kInt,
                             .operands = {arguments[i]},
                             .member = FindMemberBySymbol("UncheckedLongToInt")});
  }
  return code.Add({.op = Op::kHostCall,
                   .type = ValueTypeOf(member.result),
                   .operands = std::move(arguments),
                   .member = &member});
}

// Returns the block that holds what followed the call, or null if it has no likely target.
Block* GuardCall(Function& function, Block& block, size_t position, Replacements& replacements) {
  const Instruction& call = *block.code[position];
  std::vector<ProtocolTarget> methods;
  std::vector<const HostMember*> members;
  if (call.op == Op::kInvoke) methods = ProtocolTargets(*function.family->unit, call);
  if (call.op == Op::kDynamicHostCall) members = HostTargets(call);
  if (methods.empty() && members.empty()) return nullptr;

  Block* after = CutAt(function, block, position);
  replacements.Add(&call, function.NewParameter(after, ValueType::kObject));
  Builder code{function, &block, call.line};
  for (const auto& [type, method] : methods) {
    Block* next = code.NewBlock();
    // Among several targets, none is the likely one.
    code.Require(IsA(code, call.operands[1], type), next)->is_guard = type == methods.back().type;
    code.Jump(after,
              {code.Call(*method, nullptr, {call.operands.begin() + 1, call.operands.end()})});
    code.block = next;
  }
  for (const HostMember* member : members) {
    Block* next = code.NewBlock();
    code.Jump(after, {CallIfTypesFit(code, *member, call.operands, next)});
    code.block = next;
  }
  Instruction general = call;
  // The method's var is linked, so reading it can wait until it is needed.
  if (!methods.empty()) general.operands[0] = code.Add(*call.operands[0]);
  code.Jump(after, {code.Add(std::move(general))});
  return after;
}

}  // namespace

void GuardDispatch(Function& function) {
  if (function.family == nullptr) return;
  Replacements replacements;
  for (Block* block : std::vector(function.blocks)) {
    for (size_t i = 0; i < block->code.size();) {
      Block* after = GuardCall(function, *block, i, replacements);
      i = after == nullptr ? i + 1 : 0;
      if (after != nullptr) block = after;
    }
  }
  replacements.ApplyTo(function);
  OrderBlocks(function);
}

}  // namespace kiln::ir
