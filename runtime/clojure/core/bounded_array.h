// Access to a primitive array with one compare. The compiler takes an array's *bound* once, where
// the array comes from: its length if it has the expected type, and otherwise 0. An index below the
// bound is then safe, and the slow path works out which exception any other deserves.
#pragma once

#include "runtime/core/collections/array.h"

namespace kiln {

// What `aget` throws for these arguments, including for an index that is no int.
[[noreturn, gnu::cold]] void ThrowBadArrayAccess(Value array, const Type& type, int64_t index);

KILN_INLINE int64_t BoundOf(Value array, const Type& type) {
  return array.Is(type) ? array.As<Array>()->length & INT32_MAX : 0;
}

template <typename Element>
KILN_INLINE Element& BoundedElement(Value array, const Type& type, int64_t bound, int64_t index) {
  if (KILN_UNLIKELY(static_cast<uint64_t>(index) >= static_cast<uint64_t>(bound))) {
    ThrowBadArrayAccess(array, type, index);
  }
  return array.As<Array>()->elements<Element>()[index];
}

// A loop counts up from `first`, and reads an array at its count plus `offset`. This gives a count,
// not above `limit`, below which every such index is in bounds.
KILN_INLINE int64_t LimitForCountedIndex(int64_t limit, int64_t first, int64_t offset,
                                         int64_t bound) {
  int64_t index;
  int64_t end;
  if (__builtin_add_overflow(first, offset, &index) || index < 0 ||
      __builtin_sub_overflow(bound, offset, &end)) {
    return INT64_MIN;
  }
  return end < limit ? end : limit;
}

// The same for an index that the loop does not change.
KILN_INLINE int64_t LimitForFixedIndex(int64_t limit, int64_t index, int64_t bound) {
  return static_cast<uint64_t>(index) < static_cast<uint64_t>(bound) ? limit : INT64_MIN;
}

// The Raw forms are for an index that such a limit has vouched for.
#define KILN_BOUNDED_ARRAY(Name, Element, Unboxed)                                                 \
  KILN_INLINE Unboxed Raw##Name##ArrayGet(Value array, int64_t index) {                            \
    return array.As<Array>()->elements<Element>()[index];                                          \
  }                                                                                                \
  KILN_INLINE Unboxed Raw##Name##ArraySet(Value array, int64_t index, Unboxed value) {             \
    array.As<Array>()->elements<Element>()[index] = static_cast<Element>(value);                   \
    return value;                                                                                  \
  }                                                                                                \
  KILN_INLINE int64_t Name##ArrayBound(Value array) { return BoundOf(array, k##Name##ArrayType); } \
  KILN_INLINE Unboxed Bounded##Name##ArrayGet(Value array, int64_t index, int64_t bound) {         \
    return BoundedElement<Element>(array, k##Name##ArrayType, bound, index);                       \
  }                                                                                                \
  KILN_INLINE Unboxed Bounded##Name##ArraySet(Value array, int64_t index, Unboxed value,           \
                                              int64_t bound) {                                     \
    BoundedElement<Element>(array, k##Name##ArrayType, bound, index) =                             \
        static_cast<Element>(value);                                                               \
    return value;                                                                                  \
  }
KILN_BOUNDED_ARRAY(Long, int64_t, int64_t)
KILN_BOUNDED_ARRAY(Int, int32_t, int64_t)
KILN_BOUNDED_ARRAY(Short, int16_t, int64_t)
KILN_BOUNDED_ARRAY(Byte, int8_t, int64_t)
KILN_BOUNDED_ARRAY(Double, double, double)
KILN_BOUNDED_ARRAY(Float, float, double)
KILN_BOUNDED_ARRAY(Char, char16_t, char16_t)
KILN_BOUNDED_ARRAY(Boolean, bool, bool)
#undef KILN_BOUNDED_ARRAY

}  // namespace kiln
