// A Reader as a RapidJSON stream that takes from the Reader only what the parser has used.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "runtime/core/value.h"

namespace kiln {

// Keep it on the stack, where the collector looks.
class JsonInput {
 public:
  using Ch = char16_t;

  explicit JsonInput(Value reader);
  JsonInput(const JsonInput&) = delete;
  JsonInput& operator=(const JsonInput&) = delete;

  // RapidJSON takes NUL for the end.
  KILN_INLINE Ch Peek() { return KILN_LIKELY(next_ != end_) || Refill() ? *next_ : u'\0'; }
  KILN_INLINE Ch Take() { return KILN_LIKELY(next_ != end_) || Refill() ? *next_++ : u'\0'; }
  size_t Tell() const { return offset_ + (next_ - window_); }
  // RapidJSON names these, but calls them only to parse in place.
  Ch* PutBegin() { return nullptr; }
  void Put(Ch /*unit*/) {}
  size_t PutEnd(Ch* /*begin*/) { return 0; }

  // Takes units for as long as they fit, or some of them.
  template <typename Predicate>
  KILN_INLINE std::u16string_view TakeRun(Predicate fits) {
    const Ch* last = next_;
    while (last != end_ && fits(*last)) ++last;
    return {std::exchange(next_, last), last};
  }

  bool IsAtEnd() { return next_ == end_ && !Refill(); }
  // Leaves the Reader just after the last unit that was taken.
  void Finish();

  // Where an offset is. It is on the line that is being read.
  struct Place {
    int64_t line;
    int64_t column;
    std::string Text() const;
  };
  Place PlaceOf(size_t offset);
  // Throws an ExceptionInfo with the :line and :column of `offset`.
  [[noreturn]] void Fail(size_t offset, const std::string& reason);

 private:
  static constexpr size_t kWindowUnits = 2048;

  bool Refill();
  void Retire();

  Value reader_;
  bool has_peeked_ = false;  // the Reader still has the units of the window
  bool has_ended_ = false;
  const Ch* next_ = window_;
  const Ch* end_ = window_;
  size_t offset_ = 0;  // of the window
  int64_t line_ = 1;
  int64_t line_offset_ = 0;
  Ch window_[kWindowUnits];
};

}  // namespace kiln
