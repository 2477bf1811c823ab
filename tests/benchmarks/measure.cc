// Runs a command several times, then prints on stderr the wall time of its fastest run and the
// peak memory of its largest. A shell cannot time a process that lasts under a millisecond.
//
// Usage: measure RUNS PROGRAM [ARGUMENT]...

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

// Reports the cause and returns false unless the command exits with status 0.
bool Run(char** command) {
  pid_t child = 0;
  if (const int error = posix_spawn(&child, command[0], nullptr, nullptr, command, environ)) {
    std::fprintf(stderr, "Cannot start %s: %s\n", command[0], std::strerror(error));
    return false;
  }
  int status = 0;
  if (waitpid(child, &status, 0) == child && status == 0) return true;
  if (WIFSIGNALED(status)) {
    std::fprintf(stderr, "%s died: %s\n", command[0], strsignal(WTERMSIG(status)));
  } else {
    std::fprintf(stderr, "%s exited with status %d\n", command[0], WEXITSTATUS(status));
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const long runs = argc > 2 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (runs < 1) {
    std::fputs("Usage: measure RUNS PROGRAM [ARGUMENT]...\n", stderr);
    return 2;
  }

  using Clock = std::chrono::steady_clock;
  Clock::duration fastest = Clock::duration::max();
  for (long run = 0; run < runs; ++run) {
    const Clock::time_point start = Clock::now();
    if (!Run(argv + 2)) return 1;
    fastest = std::min(fastest, Clock::now() - start);
  }

  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  std::fprintf(stderr, "wall-ms %.3f\npeak-kb %ld\n",
               std::chrono::duration<double, std::milli>(fastest).count(), usage.ru_maxrss);
  return 0;
}
