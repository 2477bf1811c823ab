// The members of java.util's Collection, List and Iterator. They read any implementation,
// and change the mutable ones.
#include "runtime/java/util/collection.h"

#include <algorithm>

#include "runtime/core/collections/array_elements.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/functional.h"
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

int64_t Search(const MutableList& list, Value wanted, bool from_end) {
  if (!from_end && EqualsOnlyItself(wanted)) {
    int64_t passed = 0;
    for (const Values run : list.Runs()) {
      const Value* found = std::find(run.begin(), run.end(), wanted);
      passed += found - run.begin();
      if (found != run.end()) return passed;
    }
    return -1;
  }
  const int64_t step = from_end ? -1 : 1;
  for (int64_t i = from_end ? list.count() - 1 : 0; InBounds(i, list.count()); i += step) {
    if (Equals(wanted, list.At(i))) return i;
  }
  return -1;
}

struct QueueIterator : Object {
  Value queue;
  Value remaining;  // a seq
  Value given;      // or nil
};

Value NextInQueue(Value self) {
  auto* iterator = self.As<QueueIterator>();
  const Value remaining = iterator->remaining;
  if (remaining.IsNil()) ThrowEmpty();
  iterator->remaining = Next(remaining);
  return iterator->given = First(remaining);
}

constexpr Slots kQueueIteratorSlots{.next = NextInQueue, .has_next = [](Value self) {
                                      return !self.As<QueueIterator>()->remaining.IsNil();
                                    }};
constinit const Type kQueueIteratorType{
    .name = "kiln.lang.QueueIterator", .interfaces = kIterator, .slots = &kQueueIteratorSlots};

void RemoveThroughQueueIterator(QueueIterator* iterator) {
  const Value item = std::exchange(iterator->given, kNil);
  if (item.IsNil()) ThrowNew(kIllegalStateExceptionType, "There is no item to remove");
  AsConcurrentQueue(iterator->queue)->remove(iterator->queue, item);
}

}  // namespace

const ConcurrentQueueSlots* AsConcurrentQueue(Value self) {
  const Type* type = BuiltInTypeOf(self.object);
  if (type->superclass != &kAbstractQueueType || type == &kPriorityQueueType) return nullptr;
  return static_cast<const ConcurrentQueueSlots*>(type->slots);
}

Value NewQueueIterator(Value queue, Value items) {
  return GcNew<QueueIterator>(Object{&kQueueIteratorType}, queue, Seq(items));
}

int64_t SearchCollection(Value self, Value wanted, bool from_end) {
  if (const MutableList* list = MutableList::Plain(self)) return Search(*list, wanted, from_end);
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
  if (self.Is(kQueueIteratorType)) return RemoveThroughQueueIterator(self.As<QueueIterator>());
  ThrowReadOnly(self);
}

void IteratorForEachRemaining(Value self, Value action) {
  KILN_PREFER_OWN(IgnoreResult, "forEachRemaining", action);
  const Slots& slots = SlotsOf(self);
  while (slots.has_next(self)) CallFunctional(action, "accept", {{slots.next(self)}});
}

// Collection

GcVector<Value> CollectionItems(Value self) {
  if (const MutableList* list = MutableList::Plain(self)) {
    const auto [front, back] = list->Runs();
    GcVector<Value> items(front.begin(), front.end());
    items.insert(items.end(), back.begin(), back.end());
    return items;
  }
  KILN_PASS_THROUGH_VIEW(CollectionItems);
  return ItemsOf(StoredItems(self));
}

[[gnu::noinline]] static bool IsAnyCollectionEmpty(Value self) {
  KILN_PREFER_OWN(ToBoolean, "isEmpty");
  if (const MutableList* list = MutableList::Of(self)) return list->count() == 0;
  return IsSeq(self) ? Seq(self).IsNil() : CollectionSize(self) == 0;
}

