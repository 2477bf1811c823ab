// What java.io.Console asks of the terminal.
#include <termios.h>
#include <unistd.h>

#include <cerrno>

#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {

bool ConsoleIsAttached() {
  TouchOutsideWorld("System/console");
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
}

// Returns the setting as it was.
bool ConsoleSetEcho(bool echoes) {
  TouchOutsideWorld("System/console");
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) ThrowIoError(errno);
  const bool echoed = (modes.c_lflag & ECHO) != 0;
  modes.c_lflag = echoes ? modes.c_lflag | ECHO : modes.c_lflag & ~ECHO;
  if (TEMP_FAILURE_RETRY(tcsetattr(STDIN_FILENO, TCSANOW, &modes)) != 0) ThrowIoError(errno);
  return echoed;
}

extern const Type kConsolesType;
constinit const Type kConsolesType{.name = "kiln.lang.Consoles"};

namespace {

constexpr Member kMembers[] = {KILN_MEMBER("static boolean isAttached()", ConsoleIsAttached),
                               KILN_MEMBER("static boolean setEcho(boolean)", ConsoleSetEcho)};
constexpr HostClass kClasses[] = {KILN_CLASS(kConsolesType, kMembers)};

}  // namespace

KILN_MODULE(Consoles, kClasses);

}  // namespace kiln
