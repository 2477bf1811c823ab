// C++ pointers as Clojure values. A box remembers the pointer's type, and does not own its object.
#pragma once

#include <string>
#include <type_traits>
#include <typeinfo>

#include "runtime/core/type.h"

namespace kiln {

extern const Type kCppBoxType;

namespace interop {

// The type as C++ source spells it.
std::string TypeName(const std::type_info& type);

// In both, `type` is the pointer's own.
Value NewBox(void* pointer, const std::type_info& type);
void* OpenBox(Value box, const std::type_info& type);
// Marks a box whose object is gone, so that opening it throws.
void ExpireBox(Value box);

template <typename T>
Value Box(T* pointer) {
  using Plain = std::remove_cv_t<T>;
  if constexpr (std::is_function_v<T>) {
    return NewBox(reinterpret_cast<void*>(pointer), typeid(T*));
  } else {
    return NewBox(const_cast<Plain*>(pointer), typeid(T*));
  }
}

// Throws unless `box` holds a pointer that converts to a Pointer without a cast, or from `void*`.
template <typename Pointer>
Pointer Unbox(Value box) {
  return reinterpret_cast<Pointer>(OpenBox(box, typeid(Pointer)));
}

}  // namespace interop
}  // namespace kiln
