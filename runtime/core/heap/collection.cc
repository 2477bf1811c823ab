#include "runtime/core/heap/collection.h"

#include <algorithm>
#include <cstdio>

#include "runtime/core/heap/cell_supply.h"
#include "runtime/core/heap/generations.h"
#include "runtime/core/heap/limit.h"
#include "runtime/core/heap/marking.h"
#include "runtime/core/heap/page_release.h"
#include "runtime/core/heap/schedule.h"
#include "runtime/core/heap/static_roots.h"
#include "runtime/core/heap/sweep.h"
#include "runtime/core/heap/weak_table.h"
#include "runtime/core/machine.h"
#include "runtime/core/memory.h"
#include "runtime/core/state/waiting.h"

namespace kiln::heap {
namespace {

using enum CollectionKind;

// Marking on several threads pays only for a heap of this size.
constexpr size_t kParallelHeap = 24 * kMegabyte;
// More than the frames of a collection take, up to where it scans the stack.
constexpr size_t kCollectorStack = 16 * kKilobyte;
constexpr int64_t kSliceNanoseconds = 2'500'000;
constexpr size_t kBytesBetweenSlices = kMegabyte;
// A program that allocates slowly gets its slices, and returns its memory, by the clock.
constexpr int64_t kNanosecondsBetweenSlices = 10 * kSliceNanoseconds;
constexpr size_t kLeastHeapForClock = 32 * kMegabyte;
// A heap that is nearly full would otherwise be collected thousands of times before it overflows.
constexpr int kMostFutileCollections = 5;

constinit Schedule schedule;
constinit Plan plan{};
constinit size_t next_step_at = 0;  // in bytes allocated since the last collection
constinit Deadline next_step_by = kNever;
constinit size_t outside_bytes = 0;  // since the last full collection
constinit int futile_collections = 0;
constinit HeapUsage totals{};

// Of the sliced collection that is under way.
constinit int slice_count = 0;
constinit int64_t time_in_slices = 0;

// Lasts for one pause, in which no other thread can allocate.
class Pause {
 public:
  Pause() : start_(MonotonicNanoseconds()) {
    DISABLE_CANCEL(cancel_state_);
    ENTER_GC();
  }
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause() {
    EXIT_GC();
    RESTORE_CANCEL(cancel_state_);
    totals.pause_nanoseconds += Elapsed();
    totals.longest_pause_nanoseconds = std::max(totals.longest_pause_nanoseconds, Elapsed());
  }

  int64_t start() const { return start_; }
  int64_t Elapsed() const { return MonotonicNanoseconds() - start_; }

