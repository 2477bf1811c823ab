// The java.util methods that core's functions rely on.
#include "runtime/core/collections/java_interfaces.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/functional.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"

namespace kiln {

namespace {

// Interning the name at each call would cost more than the call. `name` is a string literal.
Value MethodNamed(const char* name) {
  struct Known {
    const char* name;
    Value keyword;
  };
  constexpr size_t kPlaces = 16;
  static constinit const Known* known[kPlaces] = {};
  const Known*& place = known[reinterpret_cast<uintptr_t>(name) % kPlaces];
  const Known* seen = __atomic_load_n(&place, __ATOMIC_ACQUIRE);
  if (KILN_UNLIKELY(seen == nullptr || seen->name != name)) {
    seen = GcNew<Known>(name, MakeKeyword(name));
    __atomic_store_n(&place, seen, __ATOMIC_RELEASE);
  }
  return seen->keyword;
}

[[gnu::noinline]] int64_t SizeOfUserCollection(Value self) {
  const Value size = TryUserMethod(self, KILN_KEYWORD("size"));
  return size != kAbsent ? ToInt(size) : InheritedSlot<&Slots::count>(self)(self);
}

}  // namespace

Value CallFunctional(Value function, const char* method, Values arguments) {
  if (HasUserMethods(TypeOf(function))) {
    if (const Value adapted = AdaptedFunction(function); adapted != function) {
      return InvokeWith(adapted, arguments);
    }
    const Value result = TryUserMethod(function, MethodNamed(method), arguments);
    if (result != kAbsent) return result;
  }
  // An IDeref is a Supplier.
  const bool is_supplier = arguments.empty() && Implements(function, Interface::kIDeref);
  return is_supplier ? SlotsOf(function).deref(function) : InvokeWith(function, arguments);
}

Value TryUserMethod(Value self, Value name, Values arguments) {
  const Value method = FindOwnMethod(self, name, static_cast<int64_t>(arguments.size) + 1);
  if (method.IsNil()) return kAbsent;
  switch (arguments.size) {
    case 0: return Invoke(method, self);
    case 1: return Invoke(method, self, arguments[0]);
    case 2: return Invoke(method, self, arguments[0], arguments[1]);
    default: break;
  }
  GcVector<Value> all{self};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return InvokeWith(method, all);
}

int64_t CollectionSize(Value self) {
  const Type* type = TypeOf(self);
  if (KILN_UNLIKELY(HasUserMethods(type))) KILN_TAIL_CALL return SizeOfUserCollection(self);
  KILN_TAIL_CALL return type->slots->count(self);
}

Value EntryGetKey(Value self) {
  KILN_PREFER_OWN(AsIs, "getKey");
  KILN_TAIL_CALL return self.object->type->slots->key(self);
}

Value EntryGetValue(Value self) {
  KILN_PREFER_OWN(AsIs, "getValue");
  KILN_TAIL_CALL return self.object->type->slots->val(self);
}

Value SeqOfJavaMap(Value self) {
  const Value entries = TryUserMethod(self, KILN_KEYWORD("entrySet"));
  return entries != kAbsent ? Seq(entries) : InheritedSlot<&Slots::seq>(self)(self);
}

}  // namespace kiln
