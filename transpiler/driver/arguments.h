// A subcommand's arguments, taken one at a time.
#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace kiln::driver {

class Arguments {
 public:
  // A lone `@FILE` stands for the lines of that file. Elsewhere `@` may begin a label.
  Arguments(char** first, char** last);

  bool empty() const { return words_.empty(); }
  // Takes the next word if it is `flag`.
  bool Accept(std::string_view flag);
  // These throw CompileError.
  std::string Take();
  [[noreturn]] void RejectNext() const;

 private:
  std::deque<std::string> words_;
  std::string last_flag_;
};

}  // namespace kiln::driver
