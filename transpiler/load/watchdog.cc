#include "transpiler/load/watchdog.h"

#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {
namespace {

constinit std::chrono::microseconds time_allowed{0};
// It is worded in advance, since a signal handler cannot allocate.
constinit std::atomic<const std::string*> current_report = nullptr;
constinit std::string preamble;

void Expire(int /*signal*/) {
  const std::string* report = current_report;
  if (report == nullptr) return;
  WriteDescriptor(STDERR_FILENO, std::string_view(*report));
  _exit(EXIT_FAILURE);
}

// Starts the clock again, or stops it if `report` is null.
void Watch(const std::string* report) {
  if (time_allowed.count() == 0) return;
  const int64_t microseconds = report != nullptr ? time_allowed.count() : 0;
  const itimerval timer{
      .it_value = {microseconds / std::micro::den, microseconds % std::micro::den}};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
  current_report = report;
}

}  // namespace

void Watchdog::Enable(std::chrono::milliseconds allowance) {
  time_allowed = allowance;
  std::signal(SIGVTALRM, Expire);
}

void Watchdog::SayFirst(std::string text) { preamble = std::move(text); }

Watchdog::Watchdog(const SourceForm& source, const char* culprit)
    : outer_report_(current_report),
      report_(preamble + StrText(source.file->path) + ":" + std::to_string(source.position.line) +
              ":" + std::to_string(source.position.column) + ": error: " + culprit +
              " runs for too long at build time\n") {
  Watch(&report_);
}

Watchdog::~Watchdog() { Watch(outer_report_); }

}  // namespace kiln
