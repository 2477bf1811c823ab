// java.util.TreeMap and TreeSet.
#include "runtime/java/util/tree_map.h"

#include "runtime/core/collections/map_support.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/own_method.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

namespace {

TreeTable* TableOf(Value self) { return self.As<TreeTable>(); }

struct TreeIterator : Object {
  TreeTable* table;
  TreeEntry* next;
  TreeEntry* last;
  uint32_t expected_changes;

  void CheckUnchanged() const {
    if (table->changes() != expected_changes) {
      ThrowNew(kConcurrentModificationExceptionType, "The tree changed during the iteration");
    }
  }
};

Value NewIterator(Value table) {
  auto* iterator = New<TreeIterator>(kTreeIteratorType);
  iterator->table = TableOf(table);
  iterator->expected_changes = iterator->table->changes();
  iterator->next = iterator->table->First();
  return iterator;
}

TreeEntry* Existing(TreeEntry* entry) {
  if (entry == nullptr) ThrowNew(kNoSuchElementExceptionType, "There is no such item");
  return entry;
}

Value TakeNext(Value self) {
  auto* iterator = self.As<TreeIterator>();
  TreeEntry* entry = iterator->last = Existing(iterator->next);
  iterator->CheckUnchanged();
  iterator->next = iterator->table->After(entry);
  return entry->Part(iterator->table->part());
}

Value ValueOr(Value self, Value key, Value fallback) {
  const TableEntry* entry = TableOf(self)->Find(key);
  return entry == nullptr ? fallback : entry->value;
}

Value ReduceTree(Value self, Value function, Value initial) {
  const Value iterator = NewIterator(self);
  Reduction reduction(function, initial);
  while (iterator.As<TreeIterator>()->next != nullptr && reduction.Add(TakeNext(iterator))) {
  }
  return reduction.Finish();
}

constexpr Slots kIteratorSlots{.next = TakeNext, .has_next = [](Value self) {
                                 return self.As<TreeIterator>()->next != nullptr;
                               }};
constexpr Slots kMapSlots =
    LookupSlots<ValueOr>({.to_string = JavaMapToString,
                          .equals = MapEquals,
                          .hash_code = MapHashCode,
                          .count = TreeTable::CountOf,
                          .seq = [](Value self) { return IteratorSeq(NewIterator(self)); }});
constexpr Slots kValuesSlots{.to_string = JavaCollectionToString,
                             .count = TreeTable::CountOf,
                             .iterator = NewIterator,
                             .reduce_init = ReduceTree};
constexpr Slots kSetSlots{.to_string = JavaCollectionToString,
                          .equals = SetEquiv,
                          .hash_code = SetHashCode,
                          .count = TreeTable::CountOf,
                          .contains =
                              [](Value self, Value item) {
                                const TreeTable* table = TableOf(self);
                                if (table->part() == TablePart::kKeys)
                                  return table->Find(item) != nullptr;
                                return Implements(item, Interface::kMapEntry) &&
                                       Equals(table->Find(Key(item)), item);
                              },
                          .iterator = NewIterator,
                          .reduce_init = ReduceTree};

constinit const Type kKeySetType{.name = "java.util.TreeMap$KeySet",
                                 .superclass = &kTreeSetType,
                                 .interfaces = kSet,
                                 .slots = &kSetSlots};
constinit const Type kValuesType =
    JvmClass({.name = "java.util.TreeMap$Values", .slots = &kValuesSlots});
constinit const Type kEntrySetType =
    JvmClass({.name = "java.util.TreeMap$EntrySet", .slots = &kSetSlots});

}  // namespace

constinit const Type kTreeMapType =
    JvmClass({.name = "java.util.TreeMap", .is_extensible = true, .slots = &kMapSlots});
constinit const Type kTreeSetType =
    JvmClass({.name = "java.util.TreeSet", .is_extensible = true, .slots = &kSetSlots});
constinit const Type kTreeIteratorType{
    .name = "java.util.TreeMap$EntryIterator", .interfaces = kIterator, .slots = &kIteratorSlots};

