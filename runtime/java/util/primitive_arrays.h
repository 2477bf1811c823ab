// What java.util.Arrays does to primitive elements without boxing them.
#pragma once

#include <optional>
#include <type_traits>

#include "runtime/core/collections/array.h"
#include "runtime/core/numbers/tower.h"

namespace kiln {

// The order of Double.compare for floating-point elements.
template <typename Element>
bool Precedes(Element a, Element b) {
  if constexpr (std::is_floating_point_v<Element>) {
    return a < b || (!(a > b) && DoubleCompare(a, b) < 0);
  } else {
    return a < b;
  }
}

// Arrays.binarySearch, which among equal elements finds the one that the JVM does.
template <typename Element>
int64_t SearchPrimitives(const Element* elements, int64_t start, int64_t end, Element key) {
  while (start < end) {
    const int64_t middle = (start + end - 1) >> 1;
    const bool is_before = Precedes(elements[middle], key);
    if (KILN_UNLIKELY(is_before == Precedes(key, elements[middle]))) return middle;
    // Masks, since a branch would be mispredicted half of the time.
    const int64_t mask = -static_cast<int64_t>(is_before);
    start += (middle + 1 - start) & mask;
    end += (middle - end) & ~mask;
  }
  return -start - 1;
}

// The range is within the array.
void SortPrimitives(Array* array, int64_t start, int64_t end);

// How many elements at the start of two arrays are sure to be equal, since their bits are. There
// may be more.
int64_t CountIdenticalElements(Value a, Value b);

// Arrays.hashCode, if the elements are their own hashes.
std::optional<int32_t> HashOfSmallIntegers(Array* array);

}  // namespace kiln
