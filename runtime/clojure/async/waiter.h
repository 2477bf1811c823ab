// Whatever waits for a channel operation: a go block, a thread, a callback, one alternative of an
// `alts!`, or a Handler of the program's own.
#pragma once

#include "runtime/core/memory.h"
#include "runtime/core/state/waiting.h"

namespace kiln::async {

extern const Type kGoBlockType, kBlockedThreadType, kCallbackType, kAlternativeType, kHandlerType;

// A tracked cell, whose type tells which of those below it is. It is in one queue at a time.
struct Waiter : Object {
  Waiter* next;
  Value value;  // what it offers while it waits to put, and afterwards its result
};

struct BlockedThread : Waiter {
  Mutex mutex;
  Condition woken;
  bool has_result;
};

struct Callback : Waiter {
  Value function;  // of the result, or nil
  bool is_on_caller;
};

// Committing to it gives the function.
struct Handler : Callback {
  Value handler;
};

// What the alternatives of one `alts!` share, so that only one of them happens.
struct Choice {
  enum State : uint32_t { kOpen, kLocked, kMade };
  uint32_t state;
  Waiter* chooser;
};

struct Alternative : Waiter {
  Choice* choice;
  Value port;
  bool is_chosen;
};

// First in, first out. Cleared memory is an empty one. If it is part of a tracked cell, the caller
// has used ForWriting.
class WaiterQueue {
 public:
  bool empty() const { return last_ == nullptr; }

  void PushFront(Waiter* waiter) {
    ForWriting(waiter)->next = empty() ? waiter : last_->next;
    (empty() ? last_ : ForWriting(last_)->next) = waiter;
  }
  void Push(Waiter* waiter) {
    PushFront(waiter);
    last_ = waiter;
  }
  Waiter* Pop() {
    Waiter* first = last_->next;
    if (first == last_) {
      last_ = nullptr;
    } else {
      ForWriting(last_)->next = first->next;
    }
    first->next = nullptr;
    return first;
  }

 private:
  Waiter* last_ = nullptr;  // of a ring
};

Waiter* NewCallback(Value function, bool is_on_caller);
Waiter* NewHandler(Value handler);

// Null stands for a caller that will not wait. It, like most waiters, has no other way to end.
inline bool CanBeWithdrawn(const Waiter* waiter) {
  return waiter != nullptr && (waiter->type == &kAlternativeType || waiter->type == &kHandlerType);
}
bool IsActive(Waiter* waiter);
bool MayWait(Waiter* waiter);

// Commits the waiter to the operation at hand. False if it has committed to another.
bool ClaimSlowly(Waiter* waiter);
inline bool Claim(Waiter* waiter) { return !CanBeWithdrawn(waiter) || ClaimSlowly(waiter); }
bool MakeChoice(Choice& choice);

// Commits both or neither.
enum class Pairing : uint8_t { kPaired, kCallerIsGone, kOtherIsGone, kSameChoice };
Pairing ClaimBoth(Waiter* caller, Waiter* other);

// Lets a claimed waiter go on, with its `value` as the result. No channel is locked.
void Complete(Waiter* waiter);
// Gives it to the thread's handler of uncaught exceptions. As on the JVM, what that throws is lost.
void ReportFailure(Value throwable);
// Throws InterruptedException.
Value AwaitResult(BlockedThread* thread);

}  // namespace kiln::async
