// Makes AddressSanitizer check the bounds of collected cells, of which it knows nothing by itself.
#pragma once

#include <cstddef>

extern "C" {
void __asan_poison_memory_region(const volatile void* start, size_t bytes);
void __asan_unpoison_memory_region(const volatile void* start, size_t bytes);
}

namespace kiln {

#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool kSanitizesAddresses = true;
#elif defined(__has_feature)
inline constexpr bool kSanitizesAddresses = __has_feature(address_sanitizer);
#else
inline constexpr bool kSanitizesAddresses = false;
#endif

// What is added to each cell, for the sanitizer to forbid.
inline constexpr size_t kRedZoneBytes = kSanitizesAddresses ? 8 : 0;

// Permits the start of a new cell and forbids the rest, whatever an earlier cell left there.
inline void FenceCell(void* cell, size_t permitted_bytes, size_t all_bytes) {
  __asan_poison_memory_region(cell, all_bytes);
  __asan_unpoison_memory_region(cell, permitted_bytes);
}

}  // namespace kiln
