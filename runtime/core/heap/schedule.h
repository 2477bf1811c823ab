// When to collect next, and how. docs/memory.md has the rules in words.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/core/heap/options.h"

namespace kiln::heap {

enum class CollectionKind : uint8_t {
  kYoung,
  kFull,
  kSliced,  // a full one that marks in short pauses
};

// What a collection found. The sizes are in bytes.
struct Outcome {
  CollectionKind kind;
  size_t allocated;  // since the one before
  size_t live;       // after a young one, with the old cells that have died
  size_t traced;     // the cells that it marked; for a full one, only those with pointers
  size_t roots;      // what it scanned besides
  int64_t end;       // a time in nanoseconds
  int64_t duration;
};

struct Plan {
  CollectionKind kind;
  size_t interval;  // how much to allocate before it
};

class Schedule {
 public:
  // Whether writes are to be recorded from the end of the next collection on.
  bool wants_records() const;
  // The time at which to look for old cells that have died, however little has been allocated.
  int64_t stale_after() const { return stale_after_; }

  static Plan First();
  // `has_records` tells whether writes are being recorded.
  Plan After(const Outcome& outcome, bool has_records, size_t limit);

 private:
  Plan AfterFull(const Outcome& outcome, bool has_records, size_t limit);
  Plan AfterYoung(const Outcome& outcome);
  void SetStaleTime(const Outcome& full);
  size_t YoungInterval(const Outcome& outcome) const;
  // Whether young collections cost less than full ones, if this much survives of what is allocated.
  bool YoungOnesPay(size_t survivors, size_t allocated) const;

  Outcome last_{};
  Outcome last_full_{};
  size_t headroom_ = 0;  // how much the heap may grow from one full collection to the next
  struct {
    size_t traced;       // since the last full collection
    size_t allocated;    // in the intervals that those survivors came from
    size_t last_traced;  // by the last that paid
  } young_{};
  int64_t stale_after_ = 0;
  int patience_ = 1;  // grows while full collections find the live data unchanged

  // After young collections have not paid, this many full ones pass before they are tried again.
  int full_ones_to_wait_ = 0;
  int next_wait_ = 0;
};

}  // namespace kiln::heap
