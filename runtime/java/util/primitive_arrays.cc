// Sorting, comparing and hashing arrays of primitives.
#include "runtime/java/util/primitive_arrays.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <numeric>
#include <utility>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

constexpr uint64_t kSignBit = uint64_t{1} << 63;
// A radix sort pays if it has this many keys, and few enough places to count them in.
constexpr size_t kLeastRadixKeys = 12;
constexpr size_t kPlacesPerKey = 10;

// A key is a word whose unsigned order is that of the elements, unless one is NaN.
template <typename Element>
uint64_t KeyOf(Element element) {
  if constexpr (std::is_floating_point_v<Element>) {
    const auto bits = std::bit_cast<uint64_t, double>(element);
    return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
  } else {
    return static_cast<uint64_t>(int64_t{element}) ^ kSignBit;
  }
}

template <typename Element>
Element ElementOfKey(uint64_t key) {
  if constexpr (std::is_floating_point_v<Element>) {
    return static_cast<Element>(
        std::bit_cast<double>((key & kSignBit) != 0 ? key ^ kSignBit : ~key));
  } else {
    return static_cast<Element>(key ^ kSignBit);
  }
}

// A radix sort, by only those bytes in which the keys' distances from the least differ. It returns
// `keys` or `spare`, whichever has the result.
const uint64_t* SortByBytes(uint64_t* keys, uint64_t* spare, size_t count, uint64_t least,
                            uint64_t varying) {
  for (int shift = 0; shift < 64; shift += 8) {
    const size_t highest = varying >> shift & 0xFF;
    if (highest == 0) continue;
    const auto byte_of = [=](uint64_t key) { return (key - least) >> shift & 0xFF; };
    uint32_t places[256];
    std::fill_n(places, highest + 1, 0);
    for (size_t i = 0; i < count; ++i) ++places[byte_of(keys[i])];
    std::exclusive_scan(places, places + highest + 1, places, uint32_t{0});
    for (size_t i = 0; i < count; ++i) spare[places[byte_of(keys[i])]++] = keys[i];
    std::swap(keys, spare);
  }
  return keys;
}

// Gives null if there are too few keys to repay the passes.
const uint64_t* SortKeys(uint64_t* keys, uint64_t* spare, size_t count) {
  uint64_t least = keys[0];
  for (size_t i = 1; i < count; ++i) least = std::min(least, keys[i]);
  uint64_t varying = 0;
  for (size_t i = 0; i < count; ++i) varying |= keys[i] - least;
  size_t places = 0;
  for (uint64_t rest = varying; rest != 0; rest >>= 8) places += rest & 0xFF;
  if (places > kPlacesPerKey * count) return nullptr;
  return SortByBytes(keys, spare, count, least, varying);
}

// False if it has left the elements as they were.
template <typename Element>
bool TryRadixSort(Element* elements, size_t count) {
  // More would take too much room.
  constexpr size_t kMost = 1 << 24;
  constexpr size_t kMostOnStack = 256;
  if (count < kLeastRadixKeys || count > kMost) return false;
  uint64_t on_stack[2 * kMostOnStack];
  const std::unique_ptr<uint64_t[]> allocated(
      count > kMostOnStack ? new (std::nothrow) uint64_t[2 * count] : nullptr);
  uint64_t* keys = count > kMostOnStack ? allocated.get() : on_stack;
  if (keys == nullptr) return false;
  for (size_t i = 0; i < count; ++i) {
    if constexpr (std::is_floating_point_v<Element>) {
      if (__builtin_isnan(elements[i])) return false;
    }
    keys[i] = KeyOf(elements[i]);
  }
  const uint64_t* sorted = SortKeys(keys, keys + count, count);
  if (sorted == nullptr) return false;
  std::transform(sorted, sorted + count, elements, ElementOfKey<Element>);
  return true;
}

// std::sort runs off the ends of a range that changes under it. So where another thread could write
// the elements, it sorts a copy, which is outside the heap since the JVM needs no room there.
template <typename Element>
void Sort(Element* elements, size_t count) {
  const auto precedes = [](Element a, Element b) { return Precedes(a, b); };
  if (std::is_sorted(elements, elements + count, precedes) || TryRadixSort(elements, count)) return;
  if (!__atomic_load_n(&may_have_threads, __ATOMIC_RELAXED)) {
    return std::sort(elements, elements + count, precedes);
  }
  const std::unique_ptr<Element[]> copy(new (std::nothrow) Element[count]);
  if (copy == nullptr) ThrowOutOfMemory();
  std::copy_n(elements, count, copy.get());
  std::sort(copy.get(), copy.get() + count, precedes);
  std::copy_n(copy.get(), count, elements);
}

// Each lane hashes every 32nd element, so that no multiplication waits for the one before it.
template <typename Element>
int32_t HashInLanes(const Element* elements, size_t count) {
  constexpr size_t kLanes = 32;
  constexpr uint32_t kStride = [] {
    uint32_t power = 1;
    for (size_t i = 0; i < kLanes; ++i) power *= 31;
    return power;
  }();
  uint32_t hash = 1;
  size_t done = 0;
  if (count >= 2 * kLanes) {
    uint32_t lanes[kLanes] = {};
    lanes[kLanes - 1] = std::exchange(hash, 0);
    for (; done + kLanes <= count; done += kLanes) {
      for (size_t i = 0; i < kLanes; ++i) lanes[i] = lanes[i] * kStride + elements[done + i];
    }
    for (const uint32_t lane : lanes) hash = 31 * hash + lane;
  }
  for (; done < count; ++done) hash = 31 * hash + elements[done];
  return static_cast<int32_t>(hash);
}

}  // namespace

void SortPrimitives(Array* array, int64_t start, int64_t end) {
  VisitElements(array, [=]<typename Element>(Element* elements) {
    if constexpr (!std::is_same_v<Element, Value> && !std::is_same_v<Element, bool>) {
      Sort(elements + start, end - start);
    }
  });
}

int64_t CountIdenticalElements(Value a, Value b) {
  Array* first = ExpectArray(a);
  Array* second = ExpectArray(b);
  if (first->type != second->type) return 0;
  const size_t width = ElementBytes(*first->type);
  const size_t size = std::min(first->length, second->length) * width;
  const char* own = first->elements<char>();
  const char* others = second->elements<char>();
  constexpr size_t kBlock = 512;
  size_t done = 0;
  for (; done < size; done += kBlock) {
    if (std::memcmp(own + done, others + done, std::min(kBlock, size - done)) != 0) {
      return (std::mismatch(own + done, own + size, others + done).first - own) / width;
    }
  }
  return static_cast<int64_t>(size / width);
}

std::optional<int32_t> HashOfSmallIntegers(Array* array) {
  return VisitElements(array, [=]<typename Element>(Element* elements) -> std::optional<int32_t> {
    if constexpr (std::is_integral_v<Element> && !std::is_same_v<Element, bool> &&
                  sizeof(Element) <= sizeof(int32_t)) {
      return HashInLanes(elements, array->length);
    } else {
      return std::nullopt;
    }
  });
}

}  // namespace kiln
