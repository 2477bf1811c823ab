// The functions of clojure.core that are :inline on the JVM. A call of one becomes primitives of
// the runtime, chosen by the static types of the arguments as the JVM's compiler chooses overloads.
#include <algorithm>
#include <unordered_map>

#include "runtime/core/collections/array.h"
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

using ast::Node;
using ast::Nodes;

// A call that is being inlined. `operation` is the C++ name, or its stem, from the table below.
struct Call {
  std::string operation;
  Nodes arguments;
  Position position;

  Node* Of(const std::string& symbol, const Nodes& operands) const {
    return NewPrimitiveCall(symbol, operands, position);
  }
  Node* Integer(int64_t number) const { return NewConstant(Fixnum(number), position); }
};

bool HasIntegerType(const Node* node) { return IsIntegral(StaticType(node)); }
bool HasFloatingType(const Node* node) { return IsFloating(StaticType(node)); }

// Arithmetic

// XLong on integers; XDouble if any operand is a double; otherwise the boxed X.
Node* Numeric(const Call& call, std::string operation, const Nodes& operands) {
  const bool may_wrap = operation == "Add" || operation == "Subtract" || operation == "Multiply" ||
                        operation == "Negate";
  if (may_wrap && IsMathUnchecked()) operation.insert(0, "Wrapping");
  if (std::any_of(operands.begin(), operands.end(), HasFloatingType)) {
    // A double neither wraps nor is promoted.
    for (const std::string_view prefix : {"Wrapping", "Promoting"}) {
      if (operation.starts_with(prefix)) operation.erase(0, prefix.size());
    }
    return call.Of(operation + "Double", operands);
  }
  // These may give a ratio or a BigInt.
  const bool stays_integer = operation != "Divide" && !operation.starts_with("Promoting");
  const bool is_long =
      stays_integer && std::all_of(operands.begin(), operands.end(), HasIntegerType);
  return call.Of(is_long ? operation + "Long" : operation, operands);
}

Node* Binary(const Call& call) { return Numeric(call, call.operation, call.arguments); }
Node* WithOne(const Call& call) {
  return Numeric(call, call.operation, {call.arguments[0], call.Integer(1)});
}
Node* WithZero(const Call& call) {
  return Numeric(call, call.operation, {call.arguments[0], call.Integer(0)});
}

// "Subtract" with one argument is "Negate".
Node* Minus(const Call& call) {
  std::string operation = call.operation;
  if (call.arguments.size() == 1) {
    operation = operation.substr(0, operation.find("Subtract")) + "Negate";
  }
  return Numeric(call, operation, call.arguments);
}

// Unlike the other operations, `quot` and `rem` of a double and an object give an object.
Node* WholeDivision(const Call& call) {
  const auto is_typed = [](const Node* node) {
    return HasIntegerType(node) || HasFloatingType(node);
  };
  return std::ranges::all_of(call.arguments, is_typed) ? Binary(call)
                                                       : call.Of(call.operation, call.arguments);
}

// The result is one of the operands, so mixed types stay boxed. An int comes back as a long.
Node* Extreme(const Call& call) {
  Nodes both = call.arguments;
  for (Node*& operand : both) {
    if (IsIntegral(operand->type)) operand = ConvertTo(operand, kPrimitiveLong, false);
  }
  if (HasFloatingType(both[0]) == HasFloatingType(both[1])) {
    return Numeric(call, call.operation, both);
  }
  return call.Of(call.operation, both);
}

Node* Equal(const Call& call) {
  const Nodes& both = call.arguments;
  if (IsIntegral(both[0]->type) && IsIntegral(both[1]->type))
    return call.Of("NumberEquivLong", both);
  if (IsFloating(both[0]->type) && IsFloating(both[1]->type)) {
    return call.Of("NumberEquivDouble", both);
  }
  return call.Of("Equiv", both);
}

Node* Bitwise(const Call& call) {
  Nodes operands;
  for (Node* argument : call.arguments) {
    operands.push_back(HasIntegerType(argument) ? argument : call.Of("BitOperand", {argument}));
  }
  return call.Of(call.operation, operands);
}

