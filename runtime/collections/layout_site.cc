#include "runtime/collections/layout_site.h"

#include <algorithm>

namespace kiln {

void LearnLayout(LayoutSite& site, Value value) {
  const Type* type = TypeOf(value);
  if (__atomic_load_n(&site.claimed, __ATOMIC_RELAXED) >= LayoutSite::kMaxLayouts ||
      (type->kind != TypeKind::kShape && type->kind != TypeKind::kRecord)) {
    return;
  }
  const Values names = static_cast<const Layout*>(type)->field_names;
  uint8_t of_key[FieldIndices::kMaxKeys] = {};
  for (size_t i = 0; i < site.keys.size; ++i) {
    const size_t index = std::find(names.begin(), names.end(), site.keys[i]) - names.begin();
    if (index == names.size || index > UINT8_MAX) return;
    of_key[i] = index;
  }
  const size_t place = __atomic_fetch_add(&site.claimed, 1, __ATOMIC_RELAXED);
  if (place >= LayoutSite::kMaxLayouts) return;
  std::copy_n(of_key, FieldIndices::kMaxKeys, site.known[place].of_key);
  __atomic_store_n(&site.known[place].layout, type, __ATOMIC_RELEASE);
}

}  // namespace kiln
