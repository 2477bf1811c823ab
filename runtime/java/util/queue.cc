// The members of java.util's Queue and Deque, and those for the ends of a List. Each calls the
// method that it does on the JVM, where a subclass may have overridden that.
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/host/member.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

namespace {

enum class End : uint8_t { kFirst, kLast };

bool IsArrayDeque(Value self) { return BuiltInTypeOf(self.object) == &kArrayDequeType; }

// These two give kAbsent if there is no item.
[[gnu::noinline]] Value ItemAt(Value self, End end) {
  if (const MutableList* list = MutableList::Of(self)) {
    return end == End::kFirst ? list->First() : list->Last();
  }
  if (CollectionIsEmpty(self)) return kAbsent;
  return ListGet(self, end == End::kFirst ? 0 : CollectionSize(self) - 1);
}

[[gnu::noinline]] Value TakeAt(Value self, End end) {
  if (MutableList* list = MutableList::Of(self)) {
    return end == End::kFirst ? list->TakeFirst() : list->TakeLast();
  }
  if (CollectionIsEmpty(self)) return kAbsent;
  return ListRemoveAt(self, end == End::kFirst ? 0 : CollectionSize(self) - 1);
}

Value OrNil(Value item) { return item == kAbsent ? kNil : item; }

Value OrThrow(Value item) {
  if (item == kAbsent) ThrowEmpty();
  return item;
}

// For a queue that holds no nil, which thus says that it was empty.
Value ExpectHead(Value head) { return OrThrow(head.IsNil() ? kAbsent : head); }

}  // namespace

Value DequePeekFirst(Value self) {
  KILN_PREFER_OWN(AsIs, "peekFirst");
  return OrNil(ItemAt(self, End::kFirst));
}
Value DequePeekLast(Value self) {
  KILN_PREFER_OWN(AsIs, "peekLast");
  return OrNil(ItemAt(self, End::kLast));
}
Value DequePollFirst(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrNil(list->TakeFirst());
  KILN_PREFER_OWN(AsIs, "pollFirst");
  return OrNil(TakeAt(self, End::kFirst));
}
Value DequePollLast(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrNil(list->TakeLast());
  KILN_PREFER_OWN(AsIs, "pollLast");
  return OrNil(TakeAt(self, End::kLast));
}

Value EndsGetFirst(Value self) {
  KILN_PREFER_OWN(AsIs, "getFirst");
  return OrThrow(ItemAt(self, End::kFirst));
}
Value EndsGetLast(Value self) {
  KILN_PREFER_OWN(AsIs, "getLast");
  return OrThrow(ItemAt(self, End::kLast));
}
Value EndsRemoveFirst(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrThrow(list->TakeFirst());
  KILN_PREFER_OWN(AsIs, "removeFirst");
  return IsArrayDeque(self) ? ExpectHead(DequePollFirst(self)) : OrThrow(TakeAt(self, End::kFirst));
}
Value EndsRemoveLast(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrThrow(list->TakeLast());
  KILN_PREFER_OWN(AsIs, "removeLast");
  return IsArrayDeque(self) ? ExpectHead(DequePollLast(self)) : OrThrow(TakeAt(self, End::kLast));
}
void EndsAddFirst(Value self, Value item) {
  if (MutableList* list = MutableList::Plain(self)) return list->AddFirst(item);
  KILN_PREFER_OWN(IgnoreResult, "addFirst", item);
  if (MutableList* list = MutableList::Of(self)) return list->AddFirst(item);
  ListInsert(self, 0, item);
}
void EndsAddLast(Value self, Value item) {
  if (MutableList* list = MutableList::Plain(self)) return list->Add(item);
  KILN_PREFER_OWN(IgnoreResult, "addLast", item);
  if (MutableList* list = MutableList::Of(self)) return list->Add(item);
  CollectionAdd(self, item);
}

