// Letting a method that the program has defined answer for a built-in member.
#pragma once

#include "runtime/core/numbers/casts.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

// Whether `object` is of a class that extends one written in C++.
KILN_INLINE bool IsSubclassInstance(Value object) {
  return KILN_UNLIKELY(object.object->type->kind == TypeKind::kSubclass);
}

// Whether `value` is of the built-in class `type`, or of a program's subclass of that very class.
KILN_INLINE bool IsBuiltOn(Value value, const Type& type) {
  return value.IsObject() && BuiltInTypeOf(value.object) == &type;
}

// The slot that the built-in class of `self` fills, or else the one that `self` has.
template <auto Slot>
auto InheritedSlot(Value self) {
  const auto inherited = BuiltInBase(TypeOf(self))->slots->*Slot;
  return inherited != nullptr ? inherited : SlotsOf(self).*Slot;
}

// For `clone`: gives `copy`, which is of the built-in class, the subclass and fields of `original`.
inline Value OfSameClass(Value copy, Value original) {
  if (!IsSubclassInstance(original)) return copy;
  const auto& type = *static_cast<const UserType*>(original.object->type);
  const Value fields = NewInstance(type, type.field_names.size);
  for (size_t i = 0; i < type.field_names.size; ++i) {
    fields.As<Instance>()->fields()[i] = SubclassFields(original).As<Instance>()->fields()[i];
  }
  return Adopt(copy, fields);
}

// The result of the method, or kAbsent if `self` has none of this name and arity.
template <typename... Arguments>
[[gnu::noinline]] Value CallOwnMethod(Value self, Value name, Arguments... arguments) {
  const Value method = FindOwnMethod(self, name, 1 + sizeof...(arguments));
  const Value all[] = {self, arguments...};
  return method.IsNil() ? kAbsent : InvokeWith(method, all);
}

inline void IgnoreResult(Value /*result*/) {}
inline Value AsIs(Value result) { return result; }
template <const Type& Class>
Value AsInstanceOf(Value result) {
  return CheckCast(result, Class);
}

}  // namespace kiln

// Returns what `convert` makes of the result, if `self` has a method of this name and arity.
#define KILN_PREFER_OWN(convert, name, ...)                                               \
  if (KILN_UNLIKELY(HasUserMethods(self.object->type))) {                                 \
    const Value own = CallOwnMethod(self, KILN_KEYWORD(name) __VA_OPT__(, ) __VA_ARGS__); \
    if (own != kAbsent) return convert(own);                                              \
  }
