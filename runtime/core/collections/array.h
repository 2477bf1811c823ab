// JVM arrays.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"

namespace kiln {

// The elements follow the header, at their JVM width. Those of an object array are Values.
struct Array : Object {
  int64_t length;

  template <typename Element>
  KILN_INLINE Element* elements() {
    return reinterpret_cast<Element*>(this + 1);
  }
};

// The one array type with this component, which may be primitive.
const Type* ArrayTypeOf(const Type& component);
// A cleared array. Throws NegativeArraySizeException.
Array* NewArray(const Type& array_type, int64_t length);
[[noreturn, gnu::cold]] void ThrowArrayIndex(int64_t index, int64_t length);

KILN_INLINE bool IsArray(Value value) {
  return value.IsObject() && value.object->type->kind == TypeKind::kArray;
}

template <typename Element>
KILN_INLINE Element& ElementOf(Array* array, int64_t index) {
  if (KILN_UNLIKELY(static_cast<uint64_t>(index) >= static_cast<uint64_t>(array->length))) {
    ThrowArrayIndex(index, array->length);
  }
  return array->elements<Element>()[index];
}

// For each primitive X: kXArrayType, and `aget`, `aset` and `alength` for a hinted array. They
// check the array's type themselves. A value to store is already in the element's range.
#define KILN_PRIMITIVE_ARRAY(Name, Element, Unboxed)                              \
  extern const Type k##Name##ArrayType;                                           \
  KILN_INLINE Unboxed Name##ArrayGet(Value array, int64_t index) {                \
    return ElementOf<Element>(Expect<Array>(array, k##Name##ArrayType), index);   \
  }                                                                               \
  KILN_INLINE Unboxed Name##ArraySet(Value array, int64_t index, Unboxed value) { \
    ElementOf<Element>(Expect<Array>(array, k##Name##ArrayType), index) =         \
        static_cast<Element>(value);                                              \
    return value;                                                                 \
  }                                                                               \
  KILN_INLINE int64_t Name##ArrayLength(Value array) {                            \
    return Expect<Array>(array, k##Name##ArrayType)->length;                      \
  }
KILN_PRIMITIVE_ARRAY(Long, int64_t, int64_t)
KILN_PRIMITIVE_ARRAY(Int, int32_t, int64_t)
KILN_PRIMITIVE_ARRAY(Short, int16_t, int64_t)
KILN_PRIMITIVE_ARRAY(Byte, int8_t, int64_t)
KILN_PRIMITIVE_ARRAY(Double, double, double)
KILN_PRIMITIVE_ARRAY(Float, float, double)
KILN_PRIMITIVE_ARRAY(Char, char16_t, char16_t)
KILN_PRIMITIVE_ARRAY(Boolean, bool, bool)
#undef KILN_PRIMITIVE_ARRAY

extern const Type kObjectArrayType, kStringArrayType;
Value ObjectArrayGetSlowly(Value array, int64_t index);
Value ObjectArraySetSlowly(Value array, int64_t index, Value value);
KILN_INLINE bool IsIndexOfObjects(Value array, int64_t index) {
  return KILN_LIKELY(array.Is(kObjectArrayType) &&
                     static_cast<uint64_t>(index) <
                         static_cast<uint64_t>(array.As<Array>()->length));
}
// These take an array of any class.
KILN_INLINE Value ObjectArrayGet(Value array, int64_t index) {
  if (!IsIndexOfObjects(array, index)) return ObjectArrayGetSlowly(array, index);
  return array.As<Array>()->elements<Value>()[index];
}
KILN_INLINE Value ObjectArraySet(Value array, int64_t index, Value value) {
  if (!IsIndexOfObjects(array, index)) return ObjectArraySetSlowly(array, index, value);
  return array.As<Array>()->elements<Value>()[index] = Published(value);
}
// These take any array at all, and box or coerce the element.
Value ArrayGet(Value array, int64_t index);
Value ArraySet(Value array, int64_t index, Value value);
int64_t ArrayLength(Value array);

}  // namespace kiln
