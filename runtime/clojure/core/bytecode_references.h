// What class files do with references whose class the translator has proven (see
// transpiler/bytecode/proofs.cc). Only nil and the bounds of an array are left to test.
#pragma once

#include "runtime/clojure/core/class_sites.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/compiled_code.h"

namespace kiln {

[[noreturn, gnu::cold]] void ThrowNullReference();

KILN_INLINE void RequirePresent(Value reference) {
  if (KILN_UNLIKELY(reference.IsNil())) ThrowNullReference();
}

// Lets the C++ compiler drop that part of the tests that follow.
KILN_INLINE void AssumeObject(Value reference) {
  if (!reference.IsObject()) __builtin_unreachable();
}

KILN_INLINE bool AreSameWord(Value a, Value b) { return a == b; }

// Fields

// The field holds an Integer from the start, so only the half with its number is read or written.
KILN_INLINE int32_t& NumberInField(Value fields, int64_t index) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
  return reinterpret_cast<int32_t&>(FieldOf(fields, index));
}
KILN_INLINE int64_t IntField(Value fields, int64_t index) { return NumberInField(fields, index); }
KILN_INLINE void SetIntField(Value fields, int64_t index, int64_t number) {
  NumberInField(fields, index) = static_cast<int32_t>(number);
}
// What is no object needs no fence.
KILN_INLINE void SetImmediateField(Value fields, int64_t index, Value immediate) {
  FieldOf(fields, index) = immediate;
}

// Whether the root of a class's var is its static fields. Until then it is an Unbound.
KILN_INLINE bool AreStaticFields(Value root) { return root.object->type != &kUnboundType; }

// Arrays

KILN_INLINE int64_t RawArrayLength(Value array) {
  const int64_t length = array.As<Array>()->length;
  if (static_cast<uint64_t>(length) > INT32_MAX) __builtin_unreachable();
  return length;
}
KILN_INLINE void RequireIndex(Value array, int64_t index) {
  const int64_t length = RawArrayLength(array);
  if (KILN_UNLIKELY(static_cast<uint32_t>(index) >= static_cast<uint32_t>(length))) {
    ThrowArrayIndex(index, length);
  }
}

// In Java an array of some class is as common as one of Objects.
KILN_INLINE bool IsReferenceArray(Value array) {
  return KILN_LIKELY(array.Is(kObjectArrayType)) ||
         (IsArray(array) && array.object->type->component->kind != TypeKind::kPrimitive);
}
KILN_INLINE Value CastToReferenceArray(Value array) {
  if (KILN_UNLIKELY(!IsReferenceArray(array) && !array.IsNil())) {
    ThrowWrongType(array, kObjectArrayType);
  }
  return array;
}
KILN_INLINE Value RawReferenceArrayGet(Value array, int64_t index) {
  return array.As<Array>()->elements<Value>()[index];
}
// It still tests the class of the value.
KILN_INLINE void RawReferenceArraySet(Value array, int64_t index, Value value) {
  const Type* type = array.object->type;
  if (type == &kObjectArrayType || value.Is(*type->component) || value.IsNil()) {
    array.As<Array>()->elements<Value>()[index] = Published(value);
  } else {
    ObjectArraySetSlowly(array, index, value);
  }
}

// Virtual calls

// The function of the receiver's method. RequireJavaMethod has a cache at each site, and tells the
// passes which class the call names. FindJavaMethod is for a call that is unlikely to run.
Value FindJavaMethod(Value receiver, Value selector, int64_t arity);
inline Value RequireJavaMethod(Value receiver, Value selector, int64_t arity, Value /*named*/) {
  return FindJavaMethod(receiver, selector, arity);
}

Value RequireJavaMethodLearning(OwnMethodSite& site, Value receiver, Value selector, int64_t arity);
KILN_INLINE Value RequireJavaMethodAt(OwnMethodSite& site, Value receiver, Value selector,
                                      int64_t arity, Value /*named*/) {
  const Value function = KILN_LIKELY(site.known[0].Serves(receiver))
                             ? site.known[0].function
                             : RequireJavaMethodLearning(site, receiver, selector, arity);
  AssumeObject(function);
  return function;
}

}  // namespace kiln
