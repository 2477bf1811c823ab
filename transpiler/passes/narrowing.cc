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
  const char* on_integers;
  const char* on_doubles;
  Mixing mixing = Mixing::kNothing;
  const char* on_char = nullptr;
};

const Rule* RuleFor(const HostMember& member) {
  using enum NumericRole;
  using enum Mixing;
  static const std::unordered_map<std::string_view, Rule> rules = {
      {"Add", {kArithmetic, "AddLong", "AddDouble", kAnything}},
      {"Subtract", {kArithmetic, "SubtractLong", "SubtractDouble", kAnything}},
      {"Multiply", {kArithmetic, "MultiplyLong", "MultiplyDouble", kAnything}},
      {"Divide", {kDivision, nullptr, "CheckedDivideDouble", kPrimitiveDivisor}},
      {"WrappingAdd", {kArithmetic, "WrappingAddLong", nullptr}},
      {"WrappingSubtract", {kArithmetic, "WrappingSubtractLong", nullptr}},
      {"WrappingMultiply", {kArithmetic, "WrappingMultiplyLong", nullptr}},
      {"Quotient", {kArithmetic, "QuotientLong", nullptr}},
      {"Remainder", {kArithmetic, "RemainderLong", nullptr}},
      {"Modulo", {kArithmetic, "ModuloLong", nullptr}},
      {"Negate", {kArithmetic, "NegateLong", "NegateDouble"}},
      {"Abs", {kArithmetic, "AbsLong", "AbsDouble"}},
      {"Min", {kArithmetic, "MinLong", nullptr}},
      {"Max", {kArithmetic, "MaxLong", nullptr}},
      {"Less", {kArithmetic, "LessLong", "LessDouble", kAnything}},
      {"LessOrEqual", {kArithmetic, "LessOrEqualLong", "LessOrEqualDouble", kAnything}},
      {"Greater", {kArithmetic, "GreaterLong", "GreaterDouble", kAnything}},
      {"GreaterOrEqual", {kArithmetic, "GreaterOrEqualLong", "GreaterOrEqualDouble", kAnything}},
      {"NumberEquiv", {kArithmetic, "NumberEquivLong", "NumberEquivDouble", kAnything}},
      {"Equiv", {kArithmetic, "NumberEquivLong", "NumberEquivDouble"}},
      {"IsEven", {kTakesInteger, "IsEvenLong", nullptr}},
      {"ToLong", {kTakesInteger, "LongToLong", "DoubleToLong", kNothing, "CharToInt"}},
      {"ToInt", {kTakesInteger, "LongToInt", nullptr, kNothing, "CharToInt"}},
      {"BitOperand", {kTakesInteger, "LongToLong", nullptr}},
      {"UncheckedToLong", {kTakesInteger, "LongToLong", nullptr}},
      {"UncheckedToInt", {kTakesInteger, "UncheckedLongToInt", nullptr, kNothing, "CharToInt"}},
      {"UncheckedToByte", {kTakesInteger, "UncheckedLongToByte", nullptr}},
      {"LoneRangeEnd", {kTakesInteger, "LongToLong", nullptr}},
      {"Unreduced", {kNone, "LongToLong", "DoubleToDouble"}},
      {"ToDouble", {kTakesDouble, "LongToDouble", "DoubleToDouble"}},
  };
  const auto rule = rules.find(member.native->symbol);
  return rule == rules.end() ? nullptr : &rule->second;
}

const char* ChooseSymbol(const Rule& rule, std::string_view symbol,
                         std::span<const ValueType> operands) {
  const auto is_double = [](ValueType type) { return type == ValueType::kDouble; };
  const auto is_long = [](ValueType type) { return type == ValueType::kLong; };
  if (std::ranges::all_of(operands, IsIntegerType)) {
    // These return one of their operands, box and all.
    const bool keeps_box = symbol == "Min" || symbol == "Max" || symbol == "Unreduced";
    return !keeps_box || std::ranges::all_of(operands, is_long) ? rule.on_integers : nullptr;
  }
  if (std::ranges::all_of(operands, is_double)) return rule.on_doubles;
  if (operands[0] == ValueType::kChar) return rule.on_char;
  if (std::ranges::none_of(operands, is_double)) return nullptr;
  const bool mixes =
      rule.mixing == Mixing::kAnything ||
      (rule.mixing == Mixing::kPrimitiveDivisor && operands[1] != ValueType::kObject);
  return mixes ? rule.on_doubles : nullptr;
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
  return CallsMember(call, "Subtract") && call.operands[1]->type != ValueType::kDouble &&
         Narrowed(call) != nullptr;
}

void WriteSubtraction(Builder& code, const Instruction& call, Block* after) {
  if (!IsIntegerType(call.operands[1]->type)) {
    Instruction* boxed = code.Member(*call.member, call.operands);
    return code.Jump(after, {code.Add({.op = Op::kUnbox, .type = call.type, .operands = {boxed}})});
  }
  Instruction* negation = code.Member("NegateLong", {call.operands[1]});
  code.Jump(after, {code.Member(call.type == ValueType::kLong ? "AddLong" : "AddDouble",
                                {call.operands[0], negation})});
}

}  // namespace

const HostMember* Narrow(const HostMember& member, std::span<const ValueType> operands) {
  const Rule* rule = RuleFor(member);
  const char* symbol = rule ? ChooseSymbol(*rule, member.native->symbol, operands) : nullptr;
  return symbol != nullptr ? FindMemberBySymbol(symbol) : nullptr;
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
