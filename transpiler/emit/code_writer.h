// Indented lines of C++, with the `#line` directives that tie statements to their Clojure source.
#pragma once

#include <string>

namespace kiln::emit {

class CodeWriter {
 public:
  void Line(const std::string& code) {
    text_.append(code.empty() ? 0 : 2 * depth_, ' ').append(prefix_).append(code) += '\n';
    prefix_.clear();
    ++source_line_;
  }
  // Begins the next line with `code`.
  void Prefix(const std::string& code) { prefix_ += code; }
  // `source_line` is 0 if unknown.
  void Statement(const std::string& code, int source_line) {
    if (source_line != 0 && source_line != source_line_) {
      text_ += "#line " + std::to_string(source_line) + "\n";
      source_line_ = source_line;
    }
    Line(code);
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
};

}  // namespace kiln::emit
