// Ctrl-C, standard input and the line editor.
#include <poll.h>
#include <semaphore.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

extern "C" {
#include <linenoise.h>
}

#include "repl/natives.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"

namespace kiln::repl {
namespace {

// A handler can do little more than post this.
sem_t ctrl_c_presses;

size_t ReadUnlessInterrupted(Stream& stream, void* bytes, size_t capacity) {
  constexpr int kMillisecondsBetweenChecks = 20;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  while (poll(&input, 1, kMillisecondsBetweenChecks) <= 0) CheckInterrupt();
  return ReadDescriptor(stream, bytes, capacity);
}

constexpr StreamOperations kInputOperations{.read = ReadUnlessInterrupted,
                                            .available = AvailableInDescriptor};

// No exception may pass through the editor, which is C and has the terminal in raw mode.
void Complete(const char* before_cursor, linenoiseCompletions* answers, void* function) {
  try {
    for (const Value text :
         Each(Invoke(*static_cast<Value*>(function), NewString(before_cursor)))) {
      linenoiseAddCompletion(answers, ToUtf8(text).c_str());
    }
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch): with no answer, the editor beeps
  }
}

}  // namespace

void CatchCtrlC() {
  sem_init(&ctrl_c_presses, 0, 0);
  // glibc's `signal` restarts the calls that a signal breaks into.
  std::signal(SIGINT, [](int) { sem_post(&ctrl_c_presses); });
}

void AwaitCtrlC() { TEMP_FAILURE_RETRY(sem_wait(&ctrl_c_presses)); }

Value StandardInput() {
  auto* stream = NewStream<FileStream>(kFileInputStreamType, kInputOperations);
  stream->descriptor = STDIN_FILENO;
  return stream;
}

bool CanEditLines() {
  const char* name = std::getenv("TERM");
  const std::string_view terminal = name == nullptr ? "" : name;
  return isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0 && terminal != "dumb" &&
         terminal != "emacs";
}

Value EditLine(Value prompt, Value complete) {
  linenoiseSetMultiLine(1);  // A long line wraps, and does not scroll.
  linenoiseSetCompletionCallback(Complete, &complete);
  const std::string shown = ToUtf8(prompt);
  errno = 0;
  const std::unique_ptr<char, void (*)(void*)> line(linenoise(shown.c_str()), std::free);
  const bool is_cancelled = errno == EAGAIN;
  std::fflush(stdout);
  if (line != nullptr) return NewString(line.get());
  if (is_cancelled) Throw(NewThrowable(kInterruptedExceptionType, kNil));
  return kNil;
}

void AddToHistory(Value line) {
  constexpr int kMostEntries = 1000;
  if (linenoiseHistoryGetMaxLen() != kMostEntries) linenoiseHistorySetMaxLen(kMostEntries);
  linenoiseHistoryAdd(ToUtf8(line).c_str());
}

int64_t TerminalColumns() {
  constexpr int kUsualColumns = 80;
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                         : kUsualColumns;
}

}  // namespace kiln::repl
