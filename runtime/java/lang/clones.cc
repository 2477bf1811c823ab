// Object.clone, for the classes that are written in Clojure.
#include <algorithm>

#include "runtime/core/host/member.h"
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

extern constinit const Type kClonesType{.name = "kiln.lang.Clones"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object shallowCopy(Object)", ShallowCopy, kInert)};

constexpr HostClass kClasses[] = {KILN_CLASS(kClonesType, kMembers)};

}  // namespace

KILN_MODULE(Clones, kClasses);

}  // namespace kiln
