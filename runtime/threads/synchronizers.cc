// The classes of java.util.concurrent by which threads wait for each other, and TimeUnit.
#include "runtime/collections/operations.h"
#include "runtime/core/program.h"
#include "runtime/host/member.h"
#include "runtime/text/utf8.h"
#include "runtime/threads/time_unit.h"
#include "runtime/threads/value_queue.h"

namespace kiln {

extern const Type kTimeUnitType, kCountDownLatchType, kSemaphoreType, kLockType, kReentrantLockType;
extern const Type kBlockingQueueType, kLinkedBlockingQueueType, kArrayBlockingQueueType;

namespace {

struct TimeUnit : Object {
  const char* name;
  int64_t nanoseconds;
};

int64_t NanosecondsIn(Value unit) { return Expect<TimeUnit>(unit, kTimeUnitType)->nanoseconds; }

int64_t Convert(int64_t amount, int64_t from_nanoseconds, int64_t to_nanoseconds) {
  if (from_nanoseconds < to_nanoseconds) return amount / (to_nanoseconds / from_nanoseconds);
  int64_t converted = 0;
  if (!__builtin_mul_overflow(amount, from_nanoseconds / to_nanoseconds, &converted)) {
    return converted;
  }
  return amount < 0 ? INT64_MIN : INT64_MAX;
}

// A number that threads wait on. It is all there is to a latch or a semaphore.
struct Gate : Object {
  Mutex mutex;
  Condition changed;
  int64_t count;
};

struct ReentrantLock : Gate {
  Sleeper* owner;  // `count` is how many times it has locked
};

struct BlockingQueue : Gate {
  ValueQueue items;  // `count` is the capacity
};

// A deadline that is always over, for the members that do not wait.
constexpr Deadline kAtOnce = 0;

// Waits for `ready`, then calls `act` under the same lock. Returns whether it came to that.
template <typename Ready, typename Act>
bool WhenReady(Gate* gate, Deadline deadline, Ready ready, Act act) {
  const Locked locked(gate->mutex);
  if (!ready()) {
    if (deadline == kAtOnce) return false;
    TouchOutsideWorld("waiting for another thread");
    if (!gate->changed.WaitUntil(gate->mutex, deadline, ready)) return false;
  }
  act();
  gate->changed.NotifyAll();
  return true;
}

template <typename Act>
void Change(Gate* gate, Act act) {
  WhenReady(gate, kAtOnce, [] { return true; }, act);
}

template <typename T = Gate>
T* NewGate(const Type& type, int64_t count) {
  T* gate = New<T>(type);
  gate->count = count;
  return gate;
}

int64_t AtLeast(int64_t least, int64_t count) {
  if (count < least) ThrowNew(kIllegalArgumentExceptionType, "The count is less than %ld", least);
  return count;
}

bool AwaitZero(Value self, Deadline deadline) {
  auto* latch = self.As<Gate>();
  return WhenReady(latch, deadline, [latch] { return latch->count == 0; }, [] {});
}

bool Acquire(Value self, int64_t permits, Deadline deadline) {
  auto* semaphore = self.As<Gate>();
  return WhenReady(
      semaphore, deadline, [=] { return semaphore->count >= permits; },
      [=] { semaphore->count -= permits; });
}

bool TakeLock(Value self, Deadline deadline) {
  auto* lock = self.As<ReentrantLock>();
  Sleeper* caller = CurrentSleeper();
  return WhenReady(
      lock, deadline, [=] { return lock->owner == nullptr || lock->owner == caller; },
      [=] {
        lock->owner = caller;
        ++lock->count;
      });
}

bool Insert(Value self, Value item, Deadline deadline) {
  auto* queue = self.As<BlockingQueue>();
  CheckReceiver(item, kObjectType);
  return WhenReady(
      queue, deadline, [=] { return queue->items.size() < queue->count; },
      [=] { queue->items.Push(item); });
}

Value Remove(Value self, Deadline deadline) {
  auto* queue = self.As<BlockingQueue>();
  Value item;
  WhenReady(
      queue, deadline, [=] { return !queue->items.empty(); }, [&] { item = queue->items.Pop(); });
  return item;
}

Value QueueSnapshot(Value self) {
  auto* queue = self.As<BlockingQueue>();
  const Locked locked(queue->mutex);
  return NewArraySeq(queue->items.Items());
}

}  // namespace

Deadline DeadlineIn(int64_t amount, Value unit) {
  TouchOutsideWorld("a timeout");
  return DeadlineAfter(amount, NanosecondsIn(unit));
}

#define KILN_TIME_UNITS(X)            \
  X(NANOSECONDS, Nanos, 1)            \
  X(MICROSECONDS, Micros, 1'000)      \
  X(MILLISECONDS, Millis, 1'000'000)  \
  X(SECONDS, Seconds, 1'000'000'000)  \
  X(MINUTES, Minutes, 60'000'000'000) \
  X(HOURS, Hours, 3'600'000'000'000)  \
  X(DAYS, Days, 86'400'000'000'000)

#define KILN_DEFINE_UNIT(constant, Name, nanoseconds)                               \
  Value TimeUnit##Name() {                                                          \
    static constinit const TimeUnit unit{{&kTimeUnitType}, #constant, nanoseconds}; \
    return &unit;                                                                   \
  }                                                                                 \
  int64_t TimeUnitTo##Name(Value self, int64_t amount) {                            \
    return Convert(amount, NanosecondsIn(self), nanoseconds);                       \
  }
KILN_TIME_UNITS(KILN_DEFINE_UNIT)
#undef KILN_DEFINE_UNIT

void TimeUnitSleep(Value self, int64_t amount) { SleepUntil(DeadlineIn(amount, self)); }

int64_t GateCount(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<Gate>()->count;
}

Value NewLatch(int64_t count) { return NewGate(kCountDownLatchType, AtLeast(0, count)); }
void LatchAwait(Value self) { AwaitZero(self, kNever); }
bool LatchAwaitWithin(Value self, int64_t amount, Value unit) {
  return AwaitZero(self, DeadlineIn(amount, unit));
}
void LatchCountDown(Value self) {
  auto* latch = self.As<Gate>();
  Change(latch, [latch] { latch->count -= latch->count > 0 ? 1 : 0; });
}

Value NewSemaphore(int64_t permits) { return NewGate(kSemaphoreType, permits); }
void SemaphoreAcquire(Value self, int64_t permits) { Acquire(self, AtLeast(0, permits), kNever); }
void SemaphoreAcquireOne(Value self) { SemaphoreAcquire(self, 1); }
bool SemaphoreTry(Value self) { return Acquire(self, 1, kAtOnce); }
bool SemaphoreTryWithin(Value self, int64_t amount, Value unit) {
  return Acquire(self, 1, DeadlineIn(amount, unit));
}
void SemaphoreRelease(Value self, int64_t permits) {
  auto* semaphore = self.As<Gate>();
  Change(semaphore, [=] { semaphore->count += AtLeast(0, permits); });
}
void SemaphoreReleaseOne(Value self) { SemaphoreRelease(self, 1); }

Value NewReentrantLock() { return NewGate<ReentrantLock>(kReentrantLockType, 0); }
void LockInterruptibly(Value self) { TakeLock(self, kNever); }
bool LockTry(Value self) { return TakeLock(self, kAtOnce); }
bool LockTryWithin(Value self, int64_t amount, Value unit) {
  return TakeLock(self, DeadlineIn(amount, unit));
}
bool LockIsLocked(Value self) { return GateCount(self) > 0; }

void LockAcquire(Value self) {
  auto* lock = self.As<ReentrantLock>();
  while (!LockTry(self)) {
    const Locked locked(lock->mutex);
    if (lock->owner != nullptr) lock->changed.Wait(lock->mutex);
  }
}

bool LockIsHeld(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<ReentrantLock>()->owner == CurrentSleeper();
}

void LockRelease(Value self) {
  if (!LockIsHeld(self)) Throw(NewThrowable(kIllegalMonitorStateExceptionType, kNil));
  auto* lock = self.As<ReentrantLock>();
  Change(lock, [lock] {
    if (--lock->count == 0) lock->owner = nullptr;
  });
}

Value NewLinkedBlockingQueue(int64_t capacity) {
  return NewGate<BlockingQueue>(kLinkedBlockingQueueType, AtLeast(1, capacity));
}
Value NewArrayBlockingQueue(int64_t capacity) {
  return NewGate<BlockingQueue>(kArrayBlockingQueueType, AtLeast(1, capacity));
}
Value NewUnboundedBlockingQueue() { return NewLinkedBlockingQueue(INT32_MAX); }
void BlockingQueuePut(Value self, Value item) { Insert(self, item, kNever); }
bool BlockingQueueOffer(Value self, Value item) { return Insert(self, item, kAtOnce); }
bool BlockingQueueOfferWithin(Value self, Value item, int64_t amount, Value unit) {
  return Insert(self, item, DeadlineIn(amount, unit));
}
bool BlockingQueueAdd(Value self, Value item) {
  if (!BlockingQueueOffer(self, item)) ThrowNew(kIllegalStateExceptionType, "Queue full");
  return true;
}
Value BlockingQueueTake(Value self) { return Remove(self, kNever); }
Value BlockingQueuePoll(Value self) { return Remove(self, kAtOnce); }
Value BlockingQueuePollWithin(Value self, int64_t amount, Value unit) {
  return Remove(self, DeadlineIn(amount, unit));
}
Value BlockingQueuePeek(Value self) {
  auto* queue = self.As<BlockingQueue>();
  const Locked locked(queue->mutex);
  return queue->items.empty() ? kNil : queue->items.front();
}
int64_t BlockingQueueSize(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<BlockingQueue>()->items.size();
}
bool BlockingQueueIsEmpty(Value self) { return BlockingQueueSize(self) == 0; }
int64_t BlockingQueueRoom(Value self) { return GateCount(self) - BlockingQueueSize(self); }
void BlockingQueueClear(Value self) {
  auto* queue = self.As<BlockingQueue>();
  Change(queue, [queue] { queue->items = {}; });
}

namespace {

constexpr Slots kTimeUnitSlots{
    .to_string = [](Value self) { return NewString(self.As<TimeUnit>()->name); }};
constexpr Slots kQueueSlots{.count = BlockingQueueSize, .seq = QueueSnapshot};

constexpr Type QueueType(const char* name, const Type& superclass) {
  return {.name = name,
          .superclass = &superclass,
          .interfaces = kSeqable | kCounted,
          .slots = &kQueueSlots};
}

#define KILN_UNIT_MEMBERS(constant, Name, nanoseconds)       \
  KILN_MEMBER("static TimeUnit " #constant, TimeUnit##Name), \
      KILN_MEMBER("long to" #Name "(long)", TimeUnitTo##Name),
constexpr Member kTimeUnitMembers[] = {KILN_MEMBER("void sleep(long)", TimeUnitSleep),
                                       KILN_TIME_UNITS(KILN_UNIT_MEMBERS)};
#undef KILN_UNIT_MEMBERS
#undef KILN_TIME_UNITS

constexpr Member kLatchMembers[] = {
    KILN_MEMBER("new(int)", NewLatch),
    KILN_MEMBER("void await()", LatchAwait),
    KILN_MEMBER("boolean await(long, TimeUnit)", LatchAwaitWithin),
    KILN_MEMBER("void countDown()", LatchCountDown),
    KILN_MEMBER("long getCount()", GateCount),
};

constexpr Member kSemaphoreMembers[] = {
    KILN_MEMBER("new(int)", NewSemaphore),
    KILN_MEMBER("void acquire()", SemaphoreAcquireOne),
    KILN_MEMBER("void acquire(int)", SemaphoreAcquire),
    KILN_MEMBER("boolean tryAcquire()", SemaphoreTry),
    KILN_MEMBER("boolean tryAcquire(long, TimeUnit)", SemaphoreTryWithin),
    KILN_MEMBER("void release()", SemaphoreReleaseOne),
    KILN_MEMBER("void release(int)", SemaphoreRelease),
    KILN_MEMBER("int availablePermits()", GateCount),
};

constexpr Member kLockMembers[] = {
    KILN_MEMBER("void lock()", LockAcquire),
    KILN_MEMBER("void lockInterruptibly()", LockInterruptibly),
    KILN_MEMBER("boolean tryLock()", LockTry),
    KILN_MEMBER("boolean tryLock(long, TimeUnit)", LockTryWithin),
    KILN_MEMBER("void unlock()", LockRelease),
};

constexpr Member kReentrantLockMembers[] = {
    KILN_MEMBER("new()", NewReentrantLock),
    KILN_MEMBER("boolean isLocked()", LockIsLocked),
    KILN_MEMBER("boolean isHeldByCurrentThread()", LockIsHeld),
};

constexpr Member kQueueMembers[] = {
    KILN_MEMBER("void put(Object)", BlockingQueuePut),
    KILN_MEMBER("boolean add(Object)", BlockingQueueAdd),
    KILN_MEMBER("boolean offer(Object)", BlockingQueueOffer),
    KILN_MEMBER("boolean offer(Object, long, TimeUnit)", BlockingQueueOfferWithin),
    KILN_MEMBER("Object take()", BlockingQueueTake),
    KILN_MEMBER("Object poll()", BlockingQueuePoll),
    KILN_MEMBER("Object poll(long, TimeUnit)", BlockingQueuePollWithin),
    KILN_MEMBER("Object peek()", BlockingQueuePeek),
    KILN_MEMBER("int size()", BlockingQueueSize),
    KILN_MEMBER("boolean isEmpty()", BlockingQueueIsEmpty),
    KILN_MEMBER("int remainingCapacity()", BlockingQueueRoom),
    KILN_MEMBER("void clear()", BlockingQueueClear),
};

constexpr Member kLinkedQueueMembers[] = {KILN_MEMBER("new()", NewUnboundedBlockingQueue),
                                          KILN_MEMBER("new(int)", NewLinkedBlockingQueue)};
constexpr Member kArrayQueueMembers[] = {KILN_MEMBER("new(int)", NewArrayBlockingQueue)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kTimeUnitType, kTimeUnitMembers),
    KILN_CLASS(kCountDownLatchType, kLatchMembers),
    KILN_CLASS(kSemaphoreType, kSemaphoreMembers),
    KILN_CLASS(kLockType, kLockMembers),
    KILN_CLASS(kReentrantLockType, kReentrantLockMembers),
    KILN_CLASS(kBlockingQueueType, kQueueMembers),
    KILN_CLASS(kLinkedBlockingQueueType, kLinkedQueueMembers),
    KILN_CLASS(kArrayBlockingQueueType, kArrayQueueMembers),
};

}  // namespace

constinit const Type kTimeUnitType{.name = "java.util.concurrent.TimeUnit",
                                   .slots = &kTimeUnitSlots};
constinit const Type kCountDownLatchType{.name = "java.util.concurrent.CountDownLatch"};
constinit const Type kSemaphoreType{.name = "java.util.concurrent.Semaphore"};
// Programs cannot implement Lock or BlockingQueue, so they are abstract classes here.
constinit const Type kLockType{.name = "java.util.concurrent.locks.Lock"};
constinit const Type kReentrantLockType{.name = "java.util.concurrent.locks.ReentrantLock",
                                        .superclass = &kLockType};
constinit const Type kBlockingQueueType =
    QueueType("java.util.concurrent.BlockingQueue", kObjectType);
constinit const Type kLinkedBlockingQueueType =
    QueueType("java.util.concurrent.LinkedBlockingQueue", kBlockingQueueType);
constinit const Type kArrayBlockingQueueType =
    QueueType("java.util.concurrent.ArrayBlockingQueue", kBlockingQueueType);

KILN_MODULE(Synchronizers, kClasses);

}  // namespace kiln
