#include "runtime/core/subclass.h"

#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

template <SlotId Slot, auto Member, typename Result, typename... Parameters>
Result CallOverrideOrBase(Value self, Parameters... parameters) {
  const auto inherited = BuiltInTypeOf(self.object)->slots->*Member;
  if (inherited != nullptr && user_slots::MethodOf(self, Slot).IsNil()) {
    return inherited(self, parameters...);
  }
  return user_slots::CallConverting<Slot, Result>(self, parameters...);
}

constinit Mutex slots_mutex;

// An interface that the subclass adds promises slots, whether or not it has their methods.
void FillSlots(const UserType& type) {
  const SlotMethods& methods = SlotMethodsOf(type);
  const Locked locked(slots_mutex);
  if (type.has_filled_slots) return;
  const Type& base = *BuiltInBase(&type);
  const bool adds_interfaces = type.interfaces != base.interfaces;
  auto& slots = const_cast<Slots&>(*type.slots);
  slots = *base.slots;
#define KILN_SLOT(result, slot, jvm_name, ...)                                             \
  if (!methods.functions[static_cast<size_t>(SlotId::slot)].IsNil() ||                     \
      (adds_interfaces && slots.slot == nullptr)) {                                        \
    slots.slot =                                                                           \
        CallOverrideOrBase<SlotId::slot, &Slots::slot, result __VA_OPT__(, ) __VA_ARGS__>; \
  }
#include "runtime/core/slots.def"
#undef KILN_SLOT
  __atomic_store_n(&type.has_filled_slots, true, __ATOMIC_RELEASE);
}

[[noreturn, gnu::cold]] void ThrowLacking(Value self, Value name, size_t arity) {
  ThrowMissingMethod(self, ToUtf8(name.As<Name>()->name).c_str(), arity);
}

}  // namespace

Value Adopt(Value object, Value fields) {
  const UserType& type = UserTypeOf(fields);
  if (!__atomic_load_n(&type.has_filled_slots, __ATOMIC_ACQUIRE)) FillSlots(type);
  object.As<Extensible>()->subclass_fields = Published(fields);
  __atomic_store_n(&object.object->type, &type, __ATOMIC_RELEASE);
  return object;
}

bool MemberServes(const Type& owner, const Type& type) {
  if (!HasUserMethods(&type) || !owner.IsColdInterface()) return true;
  // These have default methods in C++, which call a program's own for the rest.
  if (std::string_view(owner.name).starts_with("java.time.temporal.")) return true;
  return type.kind == TypeKind::kSubclass && IsSubtype(BuiltInBase(&type), &owner);
}

Value FindOverrideSlowly(Value self, Value name, size_t arity, const Type& owner) {
  const Value method = FindOwnMethod(self, name, arity);
  if (!method.IsNil()) return method;
  if (!MemberServes(owner, *self.object->type)) ThrowLacking(CheckCast(self, owner), name, arity);
  return kNil;
}

Value RequireOwnMethod(Value self, Value name, int64_t arity) {
  const Value method = FindOwnMethod(self, name, arity);
  if (method.IsNil()) ThrowLacking(self, name, arity);
  return method;
}

}  // namespace kiln
