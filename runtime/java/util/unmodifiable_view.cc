// The unmodifiable views and the small fixed collections of java.util.Collections.
#include <algorithm>

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/collection.h"
#include "runtime/java/util/hash_map.h"
#include "runtime/java/util/mutable_list.h"

namespace kiln {

extern const Type kCollectionUtilitiesType;

namespace {

// The members that change a collection reject every type that they do not know, so a view needs
// only the slots that read.
struct View : Object {
  Value viewed;
};

Value Viewed(Value self) {
  CheckStack();
  return self.As<View>()->viewed;
}

// An iterator that cannot remove. That of a map also hides the entries, which could change it.
template <bool kFixesEntries>
constexpr Slots kIteratorSlots{.next =
                                   [](Value self) {
                                     const Value iterator = Viewed(self);
                                     const Value item = SlotsOf(iterator).next(iterator);
                                     return kFixesEntries ? NewFixedEntry(Key(item), Val(item))
                                                          : item;
                                   },
                               .has_next =
                                   [](Value self) {
                                     const Value iterator = Viewed(self);
                                     return SlotsOf(iterator).has_next(iterator);
                                   }};

template <bool kFixesEntries>
Value ReadOnlyIterator(Value iterator) {
  static constinit const Type kType{.name = "java.util.Collections$UnmodifiableCollection$1",
                                    .interfaces = kIterator,
                                    .slots = &kIteratorSlots<kFixesEntries>};
  auto* view = New<View>(kType);
  view->viewed = CheckReceiver(iterator, kIteratorType);
  return view;
}

Value SeqOfEntries(Value self) {
  const Value map = Viewed(self);
  if (Implements(map, Interface::kIPersistentCollection)) return Seq(map);
  return IteratorSeq(ReadOnlyIterator<true>(NewSeqIterator(Seq(map))));
}

constexpr Slots kCollectionSlots{
    .to_string = JavaCollectionToString,
    .count = [](Value self) { return CollectionSize(Viewed(self)); },
    .contains = [](Value self, Value item) { return CollectionContains(Viewed(self), item); },
    .iterator =
        [](Value self) {
          const Value viewed = Viewed(self);
          return ReadOnlyIterator<false>(SlotsOf(viewed).iterator(viewed));
        }};

constexpr Slots WithEquality(Slots slots) {
  slots.equals = [](Value self, Value other) {
    return self == other || Equals(Viewed(self), other);
  };
  slots.hash_code = [](Value self) { return HashCode(Viewed(self)); };
  return slots;
}

constexpr Slots kListSlots = WithEquality(kCollectionSlots);
constexpr Slots kRandomAccessSlots = [] {
  Slots slots = kListSlots;
  slots.nth = [](Value self, int64_t index) { return Nth(Viewed(self), index); };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    return NthOr(Viewed(self), index, fallback);
  };
  return slots;
}();

Value MemberOr(Value self, Value item, Value fallback) {
  return Contains(Viewed(self), item) ? item : fallback;
}
Value ValueOr(Value self, Value key, Value fallback) { return GetOr(Viewed(self), key, fallback); }

constexpr Slots kSetSlots = LookupSlots<MemberOr>(WithEquality(kCollectionSlots));
constexpr Slots kMapSlots = LookupSlots<ValueOr>(WithEquality(
    {.to_string = JavaMapToString, .count = kCollectionSlots.count, .seq = SeqOfEntries}));

constexpr Type ViewType(const char* name, InterfaceSet kind, const Slots& slots) {
  return {.name = name, .interfaces = kind | kSerializable, .slots = &slots};
}

constinit const Type kCollectionViewType =
    ViewType("java.util.Collections$UnmodifiableCollection", kCollection, kCollectionSlots);
constinit const Type kListViewType =
    ViewType("java.util.Collections$UnmodifiableList", kList, kListSlots);
constinit const Type kRandomAccessViewType =
    ViewType("java.util.Collections$UnmodifiableRandomAccessList", kList | kRandomAccess,
             kRandomAccessSlots);
constinit const Type kSetViewType =
    ViewType("java.util.Collections$UnmodifiableSet", kSet, kSetSlots);
constinit const Type kMapViewType =
    ViewType("java.util.Collections$UnmodifiableMap", kMap, kMapSlots);

Value NewView(const Type& type, Value viewed, const Type& interface) {
  if (viewed.Is(type)) return viewed;
  auto* view = New<View>(type);
  view->viewed = CheckReceiver(viewed, interface);
  return view;
}

Value WithEntry(Value table, Value key, Value value) {
  JavaTable::Of(table)->operations->put(table, key, value);
  return table;
}

}  // namespace

