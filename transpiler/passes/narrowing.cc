#include "transpiler/passes/narrowing.h"

#include <algorithm>
#include <unordered_map>

#include "transpiler/ir/builder.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {
namespace {

// Which operands, besides a double, leave an operation's result a double.
enum class Mixing : uint8_t {
  kAnything,          // any number converts to a double, and anything else throws alike
  kPrimitiveDivisor,  // a boxed divisor is tested for zero before it is converted
  kNothing,
};

struct Rule {
  NumericRole role;
  Intrinsic on_integers;
  Intrinsic on_doubles;
  Mixing mixing = Mixing::kNothing;
  Intrinsic on_char = Intrinsic::kNone;
};

const Rule* RuleFor(const HostMember& member) {
  using enum Intrinsic;
  using NumericRole::kArithmetic, NumericRole::kDivision, NumericRole::kTakesDouble,
      NumericRole::kTakesInteger;
  using enum Mixing;
  static const std::unordered_map<Intrinsic, Rule> rules = {
      {kAdd, {kArithmetic, kAddLong, kAddDouble, kAnything}},
      {kSubtract, {kArithmetic, kSubtractLong, kSubtractDouble, kAnything}},
      {kMultiply, {kArithmetic, kMultiplyLong, kMultiplyDouble, kAnything}},
      {kDivide, {kDivision, kNone, kCheckedDivideDouble, kPrimitiveDivisor}},
      {kWrappingAdd, {kArithmetic, kWrappingAddLong, kNone}},
      {kWrappingSubtract, {kArithmetic, kWrappingSubtractLong, kNone}},
      {kWrappingMultiply, {kArithmetic, kWrappingMultiplyLong, kNone}},
      {kQuotient, {kArithmetic, kQuotientLong, kNone}},
      {kRemainder, {kArithmetic, kRemainderLong, kNone}},
      {kModulo, {kArithmetic, kModuloLong, kNone}},
      {kNegate, {kArithmetic, kNegateLong, kNegateDouble}},
      {kAbs, {kArithmetic, kAbsLong, kAbsDouble}},
      {kMin, {kArithmetic, kMinLong, kNone}},
      {kMax, {kArithmetic, kMaxLong, kNone}},
      {kLess, {kArithmetic, kLessLong, kLessDouble, kAnything}},
      {kLessOrEqual, {kArithmetic, kLessOrEqualLong, kLessOrEqualDouble, kAnything}},
      {kGreater, {kArithmetic, kGreaterLong, kGreaterDouble, kAnything}},
      {kGreaterOrEqual, {kArithmetic, kGreaterOrEqualLong, kGreaterOrEqualDouble, kAnything}},
      {kNumberEquiv, {kArithmetic, kNumberEquivLong, kNumberEquivDouble, kAnything}},
      {kEquiv, {kArithmetic, kNumberEquivLong, kNumberEquivDouble}},
      {kIsEven, {kTakesInteger, kIsEvenLong, kNone}},
      {kToLong, {kTakesInteger, kLongToLong, kDoubleToLong, kNothing, kCharToInt}},
      {kToInt, {kTakesInteger, kLongToInt, kNone, kNothing, kCharToInt}},
      {kBitOperand, {kTakesInteger, kLongToLong, kNone}},
      {kUncheckedToLong, {kTakesInteger, kLongToLong, kNone}},
      {kUncheckedToInt, {kTakesInteger, kUncheckedLongToInt, kNone, kNothing, kCharToInt}},
      {kUncheckedToByte, {kTakesInteger, kUncheckedLongToByte, kNone}},
      {kLoneRangeEnd, {kTakesInteger, kLongToLong, kNone}},
      {kUnreduced, {NumericRole::kNone, kLongToLong, kDoubleToDouble}},
      {kToDouble, {kTakesDouble, kLongToDouble, kDoubleToDouble}},
  };
  const auto rule = rules.find(IntrinsicOf(member));
  return rule == rules.end() ? nullptr : &rule->second;
}

Intrinsic Choose(const Rule& rule, Intrinsic boxed, std::span<const ValueType> operands) {
  const auto is_double = [](ValueType type) { return type == ValueType::kDouble; };
  const auto is_long = [](ValueType type) { return type == ValueType::kLong; };
  if (std::ranges::all_of(operands, IsIntegerType)) {
    // These return one of their operands, box and all.
    const bool keeps_box =
        boxed == Intrinsic::kMin || boxed == Intrinsic::kMax || boxed == Intrinsic::kUnreduced;
    return !keeps_box || std::ranges::all_of(operands, is_long) ? rule.on_integers
                                                                : Intrinsic::kNone;
  }
  if (std::ranges::all_of(operands, is_double)) return rule.on_doubles;
  if (operands[0] == ValueType::kChar) return rule.on_char;
  if (std::ranges::none_of(operands, is_double)) return Intrinsic::kNone;
  const bool mixes =
      rule.mixing == Mixing::kAnything ||
      (rule.mixing == Mixing::kPrimitiveDivisor && operands[1] != ValueType::kObject);
  return mixes ? rule.on_doubles : Intrinsic::kNone;
}

const HostMember* Narrowed(const Instruction& call) {
  if (call.op != Op::kHostCall) return nullptr;
  std::vector<ValueType> types;
  for (const Instruction* operand : call.operands) types.push_back(operand->type);
  return Narrow(*call.member, types);
}

// A boxed subtraction adds the negation. So it throws if the smallest long is taken from anything,
// and -0.0 less an exact zero is 0.0.
bool NeedsNegation(const Instruction& call) {
  return CallsMember(call, Intrinsic::kSubtract) && call.operands[1]->type != ValueType::kDouble &&
         Narrowed(call) != nullptr;
}

void WriteSubtraction(Builder& code, const Instruction& call, Block* after) {
  if (!IsIntegerType(call.operands[1]->type)) {
    Instruction* boxed = code.Member(*call.member, call.operands);
    return code.Jump(after, {code.Add({.op = Op::kUnbox, .type = call.type, .operands = {boxed}})});
  }
  Instruction* negation = code.Member(Intrinsic::kNegateLong, {call.operands[1]});
  code.Jump(after, {code.Member(
                       call.type == ValueType::kLong ? Intrinsic::kAddLong : Intrinsic::kAddDouble,
                       {call.operands[0], negation})});
}

}  // namespace

const HostMember* Narrow(const HostMember& member, std::span<const ValueType> operands) {
  const Rule* rule = RuleFor(member);
  const Intrinsic narrowed = rule ? Choose(*rule, IntrinsicOf(member), operands) : Intrinsic::kNone;
  return narrowed != Intrinsic::kNone ? &MemberOf(narrowed) : nullptr;
}

void NarrowOperations(Function& function) {
  ForEachInstruction(function, [](Instruction& call) {
    const HostMember* narrowed = Narrowed(call);
    if (narrowed != nullptr && !NeedsNegation(call)) call.member = narrowed;
  });
  ExpandWhere(function, NeedsNegation, WriteSubtraction);
}

NumericRole RoleOf(const HostMember& member) {
  const Rule* rule = RuleFor(member);
  return rule != nullptr ? rule->role : NumericRole::kNone;
}

}  // namespace kiln::ir
