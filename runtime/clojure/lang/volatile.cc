// clojure.lang.Volatile.
#include "runtime/clojure/lang/volatile.h"

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"

namespace kiln {
namespace {

constexpr Slots kVolatileSlots{.deref = VolatileGet};

}  // namespace

constinit const Type kVolatileType{
    .name = "clojure.lang.Volatile", .interfaces = kIDeref, .slots = &kVolatileSlots};

Value NewVolatile(Value value) {
  auto* cell = New<Volatile>(kVolatileType);
  cell->value = value;
  return cell;
}

namespace {

constexpr Member kVolatileMembers[] = {
    KILN_MEMBER("new(Object)", NewVolatile),
    KILN_MEMBER("Object reset(Object)", VolatileReset),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kVolatileType, kVolatileMembers)};

}  // namespace

KILN_MODULE(Volatile, kClasses);

}  // namespace kiln
