// Object.clone, for the classes that are written in Clojure or come from class files.
#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_slots.h"

namespace kiln {

Value ShallowCopy(Value original) {
  if (TypeOf(original)->kind != TypeKind::kUser || !Implements(original, Interface::kCloneable)) {
    ThrowNew(kCloneNotSupportedExceptionType, "%s", TypeOf(original)->name);
  }
  const UserType& type = UserTypeOf(original);
  const Value copy = NewInstance(type, type.field_names.size);
  std::copy_n(original.As<Instance>()->fields(), type.field_names.size,
              copy.As<Instance>()->fields());
  return Published(copy);
}

// A call of it that may meet an override.
Value CloneObject(Value original) {
  const Value method =
      FindOwnMethod(CheckReceiver(original, kObjectType), KILN_KEYWORD("clone"), 1);
  return method.IsNil() ? ShallowCopy(original) : Invoke(method, original);
}

extern constinit const Type kClonesType{.name = "kiln.lang.Clones"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object shallowCopy(Object)", ShallowCopy, kInert),
    KILN_MEMBER("static Object clone(Object)", CloneObject)};

constexpr HostClass kClasses[] = {KILN_CLASS(kClonesType, kMembers)};

}  // namespace

KILN_MODULE(Clones, kClasses);

}  // namespace kiln
