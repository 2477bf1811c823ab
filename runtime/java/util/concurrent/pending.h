// A value that arrives later: the base of promises and of every built-in Future.
#pragma once

#include "runtime/core/state/waiting.h"
#include "runtime/core/subclass.h"

namespace kiln {

extern const Type kCompletionExceptionType;

enum class Outcome : uint8_t { kPending, kValue, kFailure, kCancelled };

struct Pending : Extensible {
  Outcome outcome;
  // These two are apart, since an outcome may be overwritten while another thread reads it.
  Value result;
  Value failure;
  Mutex mutex;
  Condition settled;
  bool (*cancel)(Value self, bool interrupt);  // of a Future
};

Outcome OutcomeOf(Value pending);
// The caller holds the mutex. `result` is the value, or else the exception.
void StoreOutcome(Pending* pending, Outcome outcome, Value result);
// The same, but only the first outcome counts.
bool Settle(Pending* pending, Outcome outcome, Value result);
bool AwaitOutcome(Pending* pending, Deadline deadline);
// Future.get, which a built-in Future also has in its `deref` slot.
Value FutureGet(Value self);
Value FutureGetWithin(Value self, int64_t amount, Value unit);
bool FutureCancel(Value self, bool interrupt);
Value NewPromise();
// The slots of a promise and of a FutureTask.
extern const Slots kPendingSlots;
inline constexpr InterfaceSet kPendingInterfaces = kIDeref | kIBlockingDeref | kIPending;

}  // namespace kiln
