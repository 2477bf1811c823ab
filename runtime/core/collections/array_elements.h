// Code that serves arrays of every element type.
#pragma once

#include "runtime/core/collections/array.h"

namespace kiln {

// Throws NullPointerException for nil, and IllegalArgumentException for any other non-array.
Array* ExpectArray(Value value);

// A new array of the same type with the elements from `start` to `end`, padded with zeros.
Value CopyArrayRange(Value array, int64_t start, int64_t end);

// Calls `visit` with a pointer to the elements, as their own C++ type.
template <typename Visitor>
KILN_INLINE auto VisitElements(Array* array, Visitor visit) {
  const Type* type = array->type;
  if (type->component->kind != TypeKind::kPrimitive) return visit(array->elements<Value>());
  if (type == &kLongArrayType) return visit(array->elements<int64_t>());
  if (type == &kDoubleArrayType) return visit(array->elements<double>());
  if (type == &kIntArrayType) return visit(array->elements<int32_t>());
  if (type == &kByteArrayType) return visit(array->elements<int8_t>());
  if (type == &kBooleanArrayType) return visit(array->elements<bool>());
  if (type == &kCharArrayType) return visit(array->elements<char16_t>());
  if (type == &kFloatArrayType) return visit(array->elements<float>());
  return visit(array->elements<int16_t>());
}

KILN_INLINE size_t ElementBytes(const Type& array_type) {
  Array header{{&array_type}, 0};
  return VisitElements(&header, [](auto* elements) { return sizeof *elements; });
}

}  // namespace kiln