bool CollectionIsEmpty(Value self) {
  const MutableList* list = MutableList::Plain(self);
  if (list != nullptr && list->has_own_storage()) return !list->GoesOnAfter(0);
  KILN_TAIL_CALL return IsAnyCollectionEmpty(self);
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
  GcVector<Value> items;
  const MutableList* list = MutableList::Plain(self);
  if (list == nullptr) items = CollectionItems(self);
  const auto [front, back] = list != nullptr ? list->Runs() : std::array<Values, 2>{items, {}};
  Array* array = NewArray(kObjectArrayType, static_cast<int64_t>(front.size + back.size));
  CopyWords(back.data, back.size, CopyWords(front.data, front.size, array->elements<Value>()));
  return Published(array);
}

[[gnu::noinline]] static bool AddToTable(Value self, Value item) {
  return self.As<JavaTable>()->operations->put(self, item, kTrue) == kAbsent;
}

[[gnu::noinline]] static bool AddToAnyCollection(Value self, Value item) {
  KILN_PASS_THROUGH_VIEW(CollectionAdd, item);
  KILN_PREFER_OWN(ToBoolean, "add", item);
  if (JavaTable::Of(self) != nullptr) return AddToTable(self, item);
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

[[gnu::noinline]] static bool AddToList(Value self, Value item) {
  self.As<MutableList>()->AddSlowly(item);
  return true;
}

bool CollectionAdd(Value self, Value item) {
  MutableList* list = MutableList::Plain(self);
  if (list == nullptr) {
    if (JavaTable::Plain(self) != nullptr) KILN_TAIL_CALL return AddToTable(self, item);
    KILN_TAIL_CALL return AddToAnyCollection(self, item);
  }
  if (KILN_LIKELY(list->TryToAdd(item))) return true;
  KILN_TAIL_CALL return AddToList(self, item);
}

bool CollectionAddAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionAddAll, items);
  KILN_PREFER_OWN(ToBoolean, "addAll", items);
  CheckReceiver(items, kCollectionType);
  // A list adds them without a call of `add`.
  MutableList* list = Implements(self, Interface::kList) ? MutableList::Of(self) : nullptr;
  if (const MutableList* source = MutableList::Plain(items);
      list != nullptr && source != nullptr && list != source && list->has_own_storage() &&
      source->has_own_storage()) {
    for (const Values run : source->Runs()) list->AddAll(run);
    return source->count() != 0;
  }
  const GcVector<Value> added = CollectionItems(items);
  if (list != nullptr) {
    list->AddAll(added);
    return !added.empty();
  }
  const ConcurrentQueueSlots* queue = AsConcurrentQueue(self);
  bool changed = false;
  for (const Value item : added) {
    if (queue != nullptr && queue->append != nullptr) {
      queue->append(self, item);
    } else if (!CollectionAdd(self, item)) {
      continue;
    }
    changed = true;
  }
  return changed;
}

