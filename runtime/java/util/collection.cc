// The members of java.util's Collection, List and Iterator. They read any implementation,
// and change the mutable ones.
#include "runtime/java/util/collection.h"

#include <algorithm>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/java_table.h"
#include "runtime/java/util/mutable_list.h"
#include "runtime/java/util/synchronized_view.h"
#include "runtime/java/util/tree_map.h"

namespace kiln {
namespace {

MutableList* ExpectMutable(Value self) {
  MutableList* list = MutableList::Of(self);
  if (list == nullptr) ThrowReadOnly(self);
  return list;
}

// Clojure's collections search by `=`, and Java's by `equals`.
bool Matches(Value self, Value wanted, Value item) {
  return Implements(self, Interface::kIPersistentCollection) ? Equiv(wanted, item)
                                                             : Equals(wanted, item);
}

// The collection, but as its built-in class iterates it if a subclass has an iterator of its own.
Value StoredItems(Value self) {
  return IsSubclassInstance(self) ? IteratorSeq(InheritedSlot<&Slots::iterator>(self)(self)) : self;
}

}  // namespace

const ConcurrentQueueSlots* AsConcurrentQueue(Value self) {
  const Type* type = BuiltInTypeOf(self.object);
  if (type->superclass != &kAbstractQueueType || type == &kPriorityQueueType) return nullptr;
  return static_cast<const ConcurrentQueueSlots*>(type->slots);
}

int64_t SearchCollection(Value self, Value wanted, bool from_end) {
  int64_t found = -1;
  int64_t index = 0;
  for (Cursor cursor(StoredItems(self)); (from_end || found < 0) && cursor.Advance(); ++index) {
    if (Matches(self, wanted, cursor.item())) found = index;
  }
  return found;
}

// Iterator

void IteratorRemove(Value self) {
  KILN_PREFER_OWN(IgnoreResult, "remove");
  if (IsInstance(self, kArrayListItrType)) return RemoveThroughListIterator(self);
  if (IsInstance(self, kTableIteratorType)) return self.As<TableIterator>()->RemoveLast();
  if (self.Is(kTreeIteratorType)) return RemoveThroughTreeIterator(self);
  ThrowReadOnly(self);
}

void IteratorForEachRemaining(Value self, Value action) {
  KILN_PREFER_OWN(IgnoreResult, "forEachRemaining", action);
  const Slots& slots = SlotsOf(self);
  while (slots.has_next(self)) CallFunctional(action, "accept", {{slots.next(self)}});
}

// Collection

GcVector<Value> CollectionItems(Value self) {
  KILN_PASS_THROUGH_VIEW(CollectionItems);
  return ItemsOf(StoredItems(self));
}

bool CollectionIsEmpty(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isEmpty");
  if (const MutableList* list = MutableList::Of(self)) return list->count() == 0;
  return IsSeq(self) ? Seq(self).IsNil() : CollectionSize(self) == 0;
}

bool CollectionContains(Value self, Value item) {
  KILN_PREFER_OWN(ToBoolean, "contains", item);
  const auto contains =
      (IsSubclassInstance(self) ? BuiltInTypeOf(self.object) : TypeOf(self))->slots->contains;
  return contains != nullptr ? contains(self, item) : SearchCollection(self, item, false) >= 0;
}

bool CollectionContainsAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionContainsAll, items);
  KILN_PREFER_OWN(ToBoolean, "containsAll", items);
  for (Cursor cursor(CheckReceiver(items, kCollectionType)); cursor.Advance();) {
    if (!CollectionContains(self, cursor.item())) return false;
  }
  return true;
}

Value CollectionToArrayLike(Value self, Value array) {
  KILN_PREFER_OWN(AsInstanceOf<kObjectArrayType>, "toArray", array);
  const GcVector<Value> items = CollectionItems(self);
  const auto count = static_cast<int64_t>(items.size());
  if (ArrayLength(array) < count) array = NewArray(*array.object->type, count);
  for (int64_t i = 0; i < count; ++i) ObjectArraySet(array, i, items[i]);
  if (count < ArrayLength(array)) ObjectArraySet(array, count, kNil);
  return array;
}

