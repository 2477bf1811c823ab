// Reading the fields of shaped maps and records in line, beyond the plain LookUp.
#pragma once

#include "runtime/core/collections/shape.h"

namespace kiln {

// Where each key of a LayoutSite is in one Layout.
struct FieldIndices {
  static constexpr size_t kMaxKeys = 8;

  const Type* layout = nullptr;
  uint8_t of_key[kMaxKeys] = {};  // written before `layout`
};

// Reads several fields after one check. It learns the first two Layouts that have all its keys, as
// the leaves and the branches of a tree may, and never forgets one, so readers need no lock.
struct LayoutSite {
  static constexpr size_t kMaxLayouts = 2;

  Values keys;
  FieldIndices known[kMaxLayouts] = {};
  size_t claimed = 0;
};

[[gnu::cold]] void LearnLayout(LayoutSite& site, Value value);

// Null for a mismatch. Learning counts as one, so the code after a match need survive no call.
KILN_INLINE const FieldIndices* MatchLayout(LayoutSite& site, Value value) {
  if (KILN_LIKELY(value.IsObject())) {
    const FieldIndices* indices = site.known;
    const auto matches = [&] {
      return value.object->type == __atomic_load_n(&indices->layout, __ATOMIC_ACQUIRE);
    };
    if (KILN_LIKELY(matches())) return indices;
    ++indices;
    if (matches()) return indices;
  }
  LearnLayout(site, value);
  return nullptr;
}

// The same where the compiler has guessed each key's place, so that it can read fields at constant
// offsets. Any Layout with the keys in those places will do, so a later one may replace an earlier.
struct PlacesSite {
  Values keys;  // by place; nil where any key may be
  const Type* latest = nullptr;
  const Type* earlier = nullptr;
};

[[gnu::cold]] void LearnPlaces(PlacesSite& site, Value value);

KILN_INLINE bool MatchPlaces(PlacesSite& site, Value value) {
  if (KILN_LIKELY(value.IsObject())) {
    const Type* type = value.object->type;
    if (KILN_LIKELY(type == __atomic_load_n(&site.latest, __ATOMIC_RELAXED))) return true;
    if (type == __atomic_load_n(&site.earlier, __ATOMIC_RELAXED)) return true;
  }
  LearnPlaces(site, value);
  return false;
}

KILN_INLINE Value MatchedField(Value value, const FieldIndices* indices, size_t key_index) {
  return value.As<Instance>()->fields()[indices->of_key[key_index]];
}

}  // namespace kiln
