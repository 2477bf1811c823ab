// Compiled patterns and searches with them. Only this and runner.h touch PCRE2.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/text/string.h"

namespace kiln::regex {

// Matcher's find, lookingAt and matches.
enum class Anchoring : uint8_t { kAnywhere, kAtStart, kWhole };

// What the Patterns of one source and flags share.
struct Program {
  Value source;
  int flags;
  int final_flags;
  bool needs_code_points;
  GcVector<Value> group_names;  // from group 1 on: a String, or nil
  // Machine code by Anchoring and Stepping, made on first use and freed with the Program.
  struct Code* code;

  size_t group_count() const { return group_names.size(); }
};

// `source` is a String. Throws PatternSyntaxException.
Program* CompileProgram(Value source, int flags);

// A String in the form that PCRE2 searches, with the same indices.
struct Subject {
  Value string;
  const char16_t* units;
  // Stepping by code point needs valid UTF-16, so here U+FFFD stands in for a lone surrogate.
  const char16_t* valid_units;
  bool has_pairs;
  // The finds that walk a text share one budget of steps, or each could take nearly all of it.
  int64_t steps_owed;
};
Subject PrepareSubject(Value string);

// The search sees only the units from `start` to `end`, and begins at `from`.
struct Window {
  int32_t start, from, end;
};

// On a match, fills in where each group starts and ends, or -1 twice, from group 0 on.
bool Search(Program& program, Anchoring anchoring, Subject& subject, Window window,
            int32_t* bounds);

// As Search, for the bounds of region.h.
struct Region;
bool SearchRegion(const Program& program, Anchoring anchoring, Subject& subject,
                  const Region& region, int32_t from, int32_t* bounds);

enum class Outcome : uint8_t { kNoMatch, kMatch, kHitEnd };
// As Search, but it gives up with kHitEnd as soon as it would look beyond the window, where the
// text may go on.
Outcome SearchPrefix(Program& program, Anchoring anchoring, Subject subject, Window window,
                     int32_t* bounds);

}  // namespace kiln::regex

namespace kiln {

struct Pattern : Object {
  regex::Program* program;
};

Value CompilePatternWithFlags(Value source, int64_t flags);

}  // namespace kiln
