#include "tests/repl/repl_process.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace kiln::test {
namespace {

namespace fs = std::filesystem;

// Only so that a test that hangs can show what it has read.
constexpr int kPatienceMilliseconds = 120'000;

[[noreturn]] void BecomeRepl(const fs::path& workspace, const std::string& program,
                             std::vector<std::string> words) {
  setenv("BUILD_WORKSPACE_DIRECTORY", workspace.c_str(), 1);
  setenv("BUILD_WORKING_DIRECTORY", (workspace / "tests").c_str(), 1);
  setenv("HOME", workspace.c_str(), 1);
  setenv("TERM", "xterm", 1);
  words.insert(words.begin(), program);
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  execv(argv[0], argv.data());
  _exit(EXIT_FAILURE);
}

}  // namespace

Incoming::~Incoming() { close(descriptor_); }

bool Incoming::ReadMore() {
  pollfd wanted{.fd = descriptor_, .events = POLLIN, .revents = 0};
  if (poll(&wanted, 1, kPatienceMilliseconds) == 0) {
    throw std::runtime_error("Nothing came after: " + unread_);
  }
  char buffer[1 << 16];
  const ssize_t count = read(descriptor_, buffer, sizeof buffer);
  if (count > 0) unread_.append(buffer, count);
  return count > 0;
}

std::string Incoming::Through(std::string_view text) {
  for (size_t start = 0; unread_.find(text, start) == std::string::npos;) {
    start = unread_.size() - std::min(unread_.size(), text.size());
    if (!ReadMore()) throw std::runtime_error("No " + std::string(text) + " in: " + unread_);
  }
  return Take(unread_.find(text) + text.size());
}

std::string Incoming::Take(size_t count) {
  while (unread_.size() < count) {
    if (!ReadMore()) throw std::runtime_error("The end came after: " + unread_);
  }
  std::string taken = unread_.substr(0, count);
  unread_.erase(0, count);
  return taken;
}

std::string Incoming::ToEnd() {
  while (ReadMore()) continue;
  return Take(unread_.size());
}

void WriteAll(int descriptor, std::string_view text) {
  ASSERT_EQ(write(descriptor, text.data(), text.size()), static_cast<ssize_t>(text.size()));
}

std::string ReadFile(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

fs::path Workspace() {
  const auto* test = testing::UnitTest::GetInstance()->current_test_info();
  fs::path workspace = fs::canonical(testing::TempDir()) / test->test_suite_name() / test->name();
  if (fs::create_directories(workspace / "tests/repl/src/shop")) {
    fs::create_directory(workspace / "tests/repl/resources");
    for (const char* name : {"src/shop/prices.clj", "src/shop/till.clj", "resources/motto.txt"}) {
      std::ofstream(workspace / "tests/repl" / name) << ReadFile(fs::path("tests/repl") / name);
    }
  }
  return workspace;
}

void WriteSource(const std::string& name, const std::string& text) {
  const fs::path path = Workspace() / "tests/repl" / name;
  fs::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

void EditSource(const std::string& name, const std::string& old_text, const std::string& new_text) {
  std::string text = ReadFile(Workspace() / "tests/repl" / name);
  WriteSource(name, text.replace(text.find(old_text), old_text.size(), new_text));
}

ReplProcess::ReplProcess(Wiring wiring, const std::vector<std::string>& arguments,
                         const std::string& program) {
  const fs::path workspace = Workspace();
  if (wiring == Wiring::kTerminal) {
    winsize size{.ws_row = 24, .ws_col = 200};
    id_ = forkpty(&input_, nullptr, nullptr, &size);
    if (id_ == 0) BecomeRepl(workspace, program, arguments);
    output_.set_descriptor(dup(input_));
    return;
  }
  int to_repl[2];
  int from_repl[2];
  if (pipe2(to_repl, O_CLOEXEC) != 0 || pipe2(from_repl, O_CLOEXEC) != 0) {
    throw std::runtime_error("No pipes");
  }
  id_ = fork();
  if (id_ == 0) {
    dup2(to_repl[0], STDIN_FILENO);
    dup2(from_repl[1], STDOUT_FILENO);
    if (wiring == Wiring::kPipes) dup2(from_repl[1], STDERR_FILENO);
    BecomeRepl(workspace, program, arguments);
  }
  close(to_repl[0]);
  close(from_repl[1]);
  input_ = to_repl[1];
  output_.set_descriptor(from_repl[0]);
}

ReplProcess::~ReplProcess() {
  if (id_ > 0) {
    Signal(SIGKILL);
    ExitStatus();
  }
  EndInput();
}

void ReplProcess::EndInput() { close(std::exchange(input_, -1)); }

void ReplProcess::Signal(int number) const {
  if (id_ > 0) kill(id_, number);
}

int ReplProcess::ExitStatus() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace kiln::test

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
