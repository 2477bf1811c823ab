// What happens when an allocation does not fit.
#pragma once

#include "runtime/core/heap/boehm.h"
#include "runtime/core/heap/collection.h"
#include "runtime/core/memory_pressure.h"
#include "runtime/core/throwable.h"

namespace kiln::heap {

// Returns what `attempt` gives once that is true, or throws OutOfMemoryError.
template <typename Attempt>
[[gnu::cold, gnu::noinline]] auto RetryAfterCollecting(Attempt attempt) {
  {
    const HeapLock lock;
    CollectFully();
  }
  TidyAfterCollector();
  auto result = attempt();
  if (const auto relieve = __atomic_load_n(&relieve_memory_pressure, __ATOMIC_ACQUIRE);
      !result && relieve != nullptr) {
    relieve();
    result = attempt();
  }
  if (result) return result;
  {
    const HeapLock lock;
    ForgetThrashing();
  }
  ThrowOutOfMemory();
}

}  // namespace kiln::heap