Value CollectionToArray(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kObjectArrayType>, "toArray");
  const GcVector<Value> items = CollectionItems(self);
  Array* array = NewArray(kObjectArrayType, static_cast<int64_t>(items.size()));
  std::copy(Published(items.begin()), items.end(), array->elements<Value>());
  return array;
}

bool CollectionAdd(Value self, Value item) {
  KILN_PASS_THROUGH_VIEW(CollectionAdd, item);
  KILN_PREFER_OWN(ToBoolean, "add", item);
  if (const JavaTable* table = JavaTable::Of(self)) {
    return table->operations->put(self, item, kTrue) == kAbsent;
  }
  if (TreeTable* tree = TreeTable::Of(self)) return tree->Put(item, kTrue) == kAbsent;
  if (const auto* queue = AsConcurrentQueue(self)) return queue->add(self, item);
  if (IsSubclassInstance(self)) {
    if (IsBuiltOn(self, kPriorityQueueType)) return QueueOffer(self, item);
    if (IsBuiltOn(self, kArrayDequeType) &&
        CallOwnMethod(self, KILN_KEYWORD("addLast"), item) != kAbsent)
      return true;
  }
  ExpectMutable(self)->Add(item);
  return true;
}

bool CollectionAddAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionAddAll, items);
  KILN_PREFER_OWN(ToBoolean, "addAll", items);
  // A list adds them without a call of `add`.
  MutableList* list = Implements(self, Interface::kList) ? MutableList::Of(self) : nullptr;
  const ConcurrentQueueSlots* queue = AsConcurrentQueue(self);
  bool changed = false;
  for (const Value item : CollectionItems(CheckReceiver(items, kCollectionType))) {
    if (list != nullptr) {
      list->Add(item);
    } else if (queue != nullptr && queue->append != nullptr) {
      queue->append(self, item);
    } else if (!CollectionAdd(self, item)) {
      continue;
    }
    changed = true;
  }
  return changed;
}

namespace {

// Removing one item at a time would leave another order than the JVM's.
template <typename Predicate>
bool RemoveFromHeap(MutableList& queue, Predicate is_unwanted) {
  GcVector<Value> kept;
  for (Cursor cursor(&queue); cursor.Advance();) {
    if (!is_unwanted(cursor.item())) kept.push_back(cursor.item());
  }
  if (std::ssize(kept) == queue.count()) return false;
  queue.Reheap(kept);
  return true;
}

template <typename Predicate>
bool RemoveWhere(Value self, Predicate is_unwanted, bool only_first = false) {
  if (Implements(self, Interface::kIPersistentCollection)) ThrowReadOnly(self);
  if (AsConcurrentQueue(self) != nullptr) {
    ThrowNew(kNoSuchMethodErrorType, "Kiln can remove only the head of a %s", TypeOf(self)->name);
  }
  if (IsBuiltOn(self, kPriorityQueueType) && !only_first) {
    return RemoveFromHeap(*self.As<MutableList>(), is_unwanted);
  }
  const Value iterator = InheritedSlot<&Slots::iterator>(self)(self);
  const Slots& slots = SlotsAs(iterator, kIteratorType);
  bool changed = false;
  while (!(only_first && changed) && slots.has_next(iterator)) {
    if (!is_unwanted(slots.next(iterator))) continue;
    IteratorRemove(iterator);
    changed = true;
  }
  return changed;
}

}  // namespace

bool CollectionRemove(Value self, Value item) {
  KILN_PASS_THROUGH_VIEW(CollectionRemove, item);
  KILN_PREFER_OWN(ToBoolean, "java.lang.Object/remove", item);
  JavaTable* table = JavaTable::Of(self);
  if (table == nullptr) table = JavaTable::BehindKeys(self);
  if (table != nullptr) return table->operations->remove(table, item) != kAbsent;
  if (TreeTable* tree = TreeTable::Of(self); tree != nullptr && tree->part() == TablePart::kKeys) {
    return tree->Remove(item) != nullptr;
  }
  return RemoveWhere(self, [item](Value own) { return Equals(item, own); }, /*only_first=*/true);
}

