// The members of java.lang.Runtime. shutdown.cc runs its hooks.
#include <unistd.h>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/machine.h"
#include "runtime/core/outside_world.h"
#include "runtime/java/lang/exit.h"
#include "runtime/java/lang/system.h"
#include "runtime/java/lang/thread.h"

namespace kiln {

extern const Type kHeapType;

namespace {

constinit const Object the_runtime{&kRuntimeType};

HeapUsage UsageForProgram() {
  TouchOutsideWorld("Runtime");
  return CurrentHeapUsage();
}

}  // namespace

constinit const Type kRuntimeType{.name = "java.lang.Runtime"};
constinit const Type kHeapType{.name = "kiln.lang.Heap"};

int64_t ProcessorCount() {
  TouchOutsideWorld("Runtime/availableProcessors");
  return UsableProcessors();
}

Value RuntimeInstance() { return &the_runtime; }
int64_t RuntimeProcessors(Value /*self*/) { return ProcessorCount(); }
int64_t RuntimeTotalMemory(Value /*self*/) { return UsageForProgram().total_bytes; }
int64_t RuntimeFreeMemory(Value /*self*/) { return UsageForProgram().free_bytes; }
void RuntimeCollect(Value /*self*/) { CollectAndShrink(); }
void RuntimeExit(Value /*self*/, int64_t status) { ExitProgram(status); }
void RuntimeHalt(Value /*self*/, int64_t status) {
  TouchOutsideWorld("Runtime/halt");
  _exit(static_cast<int>(status));
}

int64_t RuntimeMaxMemory(Value /*self*/) { return UsageForProgram().limit_bytes; }

// For kiln.heap, which names them.
Value HeapFigures() {
  const HeapUsage usage = UsageForProgram();
  const Value figures[] = {
      BoxLong(usage.total_bytes),       BoxLong(usage.live_bytes),
      BoxLong(usage.limit_bytes),       BoxLong(usage.allocated_bytes),
      BoxLong(usage.collections),       BoxLong(usage.full_collections),
      BoxLong(usage.pause_nanoseconds), BoxLong(usage.longest_pause_nanoseconds)};
  return NewVector(figures);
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
    KILN_MEMBER("boolean removeShutdownHook(Thread)", RuntimeRemoveShutdownHook),
    KILN_MEMBER("void halt(int)", RuntimeHalt),
};

constexpr Member kHeapMembers[] = {KILN_MEMBER("static Object figures()", HeapFigures)};

constexpr HostClass kClasses[] = {KILN_CLASS(kRuntimeType, kRuntimeMembers),
                                  KILN_CLASS(kHeapType, kHeapMembers)};

}  // namespace

KILN_MODULE(Runtime, kClasses);

}  // namespace kiln
