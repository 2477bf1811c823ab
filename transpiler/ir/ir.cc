#include "transpiler/ir/ir.h"

#include <algorithm>

#include "transpiler/tree/cpp_code.h"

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
  Calling calling;
  Attribute attribute;
};

constexpr OpEntry kOps[] = {
#define KILN_OP(name, edn_name, effect, calling, attribute) \
  {edn_name, Effect::effect, Calling::calling, Attribute::attribute},
#include "transpiler/ir/ops.def"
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

Calling CallingOf(Op op) { return kOps[static_cast<size_t>(op)].calling; }

Attribute AttributeOf(Op op) { return kOps[static_cast<size_t>(op)].attribute; }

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
    case Op::kParameter:
    case Op::kConstant:
    case Op::kFunctionObject:
    case Op::kUnbox:
    case Op::kHolds:
    case Op::kSame:
    case Op::kLiteral:
    case Op::kRelease:
    case Op::kReadVar:
    case Op::kDefineRoot:
    case Op::kDefineMeta:
    case Op::kAssignVar:
    case Op::kCapture:
    case Op::kDropCaptures:
    case Op::kInvoke:
    case Op::kMethodAt:
    case Op::kLoad:
    case Op::kLookUp:
    case Op::kMatchLayout:
    case Op::kMatchPlaces:
    case Op::kVector:
    case Op::kShapedMap:
    case Op::kMap:
    case Op::kSet:
    case Op::kRestArguments:
    case Op::kDynamicHostCall:
    case Op::kCast:
    case Op::kCastReceiver:
    case Op::kInstanceOf:
    case Op::kHasType:
    case Op::kNewInstance:
    case Op::kGetField:
    case Op::kSetField:
    case Op::kCppSlot:
    case Op::kStop:
    case Op::kShow:
    case Op::kCount:
    case Op::kJump:
    case Op::kTry:
    case Op::kScope:
    case Op::kThrow:
    case Op::kUnreachable: break;
  }
  return ValueType::kObject;
}

Intrinsic IntrinsicOf(const Instruction& instruction) {
  return instruction.op == Op::kHostCall ? IntrinsicOf(*instruction.member) : Intrinsic::kNone;
}

bool CallsAny(const Instruction& instruction, std::initializer_list<Intrinsic> intrinsics) {
  return std::ranges::count(intrinsics, IntrinsicOf(instruction)) != 0;
}

bool MayRunClojure(const Instruction& instruction) {
  return instruction.op == Op::kHostCall ? !IsInert(*instruction.member)
                                         : CallingOf(instruction.op) == Calling::kClojure;
}

Value Pin(Value value) {
  *static_cast<Value*>(AllocateRoot(sizeof(Value))) = value;
  return value;
}

}  // namespace kiln::ir
