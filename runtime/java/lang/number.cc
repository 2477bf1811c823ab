// The members of java.lang.Number.
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"

namespace kiln {
namespace {

constexpr Member kNumberMembers[] = {
    KILN_MEMBER("long longValue()", UncheckedToLong),
    KILN_MEMBER("int intValue()", UncheckedToInt),
    KILN_MEMBER("short shortValue()", UncheckedToShort),
    KILN_MEMBER("byte byteValue()", UncheckedToByte),
    KILN_MEMBER("double doubleValue()", ToDouble),
    KILN_MEMBER("float floatValue()", UncheckedToFloat),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kNumberType, kNumberMembers)};

}  // namespace

KILN_MODULE(Number, kClasses);

}  // namespace kiln
