// The vocabulary of the glue: the small functions through which a unit's code uses C++. The
// transpiler writes them, and has the binder check them (transpiler/interop/cpp_unit.h).
#pragma once

#include <cstdint>
#include <new>
#include <type_traits>

#include "runtime/interop/interop.h"
#include "runtime/interop/slot.h"

namespace kiln::interop {

// Any type as one name, to which `*` or `(arguments)` can be added.
template <typename T>
using Named = T;

// `IsTypeName<X>()` is valid only if X is a type.
template <typename T>
void IsTypeName();

// Names the type of an expression, be it private or anonymous, given a function that returns it.
template <typename R, typename... Parameters>
std::type_identity<std::remove_cvref_t<R>> ResultOfProbe(R (*)(Parameters...));

// An array cannot be the result of an expression, but this can.
template <typename Array>
struct ArrayHolder {
  Array items$;
};

template <typename T>
KILN_INLINE void* AddressOfObject(T&& object) {
  return const_cast<void*>(static_cast<const volatile void*>(__builtin_addressof(object)));
}

// Puts the result of `make` in a Slot, in place of what it held, and returns the object's address.
template <typename T, size_t kSize, size_t kAlignment, typename Make>
KILN_INLINE void* EmplaceInSlot(void* address, const Make& make) {
  static_assert(sizeof(T) <= kSize && alignof(T) <= kAlignment,
                "The compiler and the binder disagree on the layout of this type");
  auto& slot = *static_cast<Slot<kSize, kAlignment>*>(address);
  if constexpr (std::is_trivially_destructible_v<T>) {
    return ::new (slot.bytes) T(make());
  } else {
    slot.occupant.Evict();
    slot.occupant = {::new (slot.bytes) T(make()),
                     [](void* object) { static_cast<T*>(object)->~T(); }};
    return slot.occupant.object;
  }
}

template <typename T>
inline constexpr bool kIsCallback = std::is_function_v<std::remove_pointer_t<T>>;
template <template <typename> class Wrapper, typename R, typename... Parameters>
inline constexpr bool kIsCallback<Wrapper<R(Parameters...)>> = true;

// The types to which a Clojure value converts without being copied from a box.
template <typename T, typename Plain = std::remove_cv_t<T>>
concept TakesClojure = kConverts<Plain> || std::is_pointer_v<Plain> || kIsCallback<Plain> ||
                       std::is_same_v<Plain, Value>;

// These two convert as an argument does, where a cast would have constructors to choose among.
template <typename T>
KILN_INLINE T PassedAs(std::type_identity_t<T> value) {
  return value;
}
template <TakesClojure T>
KILN_INLINE T ImplicitlyAs(std::type_identity_t<T> value) {
  return value;
}

inline Value ValueOfHandle(const Handle& handle) { return handle.value(); }

template <typename T>
  requires std::is_integral_v<T>
KILN_INLINE T TruncatedTo(double number) {
  return FromClojure<T>(DoubleToLong(number));
}

// Stand-ins for Clojure values, which only the binder sees. From the conversion that Clang chooses
// for one, the transpiler learns the type of the parameter.
struct AnyValue {
  explicit AnyValue(Value value);
  template <TakesClojure T>
  operator T() const;
};

struct AnyValueOrBox {
  explicit AnyValueOrBox(Value value);
  template <TakesClojure T>
  operator T() const;
  template <typename T>
    requires(!TakesClojure<T> && (std::is_class_v<T> || std::is_union_v<T>))
  operator T&() const;
};

struct AnyCallback {
  explicit AnyCallback(Value value);
  template <typename T>
    requires(kIsCallback<std::remove_cv_t<T>> || std::is_same_v<const T, const Value> ||
             std::is_same_v<const T, const Handle>)
  operator T() const;
};

struct AnyInteger {
  explicit AnyInteger(int64_t number);
  template <typename T>
    requires(std::is_arithmetic_v<T> || std::is_enum_v<T>)
  operator T() const;
};

}  // namespace kiln::interop

// No macro or declaration of the user's has a `$`.
namespace glue$ = kiln::interop;
using Value$ = kiln::Value;
