// The members of IFn and AFn.
#include "runtime/core/collections/operations.h"
#include "runtime/core/function.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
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
};

}  // namespace

KILN_MODULE(Fn, kClasses);

}  // namespace kiln
