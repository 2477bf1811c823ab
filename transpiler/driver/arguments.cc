#include "transpiler/driver/arguments.h"

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/driver/files.h"

namespace kiln::driver {

Arguments::Arguments(char** first, char** last) {
  if (last - first != 1 || **first != '@') {
    words_.assign(first, last);
    return;
  }
  for (const std::string& line : ReadLines(*first + 1)) words_.push_back(line);
}

bool Arguments::Accept(std::string_view flag) {
  if (words_.empty() || words_.front() != flag) return false;
  last_flag_ = Take();
  return true;
}

std::string Arguments::Take() {
  if (words_.empty()) throw CompileError{"", {}, last_flag_ + " needs a further argument"};
  std::string word = std::move(words_.front());
  words_.pop_front();
  return word;
}

void Arguments::RejectNext() const {
  throw CompileError{"", {}, "unknown argument " + words_.front()};
}

}  // namespace kiln::driver
