// What ReentrantLock shares with the halves of a ReentrantReadWriteLock.
#pragma once

#include <algorithm>

#include "runtime/core/gc_containers.h"
#include "runtime/core/subclass.h"
#include "runtime/core/type.h"
#include "runtime/java/util/concurrent/line.h"

namespace kiln {

extern const Type kReadLockType, kWriteLockType;

struct LockState {
  bool is_fair;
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
