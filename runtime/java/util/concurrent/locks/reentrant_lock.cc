// java.util.concurrent.locks.ReentrantLock, and the members of Lock and Condition.
#include "runtime/java/util/concurrent/locks/reentrant_lock.h"

#include <algorithm>
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/time_unit.h"

namespace kiln {

extern const Type kReentrantLockType, kConditionObjectType;

namespace {

struct LockCondition : Object {
  Value lock;
  Line waiters;
  int64_t awaiting;  // the threads inside `await`. The lock itself guards this, not its mutex.
};

// A thread may ask without the mutex whether it is the owner, since no other can change the answer.
void SetOwner(LockState& state, Sleeper* owner) {
  __atomic_store_n(&state.owner, owner, __ATOMIC_RELAXED);
}

// The caller holds the mutex.
void Inflate(LockState& state) {
  if (__atomic_load_n(&state.lone_owner, __ATOMIC_RELAXED) == &state) return;
  const void* owner = __atomic_exchange_n(&state.lone_owner, &state, __ATOMIC_SEQ_CST);
  if (owner == nullptr) return;
  SetOwner(state, static_cast<Sleeper*>(const_cast<void*>(owner)));
  state.holds = 1;
}

// Holds the mutex of a lock, which is inflated.
class Inflated {
 public:
  explicit Inflated(LockState& state) : locked_(state.mutex) { Inflate(state); }

