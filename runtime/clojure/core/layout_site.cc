#include "runtime/clojure/core/layout_site.h"

#include <algorithm>

namespace kiln {
namespace {

// None for a value that is no shaped map or record.
Values FieldNamesOf(Value value) {
  const Type* type = TypeOf(value);
  const bool has_fields = type->kind == TypeKind::kShape || type->kind == TypeKind::kRecord;
  return has_fields ? static_cast<const Layout*>(type)->field_names : Values();
}

}  // namespace

void LearnLayout(LayoutSite& site, Value value) {
  if (__atomic_load_n(&site.claimed, __ATOMIC_RELAXED) >= LayoutSite::kMaxLayouts) return;
  const Values names = FieldNamesOf(value);
  uint8_t of_key[FieldIndices::kMaxKeys] = {};
  for (size_t i = 0; i < site.keys.size; ++i) {
    const size_t index = std::find(names.begin(), names.end(), site.keys[i]) - names.begin();
    if (index == names.size || index > UINT8_MAX) return;
    of_key[i] = index;
  }
  const size_t place = __atomic_fetch_add(&site.claimed, 1, __ATOMIC_RELAXED);
  if (place >= LayoutSite::kMaxLayouts) return;
  std::copy_n(of_key, FieldIndices::kMaxKeys, site.known[place].of_key);
  __atomic_store_n(&site.known[place].layout, TypeOf(value), __ATOMIC_RELEASE);
}

void LearnPlaces(PlacesSite& site, Value value) {
  const Values names = FieldNamesOf(value);
  const auto fits = [](Value key, Value name) { return key.IsNil() || key == name; };
  if (names.size < site.keys.size ||
      !std::equal(site.keys.begin(), site.keys.end(), names.begin(), fits)) {
    return;
  }
  const Type* replaced = __atomic_exchange_n(&site.latest, TypeOf(value), __ATOMIC_RELAXED);
  __atomic_store_n(&site.earlier, replaced, __ATOMIC_RELAXED);
}

}  // namespace kiln
