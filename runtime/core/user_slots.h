// Slots that call the methods of a user type, shared by deftypes and records.
#pragma once

#include <type_traits>

#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/string.h"
#include "runtime/core/user_type.h"

namespace kiln {

// What is worked out once for each user type.
struct SlotMethods {
  Value functions[static_cast<size_t>(SlotId::kCount)];  // nil where the type has no method
  int32_t name_hash;  // the hash of the class name as a symbol, which is part of a record's hash
  // The methods that the type defines or inherits, with open addressing. A free entry has no name.
  Span<UserMethod> table;
  Value invokes[5];  // of an IFn, by the number of arguments, as far as Calls has entries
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

extern constinit thread_local const BaseCall* innermost_base_call;

KILN_INLINE const UserType& UserTypeOf(Value instance) {
  return *static_cast<const UserType*>(instance.object->type);
}

const SlotMethods& MakeSlotMethods(const UserType& type);
KILN_INLINE const SlotMethods& SlotMethodsOf(const UserType& type) {
  const SlotMethods* methods = __atomic_load_n(&type.slot_methods, __ATOMIC_ACQUIRE);
  return KILN_LIKELY(methods != nullptr) ? *methods : MakeSlotMethods(type);
}

// The same without a call. It is null if they have yet to be made, or a BaseCall may hide some.
KILN_INLINE const SlotMethods* SlotMethodsAtHand(const UserType& type) {
  if (KILN_UNLIKELY(innermost_base_call != nullptr)) return nullptr;
  return __atomic_load_n(&type.slot_methods, __ATOMIC_ACQUIRE);
}

// Throws AbstractMethodError, or what a proxy throws. `arity` counts the instance.
[[noreturn, gnu::cold]] void ThrowMissingMethod(Value instance, const char* name, size_t arity);

namespace user_slots {

// The function that `self` now has for this slot, or nil.
Value MethodOf(Value self, SlotId slot);

// The class that the JVM method of a slot returns, where core would go wrong on anything else.
KILN_INLINE const Type* ResultClassOf(SlotId slot, const Type& owner) {
  switch (slot) {
    case SlotId::to_string:
    case SlotId::get_name:
    case SlotId::get_namespace: return &kStringType;
    case SlotId::next: return owner.Implements(Interface::kISeq) ? &kISeqType : nullptr;
    case SlotId::seq:
    case SlotId::rseq:
    case SlotId::more:
    case SlotId::chunked_next:
    case SlotId::chunked_more:
    case SlotId::sorted_seq:
    case SlotId::seq_from: return &kISeqType;
    case SlotId::meta: return &kIPersistentMapType;
    case SlotId::entry_at: return &kIMapEntryType;
    case SlotId::chunked_first:
    case SlotId::drop_first: return &kIChunkType;
    case SlotId::iterator: return &kIteratorType;
    case SlotId::comparator: return &kComparatorType;
    case SlotId::as_transient:
    case SlotId::conj: return &kITransientCollectionType;
    case SlotId::sub_sequence: return &kCharSequenceType;
    default: return nullptr;
  }
}

// Returns the result of a slot's method, if it is of the class that core relies on.
Value CheckResult(SlotId slot, const Type& expected, Value result);

// Calls the method of `slot` on arguments that begin with the instance, and checks the result. It
// clears the arguments.
Value CallMethod(SlotId slot, Value* arguments, size_t count);

template <SlotId Slot, typename... Arguments>
KILN_INLINE Value CallSlot(Value self, Arguments... arguments) {
  CheckStack();  // a method may recurse by nothing but a slot, as `(:k this)` in valAt does
  const UserType& type = UserTypeOf(self);
  const SlotMethods* methods = SlotMethodsAtHand(type);
  const Value function = methods != nullptr ? methods->functions[static_cast<size_t>(Slot)] : kNil;
  if (KILN_UNLIKELY(function.IsNil())) {
    Value all[] = {self, arguments...};
    return CallMethod(Slot, all, 1 + sizeof...(arguments));
  }
  const Value result = Invoke(function, self, arguments...);
  const Type* expected = ResultClassOf(Slot, type);
  return expected == nullptr ? result : CheckResult(Slot, *expected, result);
}

inline Value Box(Value value) { return value; }
inline Value Box(int64_t number) { return BoxLong(number); }
inline Value Box(bool truth) { return BoxBoolean(truth); }

template <SlotId Slot, typename Result, typename... Parameters>
KILN_INLINE Result CallConverting(Value self, Parameters... parameters) {
  const Value result = CallSlot<Slot>(self, Box(parameters)...);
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

}  // namespace user_slots
}  // namespace kiln
