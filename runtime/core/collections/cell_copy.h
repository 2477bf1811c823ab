// Copying the nodes of persistent collections, with each word of a new cell written once.
#pragma once

#include <algorithm>
#include <cstring>

#include "runtime/core/fast_paths.h"
#include "runtime/core/memory.h"

namespace kiln {

// A cell in which the caller at once writes each of the `bytes`, which are whole words.
template <CellKind kKind = CellKind::kTracked>
KILN_INLINE void* AllocateUncleared(size_t bytes) {
  const size_t granules = (bytes + kGranuleBytes - 1) / kGranuleBytes;
  if (kSanitizesAddresses || granules > kMaxInlineGranules ||
      KILN_UNLIKELY(cell_runs[RunIndex(kKind, granules)].offset == 0)) {
    return AllocateSlowly<kKind>(bytes);
  }
  const size_t cell_bytes = granules * kGranuleBytes;
  char* cell = TakeCell(cell_runs[RunIndex(kKind, granules)], cell_bytes);
  std::memset(cell + cell_bytes - sizeof(Value), 0, sizeof(Value));  // It may be padding.
  return cell;
}

// As NewTracked or New, for a caller that writes all but the type.
template <typename T, CellKind kKind = CellKind::kTracked>
KILN_INLINE T* NewUncleared(const Type& type, size_t extra_bytes) {
  T* object = static_cast<T*>(AllocateUncleared<kKind>(sizeof(T) + extra_bytes));
  object->type = &type;
  return object;
}

// Copies a granule or more into a new cell. Up to a cache line, it takes the same steps for any
// length.
KILN_INLINE void CopyIntoCell(const void* from, size_t bytes, void* to) {
  // Large cells use up kPrefetchBytes sooner than memory answers.
  constexpr size_t kFarPrefetchBytes = 4 * kPrefetchBytes;
  const auto* source = static_cast<const char*>(from);
  auto* target = static_cast<char*>(to);
  if (bytes <= kCacheLineBytes) {
    const size_t last = bytes - kGranuleBytes;
    const size_t second = std::min(last, kGranuleBytes);
    std::memcpy(target, source, kGranuleBytes);
    std::memcpy(target + second, source + second, kGranuleBytes);
    std::memcpy(target + last - second, source + last - second, kGranuleBytes);
    std::memcpy(target + last, source + last, kGranuleBytes);
    return;
  }
  const size_t last = bytes - kCacheLineBytes;
  size_t offset = 0;
  do {
    __builtin_prefetch(target + offset + kFarPrefetchBytes, /*rw=*/1);
    std::memcpy(target + offset, source + offset, kCacheLineBytes);
    offset += kCacheLineBytes;
    asm("" : "+r"(offset));  // or the loop becomes a call of memcpy
  } while (offset < last);
  __builtin_prefetch(target + last + kFarPrefetchBytes, /*rw=*/1);
  std::memcpy(target + last, source + last, kCacheLineBytes);
}

// As CopyWords, with no call, and for up to four values no loop.
KILN_INLINE void CopyValuesIntoCell(const Value* from, size_t count, Value* to) {
  if (count - 1 < 4) {
    for (const size_t i : {size_t{0}, (count - 1) / 2, count / 2, count - 1}) {
      CopyWords(from + i, 1, to + i);
    }
  } else if (count * sizeof(Value) > kCacheLineBytes) {
    CopyIntoCell(from, count * sizeof(Value), to);
  } else {
    CopyWords(from, count, to);
  }
}

// A new cell with the first `bytes` of another, which are a granule or more.
template <typename T>
KILN_INLINE T* CopyOfCell(const T* cell, size_t bytes) {
  void* copy = AllocateUncleared(bytes);
  CopyIntoCell(cell, bytes, copy);
  return static_cast<T*>(copy);
}

}  // namespace kiln
