// An unhinted host call tests for its likely targets, and calls those directly: the members of the
// unit's own types, then those of built-in classes, and then any method that the receiver has.
#include <algorithm>

#include "runtime/core/host/lacking.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"

namespace kiln::ir {
namespace {

// With more candidates than this, none is likely.
constexpr size_t kMaxTargets = 3;

// A method, or else the index of a field.
struct OwnMember {
  const UserType* type;
  Function* method;
  size_t field;
};

// The index of the field that the call certainly reads, or else the number of fields. Any method
// of the name comes first, whether the type defines it or inherits it.
size_t FieldReadBy(const ast::DynamicHostCall& call, const TypeDefinition& definition) {
  const Values fields = definition.type->field_names;
  const auto is_named = [&](Value name) { return IsSameMemberName(name, call.name); };
  const auto is_own = [&](const auto& method) {
    const auto& [name, family] = method;
    return is_named(name) && family->ArityFor(1) != nullptr;
  };
  const auto is_inherited = [&](const HostMember* member) {
    return IsSubtype(definition.type, member->owner);
  };
  const bool has_method =
      !IsFieldSelector(call.name) && (std::ranges::any_of(definition.methods, is_own) ||
                                      std::ranges::any_of(call.candidates, is_inherited));
  // The fields of a reify are not public.
  if (call.arguments.size() != 1 || has_method || !definition.is_exported) return fields.size;
  return std::ranges::find_if(fields, is_named) - fields.begin();
}

std::vector<OwnMember> OwnMembers(const Unit& unit, const Instruction& call) {
  std::vector<OwnMember> members;
  const Value name = call.dynamic_call->name;
  for (const TypeDefinition& definition : unit.types) {
    // Its methods are hidden while it calls those that it inherits.
    if (definition.type->form == ClassForm::kProxy || definition.type->superclass != &kObjectType)
      continue;
    std::vector<Function*> methods;
    for (const auto& [method_name, family] : definition.methods) {
      Function* arity = family->ArityFor(call.operands.size());
      if (method_name == name && arity != nullptr) methods.push_back(arity);
    }
    const size_t field = FieldReadBy(*call.dynamic_call, definition);
    if (methods.size() == 1) {
      members.push_back({definition.type, methods[0], 0});
    } else if (field < definition.type->field_names.size) {
      members.push_back({definition.type, nullptr, field});
    }
  }
  if (!call.dynamic_call->has_receiver || members.size() > kMaxTargets) members.clear();
  return members;
}

// Whether a receiver of exactly this member's class, and arguments of its types, a Long standing
// for an int, certainly select it.
bool IsCertainChoice(const HostMember& member, const ast::DynamicHostCall& call) {
  const size_t first = call.has_receiver ? 1 : 0;
  if (call.has_receiver &&
      (member.owner->kind != TypeKind::kClass || member.owner == &kObjectType)) {
    return false;
  }
  const auto parameters = member.parameters.From(first);
  const auto is_exact = [](const Type* type) {
    return type == &kPrimitiveLong || type == &kPrimitiveDouble || type == &kPrimitiveChar;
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

std::vector<const HostMember*> BuiltInMembers(const Instruction& call) {
  std::vector<const HostMember*> members;
  if (HasLackingRival(call.dynamic_call->lacking)) return members;
  for (const HostMember* member : call.dynamic_call->candidates) {
    if (member->native != nullptr && member->parameters.size == call.operands.size() &&
        IsCertainChoice(*member, *call.dynamic_call)) {
      members.push_back(member);
    }
  }
  // Strings are so common that their methods come first, and are likely even among many.
  if (call.dynamic_call->has_receiver) {
    const auto others = std::ranges::stable_partition(
        members, [](const HostMember* member) { return member->owner == &kStringType; });
    if (members.size() > kMaxTargets) members.erase(others.begin(), others.end());
  }
  members.resize(std::min(members.size(), kMaxTargets));
  return members;
}

Instruction* CallIfTypesFit(Builder& code, const HostMember& member, const Instruction& call,
                            Block* otherwise) {
  Instructions arguments = call.operands;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type* type = member.parameters[i];
    if (type == &kObjectType) continue;
    if (type == &kPrimitiveChar) type = &kCharacterType;
    const Op test = i == 0 && call.dynamic_call->has_receiver ? Op::kHasType : Op::kInstanceOf;
    code.Require(type->kind == TypeKind::kPrimitive ? code.Holds(arguments[i], ValueTypeOf(type))
                                                    : code.Test(test, arguments[i], type),
                 otherwise);
    if (type == &kPrimitiveInt)
      arguments[i] = code.Member(Intrinsic::kUncheckedLongToInt, {arguments[i]});
  }
  Instruction* result = code.Member(member, std::move(arguments));
  return member.result == &kPrimitiveVoid ? code.function.NewConstant(kNil) : result;
}

bool DefinesMethodFor(const TypeDefinition& definition, const Instruction& call) {
  return std::ranges::any_of(definition.methods, [&](const TypeDefinition::Method& method) {
    const auto& [name, family] = method;
    return name == call.dynamic_call->name && family->ArityFor(call.operands.size()) != nullptr;
  });
}

// The call most likely means a method of the receiver's own if no built-in class has the name, or
// if too many of the unit's types have it to test for each.
bool MayCallOwnMethod(const Unit& unit, const Instruction& call) {
  const ast::DynamicHostCall& dynamic = *call.dynamic_call;
  if (!dynamic.has_receiver || IsFieldSelector(dynamic.name)) return false;
  const auto defines_it = [&](const TypeDefinition& type) { return DefinesMethodFor(type, call); };
  return dynamic.candidates.empty() ||
         static_cast<size_t>(std::ranges::count_if(unit.types, defines_it)) > kMaxTargets;
}

void GuardCall(Builder& code, const Instruction& call, Block* after) {
  for (const auto& [type, method, field] : OwnMembers(*code.function.family->unit, call)) {
    Block* next = code.NewBlock();
    code.Require(code.Test(Op::kHasType, call.operands[0], type), next);
    code.Jump(after,
              {method != nullptr
                   ? code.Call(*method, nullptr, call.operands)
                   : code.Add({.op = Op::kGetField, .operands = call.operands, .index = field})});
    code.block = next;
  }
  for (const HostMember* member : BuiltInMembers(call)) {
    Block* next = code.NewBlock();
    code.Jump(after, {CallIfTypesFit(code, *member, call, next)});
    code.block = next;
  }
  if (MayCallOwnMethod(*code.function.family->unit, call)) {
    Block* next = code.NewBlock();
    Instructions operands = call.operands;
    Instruction* method = code.Member(
        Intrinsic::kFindOwnMethod, {operands[0], code.function.NewConstant(call.dynamic_call->name),
                                    code.function.NewConstant(Fixnum(std::ssize(operands)))});
    code.Require(method, next);
    operands.insert(operands.begin(), method);
    code.Jump(after, {code.Add({.op = Op::kInvoke, .operands = operands})});
    code.block = next;
  }
  code.Jump(after, {code.Add(call)});
}

}  // namespace

void GuardMembers(Function& function) {
  if (function.family == nullptr) return;
  const auto has_likely_target = [&](const Instruction& call) {
    return call.op == Op::kDynamicHostCall &&
           (MayCallOwnMethod(*function.family->unit, call) ||
            !OwnMembers(*function.family->unit, call).empty() || !BuiltInMembers(call).empty());
  };
  ExpandWhere(function, has_likely_target, GuardCall);
}

}  // namespace kiln::ir
