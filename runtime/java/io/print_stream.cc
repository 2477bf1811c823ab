// java.io.PrintStream. The members that PrintWriter has too are in print_writer.cc.
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/java/io/writers.h"

namespace kiln {

Value NewFlushingPrintStream(Value output, bool flushes_lines) {
  return NewPrintOutput(kPrintStreamType, CheckReceiver(output, kOutputStreamType), flushes_lines);
}
Value NewPrintStream(Value output) { return NewFlushingPrintStream(output, false); }

constinit const Type kPrintStreamType =
    JvmClass({.name = "java.io.PrintStream", .is_extensible = true});

namespace {

constexpr Member kPrintStreamMembers[] = {
    KILN_MEMBER("PrintStream printf(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("PrintStream format(String, Object[])", PrintOutputFormat),
    KILN_MEMBER("new(OutputStream)", NewPrintStream),
    KILN_MEMBER("new(OutputStream, boolean)", NewFlushingPrintStream),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPrintStreamType, kPrintStreamMembers)};

}  // namespace

KILN_MODULE(PrintStream, kClasses);

}  // namespace kiln
