// Building nodes, and the JVM's conversions between static types.
#include "transpiler/tree/nodes.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/diagnostics/diagnostic.h"

namespace kiln {
namespace {

using ast::Kind;
using ast::Node;

struct Primitive {
  const Type* type;
  const Type* box;
  const char* name;  // as it appears in ToLong and the like
};
constexpr Primitive kPrimitives[] = {
    {&kPrimitiveLong, &kLongType, "Long"},       {&kPrimitiveInt, &kIntegerType, "Int"},
    {&kPrimitiveShort, &kShortType, "Short"},    {&kPrimitiveByte, &kByteType, "Byte"},
    {&kPrimitiveDouble, &kDoubleType, "Double"}, {&kPrimitiveFloat, &kFloatType, "Float"},
    {&kPrimitiveChar, &kCharacterType, "Char"},  {&kPrimitiveBoolean, &kBooleanType, "Boolean"}};

const Primitive* Describe(const Type* type) {
  for (const Primitive& primitive : kPrimitives) {
    if (primitive.type == type) return &primitive;
  }
  return nullptr;
}

const Type* TypeOfConstant(Value value) {
  if (IsLong(value)) return &kPrimitiveLong;
  if (value.IsDouble()) return &kPrimitiveDouble;
  // As on the JVM, so that a call sees the methods of java.util's interfaces too.
  for (const Type* base : {&kAPersistentVectorType, &kAPersistentSetType, &kAPersistentMapType}) {
    if (IsInstance(value, *base) && Count(value) != 0) return base;
  }
  if (IsVector(value)) return &kIPersistentVectorType;
  if (IsSet(value)) return &kIPersistentSetType;
  if (IsMap(value)) return &kIPersistentMapType;
  return IsSeq(value) ? nullptr : ClassOf(value);
}

// The function that takes one primitive to another without a box, or null.
const char* DirectConversion(const Type* from, const Type* to, bool is_unchecked) {
  if (IsIntegral(from)) {
    if (to == &kPrimitiveLong) return "LongToLong";
    if (to == &kPrimitiveDouble) return "LongToDouble";
    if (to == &kPrimitiveInt) return is_unchecked ? "UncheckedLongToInt" : "LongToInt";
    if (to == &kPrimitiveByte && is_unchecked) return "UncheckedLongToByte";
  }
  if (IsFloating(from)) {
    if (to == &kPrimitiveDouble) return "DoubleToDouble";
    if (to == &kPrimitiveLong) return is_unchecked ? "SaturateToLong" : "DoubleToLong";
    if (to == &kPrimitiveInt) return is_unchecked ? "SaturateToInt" : "DoubleToInt";
    if (to == &kPrimitiveShort && !is_unchecked) return "DoubleToShort";
    if (to == &kPrimitiveByte && !is_unchecked) return "DoubleToByte";
    if (to == &kPrimitiveChar && !is_unchecked) return "DoubleToChar";
  }
  return from == &kPrimitiveChar && to == &kPrimitiveInt ? "CharToInt" : nullptr;
}

Node* AsArgument(Node* argument, const Type& parameter) {
  if (!IsPrimitive(&parameter)) return CastTo(AdaptTo(argument, parameter), parameter, true);
  if ((&parameter == &kPrimitiveLong && IsIntegral(argument->type)) ||
      (&parameter == &kPrimitiveDouble && IsFloating(argument->type))) {
    return argument;
  }
  // `char` would take a number too, but a parameter does not.
  if (&parameter == &kPrimitiveChar && argument->type != &kPrimitiveChar) {
    argument = CastTo(argument, kCharacterType, false);
  }
  return ConvertTo(argument, parameter, IsMathUnchecked());
}

bool IsCertainly(const Node* node, const Type& type, bool allows_nil) {
  if (IsPrimitive(node->type)) return IsSubtype(BoxOf(node->type), &type);
  switch (node->kind) {
    case Kind::kConstant:
      return ConstantValue(node).IsNil() ? allows_nil : IsInstance(ConstantValue(node), type);
    case Kind::kCast:
      return IsSubtype(node->type, &type) && (allows_nil || !node->As<ast::Cast>().allows_nil);
    case Kind::kDef: return IsSubtype(&kVarType, &type);
    case Kind::kNewInstance: return IsSubtype(node->As<ast::NewInstance>().instantiated, &type);
    case Kind::kHostCall: {
      const HostMember& member = *node->As<ast::HostCall>().member;
      return IsSubtype(member.result, &type) &&
             (allows_nil || member.kind == MemberKind::kConstructor);
    }
    default: return false;
  }
}

}  // namespace

bool IsIntegral(const Type* type) {
  return type == &kPrimitiveLong || type == &kPrimitiveInt || type == &kPrimitiveShort ||
         type == &kPrimitiveByte;
}

bool IsFloating(const Type* type) { return type == &kPrimitiveDouble || type == &kPrimitiveFloat; }

const Type* BoxOf(const Type* type) { return IsPrimitive(type) ? Describe(type)->box : type; }

bool IsMathUnchecked() { return DerefVar(var_unchecked_math).IsTruthy(); }

Node* NewConstant(Value value, Position position) {
  if (value.IsSmall(SmallKind::kInteger)) value = Fixnum(value.AsSmallInteger());
  // Equal string literals are `identical?`, as on the JVM.
  if (IsString(value)) value = StringIntern(value);
  auto* node = NewNode<ast::Constant>(Kind::kConstant, position, TypeOfConstant(value));
  node->value = value;
  return node;
}

Node* NewDo(const ast::Nodes& statements, Node* result, Position position) {
  if (statements.empty()) return result;
  auto* node = NewNode<ast::Do>(Kind::kDo, position, result->type);
  node->primitive_hint = result->primitive_hint;
  node->native = result->native;
  node->statements = statements;
  node->result = result;
  return node;
}

ast::Nodes ConvertArguments(const HostMember& member, ast::Nodes arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type& parameter = *member.parameters[i];
    if (HasReceiver(member) && i == 0) {
      arguments[i] = CastTo(arguments[i], parameter, false);
    } else {
      arguments[i] = AsArgument(arguments[i], parameter);
    }
  }
  return arguments;
}

