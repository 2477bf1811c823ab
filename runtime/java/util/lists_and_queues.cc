// The ring buffer behind java.util's lists and queues, and their constructors.
#include "runtime/java/util/lists_and_queues.h"

#include <algorithm>

#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/own_method.h"
#include "runtime/java/util/synchronized_view.h"
#include "runtime/java/util/tree_map_and_set.h"

namespace kiln {
namespace {

struct ListIterator : Object {
  MutableList* list;
  int64_t next;
  uint32_t expected_changes;
  int64_t last;  // the index of the item that it gave last, or -1
  bool is_read_only;
  // Removing from a priority queue can lift an item past the iterator. Those come at the end.
  MutableList* lifted;
  Value last_lifted;  // nil unless it gave one of those last

  bool HasLifted() const { return lifted != nullptr && lifted->count() != 0; }

  void CheckUnchanged() const {
    if (list->changes() != expected_changes) {
      ThrowNew(kConcurrentModificationExceptionType, "The list changed during the iteration");
    }
  }

  // Before a change to the list, which may be a change to the last item.
  void CheckChange(bool needs_item) {
    if (is_read_only) ThrowReadOnly(this);
    if (needs_item && last < 0) ThrowNew(kIllegalStateExceptionType, "There is no current item");
    CheckUnchanged();
  }

  void Resized(int64_t new_next) {
    next = new_next;
    last = -1;
    expected_changes = list->changes();
  }
};

constexpr Slots kIteratorSlots{
    .next =
        [](Value self) {
          auto* iterator = self.As<ListIterator>();
          iterator->CheckUnchanged();
          if (iterator->next >= iterator->list->count()) {
            if (!iterator->HasLifted()) {
              ThrowNew(kNoSuchElementExceptionType, "The iterator has no more items");
            }
            iterator->last = 0;
            return iterator->last_lifted = iterator->lifted->RemoveAt(0);
          }
          iterator->last = iterator->next;
          return iterator->list->At(iterator->next++);
        },
    .has_next =
        [](Value self) {
          const auto* iterator = self.As<ListIterator>();
          return iterator->next != iterator->list->count() || iterator->HasLifted();
        }};

constexpr Slots kQueueSlots{.to_string = JavaCollectionToString,
                            .count = [](Value self) { return self.As<MutableList>()->count(); },
                            .iterator = [](Value self) -> Value {
                              auto* iterator = New<ListIterator>(kArrayListIteratorType);
                              iterator->list = self.As<MutableList>();
                              iterator->Resized(0);
                              return iterator;
                            }};

constexpr Slots kListSlots = [] {
  Slots slots = kQueueSlots;
  slots.equals = [](Value self, Value other) {
    return Implements(other, Interface::kList) && SequentialEquals(self, other);
  };
  slots.hash_code = SequentialHashCode;
  return slots;
}();

constexpr Slots kRandomAccessSlots = [] {
  Slots slots = kListSlots;
  slots.nth = [](Value self, int64_t index) { return self.As<MutableList>()->At(index); };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    const auto* list = self.As<MutableList>();
    return InBounds(index, list->count()) ? list->At(index) : fallback;
  };
  return slots;
}();

}  // namespace

constinit const Type kArrayListIteratorType{
    .name = "java.util.ArrayList$Itr", .interfaces = kIterator, .slots = &kIteratorSlots};
constinit const Type kArrayListType =
    JvmClass({.name = "java.util.ArrayList", .slots = &kRandomAccessSlots});
extern const Type kStackType, kEmptyStackExceptionType;
constinit const Type kStackType =
    JvmClass({.name = "java.util.Stack", .slots = &kRandomAccessSlots});
constinit const Type kArrayViewListType =
    JvmClass({.name = "java.util.Arrays$ArrayList", .slots = &kRandomAccessSlots});
constinit const Type kLinkedListType =
    JvmClass({.name = "java.util.LinkedList", .slots = &kListSlots});
constinit const Type kArrayDequeType =
    JvmClass({.name = "java.util.ArrayDeque", .slots = &kQueueSlots});
constinit const Type kPriorityQueueType =
    JvmClass({.name = "java.util.PriorityQueue", .slots = &kQueueSlots});

