// The threads that run go blocks and the callbacks of channel operations.
#pragma once

#include "runtime/clojure/async/waiter.h"

namespace kiln::async {

// `task` is a GoBlock or a Callback. One of the latter whose value is kAbsent holds a Runnable.
void Schedule(Waiter* task);

// Whether the calling thread is running such a task.
bool IsDispatching();

}  // namespace kiln::async
