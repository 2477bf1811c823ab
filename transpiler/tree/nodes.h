// Building nodes: constants, calls of primitives, and the conversions between static types.
#pragma once

#include <functional>
#include <string>

#include "transpiler/tree/facts.h"

namespace kiln {

template <typename T>
T* NewNode(ast::Kind kind, Position position, const Type* type = nullptr) {
  T* node = GcNew<T>();
  node->kind = kind;
  node->position = position;
  node->type = type;
  return node;
}

// A Long or a Double is a primitive, as a literal is on the JVM.
ast::Node* NewConstant(Value value, Position position);
inline bool IsConstant(const ast::Node* node) { return node->kind == ast::Kind::kConstant; }
inline Value ConstantValue(const ast::Node* node) { return node->As<ast::Constant>().value; }

// `result` itself if there are no statements.
ast::Node* NewDo(const ast::Nodes& statements, ast::Node* result, Position position);

// Converts each argument to its parameter's type, and checks the receiver.
ast::Nodes ConvertArguments(const HostMember& member, ast::Nodes arguments);
ast::Node* NewConvertedHostCall(const HostMember& member, ast::Nodes arguments, Position position);
// Both of those.
ast::Node* NewHostCall(const HostMember& member, ast::Nodes arguments, Position position);
// A call of the runtime's function with this C++ name.
ast::Node* NewPrimitiveCall(const std::string& symbol, const ast::Nodes& arguments,
                            Position position);
// `(throw (exception. message))`.
ast::Node* NewThrow(const Type& exception, const std::string& message, Position position);

// The type by which the JVM's compiler chooses an overload, or null.
inline const Type* StaticType(const ast::Node* node) {
  return node->primitive_hint != nullptr ? node->primitive_hint : node->type;
}
// Whether this is long, int, short or byte; and double or float.
bool IsIntegral(const Type* type);
bool IsFloating(const Type* type);
// Long for long, and so on. Any other type is its own.
const Type* BoxOf(const Type* type);

// Whether *unchecked-math* is on.
bool IsMathUnchecked();

// A node of exactly this primitive type, as `(long x)` or `(unchecked-long x)` and their kin give.
ast::Node* ConvertTo(ast::Node* node, const Type& primitive, bool is_unchecked = false);
// Converts each way out of a body, so that a `recur` stays in tail position. `primitive` is the
// type that `convert` gives, or null for objects.
ast::Node* ConvertResults(ast::Node* body, const Type* primitive,
                          const std::function<ast::Node*(ast::Node*)>& convert);
// Whether the JVM leaves the range of this result unchecked when it converts it.
inline bool IsUncheckedResult(const ast::Node* body) {
  return !IsPrimitive(body->type) && IsMathUnchecked();
}
// Lets a function stand for `type` if that is a functional interface. Otherwise it gives `node`.
ast::Node* AdaptTo(ast::Node* node, const Type& type);
// A node that is certain to be an instance of `type`, or nil if that is allowed.
ast::Node* CastTo(ast::Node* node, const Type& type, bool allows_nil);

}  // namespace kiln