// The operations on ints, such as unchecked-add-int. With one argument, the other is 1.
Node* OnInts(const Call& call) {
  Nodes operands;
  for (Node* argument : call.arguments) {
    operands.push_back(ConvertTo(argument, kPrimitiveInt, IsMathUnchecked()));
  }
  if (operands.size() == 1 && call.operation != "WrappingNegateLong") {
    operands.push_back(call.Integer(1));
  }
  return ConvertTo(call.Of(call.operation, operands), kPrimitiveInt, true);
}

// Casts. The operation is the name of a primitive type.

Node* Cast(const Call& call) {
  const Type& type = *FindPrimitive(call.operation);
  return ConvertTo(call.arguments[0], type, IsMathUnchecked() && &type != &kPrimitiveLong);
}
Node* UncheckedCast(const Call& call) {
  return ConvertTo(call.arguments[0], *FindPrimitive(call.operation), true);
}
Node* ArrayCast(const Call& call) {
  return CastTo(call.arguments[0], *ArrayTypeOf(*FindPrimitive(call.operation)), true);
}

// Collections and arrays

Node* Plain(const Call& call) { return call.Of(call.operation, call.arguments); }

Node* Lookup(const Call& call) {
  return call.Of(call.arguments.size() == 3 ? call.operation + "Or" : call.operation,
                 call.arguments);
}

// The call, with its second argument as an int.
Call WithIndex(Call call) {
  Node*& index = call.arguments[1];
  const bool is_small_literal = IsConstant(index) && ConstantValue(index).IsFixnum() &&
                                static_cast<uint64_t>(ConstantValue(index).AsFixnum()) <= INT32_MAX;
  if (!is_small_literal) index = ConvertTo(index, kPrimitiveInt, IsMathUnchecked());
  return call;
}

Node* IndexedLookup(const Call& call) { return Lookup(WithIndex(call)); }

// The primitive type of the elements, if the array is hinted to have one.
const Type* PrimitiveElement(const Node* array) {
  return array->type != nullptr && IsPrimitive(array->type->component) ? array->type->component
                                                                       : nullptr;
}

// "LongArrayGet" for "ArrayGet" on a long[].
std::string ForElement(const Type& element, const std::string& operation) {
  std::string symbol = element.name + operation;
  symbol[0] += 'A' - 'a';
  return symbol;
}

Node* ArrayLengthCall(const Call& call) {
  Node* array = call.arguments[0];
  if (const Type* element = PrimitiveElement(array)) {
    return call.Of(ForElement(*element, call.operation), {array});
  }
  const bool is_hinted = array->type != nullptr && array->type->component != nullptr;
  return call.Of(call.operation, {is_hinted ? CastTo(array, kObjectArrayType, true) : array});
}

Node* ArrayAccess(const Call& given) {
  const Call call = WithIndex(given);
  const Type* array = call.arguments[0]->type;
  if (array == nullptr || array->component == nullptr) return Plain(call);
  const Type* element = array->component;
  if (!IsPrimitive(element)) return call.Of("Object" + call.operation, call.arguments);
  if (call.arguments.size() == 3) {
    const Type* stored = StaticType(call.arguments[2]);
    const bool widens = element == &kPrimitiveLong || element == &kPrimitiveInt;
    const bool fits = BoxOf(stored) == BoxOf(element) || (widens && IsIntegral(stored)) ||
                      (IsFloating(element) && IsFloating(stored));
    if (!fits) return Plain(call);
  }
  return call.Of(ForElement(*element, call.operation), call.arguments);
}

Node* InstanceTest(const Call& call) {
  const Node* tested = call.arguments[0];
  if (!IsConstant(tested) || !ConstantValue(tested).Is(kClassType)) return nullptr;
  auto* node = NewNode<ast::InstanceOf>(ast::Kind::kInstanceOf, call.position, &kPrimitiveBoolean);
  node->tested = AsClass(ConstantValue(tested));
  node->value = call.arguments[1];
  return node;
}

