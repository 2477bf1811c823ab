// Small keyword maps, which keyword_site.h reads with one compare and one load.
//
// A shaped map is a PersistentArrayMap whose keys live in its type, so {:x 1 :y 2 :z 3} is an
// Instance of four words. It has one to eight keys, all keywords, and no metadata.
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
  // The shapes that `assoc` and `dissoc` lead to, as they are discovered.
  mutable struct ShapeTransition* transitions = nullptr;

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

}  // namespace kiln