MutableList* MutableList::Create(const Type& type, JavaOrder order) {
  constexpr int64_t kFirstCapacity = 8;
  auto* list = New<MutableList>(type);
  list->items_ = NewArray(kObjectArrayType, kFirstCapacity);
  list->order_ = order;
  return list;
}

MutableList* MutableList::Over(Value array) {
  auto* list = New<MutableList>(kArrayViewListType);
  list->items_ = CheckReceiver(array, kObjectArrayType).As<Array>();
  list->count_ = list->items_->length;
  return list;
}

MutableList* MutableList::SubList(int64_t start, int64_t end) {
  static constinit const Type kIndexedType =
      JvmClass({.name = "java.util.ArrayList$SubList", .slots = &kRandomAccessSlots});
  static constinit const Type kLinkedType =
      JvmClass({.name = "java.util.AbstractList$SubList", .slots = &kListSlots});
  if (start < 0 || end > count()) ThrowIndexOutOfBounds(start < 0 ? start : end, count_);
  if (start > end) {
    ThrowNew(kIllegalArgumentExceptionType, "fromIndex(%ld) > toIndex(%ld)", start, end);
  }
  auto* list = New<MutableList>(
      type->Implements(Interface::kRandomAccess) ? kIndexedType : kLinkedType, sizeof(Window));
  new (list + 1) Window(is_sub_list_ ? Window{Root(), this, window().offset + start}
                                     : Window{this, this, start});
  list->is_sub_list_ = true;
  list->count_ = end - start;
  list->changes_ = changes_;
  return list;
}

MutableList* MutableList::Root() const {
  if (window().root->changes_ != changes_) {
    ThrowNew(kConcurrentModificationExceptionType, "The list was resized behind its subList");
  }
  return window().root;
}

void MutableList::Resized(int64_t difference) {
  for (MutableList* list = this; list->is_sub_list_; list = list->window().parent) {
    list->count_ += difference;
    list->changes_ = window().root->changes_;
  }
}

MutableList* MutableList::Of(Value value) {
  const bool is_ours = SlotsOf(value).iterator == kQueueSlots.iterator;
  return is_ours ? value.As<MutableList>() : nullptr;
}

Value& MutableList::Place(int64_t index) const {
  Array* items = items_;
  index += head_;
  if (index >= items->length) index -= items->length;
  // Another thread, or a comparator, may have changed the list since the index was checked.
  if (KILN_UNLIKELY(!InBounds(index, items->length))) {
    ThrowNew(kConcurrentModificationExceptionType, "The list changed during the call");
  }
  return ElementOf<Value>(items, index);
}

Value MutableList::At(int64_t index) const {
  if (!InBounds(index, count_)) ThrowIndexOutOfBounds(index, count_);
  return KILN_UNLIKELY(is_sub_list_) ? Root()->Place(window().offset + index) : Place(index);
}

Value MutableList::Exchange(int64_t index, Value item) {
  const Value old = At(index);
  if (is_sub_list_) return Root()->Exchange(window().offset + index, item);
  Place(index) = Published(CheckCast(item, *items_->type->component));
  return old;
}

void MutableList::BeginResize() {
  if (type == &kArrayViewListType) {
    ThrowNew(kUnsupportedOperationExceptionType, "A list over an array has a fixed size");
  }
  ++changes_;
}

void MutableList::Grow() {
  const int64_t count = items_->length;
  Array* larger = NewArray(kObjectArrayType, 2 * count);
  for (int64_t i = 0; i < count; ++i) larger->elements<Value>()[i] = Place(i);
  items_ = Published(larger);
  head_ = 0;
}

void MutableList::Insert(int64_t index, Value item) {
  if (!InBounds(index, count_ + 1)) ThrowIndexOutOfBounds(index, count_);
  if (KILN_UNLIKELY(is_sub_list_)) {
    Root()->Insert(window().offset + index, item);
    return Resized(1);
  }
  if (item.IsNil() && !type->Implements(Interface::kList)) ThrowWrongType(item, kObjectType);
  BeginResize();
  if (count_ >= items_->length) Grow();
  if (index == 0) {
    head_ = (head_ == 0 ? items_->length : head_) - 1;
  } else {
    for (int64_t i = count_; i > index; --i) Place(i) = Place(i - 1);
  }
  ++count_;
  Place(index) = Published(item);
}

