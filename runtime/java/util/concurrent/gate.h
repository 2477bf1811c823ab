// What latches, semaphores and blocking queues share.
#pragma once

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/core/subclass.h"
#include "runtime/java/util/concurrent/line.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

// A latch or a semaphore.
struct Gate : Extensible {
  Mutex mutex;
  Line line;
  int64_t count;
  bool is_fair;
};

template <typename T = Gate>
T* NewGate(const Type& type, int64_t count, bool is_fair = false) {
  T* gate = New<T>(type);
  gate->count = count;
  gate->is_fair = is_fair;
  return gate;
}

inline int64_t AtLeast(int64_t least, int64_t count) {
  if (count < least) ThrowNew(kIllegalArgumentExceptionType, "The count is less than %ld", least);
  return count;
}

inline Patience Within(int64_t amount, Value unit) {
  return Patience::Until(DeadlineIn(amount, unit));
}

int64_t GateCount(Value self);

}  // namespace kiln
