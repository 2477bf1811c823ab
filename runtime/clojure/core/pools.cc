// kiln.lang.Pools: the primitives for the threads of agents and of `tap>`.
#include "runtime/clojure/lang/atom.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/executors.h"

namespace kiln {

extern const Type kPoolsType;

constinit const Type kPoolsType{.name = "kiln.lang.Pools"};

// An atom of the functions that `tap>` calls. As a `def` it would cost every program's start-up.
Value TapRegistry() {
  static const Value registry = NewAtom(NewHashSet({}));
  return registry;
}

namespace {

constexpr Member kPoolsMembers[] = {
    KILN_MEMBER("static ExecutorService send()", SendPool),
    KILN_MEMBER("static ExecutorService sendOff()", SendOffPool),
    KILN_MEMBER("static void setSend(ExecutorService)", SetSendPool),
    KILN_MEMBER("static void setSendOff(ExecutorService)", SetSendOffPool),
    KILN_MEMBER("static void shutDown()", ShutDownAgentPools),
    KILN_MEMBER("static boolean offerToTapThread(Runnable)", OfferToTapThread),
    KILN_MEMBER("static Object taps()", TapRegistry),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPoolsType, kPoolsMembers)};

}  // namespace

KILN_MODULE(CorePools, kClasses);

}  // namespace kiln
