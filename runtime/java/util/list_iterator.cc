// The iterator of a MutableList, which is also the ListIterator of any list.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

namespace {

void CheckUnchanged(const MutableList& list, uint32_t expected_changes) {
  if (KILN_UNLIKELY(list.changes() != expected_changes)) {
    ThrowNew(kConcurrentModificationExceptionType, "The list changed during the iteration");
  }
}

struct ListIterator : RingIterator {
  MutableList* list() const { return static_cast<MutableList*>(ring); }

  // Before a change to the list, which may be a change to the last item.
  void CheckChange(bool needs_item) {
    if (is_read_only) ThrowReadOnly(this);
    if (needs_item && last < 0) ThrowNew(kIllegalStateExceptionType, "There is no current item");
    CheckUnchanged(*list(), expected_changes);
  }

  void Resized(int64_t new_next) {
    next = new_next;
    last = -1;
    expected_changes = ring->changes();
  }
};

// Removing from a priority queue can lift an item past the iterator. Those come at the end.
struct HeapIterator : ListIterator {
  MutableList* lifted;
  Value last_lifted;  // nil unless it gave one of those last
};

KILN_INLINE bool HasLifted(const ListIterator* iterator) {
  if (KILN_LIKELY(!iterator->list()->is_heap())) return false;
  const MutableList* lifted = static_cast<const HeapIterator*>(iterator)->lifted;
  return lifted != nullptr && lifted->GoesOnAfter(0);
}

[[gnu::noinline]] Value TakeNextSlowly(Value self) {
  auto* iterator = self.As<ListIterator>();
  CheckUnchanged(*iterator->list(), iterator->expected_changes);
  if (iterator->next < iterator->list()->count()) {
    iterator->last = iterator->next;
    return iterator->list()->At(iterator->next++);
  }
  if (!HasLifted(iterator)) ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
  iterator->last = 0;
  return self.As<HeapIterator>()->last_lifted = self.As<HeapIterator>()->lifted->RemoveAt(0);
}

Value TakeNext(Value self) {
  if (const Value* place = self.As<ListIterator>()->TryToAdvance()) return *place;
  KILN_TAIL_CALL return TakeNextSlowly(self);
}

bool HasNext(Value self) {
  const auto* iterator = self.As<ListIterator>();
  return iterator->list()->GoesOnAfter(iterator->next) || HasLifted(iterator);
}

constexpr Slots kIteratorSlots{.next = TakeNext, .has_next = HasNext};

void RemoveFromHeap(HeapIterator& state) {
  MutableList& heap = *state.list();
  if (!state.last_lifted.IsNil()) {
    int64_t index = 0;
    while (heap.At(index) != state.last_lifted) ++index;
    heap.RemoveAt(index);
    return state.Resized(heap.count());
  }
  const bool lifts = heap.RemovalLiftsLast(state.last);
  if (lifts) {
    if (state.lifted == nullptr) state.lifted = Published(MutableList::Create(kArrayDequeType));
    state.lifted->Add(heap.At(heap.count() - 1));
  }
  heap.RemoveAt(state.last);
  state.Resized(state.last + lifts);
}

}  // namespace

constinit const Type kArrayListItrType =
    JvmClass({.name = "java.util.ArrayList$Itr", .slots = &kIteratorSlots});
extern const Type kArrayListListItrType;
constinit const Type kArrayListListItrType =
    JvmClass({.name = "java.util.ArrayList$ListItr", .slots = &kIteratorSlots});

Value MutableList::NewIterator(Value self) {
  auto* list = self.As<MutableList>();
  list->count();  // which throws for a sub-list that is no longer valid
  auto* iterator = KILN_UNLIKELY(list->is_heap()) ? New<HeapIterator>(kArrayListItrType)
                                                  : New<ListIterator>(kArrayListItrType);
  return iterator->Start(list);
}

Value NewListIterator(Value list, int64_t index) {
  const bool is_read_only = MutableList::Of(list) == nullptr;
  if (is_read_only) list = ListCopying(kArrayListType, list);
  if (!InBounds(index, Count(list) + 1)) ThrowIndexOutOfBounds(index, Count(list));
  auto* iterator = MutableList::NewIterator(list).As<ListIterator>();
  iterator->type = &kArrayListListItrType;
  iterator->next = index;
  iterator->is_read_only = is_read_only;
  return iterator;
}

Value ReduceMutableList(Value self, Value function, Value initial) {
  const auto& list = *self.As<MutableList>();
  const uint32_t expected_changes = list.changes();
  Reduction reduction(function, initial);
  if (list.count() == 0) return reduction.Finish();
  for (int64_t i = 0; list.GoesOnAfter(i); ++i) {
    CheckUnchanged(list, expected_changes);
    if (!reduction.Add(list.At(i))) break;
  }
  return reduction.Finish();
}

void RemoveThroughListIterator(Value iterator) {
  auto* state = iterator.As<ListIterator>();
  state->CheckChange(true);
  if (state->list()->is_heap()) return RemoveFromHeap(*iterator.As<HeapIterator>());
  state->list()->RemoveAt(state->last);
  state->Resized(state->last);
}

bool ListIteratorHasPrevious(Value self) { return self.As<ListIterator>()->next > 0; }
int64_t ListIteratorNextIndex(Value self) { return self.As<ListIterator>()->next; }
int64_t ListIteratorPreviousIndex(Value self) { return ListIteratorNextIndex(self) - 1; }

Value ListIteratorPrevious(Value self) {
  auto* state = self.As<ListIterator>();
  CheckUnchanged(*state->list(), state->expected_changes);
  if (state->next == 0) ThrowNew(kNoSuchElementExceptionType, "The iterator is at the start");
  state->last = --state->next;
  return state->list()->At(state->last);
}

void ListIteratorSet(Value self, Value item) {
  auto* state = self.As<ListIterator>();
  state->CheckChange(true);
  state->list()->Exchange(state->last, item);
}

void ListIteratorAdd(Value self, Value item) {
  auto* state = self.As<ListIterator>();
  state->CheckChange(false);
  state->list()->Insert(state->next, item);
  state->Resized(state->next + 1);
}

namespace {

constexpr Member kListIteratorMembers[] = {
    KILN_MEMBER("boolean hasPrevious()", ListIteratorHasPrevious),
    KILN_MEMBER("Object previous()", ListIteratorPrevious),
    KILN_MEMBER("int nextIndex()", ListIteratorNextIndex),
    KILN_MEMBER("int previousIndex()", ListIteratorPreviousIndex),
    KILN_MEMBER("void set(Object)", ListIteratorSet),
    KILN_MEMBER("void add(Object)", ListIteratorAdd),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kArrayListItrType), KILN_CLASS(kArrayListListItrType),
                                  KILN_CLASS(kListIteratorType, kListIteratorMembers)};

}  // namespace

KILN_MODULE(ListIterator, kClasses);

}  // namespace kiln