Value MutableList::RemoveAt(int64_t index) {
  const Value removed = At(index);
  if (KILN_UNLIKELY(is_sub_list_)) {
    Root()->RemoveAt(window().offset + index);
    Resized(-1);
    return removed;
  }
  BeginResize();
  const int64_t last = --count_;
  if (type == &kPriorityQueueType) {
    const Value moved = std::exchange(Place(last), kNil);
    if (index == last) return removed;
    SiftDown(index, moved);
    if (Place(index) == moved) SiftUp(index, moved);
  } else if (index == 0) {
    Place(0) = kNil;
    head_ = (head_ + 1) % items_->length;
  } else {
    for (int64_t i = index; i < last; ++i) Place(i) = Place(i + 1);
    Place(last) = kNil;
  }
  return removed;
}

void MutableList::Add(Value item) {
  if (type != &kPriorityQueueType) return Insert(count_, item);
  if (item.IsNil()) ThrowWrongType(item, kObjectType);
  order_.CheckKey(item);
  BeginResize();
  if (count_ >= items_->length) Grow();
  // An item that the order refuses is not counted.
  SiftUp(count_, item);
  ++count_;
}

void MutableList::RemoveRange(int64_t start, int64_t end) {
  BeginResize();
  const int64_t count = count_;
  for (int64_t i = start; i < count; ++i, ++end) {
    Place(i) = end < count ? Place(end) : kNil;
    if (end >= count) --count_;
  }
}

void MutableList::Clear() {
  if (is_sub_list_) {
    Root()->RemoveRange(window().offset, window().offset + count_);
    return Resized(-count_);
  }
  BeginResize();
  Array* items = items_;
  std::fill_n(items->elements<Value>(), items->length, kNil);
  count_ = 0;
}

void MutableList::Reheap(Values items) {
  Clear();
  for (const Value item : items) Insert(count_, item);
  for (int64_t i = count_ / 2 - 1; i >= 0; --i) SiftDown(i, Place(i));
}

bool MutableList::RemovalLiftsLast(int64_t index) const {
  return index > 0 && index < count_ - 1 && order_(At(count_ - 1), At((index - 1) / 2)) < 0;
}

void MutableList::SiftUp(int64_t index, Value item) {
  for (; index > 0 && order_(item, Place((index - 1) / 2)) < 0; index = (index - 1) / 2) {
    Place(index) = Place((index - 1) / 2);
  }
  Place(index) = Published(item);
}

void MutableList::SiftDown(int64_t index, Value item) {
  for (int64_t child = 2 * index + 1; child < count_; child = 2 * index + 1) {
    // A sum, since a branch would be mispredicted half of the time.
    if (child + 1 < count_) child += static_cast<int>(order_(Place(child), Place(child + 1)) > 0);
    if (order_(item, Place(child)) <= 0) break;
    Place(index) = Place(child);
    index = child;
  }
  Place(index) = Published(item);
}

void RemoveThroughListIterator(Value iterator) {
  auto* state = iterator.As<ListIterator>();
  state->CheckChange(true);
  MutableList& list = *state->list;
  if (!state->last_lifted.IsNil()) {
    int64_t index = 0;
    while (list.At(index) != state->last_lifted) ++index;
    list.RemoveAt(index);
    return state->Resized(list.count());
  }
  const bool lifts = list.type == &kPriorityQueueType && list.RemovalLiftsLast(state->last);
  if (lifts) {
    if (state->lifted == nullptr) state->lifted = Published(MutableList::Create(kArrayDequeType));
    state->lifted->Add(list.At(list.count() - 1));
  }
  list.RemoveAt(state->last);
  state->Resized(state->last + lifts);
}

bool ListIteratorHasPrevious(Value self) { return self.As<ListIterator>()->next > 0; }
int64_t ListIteratorNextIndex(Value self) { return self.As<ListIterator>()->next; }
int64_t ListIteratorPreviousIndex(Value self) { return ListIteratorNextIndex(self) - 1; }

Value ListIteratorPrevious(Value self) {
  auto* state = self.As<ListIterator>();
  state->CheckUnchanged();
  if (state->next == 0) ThrowNew(kNoSuchElementExceptionType, "The iterator is at the start");
  state->last = --state->next;
  return state->list->At(state->last);
}

void ListIteratorSet(Value self, Value item) {
  auto* state = self.As<ListIterator>();
  state->CheckChange(true);
  state->list->Exchange(state->last, item);
}

