// The stack, the locals, constants and arithmetic. The primitives are those of Clojure's own
// arithmetic, and of runtime/clojure/core/bytecode.h.
#include "runtime/core/host/missing.h"
#include "transpiler/bytecode/translator.h"

namespace kiln::bytecode {
namespace {

using ast::Kind;
using ast::Node;

constexpr size_t kDeepestStack = 4096;

// By Arithmetic. A float is computed as a double and then rounded, which gives the same result.
struct Operation {
  const char* of_ints;
  const char* of_longs;
  const char* of_doubles;
};
constexpr Operation kOperations[] = {{"AddInt", "WrappingAddLong", "AddDouble"},
                                     {"SubtractInt", "WrappingSubtractLong", "SubtractDouble"},
                                     {"MultiplyInt", "WrappingMultiplyLong", "MultiplyDouble"},
                                     {"DivideInt", "QuotientOfLong", "DivideDouble"},
                                     {"RemainderOfInt", "RemainderOfLong", "RemainderOfDouble"},
                                     {"NegateInt", "WrappingNegateLong", "NegateDouble"},
                                     {"ShiftIntLeft", "ShiftLeft", nullptr},
                                     {"ShiftIntRight", "ShiftRight", nullptr},
                                     {"ShiftUnsignedIntRight", "UnsignedShiftRight", nullptr},
                                     {"BitAnd", "BitAnd", nullptr},
                                     {"BitOr", "BitOr", nullptr},
                                     {"BitXor", "BitXor", nullptr}};

// What gives a widened operand this type.
const char* NarrowingTo(const Type& type) {
  if (&type == &kPrimitiveInt) return "UncheckedLongToInt";
  if (&type == &kPrimitiveShort) return "TruncateToShort";
  if (&type == &kPrimitiveByte) return "UncheckedLongToByte";
  if (&type == &kPrimitiveChar) return "TruncateToChar";
  if (&type == &kPrimitiveBoolean) return "TruncateToBoolean";
  if (&type == &kPrimitiveFloat) return "RoundToFloat";
  return &type == &kPrimitiveLong ? "LongToLong" : "DoubleToDouble";
}

}  // namespace

Node* Translator::Primitive(const std::string& symbol, const ast::Nodes& arguments) {
  return NewPrimitiveCall(symbol, arguments, host_.position());
}

ast::Local* Translator::NewLocal(const Type* type) {
  return GcNew<ast::Local>(KILN_SYMBOL("v"), type, nullptr, host_.next_slot()++);
}

Operand Translator::Bind(Node* node, char kind) {
  ast::Local* local = NewLocal(kind == 'L' || kind == 'V' ? nullptr : node->type);
  let_->bindings.push_back({local, node});
  Operand result{kind, local};
  if (node->kind == Kind::kCast) result.proof = {node->type, !node->As<ast::Cast>().allows_nil};
  return result;
}

void Translator::PushResult(Node* node, const std::string& descriptor, bool is_trusted) {
  const char kind = KindOf(descriptor);
  if (kind != 'L' && kind != 'V') node = ConvertTo(node, TypeOfDescriptor(descriptor), true);
  Operand result = Bind(node, kind);
  if (is_trusted) result.proof.type = TrustedClassOf(descriptor);
  if (kind != 'V') frame_.stack.push_back(result);
}

Node* Translator::Read(const Operand& operand) {
  if (operand.local == nullptr) return Literal(operand.constant);
  auto* node = Make<ast::LocalRef>(Kind::kLocalRef, operand.local->type);
  node->local = operand.local;
  return node;
}

Node* Translator::ReadWidened(const Operand& operand) {
  Node* node = Read(operand);
  if (node->type == &kPrimitiveBoolean) return Primitive("BooleanToInt", {node});
  return node->type == &kPrimitiveChar ? Primitive("CharToInt", {node}) : node;
}

// A reference only gets the type as a hint. Nil goes through a local, since as a constant it would
// fit any overload.
Node* Translator::ReadAs(const Operand& operand, const Type& type) {
  Node* node = Read(operand);
  if (IsPrimitive(&type)) {
    return node->type == &type ? node : Primitive(NarrowingTo(type), {ReadWidened(operand)});
  }
  if (operand.local == nullptr && operand.constant.IsNil()) node = Read(Bind(node, 'L'));
  node->type = &type;
  return node;
}

Operand Translator::PopAny() {
  if (frame_.stack.empty()) Damaged("its code takes from an empty stack");
  if (frame_.stack.size() > kDeepestStack) throw BadClassFile{"needs too deep a stack"};
  const Operand top = frame_.stack.back();
  frame_.stack.pop_back();
  return top;
}

Operand Translator::PopMaybeUnbuilt(char kind) {
  const Operand top = PopAny();
  if (top.kind != kind) Damaged("its code gives an instruction an operand of the wrong type");
  return top;
}

Operand Translator::Pop(char kind) {
  const Operand top = PopMaybeUnbuilt(kind);
  if (top.unbuilt != Operand::kBuilt) Damaged("its code uses an object before its constructor");
  return top;
}

// In the order in which they were pushed.
GcVector<Operand> Translator::PopWords(size_t count) {
  GcVector<Operand> taken;
  while (count > 0) {
    taken.insert(taken.begin(), PopAny());
    if (WidthOf(taken[0].kind) > count) Damaged("its code splits a long or a double");
    count -= WidthOf(taken[0].kind);
  }
  return taken;
}

Operand& Translator::LocalAt(size_t index, char kind) {
  Operand& local = frame_.locals[index];
  if (local.kind != kind) Damaged("its code reads a local that holds nothing of that type");
  return local;
}

void Translator::Store(size_t index, const Operand& value) {
  if (index > 0 && WidthOf(frame_.locals[index - 1].kind) == 2) frame_.locals[index - 1] = {};
  if (WidthOf(value.kind) == 2) frame_.locals[index + 1] = {};
  frame_.locals[index] = value;
}

void Translator::Rearrange(const Instruction& instruction) {
  const bool swaps = instruction.op == Op::kSwap;
  const GcVector<Operand> top = PopWords(swaps ? 1 : instruction.number);
  if (instruction.op == Op::kPop) return;
  const GcVector<Operand> below = PopWords(swaps ? 1 : instruction.local);
  GcVector<Operand>& stack = frame_.stack;
  stack.insert(stack.end(), top.begin(), top.end());
  stack.insert(stack.end(), below.begin(), below.end());
  if (!swaps) stack.insert(stack.end(), top.begin(), top.end());
}

Node* Translator::PushConstant(const Constant& constant) {
  const auto push = [&](char kind, Value value) -> Node* {
    frame_.stack.push_back({kind, nullptr, value});
    if (kind == 'L') frame_.stack.back().proof = {TypeOf(value), !value.IsNil()};
    return nullptr;
  };
  switch (constant.tag) {
    case Constant::Tag::kNull: return push('L', kNil);
    case Constant::Tag::kInt: return push('I', Fixnum(constant.integer));
    case Constant::Tag::kLong: return push('J', BoxLong(constant.integer));
    case Constant::Tag::kFloat: return push('F', BoxDouble(constant.real));
    case Constant::Tag::kDouble: return push('D', BoxDouble(constant.real));
    case Constant::Tag::kString: return push('L', NewString(constant.text));
    case Constant::Tag::kClass: {
      const Type& type = TypeNamed(constant.owner);
      Node* refusal = RefuseIfMissing(type);
      return refusal != nullptr ? refusal : push('L', ClassValue(type));
    }
    default:
      return host_.Fail(kLinkageErrorType, "java.lang.invoke",
                        "Kiln has no method handles, method types or dynamic constants");
  }
}

void Translator::Calculate(char kind, Arithmetic operation) {
  const bool shifts =
      operation >= Arithmetic::kShiftLeft && operation <= Arithmetic::kUnsignedShiftRight;
  ast::Nodes operands{ReadWidened(Pop(shifts ? 'I' : kind))};
  if (operation != Arithmetic::kNegate) operands.insert(operands.begin(), ReadWidened(Pop(kind)));
  const Operation& names = kOperations[static_cast<size_t>(operation)];
  Node* result = Primitive(kind == 'I'   ? names.of_ints
                           : kind == 'J' ? names.of_longs
                                         : names.of_doubles,
                           operands);
  frame_.stack.push_back(Bind(kind == 'F' ? Primitive("RoundToFloat", {result}) : result, kind));
}

void Translator::Convert(char from, char to) {
  const std::string descriptor(1, to);
  const bool is_from_integer = from == 'I' || from == 'J';
  const bool is_to_integer = to != 'F' && to != 'D';
  const char* conversion = is_from_integer == is_to_integer
                               ? NarrowingTo(TypeOfDescriptor(descriptor))
                           : to == 'F' ? "LongToFloat"
                           : to == 'D' ? "LongToDouble"
                           : to == 'J' ? "SaturateToLong"
                                       : "SaturateToInt";
  PushResult(Primitive(conversion, {ReadWidened(Pop(from))}), descriptor);
}

void Translator::Compare(char kind, int if_nan) {
  Node* second = ReadWidened(Pop(kind));
  Node* first = ReadWidened(Pop(kind));
  PushResult(kind == 'J' ? Primitive("OrderOfLongs", {first, second})
                         : Primitive("OrderOfDoubles", {first, second, Literal(Fixnum(if_nan))}),
             "I");
}

}  // namespace kiln::bytecode
