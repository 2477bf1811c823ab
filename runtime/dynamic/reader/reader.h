// Reading Clojure source text into forms.
#pragma once

#include <string>
#include <string_view>

#include "runtime/core/gc_containers.h"

namespace kiln {

// The limits that docs/limits.md states. This one is for the readers, and for code once its macros
// are expanded. The JVM's stack ends well before.
inline constexpr int kMaxNesting = 10'000;
// For what one syntax-quote, or the macros of one top-level form, may expand to.
inline constexpr int64_t kMaxExpandedForms = 1'000'000;

// Both count from 1, the column in UTF-16 units. Line 0 means that the place is unknown.
struct Position {
  int line = 0;
  int column = 0;
};

// A mistake in source text. An unclosed form is reported where it opens.
struct SyntaxError {
  Position position;
  std::string message;
};

// Where each symbol and collection of a file began, by the identity of the form. Programs see only
// the :line and :column metadata of lists; diagnostics want more. It keeps its forms alive,
// if it is itself where the collector looks.
class FormPositions {
 public:
  void Record(Value form, Position position);
  Position Find(Value form) const;

  // If set, it learns where each item of a list began, by the cell that holds the item. That also
  // places a number or a keyword, which has no identity.
  FormPositions* items = nullptr;

 private:
  struct Entry {
    Value form;
    Position position;
  };

  size_t SlotOf(Value form) const;

  GcVector<Entry> entries_;  // a hash table with open addressing
  size_t count_ = 0;
};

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

// The number for the next generated name: `gensym`, `x#`, `#()` and destructuring all draw on it.
// The transpiler resets it for each top-level form, so that an edit renames nothing elsewhere.
int64_t NextGensymId();
// Returns the number that would have come next.
int64_t ResetGensymIds(int64_t next);

}  // namespace kiln
