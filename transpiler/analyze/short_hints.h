// The type hints that name no class: `long`, `longs`, `objects` and their kin.
#pragma once

#include <string_view>

#include "runtime/core/collections/array.h"
#include "transpiler/tree/facts.h"

namespace kiln {

// Null for any other name.
inline const Type* FindShortHint(std::string_view name) {
  if (const Type* primitive = FindPrimitive(name)) return primitive;
  if (name == "objects") return &kObjectArrayType;
  if (!name.ends_with('s')) return nullptr;
  const Type* element = FindPrimitive(name.substr(0, name.size() - 1));
  return element != nullptr ? ArrayTypeOf(*element) : nullptr;
}

}  // namespace kiln
