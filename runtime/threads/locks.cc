// java.util.concurrent.locks. No lock is fair.
#include <utility>

#include "runtime/core/errors.h"
#include "runtime/host/member.h"
#include "runtime/threads/gate.h"
#include "runtime/threads/time_unit.h"

namespace kiln {

extern const Type kLockType, kReentrantLockType, kReadLockType, kWriteLockType, kConditionType;
extern const Type kReadWriteLockType, kReentrantReadWriteLockType;

namespace {

// `count` is how many times the owner has locked.
struct LockState : Gate {
  Sleeper* owner;
  int64_t readers;
};

// A ReentrantLock, or one half of a ReadWriteLock.
struct Lock : Object {
  LockState* state;
};

struct ReadWriteLock : Object {
  Value read, write;
};

struct LockCondition : Object {
  Value lock;
  Condition signalled;
};

LockState& StateOf(Value lock) { return *lock.As<Lock>()->state; }

Value NewLock(const Type& type, LockState* state) {
  auto* lock = New<Lock>(type);
  lock->state = state;
  return lock;
}

// For these two the caller holds the mutex.
bool IsFree(Value lock) {
  const LockState& state = StateOf(lock);
  if (state.owner != nullptr) return state.owner == CurrentSleeper();
  return lock.Is(kReadLockType) || state.readers == 0;
}

void Take(Value lock, int64_t times = 1) {
  LockState& state = StateOf(lock);
  if (lock.Is(kReadLockType)) {
    ++state.readers;
  } else {
    state.owner = CurrentSleeper();
    state.count += times;
  }
}

bool TakeBy(Value lock, Deadline deadline) {
  return WhenReady(&StateOf(lock), deadline, [=] { return IsFree(lock); }, [=] { Take(lock); });
}

// The caller holds the mutex. An interrupt stays pending.
void TakeUninterruptibly(Value lock, int64_t times) {
  LockState& state = StateOf(lock);
  while (!IsFree(lock)) {
    TouchOutsideWorld("waiting for another thread");
    state.changed.Wait(state.mutex);
  }
  Take(lock, times);
}

void CheckHeld(bool is_held) {
  if (!is_held) Throw(NewThrowable(kIllegalMonitorStateExceptionType, kNil));
}

// As Java allows, it may return without a signal.
bool AwaitSignal(Value self, Deadline deadline) {
  auto* condition = self.As<LockCondition>();
  LockState& state = StateOf(condition->lock);
  TouchOutsideWorld("waiting for another thread");
  CheckInterrupt();
  const Locked locked(state.mutex);
  CheckHeld(state.owner == CurrentSleeper());
  const int64_t times = std::exchange(state.count, 0);
  state.owner = nullptr;
  state.changed.NotifyAll();
  const bool is_in_time = condition->signalled.Wait(state.mutex, deadline);
  TakeUninterruptibly(condition->lock, times);
  CheckInterrupt();
  return is_in_time;
}

void Signal(Value self, void (Condition::*notify)()) {
  auto* condition = self.As<LockCondition>();
  LockState& state = StateOf(condition->lock);
  const Locked locked(state.mutex);
  CheckHeld(state.owner == CurrentSleeper());
  (condition->signalled.*notify)();
}

}  // namespace

Value NewReentrantLock() { return NewLock(kReentrantLockType, New<LockState>(kObjectType)); }
Value NewFairReentrantLock(bool /*is_fair*/) { return NewReentrantLock(); }
void LockInterruptibly(Value self) { TakeBy(self, kNever); }
bool LockTry(Value self) { return TakeBy(self, kAtOnce); }
bool LockTryWithin(Value self, int64_t amount, Value unit) {
  return TakeBy(self, DeadlineIn(amount, unit));
}

void LockAcquire(Value self) {
  const Locked locked(StateOf(self).mutex);
  TakeUninterruptibly(self, 1);
}

void LockRelease(Value self) {
  LockState& state = StateOf(self);
  Change(&state, [&] {
    const bool is_read = self.Is(kReadLockType);
    CheckHeld(is_read ? state.readers > 0 : state.owner == CurrentSleeper());
    --(is_read ? state.readers : state.count);
    if (state.count == 0) state.owner = nullptr;
  });
}

bool LockIsLocked(Value self) {
  const Locked locked(StateOf(self).mutex);
  return StateOf(self).count > 0;
}

int64_t LockHoldCount(Value self) {
  const Locked locked(StateOf(self).mutex);
  return StateOf(self).owner == CurrentSleeper() ? StateOf(self).count : 0;
}
bool LockIsHeld(Value self) { return LockHoldCount(self) > 0; }

Value LockNewCondition(Value self) {
  if (self.Is(kReadLockType)) Throw(NewThrowable(kUnsupportedOperationExceptionType, kNil));
  auto* condition = New<LockCondition>(kConditionType);
  condition->lock = self;
  return condition;
}

void ConditionAwait(Value self) { AwaitSignal(self, kNever); }
bool ConditionAwaitWithin(Value self, int64_t amount, Value unit) {
  return AwaitSignal(self, DeadlineIn(amount, unit));
}
int64_t ConditionAwaitNanos(Value self, int64_t nanoseconds) {
  const Deadline deadline = DeadlineAfter(nanoseconds, 1);
  AwaitSignal(self, deadline);
  return deadline - MonotonicNanoseconds();
}
void ConditionSignal(Value self) { Signal(self, &Condition::NotifyOne); }
void ConditionSignalAll(Value self) { Signal(self, &Condition::NotifyAll); }

Value NewReadWriteLock() {
  auto* state = New<LockState>(kObjectType);
  auto* pair = New<ReadWriteLock>(kReentrantReadWriteLockType);
  pair->read = NewLock(kReadLockType, state);
  pair->write = NewLock(kWriteLockType, state);
  return pair;
}
Value NewFairReadWriteLock(bool /*is_fair*/) { return NewReadWriteLock(); }
Value ReadLockOf(Value self) { return self.As<ReadWriteLock>()->read; }
Value WriteLockOf(Value self) { return self.As<ReadWriteLock>()->write; }
bool ReadWriteLockIsWriting(Value self) { return LockIsLocked(WriteLockOf(self)); }
bool ReadWriteLockIsHeld(Value self) { return LockIsHeld(WriteLockOf(self)); }
int64_t ReadWriteLockReaders(Value self) {
  const Locked locked(StateOf(ReadLockOf(self)).mutex);
  return StateOf(ReadLockOf(self)).readers;
}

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
};