Node* NewHostCall(const HostMember& member, ast::Nodes arguments, Position position) {
  return NewConvertedHostCall(member, ConvertArguments(member, std::move(arguments)), position);
}

Node* NewConvertedHostCall(const HostMember& member, ast::Nodes arguments, Position position) {
  const bool is_known = member.result != &kPrimitiveVoid && member.result != &kObjectType;
  auto* node =
      NewNode<ast::HostCall>(Kind::kHostCall, position, is_known ? member.result : nullptr);
  node->member = &member;
  node->arguments = std::move(arguments);
  return node;
}

Node* NewPrimitiveCall(const std::string& symbol, const ast::Nodes& arguments, Position position) {
  const HostMember* member = FindMemberBySymbol(symbol);
  if (member == nullptr) throw CompileError{"", {}, "the runtime lists no member for " + symbol};
  return NewHostCall(*member, arguments, position);
}

Node* NewThrow(const Type& exception, const std::string& message, Position position) {
  auto* node = NewNode<ast::Throw>(Kind::kThrow, position);
  for (const HostMember* constructor : FindMembers(&exception, "new")) {
    if (constructor->parameters.size != 1 || constructor->parameters[0] != &kStringType) continue;
    node->exception =
        NewHostCall(*constructor, {NewConstant(NewString(message), position)}, position);
    return node;
  }
  throw CompileError{"", {}, std::string(exception.name) + " has no constructor for a message"};
}

Node* ConvertTo(Node* node, const Type& primitive, bool is_unchecked) {
  if (node->type == &primitive) return node;
  if (IsConstant(node) && node->type == &kPrimitiveLong && &primitive == &kPrimitiveDouble) {
    const auto number = static_cast<double>(UnboxLong(ConstantValue(node)));
    Node* converted = NewConstant(BoxDouble(number), node->position);
    converted->origins = node->origins;
    return converted;
  }
  if (node->type == &kPrimitiveChar && &primitive == &kPrimitiveLong) {
    node = ConvertTo(node, kPrimitiveInt);
  }
  if (const char* direct = DirectConversion(node->type, &primitive, is_unchecked)) {
    return NewPrimitiveCall(direct, {node}, node->position);
  }
  const bool can_be_unchecked = &primitive != &kPrimitiveDouble && &primitive != &kPrimitiveBoolean;
  const std::string prefix = is_unchecked && can_be_unchecked ? "UncheckedTo" : "To";
  return NewPrimitiveCall(prefix + Describe(&primitive)->name, {node}, node->position);
}

Node* ConvertResults(Node* body, const Type* primitive,
                     const std::function<Node*(Node*)>& convert) {
  const auto descend = [&](Node*& part) { part = ConvertResults(part, primitive, convert); };
  switch (body->kind) {
    case Kind::kIf:
      descend(static_cast<ast::If*>(body)->then);
      descend(static_cast<ast::If*>(body)->otherwise);
      break;
    case Kind::kCase:
      for (auto& branch : static_cast<ast::Case*>(body)->branches) descend(branch.body);
      descend(static_cast<ast::Case*>(body)->otherwise);
      break;
    case Kind::kDo: descend(static_cast<ast::Do*>(body)->result); break;
    case Kind::kLet:
    case Kind::kLoop:
    case Kind::kLetFn: descend(static_cast<ast::Let*>(body)->body); break;
    case Kind::kCppScope: descend(static_cast<ast::CppScope*>(body)->body); break;
    case Kind::kRecur:
    case Kind::kThrow: return body;
    default: return convert(body);
  }
  body->type = primitive;
  body->primitive_hint = nullptr;
  return body;
}

Node* AdaptTo(Node* node, const Type& type) {
  if (!IsFunctionalInterface(type) || IsCertainly(node, type, true)) return node;
  return NewPrimitiveCall("AsFunctional", {node, NewConstant(ClassValue(type), node->position)},
                          node->position);
}

Node* CastTo(Node* node, const Type& type, bool allows_nil) {
  if ((allows_nil && &type == &kObjectType) || IsCertainly(node, type, allows_nil)) return node;
  auto* cast = NewNode<ast::Cast>(Kind::kCast, node->position, &type);
  cast->value = node;
  cast->allows_nil = allows_nil;
  return cast;
}

}  // namespace kiln
