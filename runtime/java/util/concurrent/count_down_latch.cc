// java.util.concurrent.CountDownLatch.
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/gate.h"

namespace kiln {

extern const Type kCountDownLatchType;

namespace {

bool AwaitZero(Value self, Patience patience) {
  auto* latch = self.As<Gate>();
  const Locked locked(latch->mutex);
  const auto is_open = [latch] { return latch->count == 0; };
  // One whose time runs out while those before it leave has seen the latch open too.
  return Admit(latch->mutex, latch->line, patience, /*goes_first=*/true, is_open) || is_open();
}

}  // namespace

int64_t GateCount(Value self) {
  const Locked locked(self.As<Gate>()->mutex);
  return self.As<Gate>()->count;
}

Value NewLatch(int64_t count) { return NewGate(kCountDownLatchType, AtLeast(0, count)); }
void LatchAwait(Value self) { AwaitZero(self, Patience::Endless()); }
bool LatchAwaitWithin(Value self, int64_t amount, Value unit) {
  return AwaitZero(self, Within(amount, unit));
}
void LatchCountDown(Value self) {
  auto* latch = self.As<Gate>();
  const Locked locked(latch->mutex);
  if (latch->count > 0) --latch->count;
  if (latch->count == 0) latch->line.WakeFirst();
}

namespace {

constexpr Member kLatchMembers[] = {
    KILN_MEMBER("new(int)", NewLatch),
    KILN_MEMBER("void await()", LatchAwait),
    KILN_MEMBER("boolean await(long, TimeUnit)", LatchAwaitWithin),
    KILN_MEMBER("void countDown()", LatchCountDown),
    KILN_MEMBER("long getCount()", GateCount),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCountDownLatchType, kLatchMembers)};

}  // namespace

constinit const Type kCountDownLatchType{.name = "java.util.concurrent.CountDownLatch",
                                         .is_extensible = true};

KILN_MODULE(CountDownLatch, kClasses);

}  // namespace kiln
