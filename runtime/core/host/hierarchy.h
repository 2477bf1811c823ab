// The JVM's hierarchy, which jvm_hierarchy.def holds. It is read while the runtime compiles, so a
// program links only the supertypes of the classes that it reaches:
//
//   constinit const Type kTreeMapType = JvmClass({.name = "java.util.TreeMap", .slots = &kSlots});
//
// An interface or abstract class with no code of its own needs no definition: its row makes it.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

#define KILN_JVM_TYPE(id, ...) extern const Type k##id##Type;
#define KILN_JVM_SUPERTYPE KILN_JVM_TYPE
#define KILN_JVM_LEAF(...)
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_LEAF
#undef KILN_JVM_TYPE

namespace jvm {

#define KILN_JVM_LEAF KILN_JVM_TYPE
enum Id : uint16_t {
#define KILN_JVM_TYPE(id, ...) k##id,
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_TYPE
};
#undef KILN_JVM_LEAF

// By Id. Null for a leaf.
inline constexpr const Type* kTypes[] = {
#define KILN_JVM_TYPE(id, ...) &k##id##Type,
#define KILN_JVM_LEAF(...) nullptr,
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_LEAF
#undef KILN_JVM_TYPE
};

// Each list is a symbol of its own, which the linker can drop.
template <Id... Ids>
struct InterfaceList {
  static constexpr Id kIdArray[] = {Ids...};
  static constexpr const Type* kTypeArray[] = {kTypes[Ids]...};
  static constexpr Span<Id> kIds = kIdArray;
};
template <>
struct InterfaceList<> {
  static constexpr const Type* const* kTypeArray = nullptr;
  static constexpr Span<Id> kIds = {};
};

struct Row {
  std::string_view name;
  TypeKind kind;
  Id superclass;  // Object, for itself and for an interface
  Span<Id> interfaces;
  const Type* const* interface_types;
};

// By Id, which is in the order of the names.
inline constexpr Row kRows[] = {
#define KILN_JVM_TYPE(id, name, kind, superclass, ...)                 \
  {name, TypeKind::kind, superclass, InterfaceList<__VA_ARGS__>::kIds, \
   InterfaceList<__VA_ARGS__>::kTypeArray},
#define KILN_JVM_LEAF KILN_JVM_TYPE
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_LEAF
#undef KILN_JVM_SUPERTYPE
#undef KILN_JVM_TYPE
};

// By Interface.
inline constexpr Id kIdsWithBits[] = {
#define KILN_INTERFACE(name, jvm_name, parents) k##name,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

constexpr Interface BitOf(Id id) {
  switch (id) {
#define KILN_INTERFACE(name, jvm_name, parents) \
  case k##name: return Interface::k##name;
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
    default: return Interface::kNone;
  }
}

constexpr InterfaceSet BitsOf(Id id) {
  if (id == kObject) return kNoInterfaces;
  InterfaceSet bits = BitsOf(kRows[id].superclass);
  if (BitOf(id) != Interface::kNone) bits |= InterfaceSet{1} << static_cast<int>(BitOf(id));
  for (const Id interface : kRows[id].interfaces) bits |= BitsOf(interface);
  return bits;
}

// Not defined, so that a call stops the compiler with this name.
void TableLacksThisClassSoRunJvmTablesAgain();

consteval Id IdOf(std::string_view name) {
  size_t low = 0;
  for (size_t high = std::size(kRows) - 1; low < high;) {
    const size_t middle = (low + high) / 2;
    if (kRows[middle].name < name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (kRows[low].name != name) TableLacksThisClassSoRunJvmTablesAgain();
  return static_cast<Id>(low);
}

}  // namespace jvm

// `type` with the supertypes that its name has on the JVM. It must fill the slots that they
// promise.
consteval Type JvmClass(Type type) {
  const jvm::Id id = jvm::IdOf(type.name);
  const jvm::Row& row = jvm::kRows[id];
  type.superclass = jvm::kTypes[row.superclass];
  type.kind = row.kind;
  type.interface = jvm::BitOf(id);
  type.interfaces |= jvm::BitsOf(id);
  type.set_listed_interfaces({row.interface_types, row.interfaces.size});
  return type;
}

}  // namespace kiln
