// A quick stand-in for machine code. Compiling with PCRE2 takes as long as a hundred short
// searches, and many patterns are never used so often. So a short pattern in the most common syntax
// starts as a draft, which is read in one pass and interpreted, until it has done about that much
// work.
#pragma once

#include "runtime/java/util/regex/engine.h"

namespace kiln::regex {

// A bit for each ASCII character.
using AsciiSet = __uint128_t;

constexpr AsciiSet AsciiRange(char first, char last) {
  return (AsciiSet{2} << last) - (AsciiSet{1} << first);
}
constexpr bool Has(AsciiSet set, char16_t unit) { return unit < 128 && (set >> unit & 1) != 0; }
inline constexpr AsciiSet kWordCharacters =
    AsciiRange('0', '9') | AsciiRange('A', 'Z') | AsciiRange('_', '_') | AsciiRange('a', 'z');

struct DraftNode {
  enum class Kind : uint8_t {
    kGreedy,  // these three repeat a unit of the set
    kReluctant,
    kPossessive,
    kTryNextFirst,  // these two go on both at the next node and `operand` nodes ahead or back
    kTryNextLast,
    kSkip,       // goes on `operand` nodes ahead
    kNoteBound,  // `operand` is an index into the bounds of the groups
    kAhead,      // these two test the nodes up to kEndOfTest, and go on `operand` nodes ahead
    kNotAhead,
    kEndOfTest,
    kBehind,  // these two test whether the unit before is of the set
    kNotBehind,
    kStart,
    kLastLineEnd,
    kWordBoundary,
    kAccept,
  };
  // Which of the units beyond ASCII the set has.
  enum class Others : uint8_t { kNone, kAll, kAllButLineEnds };
  static constexpr uint16_t kUnbounded = UINT16_MAX;

  uint64_t ascii[2];
  Others others;
  Kind kind;
  int16_t operand;
  uint16_t least, most;
};

// Its nodes follow it.
struct alignas(DraftNode) Draft {
  static constexpr size_t kMostGroups = 15;

  int32_t steps_left;  // threads that race on this only put off the compiling
  int32_t final_flags;
  uint16_t group_count;
  Traits traits;

  const DraftNode* nodes() const { return reinterpret_cast<const DraftNode*>(this + 1); }
};

// Gives null for any other pattern, and so for each that has an error.
Draft* ReadDraft(Value source, int flags);

enum class DraftOutcome : uint8_t { kNoMatch, kMatch, kGaveUp };
// As SearchPlainly, in units that have no surrogate. Once it has given up, it is of no more use.
DraftOutcome SearchDraft(Draft& draft, Anchoring anchoring, const char16_t* units, Window window,
                         int32_t* bounds);

}  // namespace kiln::regex
