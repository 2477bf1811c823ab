// Reading Clojure source text into forms.
#pragma once

#include <string_view>

#include "runtime/core/text/gensym.h"
#include "runtime/core/value.h"
#include "runtime/edn/positions.h"

namespace kiln {

// Reads the forms of a file one at a time, since `::alias/key` and syntax-quote depend on *ns* as
// the forms before have left it. Keep it where the collector looks.
class SourceReader {
 public:
  // Throws SyntaxError on invalid UTF-8. `positions` may be null.
  SourceReader(std::string_view utf8, bool allow_conditionals, FormPositions* positions);

  // The next form, or kAbsent at the end. Throws SyntaxError.
  Value Read();
  // Where the form that Read last returned began.
  Position form_position() const;
  // A reader that goes on from the same place by itself.
  SourceReader Fork() const;

 private:
  class CodeReader* reader_;
};

// The first form of `text`, as `read-string` reads it. Throws Thrown.
Value ReadString(std::string_view text);

// Adds a map from tags to functions to *data-readers*, for every thread.
void AddDataReaders(Value readers);

}  // namespace kiln
