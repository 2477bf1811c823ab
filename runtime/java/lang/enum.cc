// The members of java.lang.Enum.
#include "runtime/core/host/enum.h"

#include "runtime/core/host/member.h"

namespace kiln {

Value EnumClass(Value self) { return ClassValue(*TypeOf(self)); }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("String name()", EnumName),
    KILN_MEMBER("int ordinal()", EnumOrdinal),
    KILN_MEMBER("Class getDeclaringClass()", EnumClass),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kEnumType, kMembers)};

}  // namespace

KILN_MODULE(Enum, kClasses);

}  // namespace kiln
