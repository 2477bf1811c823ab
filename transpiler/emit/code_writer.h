// Indented lines of C++, with the `#line` directives that tie statements to their Clojure source.
#pragma once

#include <string>

namespace kiln::emit {

class CodeWriter {
 public:
  // From here on, code without a line gets line 0, at which no debugger stops. Otherwise it is
  // numbered on from the statement before, which makes less text.
  void UseExactLines() { has_exact_lines_ = true; }

  void Line(const std::string& code) { Statement(code, 0); }
  // Begins the next line with `code`.
  void Prefix(const std::string& code) { prefix_ += code; }
  // `source_line` is 0 if unknown.
  void Statement(const std::string& code, int source_line) {
    if ((source_line != 0 || has_exact_lines_) && source_line != source_line_) {
      text_ += "#line " + std::to_string(source_line) + "\n";
      source_line_ = source_line;
    }
    text_.append(code.empty() ? 0 : 2 * depth_, ' ').append(prefix_).append(code) += '\n';
    prefix_.clear();
    ++source_line_;
  }
  // `head` ends in a brace.
  void Open(const std::string& head, int source_line = 0) {
    Statement(head, source_line);
    ++depth_;
  }
  void Close(const std::string& tail = "}") {
    --depth_;
    Line(tail);
  }
  void Label(const std::string& name) {
    Close(name + ":");
    ++depth_;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::string prefix_;
  size_t depth_ = 0;
  int source_line_ = 1;
  bool has_exact_lines_ = false;
};

}  // namespace kiln::emit