namespace {

enum class Removal : uint8_t { kFirst, kByTest, kByMembership };

// Removing one item at a time would take quadratic time, and leave a heap in another order than the
// JVM's. If the predicate throws, the list loses what has failed so far, or else stays whole.
template <typename Predicate>
bool RemoveAtOnce(MutableList& list, Predicate is_unwanted, bool keeps_progress) {
  const uint32_t changes = list.changes();
  const int64_t count = list.count();
  Value* kept = NewArray(kObjectArrayType, count)->elements<Value>();
  int64_t kept_count = 0;
  int64_t index = 0;
  try {
    for (; index < count && list.changes() == changes; ++index) {
      kept[kept_count] = list.At(index);
      kept_count += is_unwanted(kept[kept_count]) ? 0 : 1;
    }
  } catch (const Thrown&) {
    if (!keeps_progress || kept_count == index || list.changes() != changes) throw;
    while (index < count) kept[kept_count++] = list.At(index++);
    list.Assign(Values(kept, kept_count));
    throw;
  }
  if (list.changes() != changes) {
    ThrowNew(kConcurrentModificationExceptionType, "The predicate changed the collection");
  }
  if (kept_count == count) return false;
  list.Assign(Values(kept, kept_count));
  return true;
}

template <typename Predicate>
bool RemoveWhere(Value self, Predicate is_unwanted, Removal removal) {
  if (Implements(self, Interface::kIPersistentCollection)) ThrowReadOnly(self);
  const bool only_first = removal == Removal::kFirst;
  if (auto* list = MutableList::Of(self);
      list != nullptr && list->has_own_storage() && !only_first) {
    const bool keeps_progress =
        IsBuiltOn(self, kLinkedListType) ||
        (removal == Removal::kByMembership && IsBuiltOn(self, kArrayListType));
    return RemoveAtOnce(*list, is_unwanted, keeps_progress);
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
  if (const auto* queue = AsConcurrentQueue(self)) {
    return std::ranges::any_of(CollectionItems(self), [&](Value own) {
      return Equals(item, own) && queue->remove(self, own);
    });
  }
  if (MutableList* list = MutableList::Plain(self)) {
    const int64_t index = Search(*list, item, /*from_end=*/false);
    if (index >= 0) list->RemoveAt(index);
    return index >= 0;
  }
  return RemoveWhere(self, [item](Value own) { return Equals(item, own); }, Removal::kFirst);
}

bool CollectionRemoveAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionRemoveAll, items);
  KILN_PREFER_OWN(ToBoolean, "removeAll", items);
  CheckReceiver(items, kCollectionType);
  return RemoveWhere(
      self, [items](Value own) { return CollectionContains(items, own); }, Removal::kByMembership);
}

bool CollectionRetainAll(Value self, Value items) {
  KILN_PASS_THROUGH_VIEW(CollectionRetainAll, items);
  KILN_PREFER_OWN(ToBoolean, "retainAll", items);
  CheckReceiver(items, kCollectionType);
  return RemoveWhere(
      self, [items](Value own) { return !CollectionContains(items, own); }, Removal::kByMembership);
}

bool CollectionRemoveIf(Value self, Value predicate) {
  KILN_PASS_THROUGH_VIEW(CollectionRemoveIf, predicate);
  KILN_PREFER_OWN(ToBoolean, "removeIf", predicate);
  if (const Value function = AdaptedFunction(predicate); function != predicate) {
    const auto is_unwanted = [function](Value own) { return Invoke(function, own).IsTruthy(); };
    return RemoveWhere(self, is_unwanted, Removal::kByTest);
  }
  return RemoveWhere(
      self,
      [predicate](Value own) { return CallFunctional(predicate, "test", {{own}}).IsTruthy(); },
      Removal::kByTest);
}

void CollectionClear(Value self) {
  KILN_PASS_THROUGH_VIEW(CollectionClear);
  KILN_PREFER_OWN(IgnoreResult, "clear");
  if (const JavaTable* table = JavaTable::Of(self)) return table->operations->clear(self);
  if (MutableList* list = MutableList::Of(self)) return list->Clear();
  if (const auto* queue = AsConcurrentQueue(self)) return queue->clear(self);
  if (TreeTable* tree = TreeTable::Of(self)) return tree->Clear();
  RemoveWhere(self, [](Value /*item*/) { return true; }, Removal::kByTest);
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

[[gnu::noinline]] static Value GetFromAnyList(Value self, int64_t index) {
  KILN_PREFER_OWN(AsIs, "get", BoxInt(index));
  if (const MutableList* list = MutableList::Of(self)) return list->At(index);
  KILN_PASS_THROUGH_VIEW(ListGet, index);
  const Value viewed = ListBehindView(self);
  return viewed.IsNil() ? Nth(self, index) : ListGet(viewed, index);
}

Value ListGet(Value self, int64_t index) {
  const MutableList* list = MutableList::Plain(self);
  if (const Value* place = list == nullptr ? nullptr : list->Find(index)) return *place;
  KILN_TAIL_CALL return GetFromAnyList(self, index);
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
  if (MutableList* list = MutableList::Plain(self)) return list->Exchange(index, item);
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
