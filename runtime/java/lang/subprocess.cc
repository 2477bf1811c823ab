// The system calls under java.lang.Process: starting, signalling and awaiting a child, and its
// pipes. stdlib/java/lang/child_process.clj owns the ids and the descriptors.
#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <vector>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/file_streams.h"

namespace kiln {
namespace {

constexpr char kOperation[] = "another process";
constexpr int kSignalledStatus = 128;  // plus the signal's number, as shells and the JVM report it

[[noreturn]] void ThrowExecFailure(int error) {
  ThrowNew(kIOExceptionType, "Exec failed, error: %d (%s) ", error, ErrorText(error));
}

// The directory that a child starts in.
class Directory {
 public:
  // Nil is that of this process.
  explicit Directory(Value file) {
    if (file.IsNil()) return;
    const std::string path = SystemPath(file);
    descriptor_ = AboveStandardStreams(open(path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (descriptor_ < 0) ThrowExecFailure(errno);
  }
  Directory(const Directory&) = delete;
  Directory& operator=(const Directory&) = delete;
  ~Directory() {
    if (descriptor_ != AT_FDCWD) close(descriptor_);
  }

  void EnterIn(posix_spawn_file_actions_t& actions) const {
    if (descriptor_ != AT_FDCWD) posix_spawn_file_actions_addfchdir_np(&actions, descriptor_);
  }

  // 0, or the errno that running `path` from here would give.
  int CheckProgram(const std::string& path) const {
    struct stat status{};
    if (fstatat(descriptor_, path.c_str(), &status, 0) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return EACCES;
    return faccessat(descriptor_, path.c_str(), X_OK, 0) == 0 ? 0 : errno;
  }

 private:
  int descriptor_ = AT_FDCWD;
};

// As on the JVM, the PATH is that of this process, whatever the child is given. posix_spawnp would
// not tell which file it found, and the shell needs that for a script without "#!".
std::string FindProgram(const std::string& name, const Directory& directory) {
  if (name.empty() || name.find('/') != std::string::npos) {
    if (const int error = directory.CheckProgram(name)) ThrowExecFailure(error);
    return name;
  }
  const char* variable = getenv("PATH");
  const std::string folders = std::string(variable != nullptr ? variable : "/bin:/usr/bin") + ':';
  int failure = ENOENT;
  for (size_t start = 0, end = 0; start < folders.size(); start = end + 1) {
    end = folders.find(':', start);
    std::string path = (end == start ? "." : folders.substr(start, end - start)) + '/' + name;
    const int error = directory.CheckProgram(path);
    if (error == 0) return path;
    if (error == EACCES) failure = error;
  }
  ThrowExecFailure(failure);
}

std::vector<std::string> TextsOf(Value strings) {
  std::vector<std::string> texts;
  for (const Value string : Each(strings)) texts.push_back(ToUtf8(string));
  return texts;
}

std::vector<char*> PointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Returns 0 or an errno. `streams` are the child's three standard descriptors.
int Spawn(pid_t& child, const std::string& path, char* const* arguments, char* const* variables,
          const Directory& directory, const int64_t (&streams)[3]) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  directory.EnterIn(actions);
  for (int number = 0; number <= STDERR_FILENO; ++number) {
    if (streams[number] == number) continue;
    posix_spawn_file_actions_adddup2(&actions, streams[number], number);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

  sigset_t none;
  sigemptyset(&none);
  sigset_t ignored_here = none;
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  const int error = posix_spawn(&child, path.c_str(), &actions, &attributes, arguments, variables);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

// A parent may have left SIGCHLD ignored, and the system then discards the status of each child.
void KeepExitStatuses() {
  struct sigaction current{};
  sigaction(SIGCHLD, nullptr, &current);
  if (current.sa_handler == SIG_IGN) signal(SIGCHLD, SIG_DFL);
}

}  // namespace

// `environment` holds "NAME=value" Strings, and `folder` is a File; nil inherits either.
int64_t SubprocessStart(Value command, Value environment, Value folder, int64_t input,
                        int64_t output, int64_t errors) {
  TouchOutsideWorld(kOperation);
  std::vector<std::string> arguments = TextsOf(command);
  if (arguments.empty()) ThrowExecFailure(ENOENT);
  std::vector<std::string> texts = TextsOf(environment);
  const std::vector<char*> given = PointersTo(texts);
  char* const* variables = environment.IsNil() ? environ : given.data();
  const Directory directory(folder);
  const std::string path = FindProgram(arguments[0], directory);
  KeepExitStatuses();

  pid_t child = 0;
  const int64_t streams[] = {input, output, errors};
  int error = Spawn(child, path, PointersTo(arguments).data(), variables, directory, streams);
  if (error == ENOEXEC) {
    arguments[0] = path;
    arguments.insert(arguments.begin(), "/bin/sh");
    error = Spawn(child, arguments[0], PointersTo(arguments).data(), variables, directory, streams);
  }
  if (error != 0) ThrowExecFailure(error);
  return child;
}

// The child keeps its id until it is reaped, so that a signal cannot reach another process.
void SubprocessAwaitExit(int64_t id) {
  RestDuring(
      [](void* data) -> void* {
        siginfo_t details{};
        TEMP_FAILURE_RETRY(
            waitid(P_PID, *static_cast<int64_t*>(data), &details, WEXITED | WNOWAIT));
        return nullptr;
      },
      &id);
}
// The exit status, or -1 if C code has reaped the child.
int64_t SubprocessReap(int64_t id) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(id, &status, 0)) < 0) return -1;
  return WIFSIGNALED(status) ? kSignalledStatus + WTERMSIG(status) : WEXITSTATUS(status);
}
bool SubprocessStop(int64_t id, bool is_forced) {
  TouchOutsideWorld(kOperation);
  const bool names_one_process = id > 0 && id <= INT32_MAX;
  return names_one_process && kill(id, is_forced ? SIGKILL : SIGTERM) == 0;
}

int64_t SubprocessOwnId() {
  TouchOutsideWorld("ProcessHandle/current");
  return getpid();
}
int64_t SubprocessTicksPerSecond() { return sysconf(_SC_CLK_TCK); }

// A vector of the end to read and the end to write.
Value SubprocessPipe() {
  TouchOutsideWorld(kOperation);
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) ThrowIoError(errno);
  for (int& end : ends) end = AboveStandardStreams(end);
  if (ends[0] < 0 || ends[1] < 0) {
    for (const int end : ends) close(end);
    ThrowIoError(EMFILE);
  }
  return NewVector({{BoxLong(ends[0]), BoxLong(ends[1])}});
}
int64_t SubprocessOpen(Value file, bool writes, bool appends) {
  const std::string path = SystemPath(file);
  const int flags = !writes ? O_RDONLY : O_WRONLY | O_CREAT | (appends ? O_APPEND : O_TRUNC);
  const bool is_folder = FileIsDirectory(file);
  const int descriptor =
      is_folder
          ? -1
          : AboveStandardStreams(TEMP_FAILURE_RETRY(open(path.c_str(), flags | O_CLOEXEC, 0666)));
  if (descriptor >= 0) return descriptor;
  ThrowNew(kFileNotFoundExceptionType, "%s (%s)", path.c_str(),
           ErrorText(is_folder ? EISDIR : errno));
}

// 0 at the end.
int64_t SubprocessRead(int64_t descriptor, Value bytes, int64_t offset, int64_t length) {
  auto* room = const_cast<uint8_t*>(ArrayUnits(bytes, offset, length).narrow());
  const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, room, length));
  if (count < 0) ThrowIoError(errno);
  return count;
}
int64_t SubprocessAvailable(int64_t descriptor) {
  int count = 0;
  return ioctl(descriptor, FIONREAD, &count) == 0 ? count : 0;
}
void SubprocessWrite(int64_t descriptor, Value bytes, int64_t offset, int64_t length) {
  if (const int error = WriteDescriptor(descriptor, ArrayUnits(bytes, offset, length))) {
    ThrowIoError(error);
  }
}
void SubprocessClose(int64_t descriptor) { close(descriptor); }

extern const Type kSubprocessesType;
constinit const Type kSubprocessesType{.name = "kiln.lang.Subprocesses"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long start(Object, Object, File, long, long, long)", SubprocessStart),
    KILN_MEMBER("static void awaitExit(long)", SubprocessAwaitExit),
    KILN_MEMBER("static long reap(long)", SubprocessReap),
    KILN_MEMBER("static boolean stop(long, boolean)", SubprocessStop),
    KILN_MEMBER("static long ownId()", SubprocessOwnId),
    KILN_MEMBER("static long ticksPerSecond()", SubprocessTicksPerSecond),
    KILN_MEMBER("static Object pipe()", SubprocessPipe),
    KILN_MEMBER("static long open(File, boolean, boolean)", SubprocessOpen),
    KILN_MEMBER("static long read(long, Object, long, long)", SubprocessRead),
    KILN_MEMBER("static long available(long)", SubprocessAvailable),
    KILN_MEMBER("static void write(long, Object, long, long)", SubprocessWrite),
    KILN_MEMBER("static void close(long)", SubprocessClose),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kSubprocessesType, kMembers)};

}  // namespace

KILN_MODULE(Subprocess, kClasses);

}  // namespace kiln
