// Compiled patterns and searches with them. Only this and runner.h touch PCRE2.
#pragma once

#include "runtime/core/gc_containers.h"
#include "runtime/core/text/pattern_program.h"
#include "runtime/core/text/string.h"

namespace kiln::regex {

// Matcher's find, lookingAt and matches.
enum class Anchoring : uint8_t { kAnywhere, kAtStart, kWhole };

// `source` is a String. Throws PatternSyntaxException.
Program* CompileProgram(Value source, int flags);

// A String in the form that PCRE2 searches, with the same indices.
struct Subject {
  Value string;
  const char16_t* units;
  const char16_t* valid_units;  // with kSurrogateStandIn for each lone surrogate
  bool has_pairs;
  bool may_have_marks;  // combining ones, which \b takes for part of a word
  // The finds that walk a text share one budget of steps, or each could take nearly all of it.
  int64_t steps_owed;

  bool has_lone_surrogates() const { return valid_units != units; }
};
void PrepareSubject(Value string, Subject& subject);

// The search sees only the units from `start` to `end`, and begins at `from`.
struct Window {
  int32_t start, from, end;
};

// Whether these can do without checkpoints, in a region that can.
inline bool CanSearchPlainly(const Program& program, const Subject& subject) {
  return !program.traits.needs_checkpoints && !subject.has_lone_surrogates() &&
         !(subject.may_have_marks && program.traits.has_word_boundary);
}

// On a match, fills in where each group starts and ends, or -1 twice, from group 0 on.
bool SearchPlainly(Program& program, Anchoring anchoring, Subject& subject, Window window,
                   int32_t* bounds);

// While one lives, a search on this thread that needs more than `steps` throws Exhausted.
class StepAllowance {
 public:
  struct Exhausted {};

  explicit StepAllowance(int64_t steps) { current_ = steps; }
  StepAllowance(const StepAllowance&) = delete;
  ~StepAllowance() { current_ = INT64_MAX; }

  static int64_t current() { return current_; }

 private:
  static constinit inline thread_local int64_t current_ = INT64_MAX;
};

enum class Outcome : uint8_t { kNoMatch, kMatch, kHitEnd };
// The same, but it gives up with kHitEnd as soon as it would look beyond the window, where the text
// may go on.
Outcome SearchPrefix(Program& program, Anchoring anchoring, Subject subject, Window window,
                     int32_t* bounds);

// Any search. If `hit_end` is given, that learns whether it tried to look past the end.
struct Region;
bool SearchRegion(Program& program, Anchoring anchoring, Subject& subject, const Region& region,
                  int32_t from, int32_t* bounds, bool* hit_end = nullptr);

}  // namespace kiln::regex

namespace kiln {

Value CompilePatternWithFlags(Value source, int64_t flags);

}  // namespace kiln
