// The primitives behind `proxy` and `defclass`.
#include "runtime/clojure/core/class_sites.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/state/var.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {

extern const Type kClassesType;
constinit const Type kClassesType{.name = "kiln.lang.Classes"};

// Calls `function` while the methods that `self` has of this name are those of the class `base`.
Value CallAsBase(Value self, Value name, Value base, Value function) {
  const BaseCall call(self, name, *AsClass(base));
  return Invoke(function);
}

Value CallAsSuperclass(Value self, Value name, Value function) {
  if (!HasUserMethods(TypeOf(self))) ThrowWrongType(self, kIProxyType);
  return CallAsBase(self, CheckReceiver(name, kKeywordType), ClassValue(*ClassOf(self)->superclass),
                    function);
}

// A static field's value waits in a var, and is worked out on first use, as on the JVM.
Value StaticFieldValue(Value cell, Value initializer) {
  Var& var = *cell.As<Var>();
  if (!HasRoot(&var)) {
    const Synchronized synchronized(cell);
    if (!HasRoot(&var)) DefineRoot(var, Invoke(initializer));
  }
  return DerefVar(var);
}

Value ThrowAbstractMethod(Value self, Value name, int64_t arity) {
  if (!HasUserMethods(TypeOf(self))) ThrowNew(kAbstractMethodErrorType, "%s", ToUtf8(name).c_str());
  ThrowMissingMethod(self, ToUtf8(name).c_str(), arity);
}

namespace {

constexpr Member kClassesMembers[] = {
    KILN_MEMBER("static Object adopt(Object, Object)", Adopt),
    KILN_MEMBER("static Object fields(Object)", SubclassFields, kInert),
    KILN_MEMBER("static Object override(Object, Object, long, Object)", FindOverride, kInert),
    KILN_MEMBER("static Object findMethod(Object, Object, long)", FindOwnMethod, kInert),
    KILN_MEMBER("static Object requireMethod(Object, Object, long)", RequireOwnMethod, kInert),
    KILN_MEMBER("static Object callAsBase(Object, Keyword, Class, Object)", CallAsBase),
    KILN_MEMBER("static Object callAsSuperclass(Object, Object, Object)", CallAsSuperclass),
    KILN_MEMBER("static Object staticValue(Var, Object)", StaticFieldValue),
    KILN_MEMBER("static Object abstractMethod(Object, String, long)", ThrowAbstractMethod),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kClassesType, kClassesMembers)};

}  // namespace

KILN_MODULE(Classes, kClasses);

}  // namespace kiln
