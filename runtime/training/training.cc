// Counts the targets of indirect calls, and writes the profile as the process ends. That may be in
// a signal handler, with other threads still running, so nothing here allocates or locks.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <span>
#include <string>

#include "runtime/training/format.h"
#include "runtime/training/tables.h"

namespace kiln::training {
namespace {

// Found at the start, since the program may change its folder or its environment.
struct Destination {
  pid_t process = getpid();
  std::string path = [] {
    const char* workspace = getenv("BUILD_WORKSPACE_DIRECTORY");  // from `bazel run`
    const std::filesystem::path relative = kiln_training_tables.destination;
    return workspace != nullptr ? workspace / relative : absolute(relative.filename());
  }();
  std::string partial_path = path + "." + std::to_string(process);
};
const Destination& destination = *new Destination;

class Writer {
 public:
  explicit Writer(int file) : file_(file) {}

  Writer& operator<<(std::string_view text) {
    checksum_.Add(text);
    for (const char byte : text) {
      if (size_ == sizeof buffer_) Flush();
      buffer_[size_++] = byte;
    }
    return *this;
  }

  Writer& operator<<(uint64_t number) {
    char digits[sizeof "18446744073709551615"];
    return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
  }

  // Returns whether everything so far has been written.
  bool Flush() {
    for (size_t done = 0; done < size_ && is_whole_;) {
      const ssize_t written = write(file_, buffer_ + done, size_ - done);
      is_whole_ = written > 0;
      done += written;
    }
    size_ = 0;
    return is_whole_;
  }

  uint64_t checksum() const { return checksum_.value; }

 private:
  int file_;
  char buffer_[1024];
  size_t size_ = 0;
  bool is_whole_ = true;
  Checksum checksum_;
};

std::span<const CountedFunction> Functions() {
  return {kiln_training_tables.functions, kiln_training_tables.function_size};
}

void WriteTargets(Writer& out, size_t call, const CallTargets& targets) {
  for (size_t i = 0; i < CallTargets::kSize; ++i) {
    if (targets.functions[i] == nullptr) continue;
    const auto target =
        std::ranges::find(Functions(), targets.functions[i], &CountedFunction::address);
    if (target == Functions().end()) continue;  // it is in a C library, or compiled from a regex
    out << kTargetLine << " " << call << " " << targets.counts[i] << " " << target->name << "\n";
  }
}

bool WriteProfile(int file) {
  Writer out(file);
  out << kHeading << " " << kVersion << "\n";
  for (const CountedFunction& function : Functions()) {
    if (function.counts[0] == 0) continue;
    out << kFunctionLine << " " << function.outline << " " << function.name << "\n" << kCountsLine;
    for (const uint64_t count : std::span(function.counts, function.count_size))
      out << " " << count;
    out << "\n";
    for (size_t call = 0; call < function.call_size; ++call) {
      WriteTargets(out, call, function.calls[call]);
    }
  }
  for (const auto& [place, count] :
       std::span(kiln_training_tables.lines, kiln_training_tables.line_size)) {
    if (*count != 0) out << kSourceLine << " " << *count << " " << place << "\n";
  }
  const uint64_t checksum = out.checksum();
  return (out << kEndLine << " " << checksum << "\n").Flush();
}

// An earlier profile stays until the new one is whole.
bool SaveProfile() {
  const char* partial = destination.partial_path.c_str();
  const int file = open(partial, O_WRONLY | O_CREAT | O_TRUNC, 0666);
  const bool is_saved = file >= 0 && WriteProfile(file) && close(file) == 0 &&
                        rename(partial, destination.path.c_str()) == 0;
  Writer message(STDERR_FILENO);
  if (is_saved) {
    message << "Wrote the profile " << destination.path << "\n";
  } else {
    message << "Could not write the profile " << destination.path << ": " << strerror(errno)
            << "\n";
    unlink(partial);
  }
  message.Flush();
  return is_saved;
}

// Only the first thread to exit goes on, and no signal cuts it short.
void BecomeTheOneToExit() {
  static constinit bool is_exiting = false;
  sigset_t signals;
  sigfillset(&signals);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  if (!__atomic_exchange_n(&is_exiting, true, __ATOMIC_SEQ_CST)) return;
  for (;;) pause();
}

}  // namespace
}  // namespace kiln::training

// Threads may lose one another's counts, which does a profile no harm.
void KilnCountTarget(kiln::training::CallTargets* targets, const void* function) {
  const auto* known = std::ranges::find(targets->functions, function);
  if (known != std::end(targets->functions)) {
    ++targets->counts[known - targets->functions];
    return;
  }
  // Strangers wear down the rarest target, so that those of start-up do not hold all the places.
  uint64_t* rarest = std::ranges::min_element(targets->counts);
  const uint64_t count = __atomic_load_n(rarest, __ATOMIC_RELAXED);
  if (count <= 1) targets->functions[rarest - targets->counts] = function;
  *rarest = std::max<uint64_t>(count, 2) - 1;
}

// Every way out of a program ends in _exit, and the linker sends its calls here.
extern "C" [[noreturn]] void __real__exit(int status);
extern "C" [[noreturn]] void __wrap__exit(int status) {
  if (getpid() == kiln::training::destination.process) {
    kiln::training::BecomeTheOneToExit();
    if (!kiln::training::SaveProfile() && status == EXIT_SUCCESS) status = EXIT_FAILURE;
  }
  __real__exit(status);
}