bool CollectionRemoveAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionRemoveAll, items);
  KILN_PREFER_OWN(ToBoolean, "removeAll", items);
  CheckReceiver(items, kCollectionType);
  return RemoveWhere(self, [items](Value own) { return CollectionContains(items, own); });
}

bool CollectionRetainAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionRetainAll, items);
  KILN_PREFER_OWN(ToBoolean, "retainAll", items);
  CheckReceiver(items, kCollectionType);
  return RemoveWhere(self, [items](Value own) { return !CollectionContains(items, own); });
}

bool CollectionRemoveIf(Value self, Value predicate) {
  KILN_PASS_THROUGH_VIEW(CollectionRemoveIf, predicate);
  KILN_PREFER_OWN(ToBoolean, "removeIf", predicate);
  return RemoveWhere(self, [predicate](Value own) {
    return CallFunctional(predicate, "test", {{own}}).IsTruthy();
  });
}

void CollectionClear(Value self) {
  KILN_PASS_THROUGH_VIEW(CollectionClear);
  KILN_PREFER_OWN(IgnoreResult, "clear");
  if (const JavaTable* table = JavaTable::Of(self)) return table->operations->clear(self);
  if (MutableList* list = MutableList::Of(self)) return list->Clear();
  if (const auto* queue = AsConcurrentQueue(self)) return queue->clear(self);
  RemoveWhere(self, [](Value /*item*/) { return true; });
}

void IterableForEach(Value self, Value action) {
  KILN_PASS_THROUGH_VIEW(IterableForEach, action);
  KILN_PREFER_OWN(IgnoreResult, "forEach", action);
  IteratorForEachRemaining(CheckReceiver(SlotsOf(self).iterator(self), kIteratorType), action);
}

// List

Value ListIteratorFrom(Value self, int64_t index) {
  KILN_PASS_THROUGH_VIEW(ListIteratorFrom, index);
  KILN_PREFER_OWN(AsInstanceOf<kListIteratorType>, "listIterator", BoxInt(index));
  return NewListIterator(self, index);
}

Value ListIteratorOf(Value self) {
  KILN_PREFER_OWN(AsInstanceOf<kListIteratorType>, "listIterator");
  return ListIteratorFrom(self, 0);
}

Value ListGet(Value self, int64_t index) {
  KILN_PREFER_OWN(AsIs, "get", BoxInt(index));
  if (const MutableList* list = MutableList::Of(self)) return list->At(index);
  KILN_PASS_THROUGH_VIEW(ListGet, index);
  const Value viewed = ListBehindView(self);
  return viewed.IsNil() ? Nth(self, index) : ListGet(viewed, index);
}

int64_t ListIndexOf(Value self, Value item) {
  KILN_PASS_THROUGH_VIEW(ListIndexOf, item);
  KILN_PREFER_OWN(ToInt, "indexOf", item);
  return SearchCollection(self, item, /*from_end=*/false);
}

int64_t ListLastIndexOf(Value self, Value item) {
  KILN_PASS_THROUGH_VIEW(ListLastIndexOf, item);
  KILN_PREFER_OWN(ToInt, "lastIndexOf", item);
  return SearchCollection(self, item, /*from_end=*/true);
}

Value ListSubList(Value self, int64_t start, int64_t end) {
  KILN_PREFER_OWN(AsInstanceOf<kListType>, "subList", BoxInt(start), BoxInt(end));
  if (MutableList* list = MutableList::Of(self)) return list->SubList(start, end);
  if (IsSynchronizedView(self)) {
    return SynchronizedPart(self, WithViewed(self, ListSubList, start, end), kListType);
  }
  if (const Value viewed = ListBehindView(self); !viewed.IsNil()) {
    return ReadOnlyList(ListSubList(viewed, start, end));
  }
  return NewSubVector(ToVector(self), start, end);
}

