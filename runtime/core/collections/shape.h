// Keyword maps, which keyword_site.h reads with one compare and one load.
//
// A shaped map has only keywords for keys, and they live in its type, so {:x 1 :y 2 :z 3} is an
// Instance of four words. It is a PersistentArrayMap of one to eight keys, or a PersistentHashMap
// of one to 32.
#pragma once

#include "runtime/core/collections/operations.h"
#include "runtime/core/memory.h"

namespace kiln {

inline constexpr size_t kMaxArrayMapEntries = 8;
inline constexpr InterfaceSet kArrayMapInterfaces = kIPersistentMap | kMap | kMapEquivalence |
                                                    kIHashEq | kIFn | kIObj | kIKVReduce | kIDrop |
                                                    kIEditableCollection | kSerializable;

extern const Type kAPersistentMapType;
extern const Slots kShapedMapSlots;

// Two shapes may have the same keys; that costs a cache miss and nothing else.
struct Shape : Layout {
  // The first change that was made to such a map. Most shapes see no other.
  mutable const struct ShapeTransition* first_transition = nullptr;
  bool is_hashed = false;  // It is a hash map, whose keys are in the order of a hash trie.
  bool has_meta = false;   // Metadata follows the fields.

  constexpr explicit Shape(Values keys)
      : Layout{{.name = "clojure.lang.PersistentArrayMap",
                .superclass = &kAPersistentMapType,
                .kind = TypeKind::kShape,
                .interfaces = kArrayMapInterfaces,
                .slots = &kShapedMapSlots,
                .calls = {.invoke1 = Get, .invoke2 = GetOr},
                .public_class = &kPersistentArrayMapType},
               keys} {}
};

// Whether it is a shape such as generated code has for a small map literal.
inline bool IsLiteralShape(const Type* type) {
  if (type->kind != TypeKind::kShape) return false;
  const auto* shape = static_cast<const Shape*>(type);
  return !shape->is_hashed && !shape->has_meta;
}

}  // namespace kiln
