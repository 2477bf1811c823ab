// The members of IFn and AFn, and the metadata of a `fn` form.
#include "runtime/core/collections/operations.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/core/user_type.h"

namespace kiln {

Value FnInvoke0(Value f) { return Invoke(f); }
Value FnInvoke1(Value f, Value a) { return Invoke(f, a); }
Value FnInvoke2(Value f, Value a, Value b) { return Invoke(f, a, b); }
Value FnInvoke3(Value f, Value a, Value b, Value c) { return Invoke(f, a, b, c); }
Value FnInvoke4(Value f, Value a, Value b, Value c, Value d) { return Invoke(f, a, b, c, d); }
Value FnInvoke5(Value f, Value a, Value b, Value c, Value d, Value e) {
  Value arguments[] = {a, b, c, d, e};
  return InvokeMany(f, arguments);
}
Value FnInvoke6(Value f, Value a, Value b, Value c, Value d, Value e, Value g) {
  Value arguments[] = {a, b, c, d, e, g};
  return InvokeMany(f, arguments);
}

// What a user type's applyTo calls, so it must not go back to applyTo.
Value FnApplyToHelper(Value function, Value arguments) {
  if (!HasUserMethods(TypeOf(function))) return Apply(function, arguments);
  GcVector<Value> all;
  for (Value argument : Each(arguments)) all.push_back(argument);
  return InvokeWith(function, all);
}

namespace {

constinit Mutex wrapper_types_mutex;
constinit Value wrapper_types;  // by the class of the function

// A type like that of `wrapper`, which programs take for the class `shown`.
const Type& WrapperTypeFor(const Type& shown, Value wrapper) {
  const Value known = Get(LoadShared(wrapper_types), ClassValue(shown));
  if (!known.IsNil()) return *AsClass(known);
  static const Slots& usual = SlotsOf(wrapper);
  static const Slots slots = [] {
    Slots own = usual;
    own.with_meta = [](Value self, Value meta) {
      const Value copy = usual.with_meta(self, meta);
      copy.object->type = self.object->type;
      return copy;
    };
    return own;
  }();
  auto* type = new (AllocateRoot(sizeof(Type))) Type(*TypeOf(wrapper));
  type->name = shown.name;
  type->slots = &slots;
  type->public_class = &shown;
  const Locked locked(wrapper_types_mutex);
  StoreShared(wrapper_types, Assoc(wrapper_types, ClassValue(shown), ClassValue(*type)));
  return *type;
}

}  // namespace

// A `fn` form with metadata keeps its class, by which a library may know it.
Value FnWithOwnMeta(Value function, Value meta) {
  const Value wrapper = WithMeta(function, meta);
  if (wrapper != function) wrapper.object->type = &WrapperTypeFor(*ClassOf(function), wrapper);
  return wrapper;
}

extern const Type kFunctionsType;
constinit const Type kFunctionsType{.name = "kiln.lang.Functions"};

namespace {

constexpr Member kFunctionsMembers[] = {
    KILN_MEMBER("static Object withOwnMeta(Object, Object)", FnWithOwnMeta)};

constexpr Member kIFnMembers[] = {
    KILN_MEMBER("Object invoke()", FnInvoke0),
    KILN_MEMBER("Object invoke(Object)", FnInvoke1),
    KILN_MEMBER("Object invoke(Object, Object)", FnInvoke2),
    KILN_MEMBER("Object invoke(Object, Object, Object)", FnInvoke3),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object)", FnInvoke4),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object, Object)", FnInvoke5),
    KILN_MEMBER("Object invoke(Object, Object, Object, Object, Object, Object)", FnInvoke6),
    KILN_MEMBER("Object applyTo(ISeq)", Apply),
};

constexpr Member kAFnMembers[] = {
    KILN_MEMBER("static Object applyToHelper(IFn, ISeq)", FnApplyToHelper)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kIFnType, kIFnMembers),
    KILN_CLASS(kAFnType, kAFnMembers),
    KILN_CLASS(kAFunctionType),
    KILN_CLASS(kRestFnType),
    KILN_CLASS(kFunctionsType, kFunctionsMembers),
};

}  // namespace

KILN_MODULE(Fn, kClasses);

}  // namespace kiln
