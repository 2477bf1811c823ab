// The members of java.lang.Runtime. shutdown.cc runs its hooks.
#include <sched.h>

#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/system.h"
#include "runtime/java/lang/thread.h"

namespace kiln {
namespace {

constinit const Object the_runtime{&kRuntimeType};

HeapUsage UsageForProgram() {
  TouchOutsideWorld("Runtime");
  return CurrentHeapUsage();
}

}  // namespace

constinit const Type kRuntimeType{.name = "java.lang.Runtime"};

int64_t ProcessorCount() {
  TouchOutsideWorld("Runtime/availableProcessors");
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Value RuntimeInstance() { return &the_runtime; }
int64_t RuntimeProcessors(Value /*self*/) { return ProcessorCount(); }
int64_t RuntimeTotalMemory(Value /*self*/) { return UsageForProgram().total_bytes; }
int64_t RuntimeFreeMemory(Value /*self*/) { return UsageForProgram().free_bytes; }
void RuntimeCollect(Value /*self*/) { CollectGarbage(); }
void RuntimeExit(Value /*self*/, int64_t status) { ExitProgram(status); }

int64_t RuntimeMaxMemory(Value /*self*/) {
  const int64_t limit = UsageForProgram().limit_bytes;
  return limit == 0 ? INT64_MAX : limit;
}

namespace {

constexpr Member kRuntimeMembers[] = {
    KILN_MEMBER("static Runtime getRuntime()", RuntimeInstance),
    KILN_MEMBER("int availableProcessors()", RuntimeProcessors),
    KILN_MEMBER("long totalMemory()", RuntimeTotalMemory),
    KILN_MEMBER("long freeMemory()", RuntimeFreeMemory),
    KILN_MEMBER("long maxMemory()", RuntimeMaxMemory),
    KILN_MEMBER("void gc()", RuntimeCollect),
    KILN_MEMBER("void exit(int)", RuntimeExit),
    KILN_MEMBER("void addShutdownHook(Thread)", RuntimeAddShutdownHook),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kRuntimeType, kRuntimeMembers)};

}  // namespace

KILN_MODULE(Runtime, kClasses);

}  // namespace kiln
