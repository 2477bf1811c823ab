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

// Every function that can recurse without bound calls this first.
KILN_INLINE void CheckStack() {
  if (KILN_UNLIKELY(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) <
                    thread_context.stack_limit)) {
    ThrowStackOverflow();
  }
}

}  // namespace kiln
