// The members of java.lang.Enum.
#include "runtime/core/host/enum.h"

#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/own_method.h"

namespace kiln {

// An enum that is written in Clojure has these methods itself.
Value AnyEnumName(Value self) {
  KILN_PREFER_OWN(Value, "name");
  return EnumName(self);
}
int64_t AnyEnumOrdinal(Value self) {
  KILN_PREFER_OWN(ToLong, "ordinal");
  return EnumOrdinal(self);
}
Value EnumClass(Value self) { return ClassValue(*TypeOf(self)); }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("String name()", AnyEnumName),
    KILN_MEMBER("int ordinal()", AnyEnumOrdinal),
    KILN_MEMBER("Class getDeclaringClass()", EnumClass),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kEnumType, kMembers)};

}  // namespace

KILN_MODULE(Enum, kClasses);

}  // namespace kiln