void DequePush(Value self, Value item) {
  if (MutableList* list = MutableList::Plain(self)) return list->AddFirst(item);
  KILN_PREFER_OWN(IgnoreResult, "push", item);
  EndsAddFirst(self, item);
}
Value DequePop(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrThrow(list->TakeFirst());
  KILN_PREFER_OWN(AsIs, "pop");
  return EndsRemoveFirst(self);
}
bool DequeOfferFirst(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "offerFirst", item);
  EndsAddFirst(self, item);
  return true;
}
bool DequeOfferLast(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "offerLast", item);
  EndsAddLast(self, item);
  return true;
}
bool DequeRemoveFirstOccurrence(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "removeFirstOccurrence", item);
  return CollectionRemove(self, item);
}
bool DequeRemoveLastOccurrence(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "removeLastOccurrence", item);
  const int64_t index = SearchCollection(self, item, /*from_end=*/true);
  if (index >= 0) ListRemoveAt(self, index);
  return index >= 0;
}

bool QueueOffer(Value self, Value item) {
  if (MutableList::Plain(self) != nullptr) KILN_TAIL_CALL return CollectionAdd(self, item);
  KILN_PREFER_OWN(ToBoolean, "offer", item);
  if (IsArrayDeque(self)) return DequeOfferLast(self, item);
  if (const auto* queue = AsConcurrentQueue(self)) return queue->offer(self, item);
  if (!IsBuiltOn(self, kPriorityQueueType)) return CollectionAdd(self, item);
  self.As<MutableList>()->Add(item);
  return true;
}
Value QueuePeek(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrNil(list->First());
  KILN_PREFER_OWN(AsIs, "peek");
  if (const auto* queue = AsConcurrentQueue(self)) return queue->head(self);
  return IsArrayDeque(self) ? DequePeekFirst(self) : OrNil(ItemAt(self, End::kFirst));
}
Value QueuePoll(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrNil(list->TakeFirst());
  KILN_PREFER_OWN(AsIs, "poll");
  if (const auto* queue = AsConcurrentQueue(self)) return queue->poll(self);
  return IsArrayDeque(self) ? DequePollFirst(self) : OrNil(TakeAt(self, End::kFirst));
}
Value QueueElement(Value self) {
  KILN_PREFER_OWN(AsIs, "element");
  return Implements(self, Interface::kDeque) ? EndsGetFirst(self) : ExpectHead(QueuePeek(self));
}
Value QueueRemove(Value self) {
  if (MutableList* list = MutableList::Plain(self)) return OrThrow(list->TakeFirst());
  KILN_PREFER_OWN(AsIs, "remove");
  return Implements(self, Interface::kDeque) ? EndsRemoveFirst(self) : ExpectHead(QueuePoll(self));
}

namespace {

constexpr Member kEndsMembers[] = {
    KILN_MEMBER("Object getFirst()", EndsGetFirst),
    KILN_MEMBER("Object getLast()", EndsGetLast),
    KILN_MEMBER("Object removeFirst()", EndsRemoveFirst),
    KILN_MEMBER("Object removeLast()", EndsRemoveLast),
    KILN_MEMBER("void addFirst(Object)", EndsAddFirst),
    KILN_MEMBER("void addLast(Object)", EndsAddLast),
};
constexpr Member kQueueMembers[] = {
    KILN_MEMBER("boolean offer(Object)", QueueOffer), KILN_MEMBER("Object peek()", QueuePeek),
    KILN_MEMBER("Object poll()", QueuePoll),          KILN_MEMBER("Object element()", QueueElement),
    KILN_MEMBER("Object remove()", QueueRemove),
};
constexpr Member kDequeMembers[] = {
    KILN_MEMBER("void push(Object)", DequePush),
    KILN_MEMBER("Object pop()", DequePop),
    KILN_MEMBER("boolean offerFirst(Object)", DequeOfferFirst),
    KILN_MEMBER("boolean offerLast(Object)", DequeOfferLast),
    KILN_MEMBER("Object peekFirst()", DequePeekFirst),
    KILN_MEMBER("Object peekLast()", DequePeekLast),
    KILN_MEMBER("Object pollFirst()", DequePollFirst),
    KILN_MEMBER("Object pollLast()", DequePollLast),
    KILN_MEMBER("boolean removeFirstOccurrence(Object)", DequeRemoveFirstOccurrence),
    KILN_MEMBER("boolean removeLastOccurrence(Object)", DequeRemoveLastOccurrence),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kListType, kEndsMembers), KILN_CLASS(kQueueType, kQueueMembers),
    KILN_CLASS(kDequeType, kDequeMembers), KILN_CLASS(kDequeType, kEndsMembers)};

}  // namespace

KILN_MODULE(Queue, kClasses);

}  // namespace kiln