void ListIteratorAdd(Value self, Value item) {
  auto* state = self.As<ListIterator>();
  state->CheckChange(false);
  state->list->Insert(state->next, item);
  state->Resized(state->next + 1);
}

Value JavaCollectionToString(Value self) {
  CheckStack();
  TextBuilder text;
  text.AppendAscii("[");
  const char* separator = "";
  for (Cursor cursor(self); cursor.Advance(); separator = ", ") {
    text.AppendAscii(separator);
    if (cursor.item() == self) {
      text.AppendAscii("(this Collection)");
    } else {
      text.AppendValue(cursor.item());
    }
  }
  text.AppendAscii("]");
  return text.Finish();
}

namespace {

Value ListOfCapacity(const Type& type, int64_t capacity, JavaOrder order = {}) {
  if (capacity < 0) ThrowNew(kIllegalArgumentExceptionType, "Illegal Capacity: %ld", capacity);
  return MutableList::Create(type, order);
}

Value ListCopying(const Type& type, Value collection) {
  if (IsSynchronizedView(CheckReceiver(collection, kCollectionType))) {
    collection = NewArraySeq(CollectionItems(collection));
  }
  MutableList* list = MutableList::Create(type);
  for (Cursor cursor(collection); cursor.Advance();) list->Add(cursor.item());
  return list;
}

}  // namespace

Value NewListIterator(Value list, int64_t index) {
  const bool is_read_only = MutableList::Of(list) == nullptr;
  if (is_read_only) list = ListCopying(kArrayListType, list);
  if (!InBounds(index, Count(list) + 1)) ThrowIndexOutOfBounds(index, Count(list));
  auto* iterator = kQueueSlots.iterator(list).As<ListIterator>();
  iterator->next = index;
  iterator->is_read_only = is_read_only;
  return iterator;
}

Value NewArrayList() { return MutableList::Create(kArrayListType); }
Value NewArrayListOfCapacity(int64_t capacity) { return ListOfCapacity(kArrayListType, capacity); }
Value NewArrayListCopying(Value items) { return ListCopying(kArrayListType, items); }
Value NewLinkedList() { return MutableList::Create(kLinkedListType); }
Value NewLinkedListCopying(Value items) { return ListCopying(kLinkedListType, items); }
Value NewArrayDeque() { return MutableList::Create(kArrayDequeType); }
Value NewArrayDequeOfCapacity(int64_t capacity) {
  return ListOfCapacity(kArrayDequeType, std::max<int64_t>(capacity, 0));
}
Value NewArrayDequeCopying(Value items) { return ListCopying(kArrayDequeType, items); }
Value NewPriorityQueue() { return MutableList::Create(kPriorityQueueType); }
Value NewPriorityQueueOfCapacityBy(int64_t capacity, Value comparator) {
  return ListOfCapacity(kPriorityQueueType, capacity, JavaOrder(comparator));
}
Value NewPriorityQueueOfCapacity(int64_t capacity) {
  return NewPriorityQueueOfCapacityBy(capacity, kNil);
}
Value NewPriorityQueueBy(Value comparator) { return NewPriorityQueueOfCapacityBy(0, comparator); }
Value NewPriorityQueueCopying(Value source) {
  const TreeTable* tree = TreeTable::Of(source);
  const JavaOrder order = source.Is(kPriorityQueueType) ? source.As<MutableList>()->order()
                          : tree != nullptr && tree->part() == TablePart::kKeys ? tree->order()
                                                                                : JavaOrder();
  const GcVector<Value> items = CollectionItems(CheckReceiver(source, kCollectionType));
  MutableList* queue = MutableList::Create(kPriorityQueueType, order);
  queue->Reheap(items);
  return queue;
}
Value CloneMutableList(Value self) { return ListCopying(*self.object->type, self); }
// The capacity of a list is Kiln's own affair.
void ArrayListEnsureCapacity(Value /*self*/, int64_t /*capacity*/) {}
void ArrayListTrim(Value /*self*/) {}
Value ArraysAsList(Value array) { return MutableList::Over(array); }

