// LinkedBlockingQueue, ArrayBlockingQueue and ConcurrentLinkedQueue.
#include "runtime/java/util/concurrent/linked_blocking_queue.h"

#include <sched.h>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/core/state/busy_lock.h"
#include "runtime/core/state/value_queue.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/concurrent/gate.h"
#include "runtime/java/util/concurrent/line.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

extern const Type kConcurrentLinkedQueueType;
extern const Type kLinkedBlockingQueueType, kArrayBlockingQueueType;

namespace {

// `count` is the capacity, and `line` is for those who take.
struct BlockingQueue : Gate {
  Line putters;
  ValueQueue items;
};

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
  if (item.IsNil()) ThrowWrongType(item, kObjectType);
  const BusyLocked locked(queue->mutex);
  const auto has_room = [queue] { return queue->items.size() < queue->count; };
  if (!AdmitToQueue(queue, queue->putters, patience, has_room)) return false;
  queue->items.Push(item);
  queue->line.WakeFirst();
  return true;
}

Value Remove(Value self, Patience patience) {
  auto* queue = self.As<BlockingQueue>();
  const BusyLocked locked(queue->mutex);
  const auto has_item = [queue] { return !queue->items.empty(); };
  if (!AdmitToQueue(queue, queue->line, patience, has_item)) return kNil;
  queue->putters.WakeFirst();
  return queue->items.Pop();
}

bool RemoveItem(Value self, Value item) {
  auto* queue = self.As<BlockingQueue>();
  const BusyLocked locked(queue->mutex);
  queue->putters.WakeFirst();
  return queue->items.Remove(item);
}

Value QueueSnapshot(Value self) {
  auto* queue = self.As<BlockingQueue>();
  const BusyLocked locked(queue->mutex);
  return NewArraySeq(queue->items.Items());
}

}  // namespace

Value NewLinkedBlockingQueue(int64_t capacity) {
  return NewGate<BlockingQueue>(kLinkedBlockingQueueType, AtLeast(1, capacity));
}
Value NewFairArrayBlockingQueue(int64_t capacity, bool is_fair) {
  return NewGate<BlockingQueue>(kArrayBlockingQueueType, AtLeast(1, capacity), is_fair);
}
Value NewArrayBlockingQueue(int64_t capacity) { return NewFairArrayBlockingQueue(capacity, false); }
Value NewUnboundedBlockingQueue() { return NewLinkedBlockingQueue(INT32_MAX); }
void BlockingQueuePut(Value self, Value item) { Insert(self, item, Patience::Endless()); }
bool BlockingQueueOffer(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "offer", item);
  return Insert(self, item, Patience::None());
}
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
  const BusyLocked locked(queue->mutex);
  return queue->items.empty() ? kNil : queue->items.front();
}
int64_t BlockingQueueSize(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<BlockingQueue>()->items.size();
}
bool BlockingQueueIsEmpty(Value self) { return CollectionSize(self) == 0; }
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
static Value Filled(Value queue, Value items) {
  for (const Value item : Each(CheckReceiver(items, kCollectionType))) {
    if (!Insert(queue, item, Patience::None())) {
      ThrowNew(kIllegalArgumentExceptionType, "The items exceed the queue's capacity");
    }
  }
  return queue;
}
Value NewConcurrentQueueOf(Value items) { return Filled(NewConcurrentQueue(), items); }
Value NewLinkedBlockingQueueOf(Value items) { return Filled(NewUnboundedBlockingQueue(), items); }
Value NewArrayBlockingQueueOf(int64_t capacity, bool is_fair, Value items) {
  return Filled(NewFairArrayBlockingQueue(capacity, is_fair), items);
}
void BlockingQueueClear(Value self) {
  auto* queue = self.As<BlockingQueue>();
  const BusyLocked locked(queue->mutex);
  queue->items = {};
  queue->putters.WakeFirst();
}

namespace {

constexpr ConcurrentQueueSlots kQueueSlots = [] {
  ConcurrentQueueSlots slots{{},
                             BlockingQueueAdd,
                             BlockingQueueOffer,
                             BlockingQueuePoll,
                             BlockingQueuePeek,
                             BlockingQueueClear,
                             RemoveItem};
  slots.to_string = JavaCollectionToString;
  slots.count = BlockingQueueSize;
  slots.seq = QueueSnapshot;
  slots.iterator = [](Value self) { return NewQueueIterator(self, QueueSnapshot(self)); };
  return slots;
}();

constexpr ConcurrentQueueSlots kUnboundedQueueSlots = [] {
  ConcurrentQueueSlots slots = kQueueSlots;
  slots.append = [](Value self, Value item) { Insert(self, item, Patience::None()); };
  return slots;
}();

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
                                          KILN_MEMBER("new(int)", NewLinkedBlockingQueue),
                                          KILN_MEMBER("new(Collection)", NewLinkedBlockingQueueOf)};
constexpr Member kArrayQueueMembers[] = {
    KILN_MEMBER("new(int)", NewArrayBlockingQueue),
    KILN_MEMBER("new(int, boolean)", NewFairArrayBlockingQueue),
    KILN_MEMBER("new(int, boolean, Collection)", NewArrayBlockingQueueOf)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kBlockingQueueType, kQueueMembers),
    KILN_CLASS(kBlockingQueueType, kBlockingMembers),
    KILN_CLASS(kConcurrentLinkedQueueType, kQueueMembers),
    KILN_CLASS(kConcurrentLinkedQueueType, kConcurrentQueueMembers),
    KILN_CLASS(kLinkedBlockingQueueType, kLinkedQueueMembers),
    KILN_CLASS(kArrayBlockingQueueType, kArrayQueueMembers),
};

}  // namespace

constinit const Type kLinkedBlockingQueueType =
    JvmClass({.name = "java.util.concurrent.LinkedBlockingQueue",
              .is_extensible = true,
              .slots = &kQueueSlots});
constinit const Type kArrayBlockingQueueType =
    JvmClass({.name = "java.util.concurrent.ArrayBlockingQueue",
              .is_extensible = true,
              .slots = &kQueueSlots});
constinit const Type kConcurrentLinkedQueueType =
    JvmClass({.name = "java.util.concurrent.ConcurrentLinkedQueue",
              .is_extensible = true,
              .slots = &kUnboundedQueueSlots});

KILN_MODULE(LinkedBlockingQueue, kClasses);

}  // namespace kiln
