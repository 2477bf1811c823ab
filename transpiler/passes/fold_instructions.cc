// Folding: an instruction whose result is certain gives way to that result.
#include "runtime/core/text/names.h"
#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/callables.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

// Whether a value is certainly neither nil nor false.
bool IsCertainlyTruthy(const Instruction& value) {
  switch (value.op) {
    case Op::kConstant: return value.constant.IsTruthy();
    case Op::kFunctionObject:
    case Op::kClosure:
    case Op::kVector:
    case Op::kShapedMap:
    case Op::kMap:
    case Op::kSet:
    case Op::kRestArguments:
    case Op::kNewInstance: return true;
    default: return IsPrimitiveType(value.type) && value.type != ValueType::kBoolean;
  }
}

bool IsKeywordConstant(const Instruction& value) {
  return value.op == Op::kConstant && IsKeyword(value.constant);
}

// A class that the value is an instance of, unless it is nil.
struct KnownClass {
  const Type* type = &kObjectType;
  bool may_be_nil = true;
};

KnownClass ClassOfValue(const Instruction& value) {
  switch (value.op) {
    case Op::kConstant: return {TypeOf(value.constant), value.constant.IsNil()};
    case Op::kCast: return {value.tested, true};
    case Op::kCastReceiver:
    case Op::kNewInstance: return {value.tested, false};
    case Op::kHostCall:
      if (value.type != ValueType::kObject) return {};
      return {value.member->result, value.member->kind != MemberKind::kConstructor};
    default: return {};
  }
}

class Folder {
 public:
  explicit Folder(Function& function) : function_(function) {}

  bool Run() {
    for (Block* block : function_.blocks) {
      for (Instruction* instruction : std::exchange(block->code, {})) {
        replacements_.ApplyTo(*instruction);
        if (Instruction* result = Fold(*instruction, *block)) {
          replacements_.Add(instruction, result);
          changed_ = true;
        } else {
          block->code.push_back(instruction);
        }
      }
    }
    if (changed_) {
      replacements_.ApplyTo(function_);
      OrderBlocks(function_);
    }
    return changed_;
  }

 private:
  // Returns the value to use in place of the instruction, or null if it stays, perhaps rewritten.
  Instruction* Fold(Instruction& instruction, Block& block) {
    switch (instruction.op) {
      case Op::kUnbox: return FoldUnbox(instruction);
      case Op::kHostCall: return FoldHostCall(instruction, block);
      case Op::kInvoke: return FoldInvoke(instruction, block);
      case Op::kHolds: return FoldHolds(instruction);
      case Op::kCast:
      case Op::kCastReceiver:
      case Op::kInstanceOf: return FoldClassTest(instruction);
      case Op::kHasType: return FoldExactTest(instruction);
      case Op::kBranch: FoldBranch(instruction); return nullptr;
      default: return nullptr;
    }
  }

  Instruction* Boolean(bool truth) { return function_.NewConstant(BoxBoolean(truth)); }

  Instruction* FoldUnbox(Instruction& unbox) {
    Instruction* operand = unbox.operands[0];
    if (operand->type == unbox.type) return operand;
    const bool widens = unbox.type == ValueType::kLong || unbox.type == ValueType::kDouble;
    if (IsIntegerType(operand->type) && widens) {
      unbox.op = Op::kHostCall;
      unbox.member = &MemberOf(unbox.type == ValueType::kLong ? Intrinsic::kLongToLong
                                                              : Intrinsic::kLongToDouble);
    }
    return nullptr;
  }

  // Runs arithmetic on primitive constants now. What throws is left to throw at run time.
  Instruction* FoldConstants(const Instruction& call) {
    GcVector<Value> arguments;
    for (size_t i = 0; i < call.operands.size(); ++i) {
      const Instruction& operand = *call.operands[i];
      const ValueType wanted = ValueTypeOf(call.member->parameters[i]);
      if (operand.op != Op::kConstant || !IsPrimitiveType(wanted) ||
          !SameRepresentation(operand.type, wanted)) {
        return nullptr;
      }
      arguments.push_back(operand.constant);
    }
    if (call.type != ValueTypeOf(call.member->result)) return nullptr;
    try {
      return function_.NewConstant(Pin(CallMember(*call.member, arguments.data())));
    } catch (const Thrown&) {
      return nullptr;
    }
  }