Value NewStack() { return MutableList::Create(kStackType); }
bool StackIsEmpty(Value self) { return self.As<MutableList>()->count() == 0; }
Value StackPush(Value self, Value item) {
  self.As<MutableList>()->Add(item);
  return item;
}
Value StackPeek(Value self) {
  if (StackIsEmpty(self)) Throw(NewThrowable(kEmptyStackExceptionType, kNil));
  return self.As<MutableList>()->At(self.As<MutableList>()->count() - 1);
}
Value StackPop(Value self) {
  StackPeek(self);
  return self.As<MutableList>()->RemoveAt(self.As<MutableList>()->count() - 1);
}
int64_t StackSearch(Value self, Value item) {
  const auto* stack = self.As<MutableList>();
  for (int64_t depth = 1; depth <= stack->count(); ++depth) {
    if (Equals(item, stack->At(stack->count() - depth))) return depth;
  }
  return -1;
}

extern const Type kArrayUtilitiesType;

namespace {

constexpr Member kArrayListMembers[] = {
    KILN_MEMBER("new()", NewArrayList),
    KILN_MEMBER("new(int)", NewArrayListOfCapacity),
    KILN_MEMBER("new(Collection)", NewArrayListCopying),
    KILN_MEMBER("void ensureCapacity(int)", ArrayListEnsureCapacity),
    KILN_MEMBER("void trimToSize()", ArrayListTrim),
    KILN_MEMBER("Object clone()", CloneMutableList),
};
constexpr Member kLinkedListMembers[] = {
    KILN_MEMBER("new()", NewLinkedList),
    KILN_MEMBER("new(Collection)", NewLinkedListCopying),
    KILN_MEMBER("Object clone()", CloneMutableList),
};
constexpr Member kStackMembers[] = {
    KILN_MEMBER("new()", NewStack),
    KILN_MEMBER("boolean empty()", StackIsEmpty),
    KILN_MEMBER("Object push(Object)", StackPush),
    KILN_MEMBER("Object peek()", StackPeek),
    KILN_MEMBER("Object pop()", StackPop),
    KILN_MEMBER("int search(Object)", StackSearch),
    KILN_MEMBER("Object clone()", CloneMutableList),
};
constexpr Member kArrayDequeMembers[] = {
    KILN_MEMBER("new()", NewArrayDeque),
    KILN_MEMBER("new(int)", NewArrayDequeOfCapacity),
    KILN_MEMBER("new(Collection)", NewArrayDequeCopying),
    KILN_MEMBER("ArrayDeque clone()", CloneMutableList),
};
constexpr Member kPriorityQueueMembers[] = {
    KILN_MEMBER("new()", NewPriorityQueue),
    KILN_MEMBER("new(int)", NewPriorityQueueOfCapacity),
    KILN_MEMBER("new(PriorityQueue)", NewPriorityQueueCopying),
    KILN_MEMBER("new(SortedSet)", NewPriorityQueueCopying),
    KILN_MEMBER("new(Collection)", NewPriorityQueueCopying),
    KILN_MEMBER("new(Comparator)", NewPriorityQueueBy),
    KILN_MEMBER("new(int, Comparator)", NewPriorityQueueOfCapacityBy),
};
constexpr Member kListIteratorMembers[] = {
    KILN_MEMBER("boolean hasPrevious()", ListIteratorHasPrevious),
    KILN_MEMBER("Object previous()", ListIteratorPrevious),
    KILN_MEMBER("int nextIndex()", ListIteratorNextIndex),
    KILN_MEMBER("int previousIndex()", ListIteratorPreviousIndex),
    KILN_MEMBER("void set(Object)", ListIteratorSet),
    KILN_MEMBER("void add(Object)", ListIteratorAdd),
};
constexpr Member kArraysMembers[] = {KILN_MEMBER("static List asList(Object[])", ArraysAsList)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kArrayListType, kArrayListMembers),
    KILN_CLASS(kLinkedListType, kLinkedListMembers),
    KILN_CLASS(kStackType, kStackMembers),
    KILN_CLASS(kEmptyStackExceptionType),
    KILN_CLASS(kArrayDequeType, kArrayDequeMembers),
    KILN_CLASS(kPriorityQueueType, kPriorityQueueMembers),
    KILN_CLASS(kArrayListIteratorType, kListIteratorMembers),
    KILN_CLASS(kArrayUtilitiesType, kArraysMembers),
};

}  // namespace

KILN_MODULE(JavaLists, kClasses);

}  // namespace kiln
