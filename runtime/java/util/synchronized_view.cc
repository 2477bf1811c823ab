// The slots and the constructors of the synchronized views. As on the JVM, whoever iterates one
// must lock it.
#include "runtime/java/util/synchronized_view.h"

#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/string.h"
#include "runtime/java/util/collection.h"

namespace kiln {

extern const Type kCollectionUtilitiesType;

namespace {

constexpr Slots kCommonSlots{.to_string = [](Value self) { return WithViewed(self, ToString); },
                             .count = [](Value self) { return WithViewed(self, CollectionSize); }};

constexpr Slots kCollectionSlots = [] {
  Slots slots = kCommonSlots;
  slots.contains = [](Value self, Value item) {
    return WithViewed(self, CollectionContains, item);
  };
  slots.iterator = [](Value self) {
    CheckStack();
    const Value viewed = self.As<SynchronizedView>()->viewed;
    return SlotsOf(viewed).iterator(viewed);
  };
  return slots;
}();

constexpr Slots WithEquality(Slots slots) {
  slots.equals = [](Value self, Value other) {
    return self == other || WithViewed(self, Equals, other);
  };
  slots.hash_code = [](Value self) { return WithViewed(self, HashCode); };
  return slots;
}

constexpr Slots kListOrSetSlots = WithEquality(kCollectionSlots);

constexpr Slots kRandomAccessSlots = [] {
  Slots slots = kListOrSetSlots;
  slots.nth = [](Value self, int64_t index) { return WithViewed(self, ListGet, index); };
  slots.nth_or = [](Value self, int64_t index, Value fallback) {
    return WithViewed(self, NthOr, index, fallback);
  };
  return slots;
}();

constexpr Slots kMapSlots = [] {
  Slots slots = WithEquality(kCommonSlots);
  slots.val_at = slots.get = [](Value self, Value key) { return WithViewed(self, Get, key); };
  slots.val_at_or = [](Value self, Value key, Value fallback) {
    return WithViewed(self, GetOr, key, fallback);
  };
  slots.contains_key = [](Value self, Value key) { return WithViewed(self, Contains, key); };
  slots.seq = [](Value self) {
    CheckStack();
    return Seq(self.As<SynchronizedView>()->viewed);
  };
  return slots;
}();

constexpr Type ViewType(const char* name, InterfaceSet kind, const Slots& slots) {
  return {.name = name,
          .superclass = &kSynchronizedViewType,
          .interfaces = kind | kSerializable,
          .slots = &slots};
}

constinit const Type kCollectionViewType =
    ViewType("java.util.Collections$SynchronizedCollection", kCollection, kCollectionSlots);
constinit const Type kListViewType =
    ViewType("java.util.Collections$SynchronizedList", kList, kListOrSetSlots);
constinit const Type kRandomAccessViewType =
    ViewType("java.util.Collections$SynchronizedRandomAccessList", kList | kRandomAccess,
             kRandomAccessSlots);
constinit const Type kSetViewType =
    ViewType("java.util.Collections$SynchronizedSet", kSet, kListOrSetSlots);
constinit const Type kMapViewType =
    ViewType("java.util.Collections$SynchronizedMap", kMap, kMapSlots);

const Type& ViewTypeFor(Value viewed, const Type& interface) {
  if (&interface == &kMapType) return kMapViewType;
  if (&interface == &kSetType) return kSetViewType;
  if (&interface != &kListType) return kCollectionViewType;
  return Implements(viewed, Interface::kRandomAccess) ? kRandomAccessViewType : kListViewType;
}

SynchronizedView* NewView(Value viewed, const Type& interface) {
  auto* view = New<SynchronizedView>(ViewTypeFor(viewed, interface));
  view->viewed = CheckReceiver(viewed, interface);
  view->mutex = view;
  return view;
}

}  // namespace

constinit const Type kSynchronizedViewType{.name = "kiln.lang.SynchronizedView"};

Value SynchronizedPart(Value whole, Value part, const Type& interface) {
  SynchronizedView* view = NewView(part, interface);
  view->mutex = whole.As<SynchronizedView>()->mutex;
  return view;
}

Value SynchronizedCollection(Value items) { return NewView(items, kCollectionType); }
Value SynchronizedList(Value list) { return NewView(list, kListType); }
Value SynchronizedSet(Value set) { return NewView(set, kSetType); }
Value SynchronizedMap(Value map) { return NewView(map, kMapType); }

namespace {

constexpr Member kUtilityMembers[] = {
    KILN_MEMBER("static Collection synchronizedCollection(Collection)", SynchronizedCollection),
    KILN_MEMBER("static List synchronizedList(List)", SynchronizedList),
    KILN_MEMBER("static Set synchronizedSet(Set)", SynchronizedSet),
    KILN_MEMBER("static Map synchronizedMap(Map)", SynchronizedMap),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kCollectionUtilitiesType, kUtilityMembers)};

}  // namespace

KILN_MODULE(JavaSynchronizedViews, kClasses);

}  // namespace kiln
