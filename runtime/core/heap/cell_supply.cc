// A thread borrows one of the collector's blocks for each size class, and takes the gaps between
// its live cells as runs. Nothing touches a free cell until the program allocates it: clearing a
// block ahead of its use would wait for memory, and would push the program's data out of the cache.
#include "runtime/core/heap/cell_supply.h"

#include <algorithm>
#include <cstring>

#include "runtime/core/heap/attached_thread.h"
#include "runtime/core/heap/collection.h"
#include "runtime/core/heap/generations.h"
#include "runtime/core/heap/limit.h"
#include "runtime/core/heap/sweep.h"
#include "runtime/core/memory.h"

namespace kiln {

constinit thread_local CellRun cell_runs[heap::SizeClass::kCount]{};

namespace heap {
namespace {

// Free cells in a row, in granules from the start of their block.
struct Gap {
  size_t start;
  size_t end;

  size_t bytes() const { return (end - start) * kGranuleBytes; }
  bool empty() const { return start == end; }
};

bool IsInUse(const Loan& loan, size_t granule) {
  return (loan.in_use[granule / 64] >> granule % 64 & 1) != 0;
}

// Empty if there is none.
KILN_INLINE Gap GapFrom(const Loan& loan, size_t start) {
  while (start != loan.end && IsInUse(loan, start)) start += loan.cell_granules;
  if (start == loan.end) return {start, start};
  size_t index = start / 64;
  uint64_t bits = loan.in_use[index] & ~uint64_t{0} << start % 64;
  while (bits == 0) {
    if (++index == loan.in_use.size()) return {start, loan.end};
    bits = loan.in_use[index];
  }
  return {start, index * 64 + std::countr_zero(bits)};
}

// The collector leaves the addresses of its blocks on the stack. If a block's first cell became
// part of a lazy seq, such a stale word would keep all the rest, so that cell goes unused.
void SkipFirstCell(Loan& loan) {
  if (!IsInUse(loan, 0)) std::memset(loan.block, 0, loan.cell_granules * kGranuleBytes);
  KeepOrderForCollector();
  loan.position = loan.cell_granules;
}

// Null if the heap is at its limit.
hdr* NewBlock(SizeClass size_class) {
  if (!FitsInLimit(kBlockBytes)) return nullptr;
  hblk* block = nullptr;
  while ((block = GC_allochblk(size_class.bytes(), BoehmKindOf(size_class.kind()), 0)) == nullptr) {
    // It only expands, since the collector's own collections are off.
    if (!GC_collect_or_expand(1, FALSE, FALSE)) return nullptr;
  }
  return Block::Around(block).header();
}

bool Lend(Loan& loan, SizeClass size_class) {
  const HeapLock lock;
  if (!CollectIfDue()) return false;
  hdr* header = TakeBlockWithRoom(size_class);
  if (header == nullptr) header = NewBlock(size_class);
  if (header == nullptr) return false;
  const Block block(header);
  block.NoteLoan();
  loan = {.block = block.start(), .cell_granules = size_class.granules(), .end = block.end()};
  if (block.has_marks()) {
    loan.in_use = block.Marks();
  } else if (loan.end < kBlockGranules) {
    loan.in_use[loan.end / 64] = uint64_t{1} << loan.end % 64;
  }
  this_thread->has_loans = true;
  GC_bytes_allocd += kBlockBytes - std::min(block.marked_bytes(), kBlockBytes);
  GranuleBits unused;
  std::ranges::transform(loan.in_use, unused.begin(), [](uint64_t bits) { return ~bits; });
  NoteYoungCells(block, unused);
  return true;
}

[[gnu::noinline]] bool BorrowAndRefill(SizeClass size_class) {
  std::unique_ptr<Loan>& place = this_thread->loans[size_class.index()];
  if (place == nullptr) {
    Loan* made = new Loan{};
    KeepOrderForCollector();
    place.reset(made);
  }
  Loan& loan = *place;
  do {
    const bool has_block = Lend(loan, size_class);
    if (has_block && size_class.kind() != CellKind::kPointerFree &&
        loan.cell_granules <= kMaxInlineGranules) {
      SkipFirstCell(loan);
    }
    TidyAfterCollector();
    // A finalizer has allocated.
    if (cell_runs[size_class.index()].offset != 0) return true;
    if (!has_block) return false;
  } while (GapFrom(loan, loan.position).empty());
  // TakeCell fetches the rest. The block after this one is likely to be the next that is borrowed.
  for (size_t line = 0; line < kPrefetchBytes; line += kCacheLineBytes) {
    __builtin_prefetch(loan.block + line, /*rw=*/1);
    __builtin_prefetch(loan.block + kBlockBytes + line, /*rw=*/1);
  }
  return RefillRun(size_class);
}

// A marked cell is not scanned, so what these held in their earlier life stays dead.
size_t MarkUnusedCells(const Loan& loan, const CellRun& run) {
  if (run.offset == 0 && loan.position == loan.end) return 0;
  const Block block = Block::Around(loan.block);
  GranuleBits unused{};
  size_t bytes = 0;
  const auto mark = [&](const Gap& gap) {
    for (size_t cell = gap.start; cell != gap.end; cell += loan.cell_granules) {
      block.Mark(cell);
      unused[cell / 64] |= uint64_t{1} << cell % 64;
    }
    bytes += gap.bytes();
  };
  if (run.offset != 0) {
    const size_t next = (run.Next() - loan.block) / kGranuleBytes;
    mark({next, next + -run.offset / kGranuleBytes});
  }
  for (Gap gap = GapFrom(loan, loan.position); !gap.empty(); gap = GapFrom(loan, gap.end)) {
    mark(gap);
  }
  if (bytes != 0) NoteYoungCells(block, unused);
  return bytes;
}

}  // namespace

// A collection must find each free cell in the loan or the run.
bool RefillRun(SizeClass size_class) {
  Loan* loan = this_thread->loans[size_class.index()].get();
  const Gap gap = loan == nullptr ? Gap{} : GapFrom(*loan, loan->position);
  if (gap.empty()) return BorrowAndRefill(size_class);
  CellRun& run = cell_runs[size_class.index()];
  run.negated_end = -reinterpret_cast<intptr_t>(loan->block) - gap.end * kGranuleBytes;
  KeepOrderForCollector();
  run.offset = -gap.bytes();
  KeepOrderForCollector();
  loan->position = gap.end;
  return true;
}

void ReturnLoans() {
  this_thread->has_loans = false;
  KeepOrderForCollector();
  std::fill_n(cell_runs, SizeClass::kCount, CellRun{});
  for (std::unique_ptr<Loan>& loan : this_thread->loans) loan.reset();
}

size_t MarkLentCells() {
  size_t bytes = 0;
  for (const AttachedThread* thread = first_thread; thread != nullptr; thread = thread->next) {
    for (size_t i = 0; thread->has_loans && i < SizeClass::kCount; ++i) {
      if (thread->loans[i] != nullptr) bytes += MarkUnusedCells(*thread->loans[i], thread->runs[i]);
    }
  }
  return bytes;
}

}  // namespace heap
}  // namespace kiln