 private:
  int64_t start_;
  int cancel_state_ = 0;
};

// Stress mode collects every few kilobytes at first, in every way. The interval grows with the live
// data and with the work done so far, so that a program that allocates gigabytes still ends.
Plan PlanUnderStress() {
  constexpr CollectionKind kKinds[] = {kFull,  kYoung, kYoung,  kYoung, kFull,
                                       kYoung, kYoung, kSliced, kYoung};
  return {.kind = kKinds[GC_gc_no % std::size(kKinds)],
          .interval = std::max({8 * kKilobyte, BytesInBlocks() / 8,
                                static_cast<size_t>(GC_bytes_allocd_before_gc / 256)})};
}

void Adopt(const Plan& next) {
  plan = options.is_stressed ? PlanUnderStress() : next;
  next_step_at = plan.interval;
  next_step_by = ResidentBytes() < kLeastHeapForClock ? kNever : schedule.stale_after();
}

void ForgetMarks() {
  GC_promote_black_lists();
  ClearAllMarks();
  ForgetBlocksWithRoom();
}

void Log(const Outcome& outcome, int64_t pause) {
  constexpr const char* kNames[] = {"young", "full", "sliced"};
  const auto megabytes = [](size_t bytes) { return static_cast<double>(bytes) / kMegabyte; };
  char slices[64] = "";
  if (outcome.kind == kSliced) {
    std::snprintf(slices, sizeof slices, " after %d slices in %.2f ms", slice_count,
                  static_cast<double>(time_in_slices) / 1e6);
  }
  dprintf(STDERR_FILENO,
          "gc %lu %s: allocated %.1f MB, marked %.1f MB, kept %.1f MB, heap %.1f MB, pause %.2f "
          "ms%s\n",
          GC_gc_no, kNames[static_cast<int>(outcome.kind)], megabytes(outcome.allocated),
          megabytes(outcome.traced + outcome.roots), megabytes(outcome.live),
          megabytes(ResidentBytes()), static_cast<double>(pause) / 1e6, slices);
}

// What marking has done, in bytes.
struct Marking {
  size_t unmarked;
  size_t rescanned;
  size_t lent;
};

// The last pause of a sliced collection is that of a young one.
[[gnu::noinline]] Marking MarkWithWorldStopped(CollectionKind kind) {
  Marking marking{};
  STOP_WORLD();
  GatherWrites();
  RecordAllWrites(false);
  if (kind == kFull) {
    ForgetMarks();
  } else {
    marking.unmarked = UnmarkYoungCells();
  }
  WeakTable::Unmark();
  marking.rescanned = RescanOldCells();
  StartEpoch(schedule.wants_records() || options.is_stressed);
  marking.rescanned += WeakTable::HideFromMarker();
  marking.lent = MarkLentCells();
  PushRoots();
  MarkToEnd();
  WeakTable::RemoveUnmarked();
  FinishMarking();
  ++GC_gc_no;
  START_WORLD();
  return marking;
}

void Collect(CollectionKind kind) {
  const Pause pause;
  NotePeak();
  if (GC_heapsize >= kParallelHeap && GC_parallel == 0) {
    GC_limit_markers(UsableProcessors());
    GC_start_mark_threads_inner();
  }
  // Addresses that a stack once held would otherwise be avoided until the next full collection.
  constexpr word kCollectionsPerBlackList = 32;
  if (kind == kYoung && GC_gc_no % kCollectionsPerBlackList == 0) GC_promote_black_lists();
  const size_t allocated = GC_bytes_allocd;
  const Census before = LastCensus();
  SweepStack(kCollectorStack);
  const Marking marking = MarkWithWorldStopped(kind);
  GC_finish_collection();
  SweepStack(kCollectorStack);

  const Census after = LastCensus();
  if (kind != kYoung) outside_bytes = 0;
  const size_t marked = kind == kYoung ? Minus(after.total() + marking.unmarked, before.total())
                                       : after.with_pointers;
  const Outcome outcome{.kind = kind,
                        .allocated = allocated,
                        .live = Minus(after.total(), marking.lent) + outside_bytes,
                        .traced = Minus(marked, marking.lent),
                        .roots = marking.rescanned + StaticRootBytes() + GC_total_stacksize,
                        .end = MonotonicNanoseconds(),
                        .duration = pause.Elapsed() + time_in_slices};
  ReleaseUnneededPages(outcome.end);
  Adopt(schedule.After(outcome, records_writes, HeapLimit()));
  const bool is_futile =
      kind == kFull && allocated < HeapLimit() / 64 && !options.is_stressed &&
      (outcome.live > HeapLimit() / 2 || BytesInBlocks() > HeapLimit() / 16 * 15);
  futile_collections = is_futile ? futile_collections + 1 : 0;
  totals.full_collections += kind == kYoung ? 0 : 1;
  if (options.logs) Log(outcome, pause.Elapsed());
  slice_count = 0;
  time_in_slices = 0;
}

// Returns whether only the last pause is left.
bool MarkSlice() {
  const Pause pause;
  // Under stress the slices are single steps, but for the last.
  constexpr int kSlicesUnderStress = 4;
  const int64_t deadline = !options.is_stressed               ? pause.start() + kSliceNanoseconds
                           : slice_count < kSlicesUnderStress ? 0
                                                              : kNever;
  SweepStack(kCollectorStack);
  STOP_WORLD();
  if (slice_count++ == 0) {
    RecordAllWrites(true);
    ForgetMarks();
    RescanOldCells();
    WeakTable::HideFromMarker();
    PushRoots();
  }
  const bool is_done = MarkUntil(deadline);
  START_WORLD();
  SweepStack(kCollectorStack);
  time_in_slices += pause.Elapsed();
  return is_done;
}

void TakeStep() {
  if (plan.kind != kSliced) return Collect(plan.kind);
  // A large cell pays for as many slices as that many small ones would.
  do {
    if (MarkSlice()) return Collect(kSliced);
    next_step_at = std::min<size_t>(next_step_at, GC_bytes_allocd) +
                   (options.is_stressed ? plan.interval : kBytesBetweenSlices);
  } while (GC_bytes_allocd >= next_step_at);
  next_step_by = MonotonicNanoseconds() + kNanosecondsBetweenSlices;
}

bool IsDueByClock() { return next_step_by != kNever && MonotonicNanoseconds() >= next_step_by; }

// SetUpCollections has turned the collector's own collections off once. Any more are for these.
bool IsDisabled() { return GC_dont_gc > 1; }

}  // namespace

void SetUpCollections() {
  GC_disable();
  static void* no_free_cells[MAXOBJGRANULES + 1];
  for (size_t kind = 0; kind < kCellKindCount; ++kind) {
    const bool has_pointers = static_cast<CellKind>(kind) != CellKind::kPointerFree;
    GC_new_kind(no_free_cells, GC_DS_LENGTH, has_pointers, has_pointers);
  }
  GC_sweep_blocks = SweepActiveBlocks;
  GC_on_stack_pointer = NoteStackPointer;
  Adopt(Schedule::First());
}

bool CollectIfDue() {
  if (IsDisabled()) return true;
  if (KILN_UNLIKELY(GC_bytes_allocd >= next_step_at)) {
    TakeStep();
  } else if (KILN_UNLIKELY(IsDueByClock())) {
    TakeStep();
    ForgetThrashing();  // It was not for want of room.
  }
  ReleasePagesBeyondLimit();
  return futile_collections < kMostFutileCollections;
}

void CollectFully() {
  if (!IsDisabled()) Collect(kFull);
}

void ChargeForOutsideMemory(size_t bytes) {
  GC_bytes_allocd += bytes;
  outside_bytes += bytes;
}

void ForgetThrashing() { futile_collections = 0; }

size_t PlannedInterval() { return plan.interval; }

HeapUsage Usage() {
  HeapUsage usage = totals;
  usage.total_bytes = static_cast<int64_t>(ResidentBytes());
  usage.live_bytes = static_cast<int64_t>(LastCensus().total());
  usage.free_bytes =
      static_cast<int64_t>(Minus(ResidentBytes(), LastCensus().total() + GC_bytes_allocd));
  usage.limit_bytes = static_cast<int64_t>(HeapLimit());
  usage.is_limit_chosen = options.max_heap_bytes != 0;
  usage.allocated_bytes = static_cast<int64_t>(GC_bytes_allocd_before_gc + GC_bytes_allocd);
  usage.collections = static_cast<int64_t>(GC_gc_no);
  return usage;
}

void TidyAfterCollector() {
  GC_notify_or_invoke_finalizers();
  GC_clear_stack(nullptr);
}

}  // namespace kiln::heap