Value ListSet(Value self, int64_t index, Value item) {
  KILN_PASS_THROUGH_VIEW(ListSet, index, item);
  KILN_PREFER_OWN(AsIs, "set", BoxInt(index), item);
  return ExpectMutable(self)->Exchange(index, item);
}

void ListInsert(Value self, int64_t index, Value item) {
  KILN_PASS_THROUGH_VIEW(ListInsert, index, item);
  KILN_PREFER_OWN(IgnoreResult, "add", BoxInt(index), item);
  ExpectMutable(self)->Insert(index, item);
}

bool ListInsertAll(Value self, int64_t index, Value items) {
  KILN_PASS_THROUGH_VIEW(ListInsertAll, index, items);
  KILN_PREFER_OWN(ToBoolean, "addAll", BoxInt(index), items);
  MutableList* list = ExpectMutable(self);
  if (!InBounds(index, list->count() + 1)) ThrowIndexOutOfBounds(index, list->count());
  const GcVector<Value> added = CollectionItems(CheckReceiver(items, kCollectionType));
  for (const Value item : added) list->Insert(index++, item);
  return !added.empty();
}

Value ListRemoveAt(Value self, int64_t index) {
  KILN_PASS_THROUGH_VIEW(ListRemoveAt, index);
  KILN_PREFER_OWN(AsIs, "int/remove", BoxInt(index));
  return ExpectMutable(self)->RemoveAt(index);
}

namespace {

constexpr Member kIteratorMembers[] = {
    KILN_MEMBER("void remove()", IteratorRemove),
    KILN_MEMBER("void forEachRemaining(Consumer)", IteratorForEachRemaining),
};
constexpr Member kIterableMembers[] = {KILN_MEMBER("void forEach(Consumer)", IterableForEach)};
constexpr Member kListMembers[] = {
    KILN_MEMBER("Object get(int)", ListGet),
    KILN_MEMBER("int indexOf(Object)", ListIndexOf),
    KILN_MEMBER("int lastIndexOf(Object)", ListLastIndexOf),
    KILN_MEMBER("List subList(int, int)", ListSubList),
    KILN_MEMBER("Object set(int, Object)", ListSet),
    KILN_MEMBER("void add(int, Object)", ListInsert),
    KILN_MEMBER("boolean addAll(int, Collection)", ListInsertAll),
    KILN_MEMBER("Object remove(int)", ListRemoveAt),
    KILN_MEMBER("ListIterator listIterator()", ListIteratorOf),
    KILN_MEMBER("ListIterator listIterator(int)", ListIteratorFrom),
};
constexpr Member kCollectionMembers[] = {
    KILN_MEMBER("int size()", CollectionSize),
    KILN_MEMBER("boolean isEmpty()", CollectionIsEmpty),
    KILN_MEMBER("boolean contains(Object)", CollectionContains),
    KILN_MEMBER("boolean containsAll(Collection)", CollectionContainsAll),
    KILN_MEMBER("Object[] toArray()", CollectionToArray),
    KILN_MEMBER("Object[] toArray(Object[])", CollectionToArrayLike),
    KILN_MEMBER("boolean add(Object)", CollectionAdd),
    KILN_MEMBER("boolean addAll(Collection)", CollectionAddAll),
    KILN_MEMBER("boolean remove(Object)", CollectionRemove),
    KILN_MEMBER("boolean removeAll(Collection)", CollectionRemoveAll),
    KILN_MEMBER("boolean retainAll(Collection)", CollectionRetainAll),
    KILN_MEMBER("boolean removeIf(Predicate)", CollectionRemoveIf),
    KILN_MEMBER("void clear()", CollectionClear),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kIteratorType, kIteratorMembers),
    KILN_CLASS(kIterableType, kIterableMembers),
    KILN_CLASS(kCollectionType, kCollectionMembers),
    KILN_CLASS(kListType, kListMembers),
};

}  // namespace

KILN_MODULE(JavaCollections, kClasses);

}  // namespace kiln
