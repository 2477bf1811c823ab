// clojure.lang.Delay.
#include "runtime/core/call.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/monitor.h"
#include "runtime/core/sync.h"

namespace kiln {

extern const Type kDelayType;

namespace {

struct Delay : Object {
  Value thunk;  // nil once it has run
  Value value;
  Value failure;
};

bool DelayIsRealized(Value self) { return LoadShared(self.As<Delay>()->thunk).IsNil(); }

Value DelayValue(Value self) {
  auto* delay = self.As<Delay>();
  if (!DelayIsRealized(self)) {
    const Synchronized synchronized(self);
    if (!DelayIsRealized(self)) {
      try {
        delay->value = Invoke(delay->thunk);
      } catch (const Thrown& thrown) {
        delay->failure = thrown.value();
      }
      __atomic_store_n(&delay->thunk.bits, kNil.bits, __ATOMIC_RELEASE);
    }
  }
  if (!delay->failure.IsNil()) Throw(delay->failure);
  return delay->value;
}

constexpr Slots kDelaySlots{.deref = DelayValue, .is_realized = DelayIsRealized};

}  // namespace

constinit const Type kDelayType{
    .name = "clojure.lang.Delay", .interfaces = kIDeref | kIPending, .slots = &kDelaySlots};

Value NewDelay(Value thunk) {
  auto* delay = New<Delay>(kDelayType);
  delay->thunk = thunk;
  return delay;
}

Value DelayForce(Value value) { return value.Is(kDelayType) ? DelayValue(value) : value; }

namespace {

constexpr Member kDelayMembers[] = {
    KILN_MEMBER("new(IFn)", NewDelay),
    KILN_MEMBER("static Object force(Object)", DelayForce),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDelayType, kDelayMembers)};

}  // namespace

KILN_MODULE(Delay, kClasses);

}  // namespace kiln
