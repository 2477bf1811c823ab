#include "runtime/core/heap/page_release.h"

#include <sys/auxv.h>
#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "runtime/core/heap/limit.h"
#include "runtime/core/heap/options.h"

namespace kiln::heap {
namespace {

// A program whose needs go up and down would spend its time on page faults if this were short.
constexpr int64_t kPeriodNanoseconds = 2'000'000'000;
// Less is not worth the system calls, and the huge pages that they split.
constexpr size_t kLeastSurplus = 8 * kMegabyte;

constinit size_t resident_bytes = 0;
constinit size_t peak_of_period = 0;
constinit int64_t period_start = 0;

// A page may be larger than a block.
void Release(uintptr_t start, uintptr_t end) {
  const uintptr_t page = getauxval(AT_PAGESZ);
  start = (start + page - 1) & -page;
  end &= -page;
  if (start < end) madvise(reinterpret_cast<void*>(start), end - start, MADV_DONTNEED);
}

}  // namespace

void NotePeak() {
  peak_of_period = std::max(peak_of_period, BytesInBlocks());
  resident_bytes = ResidentBytes();
}

void ReleaseUnneededPages(int64_t now) {
  if (period_start == 0) period_start = now;
  if (now - period_start < kPeriodNanoseconds) return;
  period_start = now;
  const size_t peak = std::max(std::exchange(peak_of_period, 0), BytesInBlocks());
  const size_t wanted = peak + peak / 8 + kLeastSurplus;
  if (GC_heapsize > wanted) ReleasePagesBeyond(wanted - BytesInBlocks());
}

// It keeps the blocks that will be allocated first: those of the shortest rows, from their starts.
void ReleasePagesBeyond(size_t kept_bytes) {
  resident_bytes = std::min(ResidentBytes(), BytesInBlocks() + kept_bytes);
  for (hblk* row : Span(GC_hblkfreelist, kFreeListCount)) {
    while (row != nullptr) {
      const hdr* header = Block::Around(row).header();
      const size_t kept = std::min(kept_bytes, header->hb_sz);
      kept_bytes -= kept;
      const auto start = reinterpret_cast<uintptr_t>(row);
      Release(start + kept, start + header->hb_sz);
      row = header->hb_next;
    }
  }
}

void ReleasePagesBeyondLimit() {
  static constinit size_t next_check_at = 0;
  const size_t allocated = GC_bytes_allocd_before_gc + GC_bytes_allocd;
  if (GC_heapsize < kLeastSurplus || allocated < next_check_at) return;
  next_check_at = allocated + HeapLimit() / 32;
  if (GC_heapsize > HeapLimit()) ReleasePagesBeyond(Minus(HeapLimit(), BytesInBlocks()));
}

bool TrimIfSparse(Block block) {
  constexpr uint16_t kLeastCollections = 3;
  if (block.is_trimmed() || block.marked_bytes() > kBlockBytes / 8 ||
      block.CollectionsSinceLoan() < kLeastCollections) {
    return false;
  }
  block.NoteTrimmed();
  auto gap = reinterpret_cast<uintptr_t>(block.start());
  block.ForEachMarkedRow([&gap](char* first, char* end) {
    Release(std::exchange(gap, reinterpret_cast<uintptr_t>(end)),
            reinterpret_cast<uintptr_t>(first));
  });
  Release(gap, reinterpret_cast<uintptr_t>(block.start()) + kBlockBytes);
  return true;
}

void ReleaseShortRows(bool has_heap_grown, size_t interval) {
  if (has_heap_grown) {
    ReleasePagesBeyond(kLeastSurplus);
  } else if (GC_heapsize > (BytesInBlocks() + interval) / 2 * 3) {
    ReleasePagesBeyond(interval);
  }
}

size_t ResidentBytes() { return std::max(resident_bytes, BytesInBlocks()); }

}  // namespace kiln::heap
