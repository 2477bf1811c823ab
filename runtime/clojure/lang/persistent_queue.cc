// The persistent queue: items leave from one vector and arrive in another.
#include "runtime/core/collections/vector.h"
#include "runtime/core/host/member.h"

namespace kiln {

extern const Type kPersistentQueueType;
Value EmptyQueue();

namespace {

// A queue, and also the seq of one that is not empty. Items that fit in the tail of a long `rear`
// are put there without a new vector, so its own count may fall short.
struct Queue : Obj {
  Value front;     // a vector, or nil if the queue is empty
  Value rear;      // a vector or nil
  uint32_t taken;  // from `front`
  uint32_t count;
};

constinit const Queue kEmptyQueue{{{&kPersistentQueueType}, kNil}, kNil, kNil, 0, 0};

int64_t Length(Value self) { return self.As<Queue>()->count; }
Value Front(Value self) {
  const auto* queue = self.As<Queue>();
  return queue->count == 0 ? kNil : VectorRun(queue->front, queue->taken)[0];
}

// Of the type and with the metadata of `model`.
KILN_INLINE Queue* NewQueue(const Queue& model, Value front, uint32_t taken, Value rear,
                            uint32_t count) {
  auto* queue = New<Queue>(*model.type);
  queue->meta = model.meta;
  queue->front = front;
  queue->rear = rear;
  queue->taken = taken;
  queue->count = count;
  return queue;
}

// These are for a queue that is not empty.
int64_t CountInFront(const Queue& queue) { return queue.front.As<Vector>()->count - queue.taken; }
int64_t CountInRear(const Queue& queue) { return queue.count - CountInFront(queue); }

Value Dequeue(Value self) {
  const Queue& old = *self.As<Queue>();
  if (old.count == 0) return self;
  if (CountInFront(old) > 1)
    return NewQueue(old, old.front, old.taken + 1, old.rear, old.count - 1);
  const Value front = old.rear.Is(kTrieVectorType)
                          ? VectorFromTrie(TrieOf(old.rear), CountInRear(old), kNil)
                          : old.rear;
  return NewQueue(old, front, 0, kNil, old.count - 1);
}

Value RearWith(const Queue& queue, Value item) {
  if (queue.rear.IsNil()) return NewVector({&item, 1});
  if (!queue.rear.Is(kTrieVectorType)) return Conj(queue.rear, item);
  VectorTrie trie = TrieOf(queue.rear);
  const VectorNode* tail = trie.tail;
  trie.Append(CountInRear(queue), item, nullptr);
  return trie.tail == tail ? queue.rear : VectorFromTrie(trie, CountInRear(queue) + 1, kNil);
}

Value Enqueue(Value self, Value item) {
  const Queue& old = *self.As<Queue>();
  return old.count == 0 ? NewQueue(old, NewVector({&item, 1}), 0, kNil, 1)
                        : NewQueue(old, old.front, old.taken, RearWith(old, item), old.count + 1);
}

constexpr Slots kQueueSeqSlots = SeqSlots<Queue>(
    Front, [](Value self) { return Length(self) == 1 ? kNil : Dequeue(self); }, Length);
constinit const Type kQueueSeqType = SeqType("clojure.lang.PersistentQueue$Seq", kQueueSeqSlots);

Value SeqOfQueue(Value self) {
  if (Length(self) == 0) return kNil;
  const Queue& queue = *self.As<Queue>();
  Queue* seq = NewQueue(queue, queue.front, queue.taken, queue.rear, queue.count);
  seq->type = &kQueueSeqType;
  seq->meta = kNil;
  return seq;
}

// Unlike a list, a queue equals no java.util.List.
template <bool (*Same)(Value, Value)>
bool SameAsQueue(Value self, Value other) {
  return Implements(other, Interface::kSequential) && Same(self, other);
}

constexpr Slots kQueueSlots{
    .equals = SameAsQueue<SequentialEquals>,
    .hash_code = SequentialHashCode,
    .hasheq = HashOrdered,
    .meta = MetaOfObj,
    .with_meta = CopyWithMeta<Queue>,
    .count = Length,
    .seq = SeqOfQueue,
    .cons = Enqueue,
    .empty = [](Value self) { return CopyWithMeta<Queue>(EmptyQueue(), MetaOfObj(self)); },
    .equiv = SameAsQueue<SequentialEquiv>,
    .peek = Front,
    .pop = Dequeue,
    .iterator = NewSeqIterator};

}  // namespace

constinit const Type kPersistentQueueType{
    .name = "clojure.lang.PersistentQueue",
    .superclass = &kObjType,
    .interfaces = kIPersistentList | kCollection | kCounted | kIHashEq | kIObj | kSerializable,
    .slots = &kQueueSlots};

Value EmptyQueue() { return &kEmptyQueue; }

namespace {

constexpr Member kQueueMembers[] = {KILN_MEMBER("static PersistentQueue EMPTY", EmptyQueue)};

constexpr HostClass kClasses[] = {KILN_CLASS(kPersistentQueueType, kQueueMembers)};

}  // namespace

KILN_MODULE(PersistentQueue, kClasses);

}  // namespace kiln