  Instruction* FoldHostCall(Instruction& call, Block& block) {
    if (call.operands.empty()) return nullptr;
    if (IsArithmetic(*call.member) || call.member->native->effect == MemberEffect::kTotal) {
      if (Instruction* result = FoldConstants(call)) return result;
    }
    // The runtime looks for a constant factor on the right.
    if (CallsMember(call, Intrinsic::kMultiplyLong) && call.operands[1]->op != Op::kConstant &&
        call.operands[0]->op == Op::kConstant) {
      std::swap(call.operands[0], call.operands[1]);
    }
    Instruction* first = call.operands[0];
    if (CallsAny(call,
                 {Intrinsic::kLongToLong, Intrinsic::kDoubleToDouble, Intrinsic::kToBoolean})) {
      return first->type == call.type ? first : nullptr;
    }
    if (CallsMember(call, Intrinsic::kMapToDestructure) &&
        CallsMember(*first, Intrinsic::kMapToDestructure))
      return first;
    if (CallsAny(call, {Intrinsic::kGet, Intrinsic::kGetOr}) &&
        IsKeywordConstant(*call.operands[1])) {
      Instructions operands = call.operands;
      operands.erase(operands.begin() + 1);
      return Builder{function_, &block, call.line}.Add(
          {.op = Op::kLookUp, .operands = operands, .constant = call.operands[1]->constant});
    }
    // As `(condp instance? ...)` leaves it.
    if (call.member->native->symbol == std::string_view("ObjectIsInstance") &&
        first->op == Op::kConstant && first->constant.Is(kClassType) &&
        AsClass(first->constant)->kind != TypeKind::kPrimitive) {
      return Builder{function_, &block, call.line}.Test(Op::kInstanceOf, call.operands[1],
                                                        AsClass(first->constant));
    }
    if (CallsMember(call, Intrinsic::kIsReduced)) {
      const bool is_other =
          first->op == Op::kConstant || IsPrimitiveType(first->type) || IsCertainlyTruthy(*first);
      return is_other ? Boolean(false) : nullptr;
    }
    if (CallsMember(call, Intrinsic::kReducesByWalking))
      return IsWalkable(*first) ? Boolean(true) : nullptr;
    if (CallsMember(call, Intrinsic::kIsNil)) {
      if (first->op == Op::kConstant) return Boolean(first->constant.IsNil());
      return IsCertainlyTruthy(*first) || IsPrimitiveType(first->type) ? Boolean(false) : nullptr;
    }
    return nullptr;
  }

  // A call of a value that has turned out to be a known function or a keyword.
  Instruction* FoldInvoke(const Instruction& invoke, Block& block) {
    Instruction* target = invoke.operands[0];
    const Instructions arguments(invoke.operands.begin() + 1, invoke.operands.end());
    Builder code{function_, &block, invoke.line};
    if (IsKeywordConstant(*target) && arguments.size() - 1 < 2) {
      return code.Add({.op = Op::kLookUp, .operands = arguments, .constant = target->constant});
    }
    const Family* family = KnownFunction(*target);
    Function* callee = family != nullptr ? family->ArityFor(arguments.size()) : nullptr;
    return callee != nullptr ? code.Call(*callee, target, arguments) : nullptr;
  }

  Instruction* FoldHolds(const Instruction& test) {
    const ValueType type = test.operands[0]->type;
    if (!IsPrimitiveType(type)) return nullptr;
    return Boolean(type == (test.tested == &kLongType ? ValueType::kLong : ValueType::kDouble));
  }

  Instruction* FoldClassTest(const Instruction& test) {
    Instruction* operand = test.operands[0];
    if (test.op == Op::kCast && operand->op == Op::kConstant && operand->constant.IsNil())
      return operand;
    const KnownClass known = ClassOfValue(*operand);
    if (!IsSubtype(known.type, test.tested)) return nullptr;
    if (test.op != Op::kCast && known.may_be_nil) return nullptr;
    return test.op == Op::kInstanceOf ? Boolean(true) : operand;
  }

  Instruction* FoldExactTest(const Instruction& test) {
    const Instruction& operand = *test.operands[0];
    return operand.op == Op::kNewInstance ? Boolean(operand.tested == test.tested) : nullptr;
  }

  void FoldBranch(Instruction& branch) {
    Instruction*& condition = branch.operands[0];
    while (CallsAny(*condition, {Intrinsic::kNot, Intrinsic::kToBoolean})) {
      if (CallsMember(*condition, Intrinsic::kNot)) std::swap(branch.edges[0], branch.edges[1]);
      condition = condition->operands[0];
      changed_ = true;
    }
    const bool is_truthy = IsCertainlyTruthy(*condition);
    if (!is_truthy && condition->op != Op::kConstant) return;
    branch.op = Op::kJump;
    branch.edges = {branch.edges[is_truthy ? 0 : 1]};
    branch.operands.clear();
    changed_ = true;
  }

  Function& function_;
  Replacements replacements_;
  bool changed_ = false;
};

}  // namespace

bool FoldInstructions(Function& function) { return Folder(function).Run(); }

}  // namespace kiln::ir
