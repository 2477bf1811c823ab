// A site that reads several fields of a shaped map or a record after one check.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

// It learns the first Layout that has all its keys, and never another, so readers need no lock.
struct LayoutSite {
  static constexpr size_t kMaxKeys = 8;

  Values keys;
  const Type* layout = nullptr;
  uint8_t indices[kMaxKeys] = {};  // of each key's field; written before `layout`
  bool is_claimed = false;
};

// Whether `value` has the layout that the site has learnt, now or before.
[[gnu::cold]] bool LearnLayout(LayoutSite& site, Value value);

KILN_INLINE bool MatchLayout(LayoutSite& site, Value value) {
  return KILN_LIKELY(value.IsObject() &&
                     value.object->type == __atomic_load_n(&site.layout, __ATOMIC_ACQUIRE)) ||
         LearnLayout(site, value);
}

KILN_INLINE Value MatchedField(const LayoutSite& site, Value value, size_t key_index) {
  return value.As<Instance>()->fields()[site.indices[key_index]];
}

}  // namespace kiln
