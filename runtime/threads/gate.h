// A number that threads wait on: the base of latches, semaphores, locks and queues.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/program.h"
#include "runtime/threads/waiting.h"

namespace kiln {

struct Gate : Object {
  Mutex mutex;
  Condition changed;
  int64_t count;
};

// A deadline that is always over, for the members that do not wait.
inline constexpr Deadline kAtOnce = 0;

// Waits for `ready`, then calls `act` under the same lock. Returns whether it came to that.
template <typename Ready, typename Act>
bool WhenReady(Gate* gate, Deadline deadline, Ready ready, Act act) {
  const Locked locked(gate->mutex);
  if (!ready()) {
    if (deadline == kAtOnce) return false;
    TouchOutsideWorld("waiting for another thread");
    if (!gate->changed.WaitUntil(gate->mutex, deadline, ready)) return false;
  }
  act();
  gate->changed.NotifyAll();
  return true;
}

template <typename Act>
void Change(Gate* gate, Act act) {
  WhenReady(gate, kAtOnce, [] { return true; }, act);
}

}  // namespace kiln
