#include "runtime/collections/layout_site.h"

#include <algorithm>

namespace kiln {

void LearnLayout(LayoutSite& site, Value value) {
  const Type* type = TypeOf(value);
  if (__atomic_load_n(&site.is_claimed, __ATOMIC_RELAXED) ||
      (type->kind != TypeKind::kShape && type->kind != TypeKind::kRecord)) {
    return;
  }
  const Values names = static_cast<const Layout*>(type)->field_names;
  uint8_t indices[LayoutSite::kMaxKeys] = {};
  for (size_t i = 0; i < site.keys.size; ++i) {
    const size_t index = std::find(names.begin(), names.end(), site.keys[i]) - names.begin();
    if (index == names.size || index > UINT8_MAX) return;
    indices[i] = index;
  }
  if (__atomic_exchange_n(&site.is_claimed, true, __ATOMIC_RELAXED)) return;
  std::copy_n(indices, LayoutSite::kMaxKeys, site.indices);
  __atomic_store_n(&site.layout, type, __ATOMIC_RELEASE);
}

}  // namespace kiln
