// java.util.concurrent.atomic.AtomicInteger, on the functions of atomic_long.cc.
#include "runtime/core/host/member.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

Value NewAtomicInteger(int64_t number) { return MakeCounter(kAtomicIntegerType, number); }
Value NewZeroAtomicInteger() { return NewAtomicInteger(0); }

namespace {

constexpr Slots kSlots{.to_string = CounterText};

constexpr Member kIntegerMembers[] = {KILN_MEMBER("new()", NewZeroAtomicInteger),
                                      KILN_MEMBER("new(int)", NewAtomicInteger),
                                      KILN_COUNTER_MEMBERS("int", "Int")};

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicIntegerType, kIntegerMembers)};

}  // namespace

KILN_MODULE(AtomicInteger, kClasses);

// Unlike the JDK's, it is no Number: arithmetic does not take it.
constinit const Type kAtomicIntegerType{.name = "java.util.concurrent.atomic.AtomicInteger",
                                        .is_extensible = true,
                                        .interfaces = kSerializable,
                                        .slots = &kSlots};

}  // namespace kiln