TreeTable* TreeTable::Create(const Type& type, JavaOrder order) {
  auto* table = New<TreeTable>(type);
  table->tree_ = GcNew<Tree>();
  table->tree_->order = order;
  table->low_ = table->high_ = {};
  table->part_ = &type == &kTreeMapType ? TablePart::kEntries : TablePart::kKeys;
  return table;
}

JavaOrder TreeTable::order() const {
  return is_reversed_ ? JavaOrder(ReverseOrderOf(tree_->order.comparator())) : tree_->order;
}

TreeTable* TreeTable::Copy(const Type& view_type) const {
  auto* view = New<TreeTable>(view_type);
  *view = *this;
  view->type = &view_type;
  view->subclass_fields = kNil;
  return view;
}

TreeTable* TreeTable::View(TablePart part) const {
  static constexpr const Type* kTypes[] = {&kKeySetType, &kValuesType, &kEntrySetType};
  TreeTable* view = Copy(*kTypes[static_cast<int>(part)]);
  view->part_ = part;
  return view;
}

TreeTable* TreeTable::Reversed() const {
  TreeTable* view = Copy(*BuiltInTypeOf(this));
  view->is_reversed_ = !is_reversed_;
  return view;
}

TreeTable* TreeTable::Cut(Value key, bool is_inclusive, bool cuts_tail) const {
  // A bound that leaves its key out may lie on the very edge.
  TreeTable* view = Copy(*BuiltInTypeOf(this));
  if (!is_inclusive) view->low_.is_inclusive = view->high_.is_inclusive = true;
  if (!view->Covers(key)) ThrowNew(kIllegalArgumentExceptionType, "key out of range");
  view->low_ = low_;
  view->high_ = high_;
  (cuts_tail != is_reversed_ ? view->high_ : view->low_) = {key, is_inclusive};
  return view;
}

TreeTable* TreeTable::Between(Value from, bool includes_from, Value to, bool includes_to) const {
  // Each bound must lie in this view, and `to` not before `from`, though the range may be empty.
  Cut(to, includes_to, true);
  TreeTable* view = Cut(from, includes_from, false)->Cut(to, false, true);
  (is_reversed_ ? view->low_ : view->high_).is_inclusive = includes_to;
  return view;
}

void RemoveThroughTreeIterator(Value iterator) {
  auto* state = iterator.As<TreeIterator>();
  TreeEntry* last = std::exchange(state->last, nullptr);
  if (last == nullptr) ThrowNew(kIllegalStateExceptionType, "There is no item to remove");
  state->CheckUnchanged();
  // By its key, since threads that share the iterator could leave it an entry that has gone.
  state->table->Remove(last->key);
  state->expected_changes = state->table->changes();
}

// Members. One that ends in Item gives an entry of a map, or a key of a set.

namespace {

Value KeyOrNil(const TableEntry* entry) { return entry == nullptr ? kNil : entry->key; }

Value ItemOrNil(Value self, const TableEntry* entry) {
  if (entry == nullptr || !IsBuiltOn(self, kTreeMapType)) return KeyOrNil(entry);
  return NewFixedEntry(entry->key, entry->value);
}

TreeEntry* EndOf(Value self, bool is_first) {
  return TableOf(self)->Nearest(kAbsent, true, is_first);
}

Value Poll(Value self, bool is_first) {
  const uint32_t expected_changes = TableOf(self)->changes();
  TreeEntry* entry = EndOf(self, is_first);
  if (entry != nullptr) TableOf(self)->Erase(entry, expected_changes);
  return ItemOrNil(self, entry);
}

// A copy keeps the order of a sorted table of its own kind.
TreeTable* CreateLike(const Type& type, Value source) {
  return TreeTable::Create(type, IsInstance(source, type) ? TableOf(source)->order() : JavaOrder());
}

}  // namespace

