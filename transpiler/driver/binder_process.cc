#include "transpiler/driver/binder_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/interop/binder_wire.h"

namespace kiln::driver {
namespace {

using cpp::Wire;

class BinderProcess final : public cpp::Binder {
 public:
  explicit BinderProcess(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    int questions[2];
    int answers[2];
    if (pipe2(questions, O_CLOEXEC) != 0 || pipe2(answers, O_CLOEXEC) != 0) Fail(errno);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, questions[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, answers[1], STDOUT_FILENO);
    const int error =
        posix_spawn(&child_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(questions[0]);
    close(answers[1]);
    if (error != 0) Fail(error);
    std::signal(SIGPIPE, SIG_IGN);
    questions_ = fdopen(questions[1], "w");
    answers_ = fdopen(answers[0], "r");
  }
  BinderProcess(const BinderProcess&) = delete;
  BinderProcess& operator=(const BinderProcess&) = delete;

  ~BinderProcess() override {
    std::fclose(questions_);
    std::fclose(answers_);
    waitpid(child_, nullptr, 0);
  }

  cpp::Complaint Declare(const std::string& code) override {
    return Ask({true, "", code}).complaint;
  }

  cpp::Examination Examine(const std::string& parameters, const std::string& expression) override {
    return Ask({false, parameters, expression});
  }

 private:
  [[noreturn]] static void Fail(int error) {
    throw CompileError{"", {}, std::string("cannot start the binder: ") + std::strerror(error)};
  }

  cpp::Examination Ask(cpp::Question question) {
    cpp::Examination answer;
    if (Wire(questions_, Wire::Direction::kSend).Transfer(question) &&
        Wire(answers_, Wire::Direction::kReceive).Transfer(answer)) {
      return answer;
    }
    return {.complaint = {"Clang stopped while it read this code"}};
  }

  pid_t child_ = 0;
  FILE* questions_ = nullptr;
  FILE* answers_ = nullptr;
};

}  // namespace

std::unique_ptr<cpp::Binder> StartBinder(const std::vector<std::string>& command) {
  return std::make_unique<BinderProcess>(command);
}

}  // namespace kiln::driver
