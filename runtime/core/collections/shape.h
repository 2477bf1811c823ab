// Small keyword maps, and the lookup site that reads them and records with one compare and one
// load.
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

// Remembers where one keyword was last found: the Layout's address above the field's index, in one
// word so that threads need no lock.
struct KeywordSite {
  static constexpr int kIndexBits = 16;
  uint64_t word = 0;
};

// GetOr, which also fills `site` if `collection` is a shaped map or a record with this field.
// A fallback of kAbsent means Get: a user's ILookup can tell the two apart.
Value LookUpAndRemember(KeywordSite& site, Value collection, Value keyword, Value fallback);

inline Value LookUp(KeywordSite& site, Value collection, Value keyword, Value fallback) {
  const uint64_t word = __atomic_load_n(&site.word, __ATOMIC_RELAXED);
  if (KILN_LIKELY(collection.IsObject() && reinterpret_cast<uint64_t>(collection.object->type) ==
                                               word >> KeywordSite::kIndexBits)) {
    return collection.As<Instance>()->fields()[static_cast<uint16_t>(word)];
  }
  return LookUpAndRemember(site, collection, keyword, fallback);
}

}  // namespace kiln
