// The window through which the JSON parser sees a Reader, and the positions in its errors.
#include "runtime/json/input.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/readers.h"

namespace kiln {

JsonInput::JsonInput(Value reader) : reader_(reader) {
  if (!IsInstance(reader, kLineNumberingPushbackReaderType)) return;
  line_ = LineNumberingReaderLine(reader);
  line_offset_ = 1 - LineNumberingReaderColumn(reader);
}

// Drops the part of the window that has been taken, and empties the rest.
void JsonInput::Retire() {
  const std::u16string_view taken(window_, next_ - window_);
  if (const auto lines = std::count(taken.begin(), taken.end(), u'\n'); lines != 0) {
    line_ += lines;
    line_offset_ = static_cast<int64_t>(offset_ + taken.rfind(u'\n') + 1);
  }
  offset_ += taken.size();
  next_ = end_ = window_;
  if (has_peeked_) StreamSkip(reader_, static_cast<int64_t>(taken.size()));
}

bool JsonInput::Refill() {
  if (has_ended_) return false;
  Retire();
  const std::optional<TextView> waiting = PeekUnits(reader_);
  has_peeked_ = waiting.has_value();
  if (waiting) {
    // The window grows, so that a short value costs little to read.
    constexpr size_t kFirstWindowUnits = 128;
    const size_t size = std::min({waiting->size(), kFirstWindowUnits + offset_, kWindowUnits});
    waiting->Slice(0, size).CopyTo(window_, true);
    end_ += size;
  } else {
    end_ += ReadUnits(reader_, window_, 1);
  }
  has_ended_ = next_ == end_;
  return !has_ended_;
}

void JsonInput::Finish() {
  // Only a number ends with a unit that is no part of it.
  if (!has_peeked_ && next_ != end_ && *next_ > u' ') {
    Fail(Tell(),
         "this Reader cannot take back the character after a number: wrap it in a BufferedReader");
  }
  Retire();
}

std::string JsonInput::Place::Text() const {
  return "JSON error at line " + std::to_string(line) + ", column " + std::to_string(column);
}

JsonInput::Place JsonInput::PlaceOf(size_t offset) {
  Retire();
  return {line_, static_cast<int64_t>(offset) - line_offset_ + 1};
}

void JsonInput::Fail(size_t offset, const std::string& reason) {
  const Place place = PlaceOf(offset);
  const Value data[] = {KILN_KEYWORD("line"), BoxLong(place.line), KILN_KEYWORD("column"),
                        BoxLong(place.column)};
  Throw(NewExceptionInfo(NewString(place.Text() + ": " + reason), NewArrayMap(data), kNil));
}

}  // namespace kiln