Value NewTreeMapBy(Value comparator) {
  return TreeTable::Create(kTreeMapType, JavaOrder(comparator));
}
Value NewTreeSetBy(Value comparator) {
  return TreeTable::Create(kTreeSetType, JavaOrder(comparator));
}
Value NewTreeMap() { return NewTreeMapBy(kNil); }
Value NewTreeSet() { return NewTreeSetBy(kNil); }

Value NewTreeMapCopying(Value map) {
  TreeTable* table = CreateLike(kTreeMapType, map);
  for (const Value entry : Each(CheckReceiver(map, kMapType))) table->Put(Key(entry), Val(entry));
  return table;
}

Value NewTreeSetCopying(Value items) {
  TreeTable* table = CreateLike(kTreeSetType, items);
  for (const Value item : Each(CheckReceiver(items, kCollectionType))) table->Put(item, kTrue);
  return table;
}

Value CloneTreeMap(Value self) { return OfSameClass(NewTreeMapCopying(self), self); }
Value CloneTreeSet(Value self) { return OfSameClass(NewTreeSetCopying(self), self); }

#define KILN_NEIGHBOUR(Name, is_inclusive, is_forward)                             \
  Value Tree##Name##Key(Value self, Value key) {                                   \
    return KeyOrNil(TableOf(self)->Nearest(key, is_inclusive, is_forward));        \
  }                                                                                \
  Value Tree##Name##Item(Value self, Value key) {                                  \
    return ItemOrNil(self, TableOf(self)->Nearest(key, is_inclusive, is_forward)); \
  }
KILN_NEIGHBOUR(Lower, false, false)
KILN_NEIGHBOUR(Floor, true, false)
KILN_NEIGHBOUR(Ceiling, true, true)
KILN_NEIGHBOUR(Higher, false, true)
#undef KILN_NEIGHBOUR

Value TreeFirstKey(Value self) { return Existing(EndOf(self, true))->key; }
Value TreeLastKey(Value self) { return Existing(EndOf(self, false))->key; }
Value TreeFirstItem(Value self) { return ItemOrNil(self, EndOf(self, true)); }
Value TreeLastItem(Value self) { return ItemOrNil(self, EndOf(self, false)); }
Value TreePollFirstItem(Value self) { return Poll(self, true); }
Value TreePollLastItem(Value self) { return Poll(self, false); }

Value TreeComparator(Value self) { return TableOf(self)->order().comparator(); }
Value TreeKeys(Value self) { return TableOf(self)->View(TablePart::kKeys); }
Value TreeReversed(Value self) { return TableOf(self)->Reversed(); }
Value TreeReversedKeys(Value self) { return TreeKeys(TreeReversed(self)); }
Value TreeReversedIterator(Value self) { return NewIterator(TreeReversed(self)); }

Value TreeHeadTo(Value self, Value key, bool includes) {
  return TableOf(self)->Cut(key, includes, true);
}
Value TreeTailFrom(Value self, Value key, bool includes) {
  return TableOf(self)->Cut(key, includes, false);
}
Value TreeRangeBetween(Value self, Value from, bool includes_from, Value to, bool includes_to) {
  return TableOf(self)->Between(from, includes_from, to, includes_to);
}
Value TreeHead(Value self, Value key) { return TreeHeadTo(self, key, false); }
Value TreeTail(Value self, Value key) { return TreeTailFrom(self, key, true); }
Value TreeRange(Value self, Value from, Value to) {
  return TreeRangeBetween(self, from, true, to, false);
}

