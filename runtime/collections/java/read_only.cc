// The unmodifiable views and the small fixed collections of java.util.Collections.
#include "runtime/collections/java/hash_table.h"
#include "runtime/collections/java/mutable_list.h"
#include "runtime/collections/java_interfaces.h"
#include "runtime/collections/map_support.h"
#include "runtime/collections/seq.h"
#include "runtime/core/gc_containers.h"
#include "runtime/host/member.h"

namespace kiln {

extern const Type kCollectionUtilitiesType;

namespace {

// The members that change a collection refuse every type that they do not know, so a view needs
// only the slots that read.
struct View : Object {
  Value viewed;
};

Value Viewed(Value self) {
  CheckStack();
  return self.As<View>()->viewed;
}

constexpr Slots kCollectionSlots{
    .to_string = JavaCollectionToString,
    .count = [](Value self) { return CollectionSize(Viewed(self)); },
    .iterator = [](Value self) { return NewSeqIterator(Seq(Viewed(self))); }};

constexpr Slots WithEquality(Slots slots) {
  slots.equals = [](Value self, Value other) {
    return self == other || Equals(Viewed(self), other);
  };
  slots.hash_code = [](Value self) { return HashCode(Viewed(self)); };
  return slots;
}

constexpr Slots kListSlots = [] {
  Slots slots = WithEquality(kCollectionSlots);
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
    {.to_string = JavaMapToString, .count = kCollectionSlots.count, .seq = [](Value self) {
       return Seq(Viewed(self));
     }}));

constexpr Type ViewType(const char* name, InterfaceSet kind, const Slots& slots) {
  return {.name = name, .interfaces = kind | kSerializable, .slots = &slots};
}

constinit const Type kCollectionViewType =
    ViewType("java.util.Collections$UnmodifiableCollection", kCollection, kCollectionSlots);
constinit const Type kListViewType = ViewType("java.util.Collections$UnmodifiableRandomAccessList",
                                              kList | kRandomAccess, kListSlots);
constinit const Type kSetViewType =
    ViewType("java.util.Collections$UnmodifiableSet", kSet, kSetSlots);
constinit const Type kMapViewType =
    ViewType("java.util.Collections$UnmodifiableMap", kMap, kMapSlots);

Value NewView(const Type& type, Value viewed, const Type& interface) {
  auto* view = New<View>(type);
  view->viewed = CheckReceiver(viewed, interface);
  return view;
}

HashTable* TableWith(const Type& type, Value key, Value value) {
  HashTable* table = HashTable::CreateDefault(type);
  table->Put(key, value);
  return table;
}

}  // namespace

Value ReadOnlyCollection(Value items) {
  return NewView(kCollectionViewType, items, kCollectionType);
}
Value ReadOnlyList(Value list) { return NewView(kListViewType, list, kListType); }
Value ReadOnlySet(Value set) { return NewView(kSetViewType, set, kSetType); }
Value ReadOnlyMap(Value map) { return NewView(kMapViewType, map, kMapType); }

Value ListBehindView(Value list) { return list.Is(kListViewType) ? Viewed(list) : kNil; }

Value EmptyJavaList() { return ReadOnlyList(NewVector({})); }
Value EmptyJavaSet() { return ReadOnlySet(NewHashSet({})); }
Value EmptyJavaMap() { return ReadOnlyMap(NewHashMap({})); }
Value EmptyJavaIterator() { return NewSeqIterator(kNil); }
Value SingletonList(Value item) { return ReadOnlyList(NewVector({{item}})); }
Value SingletonSet(Value item) { return ReadOnlySet(TableWith(kHashSetType, item, kTrue)); }
Value SingletonMap(Value key, Value value) {
  return ReadOnlyMap(TableWith(kHashMapType, key, value));
}

Value ListOfCopies(int64_t count, Value item) {
  if (count < 0) ThrowNew(kIllegalArgumentExceptionType, "List length = %ld", count);
  return ReadOnlyList(NewVector(GcVector<Value>(count, item)));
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
