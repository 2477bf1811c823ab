// What compiled code needs from its thread: free lists and the stack limit.
#pragma once

#include "runtime/core/value.h"

namespace kiln {

inline constexpr size_t kGranuleBytes = 16;
inline constexpr size_t kMaxInlineGranules = 24;

// The collector does not scan thread-local storage by itself; AttachThread makes this a root.
struct ThreadContext {
  uintptr_t stack_limit;
  Value bindings;                            // the innermost frame of dynamic bindings
  void* free_lists[kMaxInlineGranules + 1];  // scanned cells, by size in granules
};
extern constinit thread_local ThreadContext thread_context;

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
