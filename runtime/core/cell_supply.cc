// A thread borrows one of the collector's blocks for each size class, and takes the gaps between
// its live cells as runs. Nothing touches a free cell until the program allocates it: clearing a
// block ahead of its use would wait for memory, and would push the program's data out of the cache.
#include "runtime/core/cell_supply.h"

#include <gc.h>
#include <pthread.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "runtime/core/memory.h"

// From a patch in third_party/bdwgc.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
int GC_lend_block(size_t cell_bytes, int is_pointer_free, void* loan);
void GC_mark_lent_objects(const char* first, size_t bytes);
}
// NOLINTEND(readability-identifier-naming)

namespace kiln {

constinit thread_local CellRun cell_runs[SizeClass::kCount]{};

namespace {

constexpr size_t kHeapBlockBytes = 16384;  // HBLKSIZE in bdwgc.BUILD

// Free cells in a row, in granules from the start of their block.
struct Gap {
  size_t start;
  size_t end;

  size_t bytes() const { return (end - start) * kGranuleBytes; }
  bool empty() const { return start == end; }
};

// A borrowed block. Positions count granules. The collector fills it in, under its lock.
struct Loan {
  char* block;
  size_t position;  // what lies before this has been given to the run
  size_t end;       // of the last cell
  // A bit for the start of each cell that was in use, and one for `end`.
  uint64_t in_use[kHeapBlockBytes / kGranuleBytes / 64 + 1];

  bool IsInUse(size_t granule) const { return (in_use[granule / 64] >> granule % 64 & 1) != 0; }
  char* AddressOf(const Gap& gap) const { return block + gap.start * kGranuleBytes; }

  // Empty if there is none.
  Gap GapFrom(size_t start, size_t cell_granules) const {
    while (start != end && IsInUse(start)) start += cell_granules;
    if (start == end) return {end, end};
    size_t word = start / 64;
    uint64_t bits = in_use[word] & ~uint64_t{0} << start % 64;
    while (bits == 0) bits = in_use[++word];
    return {start, word * 64 + std::countr_zero(bits)};
  }
};

// In malloc memory, where its pointers keep nothing alive.
struct Supply {
  const CellRun* runs;  // the thread's cell_runs
  Supply* next;
  Loan loans[SizeClass::kCount];
};

constinit Supply* all_supplies = nullptr;  // guarded by the collector's lock
constinit thread_local Supply* own_supply = nullptr;

// A collection may stop the thread anywhere, and must find each free cell in the loan or the run.
void KeepOrderForCollector() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }

// The collector leaves the addresses of its blocks on the stack. If a block's first cell became
// part of a lazy seq, such a stale word would keep all the rest, so that cell goes unused.
void SkipFirstCell(Loan& loan, SizeClass size_class) {
  if (!loan.IsInUse(0)) std::memset(loan.block, 0, size_class.bytes());
  KeepOrderForCollector();
  loan.position = size_class.granules();
}

[[gnu::noinline]] bool Borrow(Loan& loan, SizeClass size_class) {
  if (GC_lend_block(size_class.bytes(), size_class.is_pointer_free(), &loan) == 0) return false;
  // TakeCell fetches the rest. The block after this one is likely to be the next that is borrowed.
  for (size_t line = 0; line < kPrefetchBytes; line += kCacheLineBytes) {
    __builtin_prefetch(loan.block + line, /*rw=*/1);
    __builtin_prefetch(loan.block + kHeapBlockBytes + line, /*rw=*/1);
  }
  if (size_class.index() <= kMaxInlineGranules) SkipFirstCell(loan, size_class);
  return true;
}

// A marked cell is not scanned, so what these held in their earlier life stays dead.
void MarkUnusedCells(const Supply& supply, SizeClass size_class) {
  if (const CellRun& run = supply.runs[size_class.index()]; run.offset != 0) {
    GC_mark_lent_objects(run.Next(), -run.offset);
  }
  const Loan& loan = supply.loans[size_class.index()];
  for (Gap gap = loan.GapFrom(loan.position, size_class.granules()); !gap.empty();
       gap = loan.GapFrom(gap.end, size_class.granules())) {
    GC_mark_lent_objects(loan.AddressOf(gap), gap.bytes());
  }
}

void* AddSupply(void* supply) {
  static_cast<Supply*>(supply)->next = std::exchange(all_supplies, static_cast<Supply*>(supply));
  return nullptr;
}

void* RemoveSupply(void* supply) {
  Supply** place = &all_supplies;
  while (*place != supply) place = &(*place)->next;
  *place = (*place)->next;
  return nullptr;
}

// The child of a fork has only one thread, and the others' runs lay in their local storage.
void ForgetOtherSupplies() {
  all_supplies = own_supply;
  if (own_supply != nullptr) own_supply->next = nullptr;
}

}  // namespace

void OpenCellSupply() {
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, ForgetOtherSupplies);
  own_supply = new Supply{.runs = cell_runs};
  GC_call_with_alloc_lock(AddSupply, own_supply);
}

void CloseCellSupply() {
  GC_call_with_alloc_lock(RemoveSupply, own_supply);
  delete std::exchange(own_supply, nullptr);
  std::ranges::fill(cell_runs, CellRun{});
}

bool RefillRun(SizeClass size_class) {
  Loan& loan = own_supply->loans[size_class.index()];
  Gap gap{};
  while ((gap = loan.GapFrom(loan.position, size_class.granules())).empty()) {
    if (!Borrow(loan, size_class)) return false;
  }
  CellRun& run = cell_runs[size_class.index()];
  run.negated_end = -reinterpret_cast<intptr_t>(loan.block) - gap.end * kGranuleBytes;
  KeepOrderForCollector();
  run.offset = -gap.bytes();
  KeepOrderForCollector();
  loan.position = gap.end;
  return true;
}

void MarkCellSupplies() {
  for (const Supply* supply = all_supplies; supply != nullptr; supply = supply->next) {
    for (const CellKind kind : {CellKind::kScanned, CellKind::kPointerFree}) {
      for (size_t bytes = 1; bytes <= kMaxRunCellBytes;) {
        const SizeClass size_class(kind, bytes);
        MarkUnusedCells(*supply, size_class);
        bytes = size_class.bytes() + 1;
      }
    }
  }
}

}  // namespace kiln
