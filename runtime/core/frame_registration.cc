// Keeps the executable's own unwinding tables out of libgcc's registry.
//
// The start-up code of a static executable registers them. libgcc then reads them all, and sorts
// them at the first exception, which takes over 10 ms in a large program. Without that it searches
// the sorted index that the linker has made. LINKOPTS in rules/private/flags.bzl brings the
// calls here.
#include <cstdint>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

// The linker defines these at the two ends of the executable.
extern const char __ehdr_start[], _end[];

[[gnu::weak]] void __real___register_frame_info(const void* tables, void* entry);
[[gnu::weak]] void* __real___deregister_frame_info(const void* tables);

// Any others are those of code that a C++ library has made at run time.
static bool IsInExecutable(const void* tables) {
  const auto address = [](const void* place) { return reinterpret_cast<uintptr_t>(place); };
  return address(tables) >= address(__ehdr_start) && address(tables) < address(_end);
}

void __wrap___register_frame_info(const void* tables, void* entry) {
  if (!IsInExecutable(tables)) __real___register_frame_info(tables, entry);
}

void* __wrap___deregister_frame_info(const void* tables) {
  return IsInExecutable(tables) ? nullptr : __real___deregister_frame_info(tables);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