namespace {

constexpr Member kMapMembers[] = {
    KILN_MEMBER("new()", NewTreeMap),
    KILN_MEMBER("new(SortedMap)", NewTreeMapCopying),
    KILN_MEMBER("new(Map)", NewTreeMapCopying),
    KILN_MEMBER("new(Comparator)", NewTreeMapBy),
    KILN_MEMBER("Object clone()", CloneTreeMap),
    KILN_MEMBER("Comparator comparator()", TreeComparator),
    KILN_MEMBER("Object firstKey()", TreeFirstKey),
    KILN_MEMBER("Object lastKey()", TreeLastKey),
    KILN_MEMBER("Object lowerKey(Object)", TreeLowerKey),
    KILN_MEMBER("Object floorKey(Object)", TreeFloorKey),
    KILN_MEMBER("Object ceilingKey(Object)", TreeCeilingKey),
    KILN_MEMBER("Object higherKey(Object)", TreeHigherKey),
    KILN_MEMBER("Map$Entry firstEntry()", TreeFirstItem),
    KILN_MEMBER("Map$Entry lastEntry()", TreeLastItem),
    KILN_MEMBER("Map$Entry lowerEntry(Object)", TreeLowerItem),
    KILN_MEMBER("Map$Entry floorEntry(Object)", TreeFloorItem),
    KILN_MEMBER("Map$Entry ceilingEntry(Object)", TreeCeilingItem),
    KILN_MEMBER("Map$Entry higherEntry(Object)", TreeHigherItem),
    KILN_MEMBER("Map$Entry pollFirstEntry()", TreePollFirstItem),
    KILN_MEMBER("Map$Entry pollLastEntry()", TreePollLastItem),
    KILN_MEMBER("NavigableSet navigableKeySet()", TreeKeys),
    KILN_MEMBER("NavigableSet descendingKeySet()", TreeReversedKeys),
    KILN_MEMBER("NavigableMap descendingMap()", TreeReversed),
    KILN_MEMBER("SortedMap headMap(Object)", TreeHead),
    KILN_MEMBER("NavigableMap headMap(Object, boolean)", TreeHeadTo),
    KILN_MEMBER("SortedMap tailMap(Object)", TreeTail),
    KILN_MEMBER("NavigableMap tailMap(Object, boolean)", TreeTailFrom),
    KILN_MEMBER("SortedMap subMap(Object, Object)", TreeRange),
    KILN_MEMBER("NavigableMap subMap(Object, boolean, Object, boolean)", TreeRangeBetween),
};
constexpr Member kSetMembers[] = {
    KILN_MEMBER("new()", NewTreeSet),
    KILN_MEMBER("new(SortedSet)", NewTreeSetCopying),
    KILN_MEMBER("new(Collection)", NewTreeSetCopying),
    KILN_MEMBER("new(Comparator)", NewTreeSetBy),
    KILN_MEMBER("Object clone()", CloneTreeSet),
    KILN_MEMBER("Comparator comparator()", TreeComparator),
    KILN_MEMBER("Object first()", TreeFirstKey),
    KILN_MEMBER("Object last()", TreeLastKey),
    KILN_MEMBER("Object lower(Object)", TreeLowerKey),
    KILN_MEMBER("Object floor(Object)", TreeFloorKey),
    KILN_MEMBER("Object ceiling(Object)", TreeCeilingKey),
    KILN_MEMBER("Object higher(Object)", TreeHigherKey),
    KILN_MEMBER("Object pollFirst()", TreePollFirstItem),
    KILN_MEMBER("Object pollLast()", TreePollLastItem),
    KILN_MEMBER("Iterator descendingIterator()", TreeReversedIterator),
    KILN_MEMBER("NavigableSet descendingSet()", TreeReversed),
    KILN_MEMBER("SortedSet headSet(Object)", TreeHead),
    KILN_MEMBER("NavigableSet headSet(Object, boolean)", TreeHeadTo),
    KILN_MEMBER("SortedSet tailSet(Object)", TreeTail),
    KILN_MEMBER("NavigableSet tailSet(Object, boolean)", TreeTailFrom),
    KILN_MEMBER("SortedSet subSet(Object, Object)", TreeRange),
    KILN_MEMBER("NavigableSet subSet(Object, boolean, Object, boolean)", TreeRangeBetween),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTreeMapType, kMapMembers),
                                  KILN_CLASS(kTreeSetType, kSetMembers)};

}  // namespace

KILN_MODULE(TreeMap, kClasses);

}  // namespace kiln
