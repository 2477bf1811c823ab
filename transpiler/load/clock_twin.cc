#include "transpiler/load/clock_twin.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "runtime/core/call.h"
#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/tree/forms.h"

namespace kiln {
namespace {

// One is long past and one far off, and they differ in every field: a Sunday night in September
// 2001, and a Wednesday afternoon in February 2104.
constexpr int64_t kOwnMillis = 1'000'000'000'123;
constexpr int64_t kMillisOfTwin = 4'233'569'593'868;

constinit bool may_start = false;
constinit int channel = -1;
constinit pid_t twin = -1;  // zero in the twin itself

bool StartTwin() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) return false;
  twin = fork();
  channel = ends[twin == 0 ? 1 : 0];
  close(ends[twin == 0 ? 0 : 1]);
  if (twin < 0) close(channel);
  if (twin == 0) dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  return twin >= 0;
}

// Unlike a hash, it counts metadata, and the order of a map.
uint64_t DigestOf(Value form) {
  constexpr uint64_t kFactor = 0x9E37'79B9'7F4A'7C15;
  CheckStack();
  const bool is_collection = Implements(form, Interface::kIPersistentCollection);
  uint64_t digest = is_collection ? 1 : Hash(form);
  if (!is_collection && !IsSymbol(form)) return digest;
  if (const Value meta = Meta(form); !meta.IsNil()) digest = digest * kFactor + DigestOf(meta);
  for (const Value item : Each(is_collection ? form : kNil)) {
    digest = (digest ^ digest >> 29) * kFactor + DigestOf(item);
  }
  return digest;
}

bool Exchange(uint64_t own) {
  uint64_t other = 0;
  TEMP_FAILURE_RETRY(send(channel, &own, sizeof own, MSG_NOSIGNAL));
  const bool has_answer = TEMP_FAILURE_RETRY(recv(channel, &other, sizeof other, 0)) > 0;
  if (!has_answer && twin == 0) _exit(EXIT_FAILURE);
  return has_answer && other == own;
}

}  // namespace

AllowingTwin::AllowingTwin() { may_start = true; }

AllowingTwin::~AllowingTwin() {
  may_start = false;
  if (twin == 0) _exit(EXIT_SUCCESS);
  if (twin < 0) return;
  close(channel);
  kill(twin, SIGKILL);
  waitpid(twin, nullptr, 0);
  twin = -1;
}

void ForbidNewTwin() { may_start = false; }

std::optional<int64_t> MadeUpMillis() {
  if (twin < 0 && !(may_start && StartTwin())) return std::nullopt;
  return twin == 0 ? kMillisOfTwin : kOwnMillis;
}

bool AgreesWithTwin(Value form) { return twin < 0 || Exchange(DigestOf(form)); }

Value ExpandInStepWithTwin(Value macro, Value arguments) {
  Value expansion;
  uint64_t digest = 0;  // which stays if the macro fails
  try {
    expansion = Apply(macro, arguments);
    if (IsSeq(expansion)) Count(expansion);  // A lazy one may be the first to read the clock.
    if (twin >= 0) digest = DigestOf(expansion);
  } catch (...) {
    if (twin < 0 || Exchange(digest)) throw;
    throw NotAtBuildTime{kDependsOnClock};
  }
  if (twin >= 0 && !Exchange(digest)) throw NotAtBuildTime{kDependsOnClock};
  return expansion;
}

}  // namespace kiln