// As `most`: further arguments are taken in one at a time, from the left.
constexpr size_t kFolds = SIZE_MAX;

struct InlineFunction {
  const char* name;
  size_t least;
  size_t most;
  Node* (*expand)(const Call&);
  const char* operation;
};

constexpr InlineFunction kInlineFunctions[] = {
    {"+", 2, kFolds, Binary, "Add"},
    {"-", 1, kFolds, Minus, "Subtract"},
    {"*", 2, kFolds, Binary, "Multiply"},
    {"/", 2, kFolds, Binary, "Divide"},
    {"quot", 2, 2, WholeDivision, "Quotient"},
    {"rem", 2, 2, WholeDivision, "Remainder"},
    {"inc", 1, 1, WithOne, "Add"},
    {"dec", 1, 1, WithOne, "Subtract"},
    {"abs", 1, 1, Binary, "Abs"},
    {"min", 2, kFolds, Extreme, "Min"},
    {"max", 2, kFolds, Extreme, "Max"},
    {"+'", 2, kFolds, Binary, "PromotingAdd"},
    {"-'", 1, kFolds, Minus, "PromotingSubtract"},
    {"*'", 2, kFolds, Binary, "PromotingMultiply"},
    {"inc'", 1, 1, WithOne, "PromotingAdd"},
    {"dec'", 1, 1, WithOne, "PromotingSubtract"},
    {"unchecked-add", 2, 2, Binary, "WrappingAdd"},
    {"unchecked-subtract", 2, 2, Binary, "WrappingSubtract"},
    {"unchecked-multiply", 2, 2, Binary, "WrappingMultiply"},
    {"unchecked-negate", 1, 1, Binary, "WrappingNegate"},
    {"unchecked-inc", 1, 1, WithOne, "WrappingAdd"},
    {"unchecked-dec", 1, 1, WithOne, "WrappingSubtract"},
    {"unchecked-add-int", 2, 2, OnInts, "WrappingAddLong"},
    {"unchecked-subtract-int", 2, 2, OnInts, "WrappingSubtractLong"},
    {"unchecked-multiply-int", 2, 2, OnInts, "WrappingMultiplyLong"},
    {"unchecked-divide-int", 2, 2, OnInts, "QuotientLong"},
    {"unchecked-remainder-int", 2, 2, OnInts, "RemainderLong"},
    {"unchecked-negate-int", 1, 1, OnInts, "WrappingNegateLong"},
    {"unchecked-inc-int", 1, 1, OnInts, "WrappingAddLong"},
    {"unchecked-dec-int", 1, 1, OnInts, "WrappingSubtractLong"},

    {"<", 2, 2, Binary, "Less"},
    {"<=", 2, 2, Binary, "LessOrEqual"},
    {">", 2, 2, Binary, "Greater"},
    {">=", 2, 2, Binary, "GreaterOrEqual"},
    {"==", 2, 2, Binary, "NumberEquiv"},
    {"zero?", 1, 1, WithZero, "NumberEquiv"},
    {"pos?", 1, 1, WithZero, "Greater"},
    {"neg?", 1, 1, WithZero, "Less"},
    {"=", 2, 2, Equal, ""},

    {"bit-and", 2, kFolds, Bitwise, "BitAnd"},
    {"bit-or", 2, kFolds, Bitwise, "BitOr"},
    {"bit-xor", 2, kFolds, Bitwise, "BitXor"},
    {"bit-and-not", 2, kFolds, Bitwise, "BitAndNot"},
    {"bit-not", 1, 1, Bitwise, "BitNot"},
    {"bit-shift-left", 2, 2, Bitwise, "ShiftLeft"},
    {"bit-shift-right", 2, 2, Bitwise, "ShiftRight"},
    {"unsigned-bit-shift-right", 2, 2, Bitwise, "UnsignedShiftRight"},

    {"long", 1, 1, Cast, "long"},
    {"int", 1, 1, Cast, "int"},
    {"short", 1, 1, Cast, "short"},
    {"byte", 1, 1, Cast, "byte"},
    {"double", 1, 1, Cast, "double"},
    {"float", 1, 1, Cast, "float"},
    {"char", 1, 1, Cast, "char"},
    {"boolean", 1, 1, Cast, "boolean"},
    {"num", 1, 1, Plain, "ToNumber"},
    {"unchecked-long", 1, 1, UncheckedCast, "long"},
    {"unchecked-int", 1, 1, UncheckedCast, "int"},
    {"unchecked-short", 1, 1, UncheckedCast, "short"},
    {"unchecked-byte", 1, 1, UncheckedCast, "byte"},
    {"unchecked-double", 1, 1, UncheckedCast, "double"},
    {"unchecked-float", 1, 1, UncheckedCast, "float"},
    {"unchecked-char", 1, 1, UncheckedCast, "char"},
    {"longs", 1, 1, ArrayCast, "long"},
    {"ints", 1, 1, ArrayCast, "int"},
    {"shorts", 1, 1, ArrayCast, "short"},
    {"bytes", 1, 1, ArrayCast, "byte"},
    {"doubles", 1, 1, ArrayCast, "double"},
    {"floats", 1, 1, ArrayCast, "float"},
    {"chars", 1, 1, ArrayCast, "char"},
    {"booleans", 1, 1, ArrayCast, "boolean"},

    {"nil?", 1, 1, Plain, "IsNil"},
    {"identical?", 2, 2, Plain, "Identical"},
    {"instance?", 2, 2, InstanceTest, ""},
    {"compare", 2, 2, Plain, "Compare"},
    {"reduced?", 1, 1, Plain, "IsReduced"},
    {"count", 1, 1, Plain, "Count"},
    {"get", 2, 3, Lookup, "Get"},
    {"nth", 2, 3, IndexedLookup, "Nth"},
    {"aget", 2, 2, ArrayAccess, "ArrayGet"},
    {"aset", 3, 3, ArrayAccess, "ArraySet"},
    {"alength", 1, 1, ArrayLengthCall, "ArrayLength"},
};

