// java.util.concurrent.atomic.AtomicBoolean, which holds a Boolean as an AtomicReference would.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

Value NewAtomicBoolean(bool truth) { return MakeHolder(kAtomicBooleanType, BoxBoolean(truth)); }
Value NewFalseAtomicBoolean() { return NewAtomicBoolean(false); }
bool AtomicBooleanGet(Value self) { return HolderGet(self).IsTruthy(); }
void AtomicBooleanSet(Value self, bool truth) { HolderSet(self, BoxBoolean(truth)); }
bool AtomicBooleanGetAndSet(Value self, bool truth) {
  return HolderGetAndSet(self, BoxBoolean(truth)).IsTruthy();
}
bool AtomicBooleanCompareAndSet(Value self, bool expected, bool truth) {
  return HolderCompareAndSet(self, BoxBoolean(expected), BoxBoolean(truth));
}
bool AtomicBooleanCompareAndExchange(Value self, bool expected, bool truth) {
  return AtomicBooleanCompareAndSet(self, expected, truth) == expected;
}

namespace {

constexpr Slots kSlots{.to_string = HolderText};

constexpr Member kBooleanMembers[] = {
    KILN_MEMBER("new()", NewFalseAtomicBoolean),
    KILN_MEMBER("new(boolean)", NewAtomicBoolean),
    KILN_MEMBER("boolean get()", AtomicBooleanGet),
    KILN_MEMBER("void set(boolean)", AtomicBooleanSet),
    KILN_MEMBER("boolean getAndSet(boolean)", AtomicBooleanGetAndSet),
    KILN_MEMBER("boolean compareAndSet(boolean, boolean)", AtomicBooleanCompareAndSet),
    KILN_WEAKER_ORDERS("boolean", AtomicBooleanGet, AtomicBooleanSet, AtomicBooleanCompareAndSet,
                       AtomicBooleanCompareAndExchange),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicBooleanType, kBooleanMembers)};

}  // namespace

KILN_MODULE(AtomicBoolean, kClasses);

constinit const Type kAtomicBooleanType = JvmClass(
    {.name = "java.util.concurrent.atomic.AtomicBoolean", .is_extensible = true, .slots = &kSlots});

}  // namespace kiln
