// What ReentrantLock shares with the halves of a ReentrantReadWriteLock.
#pragma once

#include <algorithm>

#include "runtime/core/gc_containers.h"
#include "runtime/core/subclass.h"
#include "runtime/core/type.h"
#include "runtime/java/util/concurrent/line.h"

namespace kiln {

extern const Type kReadLockType, kWriteLockType;

// A ReentrantLock that meets no other thread is taken and released by a compare-and-swap on
// `lone_owner`. Whoever needs more first inflates it, and the other fields then tell its state.
struct LockState {
  bool is_fair;
  const void* lone_owner;  // a Sleeper that has locked once, or null; `this` while it is inflated
  Mutex mutex;
  Line line;
  Sleeper* owner;
  int64_t holds;               // how many times the owner has locked
  GcVector<Sleeper*> readers;  // a thread for each time that it has locked

  bool IsReading(const Sleeper* thread) const { return std::ranges::count(readers, thread) > 0; }
};

// A ReentrantLock, or one half of a ReadWriteLock.
struct Lock : Extensible {
  LockState* state;
};

inline LockState& LockStateOf(Value lock) { return *lock.As<Lock>()->state; }

inline Value NewLock(const Type& type, LockState* state) {
  auto* lock = New<Lock>(type);
  lock->state = state;
  return lock;
}

bool LockIsFair(Value self);
bool LockIsLocked(Value self);
bool LockIsHeld(Value self);
int64_t LockHoldCount(Value self);
int64_t LockQueueLength(Value self);
bool LockHasQueue(Value self);

}  // namespace kiln
