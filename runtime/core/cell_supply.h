// Where a thread's runs of free cells come from.
#pragma once

#include <cstddef>

#include "runtime/core/thread_context.h"

namespace kiln {

enum class CellKind { kScanned, kPointerFree };

// Larger cells come from the collector one by one.
inline constexpr size_t kMaxRunCellBytes = 1024;

// Cells of one kind and size. Beyond kMaxInlineGranules, sizes go up in steps.
class SizeClass {
 public:
  static constexpr size_t kStep = 4;  // in granules
  static constexpr size_t kPerKind =
      kMaxInlineGranules + 1 + (kMaxRunCellBytes / kGranuleBytes - kMaxInlineGranules) / kStep;
  static constexpr size_t kCount = 2 * kPerKind;

  // `bytes` is from 1 to kMaxRunCellBytes.
  constexpr SizeClass(CellKind kind, size_t bytes)
      : granules_((bytes + kGranuleBytes - 1) / kGranuleBytes), index_(granules_) {
    if (KILN_UNLIKELY(granules_ > kMaxInlineGranules)) {
      const size_t steps = (granules_ - kMaxInlineGranules + kStep - 1) / kStep;
      granules_ = kMaxInlineGranules + steps * kStep;
      index_ = kMaxInlineGranules + steps;
    }
    if (kind == CellKind::kPointerFree) index_ += kPerKind;
  }

  constexpr size_t granules() const { return granules_; }
  constexpr size_t bytes() const { return granules_ * kGranuleBytes; }
  constexpr size_t index() const { return index_; }
  constexpr bool is_pointer_free() const { return index_ >= kPerKind; }

 private:
  size_t granules_;
  size_t index_;
};

// A thread opens its supply before it allocates, and closes it while the collector still knows it.
void OpenCellSupply();
void CloseCellSupply();

// Gives cells to the thread's run of this class, which has none. False if the heap is full.
bool RefillRun(SizeClass size_class);

// Keeps a collection from taking back what threads have yet to use. The world must be stopped.
void MarkCellSupplies();

}  // namespace kiln