 private:
  Locked locked_;
};

KILN_INLINE bool MayHaveLoneOwner(Value lock) {
  return lock.object->type != &kReadLockType && lock.object->type != &kWriteLockType;
}

KILN_INLINE bool TakeAlone(Value lock) {
  return MayHaveLoneOwner(lock) &&
         CompareAndSwap<const void*>(LockStateOf(lock).lone_owner, nullptr, CurrentSleeper());
}

// Unless the lock is inflated, this may be wrongly false.
bool SeemsOwnedByThisThread(const LockState& state) {
  return __atomic_load_n(&state.lone_owner, __ATOMIC_RELAXED) == CurrentSleeper() ||
         __atomic_load_n(&state.owner, __ATOMIC_RELAXED) == CurrentSleeper();
}

// The lock is inflated.
void CheckOwner(const LockState& state) {
  if (!SeemsOwnedByThisThread(state)) Throw(NewThrowable(kIllegalMonitorStateExceptionType, kNil));
}

// For these two the caller holds the mutex.
bool IsFree(Value lock) {
  const LockState& state = LockStateOf(lock);
  if (state.owner != nullptr) return state.owner == CurrentSleeper();
  return lock.Is(kReadLockType) || state.readers.empty();
}

// Even an unfair lock has new readers wait behind a writer, who would starve otherwise.
bool MayPassLine(Value lock) {
  const LockState& state = LockStateOf(lock);
  if (state.line.empty() || state.owner == CurrentSleeper()) return true;
  if (!lock.Is(kReadLockType)) return !state.is_fair;
  return (!state.is_fair && state.line.first()->is_reader()) || state.IsReading(CurrentSleeper());
}

// As on the JVM, a `tryLock` without a time passes the line of a fair lock too.
[[gnu::noinline]] bool Take(Value lock, Patience patience) {
  LockState& state = LockStateOf(lock);
  const bool is_reader = lock.Is(kReadLockType);
  const Inflated inflated(state);
  const bool goes_first = !patience.waits() || MayPassLine(lock);
  const auto is_free = [lock] { return IsFree(lock); };
  if (!Admit(state.mutex, state.line, patience, goes_first, is_free, is_reader)) return false;
  if (is_reader) {
    state.readers.push_back(CurrentSleeper());
  } else {
    SetOwner(state, CurrentSleeper());
    ++state.holds;
  }
  return true;
}

// False if no signal came in time.
bool AwaitSignal(Value self, Patience patience) {
  auto* condition = self.As<LockCondition>();
  LockState& state = LockStateOf(condition->lock);
  TouchOutsideWorld("waiting for another thread");
  if (patience.is_interruptible) CheckInterrupt();
  const Inflated inflated(state);
  CheckOwner(state);
  ++condition->awaiting;
  const int64_t holds = std::exchange(state.holds, 0);
  SetOwner(state, nullptr);
  state.line.WakeFirst();
  Line::Place place(condition->waiters);
  while (place.IsIn(condition->waiters) && !(patience.is_interruptible && HasInterrupt())) {
    if (!place.Sleep(state.mutex, patience.deadline)) break;
  }
  Inflate(state);  // again, since it may have been idle meanwhile
  const bool was_signalled = place.IsIn(state.line);
  if (!was_signalled) place.MoveTo(state.line);
  place.AwaitTurnUninterruptibly(state.mutex, [condition] { return IsFree(condition->lock); });
  SetOwner(state, CurrentSleeper());
  state.holds = holds;
  --condition->awaiting;
  if (!was_signalled) CheckInterrupt();
  return was_signalled;
}

// A signal moves a waiter to the line of the lock.
void Signal(Value self, bool all) {
  auto* condition = self.As<LockCondition>();
  LockState& state = LockStateOf(condition->lock);
  if (SeemsOwnedByThisThread(state) && condition->awaiting == 0) return;
  const Inflated inflated(state);
  CheckOwner(state);
  while (Line::Place* place = condition->waiters.first()) {
    place->MoveTo(state.line);
    if (!all) break;
  }
}

[[gnu::noinline]] void ReleaseInflated(Value self) {
  LockState& state = LockStateOf(self);
  const Inflated inflated(state);
  if (self.Is(kReadLockType)) {
    const auto hold = std::ranges::find(state.readers, CurrentSleeper());
    if (hold == state.readers.end()) {
      ThrowNew(kIllegalMonitorStateExceptionType, "This thread does not hold the read lock");
    }
    state.readers.erase(hold);
  } else {
    CheckOwner(state);
    if (--state.holds > 0) return;
    SetOwner(state, nullptr);
  }
  if (!state.line.empty()) return state.line.WakeFirst();
  if (MayHaveLoneOwner(self)) __atomic_store_n(&state.lone_owner, nullptr, __ATOMIC_RELEASE);
}

}  // namespace

Value NewFairReentrantLock(bool is_fair) {
  return NewLock(kReentrantLockType, GcNew<LockState>(is_fair));
}
Value NewReentrantLock() { return NewFairReentrantLock(false); }
void LockAcquire(Value self) {
  if (!TakeAlone(self)) Take(self, Patience::Uninterruptible());
}
void LockInterruptibly(Value self) {
  CheckInterrupt();
  if (!TakeAlone(self)) Take(self, Patience::Endless());
}
bool LockTry(Value self) { return TakeAlone(self) || Take(self, Patience::None()); }
bool LockTryWithin(Value self, int64_t amount, Value unit) {
  return Take(self, Patience::Until(DeadlineIn(amount, unit)));
}

void LockRelease(Value self) {
  if (!CompareAndSwap<const void*>(LockStateOf(self).lone_owner, CurrentSleeper(), nullptr)) {
    ReleaseInflated(self);
  }
}

bool LockIsFair(Value self) { return LockStateOf(self).is_fair; }

bool LockIsLocked(Value self) {
  const Inflated inflated(LockStateOf(self));
  return LockStateOf(self).holds > 0;
}

int64_t LockHoldCount(Value self) {
  const Inflated inflated(LockStateOf(self));
  return LockStateOf(self).owner == CurrentSleeper() ? LockStateOf(self).holds : 0;
}
bool LockIsHeld(Value self) { return LockHoldCount(self) > 0; }

int64_t LockQueueLength(Value self) {
  const Inflated inflated(LockStateOf(self));
  return LockStateOf(self).line.length();
}
bool LockHasQueue(Value self) { return LockQueueLength(self) > 0; }

Value LockNewCondition(Value self) {
  if (self.Is(kReadLockType)) Throw(NewThrowable(kUnsupportedOperationExceptionType, kNil));
  auto* condition = New<LockCondition>(kConditionObjectType);
  condition->lock = self;
  return condition;
}

int64_t LockWaiterCount(Value self, Value condition) {
  if (!CheckReceiver(condition, kConditionType).Is(kConditionObjectType) ||
      condition.As<LockCondition>()->lock != self) {
    ThrowNew(kIllegalArgumentExceptionType, "The condition is not of this lock");
  }
  const Inflated inflated(LockStateOf(self));
  CheckOwner(LockStateOf(self));
  return condition.As<LockCondition>()->waiters.length();
}
bool LockHasWaiters(Value self, Value condition) { return LockWaiterCount(self, condition) > 0; }

void ConditionAwait(Value self) { AwaitSignal(self, Patience::Endless()); }
void ConditionAwaitUninterruptibly(Value self) { AwaitSignal(self, Patience::Uninterruptible()); }
bool ConditionAwaitWithin(Value self, int64_t amount, Value unit) {
  return AwaitSignal(self, Patience::Until(DeadlineIn(amount, unit)));
}
int64_t ConditionAwaitNanos(Value self, int64_t nanoseconds) {
  const Deadline deadline = DeadlineAfter(nanoseconds, 1);
  AwaitSignal(self, Patience::Until(deadline));
  return deadline - MonotonicNanoseconds();
}
void ConditionSignal(Value self) { Signal(self, /*all=*/false); }
void ConditionSignalAll(Value self) { Signal(self, /*all=*/true); }

constinit const Type kConditionObjectType =
    JvmClass({.name = "java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionObject"});
constinit const Type kReentrantLockType =
    JvmClass({.name = "java.util.concurrent.locks.ReentrantLock", .is_extensible = true});

namespace {

constexpr Member kLockMembers[] = {
    KILN_MEMBER("void lock()", LockAcquire),
    KILN_MEMBER("void lockInterruptibly()", LockInterruptibly),
    KILN_MEMBER("boolean tryLock()", LockTry),
    KILN_MEMBER("boolean tryLock(long, TimeUnit)", LockTryWithin),
    KILN_MEMBER("void unlock()", LockRelease),
    KILN_MEMBER("Condition newCondition()", LockNewCondition),
};

constexpr Member kOwnerMembers[] = {KILN_MEMBER("boolean isHeldByCurrentThread()", LockIsHeld),
                                    KILN_MEMBER("int getHoldCount()", LockHoldCount)};

constexpr Member kReentrantLockMembers[] = {
    KILN_MEMBER("new()", NewReentrantLock),
    KILN_MEMBER("new(boolean)", NewFairReentrantLock),
    KILN_MEMBER("boolean isLocked()", LockIsLocked),
    KILN_MEMBER("boolean isFair()", LockIsFair),
    KILN_MEMBER("int getQueueLength()", LockQueueLength),
    KILN_MEMBER("boolean hasQueuedThreads()", LockHasQueue),
    KILN_MEMBER("int getWaitQueueLength(Condition)", LockWaiterCount),
    KILN_MEMBER("boolean hasWaiters(Condition)", LockHasWaiters),
};

constexpr Member kConditionMembers[] = {
    KILN_MEMBER("void await()", ConditionAwait),
    KILN_MEMBER("void awaitUninterruptibly()", ConditionAwaitUninterruptibly),
    KILN_MEMBER("boolean await(long, TimeUnit)", ConditionAwaitWithin),
    KILN_MEMBER("long awaitNanos(long)", ConditionAwaitNanos),
    KILN_MEMBER("void signal()", ConditionSignal),
    KILN_MEMBER("void signalAll()", ConditionSignalAll),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLockType, kLockMembers),
                                  KILN_CLASS(kReentrantLockType, kReentrantLockMembers),
                                  KILN_CLASS(kReentrantLockType, kOwnerMembers),
                                  KILN_CLASS(kWriteLockType, kOwnerMembers),
                                  KILN_CLASS(kConditionObjectType),
                                  KILN_CLASS(kConditionType, kConditionMembers)};

}  // namespace

KILN_MODULE(ReentrantLock, kClasses);

}  // namespace kiln
