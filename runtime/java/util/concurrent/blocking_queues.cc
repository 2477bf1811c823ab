// The latches, semaphores and queues of java.util.concurrent, and TimeUnit.
#include <sched.h>

#include <utility>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/enum.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/concurrent/line.h"
#include "runtime/java/util/concurrent/time_unit.h"
#include "runtime/core/state/value_queue.h"

namespace kiln {

extern const Type kTimeUnitType, kCountDownLatchType, kSemaphoreType, kConcurrentLinkedQueueType;
extern const Type kBlockingQueueType, kLinkedBlockingQueueType, kArrayBlockingQueueType;

namespace {

#define KILN_TIME_UNITS(X)               \
  X(0, NANOSECONDS, Nanos, 1)            \
  X(1, MICROSECONDS, Micros, 1'000)      \
  X(2, MILLISECONDS, Millis, 1'000'000)  \
  X(3, SECONDS, Seconds, 1'000'000'000)  \
  X(4, MINUTES, Minutes, 60'000'000'000) \
  X(5, HOURS, Hours, 3'600'000'000'000)  \
  X(6, DAYS, Days, 86'400'000'000'000)

#define KILN_CONSTANT(ordinal, constant, ...) {{&kTimeUnitType}, #constant, ordinal},
constexpr Enum kTimeUnits[] = {KILN_TIME_UNITS(KILN_CONSTANT)};
#undef KILN_CONSTANT

int64_t NanosecondsIn(Value unit) {
#define KILN_LENGTH(ordinal, constant, Name, nanoseconds) nanoseconds,
  static constexpr int64_t kLengths[] = {KILN_TIME_UNITS(KILN_LENGTH)};
#undef KILN_LENGTH
  return kLengths[OrdinalIn(kTimeUnitType, unit)];
}

int64_t Convert(int64_t amount, int64_t from_nanoseconds, int64_t to_nanoseconds) {
  if (from_nanoseconds < to_nanoseconds) return amount / (to_nanoseconds / from_nanoseconds);
  int64_t converted = 0;
  if (!__builtin_mul_overflow(amount, from_nanoseconds / to_nanoseconds, &converted)) {
    return converted;
  }
  return amount < 0 ? INT64_MIN : INT64_MAX;
}

// A latch or a semaphore.
struct Gate : Object {
  Mutex mutex;
  Line line;
  int64_t count;
  bool is_fair;
};

// `count` is the capacity, and `line` is for those who take.
struct BlockingQueue : Gate {
  Line putters;
  ValueQueue items;
};

template <typename T = Gate>
T* NewGate(const Type& type, int64_t count, bool is_fair = false) {
  T* gate = New<T>(type);
  gate->count = count;
  gate->is_fair = is_fair;
  return gate;
}

int64_t AtLeast(int64_t least, int64_t count) {
  if (count < least) ThrowNew(kIllegalArgumentExceptionType, "The count is less than %ld", least);
  return count;
}

Patience Within(int64_t amount, Value unit) { return Patience::Until(DeadlineIn(amount, unit)); }

bool AwaitZero(Value self, Patience patience) {
  auto* latch = self.As<Gate>();
  const Locked locked(latch->mutex);
  const auto is_open = [latch] { return latch->count == 0; };
  // One whose time runs out while those before it leave has seen the latch open too.
  return Admit(latch->mutex, latch->line, patience, /*goes_first=*/true, is_open) || is_open();
}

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

// The caller holds the mutex. Nobody passes the line of a fair queue, yet a call fails only if the
// queue is full or empty: one that is out of time still lets the line go first.
template <typename Ready>
bool AdmitToQueue(BlockingQueue* queue, Line& line, Patience patience, Ready ready) {
  if (Admit(queue->mutex, line, patience, !queue->is_fair, ready)) return true;
  while (queue->is_fair && !line.empty() && ready()) {
    pthread_mutex_unlock(&queue->mutex.native);
    sched_yield();
    pthread_mutex_lock(&queue->mutex.native);
  }
  return ready();
}

bool Insert(Value self, Value item, Patience patience) {
  auto* queue = self.As<BlockingQueue>();
  CheckReceiver(item, kObjectType);
  const Locked locked(queue->mutex);
  const auto has_room = [queue] { return queue->items.size() < queue->count; };
  if (!AdmitToQueue(queue, queue->putters, patience, has_room)) return false;
  queue->items.Push(item);
  queue->line.WakeFirst();
  return true;
}

Value Remove(Value self, Patience patience) {
  auto* queue = self.As<BlockingQueue>();
  const Locked locked(queue->mutex);
  const auto has_item = [queue] { return !queue->items.empty(); };
  if (!AdmitToQueue(queue, queue->line, patience, has_item)) return kNil;
  queue->putters.WakeFirst();
  return queue->items.Pop();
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

#define KILN_DEFINE_UNIT(ordinal, constant, Name, nanoseconds) \
  Value TimeUnit##Name() { return &kTimeUnits[ordinal]; }      \
  int64_t TimeUnitTo##Name(Value self, int64_t amount) {       \
    return Convert(amount, NanosecondsIn(self), nanoseconds);  \
  }
KILN_TIME_UNITS(KILN_DEFINE_UNIT)
#undef KILN_DEFINE_UNIT

KILN_DEFINE_ENUM_FUNCTIONS(TimeUnit, kTimeUnits)
int64_t TimeUnitConvert(Value self, int64_t amount, Value from) {
  return Convert(amount, NanosecondsIn(from), NanosecondsIn(self));
}
void TimeUnitSleep(Value self, int64_t amount) {
  if (amount > 0) SleepUntil(DeadlineIn(amount, self));
}

int64_t GateCount(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<Gate>()->count;
}

Value NewLatch(int64_t count) { return NewGate(kCountDownLatchType, AtLeast(0, count)); }
void LatchAwait(Value self) { AwaitZero(self, Patience::Endless()); }
bool LatchAwaitWithin(Value self, int64_t amount, Value unit) {
  return AwaitZero(self, Within(amount, unit));
}
void LatchCountDown(Value self) {
  auto* latch = self.As<Gate>();
  const Locked locked(latch->mutex);
  if (latch->count > 0) --latch->count;
  if (latch->count == 0) latch->line.WakeFirst();
}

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

Value NewLinkedBlockingQueue(int64_t capacity) {
  return NewGate<BlockingQueue>(kLinkedBlockingQueueType, AtLeast(1, capacity));
}
Value NewFairArrayBlockingQueue(int64_t capacity, bool is_fair) {
  return NewGate<BlockingQueue>(kArrayBlockingQueueType, AtLeast(1, capacity), is_fair);
}
Value NewArrayBlockingQueue(int64_t capacity) { return NewFairArrayBlockingQueue(capacity, false); }
Value NewUnboundedBlockingQueue() { return NewLinkedBlockingQueue(INT32_MAX); }
void BlockingQueuePut(Value self, Value item) { Insert(self, item, Patience::Endless()); }
bool BlockingQueueOffer(Value self, Value item) { return Insert(self, item, Patience::None()); }
bool BlockingQueueOfferWithin(Value self, Value item, int64_t amount, Value unit) {
  return Insert(self, item, Within(amount, unit));
}
bool BlockingQueueAdd(Value self, Value item) {
  if (!BlockingQueueOffer(self, item)) ThrowNew(kIllegalStateExceptionType, "Queue full");
  return true;
}
Value BlockingQueueTake(Value self) { return Remove(self, Patience::Endless()); }
Value BlockingQueuePoll(Value self) { return Remove(self, Patience::None()); }
Value BlockingQueuePollWithin(Value self, int64_t amount, Value unit) {
  return Remove(self, Within(amount, unit));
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
int64_t BlockingQueueDrainSome(Value self, Value collection, int64_t most) {
  int64_t count = 0;
  for (; count < most; ++count) {
    const Value item = BlockingQueuePoll(self);
    if (item.IsNil()) break;
    CollectionAdd(CheckReceiver(collection, kCollectionType), item);
  }
  return count;
}
int64_t BlockingQueueDrain(Value self, Value collection) {
  return BlockingQueueDrainSome(self, collection, BlockingQueueSize(self));
}
Value NewConcurrentQueue() { return NewGate<BlockingQueue>(kConcurrentLinkedQueueType, INT64_MAX); }
Value NewConcurrentQueueOf(Value items) {
  const Value queue = NewConcurrentQueue();
  for (const Value item : Each(CheckReceiver(items, kCollectionType)))
    BlockingQueuePut(queue, item);
  return queue;
}
void BlockingQueueClear(Value self) {
  auto* queue = self.As<BlockingQueue>();
  const Locked locked(queue->mutex);
  queue->items = {};
  queue->putters.WakeFirst();
}

namespace {

constexpr Slots kQueueSlots{.count = BlockingQueueSize, .seq = QueueSnapshot};

constexpr Type QueueType(const char* name, const Type& superclass) {
  return {.name = name,
          .superclass = &superclass,
          .interfaces = kSeqable | kCounted,
          .slots = &kQueueSlots};
}

#define KILN_UNIT_MEMBERS(ordinal, constant, Name, nanoseconds) \
  KILN_MEMBER("static TimeUnit " #constant, TimeUnit##Name),    \
      KILN_MEMBER("long to" #Name "(long)", TimeUnitTo##Name),
constexpr Member kTimeUnitMembers[] = {
    KILN_ENUM_MEMBERS(TimeUnit), KILN_MEMBER("long convert(long, TimeUnit)", TimeUnitConvert),
    KILN_MEMBER("void sleep(long)", TimeUnitSleep), KILN_TIME_UNITS(KILN_UNIT_MEMBERS)};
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

constexpr Member kQueueMembers[] = {
    KILN_MEMBER("boolean add(Object)", BlockingQueueAdd),
    KILN_MEMBER("boolean offer(Object)", BlockingQueueOffer),
    KILN_MEMBER("Object poll()", BlockingQueuePoll),
    KILN_MEMBER("Object peek()", BlockingQueuePeek),
    KILN_MEMBER("int size()", BlockingQueueSize),
    KILN_MEMBER("boolean isEmpty()", BlockingQueueIsEmpty),
    KILN_MEMBER("void clear()", BlockingQueueClear),
};

constexpr Member kBlockingMembers[] = {
    KILN_MEMBER("void put(Object)", BlockingQueuePut),
    KILN_MEMBER("boolean offer(Object, long, TimeUnit)", BlockingQueueOfferWithin),
    KILN_MEMBER("Object take()", BlockingQueueTake),
    KILN_MEMBER("Object poll(long, TimeUnit)", BlockingQueuePollWithin),
    KILN_MEMBER("int remainingCapacity()", BlockingQueueRoom),
    KILN_MEMBER("int drainTo(Collection)", BlockingQueueDrain),
    KILN_MEMBER("int drainTo(Collection, int)", BlockingQueueDrainSome),
};

constexpr Member kConcurrentQueueMembers[] = {KILN_MEMBER("new()", NewConcurrentQueue),
                                              KILN_MEMBER("new(Collection)", NewConcurrentQueueOf)};
constexpr Member kLinkedQueueMembers[] = {KILN_MEMBER("new()", NewUnboundedBlockingQueue),
                                          KILN_MEMBER("new(int)", NewLinkedBlockingQueue)};
constexpr Member kArrayQueueMembers[] = {
    KILN_MEMBER("new(int)", NewArrayBlockingQueue),
    KILN_MEMBER("new(int, boolean)", NewFairArrayBlockingQueue)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kTimeUnitType, kTimeUnitMembers),
    KILN_CLASS(kCountDownLatchType, kLatchMembers),
    KILN_CLASS(kSemaphoreType, kSemaphoreMembers),
    KILN_CLASS(kBlockingQueueType, kQueueMembers),
    KILN_CLASS(kBlockingQueueType, kBlockingMembers),
    KILN_CLASS(kConcurrentLinkedQueueType, kQueueMembers),
    KILN_CLASS(kConcurrentLinkedQueueType, kConcurrentQueueMembers),
    KILN_CLASS(kLinkedBlockingQueueType, kLinkedQueueMembers),
    KILN_CLASS(kArrayBlockingQueueType, kArrayQueueMembers),
};

}  // namespace

constinit const Type kTimeUnitType = EnumType("java.util.concurrent.TimeUnit");
constinit const Type kCountDownLatchType{.name = "java.util.concurrent.CountDownLatch"};
constinit const Type kSemaphoreType{.name = "java.util.concurrent.Semaphore"};
// Programs cannot implement BlockingQueue, so it is an abstract class here.
constinit const Type kBlockingQueueType =
    QueueType("java.util.concurrent.BlockingQueue", kObjectType);
constinit const Type kLinkedBlockingQueueType =
    QueueType("java.util.concurrent.LinkedBlockingQueue", kBlockingQueueType);
constinit const Type kArrayBlockingQueueType =
    QueueType("java.util.concurrent.ArrayBlockingQueue", kBlockingQueueType);
constinit const Type kConcurrentLinkedQueueType =
    QueueType("java.util.concurrent.ConcurrentLinkedQueue", kObjectType);

KILN_MODULE(Synchronizers, kClasses);

}  // namespace kiln
