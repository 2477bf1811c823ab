// Calling a value whose identity is not known at build time.
#pragma once

#include "runtime/core/errors.h"

namespace kiln {

extern const Type kAFunctionType;
extern const Slots kFunctionSlots;
inline constexpr InterfaceSet kFunctionInterfaces =
    kIFn | kFn | kIObj | kComparator | kSerializable;

// The type of one `fn` form. `name` is shaped like `my_ns$my_fn`.
constexpr Type FunctionType(const char* name, const Calls& calls) {
  return {.name = name,
          .superclass = &kAFunctionType,
          .kind = TypeKind::kFunction,
          .interfaces = kFunctionInterfaces,
          .slots = &kFunctionSlots,
          .calls = calls};
}

// The type of closures of the same `fn` form as `original`, with other code for some arities.
constexpr Type VariantType(const Type& original, const char* name, const Calls& calls) {
  Type type = FunctionType(name, calls);
  type.public_class = &original;
  return type;
}

KILN_INLINE const Calls& CallsOf(Value function) {
  if (KILN_UNLIKELY(!function.IsObject())) ThrowWrongType(function, kIFnType);
  return function.object->type->calls;
}

KILN_INLINE Value Invoke(Value f) { return CallsOf(f).invoke0(f); }
KILN_INLINE Value Invoke(Value f, Value a) { return CallsOf(f).invoke1(f, a); }
KILN_INLINE Value Invoke(Value f, Value a, Value b) { return CallsOf(f).invoke2(f, a, b); }
KILN_INLINE Value Invoke(Value f, Value a, Value b, Value c) {
  return CallsOf(f).invoke3(f, a, b, c);
}
KILN_INLINE Value Invoke(Value f, Value a, Value b, Value c, Value d) {
  return CallsOf(f).invoke4(f, a, b, c, d);
}
// Any number of arguments. The callee copies what it keeps, so they may be on the stack.
Value InvokeWith(Value function, Values arguments);
// The same, but the callee may clear `arguments`, so that they do not keep the head of a lazy seq.
Value InvokeTaking(Value function, Value* arguments, size_t count);
// InvokeTaking, for more arguments than Invoke takes.
template <size_t N>
KILN_INLINE Value InvokeMany(Value f, Value (&arguments)[N]) {
  return CallsOf(f).invoke_many(f, Values(arguments, N));
}
// The arguments of a Calls::invoke_many entry, as what they are: an array that it may clear.
KILN_INLINE Value* Scratch(Values arguments) { return const_cast<Value*>(arguments.data); }
// `apply`: realises no more of `arguments`, a seqable, than a variadic function needs.
Value Apply(Value function, Value arguments);

}  // namespace kiln