const InlineFunction* FindInlineFunction(std::string_view name) {
  static const auto& by_name = *[] {
    auto* table = new std::unordered_map<std::string_view, const InlineFunction*>;
    for (const InlineFunction& function : kInlineFunctions)
      table->emplace(function.name, &function);
    return table;
  }();
  const auto found = by_name.find(name);
  return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

Node* InlineCoreCall(const std::string& name, const Nodes& arguments, Position position) {
  const InlineFunction* function = FindInlineFunction(name);
  if (function == nullptr || arguments.size() < function->least ||
      arguments.size() > function->most) {
    return nullptr;
  }
  if (function->most != kFolds || arguments.size() == 1) {
    return function->expand({function->operation, arguments, position});
  }
  Node* result = arguments[0];
  for (size_t i = 1; i < arguments.size(); ++i) {
    result = function->expand({function->operation, {result, arguments[i]}, position});
  }
  return result;
}

bool IsBoxedMath(const std::string& name, const Nodes& arguments) {
  const auto expand = FindInlineFunction(name)->expand;
  const bool is_math = expand == Binary || expand == Minus || expand == WithOne ||
                       expand == WithZero || expand == Extreme;
  return is_math && !std::all_of(arguments.begin(), arguments.end(), [](const Node* argument) {
           return HasIntegerType(argument) || HasFloatingType(argument);
         });
}

const Type* CoreResultHint(const std::string& name, const Nodes& arguments) {
  if (name == "aclone" && arguments.size() == 1) return arguments[0]->type;
  if (name == "object-array") return &kObjectArrayType;
  constexpr std::string_view kSuffix = "-array";
  if (!name.ends_with(kSuffix)) return nullptr;
  const Type* element = FindPrimitive(name.substr(0, name.size() - kSuffix.size()));
  return element != nullptr ? ArrayTypeOf(*element) : nullptr;
}

}  // namespace kiln
