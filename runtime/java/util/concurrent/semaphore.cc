// java.util.concurrent.Semaphore.
#include <utility>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/gate.h"

namespace kiln {

extern const Type kSemaphoreType;

namespace {

// As on the JVM, a `tryAcquire` without a time passes the line of a fair semaphore too.
bool Acquire(Value self, int64_t permits, Patience patience) {
  auto* semaphore = self.As<Gate>();
  AtLeast(0, permits);
  const Locked locked(semaphore->mutex);
  if (!Admit(semaphore->mutex, semaphore->line, patience, !semaphore->is_fair || !patience.waits(),
             [=] { return semaphore->count >= permits; })) {
    return false;
  }
  semaphore->count -= permits;
  return true;
}

}  // namespace

Value NewFairSemaphore(int64_t permits, bool is_fair) {
  return NewGate(kSemaphoreType, permits, is_fair);
}
Value NewSemaphore(int64_t permits) { return NewFairSemaphore(permits, false); }
void SemaphoreAcquire(Value self, int64_t permits) { Acquire(self, permits, Patience::Endless()); }
void SemaphoreAcquireOne(Value self) { SemaphoreAcquire(self, 1); }
void SemaphoreInsist(Value self, int64_t permits) {
  Acquire(self, permits, Patience::Uninterruptible());
}
void SemaphoreInsistOnOne(Value self) { SemaphoreInsist(self, 1); }
bool SemaphoreTry(Value self) { return Acquire(self, 1, Patience::None()); }
bool SemaphoreTryWithin(Value self, int64_t amount, Value unit) {
  return Acquire(self, 1, Within(amount, unit));
}
bool SemaphoreTrySome(Value self, int64_t permits) {
  return Acquire(self, permits, Patience::None());
}
bool SemaphoreTrySomeWithin(Value self, int64_t permits, int64_t amount, Value unit) {
  return Acquire(self, permits, Within(amount, unit));
}
int64_t SemaphoreDrain(Value self) {
  auto* semaphore = self.As<Gate>();
  const Locked locked(semaphore->mutex);
  semaphore->line.WakeFirst();  // the count may have been negative
  return std::exchange(semaphore->count, 0);
}
void SemaphoreRelease(Value self, int64_t permits) {
  auto* semaphore = self.As<Gate>();
  const Locked locked(semaphore->mutex);
  if (semaphore->count + AtLeast(0, permits) > INT32_MAX) {
    ThrowNew(kErrorType, "Maximum permit count exceeded");
  }
  semaphore->count += permits;
  semaphore->line.WakeFirst();
}
void SemaphoreReleaseOne(Value self) { SemaphoreRelease(self, 1); }
bool SemaphoreIsFair(Value self) { return self.As<Gate>()->is_fair; }
int64_t SemaphoreQueueLength(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<Gate>()->line.length();
}
bool SemaphoreHasQueue(Value self) { return SemaphoreQueueLength(self) > 0; }

namespace {

constexpr Member kSemaphoreMembers[] = {
    KILN_MEMBER("new(int)", NewSemaphore),
    KILN_MEMBER("new(int, boolean)", NewFairSemaphore),
    KILN_MEMBER("void acquire()", SemaphoreAcquireOne),
    KILN_MEMBER("void acquire(int)", SemaphoreAcquire),
    KILN_MEMBER("void acquireUninterruptibly()", SemaphoreInsistOnOne),
    KILN_MEMBER("void acquireUninterruptibly(int)", SemaphoreInsist),
    KILN_MEMBER("boolean tryAcquire()", SemaphoreTry),
    KILN_MEMBER("boolean tryAcquire(long, TimeUnit)", SemaphoreTryWithin),
    KILN_MEMBER("boolean tryAcquire(int)", SemaphoreTrySome),
    KILN_MEMBER("boolean tryAcquire(int, long, TimeUnit)", SemaphoreTrySomeWithin),
    KILN_MEMBER("int drainPermits()", SemaphoreDrain),
    KILN_MEMBER("void release()", SemaphoreReleaseOne),
    KILN_MEMBER("void release(int)", SemaphoreRelease),
    KILN_MEMBER("int availablePermits()", GateCount),
    KILN_MEMBER("boolean isFair()", SemaphoreIsFair),
    KILN_MEMBER("int getQueueLength()", SemaphoreQueueLength),
    KILN_MEMBER("boolean hasQueuedThreads()", SemaphoreHasQueue),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kSemaphoreType, kSemaphoreMembers)};

}  // namespace

constinit const Type kSemaphoreType =
    JvmClass({.name = "java.util.concurrent.Semaphore", .is_extensible = true});

KILN_MODULE(Semaphore, kClasses);

}  // namespace kiln
