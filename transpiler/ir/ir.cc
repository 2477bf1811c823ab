#include "transpiler/ir/ir.h"

#include <algorithm>

#include "transpiler/interop/cpp_code.h"

namespace kiln::ir {
namespace {

struct TypeEntry {
  std::string_view name;
  const Type* primitive;
  const Type* box;
};

// In the order of ValueType.
constexpr TypeEntry kTypes[] = {
    {"never", nullptr, nullptr},
    {"long", &kPrimitiveLong, &kLongType},
    {"int", &kPrimitiveInt, &kIntegerType},
    {"short", &kPrimitiveShort, &kShortType},
    {"byte", &kPrimitiveByte, &kByteType},
    {"double", &kPrimitiveDouble, &kDoubleType},
    {"float", &kPrimitiveFloat, &kFloatType},
    {"char", &kPrimitiveChar, &kCharacterType},
    {"boolean", &kPrimitiveBoolean, &kBooleanType},
    {"address", &cpp::kAddress, nullptr},
    {"object", nullptr, nullptr},
};

template <typename Field>
ValueType FindType(Field TypeEntry::* field, Field wanted) {
  for (size_t i = 0; i < std::size(kTypes); ++i) {
    if (kTypes[i].*field == wanted) return static_cast<ValueType>(i);
  }
  return ValueType::kObject;
}

struct OpEntry {
  std::string_view name;
  Effect effect;
};

constexpr OpEntry kOps[] = {
#define KILN_OP(name, edn_name, effect) {edn_name, Effect::effect},
#include "transpiler/ir/ops.def"
#undef KILN_OP
};

}  // namespace

bool IsIntegerType(ValueType type) { return type >= ValueType::kLong && type <= ValueType::kByte; }

bool IsFloatingType(ValueType type) {
  return type == ValueType::kDouble || type == ValueType::kFloat;
}

bool IsPrimitiveType(ValueType type) {
  return type != ValueType::kNever && type != ValueType::kObject;
}

bool SameRepresentation(ValueType a, ValueType b) {
  return a == b || (IsIntegerType(a) && IsIntegerType(b)) ||
         (IsFloatingType(a) && IsFloatingType(b));
}

ValueType Join(ValueType a, ValueType b) {
  if (a == ValueType::kNever) return b;
  return b == ValueType::kNever || a == b ? a : ValueType::kObject;
}

ValueType ValueTypeOf(const Type* type) {
  return type == nullptr ? ValueType::kObject : FindType(&TypeEntry::primitive, type);
}

std::string_view NameOf(ValueType type) { return kTypes[static_cast<size_t>(type)].name; }

ValueType ValueTypeNamed(std::string_view name) { return FindType(&TypeEntry::name, name); }

Effect EffectOf(Op op) { return kOps[static_cast<size_t>(op)].effect; }

std::string_view NameOf(Op op) { return kOps[static_cast<size_t>(op)].name; }

Block* Function::NewBlock(const Region* region) {
  Block& block = block_storage_.emplace_back();
  block.region = region;
  block.id = block_storage_.size() - 1;
  blocks.push_back(&block);
  return &block;
}

const Region* Function::NewRegion(const Region* parent) {
  return &regions_.emplace_back(Region{parent});
}

Instruction* Function::NewInstruction(Instruction instruction) {
  instruction.id = instructions_.size();
  return &instructions_.emplace_back(std::move(instruction));
}

Instruction* Function::NewParameter(Block* block, ValueType type, std::string name) {
  Instruction* parameter =
      NewInstruction({.op = Op::kParameter, .type = type, .name = std::move(name)});
  block->parameters.push_back(parameter);
  return parameter;
}

Instruction* Function::NewConstant(Value value) {
  return NewInstruction(
      {.op = Op::kConstant, .type = FindType(&TypeEntry::box, TypeOf(value)), .constant = value});
}

size_t Function::CodeSize() const {
  size_t size = 0;
  for (const Block* block : blocks) size += block->code.size();
  return size;
}

size_t ArityOf(const Function& function) {
  return function.parameter_types.size() - (function.family->is_static ? 0 : 1);
}

Function* Family::ArityFor(size_t argument_count) const {
  Function* variadic = nullptr;
  for (const auto& arity : arities) {
    if (!arity->is_variadic && ArityOf(*arity) == argument_count) return arity.get();
    if (arity->is_variadic && ArityOf(*arity) <= argument_count + 1) variadic = arity.get();
  }
  return variadic;
}

ValueType WantedType(const Function& function, const Instruction& user, size_t operand_index) {
  switch (user.op) {
    case Op::kBind:
    case Op::kBox:
    case Op::kWiden: return user.operands[0]->type;
    case Op::kClosure: return user.family->captures[operand_index].type;
    case Op::kFillClosure:
      return operand_index == 0 ? ValueType::kObject
                                : user.family->captures[operand_index - 1].type;
    case Op::kCall: return user.callee->parameter_types[operand_index];
    case Op::kHostCall: return ValueTypeOf(user.member->parameters[operand_index]);
    case Op::kCppCall: return ValueTypeOf(user.glue->parameters[operand_index]);
    case Op::kBranch:
      return user.operands[0]->type == ValueType::kBoolean ? ValueType::kBoolean
                                                           : ValueType::kObject;
    case Op::kMatchedField: return operand_index == 0 ? ValueType::kObject : ValueType::kBoolean;
    case Op::kCountTailCall:
    case Op::kSwitch: return ValueType::kLong;
    case Op::kReturn: return function.result;
    default: return ValueType::kObject;
  }
}

bool CallsMember(const Instruction& instruction, std::string_view symbol) {
  return instruction.op == Op::kHostCall && instruction.member->native->symbol == symbol;
}

bool IsPure(const HostMember& member) {
  const std::string_view owner = member.owner->name;
  return owner == "kiln.lang.Numbers" || (owner == "java.lang.Math" && member.name != "random");
}

bool IsArithmetic(const HostMember& member) {
  const std::string_view symbol = member.native->symbol;
  return std::string_view(member.owner->name) == "kiln.lang.Numbers" && symbol != "IsNil" &&
         symbol != "ToBoolean" && symbol != "IsNumber" && symbol != "IsInteger";
}

bool AccessesArray(const HostMember& member) {
  const std::string_view symbol = member.native->symbol;
  return symbol.ends_with("ArrayGet") || symbol.ends_with("ArraySet") ||
         symbol.ends_with("ArrayLength") || symbol.ends_with("ArrayBound");
}

bool MayRunClojure(const Instruction& instruction) {
  if (instruction.op != Op::kHostCall) {
    // A map or set literal hashes and compares its keys.
    return instruction.op == Op::kCall || instruction.op == Op::kInvoke ||
           instruction.op == Op::kDynamicHostCall || instruction.op == Op::kMap ||
           instruction.op == Op::kSet;
  }
  const std::string_view owner = instruction.member->owner->name;
  if (instruction.member->is_inert || owner == "kiln.lang.Numbers" ||
      AccessesArray(*instruction.member)) {
    return false;
  }
  return std::ranges::any_of(instruction.member->parameters, [](const Type* parameter) {
    return parameter->kind != TypeKind::kPrimitive;
  });
}

Value Pin(Value value) {
  *static_cast<Value*>(AllocateRoot(sizeof(Value))) = value;
  return value;
}

}  // namespace kiln::ir