Value ReadOnlyCollection(Value items) {
  return NewView(kCollectionViewType, items, kCollectionType);
}
Value ReadOnlyList(Value list) {
  const bool is_indexed = Implements(list, Interface::kRandomAccess);
  return NewView(is_indexed ? kRandomAccessViewType : kListViewType, list, kListType);
}
Value ReadOnlySet(Value set) { return NewView(kSetViewType, set, kSetType); }
Value ReadOnlyMap(Value map) { return NewView(kMapViewType, map, kMapType); }

Value ListBehindView(Value list) {
  return list.Is(kListViewType) || list.Is(kRandomAccessViewType) ? Viewed(list) : kNil;
}

Value EmptyJavaList() { return ReadOnlyList(NewVector({})); }
Value EmptyJavaSet() { return ReadOnlySet(NewHashSet({})); }
Value EmptyJavaMap() { return ReadOnlyMap(NewHashMap({})); }
Value EmptyJavaIterator() { return NewSeqIterator(kNil); }
Value ListOfCopies(int64_t count, Value item) {
  if (count < 0) ThrowNew(kIllegalArgumentExceptionType, "List length = %ld", count);
  Array* items = NewArray(kObjectArrayType, count);
  std::fill_n(items->elements<Value>(), count, item);
  return ReadOnlyList(MutableList::Over(items));
}
Value SingletonList(Value item) { return ListOfCopies(1, item); }
Value SingletonSet(Value item) { return ReadOnlySet(WithEntry(NewJavaHashSet(), item, kTrue)); }
Value SingletonMap(Value key, Value value) {
  return ReadOnlyMap(WithEntry(NewJavaHashMap(), key, value));
}

namespace {

constexpr Member kUtilityMembers[] = {
    KILN_MEMBER("static Collection unmodifiableCollection(Collection)", ReadOnlyCollection),
    KILN_MEMBER("static List unmodifiableList(List)", ReadOnlyList),
    KILN_MEMBER("static Set unmodifiableSet(Set)", ReadOnlySet),
    KILN_MEMBER("static Map unmodifiableMap(Map)", ReadOnlyMap),
    KILN_MEMBER("static List EMPTY_LIST", EmptyJavaList),
    KILN_MEMBER("static Set EMPTY_SET", EmptyJavaSet),
    KILN_MEMBER("static Map EMPTY_MAP", EmptyJavaMap),
    KILN_MEMBER("static List emptyList()", EmptyJavaList),
    KILN_MEMBER("static Set emptySet()", EmptyJavaSet),
    KILN_MEMBER("static Map emptyMap()", EmptyJavaMap),
    KILN_MEMBER("static Iterator emptyIterator()", EmptyJavaIterator),
    KILN_MEMBER("static List singletonList(Object)", SingletonList),
    KILN_MEMBER("static Set singleton(Object)", SingletonSet),
    KILN_MEMBER("static Map singletonMap(Object, Object)", SingletonMap),
    KILN_MEMBER("static List nCopies(int, Object)", ListOfCopies),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kCollectionUtilitiesType, kUtilityMembers)};

}  // namespace

KILN_MODULE(JavaViews, kClasses);

}  // namespace kiln
