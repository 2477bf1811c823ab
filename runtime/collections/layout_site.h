// Reading the fields of shaped maps and records in line, beyond the plain LookUp.
#pragma once

#include "runtime/collections/shape.h"

namespace kiln {

// A lookup with a fallback is often given nil.
KILN_INLINE Value LookUpOr(KeywordSite& site, Value collection, Value keyword, Value fallback) {
  return collection.IsNil() ? fallback : LookUp(site, collection, keyword, fallback);
}

// Reads several fields after one check. It learns the first Layout that has all its keys, and never
// another, so readers need no lock.
struct LayoutSite {
  static constexpr size_t kMaxKeys = 8;

  Values keys;
  const Type* layout = nullptr;
  uint8_t indices[kMaxKeys] = {};  // of each key's field; written before `layout`
  bool is_claimed = false;
};

[[gnu::cold]] void LearnLayout(LayoutSite& site, Value value);

// Learning counts as a mismatch, so that the code that follows a match need survive no call.
KILN_INLINE bool MatchLayout(LayoutSite& site, Value value) {
  if (KILN_LIKELY(value.IsObject() &&
                  value.object->type == __atomic_load_n(&site.layout, __ATOMIC_ACQUIRE))) {
    return true;
  }
  LearnLayout(site, value);
  return false;
}

KILN_INLINE Value MatchedField(const LayoutSite& site, Value value, size_t key_index) {
  return value.As<Instance>()->fields()[site.indices[key_index]];
}

}  // namespace kiln
