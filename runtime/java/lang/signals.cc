// The handlers of the signals that end a program. All that they call is safe in a handler.
#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>

#include "runtime/java/io/file.h"
#include "runtime/java/io/standard_streams.h"
#include "runtime/java/lang/exit.h"

namespace kiln {
namespace {

constexpr int kSignalledStatus = 128;
constexpr unsigned kSecondsForLastWrite = 2;

constinit pid_t handling_process = 0;
constinit int exit_status = 0;  // 0 until a signal comes
constinit bool is_deferring = false;
constinit sem_t signal_has_come{};

void Handle(int number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(number, &action, nullptr);
}

void OnExitSignal(int number) {
  if (!HandlesSignals()) {
    Handle(number, SIG_DFL);
    raise(number);
    return;
  }
  // Only the first counts, since a signal is often sent both to a process and to its group.
  const int status = kSignalledStatus + number;
  int none = 0;
  if (!__atomic_compare_exchange_n(&exit_status, &none, status, false, __ATOMIC_SEQ_CST,
                                   __ATOMIC_SEQ_CST)) {
    return;
  }
  if (__atomic_load_n(&is_deferring, __ATOMIC_ACQUIRE)) {
    sem_post(&signal_has_come);
    return;
  }
  ExitSoon(status);
  if (delete_doomed_files != nullptr) delete_doomed_files();
  SalvageStandardStreams();
  _exit(status);
}

}  // namespace

void HandleSignals() {
  handling_process = getpid();
  // A closed pipe ends the program only if that is its standard output or error.
  Handle(SIGPIPE, SIG_IGN);
  on_closed_pipe = [] { OnExitSignal(SIGPIPE); };
  Handle(SIGXFSZ, SIG_IGN);
  for (const int number : {SIGHUP, SIGINT, SIGTERM}) {
    struct sigaction earlier{};
    sigaction(number, nullptr, &earlier);
    if (earlier.sa_handler == SIG_DFL) Handle(number, OnExitSignal);
  }
}

bool HandlesSignals() { return getpid() == handling_process; }

void DeferExitSignals() {
  sem_init(&signal_has_come, 0, 0);
  __atomic_store_n(&is_deferring, true, __ATOMIC_RELEASE);
}

int AwaitExitSignal() {
  TEMP_FAILURE_RETRY(sem_wait(&signal_has_come));
  return __atomic_load_n(&exit_status, __ATOMIC_SEQ_CST);
}

void ExitSoon(int status) {
  __atomic_store_n(&exit_status, status, __ATOMIC_SEQ_CST);
  Handle(SIGALRM, [](int) { _exit(__atomic_load_n(&exit_status, __ATOMIC_SEQ_CST)); });
  alarm(kSecondsForLastWrite);
}

}  // namespace kiln
