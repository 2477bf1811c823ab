// The constructors and static members of PersistentHashMap and PersistentArrayMap. Their code is in
// runtime/core/collections.
#include "runtime/clojure/lang/collection_classes.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/member.h"

namespace kiln {

Value EmptyHashMap() { return NewHashMap({}); }
Value CheckedHashMapOfItems(Value items) {
  return MapConj(EmptyHashMap(), CheckedMapOfItems(items));
}
// Unlike a literal, it keeps the order of any number of keys.
Value CheckedArrayMapOfItems(Value items) {
  const GcVector<Value> pairs = ItemsOf(items);
  NewMapLiteral(pairs);  // throws for a duplicate
  return NewArrayMap(pairs);
}
Value HashMapOfMap(Value map) { return MapConj(EmptyHashMap(), map); }
Value ArrayMapOfMap(Value map) { return MapConj(EmptyMap(), map); }

namespace {

constexpr Member kArrayMapMembers[] = {
    KILN_MEMBER("static PersistentArrayMap EMPTY", EmptyMap),
    KILN_MEMBER("new(Object[])", ArrayMapOfItems),
    KILN_MEMBER("static IPersistentMap create(Map)", ArrayMapOfMap),
    KILN_MEMBER("static PersistentArrayMap createAsIfByAssoc(Object[])", ArrayMapOfItems),
    KILN_MEMBER("static PersistentArrayMap createWithCheck(Object[])", CheckedArrayMapOfItems),
};

constexpr Member kHashMapMembers[] = {
    KILN_MEMBER("static PersistentHashMap EMPTY", EmptyHashMap),
    KILN_MEMBER("static IPersistentMap create(Map)", HashMapOfMap),
    KILN_MEMBER("static PersistentHashMap create(ISeq)", HashMapOfItems),
    KILN_MEMBER("static PersistentHashMap create(Object[])", HashMapOfItems),
    KILN_MEMBER("static PersistentHashMap createWithCheck(ISeq)", CheckedHashMapOfItems),
    KILN_MEMBER("static PersistentHashMap createWithCheck(Object[])", CheckedHashMapOfItems),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPersistentArrayMapType, kArrayMapMembers),
                                  KILN_CLASS(kPersistentHashMapType, kHashMapMembers)};

}  // namespace

KILN_MODULE(PersistentHashMap, kClasses);

}  // namespace kiln
