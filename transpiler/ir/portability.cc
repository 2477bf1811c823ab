#include "transpiler/ir/portability.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

bool IsEmptyLiteral(Value constant) {
  const bool is_literal = constant.Is(kPersistentVectorType) || constant.Is(kEmptyListType) ||
                          constant.Is(kPersistentArrayMapType) ||
                          constant.Is(kPersistentHashSetType);
  return is_literal && Count(constant) == 0 && Meta(constant).IsNil();
}

// A closure's family can be linked on demand. A method's or a clone's cannot.
bool CanLink(const Family& family) {
  return family.is_linked || (!family.is_static && !family.is_clone);
}

bool IsPortable(const Unit& unit, const Type* type) {
  if (HostClassSymbol(type) != nullptr) return true;
  const auto is_private = [&](const TypeDefinition& own) {
    return own.type == type && !own.is_exported;
  };
  return HasUserMethods(type) && std::ranges::none_of(unit.types, is_private);
}

bool IsPortable(const Program& program, const Unit& unit, const Instruction& instruction) {
  switch (instruction.op) {
    case Op::kConstant:
      if (instruction.constant.Is(kClassType))
        return HostClassSymbol(AsClass(instruction.constant)) != nullptr &&
               AsClass(instruction.constant)->kind != TypeKind::kPrimitive;
      return instruction.type == ValueType::kInt || ir::IsPortable(instruction.constant) ||
             IsEmptyLiteral(instruction.constant);
    case Op::kCast:
    case Op::kCastReceiver:
    case Op::kInstanceOf:
    case Op::kHasType:
    case Op::kNewInstance: return IsPortable(unit, instruction.tested);
    case Op::kLookUp: return ir::IsPortable(instruction.constant);
    case Op::kShapedMap:
      for (const Value key : Each(instruction.constant)) {
        if (!ir::IsPortable(key)) return false;
      }
      return true;
    case Op::kReadVar:
    case Op::kMethodAt:
      return RuntimeVarSymbol(instruction.var) == nullptr &&
             !program.undefined_vars.contains(instruction.var) &&
             !program.replaced_vars.contains(instruction.var);
    case Op::kCall: return CanLink(*instruction.callee->family);
    case Op::kFunctionObject:
    case Op::kClosure:
    case Op::kCapture:
    case Op::kDropCaptures: return CanLink(*instruction.family);
    case Op::kGetField:
    case Op::kSetField: return !instruction.is_volatile;
    case Op::kParameter:
    case Op::kUnbox:
    case Op::kRestArguments:
    case Op::kSwitch:
    case Op::kSame:
    case Op::kInvoke:
    case Op::kVector:
    case Op::kHostCall:
    case Op::kJump:
    case Op::kBranch:
    case Op::kReturn:
    case Op::kThrow: return true;
    case Op::kBox:
    case Op::kWiden:
    case Op::kHolds:
    case Op::kLiteral:
    case Op::kRelease:
    case Op::kDefineRoot:
    case Op::kDefineMeta:
    case Op::kAssignVar:
    case Op::kFillClosure:
    case Op::kCountTailCall:
    case Op::kLoad:
    case Op::kMatchLayout:
    case Op::kMatchPlaces:
    case Op::kMatchedField:
    case Op::kMap:
    case Op::kSet:
    case Op::kDynamicHostCall:
    case Op::kCppSlot:
    case Op::kCppCall:
    case Op::kStop:
    case Op::kBind:
    case Op::kShow:
    case Op::kCount:
    case Op::kTry:
    case Op::kScope:
    case Op::kUnreachable: break;
  }
  return false;
}

bool IsPortable(const Program& program, const Function& function) {
  const Unit& unit = *function.family->unit;
  bool is_portable = true;
  ForEachInstruction(function, [&](Instruction& instruction) {
    is_portable &= IsPortable(program, unit, instruction);
    ForEachUse(instruction, [&](const Instruction* value) {
      is_portable &= !IsFloating(*value) || IsPortable(program, unit, *value);
    });
  });
  return is_portable;
}

// No var's name starts with a space. A class name is numbered within its own definition, so an edit
// elsewhere in the unit does not change this one.
void LinkClosure(Family& family) {
  std::string name = " " + family.class_name.substr(family.class_name.find('$') + 1);
  while (std::ranges::count(family.unit->families, name, &Family::var_name) != 0) name += "'";
  family.var_name = name;
  family.is_linked = true;
}

}  // namespace

bool IsPortable(Value constant) {
  if (IsKeyword(constant)) {
    const auto is_plain = [](Value part) {
      const std::string text = ToUtf8(part);
      return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("-_?!*.").find(c) != std::string_view::npos;
      });
    };
    const Name& parts = *constant.As<Name>();
    return is_plain(parts.name) && (parts.ns.IsNil() || is_plain(parts.ns));
  }
  if (IsString(constant)) {
    return std::ranges::all_of(ToUtf16(constant), [](char16_t c) { return c >= ' ' && c <= '~'; });
  }
  return constant.IsNil() || constant.IsBoolean() || IsLong(constant) || constant.IsDouble() ||
         (constant.IsChar() && constant.AsChar() >= ' ' && constant.AsChar() <= '~');
}

void ExportBody(const Program& program, Function& function,
                const std::function<void(Function& arity)>& prepare) {
  if (function.exported_copy != nullptr || !IsPortable(program, function)) return;
  function.exported_copy = std::make_unique<Function>();
  CopyFunction(function, *function.exported_copy);
  ForEachInstruction(*function.exported_copy, [&](const Instruction& instruction) {
    Family* family =
        instruction.callee != nullptr ? instruction.callee->family : instruction.family;
    if (family == nullptr || family->is_linked) return;
    LinkClosure(*family);
    for (const auto& arity : family->arities) prepare(*arity);
  });
}

const Function* BodyToCopy(const Function& function, const Unit* unit) {
  if (function.family->unit != nullptr && function.family->unit != unit) {
    return function.exported_copy.get();
  }
  return function.blocks.empty() ? nullptr : &function;
}

}  // namespace kiln::ir
