// java.util.HashMap, LinkedHashMap and IdentityHashMap, on the table of hash_table.cc.
#include "runtime/java/util/hash_map.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"

namespace kiln {

extern const Type kHashMapType, kLinkedHashMapType, kIdentityHashMapType;

namespace {

// `containsKey` is no access.
constexpr Slots kLinkedMapSlots = [] {
  Slots slots = kTableMapSlots<AccessedValueOr>;
  slots.contains = slots.contains_key = kTableMapSlots<HashTableValueOr>.contains_key;
  return slots;
}();

Value MapCopying(const Type& type, Value map) {
  JavaTable* table = NewDefaultHashTable(type);
  table->PutAll(map);
  return table;
}

}  // namespace

constinit const Type kHashMapType = JvmClass({.name = "java.util.HashMap",
                                              .is_extensible = true,
                                              .slots = &kTableMapSlots<HashTableValueOr>});
constinit const Type kLinkedHashMapType =
    JvmClass({.name = "java.util.LinkedHashMap", .is_extensible = true, .slots = &kLinkedMapSlots});
constinit const Type kIdentityHashMapType = JvmClass({.name = "java.util.IdentityHashMap",
                                                      .is_extensible = true,
                                                      .slots = &kTableMapSlots<HashTableValueOr>});

#define KILN_TABLE_CLASS(Name)                                                             \
  Value NewJava##Name() { return NewDefaultHashTable(k##Name##Type); }                     \
  Value NewJava##Name##OfCapacity(int64_t capacity) {                                      \
    return NewHashTable(k##Name##Type, capacity);                                          \
  }                                                                                        \
  Value NewJava##Name##Copying(Value source) { return MapCopying(k##Name##Type, source); } \
  constexpr Member k##Name##Members[] = {                                                  \
      KILN_MEMBER("new()", NewJava##Name),                                                 \
      KILN_MEMBER("new(int)", NewJava##Name##OfCapacity),                                  \
      KILN_MEMBER("new(Map)", NewJava##Name##Copying),                                     \
      KILN_MEMBER("Object clone()", CloneHashTable),                                       \
  };
KILN_TABLE_CLASS(HashMap)
KILN_TABLE_CLASS(LinkedHashMap)
KILN_TABLE_CLASS(IdentityHashMap)
#undef KILN_TABLE_CLASS

Value NewLoadedHashMap(int64_t capacity, double load_factor) {
  return NewHashTable(kHashMapType, capacity, load_factor);
}
Value NewOrderedLinkedHashMap(int64_t capacity, double load_factor, bool is_in_access_order) {
  JavaTable* table = NewHashTable(kLinkedHashMapType, capacity, load_factor);
  if (is_in_access_order) OrderByAccess(table);
  return table;
}
Value NewLoadedLinkedHashMap(int64_t capacity, double load_factor) {
  return NewOrderedLinkedHashMap(capacity, load_factor, false);
}
// It is there for a subclass to override.
bool LinkedHashMapRemovesEldest(Value /*self*/, Value /*eldest*/) { return false; }

Value NewHashMapFor(int64_t count) {
  return NewHashTable(kHashMapType, count < 0 ? count : CapacityFor(count));
}
Value NewLinkedHashMapFor(int64_t count) {
  return NewHashTable(kLinkedHashMapType, count < 0 ? count : CapacityFor(count));
}

extern constinit const Type kLinkedTablesType{.name = "kiln.lang.LinkedTables"};

namespace {

constexpr Member kLoadedMembers[] = {KILN_MEMBER("new(int, float)", NewLoadedHashMap),
                                     KILN_MEMBER("static HashMap newHashMap(int)", NewHashMapFor)};
constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Map$Entry newest(Object)", NewestEntry),
    KILN_MEMBER("static void moveToEnd(Object, Object, boolean)", MoveToEnd)};
constexpr Member kLinkedMembers[] = {
    KILN_MEMBER("new(int, float)", NewLoadedLinkedHashMap),
    KILN_MEMBER("new(int, float, boolean)", NewOrderedLinkedHashMap),
    KILN_MEMBER("boolean removeEldestEntry(Map$Entry)", LinkedHashMapRemovesEldest),
    KILN_MEMBER("static LinkedHashMap newLinkedHashMap(int)", NewLinkedHashMapFor),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kIdentityHashMapType, kIdentityHashMapMembers),
                                  KILN_CLASS(kHashMapType, kHashMapMembers),
                                  KILN_CLASS(kLinkedHashMapType, kLinkedHashMapMembers),
                                  KILN_CLASS(kHashMapType, kLoadedMembers),
                                  KILN_CLASS(kLinkedHashMapType, kLinkedMembers),
                                  KILN_CLASS(kLinkedTablesType, kPrimitives)};

}  // namespace

KILN_MODULE(HashMap, kClasses);

}  // namespace kiln
