// What compiled code needs from its thread: free cells and the stack limit.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

inline constexpr size_t kGranuleBytes = 16;
inline constexpr size_t kMaxInlineGranules = 24;

// memory.h explains them.
enum class CellKind { kScanned, kTracked, kPointerFree };
inline constexpr size_t kCellKindCount = 3;
inline constexpr size_t kSizesPerKind = 35;

// The only thread-local storage that the collector scans.
struct ThreadContext {
  uintptr_t stack_limit;
  Value bindings;  // the innermost frame of dynamic bindings
};
extern constinit thread_local ThreadContext thread_context;

// Free cells of one size that lie in a row and are not cleared. It holds no plain address, since
// that of its end would keep alive whatever cell lies there.
struct CellRun {
  intptr_t offset;  // of the next cell from the end, so 0 once none is left
  intptr_t negated_end;

  char* Next() const { return reinterpret_cast<char*>(offset - negated_end); }
};
extern constinit thread_local CellRun cell_runs[];
// Up to kMaxInlineGranules, `size` counts granules. heap/size_class.h has the rest.
constexpr size_t RunIndex(CellKind kind, size_t size) {
  return static_cast<size_t>(kind) * kSizesPerKind + size;
}

// Readies the collector and the calling thread. Calling it again does nothing.
void StartRuntime();

[[noreturn]] void ThrowStackOverflow();

KILN_INLINE uintptr_t StackPointer() {
#ifdef __x86_64__
  // Asking for the frame's address would cost every function a register.
  uintptr_t pointer;
  asm volatile("mov %%rsp, %0" : "=r"(pointer));
  return pointer;
#else
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
#endif
}

// Every function that can recurse without bound calls this first.
KILN_INLINE void CheckStack() {
  if (KILN_UNLIKELY(StackPointer() < thread_context.stack_limit)) {
    ThrowStackOverflow();
  }
}

}  // namespace kiln
