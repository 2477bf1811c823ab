// The members of System for its standard streams.
#include "runtime/core/host/member.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/java/lang/system.h"

namespace kiln {
namespace {

constexpr Member kSystemMembers[] = {
    KILN_MEMBER("static InputStream in", SystemIn),
    KILN_MEMBER("static PrintStream out", SystemOut),
    KILN_MEMBER("static PrintStream err", SystemErr),
    KILN_MEMBER("static void setIn(InputStream)", SystemSetIn),
    KILN_MEMBER("static void setOut(PrintStream)", SystemSetOut),
    KILN_MEMBER("static void setErr(PrintStream)", SystemSetErr),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kSystemType, kSystemMembers)};

}  // namespace

KILN_MODULE(StandardStreams, kClasses);

}  // namespace kiln
