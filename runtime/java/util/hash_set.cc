// java.util.HashSet and LinkedHashSet, on the table of hash_table.cc.
#include <algorithm>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/java_interfaces.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/names.h"
#include "runtime/java/util/hash_map.h"

namespace kiln {

extern const Type kHashSetType;

namespace {

Value SetCopying(const Type& type, Value collection) {
  const int64_t count = CollectionSize(CheckReceiver(collection, kCollectionType));
  JavaTable* table = NewHashTable(type, std::max(CapacityFor(count), kDefaultCapacity));
  for (Cursor cursor(collection); cursor.Advance();) {
    table->operations->put(table, cursor.item(), kTrue);
  }
  return table;
}

}  // namespace

constinit const Type kHashSetType = JvmClass({.name = "java.util.HashSet",
                                              .is_extensible = true,
                                              .slots = &kTableSetSlots<HashTableValueOr>});
constinit const Type kLinkedHashSetType = JvmClass({.name = "java.util.LinkedHashSet",
                                                    .is_extensible = true,
                                                    .slots = &kTableSetSlots<HashTableValueOr>});

#define KILN_TABLE_CLASS(Name)                                                             \
  Value NewJava##Name() { return NewDefaultHashTable(k##Name##Type); }                     \
  Value NewJava##Name##OfCapacity(int64_t capacity) {                                      \
    return NewHashTable(k##Name##Type, capacity);                                          \
  }                                                                                        \
  Value NewJava##Name##Copying(Value source) { return SetCopying(k##Name##Type, source); } \
  Value NewLoaded##Name(int64_t capacity, double load_factor) {                            \
    return NewHashTable(k##Name##Type, capacity, load_factor);                             \
  }                                                                                        \
  Value New##Name##For(int64_t count) {                                                    \
    return NewHashTable(k##Name##Type, count < 0 ? count : CapacityFor(count));            \
  }                                                                                        \
  constexpr Member k##Name##Members[] = {                                                  \
      KILN_MEMBER("new()", NewJava##Name),                                                 \
      KILN_MEMBER("new(int)", NewJava##Name##OfCapacity),                                  \
      KILN_MEMBER("new(Collection)", NewJava##Name##Copying),                              \
      KILN_MEMBER("new(int, float)", NewLoaded##Name),                                     \
      KILN_MEMBER("static " #Name " new" #Name "(int)", New##Name##For),                   \
      KILN_MEMBER("Object clone()", CloneHashTable),                                       \
  };
KILN_TABLE_CLASS(HashSet)
KILN_TABLE_CLASS(LinkedHashSet)
#undef KILN_TABLE_CLASS

namespace {

constexpr HostClass kClasses[] = {KILN_CLASS(kHashSetType, kHashSetMembers),
                                  KILN_CLASS(kLinkedHashSetType, kLinkedHashSetMembers)};

}  // namespace

KILN_MODULE(HashSet, kClasses);

}  // namespace kiln
