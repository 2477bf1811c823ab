// The representation of a Pattern. runtime/java/util/regex makes and runs its program.
#pragma once

#include "runtime/core/gc_containers.h"

namespace kiln::regex {

// What a search must know of its pattern.
struct Traits {
  bool needs_code_points;  // PCRE2 folds case beyond ASCII only when it steps so
  bool needs_checkpoints;  // whatever the region
  bool has_previous_end;
  bool has_word_boundary;
  bool has_grapheme_boundary;
  bool begins_with_start;  // \A or the like, so that the JVM tries only one position
};

// What the Patterns of one source and flags share.
struct Program {
  Value source;
  int flags;
  int final_flags;
  Traits traits;
  Value literal;  // the String that it matches, if it is plainly no more than that; else nil
  GcVector<Value> group_names;  // from group 1 on: a String, or nil
  // What PCRE2 has made of it, which is freed with the Program.
  struct Code* code;

  size_t group_count() const { return group_names.size(); }
};

}  // namespace kiln::regex

namespace kiln {

struct Pattern : Object {
  regex::Program* program;
};

}  // namespace kiln
