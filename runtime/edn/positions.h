// Places in source text, its mistakes and its limits.
#pragma once

#include <string>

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

}  // namespace kiln
