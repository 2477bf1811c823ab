// java.util.concurrent.locks.ReentrantReadWriteLock. Its halves lock as in reentrant_lock.cc.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/locks/reentrant_lock.h"

namespace kiln {

extern const Type kReentrantReadWriteLockType;

namespace {

struct ReadWriteLock : Extensible {
  Value read, write;
};

}  // namespace

Value NewFairReadWriteLock(bool is_fair) {
  auto* state = GcNew<LockState>(is_fair);
  auto* pair = New<ReadWriteLock>(kReentrantReadWriteLockType);
  pair->read = NewLock(kReadLockType, state);
  pair->write = NewLock(kWriteLockType, state);
  return pair;
}
Value NewReadWriteLock() { return NewFairReadWriteLock(false); }
Value ReadLockOf(Value self) { return self.As<ReadWriteLock>()->read; }
Value WriteLockOf(Value self) { return self.As<ReadWriteLock>()->write; }
bool ReadWriteLockIsWriting(Value self) { return LockIsLocked(WriteLockOf(self)); }
bool ReadWriteLockIsHeld(Value self) { return LockIsHeld(WriteLockOf(self)); }
bool ReadWriteLockIsFair(Value self) { return LockIsFair(WriteLockOf(self)); }
int64_t ReadWriteLockQueueLength(Value self) { return LockQueueLength(WriteLockOf(self)); }
bool ReadWriteLockHasQueue(Value self) { return LockHasQueue(WriteLockOf(self)); }
int64_t ReadWriteLockWriteHolds(Value self) { return LockHoldCount(WriteLockOf(self)); }
int64_t ReadWriteLockReadHolds(Value self) {
  const Locked locked(LockStateOf(ReadLockOf(self)).mutex);
  return std::ranges::count(LockStateOf(ReadLockOf(self)).readers, CurrentSleeper());
}
int64_t ReadWriteLockReaders(Value self) {
  const Locked locked(LockStateOf(ReadLockOf(self)).mutex);
  return std::ssize(LockStateOf(ReadLockOf(self)).readers);
}

constinit const Type kReentrantReadWriteLockType =
    JvmClass({.name = "java.util.concurrent.locks.ReentrantReadWriteLock", .is_extensible = true});
constinit const Type kReadLockType =
    JvmClass({.name = "java.util.concurrent.locks.ReentrantReadWriteLock$ReadLock"});
constinit const Type kWriteLockType =
    JvmClass({.name = "java.util.concurrent.locks.ReentrantReadWriteLock$WriteLock"});

namespace {

constexpr Member kReadWriteMembers[] = {KILN_MEMBER("Lock readLock()", ReadLockOf),
                                        KILN_MEMBER("Lock writeLock()", WriteLockOf)};

constexpr Member kReentrantReadWriteMembers[] = {
    KILN_MEMBER("new()", NewReadWriteLock),
    KILN_MEMBER("new(boolean)", NewFairReadWriteLock),
    KILN_MEMBER("boolean isWriteLocked()", ReadWriteLockIsWriting),
    KILN_MEMBER("boolean isWriteLockedByCurrentThread()", ReadWriteLockIsHeld),
    KILN_MEMBER("int getReadLockCount()", ReadWriteLockReaders),
    KILN_MEMBER("int getReadHoldCount()", ReadWriteLockReadHolds),
    KILN_MEMBER("int getWriteHoldCount()", ReadWriteLockWriteHolds),
    KILN_MEMBER("boolean isFair()", ReadWriteLockIsFair),
    KILN_MEMBER("int getQueueLength()", ReadWriteLockQueueLength),
    KILN_MEMBER("boolean hasQueuedThreads()", ReadWriteLockHasQueue),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kReadLockType), KILN_CLASS(kReadWriteLockType, kReadWriteMembers),
    KILN_CLASS(kReentrantReadWriteLockType, kReentrantReadWriteMembers)};

}  // namespace

KILN_MODULE(ReentrantReadWriteLock, kClasses);

}  // namespace kiln
