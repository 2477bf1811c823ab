// The sizes in which small cells come.
#pragma once

#include <cstddef>

#include "runtime/core/thread_context.h"

namespace kiln::heap {

// Larger cells come from the collector one by one.
inline constexpr size_t kMaxRunCellBytes = 1024;

// Cells of one kind and size. Beyond kMaxInlineGranules, sizes go up in steps.
class SizeClass {
 public:
  static constexpr size_t kStep = 4;  // in granules
  static constexpr size_t kCount = kCellKindCount * kSizesPerKind;
  static_assert(kSizesPerKind ==
                kMaxInlineGranules + 1 +
                    (kMaxRunCellBytes / kGranuleBytes - kMaxInlineGranules) / kStep);

  // `bytes` is from 1 to kMaxRunCellBytes.
  constexpr SizeClass(CellKind kind, size_t bytes)
      : granules_((bytes + kGranuleBytes - 1) / kGranuleBytes), index_(granules_) {
    if (KILN_UNLIKELY(granules_ > kMaxInlineGranules)) {
      const size_t steps = (granules_ - kMaxInlineGranules + kStep - 1) / kStep;
      granules_ = kMaxInlineGranules + steps * kStep;
      index_ = kMaxInlineGranules + steps;
    }
    index_ = RunIndex(kind, index_);
  }

  constexpr size_t granules() const { return granules_; }
  constexpr size_t bytes() const { return granules_ * kGranuleBytes; }
  constexpr size_t index() const { return index_; }
  constexpr CellKind kind() const { return static_cast<CellKind>(index_ / kSizesPerKind); }

 private:
  size_t granules_;
  size_t index_;
};

}  // namespace kiln::heap
