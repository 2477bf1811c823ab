#include "runtime/clojure/async/waiter.h"

#include <sched.h>

#include <utility>

#include "runtime/clojure/async/go_block.h"
#include "runtime/clojure/async/library.h"
#include "runtime/clojure/async/scheduler.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/lang/thread.h"

namespace kiln::async {

constinit const Type kBlockedThreadType{.name = "kiln.lang.BlockedThread"};
constinit const Type kCallbackType{.name = "kiln.lang.Callback"};
constinit const Type kAlternativeType{.name = "kiln.lang.Alternative"};
constinit const Type kHandlerType{.name = "kiln.lang.Handler"};

namespace {

Choice* ChoiceOf(Waiter* waiter) {
  const bool has_one = waiter != nullptr && waiter->type == &kAlternativeType;
  return has_one ? static_cast<Alternative*>(waiter)->choice : nullptr;
}

Value HandlerOf(Waiter* waiter) {
  const bool has_one = waiter != nullptr && waiter->type == &kHandlerType;
  return has_one ? static_cast<Handler*>(waiter)->handler : kNil;
}

void CallReportingFailure(Value function, Value argument) {
  try {
    Invoke(function, argument);
  } catch (const Thrown& thrown) {
    ReportFailure(thrown.value());
  }
}

// False if the choice has been made.
bool LeaveOpenState(Choice& choice, Choice::State next) {
  for (;; sched_yield()) {
    uint32_t seen = Choice::kOpen;
    if (__atomic_compare_exchange_n(&choice.state, &seen, next, /*weak=*/false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
      return true;
    }
    if (seen == Choice::kMade) return false;
  }
}

// While this lives, no other thread can commit the waiter.
class Reservation {
 public:
  explicit Reservation(Waiter* waiter)
      : waiter_(waiter), choice_(ChoiceOf(waiter)), handler_(HandlerOf(waiter)) {
    if (choice_ != nullptr) is_held_ = LeaveOpenState(*choice_, Choice::kLocked);
    if (!handler_.IsNil()) Invoke(library.lock, handler_);
  }
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation() {
    if (choice_ != nullptr && is_held_) __atomic_store_n(&choice_->state, after_, __ATOMIC_RELEASE);
    if (!handler_.IsNil()) CallReportingFailure(library.unlock, handler_);
  }

  bool is_active() const { return handler_.IsNil() ? is_held_ : IsActive(waiter_); }

  void Commit() {
    after_ = Choice::kMade;
    if (choice_ != nullptr) static_cast<Alternative*>(waiter_)->is_chosen = true;
    if (handler_.IsNil()) return;
    const Value function = Invoke(library.commit, handler_);
    auto* callback = ForWriting(static_cast<Handler*>(waiter_));
    callback->function = function;
    callback->is_on_caller = Get(Meta(function), KILN_KEYWORD("on-caller?")).IsTruthy();
  }

 private:
  Waiter* waiter_;
  Choice* choice_;
  Value handler_;
  bool is_held_ = true;
  Choice::State after_ = Choice::kOpen;
};

// All threads reserve in this order: choices by their address, and then handlers by their id.
int64_t LockOrder(Waiter* waiter) {
  const Value handler = HandlerOf(waiter);
  return handler.IsNil() ? -reinterpret_cast<intptr_t>(ChoiceOf(waiter))
                         : ToLong(Invoke(library.lock_id, handler));
}

void WakeThread(BlockedThread* thread) {
  Sleeper* sleeper = nullptr;
  {
    const BusyLocked locked(thread->mutex);
    thread->has_result = true;
    sleeper = thread->woken.TakeWaiter();
  }
  Wake(sleeper);
}

void CompleteChooser(Alternative* alternative) {
  Waiter* chooser = std::exchange(alternative->choice->chooser, nullptr);
  StoreTracked(chooser->value, NewVector({{alternative->value, alternative->port}}));
  Complete(chooser);
}

}  // namespace

void ReportFailure(Value throwable) {
  try {
    ReportThreadFailure(throwable);
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch)
  }
}

Waiter* NewCallback(Value function, bool is_on_caller) {
  auto* callback = NewTracked<Callback>(kCallbackType);
  callback->function = function;
  callback->is_on_caller = is_on_caller;
  return callback;
}

Waiter* NewHandler(Value handler) {
  if (handler.IsNil()) ThrowWrongType(handler, kHandlerType);
  auto* waiter = NewTracked<Handler>(kHandlerType);
  waiter->handler = handler;
  return waiter;
}

bool IsActive(Waiter* waiter) {
  if (const Choice* choice = ChoiceOf(waiter)) {
    return __atomic_load_n(&choice->state, __ATOMIC_ACQUIRE) != Choice::kMade;
  }
  const Value handler = HandlerOf(waiter);
  return handler.IsNil() || Invoke(library.is_active, handler).IsTruthy();
}

bool MayWait(Waiter* waiter) {
  const Value handler = HandlerOf(waiter);
  return waiter != nullptr && (handler.IsNil() || Invoke(library.is_blockable, handler).IsTruthy());
}

bool MakeChoice(Choice& choice) { return LeaveOpenState(choice, Choice::kMade); }

bool ClaimSlowly(Waiter* waiter) {
  Reservation reservation(waiter);
  if (!reservation.is_active()) return false;
  reservation.Commit();
  return true;
}

Pairing ClaimBoth(Waiter* caller, Waiter* other) {
  if (!CanBeWithdrawn(caller)) return Claim(other) ? Pairing::kPaired : Pairing::kOtherIsGone;
  const int64_t caller_order = LockOrder(caller);
  const int64_t other_order = LockOrder(other);
  if (caller_order == other_order && caller_order != 0) return Pairing::kSameChoice;
  const bool is_caller_first = caller_order < other_order;
  Reservation first(is_caller_first ? caller : other);
  Reservation second(is_caller_first ? other : caller);
  if (!(is_caller_first ? first : second).is_active()) return Pairing::kCallerIsGone;
  if (!(is_caller_first ? second : first).is_active()) return Pairing::kOtherIsGone;
  first.Commit();
  second.Commit();
  return Pairing::kPaired;
}

void Complete(Waiter* waiter) {
  if (waiter->type == &kGoBlockType) return WakeBlock(static_cast<GoBlock*>(waiter));
  if (waiter->type == &kBlockedThreadType) return WakeThread(static_cast<BlockedThread*>(waiter));
  if (waiter->type == &kAlternativeType) return CompleteChooser(static_cast<Alternative*>(waiter));
  auto* callback = static_cast<Callback*>(waiter);
  if (callback->function.IsNil()) return;
  if (!callback->is_on_caller) return Schedule(callback);
  CallReportingFailure(callback->function, callback->value);
}

Value AwaitResult(BlockedThread* thread) {
  const BusyLocked locked(thread->mutex);
  if (!thread->has_result) TouchOutsideWorld("a wait for a channel");
  thread->woken.WaitUntil(thread->mutex, kNever, [thread] { return thread->has_result; });
  return thread->value;
}

}  // namespace kiln::async
