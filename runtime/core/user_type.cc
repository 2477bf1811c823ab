// Finding and calling the methods of user types.
#include "runtime/core/user_type.h"

#include <algorithm>
#include <bit>
#include <cstdio>

#include "runtime/core/collections/array.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/thread_context.h"
#include "runtime/core/user_slots.h"

namespace kiln {
namespace {

struct SlotSignature {
  const char* name;
  size_t arity;  // counting the instance
};

template <typename... Parameters>
constexpr size_t kArityWith = 1 + sizeof...(Parameters);

constexpr SlotSignature kSignatures[] = {
#define KILN_SLOT(result, slot, jvm_name, ...) {jvm_name, kArityWith<__VA_ARGS__>},
#include "runtime/core/slots.def"
#undef KILN_SLOT
};

// The name of the slot that a method fills. Core reads map entries through java.util.Map$Entry.
std::string SlotNameOf(const UserType& type, const UserMethod& method) {
  std::string name = ToUtf8(method.name.As<Name>()->name);
  if (!type.Implements(Interface::kMapEntry)) return name;
  return name == "getKey" ? "key" : name == "getValue" ? "val" : name;
}

Value DefaultText(Value instance) {
  char hash[sizeof "@ffffffff"];
  std::snprintf(hash, sizeof hash, "@%x", static_cast<uint32_t>(HashCode(instance)));
  return NewString(std::string(UserTypeOf(instance).name) + hash);
}

// A type that does not define a method has only what Object gives it.
Value CallInherited(SlotId slot, Values arguments) {
  const Value self = arguments[0];
  switch (slot) {
    case SlotId::to_string: return DefaultText(self);
    case SlotId::equals: return BoxBoolean(self == arguments[1]);
    case SlotId::hash_code: return BoxLong(IdentityHash(self));
    default: ThrowMissingMethod(self, kSignatures[static_cast<size_t>(slot)].name, arguments.size);
  }
}

// Core calls these results without testing for nil, where the JVM would throw.
bool NeverReturnsNil(SlotId slot) {
  return slot == SlotId::iterator || slot == SlotId::chunked_first || slot == SlotId::drop_first;
}

// A method hides all of that name and arity that come after it: a class's own come first, then its
// superclass's, and last the defaults of interfaces.
void AddVisible(const Type& type, GcVector<UserMethod>& visible) {
  const auto earlier = std::ssize(visible);
  for (const UserMethod& method : static_cast<const UserType&>(type).methods) {
    const auto hides = [&](const UserMethod& other) {
      return other.arity == method.arity && IsSameMemberName(other.name, method.name);
    };
    if (std::none_of(visible.begin(), visible.begin() + earlier, hides)) visible.push_back(method);
  }
}

// Adds the user's interfaces that `type` lists or inherits from those, each before its supertypes.
void AddInterfaces(const Type& type, GcVector<const Type*>& sources) {
  for (const Type* listed : type.listed_interfaces()) {
    if (!listed->IsUserInterface() || std::ranges::count(sources, listed) != 0) continue;
    const auto is_above = [&](const Type* other) { return IsSubtype(listed, other); };
    sources.insert(std::ranges::find_if(sources, is_above), listed);
    AddInterfaces(*listed, sources);
  }
}

GcVector<UserMethod> VisibleMethods(const UserType& type) {
  GcVector<UserMethod> visible;
  GcVector<const Type*> interfaces;
  for (const Type* each = &type; HasUserMethods(each); each = each->superclass) {
    AddVisible(*each, visible);
    AddInterfaces(*each, interfaces);
  }
  for (const Type* interface : interfaces) AddVisible(*interface, visible);
  return visible;
}

// The entry of this method, or the free one where it belongs.
KILN_INLINE const UserMethod& EntryFor(Span<UserMethod> table, Value name, size_t arity) {
  for (size_t index = static_cast<size_t>(name.As<Name>()->hash) + arity;; ++index) {
    const UserMethod& entry = table[index & (table.size - 1)];
    if (KILN_LIKELY(entry.name == name && entry.arity == arity) || entry.name.IsNil()) return entry;
  }
}

[[gnu::noinline]] Value FindOwnMethodSlowly(Value self, Value name, size_t arity) {
  const UserType* type = BaseCall::AnsweringType(self, name);
  if (type == nullptr) return kNil;
  const Value exact = FindUserMethod(*type, name, arity);
  if (!exact.IsNil() || IsPlainSelector(name)) return exact;
  return FindUserMethod(*type, InternKeyword(kNil, name.As<Name>()->name), arity);
}

}  // namespace

constinit thread_local const BaseCall* innermost_base_call = nullptr;

BaseCall::BaseCall(Value self, Value name, const Type& base)
    : self_(self), name_(name), base_(base), outer_(innermost_base_call) {
  innermost_base_call = this;
}

BaseCall::~BaseCall() { innermost_base_call = outer_; }

const UserType* BaseCall::AnsweringType(Value self, Value name) {
  for (const BaseCall* call = innermost_base_call; call != nullptr; call = call->outer_) {
    if (call->self_ != self || !IsSameMemberName(call->name_, name)) continue;
    // An inherited overload may call another one that the class defines.
    if (!IsPlainSelector(call->name_) && !IsPlainSelector(name) && call->name_ != name) continue;
    return HasUserMethods(&call->base_) ? static_cast<const UserType*>(&call->base_) : nullptr;
  }
  return &UserTypeOf(self);
}

const SlotMethods& MakeSlotMethods(const UserType& type) {
  auto* table = GcNew<SlotMethods>();
  table->name_hash = static_cast<int32_t>(Hash(MakeSymbol(type.name)));
  const GcVector<UserMethod> methods = VisibleMethods(type);
  const size_t size = std::bit_ceil(2 * methods.size() + 1);
  table->table = {static_cast<UserMethod*>(Allocate(size * sizeof(UserMethod))), size};
  for (const UserMethod& method : methods) {
    const_cast<UserMethod&>(EntryFor(table->table, method.name, method.arity)) = method;
    if (!IsPlainSelector(method.name)) continue;
    const std::string name = SlotNameOf(type, method);
    if (name == "invoke" && type.Implements(Interface::kIFn) &&
        method.arity <= std::size(table->invokes)) {
      table->invokes[method.arity - 1] = method.function;
    }
    for (size_t slot = 0; slot < std::size(kSignatures); ++slot) {
      if (kSignatures[slot].arity == method.arity && name == kSignatures[slot].name) {
        table->functions[slot] = method.function;
      }
    }
  }
  __atomic_store_n(&type.slot_methods, table, __ATOMIC_RELEASE);
  return *table;
}

void ThrowMissingMethod(Value instance, const char* name, size_t arity) {
  if (UserTypeOf(instance).form == ClassForm::kProxy) {
    ThrowNew(kUnsupportedOperationExceptionType, "%s", name);
  }
  ThrowNew(kAbstractMethodErrorType, "%s does not define the method %s with %zu parameter%s",
           UserTypeOf(instance).name, name, arity, arity == 1 ? "" : "s");
}

Value user_slots::MethodOf(Value self, SlotId slot) {
  const auto index = static_cast<size_t>(slot);
  const UserType* type = &UserTypeOf(self);
  if (KILN_UNLIKELY(innermost_base_call != nullptr)) {
    type = BaseCall::AnsweringType(self, MakeKeyword(kSignatures[index].name));
    if (type == nullptr) return kNil;
  }
  return SlotMethodsOf(*type).functions[index];
}

Value user_slots::CheckResult(SlotId slot, const Type& expected, Value result) {
  if (result.IsNil() && slot == SlotId::to_string) return NewString("null");
  return NeverReturnsNil(slot) ? CheckReceiver(result, expected) : CheckCast(result, expected);
}

Value user_slots::CallMethod(SlotId slot, Value* arguments, size_t count) {
  CheckStack();
  const UserType& type = UserTypeOf(arguments[0]);
  const Value function = MethodOf(arguments[0], slot);
  if (function.IsNil()) return CallInherited(slot, {arguments, count});
  const Value result = InvokeTaking(function, arguments, count);
  const Type* expected = ResultClassOf(slot, type);
  return expected == nullptr ? result : CheckResult(slot, *expected, result);
}

template <SlotId Slot, typename Result, typename... Parameters>
Result Trampoline(Value self, Parameters... parameters) {
  return user_slots::CallConverting<Slot, Result>(self, parameters...);
}

#define KILN_SLOT(result, slot, jvm_name, ...) \
  template result Trampoline<SlotId::slot, result>(Value __VA_OPT__(, ) __VA_ARGS__);
#include "runtime/core/slots.def"
#undef KILN_SLOT

Value FindUserMethod(const UserType& type, Value name, size_t arity) {
  return EntryFor(SlotMethodsOf(type).table, name, arity).function;
}

Value FindOwnMethod(Value self, Value name, int64_t arity) {
  if (!self.IsObject() || !HasUserMethods(self.object->type)) return kNil;
  if (KILN_LIKELY(innermost_base_call == nullptr)) {
    const Value method = EntryFor(SlotMethodsOf(UserTypeOf(self)).table, name, arity).function;
    if (KILN_LIKELY(!method.IsNil()) || IsPlainSelector(name)) return method;
  }
  return FindOwnMethodSlowly(self, name, arity);
}

Value InvokeUserType(Value self, Values arguments) {
  constexpr size_t kMaxArguments = 20;
  const UserType& type = UserTypeOf(self);
  if (!type.Implements(Interface::kIFn)) ThrowWrongType(self, kIFnType);
  const size_t fixed = std::min(arguments.size, kMaxArguments);
  const size_t arity = std::min(arguments.size, kMaxArguments + 1) + 1;
  const Value method = FindOwnMethod(self, KILN_KEYWORD("invoke"), static_cast<int64_t>(arity));
  if (method.IsNil()) ThrowMissingMethod(self, "invoke", arity);
  Value all[kMaxArguments + 2] = {self};
  for (size_t i = 0; i < fixed; ++i) all[i + 1] = Release(Scratch(arguments)[i]);
  // The last `invoke` takes all further arguments in an array.
  if (const Values others = arguments.From(fixed); !others.empty()) {
    Array* array = NewArray(kObjectArrayType, static_cast<int64_t>(others.size));
    std::copy(others.begin(), others.end(), array->elements<Value>());
    all[kMaxArguments + 1] = array;
  }
  return InvokeTaking(method, all, arity);
}

template <typename... Arguments>
Value InvokeUserTypeDirectly(Value self, Arguments... arguments) {
  constexpr size_t kCount = sizeof...(arguments);
  const SlotMethods* methods = SlotMethodsAtHand(UserTypeOf(self));
  const Value method = methods != nullptr ? methods->invokes[kCount] : kNil;
  if constexpr (kCount + 1 < std::extent_v<decltype(SlotMethods::invokes)>) {
    if (KILN_LIKELY(!method.IsNil())) return Invoke(method, self, arguments...);
  }
  Value all[] = {self, arguments...};
  if (!method.IsNil()) return InvokeMany(method, all);
  return InvokeUserType(Release(all[0]), Values(all).From(1));
}

template Value InvokeUserTypeDirectly(Value);
template Value InvokeUserTypeDirectly(Value, Value);
template Value InvokeUserTypeDirectly(Value, Value, Value);
template Value InvokeUserTypeDirectly(Value, Value, Value, Value);
template Value InvokeUserTypeDirectly(Value, Value, Value, Value, Value);

}  // namespace kiln
