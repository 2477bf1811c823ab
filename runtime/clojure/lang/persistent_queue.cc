// The persistent queue: items leave from a seq and arrive in a vector.
#include "runtime/core/collections/seq.h"
#include "runtime/core/host/member.h"

namespace kiln {

extern const Type kPersistentQueueType;
Value EmptyQueue();

namespace {

// A queue, and also the seq of one that is not empty.
struct Queue : Obj {
  Value front;  // nil only if the queue is empty
  Value rear;   // a vector or nil
  int64_t count;
};

constinit const Queue kEmptyQueue{{{&kPersistentQueueType}, kNil}, kNil, kNil, 0};

Value Front(Value self) { return First(self.As<Queue>()->front); }
int64_t Length(Value self) { return self.As<Queue>()->count; }

Value Dequeue(Value self) {
  if (Length(self) == 0) return self;
  auto* rest = CopyOf<Queue>(self);
  --rest->count;
  rest->front = Next(rest->front);
  if (rest->front.IsNil()) {
    rest->front = Seq(rest->rear);
    rest->rear = kNil;
  }
  return rest;
}

Value Enqueue(Value self, Value item) {
  auto* longer = CopyOf<Queue>(self);
  if (longer->count++ == 0) {
    longer->front = Cons(item, kNil);
  } else {
    longer->rear = longer->rear.IsNil() ? NewVector({&item, 1}) : Conj(longer->rear, item);
  }
  return longer;
}

constexpr Slots kQueueSeqSlots = SeqSlots<Queue>(
    Front, [](Value self) { return Length(self) == 1 ? kNil : Dequeue(self); }, Length);
constinit const Type kQueueSeqType = SeqType("clojure.lang.PersistentQueue$Seq", kQueueSeqSlots);

Value SeqOfQueue(Value self) {
  if (Length(self) == 0) return kNil;
  auto* seq = CopyOf<Queue>(self);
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
