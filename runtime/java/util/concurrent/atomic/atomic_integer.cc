// java.util.concurrent.atomic.AtomicInteger, on the functions of atomic_long.cc.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/other_number.h"
#include "runtime/java/util/concurrent/atomic/atomic.h"

namespace kiln {

Value NewAtomicInteger(int64_t number) { return MakeCounter(kAtomicIntegerType, number); }
Value NewZeroAtomicInteger() { return NewAtomicInteger(0); }

namespace {

constexpr OtherNumberSlots kSlots{{.to_string = CounterText}, CounterGet};

constexpr Member kIntegerMembers[] = {KILN_MEMBER("new()", NewZeroAtomicInteger),
                                      KILN_MEMBER("new(int)", NewAtomicInteger),
                                      KILN_COUNTER_MEMBERS("int", "Int")};

constexpr HostClass kClasses[] = {KILN_CLASS(kAtomicIntegerType, kIntegerMembers)};

}  // namespace

KILN_MODULE(AtomicInteger, kClasses);

constinit const Type kAtomicIntegerType = JvmClass(
    {.name = "java.util.concurrent.atomic.AtomicInteger", .is_extensible = true, .slots = &kSlots});

}  // namespace kiln
