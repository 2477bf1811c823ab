// Running another program to its end, for clojure.java.shell.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/state/waiting.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {
namespace {

constexpr int kStandardStreams = 3;
constexpr int kSignalledStatus = 128;  // plus the signal's number, as shells and the JVM report it
// An interrupt cannot end a system call, so a wait looks for one this often.
constexpr int kLongestPauseMilliseconds = 20;

// Connects this process to one standard stream of the child.
class Pipe {
 public:
  explicit Pipe(int stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) ThrowIoError(errno);
    theirs = ends[stream == STDIN_FILENO ? 0 : 1];
    ours = ends[stream == STDIN_FILENO ? 1 : 0];
    fcntl(ours, F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    Close(ours);
    Close(theirs);
  }

  static void Close(int& end) {
    if (end >= 0) close(end);
    end = -1;
  }

  int ours;
  int theirs;
  std::string received;
};

// A collection of Strings in the form of `argv`.
class StringList {
 public:
  explicit StringList(Value strings) {
    for (const Value string : Each(strings)) {
      texts_.push_back(ToUtf8(string));
      if (texts_.back().find('\0') != std::string::npos) {
        ThrowNew(kIOExceptionType, "A command cannot hold a null character");
      }
    }
    for (std::string& text : texts_) pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
  }

  char* const* pointers() const { return pointers_.data(); }

 private:
  std::vector<std::string> texts_;
  std::vector<char*> pointers_;
};

pid_t Spawn(Value command, Value environment, Value directory, Pipe* pipes) {
  const StringList arguments(command);
  const StringList variables(environment);
  const char* program = arguments.pointers()[0];
  if (program == nullptr) ThrowNew(kIllegalArgumentExceptionType, "Empty command");
  const std::string path = directory.IsNil() ? "." : SystemPath(directory);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < kStandardStreams; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, pipes[stream].theirs, stream);
  }
  posix_spawn_file_actions_addchdir_np(&actions, path.c_str());

  // This process ignores these, which a child would inherit.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  sigaddset(&restored, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error = posix_spawnp(&child, program, &actions, &attributes, arguments.pointers(),
                                 environment.IsNil() ? environ : variables.pointers());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    ThrowNew(kIOExceptionType, "Cannot run program \"%s\": %s", program, ErrorText(error));
  }
  for (int stream = 0; stream < kStandardStreams; ++stream) Pipe::Close(pipes[stream].theirs);
  return child;
}

// Feeds the child and drains it at the same time, since it may block on any of its pipes.
void Exchange(Pipe* pipes, TextView input) {
  while (pipes[0].ours >= 0 || pipes[1].ours >= 0 || pipes[2].ours >= 0) {
    pollfd waiting[] = {
        {pipes[0].ours, POLLOUT, 0}, {pipes[1].ours, POLLIN, 0}, {pipes[2].ours, POLLIN, 0}};
    CheckInterrupt();
    if (poll(waiting, kStandardStreams, kLongestPauseMilliseconds) < 0 && errno != EINTR) {
      ThrowIoError(errno);
    }
    for (int stream = 0; stream < kStandardStreams; ++stream) {
      if (waiting[stream].revents == 0) continue;
      Pipe& pipe = pipes[stream];
      char chunk[kStreamBufferSize];
      const ssize_t count = stream == STDIN_FILENO ? write(pipe.ours, input.narrow(), input.size())
                                                   : read(pipe.ours, chunk, sizeof chunk);
      if (count <= 0) {
        if (count == 0 || (errno != EINTR && errno != EAGAIN)) Pipe::Close(pipe.ours);
      } else if (stream == STDIN_FILENO) {
        input = input.From(count);
      } else {
        pipe.received.append(chunk, count);
      }
    }
  }
}

// As on the JVM, a child runs on when the wait for it is interrupted. A later one reaps it.
class Child {
 public:
  explicit Child(pid_t id) : id_(id) {}
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    static constinit Mutex mutex;
    const Locked locked(mutex);
    std::vector<pid_t>& abandoned = Abandoned();
    if (!has_exited_) abandoned.push_back(id_);
    std::erase_if(abandoned, [](pid_t id) { return waitpid(id, nullptr, WNOHANG) != 0; });
  }

  int64_t AwaitExit() {
    // A child has usually closed its pipes by exiting, so the first pauses are short.
    constexpr int64_t kFirstPause = 10'000;
    constexpr int64_t kLongestPause = kLongestPauseMilliseconds * kNanosecondsPerMillisecond;
    int status = 0;
    for (int64_t pause = kFirstPause;; pause = std::min(2 * pause, kLongestPause)) {
      const pid_t exited = waitpid(id_, &status, WNOHANG);
      if (exited < 0) ThrowIoError(errno);
      if (exited != 0) break;
      SleepUntil(DeadlineAfter(pause, 1));
    }
    has_exited_ = true;
    return WIFSIGNALED(status) ? kSignalledStatus + WTERMSIG(status) : WEXITSTATUS(status);
  }

 private:
  static std::vector<pid_t>& Abandoned() {
    static auto& ids = *new std::vector<pid_t>;
    return ids;
  }

  pid_t id_;
  bool has_exited_ = false;
};

}  // namespace

// `environment` holds "NAME=value" Strings, and `directory` is a File; nil inherits either.
// Returns a vector of the exit status and the byte[]s of standard output and standard error.
Value RunSubprocess(Value command, Value environment, Value directory, Value input) {
  TouchOutsideWorld("another process");
  const TextView bytes = ArrayUnits(input);
  Pipe pipes[] = {Pipe(STDIN_FILENO), Pipe(STDOUT_FILENO), Pipe(STDERR_FILENO)};
  Child child(Spawn(command, environment, directory, pipes));
  Exchange(pipes, bytes);
  return NewVector({{BoxInt(child.AwaitExit()), NewByteArray(std::string_view(pipes[1].received)),
                     NewByteArray(std::string_view(pipes[2].received))}});
}

extern const Type kSubprocessesType;
constinit const Type kSubprocessesType{.name = "kiln.lang.Subprocesses"};

namespace {

constexpr Member kSubprocessesMembers[] = {
    KILN_MEMBER("static Object run(Object, Object, File, byte[])", RunSubprocess)};
constexpr HostClass kClasses[] = {KILN_CLASS(kSubprocessesType, kSubprocessesMembers)};

}  // namespace

KILN_MODULE(Subprocess, kClasses);

}  // namespace kiln
