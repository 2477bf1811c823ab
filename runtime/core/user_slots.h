// Slots that call the methods of a user type, shared by deftypes and records.
#pragma once

#include <type_traits>

#include "runtime/core/numbers/casts.h"
#include "runtime/core/user_type.h"

namespace kiln {

enum class SlotId : uint8_t {
#define KILN_SLOT(result, slot, ...) slot,
#include "runtime/core/slots.def"
#undef KILN_SLOT
  kCount
};

// What is worked out once for each user type.
struct SlotMethods {
  Value functions[static_cast<size_t>(SlotId::kCount)];  // nil where the type has no method
  int32_t name_hash;  // the hash of the class name as a symbol, which is part of a record's hash
  // The methods that the type defines or inherits, with open addressing. A free entry has no name.
  Span<UserMethod> table;
};

// While this lives, the calling thread sees only the methods of this name that `self` has from
// `base`. So an inherited method can be called without coming back to its override.
class BaseCall {
 public:
  BaseCall(Value self, Value name, const Type& base);
  BaseCall(const BaseCall&) = delete;
  BaseCall& operator=(const BaseCall&) = delete;
  ~BaseCall();

  // The type whose methods of this name `self` has now, or null if they are a built-in class's.
  static const UserType* AnsweringType(Value self, Value name);

 private:
  Value self_;
  Value name_;
  const Type& base_;
  const BaseCall* outer_;
};

KILN_INLINE const UserType& UserTypeOf(Value instance) {
  return *static_cast<const UserType*>(instance.object->type);
}

const SlotMethods& MakeSlotMethods(const UserType& type);
KILN_INLINE const SlotMethods& SlotMethodsOf(const UserType& type) {
  const SlotMethods* methods = __atomic_load_n(&type.slot_methods, __ATOMIC_ACQUIRE);
  return KILN_LIKELY(methods != nullptr) ? *methods : MakeSlotMethods(type);
}

// Throws AbstractMethodError, or what a proxy throws. `arity` counts the instance.
[[noreturn, gnu::cold]] void ThrowMissingMethod(Value instance, const char* name, size_t arity);

namespace user_slots {

// The function that `self` now has for this slot, or nil.
Value MethodOf(Value self, SlotId slot);

// Calls the method of `slot` on arguments that begin with the instance, and checks that the result
// is of the class that core relies on. It clears the arguments.
Value CallMethod(SlotId slot, Value* arguments, size_t count);

inline Value Box(Value value) { return value; }
inline Value Box(int64_t number) { return BoxLong(number); }
inline Value Box(bool truth) { return BoxBoolean(truth); }

template <SlotId Slot, typename Result, typename... Parameters>
Result Trampoline(Value self, Parameters... parameters) {
  Value arguments[] = {self, Box(parameters)...};
  const Value result = CallMethod(Slot, arguments, 1 + sizeof...(parameters));
  if constexpr (std::is_same_v<Result, int64_t>) {
    return result.IsSmall(SmallKind::kInteger) ? result.AsSmallInteger() : ToInt(result);
  } else if constexpr (std::is_same_v<Result, char16_t>) {
    return ToChar(result);
  } else if constexpr (std::is_same_v<Result, bool>) {
    if (!result.IsBoolean()) ThrowWrongType(result, kBooleanType);
    return result.IsTruthy();
  } else {
    return result;
  }
}

constexpr Slots Trampolines() {
  return {
#define KILN_SLOT(result, slot, jvm_name, ...) \
  .slot = Trampoline<SlotId::slot, result __VA_OPT__(, ) __VA_ARGS__>,
#include "runtime/core/slots.def"
#undef KILN_SLOT
  };
}

}  // namespace user_slots
}  // namespace kiln
