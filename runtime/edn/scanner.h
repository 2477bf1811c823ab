// The characters under the reader: from text in memory or from a PushbackReader, with one unit of
// lookahead and a position.
#pragma once

#include <string_view>

#include "runtime/edn/positions.h"

namespace kiln {

class Scanner {
 public:
  static constexpr int kEnd = -1;

  // Copies `text`, a String. Its lists get no :line and :column.
  static Scanner OfString(Value text);
  // The text of a file: drops a byte-order mark and turns each line ending into '\n'.
  // Throws SyntaxError on invalid UTF-8.
  static Scanner OfSource(std::string_view utf8);
  // Takes no more from the PushbackReader than it must. Call GiveBackLookahead when done.
  static Scanner OfStream(Value reader);

  int Peek() { return KILN_LIKELY(next_ < size_) ? units_[next_] : Refill(); }

  int Take() {
    const int unit = Peek();
    if (unit == kEnd) return unit;
    ++next_;
    if (unit == '\n') {
      position_ = {position_.line + 1, 1};
    } else {
      ++position_.column;
    }
    return unit;
  }

  bool TakeIf(char16_t wanted) { return Peek() == wanted && Take() != kEnd; }

  void GiveBackLookahead();

  Position position() const { return position_; }
  bool numbers_lines() const { return numbers_lines_; }

 private:
  explicit Scanner(size_t capacity);
  int Refill();

  char16_t* units_;  // all the text, or a stream's one unit of lookahead
  size_t size_ = 0;
  size_t next_ = 0;
  Value stream_;
  Position position_{1, 1};
  bool numbers_lines_ = false;
};

}  // namespace kiln
