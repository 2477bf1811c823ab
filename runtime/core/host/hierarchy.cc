// The interfaces and abstract classes that are made from their rows alone.
#include "runtime/core/host/hierarchy.h"

namespace kiln {
namespace {

consteval Type TypeFromRow(const char* name) {
  Type type = JvmClass({.name = name});
  if (!type.IsColdInterface()) return type;
  const jvm::Id own = jvm::IdOf(name);
  Interface* next = type.implied_by;
  for (const jvm::Id hot : jvm::kIdsWithBits) {
    for (const jvm::Id parent : jvm::kRows[hot].interfaces) {
      if (parent == own) *next++ = jvm::BitOf(hot);
    }
  }
  return type;
}

}  // namespace

#define KILN_JVM_TYPE(id, name, ...) constinit const Type k##id##Type = TypeFromRow(name);
#define KILN_JVM_SUPERTYPE(...)
#define KILN_JVM_LEAF(...)
#include "runtime/core/host/jvm_hierarchy.def"
#undef KILN_JVM_LEAF
#undef KILN_JVM_SUPERTYPE
#undef KILN_JVM_TYPE

#define KILN_INTERFACE(id, name, parents) constinit const Type k##id##Type = TypeFromRow(name);
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE

}  // namespace kiln
