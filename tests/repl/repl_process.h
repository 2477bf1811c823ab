// A running REPL, and a copy of the workspace that a test may edit.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

namespace kiln::test {

// Text that arrives on a descriptor, which this owns.
class Incoming {
 public:
  explicit Incoming(int descriptor = -1) : descriptor_(descriptor) {}
  Incoming(const Incoming&) = delete;
  Incoming& operator=(const Incoming&) = delete;
  ~Incoming();

  // Takes all up to the end of `text`, and returns it. Throws if the text does not come.
  std::string Through(std::string_view text);
  std::string Take(size_t count);
  std::string ToEnd();

  int descriptor() const { return descriptor_; }
  void set_descriptor(int descriptor) { descriptor_ = descriptor; }

 private:
  bool ReadMore();

  int descriptor_;
  std::string unread_;
};

void WriteAll(int descriptor, std::string_view text);
std::string ReadFile(const std::filesystem::path& path);

// Each test has its own.
std::filesystem::path Workspace();
// `name` is below tests/repl in that workspace. The REPL is told that Bazel was called in tests.
void WriteSource(const std::string& name, const std::string& text);
void EditSource(const std::string& name, const std::string& old_text, const std::string& new_text);

class ReplProcess {
 public:
  enum class Wiring : uint8_t { kTerminal, kPipes, kPipesWithoutErrors };

  explicit ReplProcess(Wiring wiring, const std::vector<std::string>& arguments = {},
                       const std::string& program = "tests/repl/shop");
  ReplProcess(const ReplProcess&) = delete;
  ReplProcess& operator=(const ReplProcess&) = delete;
  ~ReplProcess();

  void Type(std::string_view text) const { WriteAll(input_, text); }
  void EndInput();
  void Signal(int number) const;
  int ExitStatus();

  Incoming& output() { return output_; }

 private:
  pid_t id_ = 0;
  int input_ = -1;
  Incoming output_;
};

}  // namespace kiln::test
