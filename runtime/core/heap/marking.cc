#include "runtime/core/heap/marking.h"

#include <algorithm>

#include "runtime/core/heap/attached_thread.h"
#include "runtime/core/state/waiting.h"

namespace kiln::heap {
namespace {

// Each scans about a block. Waking the other markers pays only if there is more to do.
constexpr int kStepsAlone = 96;

constinit int64_t slice_deadline = 0;

// Any other state is that of an overflowed mark stack, from which the marker recovers by itself.
void ResumeMarker() {
  GC_objects_are_marked = TRUE;
  if (GC_mark_state == MS_NONE) GC_mark_state = MS_ROOTS_PUSHED;
}

// Parallel markers take entries from anywhere in the stack, and leave a length of 0.
void MarkOnAllThreadsUntilPause() {
  GC_should_pause_marking = [] { return MonotonicNanoseconds() >= slice_deadline ? 1 : 0; };
  GC_do_parallel_mark();
  GC_should_pause_marking = nullptr;
  const auto is_taken = [](const mse& entry) { return entry.mse_descr.w == 0; };
  GC_mark_stack_top = std::remove_if(GC_mark_stack, GC_mark_stack_top + 1, is_taken) - 1;
}

// Each pause leaves more on the stack, and an overflow would scan the whole heap in one pause. The
// marker doubles its stack when it ends with this flag set.
void FitMarkStackToHeap() {
  constexpr size_t kHeapBytesPerEntry = 1024;
  for (size_t size = GC_mark_stack_size; size < GC_heapsize / kHeapBytesPerEntry; size *= 2) {
    GC_mark_stack_too_small = TRUE;
    MarkToEnd();
  }
}

}  // namespace

void ClearAllMarks() {
  GC_apply_to_all_blocks(
      [](hblk* address, word /*unused*/) {
        hdr* header = Block::Around(address).header();
        if (!IS_UNCOLLECTABLE(header->hb_obj_kind)) GC_clear_hdr_marks(header);
        GC_visit_later(address);
      },
      0);
  GC_mark_stack_top = GC_mark_stack - 1;
  GC_mark_state = MS_NONE;
  GC_scan_ptr = nullptr;
  FitMarkStackToHeap();
}

void PushForMarking(char* first, char* end) {
  if (GC_mark_stack_top >= GC_mark_stack + GC_mark_stack_size / 2) MarkToEnd();
  GC_push_all(first, end);
}

void PushRoots() {
  ResumeMarker();
  GC_push_roots(TRUE, GC_approx_sp());
  for (const AttachedThread* thread = first_thread; thread != nullptr; thread = thread->next) {
    GC_push_all_eager(thread->context, thread->context + 1);
  }
}

void MarkToEnd() {
  ResumeMarker();
  GC_parallel_mark_disabled = TRUE;
  for (int steps = 0; !GC_mark_some(GC_approx_sp()); ++steps) {
    if (steps == kStepsAlone) GC_parallel_mark_disabled = FALSE;
  }
}

bool MarkUntil(int64_t deadline) {
  const auto is_done = [] { return GC_mark_stack_empty() || GC_mark_state != MS_ROOTS_PUSHED; };
  slice_deadline = deadline;
  while (!is_done()) {
    MARK_FROM_MARK_STACK();
    if (GC_parallel != 0) MarkOnAllThreadsUntilPause();
    if (MonotonicNanoseconds() >= deadline) break;
  }
  return is_done();
}

}  // namespace kiln::heap