constexpr Member kConditionMembers[] = {
    KILN_MEMBER("void await()", ConditionAwait),
    KILN_MEMBER("boolean await(long, TimeUnit)", ConditionAwaitWithin),
    KILN_MEMBER("long awaitNanos(long)", ConditionAwaitNanos),
    KILN_MEMBER("void signal()", ConditionSignal),
    KILN_MEMBER("void signalAll()", ConditionSignalAll),
};

constexpr Member kReadWriteMembers[] = {KILN_MEMBER("Lock readLock()", ReadLockOf),
                                        KILN_MEMBER("Lock writeLock()", WriteLockOf)};

constexpr Member kReentrantReadWriteMembers[] = {
    KILN_MEMBER("new()", NewReadWriteLock),
    KILN_MEMBER("new(boolean)", NewFairReadWriteLock),
    KILN_MEMBER("boolean isWriteLocked()", ReadWriteLockIsWriting),
    KILN_MEMBER("boolean isWriteLockedByCurrentThread()", ReadWriteLockIsHeld),
    KILN_MEMBER("int getReadLockCount()", ReadWriteLockReaders),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kLockType, kLockMembers),
    KILN_CLASS(kReentrantLockType, kReentrantLockMembers),
    KILN_CLASS(kReentrantLockType, kOwnerMembers),
    KILN_CLASS(kReadLockType),
    KILN_CLASS(kWriteLockType, kOwnerMembers),
    KILN_CLASS(kConditionType, kConditionMembers),
    KILN_CLASS(kReadWriteLockType, kReadWriteMembers),
    KILN_CLASS(kReentrantReadWriteLockType, kReentrantReadWriteMembers),
};

}  // namespace

// Programs cannot implement Lock, ReadWriteLock or Condition, so they are classes here.
constinit const Type kLockType{.name = "java.util.concurrent.locks.Lock"};
constinit const Type kReadWriteLockType{.name = "java.util.concurrent.locks.ReadWriteLock"};
constinit const Type kConditionType{.name = "java.util.concurrent.locks.Condition"};
constinit const Type kReentrantLockType{.name = "java.util.concurrent.locks.ReentrantLock",
                                        .superclass = &kLockType};
constinit const Type kReentrantReadWriteLockType{
    .name = "java.util.concurrent.locks.ReentrantReadWriteLock", .superclass = &kReadWriteLockType};
constinit const Type kReadLockType{
    .name = "java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock", .superclass = &kLockType};
constinit const Type kWriteLockType{
    .name = "java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock",
    .superclass = &kLockType};

KILN_MODULE(Locks, kClasses);

}  // namespace kiln
